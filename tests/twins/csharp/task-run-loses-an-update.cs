var total = 0;
await Task.WhenAll(Add(), Add());
Console.Write(total);
await Task.WhenAll(Task.Run(Add), Task.Run(Add));
Console.Write(total);

async Task Add()
{
    var seen = total;
    Thread.Sleep(100);
    total = seen + 1;
}
