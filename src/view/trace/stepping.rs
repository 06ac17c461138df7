//! What the interactive stepper shows.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::Told;
use super::lanes::padding;
use crate::explore::trace::{Act, Happening, Reachable, Step, Stepper, Trace};
use crate::explore::{Count, Outcome};
use crate::syntax::Source;
use crate::tower::Ending;
use crate::view::lines;
use crate::view::text::{self, FAINT, GOOD, STRONG, UNSURE, paint};

/// How many happenings of one step are told in a line.
const MOST_HAPPENINGS: usize = 3;
/// The same for a step that real code has taken, which runs from one await to the next.
const MOST_IN_HINDSIGHT: usize = 12;
/// How many lines of real code's output are shown at each moment.
const LAST_LINES: usize = 3;
const MOST_OUTCOMES: usize = 12;

impl Told<'_> {
    /// What a step does, in a line.
    pub(super) fn summary(&self, step: &Step) -> String {
        self.first_deeds(step, MOST_HAPPENINGS)
    }

    fn first_deeds(&self, step: &Step, most: usize) -> String {
        let loud: Vec<_> = step.happenings.iter().filter(|happening| !happening.is_quiet()).collect();
        let told = if loud.is_empty() { step.happenings.iter().collect() } else { loud };
        let (mut summary, mut subject) = (Vec::new(), String::new());
        for happening in told.iter().take(most) {
            let (actor, deed) = (self.actor(step, happening), self.deed(happening));
            summary.push(if actor == subject { deed } else { format!("{actor} {deed}") });
            subject = actor;
        }
        summary.extend((told.len() > most).then(|| "…".into()));
        summary.join(", ")
    }

    /// A step that has been taken, in a line.
    fn hindsight(&self, step: &Step) -> String {
        if !self.is_real() {
            return self.summary(step);
        }
        let line = self.line(self.focus(step).span).map(|line| paint(FAINT, format_args!(" (line {line})")));
        self.first_deeds(step, MOST_IN_HINDSIGHT) + &line.unwrap_or_default()
    }

    /// The happening that says most about a step.
    pub(super) fn focus<'s>(&self, step: &'s Step) -> &'s Happening {
        let telling = |one: &&Happening| one.span.is_some() && !one.is_quiet() && one.act != Act::Resumes;
        step.happenings.iter().find(telling).unwrap_or(&step.happenings[0])
    }

    /// The thread and the line of a step.
    fn particulars(&self, step: &Step) -> String {
        let thread = step.thread.map(|thread| thread.to_string());
        let line = self.line(self.focus(step).span).map(|line| format!("line {line}"));
        let thread = thread.filter(|_| !self.is_real());
        Vec::from_iter([thread, line].into_iter().flatten()).join(", ")
    }
}

/// Where a stepper is: the steps since number `since`, the configuration, and the moves that are possible.
pub fn moment(source: &Source, stepper: &Stepper, since: usize) -> String {
    let (trace, mut out) = (stepper.trace(), stepper.trace().stop.map(text::stopped).unwrap_or_default());
    let told = Told::new(source, trace);
    for (number, step) in (1..).zip(&trace.steps).skip(since) {
        if !told.is_real() || number == since + 1 || !step.happenings.iter().all(Happening::is_quiet) {
            let _ = writeln!(out, "{} {}", paint(FAINT, format_args!("step {number}:")), told.hindsight(step));
        }
    }
    let place = match trace.steps.len() {
        0 => "at the start".to_owned(),
        steps => format!("after step {steps}"),
    };
    let printed = match told.is_real() {
        true if trace.output.is_empty() => " nothing\n".to_owned(),
        true => format!("\n{}", lines::last(&trace.output, LAST_LINES)),
        false => format!(" {}\n", text::output(&trace.output)),
    };
    let _ = write!(out, "\n{}, having printed{printed}", paint(STRONG, place));
    // Nothing is left of a real process that has exited.
    if !told.is_real() || matches!(trace.ending, None | Some(Ending::Deadlock)) {
        out += &told.configuration(trace.configuration(trace.steps.len()), "  ");
    }
    if let Some(ending) = &trace.ending {
        let _ = writeln!(out, "\nthe run is over: {}", paint(text::style_of(ending, GOOD), told.outcome()));
        return out + &text::faults(source, [ending]);
    }
    out.push('\n');
    let moves = moves(source, stepper);
    let widest = moves.iter().map(|(summary, _)| summary.width()).max().unwrap_or(0);
    for (pick, (summary, particulars)) in (0..).zip(&moves) {
        let number =
            paint(STRONG, format_args!("{}{:>2}", if pick == stepper.suggestion() { '*' } else { ' ' }, pick + 1));
        let gap = if particulars.is_empty() { String::new() } else { padding(summary, widest) + "  " };
        let _ = writeln!(out, "{number}  {summary}{gap}{}", paint(FAINT, particulars));
    }
    if stepper.moves() > moves.len() {
        let _ = writeln!(out, "     and so on, up to {}", stepper.moves());
    }
    out
}

/// The summary and the particulars of each of the first moves.
fn moves(source: &Source, stepper: &Stepper) -> Vec<(String, String)> {
    let describe = |preview: &Trace| {
        let told = Told::new(source, preview);
        (told.summary(&preview.steps[0]), told.particulars(&preview.steps[0]))
    };
    stepper.previews().iter().map(describe).collect()
}

/// The first outcomes that a run can still have, to follow a label.
pub fn reachable(source: &Source, reachable: &Reachable) -> String {
    let style = |outcome: Outcome| paint(text::style_of(&outcome.ending, GOOD), text::outcome(&outcome));
    // Of real code, only what is still to come is short enough for that.
    let to_come = |rest: Outcome| {
        let prints =
            if rest.output.is_empty() { String::new() } else { format!("prints {} and ", text::output(&rest.output)) };
        paint(text::style_of(&rest.ending, GOOD), prints + &lines::ending(&rest.ending))
    };
    let mut phrases: Vec<_> = match source.syntax.is_real() {
        true => reachable.rest.outcomes.iter().take(MOST_OUTCOMES).map(to_come).collect(),
        false => reachable.iter().take(MOST_OUTCOMES).map(style).collect(),
    };
    match (reachable.rest.outcomes.count(), reachable.rest.stop) {
        (_, Some(stop)) => phrases.push(paint(UNSURE, format_args!("perhaps more, since {stop}"))),
        (Count::Infinite, _) => phrases.push("… infinitely many".into()),
        (count, _) if count > MOST_OUTCOMES.into() => phrases.push(format!("… {} in all", text::number(count))),
        _ => {}
    }
    match source.syntax.is_real() {
        true => phrases.iter().map(|phrase| format!("\n    {phrase}")).collect(),
        false => format!(" {}", phrases.join(", ")),
    }
}
