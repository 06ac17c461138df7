//! Errors, calls, tasks and clean-up that come to nothing.

use awaitlab::explore::findings::MOST_FINDINGS;

use crate::findings::{EXACT, LATE, assert_findings, assert_tasks, audited, reports};

const LAZY: &str = "asyncio trio tokio smol";
const NOT_TRIO: &str = "asyncio javascript csharp swift tokio smol";

#[test]
fn of_two_equal_errors_only_the_one_that_nobody_catches_is_reported() {
    let text = "
async fn heard(): throw \"boom\"
async fn unheard(): throw \"boom\"
async fn main():
  let jobs = [spawn heard(), spawn unheard()]
  await sleep(1)
  try: await jobs[0]
  catch e: print(e)
";
    assert_findings(text, NOT_TRIO, EXACT, &["2: unobserved-error"]);
    assert_eq!(reports(text, "tokio", EXACT)[0]["message"], "nobody observes the error \"boom\"");
}

#[test]
fn an_err_struct_counts_as_observing() {
    let text = "async fn f(): throw 1\nasync fn main():\n  print(await_result(spawn f()).value)\n";
    assert_findings(text, "tokio smol", LATE, &[]);
    assert_eq!(audited(&text.replace("print", "assert 2 == "), "tokio", LATE).passes(), Ok(false));
}

#[test]
fn an_error_that_clean_up_replaces_is_unobserved() {
    let text = "
async fn main():
  try:
    try: throw 1
    finally: throw 2
  catch e: print(e)
";
    assert_findings(text, "asyncio trio javascript csharp swift", LATE, &["3: unobserved-error"]);
}

#[test]
fn a_call_that_is_never_awaited_matters_where_calls_are_lazy() {
    let text = "
async fn f(): pass
let kept = f()
async fn main():
  f()
  let later = f()
  await sleep(1)
  await later
";
    assert_findings(text, LAZY, LATE, &["2: never-awaited", "4: never-awaited"]);
    assert_findings(text, "javascript csharp", EXACT, &[]);
}

#[test]
fn the_loser_of_a_race_has_been_awaited_even_if_it_never_started() {
    assert_findings("async fn f(): pass\nasync fn main(): await race(f(), f())\n", LAZY, LATE, &[]);
    let borrowing = "async fn f(): pass\nasync fn main():\n  let call = f()\n  await race(borrow call, f())\n";
    assert_findings(borrowing, "tokio", LATE, &[]);
}

#[test]
fn only_the_gravest_of_very_many_findings_are_explained() {
    let text = format!("async fn f(): pass\nasync fn main():\n{}  assert false\n", "  f()\n".repeat(MOST_FINDINGS + 4));
    let found = audited(&text, "asyncio", EXACT);
    assert_eq!((found.findings.len(), found.omitted, found.passes()), (MOST_FINDINGS, 5, Ok(false)));
}

#[test]
fn a_task_that_nothing_refers_to_can_be_collected() {
    let text = "async fn f(): await Event().wait()\nasync fn main():\n  detach f()\n  await sleep(1)\n";
    assert_findings(text, "asyncio", EXACT, &["1: cut-off-at-exit", "1: cut-off-by-collection"]);
    assert_findings(&text.replace("detach", "let job = spawn"), "asyncio", EXACT, &["1: cut-off-at-exit"]);
}

const OUTLIVES: &str = "
async fn save():
  await sleep(2)
async fn main():
  let job = spawn save()
  await sleep(1)
";

#[test]
fn each_runtime_cuts_a_task_off_in_its_own_way() {
    assert_findings(OUTLIVES, "trio javascript", LATE, &[]);
    assert_findings(OUTLIVES, "asyncio csharp tokio", LATE, &["1: cut-off-at-exit"]);
    assert_findings(OUTLIVES, "smol", LATE, &["1: cut-off-by-drop"]);
    assert_findings(OUTLIVES, "swift", LATE, &["1: cut-off-at-scope-end"]);
    assert_tasks(OUTLIVES, "asyncio csharp tokio", EXACT, "cut-off-at-exit", &["2: save has got this far"]);
}

#[test]
fn a_task_that_was_cancelled_on_purpose_or_has_done_its_work_is_not_cut_off() {
    assert_findings(&format!("{OUTLIVES}  job.cancel()\n"), "asyncio tokio smol", LATE, &[]);
    let signalling = "
let done = Event()
async fn save(): done.set()
async fn main():
  let job = spawn save()
  await done.wait()
";
    assert_findings(signalling, "asyncio javascript csharp tokio", LATE, &[]);
}

#[test]
fn a_member_that_its_failing_group_cancels_is_not_cut_off() {
    let text = "
async fn member(): await sleep(2)
async fn main():
  try:
    group:
      spawn member()
      await sleep(1)
      throw 1
  catch: await sleep(2)
";
    assert_findings(text, "asyncio trio swift tokio", EXACT, &[]);
}

#[test]
fn a_finding_says_whether_it_needs_late_io() {
    let on_time = |text| audited(text, "asyncio", LATE).findings[0].on_time;
    assert_eq!(on_time(OUTLIVES), Some(true));
    assert_eq!(on_time(&OUTLIVES.replace("sleep(1)", "sleep(3)")), Some(false));
}

#[test]
fn clean_up_that_awaits_is_cut_short_where_cancellation_persists() {
    let text = "
async fn serve():
  try: await sleep(5)
  finally: await sleep(1)
async fn main():
  try: await timeout(1, serve())
  catch: await sleep(9)
";
    assert_findings(text, "trio swift", EXACT, &["2: clean-up-cancelled"]);
    assert_findings(text, "asyncio javascript csharp", EXACT, &[]);
}

#[test]
fn clean_up_is_skipped_where_the_process_just_ends() {
    let text = OUTLIVES.replace("  await sleep(2)", "  try: await sleep(2)\n  finally: print(1)");
    assert_findings(&text, "csharp", EXACT, &["1: cut-off-at-exit", "2: clean-up-skipped"]);
    assert_findings(&text, "smol", EXACT, &["1: cut-off-by-drop", "2: clean-up-skipped"]);
    assert_findings(&text, "asyncio tokio", EXACT, &["1: cut-off-at-exit"]);
}

#[test]
fn a_sleep_that_is_never_awaited_is_said_to_pause_nothing() {
    let text = "async fn main():\n  sleep(1)\n  print('A')\n";
    for model in crate::findings::ALL.split(' ') {
        let found = Vec::from_iter(
            crate::findings::reports(text, model, LATE).iter().map(|own| crate::findings::at_line(own, "message")),
        );
        assert_eq!(found, ["2: this sleep is never awaited, so it pauses nothing"], "under {model}");
    }
}
