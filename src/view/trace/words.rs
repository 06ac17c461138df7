//! What happens in a trace, in plain words that are safe to show anywhere.

use super::Told;
use crate::explore::trace::{Act, Happening, Step};
use crate::explore::{Outcome, quoted};
use crate::models::injection::is_injecting;
use crate::syntax::Span;
use crate::tower::inspect::{Origin, Status, TaskId, TaskView, Variable, Wait, Work};
use crate::tower::javascript::{DUE_OR_NOT, SETTLED};
use crate::tower::python::GROUP_CANCELS;
use crate::tower::{Rule, lc};
use crate::view::findings::listed;
use crate::view::lines;
use crate::view::text::{self, safe};

pub(super) const LONGEST_NAME: usize = 24;
const LONGEST_CODE: usize = 32;
const LONGEST_PRINT: usize = 40;
const MOST_CHILDREN: usize = 3;
const DEFINITIONS: [&str; 5] = ["fn ", "async fn ", "def ", "async def ", "class "];
const BUILT_IN: &str = "a built-in step";
const INJECTED: &str = "the added timeout";

fn is_nodes_own(happening: &Happening) -> bool {
    [&DUE_OR_NOT, &SETTLED].contains(&happening.rule)
}

/// A text that is cut to a number of characters.
pub(in crate::view) fn cut(text: &str, longest: usize) -> String {
    if text.chars().nth(longest).is_none() {
        text.into()
    } else {
        text.chars().take(longest - 1).chain(['…']).collect()
    }
}

/// The first sentence of a rule's explanation.
pub(super) fn gist(rule: &Rule) -> &'static str {
    rule.about.split_inclusive(". ").next().unwrap_or_default().trim_end()
}

pub(super) fn assignment(variable: &Variable) -> String {
    format!("{} = {}", safe(&cut(&variable.name, LONGEST_NAME)), safe(&variable.value))
}

impl Told<'_> {
    /// A task's name. A long one keeps its number.
    pub(super) fn name(&self, task: TaskId) -> String {
        let name = self.trace.name(task);
        let (function, number) = name.split_at(name.rfind('#').filter(|at| name.len() - at < 9).unwrap_or(name.len()));
        safe(&(cut(function, LONGEST_NAME) + number))
    }

    fn written(&self, span: Option<Span>) -> &str {
        span.and_then(|span| self.source.text.get(span.start as usize..span.end as usize)).unwrap_or_default()
    }

    /// The start of the source at a place, less any `await` or `with`.
    pub(super) fn code(&self, span: Option<Span>) -> Option<String> {
        let text = self.written(span);
        let text = text.strip_prefix("await ").or(text.strip_prefix("with ")).unwrap_or(text);
        let text = text.strip_suffix(".await").unwrap_or(text);
        let first: String = text.chars().take(LONGEST_CODE + 1).take_while(|c| !matches!(c, '\n' | '\r')).collect();
        let first = first.trim_end().trim_end_matches(':');
        let first = first.strip_suffix("! {").map_or(first.into(), |name| format!("{name}!"));
        Some(safe(&cut(&first, LONGEST_CODE))).filter(|code| !code.is_empty())
    }

    fn is_after(&self, words: &str, span: Option<Span>) -> bool {
        span.and_then(|span| self.source.text.get(..span.start as usize))
            .is_some_and(|text| text.trim_end().ends_with(words))
    }

    /// Whether some work is for the cancellation that `--cancel-at` adds to real code, which has no timer for that.
    pub(super) fn is_injected(&self, work: &Work) -> bool {
        self.is_real() && matches!(work, Work::Job(rule, _) if is_injecting(rule))
    }

    /// Who does something.
    pub(super) fn actor(&self, step: &Step, happening: &Happening) -> String {
        match (happening.task, &happening.act, step.work) {
            (_, Act::Applies, _) if is_nodes_own(happening) => "the loop".into(),
            (Some(task), ..) => self.name(task),
            (None, _, Some(work)) if self.is_injected(&work) => INJECTED.into(),
            (None, Act::Fires(_), _) if self.is_for_node() => "the clock".into(),
            (None, Act::Fires(_), _) => "timer".into(),
            (None, ..) if happening.rule == &GROUP_CANCELS && self.line(happening.span).is_none() => {
                "a TaskGroup".into()
            }
            (None, Act::Wakes(_) | Act::Cancels(_), Some(Work::Job(_, Some(origin))))
                if !self.is_real() || origin.span == happening.span =>
            {
                "timer".into()
            }
            (None, ..) if self.is_real() && self.line(happening.span).is_some() => "a callback".into(),
            (None, ..) if self.is_real() => "the loop".into(),
            (None, _, Some(Work::Job(_, Some(_)))) => "timer".into(),
            _ => "runtime".into(),
        }
    }

    /// What is done, to follow its [actor](Self::actor).
    pub(super) fn deed(&self, happening: &Happening) -> String {
        match &happening.act {
            _ if let Some(words) = self.is_for_node().then(|| self.deed_in_node(happening)).flatten() => words,
            Act::Queues(callback) => format!(
                "queues a microtask{}",
                self.code(*callback).map(|own| format!(" for {own}")).unwrap_or_default()
            ),
            Act::Runs(callback) => format!("runs {}", self.code(*callback).unwrap_or(BUILT_IN.into())),
            Act::Starts => "starts".into(),
            Act::Resumes => "resumes".into(),
            Act::IsStopped => "meets its cancellation".into(),
            Act::Spawns(task) => format!("spawns {}", self.name(*task)),
            Act::Calls(task) => format!("calls {}", self.name(*task)),
            Act::Wakes(task) if happening.task.is_none() => format!("wakes {}", self.name(*task)),
            Act::Wakes(task) => format!("wakes {}{}", self.name(*task), self.means_of_waking(happening.span)),
            Act::Cancels(task) if happening.task == Some(*task) => "is cancelled".into(),
            Act::Cancels(task) => format!("cancels {}", self.name(*task)),
            Act::Prints(text) if self.is_real() => {
                format!("prints {}", quoted(&cut(text.strip_suffix('\n').unwrap_or(text), 2 * LONGEST_PRINT)))
            }
            Act::Prints(text) => format!("prints {}", quoted(&cut(text, LONGEST_PRINT))),
            Act::Reads(variable) => format!("reads {}", assignment(variable)),
            Act::Writes(variable) => format!("sets {}", assignment(variable)),
            Act::Uses(kind, site) => self.usage(kind, site),
            Act::Tries(branch) => {
                format!("tries branch {} of {} first", branch + 1, self.code(happening.span).unwrap_or("a race".into()))
            }
            Act::Chooses(operand) => format!("chooses {}", self.code(Some(*operand)).unwrap_or_default()),
            Act::SetsTimer(delay) => format!("sets a timer of {}", self.time(*delay)),
            Act::Fires(Work::Job(_, Some(origin))) => format!("fires for {}", self.origin(origin)),
            Act::Fires(Work::Task(task)) => format!("fires for {}", self.name(*task)),
            Act::Fires(_) => "fires".into(),
            Act::Meets(error) => format!("gets {}", safe(error)),
            Act::Acquires(name) => format!("acquires {}", self.lock(*name)),
            Act::Releases(name) => format!("releases {}", self.lock(*name)),
            Act::Sends(channel) => format!("sends on {}", self.code(Some(*channel)).unwrap_or_default()),
            Act::Receives(channel) => format!("receives from {}", self.code(Some(*channel)).unwrap_or_default()),
            Act::LinesUp => format!("gets in line for {}", self.contested(happening).unwrap_or("a lock".into())),
            Act::GivesUp(name) => format!("stops waiting for {}", self.lock(*name)),
            Act::HandsOver(claim) => self.handing_over(claim),
            Act::Waits(_) if let Some(lock) = self.contested(happening) => format!("waits for {lock}"),
            Act::Blocks if let Some(lock) = self.contested(happening) => {
                format!("{} {lock}", self.way_of_blocking(happening.task.unwrap_or_default(), happening.span))
            }
            Act::Throws(Some(error)) => format!("raises {}", safe(error)),
            Act::Throws(None) => "throws".into(),
            Act::Catches(error) => format!("catches {}", safe(error)),
            Act::Waits(wait) => self.wait(happening.task.unwrap_or_default(), wait, happening.span),
            Act::Blocks if self.is_real() => self.blocking(happening.task.unwrap_or_default(), happening.span),
            Act::Blocks => "blocks its thread".into(),
            Act::Takes(ticks) if self.is_real() => format!("blocks for {}", self.time(*ticks)),
            Act::Takes(ticks) => format!("takes {}", text::counted(*ticks as usize, "tick")),
            Act::Yields if self.is_real() => "lets other tasks run".into(),
            Act::Yields => "yields".into(),
            Act::Returns(None) => "ends".into(),
            Act::Returns(Some(value)) => format!("returns {}", safe(value)),
            Act::Fails(None) => "ends cancelled".into(),
            Act::Fails(Some(error)) => format!("fails with {}", safe(error)),
            Act::Exits => "ends the program".into(),
            Act::Aborts if self.is_real() => "ends the program with an error".into(),
            Act::Aborts => "ends the program abruptly".into(),
            Act::Applies if self.is_real() && happening.task.is_none() && is_injecting(happening.rule) => {
                "holds off".into()
            }
            Act::Applies => self.progress(happening),
        }
    }

    /// What there is to say of a step that has no effect to tell of.
    fn progress(&self, happening: &Happening) -> String {
        let is_at = |words: &[&str]| words.iter().any(|word| self.written(happening.span).starts_with(word));
        let is_defined =
            ["fn", "def", "class", "let", "(define"].iter().any(|word| self.is_after(word, happening.span));
        match (happening.task, self.code(happening.span)) {
            (None, _) => "does its own bookkeeping".into(),
            _ if self.is_real() => "goes on".into(),
            (Some(TaskId::ROOT), Some(code)) if happening.rule == &lc::WRITE && is_defined => format!("defines {code}"),
            (Some(TaskId::ROOT), code) if code.is_none() && happening.rule != &lc::EVALUATE || is_at(&DEFINITIONS) => {
                "does the runtime's bookkeeping".into()
            }
            (_, Some(code)) if is_at(&["with "]) => format!("checks on {code}"),
            (_, Some(code)) if !is_at(&DEFINITIONS) => format!("goes on with {code}"),
            _ => "goes on".into(),
        }
    }

    /// The deeds that JavaScript has words of its own for.
    fn deed_in_node(&self, happening: &Happening) -> Option<String> {
        let awaited = || self.code(happening.span).unwrap_or("a value".into());
        Some(match &happening.act {
            Act::Wakes(task) => format!("queues a microtask to resume {}", self.name(*task)),
            Act::Resumes => "resumes, as a microtask".into(),
            Act::Applies if happening.rule == &DUE_OR_NOT => "looks whether a timer is due".into(),
            Act::Applies if happening.rule == &SETTLED => "has run all the microtasks".into(),
            Act::Yields => format!("awaits {}, and is queued at once", awaited()),
            Act::Waits(Wait::Runtime) => "yields".into(),
            Act::Waits(Wait::Object(_)) => format!("awaits {}", awaited()),
            Act::Waits(Wait::Task(task)) => format!("awaits {}", self.name(*task)),
            Act::Throws(Some(error)) => format!("throws {}", safe(error)),
            Act::Fails(Some(error)) => format!("rejects with {}", safe(error)),
            Act::Fires(Work::Job(_, Some(origin))) => format!("reaches the time of {}", self.code(origin.span)?),
            _ => return None,
        })
    }

    pub(super) fn sentence(&self, step: &Step, happening: &Happening) -> String {
        format!("{} {}", self.actor(step, happening), self.deed(happening))
    }

    /// How a task or a thread of real code is blocked at a place.
    fn blocking(&self, task: TaskId, span: Option<Span>) -> String {
        match self.code(span) {
            None if task == TaskId::ROOT => "waits for its threads before it can exit".into(),
            None => "blocks".into(),
            Some(code) => format!("{} {code}", self.way_of_blocking(task, span)),
        }
    }

    fn way_of_blocking(&self, task: TaskId, span: Option<Span>) -> &'static str {
        // Rust's `main` holds its thread whenever it awaits, which is no more than waiting to its programmer.
        let written = self.written(span);
        let is_macro = |name: &str| name.ends_with("select") || name.ends_with("join");
        if written.ends_with(".await") || written.split_once('!').is_some_and(|(name, _)| is_macro(name)) {
            "waits for"
        } else if self.is_real() && task != TaskId::ROOT && !self.trace.tasks[task.0].is_thread {
            "blocks the event loop on"
        } else {
            "blocks on"
        }
    }

    fn origin(&self, origin: &Origin) -> String {
        if self.is_real() && *origin == (Origin { task: TaskId::ROOT, span: None }) {
            return "the runtime's shutdown".into();
        }
        let code = self.code(origin.span).map(|code| format!("{code} in "));
        code.unwrap_or_default() + &self.name(origin.task)
    }

    /// What a task at a place waits for, as a noun.
    pub(super) fn awaited(&self, wait: &Wait, span: Option<Span>) -> String {
        match wait {
            Wait::Task(task) => self.name(*task),
            Wait::Children(tasks) if (1..=MOST_CHILDREN).contains(&tasks.len()) => {
                let names = Vec::from_iter(tasks.iter().map(|&task| self.name(task)));
                if self.is_real() { listed(&names) } else { names.join(", ") }
            }
            Wait::Children(tasks) => format!("its {} tasks", tasks.len()),
            Wait::Runtime if self.is_for_node() && span.is_some() => "its `next`".into(),
            Wait::Runtime if self.is_real() => "the loop".into(),
            Wait::Runtime => "the runtime".into(),
            Wait::Io | Wait::Object(_) => match self.code(span) {
                Some(code) if code.starts_with("async for ") => "the next item".into(),
                Some(_) if self.is_real() && self.is_after("async for", span) => "the next item".into(),
                Some(code) if self.is_real() && code.contains(") as ") => {
                    code.split(" as ").next().unwrap_or(&code).into()
                }
                Some(code) if code == "select" => "one of its cases".into(),
                code => code.unwrap_or("I/O".into()),
            },
        }
    }

    fn wait(&self, task: TaskId, wait: &Wait, span: Option<Span>) -> String {
        // A task that runs a real library's function has no place of its own, but only the one where it was made.
        let member = &self.trace.tasks[task.0];
        if self.is_real()
            && matches!(wait, Wait::Io | Wait::Object(_))
            && (member.in_library && member.span == span || self.code(span).is_none())
        {
            return "waits".into();
        }
        format!("waits for {}", self.awaited(wait, span))
    }

    pub(super) fn status(&self, task: &TaskView) -> String {
        let status = match &task.status {
            Status::Running(_) if self.is_real() && task.blocks => self.blocking(task.task, task.span),
            Status::Running(_) if self.is_real() => "is running".into(),
            Status::Running(thread) if task.blocks => format!("blocks {thread}"),
            Status::Running(thread) => format!("runs on {thread}"),
            Status::Calling(callee) => format!("is calling {}", self.name(*callee)),
            Status::Ready => "is ready".into(),
            Status::Waiting(wait) => self.wait(task.task, wait, task.span),
        };
        status + if task.cancelled { ", cancelled" } else { "" }
    }

    /// A timer or a job. Its task comes first, so that it still shows where there is little room.
    pub(super) fn work(&self, work: &Work) -> String {
        match *work {
            Work::Task(task) => self.name(task),
            _ if self.is_injected(work) => INJECTED.into(),
            Work::Job(_, origin) if self.is_for_node() => {
                let (task, place) = (work.task().filter(|&own| own != TaskId::ROOT), origin.and_then(|own| own.span));
                let named = self.code(place).zip(self.line(place));
                let callback = named.map_or(BUILT_IN.into(), |(code, line)| format!("{code} (line {line})"));
                task.map(|task| self.name(task) + ": ").unwrap_or_default() + &callback
            }
            Work::Job(_, Some(origin)) => match self.code(origin.span) {
                Some(code) => format!("{}: {code}", self.name(origin.task)),
                None => self.origin(&origin),
            },
            Work::Chore(_, task) => format!("{}: a callback", self.name(task)),
            Work::Job(_, None) if self.is_real() => "a callback".into(),
            Work::Job(_, None) => "a callback of the runtime's".into(),
        }
    }

    /// The same for one in the queue, where a timer is once it has fired.
    pub(super) fn ready(&self, work: &Work) -> String {
        let is_timer = matches!(work, Work::Job(_, Some(_))) && !self.is_for_node() && !self.is_injected(work);
        self.work(work) + if is_timer { " is due" } else { "" }
    }

    /// The outcome, or what has been printed so far.
    pub(super) fn outcome(&self) -> String {
        match self.trace.ending.clone() {
            Some(ending) if self.is_real() => format!("it {}", lines::ending(&ending)),
            Some(ending) => text::outcome(&Outcome { output: self.trace.output.clone(), ending }),
            None if self.is_real() => "none so far".into(),
            None => format!("{} so far", text::output(&self.trace.output)),
        }
    }
}
