try
{
    var pause = Task.Delay(-50);
    Console.Write("made ");
    await pause;
}
catch (Exception)
{
    Console.Write("refused ");
}
try
{
    Console.Write(await Ready().WaitAsync(TimeSpan.FromMilliseconds(-50)));
}
catch (Exception)
{
    Console.Write("refused");
}

async Task<string> Ready() => "ready";
