// Support for programs in Swift on the main actor.

//: launch
// The main thread must be free to run the main actor's jobs, so the top level gets another.
func launch(_ topLevel: @escaping () -> Void) {
    DispatchQueue.global().async {
        topLevel()
        _exit(0)
    }
    dispatchMain()
}
