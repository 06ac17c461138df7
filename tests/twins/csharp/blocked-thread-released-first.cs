var go = new TaskCompletionSource();
var a = Waiter();
var b = Setter();
go.Task.GetAwaiter().GetResult();
Console.Write("B");
await a;
await b;

async Task Waiter()
{
    await go.Task;
    Thread.Sleep(150);
    Console.Write("W");
}

async Task Setter()
{
    await Task.Delay(100);
    go.SetResult();
    Console.Write("S");
}
