try
{
    await Task.WhenAll(Task.WhenAll(Fail(5, "a"), Fail(3, "b")), Task.WhenAll(Fail(1, "c")));
}
catch (Exception error)
{
    Console.Write(error.Message);
}

async Task<int> Fail(int ticks, string message)
{
    await Task.Delay(50 * ticks);
    Console.Write(ticks);
    throw new Exception(message);
}
