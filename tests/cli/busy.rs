//! The busy clock, on each command that takes a clock.

use crate::cli::Folder;

/// A stall can give "21" on any clock but the exact one. Only late I/O can put the last before either.
const TIMERS: &str = "\
async fn after(n, name):
  await sleep(n)
  print(name)
async fn main():
  await all(after(2, '2'), after(1, '1'), after(3, '3'))
";

#[test]
fn commands_keep_timers_in_order() {
    let folder = Folder::with("a.await", TIMERS);
    let run = |command: &str| folder.run(&format!("{command} a.await --model asyncio --clock busy"));
    run("outcomes").exits(0).says("2 outcomes (busy clock").says("only on a busy machine\n  \"213\"");
    run("compare").exits(0).says("only on a busy machine");
    run("can --output 213").exits(0).says("--clock busy");
    run("can --output 321").exits(1);
    run("trace --output 213").exits(0).says("(busy clock)");
    run("sample").exits(0).says("2 outcomes seen");
    run("audit").exits(0).says("nothing found (busy clock)");
    run("diff --against javascript").exits(0);
    folder.run("can a.await --model asyncio --output 321").exits(0);
}

#[test]
fn bless_writes_tests_for_it_only_when_asked() {
    let folder = Folder::with("a.await", TIMERS);
    folder.run("test --bless a.await --model asyncio").exits(0);
    assert!(!folder.read("a.await").contains("busy"));
    folder.run("test --bless a.await --model asyncio --clock busy").exits(0);
    assert!(folder.read("a.await").contains(r#"# expect asyncio busy outcomes: "123", "213""#));
}
