import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

@MainActor func show(_ text: String) async { say(text) }

@MainActor func run() async throws {
    let (items, feed) = AsyncStream<String>.makeStream()
    feed.yield("item ")
    Task { await show("1 ") }
    for await item in items {
        say(item)
        break
    }
    try await withThrowingTaskGroup(of: Void.self) { group in
        group.addTask { await show("member ") }
        try await Task.sleep(for: .milliseconds(100))
        Task { await show("2 ") }
        say("block ")
        for try await _ in group {}
    }
    say("left ")
    Task { await show("3 ") }
    try await Task.sleep(for: .zero)
    say("slept")
}

try await run()
