TaskCompletionSource first = new(), second = new();
var winner = Task.WhenAny(After(second.Task, "second"), After(first.Task, "first")).Unwrap();
first.SetResult();
second.SetResult();
Console.Write(await winner.WaitAsync(TimeSpan.Zero));

async Task<string> After(Task signal, string name)
{
    await signal;
    return name;
}
