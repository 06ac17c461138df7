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

//: timeout
// Expiry cancels the work and waits for it. The result is the work's either way.
struct TimedOut: Error {}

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
// What a call gives when it is passed around. One that is awaited on the spot never becomes a task.
enum Call<T> {
    case plain(Work<T>)
    case running(Task<T, Error>)

    //: .started
    func started() -> Call {
        if case .plain(let body) = self { spawn(body) } else { self }
    }

    //: .join
    func join() async throws -> T {
        switch self {
        case .plain(let body): try await body()
        case .running(let task): try await task.value
        }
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
func spawn<T>(_ body: @escaping Work<T>) -> Call<T> {
    (Children.current ?? Locked([])).use { all in
        let inherited = Task.isCancelled
        let task = Task {
            if inherited { withUnsafeCurrentTask { current in current?.cancel() } }
            return try await body()
        }
        all.append((task.cancel, { _ = await task.result }))
        return .running(task)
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
// A group gives no handle on its child, so another task relays the child's result.
func enlist<T>(_ group: inout ThrowingTaskGroup<Void, Error>, _ body: @escaping Work<T>) -> Call<T> {
    let ended = Signal(remembers: true)
    let result = Shared<Result<T, Error>>()
    group.addTask {
        do { result.set(.success(try await body())) } catch { result.set(.failure(error)) }
        ended.fire()
        _ = try result.get().get()
    }
    return .running(Task {
        await ended.wait()
        return try result.get().get()
    })
}

//: drain
// The first error leaves the group, which cancels the other children and waits for them.
func drain(_ group: inout ThrowingTaskGroup<Void, Error>) async throws {
    while try await group.next() != nil {}
}

//: Waiter
typealias Waiter = CheckedContinuation<Void, Never>

//: Permits
// A first-in, first-out queue for some permits. A waiter does not notice cancellation.
struct Permits {
    private let state: Locked<(free: Int, waiters: [Waiter])>

    init(_ count: Int) { state = Locked((count, [])) }

    func acquire() async {
        await withCheckedContinuation { (waiter: Waiter) in
            state.use { state in
                state.free -= 1
                if state.free >= 0 { waiter.resume() } else { state.waiters.append(waiter) }
            }
        }
    }

    func release() {
        state.use { state in
            state.free += 1
            if state.free <= 0 { state.waiters.removeFirst().resume() }
        }
    }
}

//: Channel
// An AsyncStream, which has no back-pressure of its own.
struct Channel<T> {
    private let pipe = AsyncStream<T>.makeStream()
    private let room: Permits

    init(capacity: Int) {
        require(capacity >= 1, "the channel's capacity is too small")
        room = Permits(capacity)
    }

    //: .send
    func send(_ item: T) async {
        await room.acquire()
        pipe.continuation.yield(item)
    }

    //: .receive
    // Cancelling a receiver ends the stream for all.
    nonisolated func receive() async throws -> T {
        for await item in pipe.stream {
            room.release()
            return item
        }
        throw CancellationError()
    }
}

//: Signal
// An event if it remembers, else a notifier. A waiter does not notice cancellation.
struct Signal {
    let remembers: Bool
    let state = Locked<(isSet: Bool, waiters: [Waiter])>((false, []))

    //: .wait
    func wait() async {
        await withCheckedContinuation { (waiter: Waiter) in
            state.use { state in
                if state.isSet { waiter.resume() } else { state.waiters.append(waiter) }
            }
        }
    }

    //: .fire
    func fire() {
        state.use { state in
            for waiter in state.waiters { waiter.resume() }
            state = (remembers, [])
        }
    }
}

//: block
func block(_ ticks: Int) {
    usleep(UInt32(clamping: Int(delay(ticks) / .microseconds(1))))
}
