import Glibc

struct Boom: Error {}

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func linger(_ name: String) async {
    do { try await Task.sleep(for: .seconds(5)) } catch { say(name) }
}

func run() async {
    do {
        async let _ = linger("outer ")
        defer { say("finally ") }
        async let _ = linger("inner ")
        throw Boom()
    } catch {
        say("caught")
    }
}

await run()
