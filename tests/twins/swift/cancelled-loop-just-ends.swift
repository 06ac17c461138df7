import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

func consume(_ items: AsyncStream<Int>) async {
    for await item in items { say("\(item)") }
    say(" ended ")
}

let (items, feed) = AsyncStream<Int>.makeStream()
feed.yield(1)
let job = Task { await consume(items) }
try await Task.sleep(for: .milliseconds(100))
job.cancel()
await job.value
feed.yield(2)
await consume(items)
