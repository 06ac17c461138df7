//! `check` and `emit`.

use awaitlab::native::Target;
use awaitlab::{models, types};

use crate::cli::{Folder, run};

fn program(body: &str) -> Folder {
    Folder::with("p.await", format!("async fn one():\n  return 1\nasync fn main():\n  {body}\n"))
}

#[test]
fn check_prints_types_or_both_sides_of_an_error() {
    program("return [spawn one()]").run("check p.await").exits(0).says("main: async fn() -> List<Task<int>>");
    let folder = program("print(await one() + 'a')");
    folder.run("check p.await").exits(1).remarks("expected `int`, found `string`");
    let error = &folder.run("check p.await --json").exits(1).json()["errors"][0];
    assert_eq!([&error["line"], &error["notes"][0]["line"]], [4, 2]);
}

#[test]
fn check_follows_the_model() {
    let folder = program("one()");
    folder.run("check p.await").exits(1).remarks("error: forgotten `await`");
    folder.run("check p.await --model csharp").exits(0).remarks("warning: forgotten `await`");
    program("cancelled()").run("check p.await --model asyncio").exits(2).remarks("cancelled");
}

#[test]
fn a_model_and_its_target_agree_about_types() {
    let choices = |d: types::Dialect| [d.calls_start_tasks, d.handles_give_results, d.promises, d.cancel_is_awaitable];
    for target in Target::ALL {
        let language = models::by_name(target.name()).unwrap();
        assert_eq!(choices(models::dialect(&language, Default::default())), choices(target.dialect()), "{target:?}");
    }
}

#[test]
fn emit_prints_source_or_says_why_not() {
    let source = run("emit lost-update --model smol").exits(0).says("smol::spawn").stdout;
    let report = run("emit lost-update --model smol --json").exits(0).json();
    assert_eq!(report["source"], source);
    assert!(source.lines().next().unwrap().ends_with(report["command"].as_str().unwrap()));
    program("print(1 + 'a')").run("emit p.await --model swift").exits(1).remarks("expected `int`");
    program("print(cancelled())").run("emit p.await --model smol").exits(2).remarks("cannot be written for smol");
    run("emit lost-update --model lc").exits(2).remarks("no real runtime");
}
