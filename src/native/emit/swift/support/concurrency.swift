// Support for programs in Swift: tasks, and what they wait for.

//: Work
typealias Work<T> = () async throws -> T

//: launch
func launch(_ topLevel: () -> Void) { topLevel() }

//: blockOn
// Holds this thread until the work is done.
func blockOn<T>(_ body: @escaping Work<T>) throws -> T {
    let done = DispatchSemaphore(value: 0)
    let result = Shared<Result<T, Error>>()
    Task.detached {
        do { result.set(.success(try await body())) } catch { result.set(.failure(error)) }
        done.signal()
    }
    done.wait()
    return try result.get().get()
}

//: io
nonisolated func io<T>(_ ticks: Int, _ value: T) async throws -> T {
    try await Task.sleep(for: delay(ticks))
    return value
}

//: TimedOut
struct TimedOut: Error {}

//: timeout
// Expiry cancels the work and waits for it. The result is the work's either way.
nonisolated func timeout<T>(_ ticks: Int, _ body: @escaping Work<T>) async throws -> T {
    try await withThrowingTaskGroup(of: T?.self) { group in
        group.addTask { .some(try await body()) }
        group.addTask {
            try? await Task.sleep(for: delay(ticks))
            return .none
        }
        defer { group.cancelAll() }
        if let finished = try await group.next()! { return finished }
        let expired = !Task.isCancelled
        group.cancelAll()
        do { return try await group.next()!! } catch is CancellationError where expired { throw TimedOut() }
    }
}

//: Call
// A handle that need not be a Task. A call of a value that is awaited on the spot never becomes one.
enum Call<T> {
    case plain(Work<T>)
    case running(Task<T, Error>)
    case member(result: Work<T>, stop: () -> Void)

    //: .started
    func started() -> Call {
        if case .plain(let body) = self { .running(spawn(body)) } else { self }
    }

    //: .join
    func join() async throws -> T {
        switch self {
        case .plain(let body), .member(let body, _): try await body()
        case .running(let task): try await task.value
        }
    }

    //: .cancel
    func cancel() {
        if case .running(let task) = self { task.cancel() }
        if case .member(_, let stop) = self { stop() }
    }
}

//: Children
// The children of a function that passes some around. An `async let` cannot be, so these are tasks that end as one would.
enum Children {
    typealias Child = (cancel: () -> Void, wait: () async -> Void)
    @TaskLocal static var current: Locked<[Child]>?
}

//: scope
func scope<T>(_ body: Work<T>) async throws -> T {
    let children = Locked<[Children.Child]>([])
    return try await withTaskCancellationHandler {
        let result: Result<T, Error>
        do {
            result = .success(try await Children.$current.withValue(children) { try await body() })
        } catch {
            result = .failure(error)
        }
        for child in children.use({ all in all }).reversed() {
            child.cancel()
            await child.wait()
        }
        return try result.get()
    } onCancel: {
        for child in children.use({ all in all }).reversed() { child.cancel() }
    }
}

//: spawn
func spawn<T>(_ body: @escaping Work<T>) -> Task<T, Error> {
    (Children.current ?? Locked([])).use { all in
        let inherited = Task.isCancelled
        let task = Task {
            if inherited { withUnsafeCurrentTask { current in current?.cancel() } }
            return try await body()
        }
        all.append((task.cancel, { _ = await task.result }))
        return task
    }
}

//: race
nonisolated func race<T>(_ branches: [Work<T>]) async throws -> T {
    try await withThrowingTaskGroup(of: T.self) { group in
        for branch in branches { group.addTask { try await branch() } }
        defer { group.cancelAll() }
        return try await group.next()!
    }
}

//: enlist
// A group gives no handle on its child, so the child hands out its result, and itself while it runs.
func enlist<T>(_ group: inout ThrowingTaskGroup<Void, Error>, _ body: @escaping Work<T>) -> Call<T> {
    let result = Future<T>()
    let child = Locked<(task: UnsafeCurrentTask?, isCancelled: Bool)>((nil, false))
    group.addTask {
        withUnsafeCurrentTask { current in
            child.use { child in
                child.task = current
                if child.isCancelled { current?.cancel() }
            }
        }
        defer { child.use { child in child.task = nil } }
        try await result.relay(body)
    }
    let stop = {
        child.use { child in
            child.isCancelled = true
            child.task?.cancel()
        }
    }
    return .member(result: { try await result.wait() }, stop: stop)
}

//: drain
// The first error leaves the group, which cancels the other children and waits for them.
func drain(_ group: inout ThrowingTaskGroup<Void, Error>) async throws {
    while try await group.next() != nil {}
}

//: block
func block(_ ticks: Int) {
    usleep(UInt32(clamping: Int(delay(ticks) / .microseconds(1))))
}
