// The hooks of a stand-alone program.

//: tick
let tick = Duration.milliseconds(100)

//: delay
func delay(_ ticks: Int) -> Duration {
    tick * Swift.max(ticks, 0)
}

//: now launched
let launched = ContinuousClock.now

func now() -> Int {
    Int((ContinuousClock.now - launched) / tick)
}

//: output
func output(_ text: String) {
    _ = write(1, text, text.utf8.count)
}

//: fault
// Ends the program in a way that nothing can catch.
func fault(_ message: String) -> Never {
    fputs("fault: \(message)\n", stderr)
    _exit(2)
}

//: exitOnError
func exitOnError<T>(_ body: () throws -> T) {
    do {
        _ = try body()
    } catch {
        fputs("error: \(error)\n", stderr)
        _exit(1)
    }
}
