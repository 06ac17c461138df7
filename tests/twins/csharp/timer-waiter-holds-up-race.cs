var pause = Task.Delay(100);
var job = Hog(pause);
await await Task.WhenAny(pause, Slow());
Console.Write("won");
await job;

async Task Hog(Task pause)
{
    await pause;
    Thread.Sleep(400);
}

async Task Slow()
{
    await Task.Delay(250);
    Console.Write("slow ");
}
