import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

@MainActor func show(_ text: String) async { say(text) }

@MainActor func run() async throws {
    do {
        async let job: Void = show("child ")
        try await Task.sleep(for: .milliseconds(100))
        Task { await show("other") }
        await show("call ")
        await job
        say("awaited ")
    }
    say("left ")
    await Task.yield()
}

try await run()
