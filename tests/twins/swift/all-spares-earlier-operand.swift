import Glibc

struct Boom: Error {}

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func fail() async throws { throw Boom() }

func save() async {
    do {
        try await Task.sleep(for: .milliseconds(100))
        say("saved ")
    } catch {
        say("cancelled ")
    }
}

func stubborn() async throws {
    try await Task { try await Task.sleep(for: .milliseconds(300)) }.value
    say("stubborn ")
}

func run() async {
    do {
        async let failing: Void = fail()
        async let saving: Void = save()
        async let lasting: Void = stubborn()
        _ = try await (failing, saving, lasting)
    } catch {
        say("E")
    }
}

await run()
