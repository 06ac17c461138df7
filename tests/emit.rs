//! The emitters. The ignored tests build what they write with the real toolchains, by the command in its header.

use awaitlab::explore::{self, Budget};
use awaitlab::models;
use awaitlab::native::{Target, emit};
use awaitlab::syntax::{self, Error, Program, Syntax};
use awaitlab::tower::{Clock, Settings, System};
use std::fs;
use std::path::Path;
use std::process::Command;

fn read(text: &str) -> Program {
    syntax::read(text, if text.starts_with(['(', ';']) { Syntax::Sexp } else { Syntax::Await }).unwrap()
}

fn source(text: &str, target: Target) -> Result<String, Error> {
    emit::standalone(&read(text), target).map(|emitted| emitted.source)
}

/// The name, text and output of each program in `tests/emit` that is meant for a target.
fn samples(target: Target) -> Vec<(String, String, String)> {
    let paths = fs::read_dir("tests/emit").unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().unwrap() != "out");
    let samples = paths.map(|path| {
        let [text, output] = [&path, &path.with_extension("out")].map(|path| fs::read_to_string(path).unwrap());
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), text, output)
    });
    let only_on = |line: &str| {
        line.split_once("Only on: ").is_none_or(|(_, names)| names.split(' ').any(|name| name == target.name()))
    };
    samples.filter(|(_, text, _)| text.lines().all(only_on)).collect()
}

#[test]
fn every_sample_is_written_and_only_units_pause() {
    for target in Target::ALL {
        assert_eq!(Target::from_name(target.name()), Some(target));
        for (name, text, _) in samples(target) {
            let pauses = |code: &str| code.to_lowercase().replace('_', "").contains("pause()");
            assert!(!pauses(&source(&text, target).unwrap()), "{name}");
            assert!(pauses(&emit::batch(&[emit::unit(&read(&text), target, 0).unwrap()], target)[0].1), "{name}");
        }
    }
}

#[test]
fn the_models_print_what_the_real_runtimes_do() {
    let settings = Settings { clock: Clock::Exact, workers: None };
    for target in Target::ALL {
        let language = models::by_name(target.name()).unwrap();
        let runnable = samples(target).into_iter().filter_map(|(name, text, output)| {
            System::new(&language, &read(&text), settings).ok().map(|system| (name, system, output))
        });
        let compared = runnable.inspect(|(name, system, output)| {
            assert_eq!(&explore::run(system, 1, &Budget::default()).output, output, "{name} on {target:?}");
        });
        assert!(compared.count() >= 4);
    }
}

#[test]
fn uses_the_runtimes_own_idioms() {
    let text = "async fn f():\n  await sleep(1)\nasync fn main():\n  let job = spawn f()\n  await timeout(2, f())\n  await job\n";
    for (target, idioms) in [
        (Target::Asyncio, ["job = asyncio.create_task(f())", "async with asyncio.timeout(delay(2)):"]),
        (Target::Trio, ["():\n    async with open_nursery():", "with trio.fail_after(delay(2)):"]),
        (Target::JavaScript, ["const job = f();", "Promise.race("]),
        (Target::CSharp, ["Task<Unit> job = f();", "await f().WaitAsync(Delay(2L));"]),
        (Target::Swift, ["async let job: Void = f()", "withThrowingTaskGroup"]),
        (Target::Tokio, ["tokio::spawn(", "tokio::time::timeout("]),
        (Target::Smol, ["smol::spawn(", "smol::future::or("]),
    ] {
        let source = source(text, target).unwrap();
        assert!(idioms.iter().all(|idiom| source.contains(idiom)), "{source}");
        assert!(!source.contains("Notify") && !source.contains("overflow"), "unused support in {source}");
    }
}

#[test]
fn the_program_comes_first_and_gets_only_the_support_that_it_uses() {
    let text = "async fn main():\n  let c = Channel()\n  await c.send(1)\n  print(\"now Notify\")\n";
    for target in Target::ALL {
        let source = source(text, target).unwrap().to_lowercase();
        assert!(source.find("now notify") < source.find(" output(text").or(source.rfind(" output(")), "{source}");
        for unused in ["notify_all", "notifyall", " now(", "recv(", "receive(", "linq", "oneshot", "import json"] {
            assert!(!source.contains(unused), "{unused} in {source}");
        }
    }
}

#[test]
fn a_swift_child_is_an_async_let_unless_it_is_passed_around() {
    let program =
        |line| source(&format!("async fn f():\n  pass\nasync fn main():\n  {line}\n"), Target::Swift).unwrap();
    assert!(program("let jobs = [spawn f()]").contains("try await scope {"));
    assert!(!program("if true:\n    spawn f()").contains("scope"));
    assert!(!program("await f()").contains("async let"));
    assert!(program("let job = launch(f())\n  job.cancel()").contains("Task<Void, Error> = Task { try await f() }"));
    assert!(program("group:\n    spawn f()").contains("tasks.addTask { try await f() }"));
}

#[test]
fn the_examples_need_no_scope_in_swift_unless_a_handle_is_cancelled_borrowed_or_passed() {
    let folders = fs::read_dir("programs").unwrap().flat_map(|folder| fs::read_dir(folder.unwrap().path()).unwrap());
    for path in folders.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "await") {
        let text = fs::read_to_string(&path).unwrap();
        let escapes = [".cancel()", "borrow ", "show(first())"].iter().any(|usage| text.contains(usage));
        let Ok(source) = source(&text, Target::Swift) else { continue };
        assert!(!source.contains("enum Call") && (escapes || !source.contains("enum Children")), "{path:?}");
    }
}

#[test]
fn refuses_what_a_target_cannot_express_with_the_reason() {
    let in_main = |body: &str| format!("(define f (async/lambda () 1)) (os/block ((async/lambda () {body})))");
    for (target, body, reason) in [
        (Target::Asyncio, "(reset (shift k 1))", "`shift` cannot be written for asyncio: it has no continuations"),
        (Target::Tokio, "(cancelled?)", "`cancelled?` cannot be written for tokio"),
        (Target::JavaScript, "(block-on (f))", "no promise settles"),
        (Target::Swift, "(let ([t (f)]) (timeout 1 t))", "a task group can only race a call"),
        (Target::Asyncio, "((f) (void))", "only the runtime can do that"),
        (Target::CSharp, "(+ 1 \"a\")", "expected `int`, found `string`"),
        (Target::Smol, &format!("{}1{}", "(if #t ".repeat(200), " 2)".repeat(200)), "would nest more than"),
    ] {
        let message = source(&in_main(body), target).expect_err(body).message;
        assert!(message.contains(reason), "{message}");
    }
    let guard = "async fn main():\n  try:\n    pass\n  finally:\n    await sleep(1)\n";
    assert!(source(guard, Target::Tokio).unwrap_err().message.contains("drop guard"));
}

/// Builds and runs a program as its header says, and gives its output and exit code.
fn run(name: &str, text: &str, target: Target) -> (String, i32) {
    let emitted = emit::standalone(&read(text), target).unwrap();
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("emit");
    let folder = scratch.join(format!("{}-{name}", target.name()));
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(emitted.file_name), emitted.source).unwrap();
    let mut command = Command::new("sh");
    command.args(["-c", emitted.build_command]).env("CARGO_TARGET_DIR", scratch.join(target.name()));
    let result = command.current_dir(folder).output().unwrap();
    eprintln!("{name} on {}: {}", target.name(), String::from_utf8_lossy(&result.stderr));
    (String::from_utf8(result.stdout).unwrap(), result.status.code().unwrap())
}

/// Definitions that take every word that a target's code has in it as a top-level name.
fn hostile_names(target: Target) -> String {
    let code: String = samples(target).iter().map(|(_, text, _)| source(text, target).unwrap()).collect();
    let words = code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let words: std::collections::BTreeSet<_> = words.filter(|word| word.starts_with(char::is_alphabetic)).collect();
    // A mark keeps each from being one of our own keywords. It is dropped on the way to the target.
    let definitions: String = words.iter().map(|word| format!("(define %{word} (lambda () 1))\n")).collect();
    let calls: String = words.iter().map(|word| format!("(%{word})")).collect();
    format!("{definitions}(define %%called (begin {calls}))\n")
}

fn holds_on(target: Target) {
    let names = hostile_names(target);
    for (name, text, output) in samples(target) {
        assert_eq!(run(&name, &text, target), (output.clone(), 0), "{name}");
        let hostile = names.clone() + &syntax::print(&read(&text), Syntax::Sexp).unwrap();
        assert_eq!(run("names", &hostile, target), (output, 0), "{name}, after hostile names");
    }
    for misuse in [
        "(+ 9223372036854775807 1)",
        "(quotient 1 0)",
        "(exact-quotient 1 2)",
        "(modulo 1 0)",
        "(list-ref (list 1) -1)",
        "(letrec ([a b] [b 1]) a)",
    ] {
        let text = format!("(begin (print 1) (catch (lambda (e) (print 2)) (print {misuse})))");
        assert_eq!(run("fault", &text, target), ("1".into(), 2), "{misuse}");
    }
}

macro_rules! on_real_runtimes {
    ($($name:ident)*) => {$(
        #[test]
        #[ignore = "needs the real runtime"]
        fn $name() {
            holds_on(Target::from_name(&stringify!($name).replace('_', "-")).unwrap());
        }
    )*};
}

on_real_runtimes!(asyncio trio javascript csharp swift tokio smol);
on_real_runtimes!(node asyncio_eager tokio_current_thread csharp_ui swift_main_actor);
