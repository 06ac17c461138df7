TaskCompletionSource first = new(), second = new();
var a = After(first.Task, "a");
var b = After(second.Task, "b");
var relaying = Relay(a);
var picking = Pick(a, b);
first.SetResult();
Console.Write("S");
await relaying;
await picking;

async Task<string> After(Task signal, string name)
{
    await signal;
    return name;
}

async Task Relay(Task job)
{
    await job;
    second.SetResult();
}

async Task Pick(Task<string> a, Task<string> b) => Console.Write(await await Task.WhenAny(a, b));
