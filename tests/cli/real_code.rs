//! What all commands do with real code.

use serde_json::json;

use crate::cli::{Finished, Folder};

const RACE: &str = "\
import asyncio

async def fetch():
    await asyncio.sleep(0.01)
    await asyncio.sleep(0.01)
    print('fetched')
    done.set()

async def main():
    print('start')
    task = asyncio.create_task(fetch())
    await asyncio.sleep(0.1)
    print('giving up')
    task.cancel()
    await done.wait()
    print('end')

done = asyncio.Event()
asyncio.run(main())
";

const IN_ORDER: &str = "\
import asyncio
async def say(word):
    print(word)
async def main():
    await asyncio.gather(say('a'), say('b'))
asyncio.run(main())
";

const ANY_ORDER: &str = "\
import trio
async def say(word):
    print(word)
async def main():
    async with trio.open_nursery() as nursery:
        nursery.start_soon(say, 'a')
        nursery.start_soon(say, 'b')
trio.run(main)
";

const REFUSED: &str = "\
import asyncio, socket
async def main():
    print('before')
    await asyncio.sleep(0)
    try:
        socket.socket()
    except BaseException:
        print('caught')
asyncio.run(main())
";

const RANDOM: &str = "\
import asyncio, random
async def main():
    await asyncio.sleep(random.random() / 100)
    print('done')
asyncio.run(main())
";

const TIMED: &str = "\
import asyncio, time
async def main():
    start = time.perf_counter()
    await asyncio.sleep(0.05)
    print(f'took {time.perf_counter() - start:.4f}', object())
asyncio.run(main())
";

fn on(program: &str, arguments: &str) -> Finished {
    Folder::with("a.py", program).run(arguments)
}

#[test]
fn a_file_alone_shows_its_lines_and_where_it_hangs() {
    let folder = Folder::with("a.py", RACE);
    let report = folder.run("a.py").exits(0).says("a.py: 2 outcomes, can hang (asyncio, busy clock)");
    let report = report.says("2 │ fetched\n").says("2 - fetched\n").says("a.py:15:").says("`--clock late` treats");
    let timeline = report.stdout.lines().find_map(|line| line.strip_prefix("timeline: awaitlab ")).unwrap();
    folder
        .run(timeline)
        .exits(0)
        .says("0.1 s")
        .says("main cancels fetch")
        .says("stuck: main waits for done.wait(), on line 15");

    let answer = folder.run("--json a.py").exits(0).json();
    assert_eq!(answer["models"][0]["outcomes"][0]["output"], "start\nfetched\ngiving up\nend\n");
    assert_eq!(answer["hangs"][0]["tasks"][0]["line"], 15);
    assert_eq!(answer["caveats"], json!({"sample": false, "clock": false, "address": false}));
    on("def f():\n    raise KeyError(1)\nf()\n", "a.py").exits(0).says("fails with KeyError: 1").says("a.py:2:5");
    folder.run("comapre a.py").exits(2).remarks("compare");
}

#[test]
fn a_trace_speaks_python() {
    let program = "\
import asyncio
class Account: pass
async def take(first, second, account):
    async with first:
        account.log = {'at': (1, None)}
        await asyncio.sleep(0)
        async with second: pass
async def main():
    a, b = asyncio.Lock(), asyncio.Lock()
    try:
        await asyncio.wait_for(asyncio.sleep(5), 0.25)
    except TimeoutError:
        print('too', 'slow')
    await asyncio.gather(take(a, b, Account()), asyncio.create_task(take(b, a, Account()), name='rival'))
asyncio.run(main())
";
    let trace = on(program, "trace a.py").exits(0).says("0.25 s").says("main gets TimeoutError()");
    trace.says("main prints \"too slow\"").says("rival sets account.log = {'at': (1, None)}");
    on(program, "a.py --clock exact").says("always hangs").says("take waits for the lock that rival holds");
}

#[test]
fn what_makes_no_sense_is_refused_with_the_reason() {
    let folder = Folder::with("a.py", IN_ORDER);
    folder.write("a.mjs", "");
    for (arguments, reason) in [
        ("a.py --model trio", "by its imports it needs asyncio"),
        ("run a.py --model tokio", "it is real Python"),
        ("audit a.py --model asyncio-eager", "set_task_factory"),
        ("a.py --workers 2", "its own threads"),
        ("emit a.py", "`emit` is for pseudocode"),
        ("check a.py", "`check` is for pseudocode"),
        ("why a.py", "`why` is for pseudocode"),
        ("a.mjs --model tokio", "it is real JavaScript"),
        ("cancel a.mjs --function f", "JavaScript"),
        ("a.py --syntax rust", "invalid Rust"),
        ("run lost-update", "--model"),
    ] {
        folder.run(arguments).exits(2).remarks(reason);
    }
    folder.run("fuzz --syntax python --model tokio").exits(2).remarks("not for tokio");
    folder.run("outcomes a.py --model asyncio").exits(0);
}

#[test]
fn every_command_refuses_what_is_not_modelled() {
    let folder = Folder::with("a.py", format!("{REFUSED}# expect count: 1\n"));
    folder.write("b.py", IN_ORDER);
    let commands = "compare,outcomes,run,sample,audit,trace,graph,real,test,test --bless,diff b.py,compare b.py,\
        cancel -f main,can --output 'before\n'";
    for command in commands.split(',') {
        let refusal = folder.run(&format!("{command} a.py")).exits(2).remarks("is not modelled").remarks("a.py:6:");
        assert!(!refusal.stdout.contains("before"), "{command}: {}", refusal.stdout);
    }
    folder.run_with_input("step a.py", "end\n").exits(2).remarks("is not modelled");
    assert_eq!(folder.run("a.py --json").exits(2).json()["from"]["line"], 6);
}

#[test]
fn a_sample_calls_nothing_impossible() {
    let folder = Folder::with("a.py", format!("{RANDOM}# expect impossible: \"\"\n"));
    assert!(folder.run("a.py").exits(0).stdout.starts_with("sample:"));
    let answer = folder.run("outcomes a.py --json").exits(0).json();
    assert_eq!((&answer["complete"], &answer["stopped"]), (&json!(false), &json!("sample")));
    for command in ["can --output x", "diff a.py", "audit", "cancel -f main", "test", "test --bless"] {
        folder.run(&format!("{command} a.py")).exits(3);
    }
    folder.run("can a.py --output 'done\n'").exits(0);
}

#[test]
fn clock_readings_and_addresses_are_marked() {
    on(TIMED, "a.py").exits(0).says("took 0.0500").says("reads the clock").says("stands for any address");
    assert_eq!(on(TIMED, "can a.py --json --output 'took 0.0512'").exits(3).json()["stopped"], "stand-in");
    on(TIMED, "can a.py --output 'needed 0.0500'").exits(1);
}

#[test]
fn a_port_is_held_against_its_original() {
    let folder = Folder::with("a.py", IN_ORDER);
    folder.write("b.py", ANY_ORDER);
    folder.write("c.await", "async fn main():\n  print(\"a\\nb\\n\")\n  return 3\n");
    folder.run("diff a.py b.py").exits(1).says("b.py can do what a.py cannot");
    folder.run("diff a.py c.await").exits(0);
    let answer = folder.run("compare a.py b.py c.await --json").exits(0).json();
    assert_eq!(answer["differences"][0]["right"]["only"][0]["output"], "b\na\n");
    assert_eq!(answer["differences"][1]["equal"], true);

    folder.write("a.py", "raise ValueError('one')");
    folder.write("b.py", "raise KeyError('another')");
    folder.run("diff a.py b.py").exits(0);
}

#[test]
fn tests_are_read_from_comments_and_written_there() {
    let program = format!("# expect both words\ntext = '''\n# expect count: 9\n'''\n{ANY_ORDER}");
    let folder = Folder::with("a.py", &program);
    folder.run("test a.py").exits(2).remarks("has no tests");
    folder.run("test --bless a.py").exits(0);
    assert_eq!(
        folder.read("a.py"),
        program.clone() + "\n# expect trio exact busy outcomes: \"a\\nb\\n\", \"b\\na\\n\"\n"
    );

    folder.write("a.py", program + "# expect impossible: \"b\\na\\n\"\n");
    folder.write("helper.py", "import socket\nsocket.socket()\n");
    folder.run("test .").exits(1).says("1 file:");
}

/// A shell script stands in for the interpreter, so this needs none.
#[cfg(unix)]
#[test]
fn real_runs_are_compared_as_far_as_they_can_be() {
    use std::os::unix::fs::PermissionsExt;

    let real = |program: &str, behaviour: &str| {
        let folder = Folder::with("a.py", program);
        folder.write("python", format!("#!/bin/sh\n[ $1 = --version ] && echo 3.14.0 && exit\n{behaviour}\n"));
        std::fs::set_permissions(folder.path("python"), std::fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = folder.command("real a.py --runs 2");
        command.env("AWAITLAB_PYTHON", folder.path("python")).env("XDG_CACHE_HOME", folder.path("cache"));
        crate::cli::finish(command.spawn().unwrap())
    };
    real(IN_ORDER, "cat; ls; printf 'a\\nb\\n'").exits(0);
    real(IN_ORDER, "printf 'b\\na\\n'").exits(1).says("outside the model");
    real(IN_ORDER, "printf 'a\\nb\\n'; exit 1").exits(1);
    real(RACE, "printf 'start\\ngiving up\\n'; sleep 600").exits(0).says("hangs");
    real(TIMED, "echo 'took 0.0512 <object object at 0x7f3a9c1b2d40>'").exits(0).says("not checked: numbers");
}
