var go = new TaskCompletionSource();
var a = Hog();
var b = Impatient();
go.SetResult();
await a;
await b;

async Task Hog()
{
    await go.Task;
    Thread.Sleep(400);
    Console.Write("unblocked");
}

async Task Impatient()
{
    try
    {
        await go.Task.WaitAsync(TimeSpan.FromMilliseconds(150));
        Console.Write("in time ");
    }
    catch (TimeoutException)
    {
        Console.Write("expired ");
    }
}
