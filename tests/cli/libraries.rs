//! Programs that import libraries.

use awaitlab::answers::{Asked, Catalogue, Kind};
use awaitlab::explore::Budget;
use awaitlab::syntax::{Library, Source, Syntax, print};
use serde_json::json;

use crate::cli::Folder;

const LATCH: &str = "\
let _made = 0
fn Latch(count):
  _made += 1
  return {left: [count], open: Event(), lock: Lock()}

async fn count_down(latch):
  with latch.lock:
    latch.left[0] -= 1
    assert latch.left[0] >= 0, 'it is open already'
    if latch.left[0] == 0:
      latch.open.set()

async fn opened(latch):
  await _wait(latch)

async fn _wait(latch):
  await latch.open.wait()
";

/// A folder with the latch, and a program `p.await` whose latch starts at a count.
fn counting_from(count: u8, last_line: &str) -> Folder {
    let folder = Folder::with("latch.await", LATCH);
    let functions = "async fn work():\n  await ready.count_down()\nasync fn main():\n  let job = spawn work()\n  await ready.opened()\n";
    folder.write("p.await", format!("import latch\nlet ready = Latch({count})\n{functions}  {last_line}\n"));
    folder
}

#[test]
fn a_library_is_found_beside_the_program_in_either_syntax() {
    let folder = Folder::with("in/twice.await", "import once\nfn twice(x):\n  x.once()\n  once(x)\n");
    folder.write("in/once.await", "fn once(x):\n  print(x)\nfn main():\n  once('its own')\n");
    folder.write("in/p.await", "fn main():\n  'a'.twice()\nimport twice\nimport once\nimport twice\n");
    folder.write("in/p.sexp", "(import twice) (twice \"a\")");
    for program in ["in/p.await", "in/p.sexp"] {
        assert_eq!(folder.run(&format!("run {program} --model tokio")).exits(0).stdout, "aa");
    }
    folder.run_with_input("run - --syntax await --model tokio", "import once").exits(2).remarks("no library `once`");
}

#[test]
fn a_file_beside_the_program_comes_before_a_standard_library_unless_it_is_the_program() {
    let folder = Folder::with("barrier.await", "import barrier\nfn main():\n  print(Barrier(2).parties)\n");
    assert_eq!(folder.run("run barrier.await --model trio").exits(0).stdout, "2");
    folder.write("barrier.await", "fn Barrier(n):\n  return {parties: 'mine'}\n");
    folder.write("p.await", "import barrier\nfn main():\n  print(Barrier(2).parties)\n");
    assert_eq!(folder.run("run p.await --model trio").exits(0).stdout, "mine");
}

#[test]
fn each_mistake_is_shown_in_its_own_file() {
    let folder = Folder::with("latch.await", LATCH);
    folder.write("sub/inner.await", "");
    folder.write("a.await", "import b\n");
    folder.write("b.await", "\nimport a\n");
    folder.write("rival.await", "fn opened(door):\n  pass\n");
    folder.write("broken.await", "fn fine():\n  pass\nfn f():\n  retrun 1\n");
    folder.write("binary.await", b"\xff");
    let cases = [
        ("import latsch", "there is no library `latsch`", "p.await:1:8"),
        ("import nothing", "put `nothing.await` beside the program", "p.await:1:8"),
        ("import asyncio", "there is nothing to import", "p.await:1:8"),
        ("import asyncio as io", "there is nothing to import", "p.await:1:8"),
        ("import ../latch", "name is one word", "p.await:1:8"),
        ("import sub/inner", "name is one word", "p.await:1:8"),
        ("import 'latch'", "name is one word", "p.await:1:8"),
        ("import", "name is one word", "p.await:1:7"),
        ("import latch\n  = 1", "the line above it starts no block", "p.await:2:3"),
        ("fn f():\n  import latch", "at the top level", "p.await:2:3"),
        ("import a", "a imports b imports a", "b.await:2:8"),
        ("import p", "p imports p", "p.await:1:8"),
        ("import latch\nimport rival", "`latch` and `rival` both define `opened`", "p.await:2:8"),
        ("import latch\nlet opened = 1", "and by the library `latch`", "p.await:2:5"),
        ("import latch\nfn f():\n  opened = 1", "only that can assign it", "p.await:3:3"),
        ("import latch\nlet n = _made", "`_made` is not defined", "p.await:2:9"),
        ("let b = Barrier(2)", "the library `barrier` has it", "p.await:1:9"),
        ("import broken", "imported here", "broken.await:4:3"),
        ("import binary", "cannot read binary.await", "p.await:1:8"),
    ];
    for (lines, cause, place) in cases {
        folder.write("p.await", format!("{lines}\nfn main():\n  pass\n"));
        folder.run("compare p.await").exits(2).remarks(cause).remarks(&format!("--> {place}\n"));
    }
    folder.write("p.sexp", "(import ../latch) 1");
    folder.run("compare p.sexp").exits(2).remarks("name is one word");
}

#[test]
fn a_type_error_or_a_missing_form_in_a_library_names_its_file() {
    let folder = Folder::with("odd.await", "fn odd():\n  return 1 + 'a'\nasync fn nap():\n  pass\n");
    folder.write("p.await", "import odd\nfn main():\n  odd()\n");
    folder.run("check p.await").exits(1).remarks("odd.await:2:");
    assert_eq!(folder.run("check p.await --json").json()["errors"][0]["file"], "odd.await");
    folder.write("p.await", "import odd\nfn main():\n  nap()\n");
    folder.run("compare p.await --model lc").says("odd.await:3: lc has no");
}

#[test]
fn an_unused_import_changes_nothing() {
    let program = awaitlab::examples::by_name("three-tasks").unwrap().program();
    let (plain, importing) = (Folder::with("p.await", program), Folder::with("latch.await", LATCH));
    importing.write("noisy.await", "let _noise = print('!')\n");
    importing.write("p.await", format!("{program}import latch\nimport noisy\nimport rwlock\n"));
    let emits = ["asyncio", "javascript", "csharp", "swift", "tokio"].map(|model| format!("emit p.await -m {model}"));
    for command in emits.iter().map(String::as_str).chain(["compare p.await -j1 --json", "check p.await"]) {
        assert_eq!(importing.run(command).exits(0).stdout, plain.run(command).stdout, "{command}");
    }
}

#[test]
fn a_hang_says_which_call_it_is_stuck_in() {
    let found = counting_from(2, "pass").run("audit p.await --json").exits(1).json();
    for model in found["models"].as_array().unwrap() {
        let [task] = &model["findings"][0]["tasks"].as_array().unwrap()[..] else { panic!("{model}") };
        assert_eq!((&task["message"], &task["line"]), (&json!("main is stuck in `opened`"), &json!(7)), "{model}");
    }
}

#[test]
fn a_fault_is_at_the_call_with_the_librarys_line_as_a_note() {
    let folder = counting_from(1, "await (spawn ready.count_down())");
    for model in folder.run("compare p.await --json").json()["models"].as_array().unwrap() {
        let fault = &model["outcomes"][0]["fault"];
        assert_eq!(fault["line"], 8, "{model}");
        assert_eq!(fault["within"], json!({"line": 9, "column": 5, "file": "latch.await"}));
    }
    folder.run("audit p.await").exits(1).says("--> p.await:8:16").says("::: latch.await:9:5");
}

#[test]
fn a_trace_keeps_to_the_programs_lines_and_variables() {
    let folder = counting_from(1, "await job");
    for model in awaitlab::models::runtimes() {
        let trace = folder.run(&format!("trace p.await --model {} --configuration --json", model.name)).exits(0);
        assert!(!trace.stdout.contains("_made") && !trace.stdout.contains("\"latch\""), "{}", model.name);
        let steps = trace.json()["steps"].take();
        let lines = steps.as_array().unwrap().iter().filter_map(|step| step["line"].as_u64());
        assert!(matches!(lines.max(), Some(7 | 8)), "{}", model.name);
    }
    folder.run("trace p.await --model tokio").says("main waits for ready.opened()").says("work works in count_down");
}

#[test]
fn cancel_tries_the_programs_awaits_and_counts_only_its_assertions() {
    let folder = counting_from(1, "pass");
    folder.run("cancel p.await -f work -m asyncio").says("line 4:3").says("The program has no `assert`");
    folder.run("cancel p.await -f opened").exits(2).remarks("`opened` is a library's function");
}

#[test]
fn a_library_may_have_classes_generators_and_defaults() {
    let library = "class Empty(Exception):\n  pass\nclass Gate:\n  fn __init__(self):\n    self.open = Event()\n  \
                   async fn enter(self):\n    await self.open.wait()\n  fn take(self):\n    raise Empty('none')\n\
                   fn halves(n, by=2):\n  yield n // by\n";
    let folder = Folder::with("gates.await", library);
    let run = |lines: &str| {
        folder.write("p.await", format!("import gates\nasync fn main():\n  {lines}\n"));
        folder.run("audit p.await --model asyncio,csharp")
    };
    run("try:\n    Gate().take()\n  except Empty:\n    pass").exits(0).says("nothing found");
    run("await Gate().enter()").exits(1).says("main is stuck in `enter`").says("1 finding");
    run("for x in halves(by=0, n=1):\n    print(x)").exits(1).says("--> p.await:3:12").says("::: gates.await:11:9");
    run("'a'.take()\nfn take(x):\n  print(x)").exits(0).says("nothing found");
}

#[test]
fn a_standard_lock_can_be_cancelled_at_any_moment() {
    let program = "import rwlock\nlet lock = RwLock()\nasync fn nap():\n  await sleep(1)\n\
                   async fn use():\n  await lock.reading(nap)\n  await lock.writing(nap)\n\
                   async fn main():\n  let other = spawn lock.reading(nap)\n  await use()\n  await other\n  \
                   await lock.writing(nap)\n  assert lock.readers == 0\n";
    Folder::with("p.await", program).run("cancel p.await -f use --strict -m asyncio,trio,smol").exits(0);
}

#[test]
fn blessing_a_folder_passes_over_its_libraries() {
    let folder = counting_from(1, "await job");
    folder.run("test --bless . --model trio").exits(0).says("1 file");
    folder.run("test --bless ./latch.await p.await --model tokio").exits(0).says("1 file");
    folder.run("test --bless latch.await").exits(2);
    assert_eq!(folder.read("latch.await"), LATCH);
    assert!(folder.read("p.await").contains("# expect"));
}

#[test]
fn printing_keeps_imports() {
    let library = Library::new(
        "tools",
        "fn reset(x):\n  return x\nfn twice(x):\n  return _add(x, x)\nfn _add(a, b):\n  return a + b\n",
    );
    let read =
        |text: &str, syntax| Source { libraries: vec![library.clone()], ..Source::new("p", text, syntax) }.read();
    let program =
        read("import tools\nfn main():\n  let twice = 1\n  print(reset(twice.twice()))\n", Syntax::Await).unwrap();
    for (syntax, parts) in [
        (Syntax::Sexp, ["(import tools)\n", "(tools/reset (twice twice_2))"]),
        (Syntax::Await, ["import tools\n", "reset(twice(twice_2))"]),
    ] {
        let text = print(&program, syntax).unwrap();
        assert!(text.starts_with(parts[0]) && text.contains(parts[1]) && !text.contains("_add"), "{text}");
        assert!(read(&text, syntax).unwrap().same_as(&program), "{text}");
    }
}

#[test]
fn a_host_without_files_gives_libraries_in_the_catalogue_or_in_the_question() {
    let (library, program) = ("fn hello():\n  print('hi')\n", "import greet\nfn main():\n  hello()\n");
    let catalogue = Catalogue { libraries: vec![Library::new("greet", library)], ..Catalogue::default() };
    let asked = Asked::new(&catalogue, Source::new("p", program, Syntax::Await), Default::default()).unwrap();
    let found = asked.outcomes(&catalogue.runtimes[0], &Budget::default()).unwrap().found;
    assert_eq!(Vec::from_iter(found.outcomes.iter()), ["hi".into()]);

    let ask = |library: &str| {
        let question = serde_json::from_value(json!({"program": program, "libraries": {"greet": library}})).unwrap();
        Kind::from_name("compare").unwrap().answer(question, &Catalogue::default(), Budget::default())
    };
    assert_eq!(ask(library).unwrap()["groups"][0]["on_time"]["first"][0]["output"], "hi");
    let problem = ask("\nlet x = y").unwrap_err();
    assert_eq!(problem["message"], "greet.await:2: `y` is not defined");
    assert_eq!(problem["from"], json!({"line": 1, "column": 8}));
}
