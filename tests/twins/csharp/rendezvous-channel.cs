using System.Threading.Channels;

var items = Channel.CreateBounded<string>(0);
var job = Producer();
await Task.Delay(50);
Console.Write("reading ");
var item = await items.Reader.ReadAsync();
await job;
Console.Write(item);

async Task Producer()
{
    await items.Writer.WriteAsync("x");
    Console.Write("sent");
}
