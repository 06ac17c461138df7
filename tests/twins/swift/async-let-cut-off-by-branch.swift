import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func save() async throws {
    try await Task.sleep(for: .milliseconds(100))
    say("saved ")
}

func run() async throws {
    do {
        async let _ = save()
    }
    try await Task.sleep(for: .milliseconds(200))
    say("end")
}

try await run()
