//! What the commands say of JavaScript in its own words.

use crate::cli::Folder;

#[test]
fn the_stepper_keeps_the_queues_apart() {
    let program = "setTimeout(function late() {}, 0);\nsetImmediate(function soon() {});\n\
        queueMicrotask(function job() { console.log(1) });\nconsole.log(0);\n";
    let shown = Folder::with("a.js", program).run_with_input("step a.js", "\n\n\nq\n").exits(0);
    let shown = shown.says("call stack").says("next ticks").says("microtasks  function job()");
    shown.says("immediates  function soon() {} (line 2)").says("(line 1) at 1 ms");
}

#[test]
fn audit_names_what_ends_the_process_and_what_is_left_waiting() {
    let waiting = "async function serve() { await new Promise(() => {}) }\nserve();\n";
    for (last_line, words) in [
        ("setTimeout(async () => { throw new Error('full') })", "nothing catches Error: full"),
        ("throw 1", "nothing catches 1"),
        ("process.exit(3)", "the program exits here, with an error"),
        ("await serve()", "the module awaits a promise that nothing settles"),
        ("", "the process exits while this function is still waiting"),
    ] {
        Folder::with("a.mjs", format!("{waiting}{last_line}").as_str()).run("audit a.mjs").says(words);
    }
}

#[test]
fn audit_has_the_line_of_a_thrown_number_and_of_a_stuck_module() {
    Folder::with("a.js", "setTimeout(() => {\n  throw 1 })").run("audit a.js").says("a.js:2:3");
    let stuck = Folder::with("a.mjs", "console.log(1);\nawait new Promise(() => {});");
    stuck.run("audit a.mjs").says("a.mjs:2:1").says("1 finding ");
}

#[test]
fn a_trace_names_the_handler_of_each_reaction_in_order() {
    let program = "const p = new Promise((_, no) => setTimeout(no));\n\
        p.then(function good() {}, function bad() {}).finally(function last() {});";
    let shown = Folder::with("a.js", program).run("trace a.js");
    shown.says("timer queues a microtask for function bad()").says("microtask runs function last()");
}

#[test]
fn blessed_tests_are_comments_of_javascript() {
    let folder = Folder::with("a.ts", "const word: string = 'a';\nsetTimeout(() => console.log(word));\n");
    folder.run("test --bless a.ts").exits(0);
    folder.run("test a.ts").exits(0).says("2 checks passed");
}
