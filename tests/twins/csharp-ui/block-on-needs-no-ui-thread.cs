using System.Collections.Concurrent;
using System.Threading.Channels;

var items = Channel.CreateUnbounded<string>();
var never = new TaskCompletionSource();
UiContext.Run(async () =>
{
    var reading = items.Reader.ReadAsync().AsTask();
    await items.Writer.WriteAsync("item ");
    Console.Write(reading.GetAwaiter().GetResult());
    Task.WhenAny(Task.Delay(50), never.Task).Unwrap().GetAwaiter().GetResult();
    Console.Write("raced");
});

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
