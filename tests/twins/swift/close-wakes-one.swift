import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func consume(_ name: String, _ items: AsyncStream<Int>) async {
    for await item in items { say("\(item)") }
    say(name)
}

let (items, feed) = AsyncStream<Int>.makeStream()
let a = Task.detached { [items] in await consume("a", items) }
try await Task.sleep(for: .milliseconds(100))
let b = Task.detached { [items] in await consume("b", items) }
try await Task.sleep(for: .milliseconds(100))
feed.finish()
try await Task.sleep(for: .milliseconds(200))
say("m")
feed.finish()
await a.value
await b.value
