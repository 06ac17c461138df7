import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

@MainActor func show(_ text: String) async { say(text) }

@MainActor func show(_ text: String, after ticks: Int) async throws {
    try await Task.sleep(for: .milliseconds(50 * ticks))
    say(text)
}

@MainActor func run() async {
    Task { try await show("slow ", after: 6) }
    Task { try await show("quick ", after: 3) }
    await Task.yield()
    Task { await show("first ") }
    async let child: Void = show("child ")
    usleep(450_000)
    Task { await show("last") }
    await child
    await Task.yield()
}

await run()
