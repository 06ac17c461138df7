//! What earlier releases wrote, in `stored/`, still opens.

use std::fs;

use awaitlab::design::Space;
use awaitlab::explore::{Budget, Schedule, ScheduleError, explore, replay, run};
use awaitlab::syntax::{Syntax, read};
use awaitlab::tower::{Clock, Language, Settings, System};
use awaitlab::{examples, models};
use serde::Deserialize;

#[derive(Deserialize)]
struct Stored {
    program: String,
    model: String,
    clock: Option<String>,
    schedule: String,
    output: String,
    ending: String,
}

fn system(language: &Language, text: &str) -> System {
    System::new(language, &read(text, Syntax::Await).unwrap(), Settings::default()).unwrap()
}

#[test]
fn schedules_replay_to_the_same_outcomes() {
    for line in [include_str!("stored/schedules.jsonl"), include_str!("stored/more-schedules.jsonl")].concat().lines() {
        let stored: Stored = serde_json::from_str(line).unwrap();
        let example = examples::by_name(stored.program.trim_end_matches(".await"));
        let text = example.map_or_else(|| fs::read_to_string(&stored.program).unwrap(), |example| example.text.into());
        let settings = Settings {
            clock: stored.clock.map_or(Clock::Late, |name| Clock::from_name(&name).unwrap()),
            workers: None,
        };
        let system =
            System::new(&models::by_name(&stored.model).unwrap(), &read(&text, Syntax::Await).unwrap(), settings)
                .unwrap();
        let run = replay(&system, &stored.schedule.parse().unwrap(), &Budget::default());
        let run = run.unwrap_or_else(|error| panic!("{line}: {error}"));
        assert_eq!((run.output, run.ending.unwrap().name()), (stored.output, &*stored.ending), "{line}");
    }
}

#[test]
fn a_schedule_for_an_outcome_that_was_never_possible_says_so() {
    let system = system(&models::tokio::language(), include_str!("programs/corners/tokio-notified-before-poll.await"));
    let error = replay(&system, &"s1:".parse().unwrap(), &Budget::default()).unwrap_err();
    assert_eq!(error, ScheduleError::Gone("\"\" deadlock".into()));
}

#[test]
fn a_schedule_knows_when_its_program_has_changed() {
    let [before, after] =
        ["A", "B"].map(|text| system(&models::asyncio::language(), &format!("async fn main():\n  print('{text}')")));
    let schedule: Schedule = run(&before, 0, &Budget::default()).schedule.to_string().parse().unwrap();
    assert_eq!(replay(&before, &schedule, &Budget::default()).unwrap().output, "A");
    assert_eq!(replay(&after, &schedule, &Budget::default()).unwrap_err(), ScheduleError::Stale);
}

#[test]
fn model_files_behave_as_their_runtimes() {
    for model in [models::runtimes(), models::variants()].concat() {
        let text = fs::read_to_string(format!("tests/stored/{}.toml", model.name)).unwrap();
        let stored = Space::default().read(&text, "stored").unwrap_or_else(|error| panic!("{}: {error}", model.name));
        for example in ["spawn-outlives-function", "error-and-sibling"] {
            let text = examples::by_name(example).unwrap().text;
            let [stored, today] = [&stored, &model].map(|model| explore(&system(model, text), &Budget::default()));
            assert!(
                stored.outcomes.equals(&today.outcomes, &Budget::default()).unwrap(),
                "{example} on {}",
                model.name
            );
        }
    }
}
