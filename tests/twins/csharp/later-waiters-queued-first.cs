TaskCompletionSource go = new(), done = new();
var job = Work();
var a = First(job);
var b = Second(job);
go.SetResult();
Console.Write("S");
await a;
await b;

async Task Work() => await go.Task;

async Task First(Task job)
{
    await job;
    done.Task.GetAwaiter().GetResult();
    Console.Write("1");
}

async Task Second(Task job)
{
    await job;
    Console.Write("2");
    done.SetResult();
}
