var reply = new TaskCompletionSource<string>();
var job = Pick();
reply.SetResult("one ");
try { reply.SetResult("two "); } catch (Exception error) { Console.Write(error.GetType().Name + " "); }
var permits = new SemaphoreSlim(2);
List<Task> jobs = [Enter(), Enter()];
await permits.WaitAsync();
await Task.WhenAll(jobs);
Console.Write("third");

async Task Pick()
{
    var late = Task.Delay(900);
    Console.Write(await Task.WhenAny(late, reply.Task) == late ? "late " : await reply.Task);
}

async Task Enter()
{
    await permits.WaitAsync();
    await Task.Delay(100);
    Console.Write("entered ");
    permits.Release();
}
