var go = new TaskCompletionSource();
var job = Owner();
go.SetResult();
Console.Write("S");
await job;

async Task<int> Work()
{
    await go.Task;
    return 1;
}

async Task Watch(Task job)
{
    await job;
    Console.Write("w");
}

async Task Owner()
{
    List<Task<int>> members = [Work()];
    _ = Watch(members[0]);
    await Task.WhenAll(members);
    Console.Write("g");
}
