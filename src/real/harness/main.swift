// Does one run on request, and exits. `runner.rs` describes the protocol.
import Dispatch
import Synchronization

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

enum Harness {
  static let request = readLine()!.split(separator: ";").map { $0.split(separator: " ").map { Int($0)! } }
  static let tick = request[0][1]
  static let pauses = Mutex(request[1][...])
  static let extras = Mutex(request[2][...])
  static let gate = Mutex(())
  static let started = ContinuousClock.now

  static func report(_ event: String, last: Bool = false) {
    gate.withLock { _ in
      fputs(event + "\n", stdout)
      fflush(stdout)
      if last { _exit(0) }
    }
  }

  static func quoted(_ text: String) -> String {
    var json = "\""
    for scalar in text.unicodeScalars {
      if scalar.value < 32 || scalar == "\"" || scalar == "\\" {
        json += (scalar.value < 16 ? "\\u000" : "\\u00") + String(scalar.value, radix: 16)
      } else {
        json.unicodeScalars.append(scalar)
      }
    }
    return json + "\""
  }

  static func main() {
    report("\"ready\"")
    let index = request[0][0]
    // The input closes only if the runner has died.
    DispatchQueue(label: "input").async {
      _ = readLine()
      _exit(1)
    }
    _ = started
    let (ending, value) = runProgram(index)
    report("{\"\(ending)\":\(value)}", last: true)
  }
}

func output(_ text: String) { Harness.report("{\"print\":\(Harness.quoted(text))}") }

func pause_() {
  if let micros = Harness.pauses.withLock({ $0.popFirst() }), micros > 0 { usleep(UInt32(micros)) }
}

func delay(_ ticks: Int) -> Duration {
  if ticks <= 0 { return .zero }
  let micros = min(ticks, Int(Int32.max)) * Harness.tick + (Harness.extras.withLock { $0.popFirst() } ?? 0)
  Harness.report("{\"timer\":\(micros)}")
  return .microseconds(micros)
}

func now() -> Int { Int((.now - Harness.started) / .microseconds(Harness.tick)) }

func fault(_ message: String) -> Never {
  Harness.report("{\"fault\":\(Harness.quoted(message))}", last: true)
  abort()
}

runHarness(Harness.main)
