import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func receive(_ name: String, from items: AsyncStream<String>) async {
    for await item in items { return say(name + item) }
    say(name + " ended ")
}

func sendLater(to feed: AsyncStream<String>.Continuation) async throws {
    try await Task.sleep(for: .milliseconds(400))
    say("sending ")
    feed.yield("x")
}

func run() async throws {
    let (items, feed) = AsyncStream<String>.makeStream()
    async let old: Void = receive("old", from: items)
    async let sender: Void = sendLater(to: feed)
    try await Task.sleep(for: .milliseconds(100))
    do {
        async let _ = receive("young", from: items)
        try await Task.sleep(for: .milliseconds(100))
    }
    await old
    try await sender
}

try await run()
