import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

struct TimedOut: Error {}

func stubborn() async -> String {
    if (try? await Task.sleep(for: .milliseconds(400))) == nil { say("ignored ") }
    return "done"
}

do {
    let result = try await withThrowingTaskGroup(of: String.self) { group in
        group.addTask { await stubborn() }
        group.addTask {
            try await Task.sleep(for: .milliseconds(100))
            throw TimedOut()
        }
        defer { group.cancelAll() }
        return try await group.next()!
    }
    say(result)
} catch {
    say("timed out")
}
