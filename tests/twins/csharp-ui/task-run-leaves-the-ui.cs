using System.Collections.Concurrent;

UiContext.Run(async () =>
{
    Console.Write(Task.Run(Outer).Result);
    Console.Write(Task.Run(Relay).Result);
    Console.Write(Outer().Result);
});

async Task<string> Inner()
{
    await Task.Delay(100);
    await Task.Yield();
    return "done";
}

async Task<string> Outer() => await Inner();

Task<string> Relay() => Outer();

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
