// Support for programs in Swift: data and errors.

//: write fputs usleep _exit pthread_mutex_t
#if canImport(Darwin)
import Darwin
#else
import Glibc
#endif

//: DispatchSemaphore DispatchQueue
import Dispatch

//: Mutex
import Synchronization

//: Thrown
struct Thrown: Error, @unchecked Sendable {
    let value: Any
}

//: caught
// Any error but the program's own is a cancellation.
func caught<T>(_ error: Error, as _: T.Type) -> T {
    guard let value = ((error as? Thrown)?.value ?? "cancelled") as? T else {
        fault("a handler for errors that are not strings is given a cancellation")
    }
    return value
}

//: require
func require(_ condition: Bool, _ message: String) {
    if !condition { fault(message) }
}

//: Locked
// State that one thread at a time may use.
final class Locked<State>: @unchecked Sendable {
    private let mutex = Mutex(())
    private var state: State

    init(_ state: State) { self.state = state }

    func use<T>(_ body: (inout State) -> T) -> T {
        var result: T?
        mutex.withLock { _ in result = body(&state) }
        return result!
    }
}

//: Shared
// A box, or a variable that threads share: each read and each write is one step.
struct Shared<T> {
    private let cell: Locked<T?>

    init() { cell = Locked(.none) }

    init(_ value: T) { cell = Locked(.some(value)) }

    //: .get
    func get() -> T {
        guard let value = cell.use({ held in held }) else { fault("a variable is read before it has a value") }
        return value
    }

    //: .set
    func set(_ value: T) { cell.use { held in held = .some(value) } }
}

//: Assignable
// A field that all who hold its struct share.
@propertyWrapper
struct Assignable<T> {
    private let cell: Locked<T>

    init(wrappedValue: T) { cell = Locked(wrappedValue) }

    var wrappedValue: T {
        get { cell.use { held in held } }
        nonmutating set { cell.use { held in held = newValue } }
    }
}

//: AtomicSection
// One lock, which the thread that holds it may take again.
enum AtomicSection {
    private static let mutex: UnsafeMutablePointer<pthread_mutex_t> = {
        var attributes = pthread_mutexattr_t()
        pthread_mutexattr_init(&attributes)
        pthread_mutexattr_settype(&attributes, Int32(PTHREAD_MUTEX_RECURSIVE))
        let made = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
        pthread_mutex_init(made, &attributes)
        return made
    }()

    static func enter() { pthread_mutex_lock(mutex) }

    static func leave() { pthread_mutex_unlock(mutex) }
}

//: present
func present<T>(_ optional: T?) -> T {
    guard let value = optional else { fault("this is none") }
    return value
}

//: checked
func checked(_ result: (partialValue: Int, overflow: Bool)) -> Int {
    require(!result.overflow, "integer overflow, or division by zero")
    return result.partialValue
}

//: quotientOf
// Written in place, a division of constants that fails would not compile.
func quotientOf(_ a: Int, _ b: Int) -> Int {
    checked(a.dividedReportingOverflow(by: b))
}

//: remainderOf
func remainderOf(_ a: Int, _ b: Int) -> Int {
    b == -1 ? 0 : checked(a.remainderReportingOverflow(dividingBy: b))
}

//: floorQuotient
func floorQuotient(_ a: Int, _ b: Int) -> Int {
    quotientOf(a, b) - (modulo(a, b) != remainderOf(a, b) ? 1 : 0)
}

//: modulo
func modulo(_ a: Int, _ b: Int) -> Int {
    let rest = remainderOf(a, b)
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest
}

//: exactQuotient
func exactQuotient(_ a: Int, _ b: Int) -> Int {
    require(remainderOf(a, b) == 0, "the quotient is not an integer")
    return quotientOf(a, b)
}

//: same
// `==` would take two spellings of one accented letter for the same.
func same(_ a: String, _ b: String) -> Bool {
    a.utf8.elementsEqual(b.utf8)
}

//: List AnyList
protocol AnyList {
    var anyItems: [Any] { get }
}

// An array that all who hold it share.
struct List<T>: Sequence, AnyList {
    let array: Locked<[T]>

    init(_ items: [T]) { array = Locked(items) }

    var items: [T] { array.use { items in items } }

    var anyItems: [Any] { items }

    private func use<R>(at index: Int, _ body: (inout [T]) -> R) -> R {
        array.use { items in
            require(items.indices.contains(index), "the list has no such item")
            return body(&items)
        }
    }

    // Also visits the items that are appended meanwhile.
    func makeIterator() -> AnyIterator<T> {
        var index = -1
        return AnyIterator {
            index += 1
            return index < items.count ? self.at(index) : nil
        }
    }

    //: .at
    func at(_ index: Int) -> T { use(at: index) { items in items[index] } }

    //: .set
    func set(_ index: Int, _ value: T) { use(at: index) { items in items[index] = value } }

    //: .rest
    func rest() -> List { use(at: 0) { items in List(Array(items.dropFirst())) } }

    //: .append
    func append(_ value: T) { array.use { items in items.append(value) } }
}

//: cons
func cons<T>(_ first: T, _ list: List<T>) -> List<T> {
    List([first] + list.items)
}

//: isItem
func isItem<T>(_ item: T, of list: List<T>) -> Bool {
    list.items.map(json).contains(json(item))
}

//: Map
// A dictionary that all who hold it share, in order of insertion. It knows a key by its JSON, which keeps spellings apart.
struct Map<Key, Value> {
    private let state = Locked<(keys: [Key], values: [String: Value])>(([], [:]))

    //: .keys
    var keys: [Key] { state.use { state in state.keys } }

    //: .lookUp .at
    func lookUp(_ key: Key) -> Value? { state.use { state in state.values[json(key)] } }

    func lookUp(_ key: Key, or other: Value) -> Value { lookUp(key) ?? other }

    //: .at
    func at(_ key: Key) -> Value {
        guard let value = lookUp(key) else { fault("the map has no such key") }
        return value
    }

    //: .set
    func set(_ key: Key, _ value: Value) {
        state.use { state in
            if state.values.updateValue(value, forKey: json(key)) == nil { state.keys.append(key) }
        }
    }

    //: .pop
    func pop(_ key: Key) -> Value {
        state.use { state in
            guard let value = state.values.removeValue(forKey: json(key)) else { fault("the map has no such key") }
            state.keys.removeAll { other in json(other) == json(key) }
            return value
        }
    }
}

//: isKey
func isKey<Key, Value>(_ key: Key, of map: Map<Key, Value>) -> Bool {
    map.lookUp(key) != nil
}

//: record
func record(_ printed: List<String>, _ text: String) {
    printed.array.use { items in
        items.append(text)
        output(text)
    }
}

//: Fields
protocol Fields {
    var fields: [(String, Any)] { get }
}

//: json
func json(_ value: Any) -> String {
    switch value {
    case let number as Int:
        return String(number)
    case let truth as Bool:
        return String(truth)
    case let text as String:
        let units: [String] = text.utf16.map { unit in "\\u" + String(Int(unit) + 0x10000, radix: 16).dropFirst() }
        return "\"\(units.joined())\""
    case let list as AnyList:
        return "[\(list.anyItems.map(json).joined(separator: ","))]"
    case let owner as Fields:
        return "{\(owner.fields.map { key, part in "\(json(key)):\(json(part))" }.joined(separator: ","))}"
    default:
        return "null"
    }
}

//: endingOf
func endingOf(_ body: () throws -> Any) -> (String, String) {
    do {
        return ("value", json(try body()))
    } catch {
        return ("error", json(caught(error, as: Any.self)))
    }
}
