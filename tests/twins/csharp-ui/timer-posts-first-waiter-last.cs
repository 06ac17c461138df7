using System.Collections.Concurrent;

var never = new TaskCompletionSource();
UiContext.Run(async () =>
{
    var pause = Task.Delay(100);
    Task[] jobs = [Racer(pause), Waiter(pause, "1"), Waiter(pause, "2"), Waiter(pause, "3")];
    foreach (var job in jobs) await job;
});

async Task Racer(Task pause)
{
    await await Task.WhenAny(pause, never.Task);
    Console.Write("r");
}

async Task Waiter(Task pause, string name)
{
    await pause;
    Console.Write(name);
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
