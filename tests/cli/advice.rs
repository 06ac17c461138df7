//! What a newcomer is told: the line, what to write there, and which command to use.

use awaitlab::answers::{Catalogue, Kind};
use awaitlab::explore::Budget;
use serde_json::{Value, json};

use super::{Folder, run};

/// Each is a program, the line of its fault, and a part of the advice.
const FAULTS: [(&str, usize, &str); 7] = [
    ("async fn f():\n  return 1\nasync fn main():\n  let x = f()\n  print(x + 1)", 5, "write `await` before it"),
    ("fn main():\n  await sleep(1)", 2, "write `async fn` for it"),
    ("fn f():\n  await sleep(1)\nfn main():\n  f()", 2, "write `async fn` for it"),
    ("async fn main():\n  let n = 1\n  print('a' + n)", 3, "write `str(x)`"),
    ("async fn f():\n  pass\nasync fn main():\n  await f", 4, "call it"),
    ("async fn f():\n  yield 1\nasync fn main():\n  await f()", 4, "a function with `yield x` is a generator"),
    ("async fn main():\n  print([1].length)", 2, "it has no fields, and its length is `len(x)`"),
];

pub fn ask(kind: &str, question: Value) -> Result<Value, Value> {
    let question = serde_json::from_value(question).unwrap();
    Kind::from_name(kind).unwrap().answer(question, &Catalogue::default(), Budget::default())
}

#[test]
fn a_fault_has_its_line_and_what_to_write() {
    for (program, line, advice) in FAULTS {
        let report = Folder::with("p.await", program).run("p.await -m asyncio");
        report.says(&format!("--> p.await:{line}:")).says(&format!("= help: {advice}"));
        let answer = ask("compare", json!({"program": program})).unwrap();
        let problem = &answer["groups"][0]["on_time"]["first"][0]["problem"];
        assert!(problem["from"]["line"] == line && problem["help"].as_str().unwrap().starts_with(advice), "{problem}");
    }
}

#[test]
fn the_programs_own_text_is_never_taken_for_advice() {
    for (body, cause) in [("assert false, 'a; b'", "assertion failed: a; b\n"), ("Map()['a; b']", "no key \"a; b\"\n")]
    {
        Folder::with("p.await", format!("fn main():\n  {body}")).run("p.await -m asyncio").says(cause);
    }
}

#[test]
fn an_await_in_a_plain_function_of_real_code_says_what_to_write() {
    Folder::with("p.py", "def f():\n  await f()").run("p.py").exits(2).remarks("p.py:2:").remarks("write `async def`");
    let script = Folder::with("p.js", "function f() {\n  await f();\n}");
    script.run("p.js").exits(2).remarks("p.js:2:").remarks("write `async` before the function");
}

#[test]
fn python_that_is_given_as_pseudocode_is_offered_as_python() {
    let program = "import asyncio\nprint([i for i in range(3)])";
    Folder::with("p.await", program).run("p.await").exits(2).remarks("it reads as Python: add `--syntax python`");
    Folder::with("p.await", program).run("p.await --syntax python").exits(0).says("[0, 1, 2]");
    let problem = ask("compare", json!({"program": program})).unwrap_err();
    assert_eq!((&problem["reads_as"], &problem["from"]["line"]), (&json!("python"), &json!(1)));
    assert_eq!(ask("compare", json!({"program": "fn main():\n  min(1, 2)"})).unwrap_err().get("reads_as"), None);
}

#[test]
fn help_starts_with_what_to_do_with_a_file() {
    for arguments in ["--help", "help"] {
        run(arguments).exits(0).says("awaitlab <FILE>\n").says("Find what a program can do:\n  compare  ");
    }
    run("can --help").exits(0).says("Usage: awaitlab can [OPTIONS]");
}
