var go = new TaskCompletionSource();
var job = Retry();
await Task.Delay(200);
go.SetResult();
Console.Write("set");
await job;

async Task Retry()
{
    try { await go.Task.WaitAsync(TimeSpan.FromMilliseconds(50)); }
    catch (TimeoutException) { Console.Write("expired "); }
    await go.Task;
    Console.Write("woken ");
}
