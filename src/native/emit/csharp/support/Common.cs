// Support for programs in C#.
partial class Program
{
    //: Unit
    // The value of an expression that has none.
    record struct Unit;

    //: Thrown
    class Thrown(object value) : Exception($"{value}")
    {
        public object Value => value;
    }

    //: Caught
    T Caught<T>(Exception error) => error switch
    {
        Thrown { Value: T value } => value,
        TimeoutException or OperationCanceledException when "cancelled" is T value => value,
        System.Threading.Channels.ChannelClosedException when "closed" is T value => value,
        ArgumentOutOfRangeException or InvalidOperationException when error.GetType().Name is T value => value,
        _ => throw Fault(error.Message),
    };

    //: Require
    void Require(bool condition, string message)
    {
        if (!condition) throw Fault(message);
    }

    //: Shared
    // A box, or a variable that threads share: each read and each write is one step.
    class Shared<T>
    {
        public bool IsSet;
        public T Value;

        public Shared() { }

        public Shared(T value) => Set(value);

        public void Set(T value)
        {
            lock (this) (IsSet, Value) = (true, value);
        }
    }

    //: Read
    T Read<T>(Shared<T> cell)
    {
        lock (cell) return cell.IsSet ? cell.Value : throw Fault("a variable is read before it has a value");
    }

    //: Checked
    long Checked(Int128 number) => number == (long)number ? (long)number : throw Fault("integer overflow");

    //: Quotient
    long Quotient(long a, long b) => b != 0 ? Checked((Int128)a / b) : throw Fault("division by zero");

    //: Remainder
    long Remainder(long a, long b) => b != 0 ? (long)((Int128)a % b) : throw Fault("division by zero");

    //: FloorQuotient
    long FloorQuotient(long a, long b) => Quotient(a, b) - (Modulo(a, b) != Remainder(a, b) ? 1 : 0);

    //: Modulo
    long Modulo(long a, long b) => (long)(((Int128)Remainder(a, b) + b) % b);

    //: ExactQuotient
    long ExactQuotient(long a, long b) => Remainder(a, b) == 0 ? Quotient(a, b) : throw Fault("the quotient is not an integer");

    //: Show
    string Show(long number) => number.ToString(System.Globalization.CultureInfo.InvariantCulture);

    //: Range
    IEnumerable<long> Range(long first, long end)
    {
        for (long number = first; number < end; number++) yield return number;
    }

    //: Length
    long Length(System.Collections.ICollection items)
    {
        lock (items) return items.Count;
    }

    //: IndexIn
    int IndexIn<T>(List<T> items, long index) =>
        index >= 0 && index < items.Count ? (int)index : throw Fault("the list has no such item");

    //: ItemAt
    T ItemAt<T>(List<T> items, long index)
    {
        lock (items) return items[IndexIn(items, index)];
    }

    //: SetItem
    void SetItem<T>(List<T> items, long index, T value)
    {
        lock (items) items[IndexIn(items, index)] = value;
    }

    //: Append
    void Append<T>(List<T> items, T value)
    {
        lock (items) items.Add(value);
    }

    //: Snapshot
    List<T> Snapshot<T>(List<T> items)
    {
        lock (items) return [.. items];
    }

    //: Record
    void Record(List<string> printed, string text)
    {
        lock (printed)
        {
            printed.Add(text);
            Output(text);
        }
    }

    //: Cons
    List<T> Cons<T>(T first, List<T> items)
    {
        lock (items) return [first, .. items];
    }

    //: RestOf
    List<T> RestOf<T>(List<T> items)
    {
        lock (items) return items[(IndexIn(items, 0) + 1)..];
    }

    //: Items
    // Also visits the items that are appended meanwhile.
    IEnumerable<T> Items<T>(List<T> items)
    {
        for (long index = 0; index < Length(items); index++) yield return ItemAt(items, index);
    }

    //: IsAmong
    bool IsAmong<T>(T item, List<T> items)
    {
        lock (items) return items.Exists(own => Json(own) == Json(item));
    }

    //: HasKey
    bool HasKey<K, V>(K key, OrderedDictionary<K, V> map)
    {
        lock (map) return map.ContainsKey(key);
    }

    //: ValueAt
    V ValueAt<K, V>(OrderedDictionary<K, V> map, K key)
    {
        lock (map) return map.TryGetValue(key, out var value) ? value : throw Fault("the map has no such key");
    }

    //: ValueOr
    V ValueOr<K, V>(OrderedDictionary<K, V> map, K key, V otherwise)
    {
        lock (map) return map.TryGetValue(key, out var value) ? value : otherwise;
    }

    //: ValueOrNull
    object ValueOrNull<K, V>(OrderedDictionary<K, V> map, K key)
    {
        lock (map) return map.TryGetValue(key, out var value) && value is not Unit ? value : null;
    }

    //: SetValue
    void SetValue<K, V>(OrderedDictionary<K, V> map, K key, V value)
    {
        lock (map) map[key] = value;
    }

    //: TakeValue
    V TakeValue<K, V>(OrderedDictionary<K, V> map, K key)
    {
        lock (map) return map.Remove(key, out var value) ? value : throw Fault("the map has no such key");
    }

    //: KeysOf
    List<K> KeysOf<K, V>(OrderedDictionary<K, V> map)
    {
        lock (map) return [.. map.Keys];
    }

    //: Present
    T Present<T>(object value) => (T)(value ?? throw Fault("a value is `none`"));

    //: AnyOf
    T AnyOf<T>(T[] options) => options[Random.Shared.Next(options.Length)];

    //: Unwalked
    readonly ConditionalWeakTable<object, object> Walked = [];

    // An iterator would start again.
    T Unwalked<T>(T generator) =>
        Walked.TryAdd(generator, null) ? generator : throw Fault("a generator can be walked only once");

    //: Atomic
    readonly object Atomic = new();

    //: IFields
    interface IFields
    {
        (string, object)[] Fields();
    }

    //: Json
    string Json(object value)
    {
        if (value is System.Collections.IList items)
            lock (items) return $"[{string.Join(",", items.Cast<object>().Select(Json))}]";
        return value switch
        {
            bool truth => truth ? "true" : "false",
            long number => Show(number),
            string text => $"\"{string.Concat(text.Select(c => c is < ' ' or > '~' or '"' or '\\' ? $"\\u{(int)c:x4}" : $"{c}"))}\"",
            IFields owner => $"{{{string.Join(",", owner.Fields().Select(field => $"{Json(field.Item1)}:{Json(field.Item2)}"))}}}",
            _ => "null",
        };
    }

    //: EndingOf
    (string, string) EndingOf(Func<object> program)
    {
        try { return ("value", Json(program())); }
        catch (Exception error) { return ("error", Json(Caught<object>(error))); }
    }

    //: Giving
    // The same task with another result. That costs no turn, and needs no context.
    Task<T> Giving<T>(Task task, Func<T> result) => task.ContinueWith(
        _ => { task.GetAwaiter().GetResult(); return result(); },
        CancellationToken.None,
        TaskContinuationOptions.ExecuteSynchronously | TaskContinuationOptions.NotOnCanceled,
        TaskScheduler.Default);

    //: Done
    Task<Unit> Done(Task task) => Giving(task, () => default(Unit));

    //: Listed
    Task<List<T>> Listed<T>(Task<T[]> task) => Giving(task, () => task.Result.ToList());

    //: Io
    Task<T> Io<T>(long ticks, T value) => Giving(Task.Delay(Delay(ticks)), () => value);

    //: IoOrCancel
    class NoInlining : SynchronizationContext;

    // A delay with a result. As with the delay itself, no method that awaits it goes on inside `Cancel`.
    Task<T> IoOrCancel<T>(long ticks, T value, CancellationToken token)
    {
        TaskCompletionSource<T> source = new();
        Giving(Task.Delay(Delay(ticks), token), () => source.TrySetResult(value));
        token.Register(() =>
        {
            var context = SynchronizationContext.Current;
            SynchronizationContext.SetSynchronizationContext(new NoInlining());
            source.TrySetCanceled(token);
            SynchronizationContext.SetSynchronizationContext(context);
        });
        return source.Task;
    }

    //: Cancellable Cancel
    readonly ConditionalWeakTable<Task, CancellationTokenSource> Sources = [];

    // Makes a call with a token of its own.
    Task<T> Cancellable<T>(Func<CancellationToken, Task<T>> call)
    {
        CancellationTokenSource source = new();
        var task = call(source.Token);
        // Calls that end at once may all give the same task.
        var own = task.IsCompletedSuccessfully ? Giving(task, () => task.Result) : task;
        Sources.AddOrUpdate(own, source);
        return own;
    }

    void Cancel(Task task) =>
        (Sources.TryGetValue(task, out var source) ? source : throw Fault("this task has no token of its own")).Cancel();

    //: Yielded
    async Task<Unit> Yielded()
    {
        await Task.Yield();
        return default;
    }

    //: Enlist
    Task<T> Enlist<T>(List<Task> group, Task<T> task)
    {
        group.Add(task);
        return task;
    }

    //: Capacity
    int Capacity(long capacity) =>
        capacity >= 0 ? int.CreateSaturating(capacity) : throw Fault("the channel's capacity is too small");

    //: Permits
    int Permits(long permits) =>
        permits >= 0 ? int.CreateSaturating(permits) : throw Fault("a semaphore cannot have fewer than 0 permits");

    //: Notify
    // Wakes those who wait now, and remembers nothing.
    class Notify
    {
        volatile TaskCompletionSource<Unit> source = new();

        public Task<Unit> Next => source.Task;

        public void NotifyAll() => Interlocked.Exchange(ref source, new()).SetResult(default);
    }

    //: -
}
