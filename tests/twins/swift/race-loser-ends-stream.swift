import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func giveUp() async throws -> String {
    try await Task.sleep(for: .milliseconds(50))
    return "nothing "
}

func run() async throws {
    let (items, feed) = AsyncStream<String>.makeStream()
    let winner = try await withThrowingTaskGroup(of: String?.self) { group in
        group.addTask { await items.first { _ in true } }
        group.addTask { try await giveUp() }
        defer { group.cancelAll() }
        return try await group.next()!
    }
    say(winner ?? "ended")
    feed.yield("item")
    say(await items.first { _ in true } ?? "ended")
}

try await run()
