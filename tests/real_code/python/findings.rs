//! `audit` and `cancel` on Python files.

use awaitlab::explore::findings::{Symptom, Verdict, audit, cancel_safety, points_in};
use awaitlab::explore::{Budget, replay};
use awaitlab::syntax::{Source, Syntax};
use awaitlab::tower::{Cause, Clock, Lapse, Settings};

use super::python;
use crate::real_code::{model_of, system};

const BUSY: Settings = Settings { clock: Clock::Busy, workers: None };

/// Each lapse with its line, and the line of an exception that nothing catches. Every finding's run must replay.
fn lapses(body: &str) -> Vec<(Option<Lapse>, usize)> {
    let source = Source::new("", format!("import asyncio\n{body}\nasyncio.run(main())"), Syntax::Python);
    let (program, budget) = (source.read().unwrap(), Budget::default());
    let found = audit(&program, &[model_of(&program)], BUSY, &budget).remove(0).unwrap();
    let describe = |finding: &awaitlab::explore::findings::Finding| {
        let evidence = finding.evidence.as_ref().unwrap();
        assert_eq!(
            replay(&system(&program, Clock::Busy).unwrap(), &evidence.run.schedule, &budget).as_ref(),
            Ok(&evidence.run)
        );
        match finding.symptom {
            Symptom::Assertion(note) | Symptom::Unnoticed(note) => (Some(note.lapse), source.line_column(note.span).0),
            _ => (None, source.line_column(evidence.thrown.unwrap()).0),
        }
    };
    found.findings.iter().map(describe).collect()
}

#[test]
fn audit_finds_what_is_lost_at_its_line() {
    let main = |work: &str, body: &str| format!("async def work():\n  {work}\nasync def main():\n  {body}");
    let start = "task = asyncio.create_task(work()); await asyncio.sleep(0)";
    for (text, expected) in [
        (main("assert 1 == 2", "await work()"), vec![(Some(Lapse::FailedAssertion), 3)]),
        (main("assert 1 == 2", start), vec![(Some(Lapse::FailedAssertion), 3)]),
        (main("{}[1]", "await work()"), vec![(None, 3)]),
        (main("{}[1]", start), vec![(Some(Lapse::UnobservedError), 3)]),
        (main("{}[1]", "await asyncio.gather(work(), return_exceptions=True)"), vec![]),
        (main("pass", "asyncio.get_running_loop().call_soon(lambda: 1 / 0)"), vec![(Some(Lapse::UnobservedError), 5)]),
        (main("pass", "work()"), vec![(Some(Lapse::NeverAwaited), 5)]),
        (main("await asyncio.sleep(9)", start), vec![(Some(Lapse::CutOff(Cause::Exit)), 2)]),
        (main("await asyncio.sleep(9)", &format!("{start}; task.cancel()")), vec![]),
    ] {
        assert_eq!(lapses(&text), expected, "{text}");
    }
    let forgotten = main("await asyncio.Event().wait()", "asyncio.create_task(work()); await asyncio.sleep(1)");
    assert!(lapses(&forgotten).contains(&(Some(Lapse::CutOff(Cause::Collected)), 2)));
}

const BANK: &str = "
import asyncio
class Bank:
    a, b = 10, 0
    async def transfer(self):
        await asyncio.sleep(1)
        self.a -= 1
        try:
            await asyncio.sleep(1)
        except KeyError:
            self.a += 1
            raise
        self.b += 1
async def main():
    bank = Bank()
    await bank.transfer()
    assert bank.a + bank.b == 10
asyncio.run(main())
";

#[test]
fn cancel_names_the_await_that_loses_data() {
    for text in [BANK.into(), BANK.replace("asyncio", "trio").replace("run(main())", "run(main)")] {
        let verdicts = |text: &str, name| {
            let program = python(text).read().unwrap();
            let points = points_in(&program, name).unwrap();
            let found = cancel_safety(&program, &points, &[model_of(&program)], BUSY, &Budget::default()).remove(0);
            Vec::from_iter(found.unwrap().points.into_iter().map(|(_, verdict)| verdict))
        };
        assert!(matches!(verdicts(&text, "transfer")[..], [Verdict::Safe, Verdict::Unsafe(_)]));
        let mended = text.replace("KeyError", "BaseException");
        assert!(matches!(verdicts(&mended, "Bank.transfer")[..], [Verdict::Safe, Verdict::Safe]));
    }
}
