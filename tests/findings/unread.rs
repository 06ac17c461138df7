//! Variables that are assigned and never read.

use awaitlab::examples;
use awaitlab::explore::findings::Symptom;

use crate::findings::{EXACT, audited};

/// Each such variable, and after it the one that may have been meant.
fn unread(text: &str, model: &str) -> Vec<String> {
    let findings = audited(text, model, EXACT).findings.into_iter();
    let unread = findings.filter_map(|own| if let Symptom::Unread(unread) = own.symptom { Some(unread) } else { None });
    unread.map(|own| own.name + &own.meant.map_or(String::new(), |(name, _)| format!(" for {name}"))).collect()
}

/// Main has these lines, set apart by `;`.
fn unread_in(lines: &str) -> Vec<String> {
    let head = "let total = 0\nasync fn get(): return 1\nasync fn start(): return spawn get()\nfn two(): return 2\n";
    unread(&format!("{head}async fn main():\n  {}\n  print(total)\n", lines.replace("; ", "\n  ")), "asyncio")
}

#[test]
fn a_slip_is_found_with_the_variable_that_was_meant() {
    assert_eq!(unread_in("totl = total + 1"), ["totl for total"]);
    assert_eq!(unread_in("if true: let total = 1"), ["total for total"]);
    assert_eq!(unread_in("do:;   let total = 1;   total += 1"), ["total for total"]);
    assert_eq!(unread_in("let count = 0; cuont = 1; print(count)"), ["cuont for count"]);
    for value in ["await get()", "two()", "[1]", "await io(1, 1)", "await (spawn get())", "Event()", "sleep(1)"] {
        assert_eq!(unread_in(&format!("let result = {value}")), ["result"], "{value}");
    }
}

#[test]
fn what_is_deliberate_is_not() {
    for lines in [
        "let _result = await get()",
        "let job = spawn get()",
        "let call = get()",
        "let jobs = [spawn get(), spawn get()]",
        "let job = await start()",
        "let job = spawn get(); let kept = {job: job}",
        "let rounds = 0; rounds += 1",
        "for round in range(2): pass",
        "try: pass; catch error: pass",
        "let seen = 1; fn show(): print(seen); show()",
    ] {
        assert_eq!(unread_in(lines), [""; 0], "{lines}");
    }
}

#[test]
fn a_function_that_is_never_called_changes_nothing() {
    let text = "let limit = 1\nasync fn main(): pass\n";
    assert_eq!(unread(text, "trio"), ["limit"]);
    assert_eq!(unread(&format!("{text}fn unused():\n  let copy = limit\n"), "trio"), ["limit"]);
}

#[test]
fn no_example_has_one() {
    for example in examples::ALL {
        let tests = example.text.lines().find_map(|line| line.strip_prefix("# expect ")).unwrap();
        let model = tests.split(' ').next().unwrap().replace("all", "asyncio");
        assert_eq!(unread(example.text, &model), [""; 0], "{}", example.name);
    }
}
