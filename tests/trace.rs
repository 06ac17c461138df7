//! Traces, the stepper and state graphs, held against the search on every example.

use std::collections::BTreeSet;

use awaitlab::explore::trace::{Act, Stepper, Trace, plainest, simplest_ending};
use awaitlab::explore::{Budget, Node, Outcome, StateGraph, Stride, explore, replay, run};
use awaitlab::syntax::{Syntax, read};
use awaitlab::tower::inspect::{Status, TaskId, ThreadName};
use awaitlab::tower::{Clock, Ending, Settings, System};
use awaitlab::{examples, models};

fn system(text: &str, model: &str, clock: Clock) -> System {
    let settings = Settings { clock, ..Settings::default() };
    System::new(&models::by_name(model).unwrap(), &read(text, Syntax::Await).unwrap(), settings).unwrap()
}

fn example(name: &str, model: &str) -> System {
    system(examples::by_name(name).unwrap().text, model, Clock::Late)
}

/// Every example, in every runtime that can run it.
fn each_system(mut check: impl FnMut(&System, &str)) {
    for example in examples::ALL {
        let program = example.source().read().unwrap();
        for language in models::runtimes() {
            if let Ok(system) = System::new(&language, &program, Settings::default()) {
                check(&system, &format!("{} under {}", example.name, language.name));
            }
        }
    }
}

fn acts(trace: &Trace) -> impl Iterator<Item = (&str, &Act)> {
    let happenings = trace.steps.iter().flat_map(|step| &step.happenings);
    happenings.map(|own| (own.task.map_or("", |task| trace.name(task)), &own.act))
}

fn printed(trace: &Trace) -> String {
    acts(trace).filter_map(|(_, act)| if let Act::Prints(text) = act { Some(text.as_str()) } else { None }).collect()
}

#[test]
fn a_trace_tells_the_run_that_it_is_of() {
    each_system(|system, case| {
        let run = run(system, 7, &Budget::default());
        let trace = Trace::of(system, &run, 10_000);
        if run.ending == Ok(Ending::Forever) {
            return assert!(printed(&trace).starts_with(&run.output), "{case}");
        }
        let picks: Vec<_> = trace.steps.iter().filter(|step| step.moves > 1).map(|step| step.pick).collect();
        assert_eq!((printed(&trace), picks, trace.goes_on), (run.output, run.schedule.picks, false), "{case}");
        assert!(trace.steps.is_sorted_by_key(|step| step.after.clock), "{case}");
        for step in &trace.steps {
            let workers = step.after.threads.iter().map(|busy| busy.thread);
            let workers: Vec<_> = workers.filter(|name| matches!(name, ThreadName::Worker(_))).collect();
            assert_eq!(BTreeSet::from_iter(&workers).len(), workers.len(), "{case}: a worker is busy twice");
        }
    });
}

#[test]
fn the_simplest_run_of_an_outcome_replays_to_it() {
    let budget = Budget::default();
    each_system(|system, case| {
        let outcome = run(system, 3, &budget).outcome().unwrap();
        let wanted = |ending: &Ending| *ending == outcome.ending;
        let found = simplest_ending(system, &outcome.output, &wanted, &budget).unwrap().expect(case);
        assert_eq!(replay(system, &found.schedule, &budget).unwrap().outcome(), Some(outcome), "{case}");
    });
}

#[test]
fn an_outcome_that_is_on_time_is_shown_on_time() {
    let text = examples::by_name("lost-update").unwrap().text;
    let late = system(text, "tokio", Clock::Late);
    let found = simplest_ending(&late, "1", &|_| true, &Budget::default()).unwrap().unwrap();
    let trace = Trace::of(&late, &found, 1000);
    let mut before = &trace.start;
    for step in &trace.steps {
        let is_idle = before.queue.is_empty() && before.threads.is_empty();
        assert!(step.after.clock == before.clock || is_idle, "the clock moved while there was work to do");
        before = &step.after;
    }
    assert_eq!((printed(&trace).as_str(), before.clock), ("1", 1));
}

#[test]
fn tasks_are_named_and_say_who_cancelled_whom() {
    let asyncio = example("cancel-chain", "asyncio");
    let trace = Trace::of(&asyncio, &plainest(&asyncio, &Budget::default()), 1000);
    let cancelled = |(by, act): (&str, &Act)| match act {
        Act::Cancels(task) => Some(format!("{by} {}", trace.name(*task))),
        _ => None,
    };
    assert_eq!(Vec::from_iter(acts(&trace).filter_map(cancelled)), ["main top", "main middle", "main save"]);

    let javascript = example("eagerness", "javascript");
    let trace = Trace::of(&javascript, &plainest(&javascript, &Budget::default()), 1000);
    assert_eq!(Vec::from_iter(trace.tasks.iter().map(|task| &task.name)), ["top level", "main", "say", "say#2"]);
    let calling = Status::Calling(TaskId(2));
    assert!(trace.steps.iter().any(|step| step.after.task(TaskId(1)).is_some_and(|main| main.status == calling)));
}

#[test]
fn the_moves_share_out_the_reachable_outcomes() {
    let budget = Budget::default();
    for model in ["asyncio", "trio", "javascript", "csharp", "swift", "tokio", "smol"] {
        let system = example("spawn-outlives-function", model);
        let (mut stepper, mut expected) =
            (Stepper::new(&system), Vec::from_iter(explore(&system, &budget).outcomes.iter()));
        while stepper.moves() > 0 {
            let by_move = stepper.reachable_by_move(&budget);
            let all: BTreeSet<Outcome> = by_move.iter().flat_map(|reachable| reachable.iter()).collect();
            assert_eq!(Vec::from_iter(all), expected, "{model}");
            let last = by_move.len() - 1;
            expected = by_move[last].iter().collect();
            stepper.take(last as u32).unwrap();
        }
        let trace = stepper.trace();
        assert_eq!(expected, [Outcome { output: trace.output.clone(), ending: trace.ending.clone().unwrap() }]);
        assert_eq!(Vec::from_iter(stepper.reachable(&budget).iter()), expected);
    }
}

#[test]
fn going_back_undoes_steps() {
    let system = example("three-tasks", "tokio");
    let mut stepper = Stepper::new(&system);
    (0..9).for_each(|_| stepper.go_on());
    let before = format!("{:?}", stepper.trace());
    (0..9).for_each(|_| stepper.go_on());
    assert_ne!(format!("{:?}", stepper.trace()), before);
    stepper.rewind(9);
    assert_eq!(format!("{:?}", stepper.trace()), before);
    assert!(stepper.take(99).is_err());
    assert_eq!(format!("{:?}", stepper.trace()), before);
}

#[test]
fn a_trace_of_endless_spawning_is_bounded() {
    let text = "async fn idle():\n  await sleep(1)\nasync fn main():\n  while true:\n    spawn idle()\n";
    let system = system(text, "asyncio", Clock::Late);
    let mut stepper = Stepper::new(&system);
    while stepper.has_room(5000) {
        stepper.go_on();
    }
    assert!(stepper.trace().goes_on && stepper.trace().steps.len() < 5000);
}

#[test]
fn the_paths_of_a_state_graph_spell_the_outcomes() {
    let budget = Budget::default();
    for (model, stride) in [("tokio", Stride::Choice), ("smol", Stride::Step), ("asyncio", Stride::Rule)] {
        let system = example("spawn-then-return", model);
        let graph = StateGraph::of(&system, stride, 10_000, &budget);
        let (mut pending, mut seen, mut spelt) = (vec![(0, String::new())], BTreeSet::new(), BTreeSet::new());
        while let Some((node, output)) = pending.pop() {
            match &graph.nodes[node] {
                _ if !seen.insert((node, output.clone())) => {}
                Node::Inner(arrows) => pending.extend(arrows.iter().map(|own| (own.to, output.clone() + &own.printed))),
                Node::End(ending) => _ = spelt.insert(Outcome { output, ending: ending.clone() }),
                Node::Unexplored => panic!("the graph is small"),
            }
        }
        let found = explore(&system, &budget).outcomes;
        assert_eq!(Vec::from_iter(spelt), Vec::from_iter(found.iter()), "{model}");
    }
}

#[test]
fn the_parts_of_a_long_run_are_those_of_the_whole() {
    let text = "async fn main():\n  for i in range(20):\n    print(i)\n    await sleep(1)\n";
    let (system, budget) = (system(text, "asyncio", Clock::Exact), Budget::default());
    let run = plainest(&system, &budget);
    let whole = Trace::of(&system, &run, usize::MAX);
    let length = whole.steps.len();
    for step in 0..length + 2 {
        let part = Trace::around(&system, &run, step, 10, &budget);
        let (first, last) = (part.earlier.steps, part.earlier.steps + part.steps.len());
        assert!((first < step || first == 0) && (step < last || last == length) && last - first <= 10, "{step}");
        assert_eq!(part.has_more, last < length);
        assert!(
            part.steps.iter().map(|own| &own.happenings).eq(whole.steps[first..last].iter().map(|own| &own.happenings))
        );
        let before = whole.steps[..first].iter().flat_map(|own| &own.happenings);
        let printed = before.filter_map(|own| if let Act::Prints(text) = &own.act { Some(&**text) } else { None });
        assert_eq!(part.earlier.output, String::from_iter(printed));
    }
}
