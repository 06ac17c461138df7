import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func linger(_ name: String) async {
    do { try await Task.sleep(for: .seconds(5)) } catch { say(name) }
}

func run() async {
    for round in 0..<4 {
        async let _ = linger(String(round))
        if round == 1 { continue }
        if round == 2 { break }
        say("body")
    }
    say("end")
}

await run()
