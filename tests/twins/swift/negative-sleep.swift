import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func nap() async {
    do {
        try await Task.sleep(for: .milliseconds(-50))
        say("slept ")
    } catch {
        say("cancelled ")
    }
}

func napWhenCancelled() async {
    do { try await Task.sleep(for: .seconds(5)) } catch { await nap() }
}

func run() async {
    await nap()
    async let _ = napWhenCancelled()
}

await run()
