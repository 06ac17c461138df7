// Support for programs in Swift: generators, which call their loop's body with each item.

//: GeneratorClosed
// Unwinds a generator whose loop has ended. No handler of the program's takes it.
struct GeneratorClosed: Error {}

//: Generator
struct Generator<T> {
    typealias Body = ((T) throws -> Void) throws -> Void
    private let unwalked: Locked<Body?>

    init(_ body: @escaping Body) { unwalked = Locked(body) }

    // Goes on while `round` gives true. The body never sees the error of a round.
    func walk(_ round: (T) throws -> Bool) throws {
        guard let body = unwalked.use({ held in held.take() }) else { fault("a generator can be walked only once") }
        var failure: Error?
        do {
            try body { item in
                do { if try round(item) { return } } catch { failure = error }
                throw GeneratorClosed()
            }
        } catch is GeneratorClosed {}
        if let failure { throw failure }
    }
}

//: AsyncGenerator
struct AsyncGenerator<T> {
    typealias Body = ((T) async throws -> Void) async throws -> Void
    private let unwalked: Locked<Body?>

    init(_ body: @escaping Body) { unwalked = Locked(body) }

    // Goes on while `round` gives true. The body never sees the error of a round.
    func walk(_ round: (T) async throws -> Bool) async throws {
        guard let body = unwalked.use({ held in held.take() }) else { fault("a generator can be walked only once") }
        var failure: Error?
        do {
            try await body { item in
                do { if try await round(item) { return } } catch { failure = error }
                throw GeneratorClosed()
            }
        } catch is GeneratorClosed {}
        if let failure { throw failure }
    }
}
