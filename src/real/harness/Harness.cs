// Runs programs on request, each as a fresh object. `runner.rs` describes the protocol.
using System;
using System.Collections.Concurrent;
using System.Diagnostics;
using System.Linq;
using System.Text.Json;
using System.Threading;

/// What an instrumented program calls. Once its run is over, nothing that it does is heard.
class Hooks
{
    readonly Lock gate = new();
    readonly Stopwatch clock = new();
    ConcurrentQueue<long> pauses, extras;
    long tick;
    volatile bool over;

    public void Output(string text) => Report("print", JsonSerializer.Serialize(text));

    public void Pause()
    {
        if (!over && pauses.TryDequeue(out var micros) && micros > 0) Thread.Sleep((int)(micros + 500) / 1000);
    }

    public TimeSpan Delay(long ticks)
    {
        if (over) return Timeout.InfiniteTimeSpan;
        if (ticks <= 0) return TimeSpan.FromSeconds(Math.Sign(ticks));
        extras.TryDequeue(out var extra);
        // Less than a millisecond would count as no delay at all.
        var millis = (long)Math.Min(Math.Ceiling(((double)ticks * tick + extra) / 1000), int.MaxValue);
        Report("timer", $"{millis * 1000}");
        return TimeSpan.FromMilliseconds(millis);
    }

    public long Now() => (long)clock.Elapsed.TotalMicroseconds / tick;

    public Exception Fault(string message)
    {
        if (Report("fault", JsonSerializer.Serialize(message), last: true)) Environment.Exit(0);
        return new InvalidOperationException(message);
    }

    bool Report(string kind, string json, bool last = false)
    {
        lock (gate)
        {
            if (over) return false;
            over = last;
            Console.WriteLine($"{{\"{kind}\":{json}}}");
            return true;
        }
    }

    static bool PoolIsIdle()
    {
        ThreadPool.GetMaxThreads(out var all, out _);
        ThreadPool.GetAvailableThreads(out var idle, out _);
        return idle == all && ThreadPool.PendingWorkItemCount == 0;
    }

    static void Main()
    {
        ThreadPool.SetMinThreads(8, 8);
        // A run that leaves threads busy would disturb the next, so that one gets a new process.
        do
        {
            Console.WriteLine("\"ready\"");
            if (Console.ReadLine() is not { } line) return;
            var request = line.Split(';').Select(part => part.Split(' ').Select(long.Parse).ToArray()).ToArray();
            var program = Programs.All[request[0][0]]();
            Hooks hooks = program;
            (hooks.tick, hooks.pauses, hooks.extras) = (request[0][1], new(request[1]), new(request[2]));
            hooks.clock.Start();
            var (ending, value) = program.Run();
            hooks.Pause();
            if (!hooks.Report(ending, value, last: true)) return;
        } while (SpinWait.SpinUntil(PoolIsIdle, 200));
    }
}
