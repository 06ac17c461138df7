import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func linger(_ name: String) async {
    do { try await Task.sleep(for: .seconds(5)) } catch { say(name) }
}

func answer() async -> Int {
    say("answer ")
    return 1
}

func work() async -> Int {
    async let _ = linger("outer ")
    defer { say("finally ") }
    async let _ = linger("inner ")
    return await answer()
}

func run() async {
    say(String(await work()))
}

await run()
