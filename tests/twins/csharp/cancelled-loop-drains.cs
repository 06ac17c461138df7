using System.Threading.Channels;

var channel = Channel.CreateUnbounded<int>();
var gate = new TaskCompletionSource();
await channel.Writer.WriteAsync(1);
await channel.Writer.WriteAsync(2);
var source = new CancellationTokenSource();
var job = Drain(source.Token);
source.Cancel();
gate.SetResult();
try { await job; } catch (OperationCanceledException) { Console.Write("again"); }

async Task Drain(CancellationToken token)
{
    try
    {
        await foreach (var item in channel.Reader.ReadAllAsync(token))
        {
            Console.Write(item);
            await gate.Task;
        }
    }
    catch (OperationCanceledException) { Console.Write(" cancelled "); }
    channel.Writer.TryWrite(3);
    await foreach (var item in channel.Reader.ReadAllAsync(token)) Console.Write(item);
}
