import Glibc

struct Boom: Error {}

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func linger(_ name: String) async {
    do { try await Task.sleep(for: .seconds(5)) } catch { say(name) }
}

func fail() async throws { throw Boom() }

func run() async {
    do {
        async let failing: Void = fail()
        async let first: Void = linger("1")
        async let second: Void = linger("2")
        async let third: Void = linger("3")
        _ = try await (failing, first, second, third)
    } catch {
        say("E")
    }
}

await run()
