using System.Collections.Concurrent;

UiContext.Run(async () =>
{
    var job = Count();
    await foreach (var item in Items())
    {
        Console.Write(item);
        if (item == "c") break;
    }
    Console.Write("|");
    await job;
});

async Task Count()
{
    for (var i = 0; i < 7; i++)
    {
        Console.Write(".");
        await Task.Yield();
    }
}

async IAsyncEnumerable<string> Items()
{
    try
    {
        yield return "a";
        await Task.Yield();
        yield return "b";
        yield return "c";
    }
    finally
    {
        await Task.Yield();
        Console.Write("f");
    }
}

// One thread takes messages in order, as in WinForms or WPF.
class UiContext : SynchronizationContext
{
    readonly BlockingCollection<Action> messages = [];

    public override void Post(SendOrPostCallback callback, object? state) => messages.Add(() => callback(state));

    public static void Run(Func<Task> main)
    {
        var context = new UiContext();
        SetSynchronizationContext(context);
        var task = main();
        task.ContinueWith(_ => context.Post(_ => { }, null));
        while (!task.IsCompleted) context.messages.Take()();
        task.GetAwaiter().GetResult();
    }
}
