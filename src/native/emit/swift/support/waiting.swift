// Support for programs in Swift: locks, channels and signals.

//: Waiter
typealias Waiter = CheckedContinuation<Void, Never>

//: Permits
// A first-in, first-out queue for some permits. A waiter does not notice cancellation.
struct Permits {
    private let state: Locked<(free: Int, waiters: [Waiter])>

    init(_ count: Int) {
        require(count >= 0, "a semaphore cannot have fewer than no permits")
        state = Locked((count, []))
    }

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

    //: .tryAcquire
    func tryAcquire() -> Bool {
        state.use { state in
            guard state.free > 0 else { return false }
            state.free -= 1
            return true
        }
    }
}

//: Channel
// An AsyncStream, which has no back-pressure of its own. Cancelling a receiver ends the stream for all.
struct Channel<T>: AsyncSequence, AsyncIteratorProtocol {
    private let pipe = AsyncStream<T>.makeStream()
    private let room: Permits
    private let isClosed = Locked(false)

    init(capacity: Int) {
        require(capacity >= 1, "the channel's capacity is too small")
        room = Permits(capacity)
    }

    func makeAsyncIterator() -> Channel { self }

    nonisolated func next() async -> T? {
        for await item in pipe.stream {
            room.release()
            return item
        }
        return nil
    }

    //: .send
    func send(_ item: T) async throws {
        if isClosed.use({ closed in closed }) { throw Thrown(value: "closed") }
        await room.acquire()
        let isTooLate = isClosed.use { closed in
            pipe.continuation.yield(item)
            if closed { room.release() }
            return closed
        }
        if isTooLate { throw Thrown(value: "closed") }
    }

    //: .trySend
    func trySend(_ item: T) -> Bool {
        isClosed.use { closed in
            guard !closed && room.tryAcquire() else { return false }
            pipe.continuation.yield(item)
            return true
        }
    }

    //: .receive
    nonisolated func receive() async throws -> T {
        if let item = await next() { return item }
        throw isClosed.use({ closed in closed }) ? Thrown(value: "closed") : CancellationError()
    }

    //: .close
    func close() {
        isClosed.use { closed in
            closed = true
            pipe.continuation.finish()
        }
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

//: Future
// Only the first result counts.
struct Future<T> {
    private let result = Locked<Result<T, Error>?>(nil)
    private let settled = Signal(remembers: true)

    func settle(_ outcome: Result<T, Error>) {
        result.use { held in
            held = held ?? outcome
            settled.fire()
        }
    }

    //: .wait
    func wait() async throws -> T {
        await settled.wait()
        return try result.use { held in held! }.get()
    }

    //: .relay
    nonisolated func relay(_ body: Work<T>) async throws {
        do {
            settle(.success(try await body()))
        } catch {
            settle(.failure(error))
            throw error
        }
    }
}
