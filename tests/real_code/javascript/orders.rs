//! Whole sets of outputs, where Node can go more than one way and where it cannot.

use awaitlab::syntax::{Source, Syntax};
use awaitlab::tower::{Clock, Data, Ending};

use super::script;
use crate::real_code::{on_time, outputs, outputs_on};

/// Each output on one line. `p(x)` is a callback that prints.
fn orders(clock: Clock, text: &str) -> Vec<String> {
    let all = outputs_on(clock, &script(&format!("const p = (x) => () => console.log(x);\n{text}")));
    let mut all = Vec::from_iter(all.iter().map(|output| output.trim_end().replace('\n', " ")));
    all.sort();
    all
}

#[test]
fn a_timer_races_an_immediate_unless_both_are_set_in_the_loop() {
    let race = "setTimeout(p('t'), 0); setImmediate(p('i'))";
    for clock in [Clock::Exact, Clock::Busy] {
        assert_eq!(orders(clock, race), ["i t", "t i"]);
        assert_eq!(orders(clock, &format!("setTimeout(() => {{ {race} }})")), ["i t"]);
    }
}

#[test]
fn a_delay_of_nothing_is_one_millisecond() {
    assert_eq!(orders(Clock::Busy, "setTimeout(p(1), 1); setTimeout(p(0), 0); setTimeout(p(-5), -5)"), ["1 0 -5"]);
}

#[test]
fn a_stall_can_let_a_longer_timer_go_first() {
    let text = "setTimeout(p('long'), 20); setTimeout(p('short'), 10)";
    assert_eq!(orders(Clock::Exact, text), ["short long"]);
    assert_eq!(orders(Clock::Busy, text), ["long short", "short long"]);
}

#[test]
fn a_module_runs_its_microtasks_before_its_ticks() {
    let text = "process.nextTick(() => console.log('tick')); queueMicrotask(() => console.log('job'))";
    let named = |name, more| outputs(&Source::new(name, format!("{text}\n{more}"), Syntax::JavaScript));
    for (name, more) in [("a.cjs", ""), ("a.js", "")] {
        assert_eq!(named(name, more), ["tick\njob\n"], "{name}");
    }
    for (name, more) in [("a.mjs", ""), ("a.js", "export {}"), ("a.js", "await 0")] {
        assert_eq!(named(name, more), ["job\ntick\n"], "{name} {more}");
    }
}

#[test]
fn the_next_timer_goes_before_the_microtasks_that_a_handled_error_left() {
    let text = "process.on('uncaughtException', () => {});
        setTimeout(() => { queueMicrotask(p('m')); throw 1 }, 5); setTimeout(p('t'), 5)";
    assert_eq!(orders(Clock::Exact, text), ["t m"]);
}

#[test]
fn a_loop_that_only_counts_takes_no_search() {
    let text = "var i; for (i = 0; i < 1e9; i++) {} let j = 2; const n = 5e8 + 0.5; while (j <= n) j += 1;
        for (var k = 0.5; k < 3; ++k); console.log(i, j, k)";
    assert_eq!(orders(Clock::Exact, text), ["1000000000 500000001 3.5"]);
}

#[test]
fn a_process_ends_as_node_says() {
    let failure = |words: &str| Ending::Error(Data::Str(words.into()));
    for (text, ending) in [
        ("new Promise(() => {})", Ending::Value(Data::Void)),
        ("await new Promise(() => {})", failure("unsettled top-level await")),
        ("Promise.reject(new RangeError('no'))", failure("RangeError: no")),
        ("setTimeout(() => process.exit(3))", failure("exit code 3")),
        ("setInterval(() => {}, 10)", Ending::Forever),
        ("setInterval(() => {}, 10).unref()", Ending::Value(Data::Void)),
    ] {
        assert_eq!(on_time(&script(text)).unwrap().outcomes.endings(), [&ending], "{text}");
    }
}
