//! The sentences of a trace say who does what to which lock, channel or signal, and at which line.

use awaitlab::{examples, models};
use serde_json::{Value, json};

use super::advice::ask;
use super::{Folder, run};

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

/// The line and the text of each event of a trace that has one of some words.
fn told(trace: &Value, words: &[&str]) -> Vec<String> {
    let events = items(&trace["steps"]).flat_map(|step| items(&step["events"]));
    let events = events.filter(|event| event["kind"] != "rule");
    let sentences = events.map(|event| format!("{}: {}", event["line"], event["text"].as_str().unwrap()));
    sentences.filter(|sentence| words.iter().any(|word| sentence.contains(word))).collect()
}

#[test]
fn a_futurelock_says_which_call_is_handed_the_lock() {
    assert_eq!(
        told(&run("trace futurelock -m tokio --json").json(), &["lock"]),
        [
            "6: hold acquires lock",
            "11: main gets in line for lock, which hold took on line 6",
            "21: main waits for lock, behind its own earlier call on line 20",
            "6: hold hands lock over to main, for its call on line 20",
            "21: main waits for lock, which was handed to its own earlier call on line 20",
        ]
    );
    assert_eq!(
        told(&run("trace futurelock.rs --json").json(), &["lock"]),
        [
            "17: main acquires lock",
            "10: main gets in line for lock, which it took on line 17",
            "27: main waits for lock, behind its own earlier call on line 24",
            "20: task hands lock over to main, for its call on line 24",
            "27: main waits for lock, which was handed to its own earlier call on line 24",
        ]
    );
}

#[test]
fn a_wait_that_was_given_up_is_in_nobodys_way() {
    let program = "let m = Lock()\nasync fn hold():\n  with m:\n    await sleep(5)\nasync fn work():\n  with m:\n    pass\n\
        async fn main():\n  let job = spawn hold()\n  await sleep(1)\n  try:\n    await timeout(1, work())\n  catch:\n    pass\n  \
        await work()\n  await job";
    let folder = Folder::with("p.await", program);
    for model in ["asyncio", "trio", "tokio", "smol"] {
        let trace = folder.run(&format!("trace p.await -m {model} --json")).json();
        let waits = told(&trace, &["for m"]);
        let last = waits.iter().rfind(|own| own.contains("for m, ")).unwrap();
        assert!(last.starts_with("6: ") && last.ends_with("for m, which hold took on line 3"), "{model}: {waits:?}");
        assert_eq!(told(&trace, &["stops waiting for m"]).len(), 1, "{model}: {waits:?}");
    }
}

#[test]
fn a_semaphore_names_all_who_hold_it() {
    let program = "let s = Semaphore(2)\nasync fn job():\n  with s:\n    await sleep(1)\n\
        async fn main():\n  await all(spawn job(), spawn job(), spawn job())";
    let folder = Folder::with("p.await", program);
    for model in ["asyncio", "trio", "javascript", "tokio", "smol"] {
        folder.run(&format!("trace p.await -m {model}")).says("for s, which is held by job and job#2");
    }
}

#[test]
fn an_operation_on_a_channel_or_a_signal_is_told_once() {
    let program = "async fn main():\n  let c = Channel()\n  let e = Event()\n  await c.send(1)\n  await c.send(2)\n  \
        await c.recv()\n  c.close()\n  e.set()\n  await e.wait()";
    let folder = Folder::with("p.await", program);
    for model in ["asyncio", "tokio", "smol"] {
        let trace = folder.run(&format!("trace p.await -m {model} --json")).json();
        assert_eq!(
            told(&trace, &["sends", "asks", "closes", "sets", "checks", "uses"]),
            [
                "4: main sends to c",
                "5: main sends to c",
                "6: main asks c for an item",
                "7: main closes c",
                "8: main sets e",
                "9: main checks e"
            ],
            "{model}"
        );
    }
}

#[test]
fn real_code_says_who_has_a_lock_and_what_wakes_a_task() {
    let python = "import asyncio\nasync def work(lock, jobs):\n    async with lock:\n        await jobs.get()\n\
        async def main():\n    lock, jobs = asyncio.Lock(), asyncio.Queue()\n    \
        both = asyncio.gather(work(lock, jobs), work(lock, jobs))\n    await asyncio.sleep(1)\n    \
        jobs.put_nowait(1)\n    await both\nasyncio.run(main())";
    let trace = Folder::with("p.py", python).run("trace p.py");
    trace.says("work#2 waits for lock, which work took on line 3").says("main wakes work with jobs.put_nowait(1)");

    let rust = "static COUNT: tokio::sync::Mutex<i32> = tokio::sync::Mutex::const_new(0);\nasync fn work() {\n    \
        let guard = COUNT.lock().await;\n    tokio::task::yield_now().await;\n    drop(guard);\n}\n\
        #[tokio::main(flavor = \"current_thread\")]\nasync fn main() {\n    \
        let _ = tokio::join!(tokio::spawn(work()), tokio::spawn(work()));\n}";
    assert_eq!(
        told(&Folder::with("p.rs", rust).run("trace p.rs --json").json(), &["COUNT"]),
        [
            "3: work acquires COUNT",
            "3: work#2 waits for COUNT, which work took on line 3",
            "5: work hands COUNT over to work#2",
            "3: work#2 acquires COUNT",
            "5: work#2 releases COUNT",
        ]
    );
}

#[test]
fn real_rust_tells_each_item_of_a_channel_once() {
    assert_eq!(
        told(&run("trace kept-sender.rs --json").json(), &["sends", "receives", "waits"]),
        [
            "12: task sends on sender",
            "12: task#2 sends on sender",
            "16: main receives from results",
            "16: main receives from results",
            "16: main waits for results.recv()"
        ]
    );
}

#[test]
fn no_example_is_told_in_the_names_of_rules_and_each_row_starts_with_its_task() {
    let mut rows = 0;
    for model in ["asyncio", "trio", "javascript", "csharp", "swift", "tokio", "smol"] {
        let language = models::by_name(model).unwrap();
        let names = Vec::from_iter(language.rules().iter().map(|rule| rule.name).filter(|name| name.contains('-')));
        for example in examples::ALL {
            let Ok(trace) = ask("trace", json!({"program": example.text, "model": model})) else { continue };
            for step in items(&trace["steps"]) {
                let listed = || ["queue", "timers"].into_iter().flat_map(|list| items(&step["configuration"][list]));
                for text in items(&step["events"]).chain(listed()).map(|own| own["text"].as_str().unwrap()) {
                    assert!(!text.split(' ').any(|word| names.contains(&word)), "{} in {model}: {text}", example.name);
                }
                for (row, task) in listed().filter_map(|row| Some((row, row["task"].as_u64()?))) {
                    let name = trace["tasks"][task as usize]["name"].as_str().unwrap();
                    assert!(row["text"].as_str().unwrap().starts_with(name), "{} in {model}: {row}", example.name);
                    rows += 1;
                }
            }
        }
    }
    assert!(rows > 1000);
}
