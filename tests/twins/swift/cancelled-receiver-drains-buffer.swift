import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func receive(_ name: String, from items: AsyncStream<String>) async {
    for await item in items { return say(name + item) }
    say(name + " ended ")
}

func drain(_ items: AsyncStream<String>, _ feed: AsyncStream<String>.Continuation) async {
    do {
        try await Task.sleep(for: .seconds(5))
    } catch {
        await receive("a", from: items)
        feed.yield("3")
        await receive("b", from: items)
        await receive("c", from: items)
    }
}

func run() async {
    let (items, feed) = AsyncStream<String>.makeStream()
    feed.yield("1")
    feed.yield("2")
    async let _ = drain(items, feed)
}

await run()
