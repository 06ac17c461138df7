using System.Collections.Concurrent;

TaskCompletionSource go = new(), never = new();
UiContext.Run(async () =>
{
    Task[] jobs = [Waiter("1"), Waiter("2"), Nested()];
    go.SetResult();
    Console.Write("S");
    foreach (var job in jobs) await job;
});

async Task Waiter(string name)
{
    await go.Task;
    Console.Write(name);
}

async Task Nested()
{
    await await Task.WhenAny(Task.WhenAny(go.Task, never.Task).Unwrap(), never.Task);
    Console.Write("n");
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
