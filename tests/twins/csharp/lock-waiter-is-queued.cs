var gate = new SemaphoreSlim(1);
TaskCompletionSource go = new(), finished = new();
var watching = Watch(Holder());
var next = NextHolder();
go.SetResult();
Console.Write("S");
finished.SetResult();
await watching;
await next;

async Task Holder()
{
    await gate.WaitAsync();
    try { await go.Task; }
    finally { gate.Release(); }
}

async Task NextHolder()
{
    await gate.WaitAsync();
    try
    {
        finished.Task.GetAwaiter().GetResult();
        Console.Write("N");
    }
    finally { gate.Release(); }
}

async Task Watch(Task job)
{
    await job;
    Console.Write("W");
}
