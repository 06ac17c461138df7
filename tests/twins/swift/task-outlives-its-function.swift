import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func save() async {
    do {
        try await Task.sleep(for: .milliseconds(100))
        say("saved ")
    } catch {
        say("cancelled ")
    }
}

func fire() async {
    Task { await save() }
}

await fire()
say("back ")
try await Task.sleep(for: .milliseconds(300))
