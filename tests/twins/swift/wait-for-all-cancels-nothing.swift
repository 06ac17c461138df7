import Glibc

func say(_ text: String) {
    fputs(text, stdout)
    fflush(stdout)
}

struct Boom: Error {}

func addBoth(to group: inout ThrowingTaskGroup<Void, Error>) {
    group.addTask {
        try await Task.sleep(for: .milliseconds(100))
        throw Boom()
    }
    group.addTask {
        try await Task.sleep(for: .milliseconds(300))
        say("finished ")
    }
}

do {
    try await withThrowingTaskGroup(of: Void.self) { group in
        addBoth(to: &group)
        try await group.waitForAll()
    }
} catch {
    say("boom ")
}
await withThrowingTaskGroup(of: Void.self) { group in addBoth(to: &group) }
