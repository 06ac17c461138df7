//! Model files, `why` and `distinguish`.

use serde_json::json;

use crate::cli::{Folder, run};

#[test]
fn a_model_file_is_a_model_to_every_command() {
    let folder =
        Folder::with("mine.toml", run("models tokio --file").exits(0).stdout.replace("= \"strong\"", "= \"weak\""));
    folder.run("outcomes discarded-handle --model mine.toml --clock exact").exits(0).says("\"AC\"");
    folder.run("diff discarded-handle --model mine.toml --against smol").exits(0);
    folder.run("check discarded-handle --model mine.toml").exits(0);
    folder.run("models mine.toml").exits(0).says("weak:").says("drop-cancels");
    folder.run("emit discarded-handle --model mine.toml").exits(2).remarks("a model file's `runtime`");

    folder.write("held.toml", "format = 1\nbase = 'tokio'\nruntime = 'smol'\n");
    folder.run("emit discarded-handle --model held.toml").exits(0).says("smol::block_on");
}

#[test]
fn a_bad_model_file_is_shown_at_the_place() {
    let folder = Folder::with("bad.toml", "format = 1\nbase = \"swift\"\ndestruction = \"terminated\"\n");
    folder.run("models bad.toml").exits(2).remarks("bad.toml:3:1").remarks("cannot go with `extent = \"scoped\"`");
    folder.run("models gone.toml").exits(2).remarks("cannot read gone.toml");
    folder.run("models lc --file").exits(2).remarks("makes no choices");
}

#[test]
fn variants_are_compared_only_when_named() {
    assert_eq!(run("compare propagation --json").json()["models"].as_array().unwrap().len(), 7);
    run("compare propagation --model javascript,node").exits(0).says("error \"boom\"");
}

#[test]
fn why_lists_its_choices() {
    let answer = run("why discarded-handle --model tokio --against smol --clock exact --json").exits(0).json();
    assert_eq!((&answer["choices"], &answer["causes"][0]["line"]), (&json!(["reference"]), &json!(9)));
    assert_eq!((&answer["outcome"]["only_in"], &answer["whole"]), (&json!("smol"), &json!(true)));

    let answer = run("why eagerness --model tokio --against smol --json").exits(0).json();
    assert_eq!((&answer["choices"], &answer["equal"]), (&json!([]), &json!(true)));
    run("why ui-deadlock --model tokio --against trio").exits(2).remarks("trio has no `block-on`");
}

#[test]
fn distinguish_prints_only_the_program() {
    let found = run("distinguish --model asyncio --against trio").exits(0).remarks("different: ");
    Folder::with("probe.await", &found.stdout).run("diff probe.await --model asyncio --against trio").exits(1);

    let stopped =
        run("distinguish --model trio --against trio --max-seconds 0.05").exits(3).remarks("found no program");
    assert_eq!(stopped.stdout, "");
}
