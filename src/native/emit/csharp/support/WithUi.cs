// Support for programs in C# on a UI thread.
partial class Program
{
    //: UiContext
    // One thread takes messages in order, as in WinForms or WPF.
    class UiContext : SynchronizationContext
    {
        readonly System.Collections.Concurrent.BlockingCollection<Action> messages = [];

        public override void Post(SendOrPostCallback callback, object state) => messages.Add(() => callback(state));

        public static T Enter<T>(Func<T> program)
        {
            SetSynchronizationContext(new UiContext());
            return program();
        }

        // The message loop. The end of main posts the message that stops it.
        public static T Pump<T>(Task<T> main)
        {
            var context = (UiContext)Current;
            var running = !main.IsCompleted;
            main.ContinueWith(_ => context.Post(_ => running = false, null), TaskContinuationOptions.ExecuteSynchronously);
            while (running) context.messages.Take()();
            return main.GetAwaiter().GetResult();
        }
    }

    //: -
}
