//! Takes each rule away in turn, and looks for a program with expectations whose outcomes then change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use awaitlab::explore::{Budget, Exploration, Limits, explore};
use awaitlab::syntax::Program;
use awaitlab::tower::{Choice, Flow, Language, Settings, System};
use awaitlab::{models, rules};

use super::{EXACT, floors, read, runtimes};

/// Names for what the machine does by itself, and a frame that only marks a place. There is nothing to take away, and
/// the cases in this suite test them.
const BUILT_IN: [&str; 8] = ["evaluate", "read", "write", "leave-reset", "tick", "queue-timer", "starve", "at-no-cost"];

rules! {
    /// Does nothing.
    NOTHING = "nothing", Shared, |_m| { Ok(Flow::Pass) }
}

/// All that are built in, and a hybrid for the one rule that none of them reaches.
fn languages() -> Vec<Language> {
    let unscoped = models::trio::language().named("unscoped").with(&[&models::dimensions::extent::INDEFINITE]);
    [models::floors(), models::runtimes(), models::variants(), vec![unscoped]].concat()
}

fn without(language: &Language, rule: &'static str) -> Language {
    let replaces = vec![(rule, &NOTHING)].leak();
    language.clone().with(&[Box::leak(Box::new(Choice { replaces, ..Choice::new("knock-out", rule, "") }))])
}

fn programs_in(folder: &Path, texts: &mut Vec<String>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            programs_in(&path, texts);
        } else if path.extension().is_some_and(|extension| extension == "await") {
            texts.push(std::fs::read_to_string(path).unwrap());
        }
    }
}

fn search(language: &Language, program: &Program, settings: Settings) -> Option<Exploration> {
    // Without one of its rules, a program may never end. Memory is what tells, so that a slow machine cannot.
    let limits = Limits { memory: 2 << 20, time: Duration::MAX, ..Limits::default() };
    Some(explore(&System::new(language, program, settings).ok()?, &limits.start()))
}

#[test]
fn every_rule_is_listed_and_needed() {
    let cases = [floors::LC, floors::EXN, floors::COROUTINES, runtimes::PLATFORM, runtimes::MODELS].concat();
    let mut texts: Vec<(String, String)> = cases.iter().map(|case| (case.0.into(), case.1.into())).collect();
    let mut files = Vec::new();
    for folder in ["programs", "tests/programs", "tests/twins"] {
        programs_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut files);
    }
    files.sort_by_key(|text| (text.len(), text.clone()));
    let expected_of = |text: &str| Vec::from_iter(text.lines().filter(|line| line.starts_with("# expect"))).join(" ");
    texts.extend(files.into_iter().map(|text| (expected_of(&text), text)));

    let languages = Vec::from_iter(languages().into_iter().map(|language| (language.rules(), language)));
    let rules = languages.iter().flat_map(|(rules, _)| rules).filter(|rule| !BUILT_IN.contains(&rule.name));
    let unproven = Mutex::new(BTreeSet::from_iter(rules.map(|rule| rule.name)));
    let is_unproven = |name: &str| unproven.lock().unwrap().contains(name);
    let try_on = |settings, (only, text): &(String, String)| {
        let program = read(text);
        let is_named = |own: &str| only.split(' ').any(|name| name == own || (name, own) == ("trio", "unscoped"));
        for (rules, language) in languages.iter().filter(|(_, language)| is_named(&language.name)) {
            if !rules.iter().any(|rule| is_unproven(rule.name)) {
                continue;
            }
            let Some(whole) = search(language, &program, settings).filter(|found| found.stop.is_none()) else {
                continue;
            };
            for &name in &whole.rules {
                assert!(rules.iter().any(|rule| rule.name == name), "{} does not list `{name}`", language.name);
                let changes = || {
                    let found = search(&without(language, name), &program, settings).unwrap();
                    found.stop.is_some() || !found.outcomes.equals(&whole.outcomes, &Budget::default()).unwrap()
                };
                if is_unproven(name) && changes() {
                    unproven.lock().unwrap().remove(name);
                }
            }
        }
    };
    for settings in [EXACT, Settings::default()] {
        let half = |first| texts.iter().skip(first).step_by(2).for_each(|text| try_on(settings, text));
        thread::scope(|scope| {
            scope.spawn(|| half(0));
            half(1);
        });
    }
    let unproven = unproven.into_inner().unwrap();
    assert!(unproven.is_empty(), "no test fails without {unproven:?}");
}

#[test]
fn rules_have_names_of_their_own() {
    let mut named = BTreeMap::new();
    for rule in languages().iter().flat_map(Language::rules) {
        assert!(*named.entry(rule.name).or_insert(rule) == rule, "two rules are called `{}`", rule.name);
    }
}
