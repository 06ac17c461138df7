//! The hangs that a fixed pool adds, and those that an exit takes away.

use awaitlab::design::Space;
use awaitlab::explore::findings::{Symptom, exits_when_idle};
use awaitlab::models;

use crate::{EXACT, LATE, assert_findings, assert_tasks, audited};

#[test]
fn a_runtime_that_ends_when_it_is_idle_exits_where_others_hang() {
    let text = "async fn main():\n  await Event().wait()\n";
    assert_tasks(text, "javascript node", LATE, "unfinished-main", &["2: main waits for the event to be set"]);
    assert_findings(text, "asyncio trio csharp swift tokio smol", EXACT, &["2: deadlock"]);
    let found = audited(text, "node", LATE);
    assert_eq!((found.passes(), found.can(Symptom::is_hang)), (Ok(false), Ok(false)));

    let javascript = models::javascript::language().named("mine");
    assert!(exits_when_idle(&javascript));
    assert!(!exits_when_idle(&Space::default().vary(&javascript, [("destruction", "terminated")]).unwrap()));
}
