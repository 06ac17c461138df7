//! Model files, `why` and `distinguish`, through the library.

use awaitlab::design::{Account, Change, Space, Why, changes, distinguish, hybrid, why, write_file};
use awaitlab::explore::{Budget, Limits, Side, Stop, diff, explore};
use awaitlab::native::generate::{Cost, Recipe};
use awaitlab::syntax::{Program, Source, Syntax, read};
use awaitlab::tower::{Clock, Language, Order, Settings, System};
use awaitlab::{examples, models};

const EXACT: Settings = Settings { clock: Clock::Exact, workers: None };

fn model(name: &str) -> Language {
    models::by_name(name).unwrap()
}

fn file(lines: &str) -> Language {
    Space::default().read(&format!("format = 1\n{lines}"), "mine").unwrap()
}

#[test]
fn every_model_reads_back_from_its_file() {
    let (space, custom) = (Space::default(), file("base = 'smol'\nwakes = 'none'\n[scheduler]\nthreads = 3\n"));
    for language in space.models().iter().chain([&custom]) {
        let again = space.read(&write_file(&space, language), "again").unwrap();
        assert_eq!((changes(language, &again), again.scheduler), (vec![], language.scheduler), "{}", language.name);
    }
}

#[test]
fn a_file_changes_what_it_names_and_no_more() {
    let mine =
        file("name = 'lifo'\nbase = 'Asyncio'\nruntime = 'trio'\nZero_Delay = 'timer'\n[scheduler]\norder = 'any'\n");
    let changed = Vec::from_iter(changes(&model("asyncio"), &mine).iter().map(Change::to_string));
    assert_eq!(changed, [r#"scheduler = "custom""#, r#"zero-delay = "timer""#]);
    assert_eq!((&*mine.name, mine.held_against), ("lifo", Some("trio")));
    assert_eq!((mine.scheduler.order, mine.scheduler.single_threaded), (Order::Any, true));
}

#[test]
fn a_model_that_comes_to_cancel_gets_defaults() {
    let mine = file("base = 'csharp'\ncancel = 'request'\npersistence = 'persistent'\n");
    let points = ["awareness", "direction", "persistence"].map(|dimension| mine.choice(dimension).unwrap().point);
    assert_eq!(points, ["aware", "bottom-up", "persistent"]);
}

#[test]
fn files_as_people_save_them_read_alike() {
    let messy = "\u{feff}# mine\r\nformat = 1 \r\n\r\n\tbase = \"tokio\"\r\nreference = \"weak\"";
    assert_eq!(
        Space::default().read(messy, "mine").unwrap().choices(),
        file("base='tokio'\nreference='weak'").choices()
    );
}

#[test]
fn a_bad_file_is_refused_at_the_place_with_the_cause() {
    let deep = format!("format = 1\nx = {}", "[".repeat(100_000));
    let with_base = |rest: &str| format!("format = 1\nbase = 'trio'\n{rest}");
    let cases = [
        (String::new(), "", "which format"),
        ("format = 2".into(), "2", "does not read that format"),
        ("format = 1".into(), "", "which model it starts from"),
        ("format = 1\nbase = 'tokyo'".into(), "'tokyo'", "did you mean `tokio`?"),
        ("format = 1\nbase = 'lc'".into(), "'lc'", "no model to start from"),
        ("format = 1\nbase = trio".into(), "trio", "not TOML"),
        (deep, "[", "not TOML"),
        (with_base("eagernes = 'lazy'"), "eagernes", "did you mean `eagerness`?"),
        (with_base("eagerness = 'keen'"), "'keen'", "choose among `lazy`, `eager`, `semi-eager`"),
        (with_base("eagerness = 1"), "1", "a name in quotes"),
        (with_base("extent = 'scoped'\nEXTENT = 'scoped'"), "EXTENT", "set twice"),
        (with_base("extent = 'none'"), "extent = 'none'", "cannot be blank"),
        (with_base("direction = 'none'"), "direction = 'none'", "while `direction` is blank"),
        (with_base("destruction = 'terminated'"), "destruction = 'terminated'", "only the end of the process"),
        (with_base("budget = '128'"), "budget = '128'", "each has its own rule for awaiting a task"),
        (with_base("cancel = 'drop the handle'"), "cancel = 'drop the handle'", "while `handles` is blank"),
        (with_base("name = 'smol'"), "'smol'", "already a model"),
        (with_base("name = \"\\u001b[2J\""), "\"\\u001b[2J\"", "visible text"),
        (with_base("runtime = 'go'"), "'go'", "no real runtime"),
        (with_base("[scheduler]\nthreads = 0"), "0", "from 1 to 64"),
        (with_base("[scheduler]\nextent = 'scoped'"), "extent", "move this line above"),
        (with_base("[scheduler]\nstarves = 'yes'"), "'yes'", "`true` or `false`"),
    ];
    for (text, place, cause) in cases {
        let error = Space::default().read(&text, "mine").unwrap_err();
        let said = format!("{}; {}", error.message, error.help.unwrap_or_default());
        assert!(said.contains(cause), "{said}");
        assert!(text[error.span.start as usize..].starts_with(place) || place == "[", "{said} at {:?}", error.span);
    }
}

fn explain(program: &Program, first: &str, second: &str) -> Why {
    why(program, &model(first), &model(second), EXACT, &Budget::default()).unwrap()
}

/// Each choice that accounts for a difference, with the line that it is shown at.
fn causes(source: &Source, first: &str, second: &str) -> Vec<(&'static str, String)> {
    let line = |span| source.text.lines().nth(source.line_column(span).0 - 1).unwrap().trim().to_owned();
    let account = explain(&source.read().unwrap(), first, second).account.unwrap();
    account.causes.iter().map(|cause| (cause.change.dimension, line(cause.span.unwrap()))).collect()
}

#[test]
fn why_names_the_dimension_and_its_line() {
    for (example, first, second, dimension, line) in [
        ("eagerness", "javascript", "asyncio", "eagerness", r#"let a = say("A")"#),
        ("suspension", "javascript", "csharp", "suspension", "await say(text)"),
        ("extent", "javascript", "csharp", "destruction", "async fn main():"),
        ("extent", "javascript", "asyncio", "destruction", "async fn main():"),
        ("discarded-handle", "tokio", "smol", "reference", "spawn save()"),
        ("persistence", "asyncio", "trio", "persistence", "await sleep(1)"),
        ("spawn-outlives-function", "asyncio", "trio", "extent", "async fn fire():"),
        ("propagation", "javascript", "node", "propagation", r#"throw "boom""#),
    ] {
        let found = causes(&examples::by_name(example).unwrap().source(), first, second);
        assert_eq!(found[0].0, dimension, "{example}: {found:?}");
        assert!(
            example == "spawn-outlives-function" || found == [(dimension, line.to_owned())],
            "{example}: {found:?}"
        );
    }
}

#[test]
fn why_explains_the_on_time_difference_first() {
    let dimensions = |account: &Account| Vec::from_iter(account.causes.iter().map(|cause| cause.change.dimension));
    for (example, second, first_causes) in
        [("cancel-chain", "tokio", &["direction"][..]), ("spawn-outlives-function", "trio", &["extent", "destruction"])]
    {
        let program = examples::by_name(example).unwrap().source().read().unwrap();
        let found = why(&program, &model("asyncio"), &model(second), Settings::default(), &Budget::default()).unwrap();
        assert!(found.on_time, "{example}");
        assert_eq!(dimensions(found.account.as_ref().unwrap()), first_causes);
        assert_eq!(found.accounts().last().unwrap().whole, Some(true), "{example}");
    }
}

/// Each short example is tried with one pair of models. `AWAITLAB_PAIRS=132` tries every example with every pair.
#[test]
fn why_goes_on_until_the_hybrid_has_the_outcomes_of_the_other() {
    let all = Vec::from_iter(models::runtimes().into_iter().chain(models::variants()));
    let pairs = Vec::from_iter(all.iter().flat_map(|a| all.iter().filter(|b| a.name != b.name).map(move |b| (a, b))));
    let each = std::env::var("AWAITLAB_PAIRS").map_or(1, |count| count.parse().unwrap());
    let mut longest = 0;
    for (index, example) in examples::ALL.iter().filter(|own| each > 1 || own.program().len() < 300).enumerate() {
        let program = example.source().read().unwrap();
        for &(first, second) in pairs.iter().cycle().skip(index * 17).take(each) {
            let Ok(found) = why(&program, first, second, Settings::default(), &Budget::default()) else { continue };
            let which = format!("{} under {} against {}", example.name, first.name, second.name);
            let hybrid = found.accounts().last().map_or(first, |account| &account.hybrid);
            for clock in [Clock::Exact, Clock::Late] {
                let [left, right] =
                    [hybrid, second].map(|own| System::new(own, &program, Settings { clock, workers: None }).unwrap());
                assert_eq!(diff(&left, &right, &Budget::default()).equal(), Ok(true), "{which}");
            }
            longest = longest.max(found.accounts().count());
        }
    }
    assert!(longest > 1, "no difference took a second step");
}

#[test]
fn why_says_when_there_is_nothing_to_explain_and_when_it_does_not_know() {
    let program = examples::by_name("eagerness").unwrap().source().read().unwrap();
    assert!(matches!(explain(&program, "tokio", "asyncio"), Why { outcome: None, stop: None, .. }));

    let limits = Limits::default();
    limits.interrupt.store(true, std::sync::atomic::Ordering::Relaxed);
    let stopped = why(&program, &model("swift"), &model("asyncio"), EXACT, &limits.start()).unwrap();
    assert_eq!(stopped.stop, Some(Stop::Interrupted));
}

/// Holds `why`, which passes over choices that cannot matter, against trying every smaller set.
#[test]
fn why_finds_a_smallest_set_on_generated_programs() {
    let (runtimes, recipe) = (models::runtimes(), Recipe { size: Cost { steps: 8, tasks: 2 }, ..Recipe::default() });
    let mut explained = 0;
    for seed in 0..42 {
        let (first, second) = (&runtimes[seed % 7], &runtimes[(seed % 7 + 1 + seed / 7) % 7]);
        let text = recipe.generate(seed as u64);
        let program = read(&text, Syntax::Await).unwrap();
        let found = explain(&program, &first.name, &second.name);
        let Some((outcome, side)) = found.outcome else { continue };
        let outcomes = |language: &Language| {
            Some(explore(&System::new(language, &program, EXACT).ok()?, &Budget::default()).outcomes)
        };
        let kept = outcomes(second).unwrap().iter().next().unwrap();
        let accounts = |set: &[Change]| {
            hybrid(first, set).ok().and_then(|mixed| outcomes(&mixed)).is_some_and(|own| match side {
                Side::Right => own.contains(&outcome),
                Side::Left => !own.contains(&outcome) && own.contains(&kept),
            })
        };
        let set = Vec::from_iter(found.account.unwrap().causes.iter().map(|cause| cause.change));
        assert!(accounts(&set), "{text}");
        let all = changes(first, second);
        let singles = all.iter().map(|&one| vec![one]);
        let pairs = all.iter().enumerate().flat_map(|(at, &a)| all[..at].iter().map(move |&b| vec![a, b]));
        let smaller = singles.chain(pairs).filter(|other| other.len() < set.len()).find(|other| accounts(other));
        assert_eq!(smaller, None, "{} against {} on\n{text}", first.name, second.name);
        explained += 1;
    }
    assert!(explained >= 20, "only {explained} programs told their models apart");
}

fn assert_told_apart(first: &Language, second: &Language, most_lines: usize) {
    let search = distinguish(first, second, Settings::default(), &Budget::default());
    let text = search.found.unwrap_or_else(|| panic!("{} and {}", first.name, second.name)).program;
    let [left, right] = [first, second]
        .map(|language| System::new(language, &read(&text, Syntax::Await).unwrap(), Settings::default()).unwrap());
    assert_eq!(diff(&left, &right, &Budget::default()).equal(), Ok(false), "{text}");
    assert!(text.lines().count() <= most_lines, "{text}");
}

#[test]
fn a_few_lines_tell_any_two_runtimes_apart() {
    let runtimes = models::runtimes();
    for (index, first) in runtimes.iter().enumerate() {
        runtimes[..index].iter().for_each(|second| assert_told_apart(first, second, 5));
    }
}

#[test]
fn a_few_lines_tell_each_variant_from_its_neighbour() {
    for (variant, neighbour) in models::variants().iter().zip(["javascript", "asyncio", "tokio", "csharp"]) {
        assert_told_apart(variant, &model(neighbour), 6);
    }
}

#[test]
#[ignore = "tries every short program first; run it with --release"]
fn longer_programs_are_found_by_shrinking_and_equal_models_are_searched_to_the_end() {
    assert_told_apart(&model("tokio"), &file("base = 'tokio'\nawareness = 'aware'"), 10);
    assert_told_apart(&model("swift"), &model("swift-main-actor"), 10);
    let unhurried = Limits { time: std::time::Duration::MAX, ..Limits::default() }.start();
    let search = distinguish(&model("trio"), &file("base = 'trio'"), Settings::default(), &unhurried);
    assert!(search.found.is_none() && search.stop.is_none() && search.agree_up_to == 6);
}
