//! How many states each reduction saves, and that threads change nothing.

use awaitlab::explore::{Budget, Exploration, Limits, Reductions, explore, explore_with, survey};
use awaitlab::syntax::{Syntax, read};
use awaitlab::tower::{Clock, Settings, System};
use awaitlab::{examples, models};

const COUNTER: &str = include_str!("workloads/counter.await");
const JOINED: &str = include_str!("workloads/counter-joined.await");
const FAN: &str = include_str!("workloads/fan.await");
const PHILOSOPHERS: &str = include_str!("workloads/philosophers.await");

fn system(model: &str, text: &str, clock: Clock) -> System {
    let settings = Settings { clock, ..Settings::default() };
    System::new(&models::by_name(model).unwrap(), &read(text, Syntax::Await).unwrap(), settings).unwrap()
}

fn sized(text: &str, tasks: usize, rounds: usize) -> System {
    let line = |line: &str| match line.split(" = ").next() {
        Some("let tasks") => format!("let tasks = {tasks}\n"),
        Some("let rounds") => format!("let rounds = {rounds}\n"),
        _ => format!("{line}\n"),
    };
    system("tokio", &text.lines().map(line).collect::<String>(), Clock::Exact)
}

fn agree(a: &Exploration, b: &Exploration) -> bool {
    a.stop.is_none() && b.stop.is_none() && a.outcomes.equals(&b.outcomes, &Budget::default()).unwrap()
}

/// The states with only collapsing and shortcuts; with each of stretch, symmetry, overwritten, partial order and trust added in turn.
fn states(system: &System) -> [usize; 6] {
    let collapse = Reductions { collapse: true, shortcuts: true, ..Reductions::NONE };
    let stretch = Reductions { stretch: true, ..collapse };
    let symmetry = Reductions { symmetry: true, ..stretch };
    let overwritten = Reductions { overwritten: true, ..symmetry };
    let ladder =
        [collapse, stretch, symmetry, overwritten, Reductions { partial_order: true, ..overwritten }, Reductions::ALL];
    let found = ladder.map(|reductions| explore_with(system, &system.start(), reductions, &Budget::default()));
    assert!(found.iter().all(|each| agree(each, &found[0])));
    found.map(|each| each.states)
}

#[test]
fn each_reduction_saves_states() {
    assert_eq!(states(&sized(COUNTER, 3, 2)), [1614, 1336, 1236, 1127, 163, 163]);
    assert_eq!(states(&sized(FAN, 3, 0)), [199, 104, 104, 104, 59, 59]);
    assert_eq!(states(&sized(PHILOSOPHERS, 3, 0)), [628, 440, 440, 440, 224, 181]);
}

#[test]
fn collapsing_and_shortcuts_save_states() {
    let system = sized(FAN, 2, 0);
    let collapse = Reductions { collapse: true, ..Reductions::NONE };
    let found = [Reductions::NONE, collapse, Reductions { shortcuts: true, ..collapse }]
        .map(|reductions| explore_with(&system, &system.start(), reductions, &Budget::default()));
    assert!(found.iter().all(|each| agree(each, &found[0])));
    assert_eq!(found.map(|each| each.states), [9002, 80, 49]);
}

#[test]
fn the_benchmarks_have_their_known_answers() {
    assert_eq!(explore(&sized(FAN, 8, 0), &Budget::default()).outcomes.count().to_string(), "81729648000");
    for counter in [COUNTER, JOINED] {
        let totals = explore(&sized(counter, 3, 3), &Budget::default()).outcomes;
        assert!(totals.iter().map(|outcome| outcome.output).eq((2..=9).map(|total| total.to_string())));
    }
    let dinners = explore(&sized(PHILOSOPHERS, 4, 0), &Budget::default()).outcomes;
    assert!(dinners.iter().map(|outcome| outcome.ending.name()).eq(["deadlock", "value"]));
}

#[test]
fn threads_find_the_same_outcomes() {
    let spinning =
        COUNTER.replace("print(x)", "print(x)\n  while x == 2:\n    print('.')").replace("rounds = 3", "rounds = 2");
    for system in [sized(COUNTER, 4, 3), sized(FAN, 8, 0), sized(&spinning, 5, 2)] {
        let [one, three] = [1, 3].map(|jobs| explore(&system, &Limits { jobs, ..Limits::default() }.start()));
        assert!(one.states > 10_000, "the search must be large enough to share");
        assert!(agree(&one, &three));
    }
}

#[test]
fn a_spin_that_waits_for_a_timer_ends_on_time() {
    let text = "let set = false\nasync fn f():\n  await sleep(1)\n  set = true\nasync fn main():\n  f()\n  while not set: pass";
    let (program, csharp) = (read(text, Syntax::Await).unwrap(), models::csharp::language());
    let found = survey(&program, &csharp, Settings::default(), &Budget::default()).unwrap();
    assert_eq!(found.iter().collect::<Vec<_>>(), [("".into(), Some(true))]);
}

#[test]
fn an_unhandled_error_that_waits_for_a_pool_to_be_idle_hides_no_outcome() {
    let fatal = models::csharp::language().with(&[&models::dimensions::propagation::FATAL]);
    let program = read(examples::by_name("error-and-sibling").unwrap().text, Syntax::Await).unwrap();
    let system = System::new(&fatal, &program, Settings::default()).unwrap();
    let [reduced, full] = [Reductions::ALL, Reductions { partial_order: false, ..Reductions::ALL }]
        .map(|reductions| explore_with(&system, &system.start(), reductions, &Budget::default()));
    assert!(agree(&reduced, &full));
    assert_eq!(reduced.outcomes.count().to_string(), "5");
}

/// If a worker took `count` before it was cancelled, its first step touches nothing. The other branch still matters.
#[test]
fn partial_order_keeps_both_branches_of_a_choice() {
    let text = "async fn count():\n  let i = 0\n  while i < 2:\n    i += 1\n    print(i)\nasync fn say():\n  print('B')\n\
                async fn main():\n  let job = spawn count()\n  job.cancel()\n  spawn say()\n  await sleep(2)\n";
    let system = system("tokio", text, Clock::Exact);
    let [reduced, full] = [Reductions::ALL, Reductions::NONE]
        .map(|reductions| explore_with(&system, &system.start(), reductions, &Budget::default()));
    assert!(agree(&reduced, &full) && reduced.outcomes.contains_output("B"));
}

/// The exit can come before `late` has begun, although main is woken only by way of a top-level variable.
#[test]
fn partial_order_sees_who_can_wake_main_through_a_variable() {
    let text = "async fn late():\n  try:\n    await Event().wait()\n  finally:\n    print('A')\n\
                let bell = Notify()\nasync fn ring():\n  await yield()\n  bell.notify_all()\n\
                async fn main():\n  detach late()\n  detach ring()\n  await bell.wait()\n  print('B')\n";
    let system = system("tokio", text, Clock::Late);
    let [reduced, full] = [Reductions::ALL, Reductions::NONE]
        .map(|reductions| explore_with(&system, &system.start(), reductions, &Budget::default()));
    assert!(agree(&reduced, &full) && reduced.outcomes.contains_output("B"));
}
