//! Cancelling a function at each of its awaits.

use awaitlab::explore::Budget;
use awaitlab::explore::findings::{CancelSafety, Gap, Verdict, cancel_safety, points_in};
use awaitlab::models;
use awaitlab::syntax::Error;
use awaitlab::view::findings::json;

use crate::findings::{EXACT, LATE, Settings, assert_replays, at_line, source};

const CANCELLING: &str = "asyncio trio swift tokio smol";

fn cancelled(text: &str, model: &str, settings: Settings) -> Result<CancelSafety, Error> {
    let (program, language) = (source(text).read().unwrap(), [models::by_name(model).unwrap()]);
    let report =
        cancel_safety(&program, &points_in(&program, "f")?, &language, settings, &Budget::default()).remove(0)?;
    for (point, verdict) in &report.points {
        let system = point.system(&language[0], &program, settings).unwrap();
        verdict.findings().iter().for_each(|finding| assert_replays(&system, finding));
    }
    Ok(report)
}

/// On both clocks, the points of `f` have these verdicts, written `line: verdict`.
#[track_caller]
fn assert_verdicts(text: &str, models: &str, expected: &[&str]) {
    for (model, settings) in models.split(' ').flat_map(|model| [(model, LATE), (model, EXACT)]) {
        let report = json::cancel_safety(&source(text), &[(model, cancelled(text, model, settings))]);
        let points = report["models"][0]["points"].as_array().unwrap();
        let found: Vec<_> = points.iter().map(|point| at_line(point, "verdict")).collect();
        assert_eq!(found, expected, "under {model}, {settings:?}");
    }
}

const TRANSFER: &str = "
let total = 10
async fn f():
  await sleep(1)
  total -= 1
  await sleep(1)
  total += 1
  await sleep(1)
async fn main():
  try: await f()
  catch: pass
  assert total == 10
";

#[test]
fn only_the_await_inside_the_update_is_unsafe() {
    assert_verdicts(TRANSFER, "asyncio trio tokio smol", &["3: safe", "5: unsafe", "7: safe"]);
    // A sleep that has just completed stands in Swift, and the cancellation fails the next.
    assert_verdicts(TRANSFER, "swift", &["3: unsafe", "5: unsafe", "7: safe"]);
    let fixed = TRANSFER.replace("  await sleep(1)\n  total += 1", "  try: await sleep(1)\n  finally: total += 1");
    assert_verdicts(&fixed, CANCELLING, &["3: safe", "5: safe", "7: safe"]);
}

#[test]
fn a_handler_helps_only_where_cancellation_is_an_error() {
    let text = TRANSFER.replace("  await sleep(1)\n  total += 1", "  try: await sleep(1)\n  catch: pass\n  total += 1");
    assert_verdicts(&text, "asyncio trio swift", &["3: safe", "5: safe", "8: safe"]);
    assert_verdicts(&text, "tokio smol", &["3: safe", "5: unsafe", "8: safe"]);
}

#[test]
fn a_caller_with_no_handler_goes_on_to_its_assertions() {
    let text = TRANSFER.replace("try: await f()\n  catch: pass", "await f()");
    assert_verdicts(&text, "asyncio trio tokio smol", &["3: safe", "5: unsafe", "7: safe"]);
    let spawned = text.replace("await f()", "await spawn f()");
    assert_verdicts(&spawned, "asyncio trio tokio smol", &["3: safe", "5: unsafe", "7: safe"]);
    let needs_result = "async fn f():\n  return await io(1, 2)\nasync fn main():\n  assert await f() > 1\n";
    assert_verdicts(needs_result, CANCELLING, &["2: unchecked"]);
}

/// An update that a cancellation at line 4 breaks, and one that it does not.
const BROKEN: &str = "let total = 10\nasync fn f(n):\n  total -= n\n  await sleep(1)\n  total += n\n";
const SOUND: &str = "let total = 10\nasync fn f(n):\n  total -= n\n  try: await sleep(1)\n  finally: total += n\n";

/// The verdict on each of those updates under a caller, whose lines are set apart by `;`.
#[track_caller]
fn assert_caller(caller: &str, broken: &str, sound: &str) {
    for (update, verdict) in [(BROKEN, broken), (SOUND, sound)] {
        let text = format!("{update}async fn main():\n  {}\n", caller.replace("; ", "\n  "));
        assert_verdicts(&text, CANCELLING, &[&format!("4: {verdict}")]);
    }
}

#[test]
fn an_error_that_skips_the_assertions_is_tried_again_without() {
    for caller in [
        "try: await f(5); catch: throw 'wrapped'; assert total == 10",
        "try: await f(0); catch: pass; await f(5); assert total == 10",
        "await f(5); try: await f(0); catch: pass; assert total == 10",
        "try: await f(5); finally: assert total > 0; assert total == 10",
        "for n in [0, 5]:;   try: await f(n);   catch e:;     if n > 0: throw e; assert total == 10",
    ] {
        assert_caller(caller, "unsafe", "safe");
    }
}

#[test]
fn a_call_with_a_handler_is_not_taken_to_have_succeeded() {
    let text = "
let log = []
async fn f(item):
  await sleep(1)
  log.append(item)
async fn main():
  try:
    await f(1)
    assert len(log) == 1
  catch: assert len(log) == 0
  await f(2)
  assert len(log) <= 2
";
    assert_verdicts(text, CANCELLING, &["3: safe"]);
}

#[test]
fn a_cancellation_that_no_assertion_sees_is_unchecked() {
    for caller in [
        "await f(5)",
        "try: await f(5); catch: pass",
        "assert total == 10; try: await f(5); catch: pass",
        "try: await f(5); catch: return; assert total == 10",
        "try:;   await f(5);   assert total == 10; catch: pass",
        "try:;   await f(5);   assert total == 10; catch: pass; assert 1 < 2",
        "try: await f(0); catch: pass; assert total == 10; try: await f(5); catch: pass",
        "for n in [0, 5]:;   try: await f(n);   catch:;     if n > 0: return;   assert total == 10",
    ] {
        assert_caller(caller, "unchecked", "unchecked");
    }
}

#[test]
fn an_assertion_about_the_result_need_not_be_reached() {
    let caller = "try:;   let result = await f(5);   assert result == result; catch: pass; assert total == 10";
    assert_caller(caller, "unsafe", "safe");
}

#[test]
fn a_last_call_may_be_the_check_of_the_earlier_ones() {
    let text =
        format!("{SOUND}  return total\nasync fn main():\n  try: await f(5)\n  catch: pass\n  let left = await f(5)\n");
    assert_verdicts(&format!("{text}  assert left == 10\n"), "asyncio trio tokio smol", &["4: safe"]);
    assert_verdicts(&format!("{text}  assert left == total\n"), CANCELLING, &["4: unchecked"]);
    assert_verdicts(&format!("{text}  assert await f(0) == 10\n"), CANCELLING, &["4: unchecked"]);
}

#[test]
fn an_await_that_no_run_reaches_is_not_shown_to_be_safe() {
    let text = "
async fn f(slow):
  await sleep(1)
  if slow: await sleep(1)
async fn main():
  await f(false)
  assert true
";
    let is_safe = |text: &str| cancelled(text, "tokio", LATE).unwrap().is_safe();
    let report = cancelled(text, "tokio", LATE).unwrap();
    assert!(matches!(report.points[..], [(_, Verdict::Safe), (_, Verdict::NeverReached)]));
    assert_eq!((report.passes(), report.is_safe()), (Ok(true), Ok(false)));
    assert_eq!(is_safe(&text.replace("await f(false)", "pass")), Ok(false));
    assert_eq!(is_safe(&text.replace("f(false)", "f(true)")), Ok(true));
}

#[test]
fn a_call_in_a_branch_and_a_call_with_branches_can_both_be_cancelled() {
    let inside = TRANSFER.replace("await f()", "await all(f(), sleep(5))");
    assert_verdicts(&inside, "asyncio trio tokio smol", &["3: safe", "5: unsafe", "7: safe"]);
    let around = TRANSFER.replace("sleep(1)\n  total += 1", "race(sleep(1), sleep(2))\n  total += 1");
    assert_verdicts(&around, "asyncio trio tokio smol", &["3: safe", "5: unsafe", "7: safe"]);
}

#[test]
fn a_yield_is_a_point_and_an_await_that_cannot_suspend_is_not() {
    let text = TRANSFER.replace("sleep(1)\n  total += 1", "yield()\n  total += 1");
    assert_verdicts(&text, "asyncio trio tokio smol", &["3: safe", "5: unsafe", "7: safe"]);
    let text = TRANSFER.replace("sleep(1)\n  total += 1", "g()\n  total += 1") + "async fn g(): pass\n";
    assert_verdicts(&text, "asyncio trio tokio smol", &["3: safe", "5: never-suspends", "7: safe"]);
}

#[test]
fn any_call_and_any_suspension_under_the_await_can_be_the_one() {
    let text = "
let broken = false
async fn g(round):
  await sleep(1)
  broken = round == 2
  await sleep(1)
  broken = false
async fn f(round):
  return await g(round)
async fn main():
  for round in range(3):
    try: await f(round)
    catch: assert not broken
";
    assert_verdicts(text, CANCELLING, &["8: unsafe"]);
}

#[test]
fn a_signal_that_is_never_sent_is_a_hang() {
    let text = "
let done = Event()
async fn f():
  await sleep(1)
  done.set()
async fn main():
  try: await f()
  catch: pass
  await done.wait()
";
    assert_verdicts(text, CANCELLING, &["3: unsafe"]);
    assert!(cancelled(text, "tokio", LATE).unwrap().points[0].1.findings()[0].symptom.is_hang());
}

#[test]
fn a_real_cancellation_still_gets_through() {
    let text = "
async fn f(): await sleep(1)
async fn worker():
  for round in range(2):
    try: await f()
    catch: pass
  await Event().wait()
async fn main():
  let job = spawn worker()
  job.cancel()
  try: await job
  catch: pass
  assert true
";
    assert_verdicts(text, "tokio", &["1: safe"]);
}

#[test]
fn trio_can_be_cancelled_as_it_waits_for_its_tasks() {
    let text = "
let open = 0
async fn child():
  open += 1
  await sleep(1)
  open -= 1
async fn f(): spawn child()
async fn main():
  await f()
  assert open == 0
";
    assert_verdicts(text, "trio", &["6: unsafe"]);
}

#[test]
fn a_failure_that_needs_no_cancellation_is_not_blamed_on_one() {
    let text = TRANSFER.replace("total == 10", "false");
    let report = cancelled(&text, "asyncio", LATE).unwrap();
    assert_eq!((report.passes(), report.baseline.findings.len()), (Ok(false), 1));
    assert!(report.points.iter().all(|(_, verdict)| matches!(verdict, Verdict::Unchecked(Gap::FailsAnyway))));
}

#[test]
fn a_model_without_cancellation_and_a_missing_function_say_so() {
    for model in ["javascript", "csharp"] {
        assert_eq!(cancelled(TRANSFER, model, LATE).unwrap_err().message, format!("{model} has no cancellation"));
    }
    let error = cancelled("fn f(): pass\nasync fn main(): f()\n", "tokio", LATE).unwrap_err();
    assert_eq!(error.message, "there is no async function `f`");
}
