TaskCompletionSource go = new(), never = new();
Task[] jobs = [Racer(), Waiter(), Gatherer(), Timed()];
go.SetResult();
Console.Write("S");
foreach (var job in jobs) await job;

async Task Racer()
{
    await await Task.WhenAny(go.Task, never.Task);
    Console.Write("r");
}

async Task Waiter()
{
    await go.Task;
    Console.Write("w");
}

async Task Gatherer()
{
    await Task.WhenAll(go.Task, Task.Delay(0));
    Console.Write("a");
}

async Task Timed()
{
    await go.Task.WaitAsync(TimeSpan.FromSeconds(50));
    Console.Write("t");
}
