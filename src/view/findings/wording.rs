//! What to call each finding, and what to say of it.

use super::real_code;
use crate::explore::findings::{Finding, Party, Pool, Role, Stage, Symptom, Unread};
use crate::explore::trace::Site;
use crate::syntax::{Error, Source, Span};
use crate::tower::inspect::Quantity;
use crate::tower::{Cause, Ending, Lapse};
use crate::view::text::{self, counted};

/// How many tasks are pointed out in the source, or named in a sentence.
const MOST_PARTIES: usize = 12;

/// The name of a symptom's kind, in JSON.
pub fn kind(symptom: &Symptom) -> &'static str {
    match symptom {
        Symptom::Deadlock => "deadlock",
        Symptom::Forever => "forever",
        Symptom::PoolExhausted(pool) => kind(&pool.hang()),
        Symptom::UnfinishedMain => "unfinished-main",
        Symptom::UnawaitedSleep(_) => "never-awaited",
        Symptom::Unread(_) => "never-read",
        Symptom::Fault(fault) if fault.is_assertion() => "assertion",
        Symptom::Fault(_) => "fault",
        Symptom::UncaughtError => "uncaught-error",
        Symptom::Assertion(note) | Symptom::Unnoticed(note) => match note.lapse {
            Lapse::FailedAssertion => "assertion",
            Lapse::UnobservedError => "unobserved-error",
            Lapse::NeverAwaited => "never-awaited",
            Lapse::CutOff(Cause::Exit) => "cut-off-at-exit",
            Lapse::CutOff(Cause::DroppedHandle) => "cut-off-by-drop",
            Lapse::CutOff(Cause::Collected) => "cut-off-by-collection",
            Lapse::CutOff(Cause::ScopeEnd) => "cut-off-at-scope-end",
            Lapse::CleanUpCancelled => "clean-up-cancelled",
            Lapse::CleanUpSkipped => "clean-up-skipped",
        },
    }
}

/// Where a symptom is, if it has a place of its own.
pub fn place(symptom: &Symptom) -> Option<Span> {
    match symptom {
        Symptom::Fault(fault) => Some(fault.span),
        Symptom::Assertion(note) | Symptom::Unnoticed(note) | Symptom::UnawaitedSleep(note) => Some(note.span),
        Symptom::Unread(unread) => Some(unread.span),
        _ => None,
    }
}

/// What the symptoms of several models must share to be reported as one.
pub fn identity(symptom: &Symptom) -> (&'static str, Option<Span>, Option<usize>) {
    (kind(symptom), place(symptom), symptom.workers())
}

/// A symptom, in a line.
pub fn summary(source: &Source, symptom: &Symptom) -> String {
    if let Some(words) = real_code::summary(symptom, source.syntax).filter(|_| source.syntax.is_real()) {
        return words.into();
    }
    let words = match symptom {
        Symptom::PoolExhausted(pool) => &format!("{} {}", summary(source, &pool.hang()), cores(pool)),
        Symptom::UnfinishedMain => "the process can exit before main finishes",
        Symptom::UnawaitedSleep(_) => "this sleep is never awaited, so it pauses nothing",
        Symptom::Unread(unread) => &format!("`{}` is assigned and never read", unread.name),
        Symptom::Deadlock => "the program can deadlock",
        Symptom::Forever => "the program can run for ever",
        Symptom::Fault(fault) => &fault.message,
        Symptom::UncaughtError => "an error can end the program",
        Symptom::Assertion(note) | Symptom::Unnoticed(note) => match note.lapse {
            Lapse::FailedAssertion => "assertion failed",
            Lapse::UnobservedError => "nobody observes this error",
            Lapse::NeverAwaited => "this call is never awaited, so it never runs",
            Lapse::CutOff(Cause::Exit) => "this task is cut off at exit",
            Lapse::CutOff(Cause::DroppedHandle) => "this task is cut off when its handle is dropped",
            Lapse::CutOff(Cause::Collected) => "this task is garbage-collected while it waits",
            Lapse::CutOff(Cause::ScopeEnd) => "this task is cancelled when its caller ends",
            Lapse::CleanUpCancelled => "a cancellation cuts this clean-up short",
            Lapse::CleanUpSkipped => "the program ends before this clean-up does",
        },
    };
    words.into()
}

/// `on 1 core`, `on 2 cores or fewer`.
fn cores(pool: &Pool) -> String {
    let range = match pool {
        Pool { is_most: false, .. } => ", and perhaps on more",
        Pool { cores: 1, .. } => "",
        _ => " or fewer",
    };
    format!("on {}{range}", counted(pool.cores, "core"))
}

pub fn parties(finding: &Finding) -> &[Party] {
    finding.evidence.as_ref().map_or(&[], |evidence| &evidence.parties)
}

fn those(finding: &Finding, role: &Role) -> Vec<String> {
    let mut names = Vec::from_iter(parties(finding).iter().filter(|own| own.role == *role).map(|own| own.task.clone()));
    names.dedup();
    names
}

/// The word that a finding goes under. A run without end spins if some task never suspends, and otherwise loops.
pub fn heading(finding: &Finding) -> &'static str {
    match &finding.symptom {
        Symptom::Deadlock | Symptom::PoolExhausted(Pool { is_endless: false, .. }) => "deadlock",
        Symptom::Forever | Symptom::PoolExhausted(_) if !those(finding, &Role::Spins).is_empty() => "spin",
        Symptom::Forever | Symptom::PoolExhausted(_) if !those(finding, &Role::Loops).is_empty() => "livelock",
        Symptom::Forever | Symptom::PoolExhausted(_) => "forever",
        Symptom::UnfinishedMain => "exit",
        Symptom::Fault(_) => "fault",
        Symptom::UncaughtError | Symptom::Assertion(_) => "error",
        Symptom::Unnoticed(_) | Symptom::UnawaitedSleep(_) | Symptom::Unread(_) => "unnoticed",
    }
}

/// A finding, in a line.
pub fn message(source: &Source, finding: &Finding) -> String {
    if let Some(words) = real_code::message(finding, source.syntax).filter(|_| source.syntax.is_real()) {
        return words;
    }
    let [spin, loops, starve] = [Role::Spins, Role::Loops, Role::Starves].map(|role| those(finding, &role));
    let verb = |names: &[String], one, many| format!("{} {}", listed(names), if names.len() == 1 { one } else { many });
    let starving =
        if starve.is_empty() { String::new() } else { format!(", and {}", verb(&starve, "starves", "starve")) };
    match (&finding.symptom, &finding.evidence) {
        (Symptom::Deadlock, Ok(_)) => "every task waits, and nothing can wake one".into(),
        (Symptom::UnfinishedMain, _) => {
            "nothing is left to wake main, so the process exits without finishing it".into()
        }
        (Symptom::PoolExhausted(pool), _) => format!("{}, every worker is held, and the pool never grows", cores(pool)),
        (Symptom::Forever, _) if !spin.is_empty() => verb(&spin, "never suspends", "never suspend") + &starving,
        (Symptom::Forever, _) if !loops.is_empty() => verb(&loops, "goes", "go") + " round for ever" + &starving,
        (Symptom::UncaughtError, Ok(evidence)) => match &evidence.run.ending {
            Ok(error @ Ending::Error(_)) => format!("nothing catches the {}", text::ending(error)),
            _ => summary(source, &finding.symptom),
        },
        (symptom, evidence) => match evidence.as_ref().ok().and_then(|evidence| evidence.error.as_ref()) {
            Some(message) if symptom.is_fault() => format!("{}: {message}", summary(source, symptom)),
            Some(error) => format!("nobody observes the error {error}"),
            None => summary(source, symptom),
        },
    }
}

/// What a task does, as a sentence that starts with its name.
pub fn part(party: &Party) -> String {
    let site = party.site.as_ref();
    let what = match &party.role {
        Role::Waits { on, tasks } => wait(party, on, tasks),
        Role::Blocks { on: Some(on), tasks } => format!("blocks the event loop, and {}", wait(party, on, tasks)),
        Role::Blocks { tasks, .. } if tasks.is_empty() => "blocks its thread here".into(),
        Role::Blocks { tasks, .. } => format!("blocks its thread, and waits for {}", listed(tasks)),
        Role::Holds { of, polled } => {
            format!("holds {}{}", held(of), if *polled { "" } else { ", in a future that it no longer polls" })
        }
        Role::Leaks { of } => format!("took {}, and has ended without releasing it", held(of)),
        Role::Failed { error } => format!("has died of {error}, which nothing has retrieved"),
        Role::Outlives => "has caught its cancellation here, and has not ended".into(),
        Role::Raises { error } => format!("raises {error}"),
        Role::Spins => "spins here".into(),
        Role::Starves if party.span.is_none() => "never gets to start".into(),
        Role::Starves => "never gets a turn".into(),
        Role::TimerStarves => return format!("{}'s timer never fires", party.task),
        Role::Loops => "is woken again and again".into(),
        Role::CutOff if party.span.is_none() => "has not started by then".into(),
        Role::CutOff => "has got this far".into(),
        Role::Handles(Stage::Made) => "makes the future here".into(),
        Role::Handles(Stage::Borrowed) => "only lends the future, so that it is not dropped".into(),
        Role::Handles(Stage::Left) => "polls the future for the last time here".into(),
        Role::Handles(Stage::Received) => return "the future takes an item from a channel".into(),
        Role::Handles(Stage::Waiting) => return "the future is waiting here when it is dropped".into(),
        Role::Handles(Stage::Dropped) => "drops the future here, with what it has taken".into(),
    };
    let inside = if let Some(Site::Library(function)) = site { Some(function) } else { None };
    match (inside, &party.role) {
        // What a library waits for is its own business, unless that is another task.
        (Some(call), Role::Waits { tasks, .. }) if tasks.is_empty() => format!("{} is stuck in `{call}`", party.task),
        (Some(call), Role::Waits { .. }) => format!("{} is stuck in `{call}`, and {what}", party.task),
        (Some(call), _) => format!("{}, in `{call}`, {what}", party.task),
        (None, _) => format!("{} {what}", party.task),
    }
}

/// What a task waits for, to follow its name.
fn wait(party: &Party, on: &str, tasks: &[String]) -> String {
    let site = party.site.as_ref();
    match on {
        "receivers" if site == Some(&Site::Loop) => "waits for an item from a channel that nobody closes".into(),
        "future" if matches!(site, Some(Site::Form(form, _)) if form.name == "wait") => {
            "waits for a future that nobody resolves".into()
        }
        _ if tasks.is_empty() && site == Some(&Site::Select) => "waits for one of its cases".into(),
        "semaphore" => match tasks {
            [] => "waits for a permit, and the semaphore has none".into(),
            [only] if *only == party.task => "waits for a permit, and holds them all itself".into(),
            [only] => format!("waits for a permit, and {only} holds them all"),
            _ => format!("waits for a permit, and {} hold them all", listed(tasks)),
        },
        "task" | "children" => format!("waits for {}", listed(tasks)),
        "thread" => format!("waits for {} to give its thread back", listed(tasks)),
        "runtime" => "waits for the runtime to shut down".into(),
        "senders" => "waits for room in the channel".into(),
        "receivers" => "waits for an item from the channel".into(),
        "event" => "waits for the event to be set".into(),
        "notifier" => "waits to be notified".into(),
        "takers" => "waits for an item from the queue".into(),
        "givers" => "waits for room in the queue".into(),
        "joiners" => "waits for a `task_done` for every item".into(),
        "nothing" => "waits here for good".into(),
        "pool" => "waits for a call that no thread of the pool is free to make".into(),
        "loop" => "waits for the event loop to make its call".into(),
        "stop" => "runs the event loop, which has nothing left to do and is never stopped".into(),
        "exit" => format!("cannot exit until {} ends", listed(tasks)),
        "abandoned lock" => format!("waits for a lock that {} ended without releasing", listed(tasks)),
        _ if tasks.is_empty() => format!("waits for the {on}"),
        _ if tasks.contains(&party.task) => format!("waits for a {on} that it holds itself"),
        _ => format!("waits for the {on} that {} holds", listed(tasks)),
    }
}

fn held(of: &str) -> &'static str {
    match of {
        "semaphore" => "a permit",
        "sender" => "this sender, which keeps the channel open",
        "receiver" => "the receiver, and takes nothing from it",
        _ => "this lock",
    }
}

/// A finding, with every place that it concerns.
pub fn diagnostic(source: &Source, finding: &Finding) -> Error {
    let (shown, others) = parties(finding).split_at(parties(finding).len().min(MOST_PARTIES));
    let placed = |party: &Party| party.span.or(party.spawned);
    let mut notes: Vec<_> = shown.iter().filter_map(|party| Some((placed(party)?, part(party)))).collect();
    let mut remarks: Vec<_> = shown.iter().filter(|party| placed(party).is_none()).map(part).collect();
    remarks.extend((!others.is_empty()).then(|| format!("--json lists {}", counted(others.len(), "more task"))));
    if let Symptom::Unread(Unread { name, meant: Some((other, place)), .. }) = &finding.symptom {
        notes.push((*place, if other == name { "it hides this one".into() } else { format!("was `{other}` meant?") }));
    }
    if let Symptom::Fault(fault) = &finding.symptom {
        notes.extend(text::fault(fault).notes);
    }
    let thrown = finding.evidence.as_ref().ok().and_then(|evidence| evidence.thrown);
    let span = place(&finding.symptom).or(thrown).or(notes.first().map(|&(span, _)| span)).unwrap_or_default();
    let help = (!remarks.is_empty()).then(|| remarks.join("; "));
    let mut diagnostic = Error { message: message(source, finding), span, notes, help };
    if source.syntax.is_real() {
        real_code::gather(&mut diagnostic, finding);
    }
    diagnostic
}

/// Something that grows, as the subject of a sentence.
pub fn quantity(quantity: &Quantity) -> String {
    match quantity {
        Quantity::Shared(name) => format!("`{name}`"),
        Quantity::Local { name, function } => format!("`{name}` in {function}"),
        Quantity::Tasks(function) => format!("the number of {function} tasks"),
        Quantity::Depth(function) => format!("the depth of calls of {function}"),
        Quantity::Timers => "the number of timers".into(),
        Quantity::Clock => "the clock".into(),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(names: &[String]) -> String {
    match names {
        [] => "nothing".into(),
        [only] => only.clone(),
        _ if names.len() > MOST_PARTIES => format!("{} and {} more", names[0], text::number(names.len() - 1)),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}
