//! Files as people save them, and files that are wrong.

use super::python;
use crate::real_code::checks::{assert_mutants_never_panic, variants};
use crate::real_code::{on_time, outputs, programs_in};

const CLEAN: &str = "import asyncio\n\nasync def größe(名前):\n    print(f'''{名前}:\nné''', len(名前))\n    return 1 + \\\n        2\n\nprint(asyncio.run(größe('日本🙂')))\n";

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for text in variants(CLEAN) {
        assert_eq!(outputs(&python(&text)), ["日本🙂:\nné 3\n3\n"], "{text:?}");
    }
}

#[test]
fn places_are_the_same_however_a_file_was_saved() {
    for (last_line, place) in [("x = (1,,)\n", (10, 8)), ("é = 1; open('x')\n", (10, 8))] {
        for text in variants(&format!("{CLEAN}{last_line}")) {
            let error = on_time(&python(&text)).unwrap_err();
            assert_eq!(python(&text).line_column(error.span), place, "{text:?}");
        }
    }
}

#[test]
fn what_cpython_would_not_compile_is_an_error() {
    for (text, words) in [
        ("def f(:\n  pass", "invalid Python"),
        ("print 'a'", "invalid Python"),
        ("```python\nprint(1)\n```", "Markdown"),
        (">>> print(1)", "prompt"),
        ("import asyncio\nawait asyncio.sleep(1)", "can only be in an `async def`"),
        ("def f():\n  async with x: pass", "plain function"),
        ("def f():\n  [x async for x in y]", "plain function"),
        ("async def f():\n  yield from g()", "plain `def`"),
        ("async def f():\n  yield 1\n  return 2", "async generator"),
        ("return", "can only be in a function"),
        ("while 1:\n  def f(): break", "not inside a loop"),
        ("def f():\n  nonlocal x", "no enclosing function"),
        ("def f(x):\n  global x", "parameter"),
        ("def f():\n  x = 1\n  global x", "before"),
        ("def f():\n  from asyncio import *", "top level"),
        ("f(a=1, a=2)", "`a`"),
        ("try: pass\nexcept: pass\nexcept E: pass", "must be the last"),
        ("for x in y:\n  try: pass\n  except* E: break", "`except*`"),
        ("import asyncio, trio", "both asyncio and Trio"),
        (&format!("x = {}1{}", "(-".repeat(50_000), ")".repeat(50_000)), "nested"),
        (&format!("x = 1{}", "+1".repeat(500_000)), "nested"),
    ] {
        let error = python(text).read().err().unwrap_or_else(|| panic!("this is read: {text}"));
        assert!(error.message.contains(words), "{text:.60}: {error}");
    }
}

#[test]
fn a_file_that_does_nothing_async_is_told_so() {
    let remark = |text| python(text).read().unwrap().reading.unwrap().remark.clone().map(|remark| remark.message);
    assert!(remark("print(1)").unwrap().contains("no async code"));
    assert!(remark("import asyncio\nasync def main(): pass\nmain()").unwrap().contains("starts none"));
    assert_eq!(remark(CLEAN), None);
}

#[test]
fn a_refusal_cannot_be_caught_and_dead_code_is_not_refused() {
    for call in ["open('x')", "asyncio.nothing", "'a'.__sizeof__()", "2 ** 64", "asyncio.Lock()._locked"] {
        let text = format!("import asyncio\ndef f(): return {call}\nprint('a')\n");
        assert_eq!(outputs(&python(&text)), ["a\n"]);
        let caught = format!("{text}try: f()\nexcept BaseException: pass");
        assert!(on_time(&python(&caught)).is_err_and(|error| error.message.contains("not modelled")), "{call}");
    }
}

#[test]
fn a_file_may_define_more_names_than_a_stack_has_frames() {
    let names = String::from_iter((0..3000).map(|n| format!("x{n} = {n}\n")));
    assert_eq!(outputs(&python(&format!("{names}print(x2999)"))), ["2999\n"]);
}

#[test]
fn mutants_never_panic() {
    assert_mutants_never_panic(&programs_in("python", &["language", "builtins", "library", "asyncio", "trio"]));
}
