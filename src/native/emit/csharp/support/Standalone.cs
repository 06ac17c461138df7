// The hooks of a stand-alone program.
partial class Program
{
    //: Tick
    static readonly TimeSpan Tick = TimeSpan.FromMilliseconds(100);

    //: Delay
    TimeSpan Delay(long ticks) => Math.Clamp(ticks, -1, 10_000_000) * Tick;

    //: Now
    readonly System.Diagnostics.Stopwatch Clock = System.Diagnostics.Stopwatch.StartNew();

    long Now() => (long)(Clock.Elapsed / Tick);

    //: Output
    void Output(string text) => Console.Write(text);

    //: Fault
    // Ends the program in a way that nothing can catch.
    Exception Fault(string message)
    {
        Console.Error.WriteLine($"fault: {message}");
        Environment.Exit(2);
        return null;
    }

    //: -
}
