import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func report() async { say(String(Task.isCancelled)) }

func parent() async {
    do {
        try await Task.sleep(for: .seconds(5))
    } catch {
        await report()
        async let child: Void = report()
        await child
        await withTaskGroup(of: Void.self) { group in
            group.addTask { await report() }
        }
        await Task { await report() }.value
    }
}

func run() async {
    async let _ = parent()
}

await run()
