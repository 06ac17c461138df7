import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func nap(_ name: String) async {
    do {
        try await Task.sleep(for: .milliseconds(400))
        say(name + " slept ")
    } catch {
        say(name + " woken ")
    }
}

func work() async -> Bool {
    async let child: Void = nap("child")
    await Task { await nap("task") }.value
    await child
    return Task.isCancelled
}

let job = Task { await work() }
try await Task.sleep(for: .milliseconds(100))
job.cancel()
say("\(await job.value)")
