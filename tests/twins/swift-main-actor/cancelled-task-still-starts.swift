import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

@MainActor func report(_ name: String) async {
    say("\(name)\(Task.isCancelled) ")
}

@MainActor func run() async {
    let a = Task { await report("a") }
    let b = Task { await report("b") }
    a.cancel()
    say("main ")
    await b.value
    await a.value
}

await run()
