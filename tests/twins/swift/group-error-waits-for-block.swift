import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

struct Failure: Error {
    let message: String
}

func linger(_ name: String) async {
    do { try await Task.sleep(for: .seconds(5)) } catch { say(name) }
}

func fail(after ticks: Int, _ message: String) async throws {
    try await Task.sleep(for: .milliseconds(50 * ticks))
    throw Failure(message: message)
}

func run() async throws {
    do {
        try await withThrowingTaskGroup(of: Void.self) { group in
            group.addTask { try await fail(after: 3, "slow") }
            group.addTask { try await fail(after: 1, "quick") }
            group.addTask { await linger("cancelled ") }
            try await Task.sleep(for: .milliseconds(300))
            say("block ")
            for try await _ in group {}
        }
    } catch let failure as Failure {
        say(failure.message)
    }
}

try await run()
