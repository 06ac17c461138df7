import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func save() async {
    do {
        try await Task.sleep(for: .milliseconds(200))
        say("saved ")
    } catch {
        say("cancelled ")
    }
}

func stubborn() async throws {
    try await Task { try await Task.sleep(for: .milliseconds(300)) }.value
    say("stubborn ")
}

func parent() async throws {
    async let first: Void = stubborn()
    async let saving: Void = save()
    async let last: Void = stubborn()
    _ = try await (first, saving, last)
}

func run() async throws {
    do {
        async let _ = parent()
        try await Task.sleep(for: .milliseconds(50))
    }
    say("end")
}

try await run()
