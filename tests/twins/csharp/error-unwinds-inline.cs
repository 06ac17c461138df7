var go = new TaskCompletionSource();
var job = Outer();
go.SetResult();
Console.Write(" set");
await job;

async Task Inner()
{
    await go.Task;
    throw new Exception("boom");
}

async Task Middle()
{
    try { await Inner(); }
    finally { Console.Write("finally "); }
}

async Task Outer()
{
    try { await Middle(); }
    catch (Exception error) { Console.Write(error.Message); }
}
