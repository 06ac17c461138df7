using System.Collections.Concurrent;

UiContext.Run(async () =>
{
    var source = new CancellationTokenSource();
    var job = Both(source.Token);
    source.Cancel();
    Console.Write("m");
    await job;
});

async Task Both(CancellationToken token)
{
    var (first, second) = (Nap("1", token), Nap("2", token));
    await first;
    await second;
}

async Task Nap(string name, CancellationToken token)
{
    try { await Task.Delay(500, token); } catch (OperationCanceledException) { Console.Write(name); }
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
