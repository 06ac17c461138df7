//! A trace in a terminal: a line for each happening, beside a lane for each task.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::Told;
use super::rows::{MOST_LANES, Phase, Row, rows};
use super::words::{assignment, gist};
use crate::explore::trace::Act;
use crate::tower::Ending;
use crate::tower::inspect::{Configuration, TaskId, TaskView, Variable, Work};
use crate::tower::javascript::{IMMEDIATE, MICROTASK, TICK};
use crate::view::text::{self, BAD, FAINT, GOOD, STRONG, UNSURE, counted, paint};

/// Sentences that are longer than this push their rule out of its column.
const WIDEST_SENTENCE: usize = 44;

/// How much a trace shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail {
    /// The runtime's own steps too, and the rule of each step.
    pub every_step: bool,
    /// The configuration after each step.
    pub configurations: bool,
}

pub(super) fn style_of(task: Option<TaskId>) -> Style {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Yellow};
    match task {
        None | Some(TaskId::ROOT) => Style::new(),
        Some(TaskId(number)) => [Blue, Magenta, Cyan, Yellow, Green][(number - 1) % 5].on_default(),
    }
}

pub(super) fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

impl Told<'_> {
    /// The trace as lanes, and then how it ends.
    pub fn lanes(&self, detail: Detail) -> String {
        let (trace, rows) = (self.trace, rows(self.trace, detail.every_step));
        let cells = |row: &Row| {
            let thread = row.step.thread.map(|thread| thread.to_string());
            let line = self.line(row.happening.span).map(|line| line.to_string());
            [
                row.number.to_string(),
                self.time(row.step.after.clock),
                thread.unwrap_or_default(),
                line.unwrap_or_default(),
            ]
        };
        let headings = ["step", "t", "thread", "line"].map(String::from);
        let widest = |at: usize| rows.iter().map(|row| cells(row)[at].len()).fold(headings[at].len(), usize::max);
        let [a, b, c, d] = [0, 1, 2, 3].map(widest);
        let columns = |[step, time, thread, line]: &[String; 4]| match self.is_real() {
            // Each thread of real code has a lane of its own.
            true => format!("{step:>a$}  {time:>b$}  {line:>d$}  "),
            false => format!("{step:>a$}  {time:>b$}  {thread:c$}  {line:>d$}  "),
        };
        let sentences = rows.iter().map(|row| self.sentence(row.step, row.happening).width());
        let room = sentences.filter(|&width| width <= WIDEST_SENTENCE).max().unwrap_or(0);

        let (name, model) = (text::safe(&self.source.name), text::safe(&trace.model));
        let settings = paint(FAINT, format_args!("({})", text::settings(trace.settings)));
        let mut out = format!("{} under {} {settings}\n\n", paint(STRONG, name), paint(STRONG, model));
        let (lanes, margin) = (trace.tasks.len().min(MOST_LANES), " ".repeat(columns(&headings).len()));
        for lane in 0..lanes {
            let stems: String = (0..lane).map(|other| paint(style_of(Some(TaskId(other))), "╎ ")).collect();
            let label = paint(style_of(Some(TaskId(lane))), format_args!("╭ {}", self.name(TaskId(lane))));
            let left = if lane + 1 == lanes { paint(FAINT, columns(&headings)) } else { margin.clone() };
            let _ = writeln!(out, "{left}{stems}{label}");
        }
        for (index, row) in rows.iter().enumerate() {
            let mut own = cells(row);
            if index > 0 && rows[index - 1].number == row.number {
                own[..3].fill(String::new());
            }
            let (actor, deed) = (self.actor(row.step, row.happening), self.deed(row.happening));
            let (gap, rule) = (padding(&format!("{actor} {deed}"), room), row.happening.rule);
            let (actor, deed) = (paint(style_of(row.happening.task), actor), paint(emphasis(&row.happening.act), deed));
            let about = if row.happening.act == Act::Applies { format!(": {}", gist(rule)) } else { String::new() };
            let remark = paint(FAINT, format_args!("{}{about}", rule.name));
            let remark = if detail.every_step && !self.is_real() { format!("{gap}  {remark}") } else { String::new() };
            let _ = writeln!(out, "{}{} {actor} {deed}{remark}", paint(FAINT, columns(&own)), graph(row));
            if detail.configurations && rows.get(index + 1).is_none_or(|next| next.number != row.number) {
                let stems: String =
                    row.phases.iter().enumerate().map(|(lane, &phase)| stem(lane, phase) + " ").collect();
                out += &self.configuration(&row.step.after, &format!("{margin}{stems}   "));
            }
        }
        out + &self.conclusion()
    }

    fn conclusion(&self) -> String {
        let (trace, mut out) = (self.trace, String::from("\n"));
        let steps = counted(trace.steps.len(), "step");
        match (&trace.ending, trace.goes_on) {
            (Some(Ending::Forever), _) => out += &format!("{}\n", paint(FAINT, "… and so on, for ever")),
            (_, true) => out += &format!("{}\n", paint(UNSURE, format_args!("… the run goes on past these {steps}"))),
            (ending, false) => {
                let verb = if *ending == Some(Ending::Deadlock) { "stuck:" } else { "cut off:" };
                let left = trace.configuration(trace.steps.len()).tasks.iter();
                let is_told = |task: &&TaskView| task.task != TaskId::ROOT || self.is_real() && task.blocks;
                for task in left.filter(is_told).take(MOST_LANES) {
                    let line = self.line(task.span).filter(|_| self.is_real()).map(|line| format!(", on line {line}"));
                    let _ = writeln!(
                        out,
                        "{} {} {}{}",
                        paint(FAINT, verb),
                        self.name(task.task),
                        self.status(task),
                        line.unwrap_or_default()
                    );
                }
            }
        }
        if trace.tasks.len() > MOST_LANES {
            let _ = writeln!(out, "{}", paint(FAINT, format_args!("only the first {MOST_LANES} tasks have lanes")));
        }
        let style = trace.ending.as_ref().map_or(UNSURE, |ending| text::style_of(ending, GOOD));
        let _ = writeln!(out, "{} {}", paint(FAINT, "outcome:"), paint(style, self.outcome()));
        out + &text::faults(self.source, &trace.ending)
    }

    /// (t σ Q T P), a line each, and then the tasks.
    pub(super) fn configuration(&self, state: &Configuration, indent: &str) -> String {
        let variables = |variables: &[Variable]| Vec::from_iter(variables.iter().map(assignment));
        let jobs = |jobs: &[Work]| Vec::from_iter(jobs.iter().map(|work| self.work(work)));
        let timers =
            state.timers.iter().map(|timer| format!("{} at {}", self.work(&timer.work), self.time(timer.deadline)));
        let threads = state.threads.iter().map(|busy| match self.is_real() {
            true => jobs(&busy.work).join(" > "),
            false => format!("{}: {}", busy.thread, jobs(&busy.work).join(" > ")),
        });
        let parts = [
            ("t", vec![self.time(state.clock)]),
            ("σ", variables(&state.store)),
            ("Q", state.queue.iter().map(|work| self.ready(work)).collect()),
            ("T", timers.collect()),
            ("P", threads.collect()),
        ];
        let parts = match parts {
            [(_, time), (_, globals), _, (_, timers), _] if self.is_for_node() => {
                let stack = state
                    .stack
                    .iter()
                    .map(|name| if name.is_empty() { "(anonymous)".into() } else { text::safe(name) });
                let mut parts = vec![("time", time), ("globals", globals), ("call stack", stack.collect())];
                parts.extend(node_queues(state).map(|(label, queue)| (label, jobs(&queue))));
                parts.into_iter().chain([("timers", timers)]).collect()
            }
            _ if self.is_real() => {
                let words = ["time", "globals", "ready", "timers", "running"].into_iter();
                words
                    .zip(parts)
                    .map(|(word, (_, entries))| (word, entries))
                    .filter(|(_, entries)| !entries.is_empty())
                    .collect()
            }
            _ => Vec::from(parts),
        };
        let (mut out, width) = (
            String::new(),
            if self.is_for_node() {
                10
            } else if self.is_real() {
                7
            } else {
                1
            },
        );
        for (label, entries) in parts {
            let entries = if entries.is_empty() { paint(FAINT, "-") } else { entries.join(", ") };
            let _ = writeln!(out, "{indent}{}  {entries}", paint(FAINT, format_args!("{label:width$}")));
        }
        let word = if self.is_for_node() { "async" } else { "tasks" };
        let mut label = if self.is_real() { paint(FAINT, word) + &" ".repeat(width - 3) } else { "   ".into() };
        let is_told =
            |task: &&TaskView| task.task != TaskId::ROOT || !task.variables.is_empty() || self.is_real() && task.blocks;
        for task in state.tasks.iter().filter(is_told) {
            let place = self.line(task.span).map(|line| format!("line {line}"));
            let remarks = Vec::from_iter(place.into_iter().chain(variables(&task.variables))).join(", ");
            let remarks = if remarks.is_empty() { remarks } else { paint(FAINT, format_args!(" ({remarks})")) };
            let name = paint(style_of(Some(task.task)), self.name(task.task));
            let _ = writeln!(out, "{indent}{label}{name} {}{remarks}", self.status(task));
            label = " ".repeat(width + 2);
        }
        out
    }
}

/// The three queues of Node's that a configuration has as one.
pub(super) fn node_queues(state: &Configuration) -> [(&'static str, Vec<Work>); 3] {
    let kind = |work: &Work| if let Work::Job(rule, _) = *work { rule } else { &MICROTASK };
    let queue = |rule| Vec::from_iter(state.queue.iter().copied().filter(|work| kind(work) == rule));
    [("next ticks", queue(&TICK)), ("microtasks", queue(&MICROTASK)), ("immediates", queue(&IMMEDIATE))]
}

fn emphasis(act: &Act) -> Style {
    match act {
        Act::Prints(_) => STRONG,
        Act::Cancels(_) | Act::IsStopped | Act::Throws(_) | Act::Meets(_) | Act::Fails(_) | Act::Aborts => BAD,
        Act::Applies => FAINT,
        _ => Style::new(),
    }
}

fn stem(lane: usize, phase: Phase) -> String {
    let glyph = match phase {
        Phase::Absent => return " ".into(),
        Phase::Running => "┃",
        Phase::Calling | Phase::Ready => "│",
        Phase::Waiting => "┊",
    };
    paint(style_of(Some(TaskId(lane))), glyph)
}

/// The lanes of one row: a dot on the task that acts, and a line from there to the task that it acts on.
fn graph(row: &Row) -> String {
    let (actor, target) = (row.happening.task.map(|task| task.0), row.target().map(|task| task.0));
    let crossed = actor.zip(target).map_or(0..0, |(from, to)| from.min(to)..from.max(to));
    let line = if matches!(row.happening.act, Act::Cancels(_)) { BAD } else { FAINT };
    let lane = |(lane, &phase): (usize, &Phase)| {
        let own = style_of(Some(TaskId(lane)));
        let glyph = match row.happening.act {
            Act::Cancels(_) if target == Some(lane) => paint(BAD, "×"),
            Act::Returns(_) | Act::Fails(_) | Act::Exits | Act::Aborts if actor == Some(lane) => paint(own, "■"),
            _ if actor == Some(lane) => paint(own, "●"),
            _ if target == Some(lane) => paint(own, "○"),
            _ if phase == Phase::Absent && crossed.contains(&lane) => paint(line, "─"),
            _ => stem(lane, phase),
        };
        glyph + &if crossed.contains(&lane) { paint(line, "─") } else { " ".into() }
    };
    row.phases.iter().enumerate().map(lane).collect()
}
