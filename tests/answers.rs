//! Seeded properties of what the commands print, on generated programs, in every runtime and variant.
//! `AWAITLAB_PROGRAMS=500` makes a longer run of them.

use awaitlab::explore::findings::audit;
use awaitlab::explore::trace::{Trace, plainest, simplest_ending};
use awaitlab::explore::{
    Budget, Limits, Outcome, OutcomeSet, Run, Sampling, Schedule, explore, replay, run, sample, witness,
};
use awaitlab::native::generate::{Cost, Recipe};
use awaitlab::syntax::{Form, Grammar, Program, Spelling, Syntax, read};
use awaitlab::tower::{Clock, Ending, Language, Settings, System};
use awaitlab::{examples, models};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// How many outcomes of a set the commands list, unless they are asked for more.
const LISTED: usize = 50;

struct Case<'a> {
    language: &'a Language,
    settings: Settings,
    text: String,
    program: Program,
    system: System,
    outcomes: OutcomeSet,
}

impl<'a> Case<'a> {
    /// None if the language lacks a form, or the program is too large to decide.
    fn new(language: &'a Language, settings: Settings, text: String, megabytes: usize) -> Option<Self> {
        let program = read(&text, Syntax::Await).unwrap_or_else(|error| panic!("{error:?}:\n{text}"));
        let system = System::new(language, &program, settings).ok()?;
        let found = explore(&system, &Limits { memory: megabytes << 20, ..Limits::default() }.start());
        found.stop.is_none().then_some(Self { language, settings, text, program, system, outcomes: found.outcomes })
    }

    /// A schedule, as it is printed and read back, gives the run's outcome.
    #[track_caller]
    fn assert_replays(&self, system: &System, schedule: &Schedule, outcome: Option<Outcome>) {
        let again = replay(system, &schedule.to_string().parse().unwrap(), &Budget::default());
        assert_eq!(again.map(|run| run.outcome()), Ok(outcome), "{schedule}, {self}");
    }

    #[track_caller]
    fn assert_shows(&self, found: Option<Run>, outcome: &Outcome) -> Run {
        let run = found.unwrap_or_else(|| panic!("{outcome} has no run, {self}"));
        assert_eq!(run.outcome().as_ref(), Some(outcome), "{self}");
        self.assert_replays(&self.system, &run.schedule, run.outcome());
        run
    }
}

impl std::fmt::Display for Case<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, {:?}:\n{}", self.language.name, self.settings, self.text)
    }
}

fn languages() -> Vec<Language> {
    [models::runtimes(), models::variants()].concat()
}

/// Checks programs that end and programs that may not, on both clocks, and with workers to spare and without.
fn for_all(usual: u64, property: impl Fn(&Case)) {
    let programs = std::env::var("AWAITLAB_PROGRAMS").map_or(usual, |count| count.parse().unwrap());
    let (languages, mut decided) = (languages(), 0);
    for (language, first) in languages.iter().zip((0..).step_by(1_000_003)) {
        let recipe = Recipe { size: Cost { steps: 12, tasks: 3 }, ..Recipe::for_languages(&[language]) };
        for seed in first..first + programs {
            let settings = Settings { clock: Clock::ALL[seed as usize % 3], workers: (seed % 5 == 4).then_some(2) };
            let text = if seed % 4 == 3 { endless(seed) } else { recipe.generate(seed) };
            decided += Case::new(language, settings, text, 1).inspect(&property).iter().count();
        }
    }
    assert!(2 * decided > programs as usize * languages.len(), "only {decided} programs were decided");
}

/// A program whose tasks spin, poll and wait for what may never come.
fn endless(seed: u64) -> String {
    const ENDS: [&str; 8] = [
        "await spin()",
        "await race(quick(), spin())",
        "await all(quick(), poll())",
        "await race(poll(), sleep(1))",
        "while not done:\n    pass",
        "await gate.wait()",
        "await quick()",
        "done = true\n  gate.set()",
    ];
    const STARTS: [&str; 4] = ["pass", "print('B')", "await sleep(1)", "await yield()"];
    const JOINS: [&str; 4] = ["await one", "await two", "await sleep(2)", "done = true"];
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut pick = |texts: &[&'static str]| *texts.choose(&mut random).unwrap();
    let [first, second] = [(); 2].map(|()| format!("{}\n  {}", pick(&STARTS), pick(&ENDS)));
    format!(
        "let done = false\nlet gate = Event()\nasync fn spin():\n  while true:\n    pass\n\
         async fn poll():\n  while not done:\n    await yield()\nasync fn quick():\n  print('A')\n\
         async fn first():\n  {first}\nasync fn second():\n  {second}\n\
         async fn main():\n  let one = spawn first()\n  let two = spawn second()\n  {}\n  {}\n",
        pick(&JOINS),
        pick(&ENDS)
    )
}

#[test]
fn each_listed_outcome_has_a_witness() {
    for_all(4, |case| {
        for outcome in case.outcomes.iter().take(LISTED) {
            case.assert_shows(witness(&case.system, &outcome, &Budget::default()).unwrap(), &outcome);
        }
    });
}

#[test]
fn each_schedule_of_a_run_a_trace_or_a_sample_replays() {
    for_all(3, |case @ Case { system, .. }| {
        let budget = Budget::default();
        let sampled = sample(system, Sampling { runs: 2, ..Sampling::default() }, &budget).seen;
        let runs =
            [run(system, 0, &budget), plainest(system, &budget)].map(|run| (run.outcome().unwrap(), run.schedule));
        for (outcome, schedule) in runs.into_iter().chain(sampled.into_iter().map(|seen| (seen.outcome, seen.schedule)))
        {
            assert!(case.outcomes.contains(&outcome), "{outcome}, {case}");
            case.assert_replays(system, &schedule, Some(outcome));
        }
    });
}

#[test]
fn each_schedule_of_an_audit_replays() {
    for_all(3, |case @ Case { language, settings, program, .. }| {
        let report = audit(program, &[(*language).clone()], *settings, &Budget::default()).remove(0).unwrap();
        for finding in report.findings {
            let settings = Settings { workers: finding.symptom.workers().or(settings.workers), ..*settings };
            let run = finding.evidence.unwrap_or_else(|stop| panic!("{stop}, {case}")).run;
            case.assert_replays(&System::new(language, program, settings).unwrap(), &run.schedule, run.outcome());
        }
    });
}

/// A statement that uses a form.
fn statement(form: &Form) -> String {
    let operands = |from| vec!["never_called(x)"; form.operands.start() - from].join(", ");
    match form.spelling {
        Spelling::Call(word) => format!("{word}({})", operands(0)),
        Spelling::Method(word) => format!("x.{word}({})", operands(1)),
        Spelling::AwaitedCall(word) => format!("await {word}({})", operands(0)),
        Spelling::AwaitedMethod(word) => format!("await x.{word}({})", operands(1)),
        Spelling::Prefix(word) | Spelling::Statement(word) => format!("{word} {}", operands(0)),
        Spelling::Block(word) => format!("{word} {}:\n    pass", operands(1)),
    }
}

/// A function that nothing calls, with a loop, clean-up, and every form that a language has.
fn dead_function(language: &Language) -> String {
    let grammar = Grammar::default();
    let forms = grammar.forms().iter().filter(|form| language.meaning(form.name).is_some());
    let uses: String =
        forms.map(|form| format!("  if x == 1:\n    {}\n", statement(form).replace('\n', "\n  "))).collect();
    format!("\nasync fn never_called(x):\n{uses}  try:\n    while x == 1:\n      pass\n  finally:\n    print('?')\n")
}

#[test]
fn a_function_that_is_never_called_changes_nothing() {
    for_all(2, |case| {
        let text = case.text.clone() + &dead_function(case.language);
        let system = System::new(case.language, &read(&text, Syntax::Await).unwrap(), case.settings).unwrap();
        let found = explore(&system, &Limits { memory: 8 << 20, ..Limits::default() }.start());
        let only = |has: &OutcomeSet, lacks: &OutcomeSet| has.difference(lacks, &Budget::default()).0.iter().next();
        assert_eq!(only(&found.outcomes, &case.outcomes), None, "it gains an outcome, {case}");
        assert_eq!(
            only(&case.outcomes, &found.outcomes).filter(|_| found.stop.is_none()),
            None,
            "it loses one, {case}"
        );
    });
}

fn trace_every_listed_outcome(languages: impl Iterator<Item = Language>) {
    for language in languages {
        for example in examples::ALL {
            let Some(case) = Case::new(&language, Settings::default(), example.text.into(), 4096) else { continue };
            for outcome in case.outcomes.iter().take(LISTED) {
                let wanted = |ending: &Ending| Outcome { ending: ending.clone(), ..outcome.clone() } == outcome;
                // With little memory, it does not look for long for a simpler run.
                let budget = Limits { memory: 8 << 20, ..Limits::default() }.start();
                let found = simplest_ending(&case.system, &outcome.output, &wanted, &budget).unwrap();
                let run = case.assert_shows(found, &outcome);
                let trace = Trace::of(&case.system, &run, 10_000);
                assert_eq!((trace.stop, trace.goes_on), (None, outcome.ending == Ending::Forever), "{outcome}, {case}");
            }
        }
    }
}

#[test]
fn every_listed_outcome_of_every_example_can_be_traced_on_one_thread() {
    trace_every_listed_outcome(languages().into_iter().filter(|language| language.scheduler.single_threaded));
}

#[test]
fn every_listed_outcome_of_every_example_can_be_traced_on_several_threads() {
    trace_every_listed_outcome(languages().into_iter().filter(|language| !language.scheduler.single_threaded));
}

/// At exit asyncio cancels its tasks in any order, and the two that poll look alike.
#[test]
fn a_witness_does_not_go_round_in_circles_where_equal_states_pack_differently() {
    let text = "async fn poll():\n  while true:\n    await yield()\nasync fn quick():\n  print('A')\n\
                async fn first():\n  await all(quick(), poll())\nasync fn second():\n  await sleep(1)\n  await quick()\n\
                async fn main():\n  let one = spawn first()\n  let two = spawn second()\n  await sleep(2)\n  \
                await race(poll(), sleep(1))\n";
    let asyncio = models::asyncio::language();
    let case = Case::new(&asyncio, Settings::default(), text.into(), 8).unwrap();
    case.assert_shows(witness(&case.system, &"AA".into(), &Budget::default()).unwrap(), &"AA".into());
}
