//! The hangs that a fixed pool adds, and those that an exit takes away.

use awaitlab::design::Space;
use awaitlab::explore::findings::{Pool, Symptom, exits_when_idle};
use awaitlab::models;

use crate::findings::{EXACT, LATE, Settings, assert_findings, assert_tasks, audited};

fn pools(text: &str, model: &str, settings: Settings) -> Vec<Pool> {
    let symptoms = audited(text, model, settings).findings.into_iter().map(|finding| finding.symptom);
    symptoms.filter_map(|symptom| if let Symptom::PoolExhausted(pool) = symptom { Some(pool) } else { None }).collect()
}

#[test]
fn a_fixed_pool_hangs_on_as_many_cores_as_there_are_blocked_workers() {
    for cores in 1..=3 {
        let calls = vec!["spawn blocker()"; cores].join(", ");
        let text =
            format!("async fn blocker(): block_on(sleep(1))\nasync fn main():\n  for job in [{calls}]: await job");
        assert_eq!(pools(&text, "swift", LATE), [Pool { cores, is_most: true, is_endless: false }]);
        assert_eq!(pools(&text, "swift", Settings { workers: Some(cores + 1), ..LATE }), []);
        assert_eq!(pools(&text, "csharp", LATE), []);
    }
}

#[test]
fn a_worker_that_spins_holds_its_core_and_one_that_suspends_does_not() {
    let text = "
let ready = false
async fn prepare(): ready = true
async fn main():
  let job = spawn prepare()
  while not ready: pass
  await job
";
    assert_eq!(pools(text, "swift", LATE), [Pool { cores: 1, is_most: true, is_endless: true }]);
    assert_eq!(pools(&text.replace("pass", "await sleep(1)"), "swift", LATE), []);
}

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
