//! What is drawn for each happening.

use super::Plan;
use super::svg::{Arrow, INK, Ink, MUTED, Picture, Point, RED, Symbol, text_width};
use crate::explore::quoted;
use crate::explore::trace::Act;
use crate::view::trace::Told;
use crate::view::trace::rows::{Phase, Row};
use crate::view::trace::words::{assignment, cut};

const LONGEST_LABEL: usize = 22;
/// The width of a column in which a task only starts, resumes or suspends.
pub(super) const TURN: i32 = 14;

enum Mark {
    /// Only room, of this width.
    Gap(i32),
    Print(String),
    /// A dot with words above it.
    Note(String, Ink),
    /// The end of a task, with its exception above it.
    Failure(String),
    Symbol(Symbol),
}

fn mark(told: &Told, row: &Row) -> Mark {
    let note = |text: String, ink| Mark::Note(cut(&text, LONGEST_LABEL), ink);
    match &row.happening.act {
        Act::Prints(text) => {
            let text = text.strip_suffix('\n').filter(|_| told.is_real()).unwrap_or(text);
            let quoted = quoted(&cut(text, LONGEST_LABEL));
            let blank = text.trim().is_empty();
            Mark::Print(if blank { quoted } else { quoted[1..quoted.len() - 1].into() })
        }
        Act::Reads(variable) => note(format!("read {}", variable.value), MUTED),
        Act::Writes(variable) => note(assignment(variable), INK),
        Act::Uses(..) | Act::Chooses(_) | Act::Sends(_) | Act::Receives(_) => note(told.deed(row.happening), MUTED),
        Act::Blocks => note("blocks".into(), INK),
        Act::Takes(ticks) => note(format!("takes {}", told.time(*ticks)), INK),
        Act::Runs(callback) => note(told.line(*callback).map_or("·".into(), |line| format!("line {line}")), MUTED),
        Act::Acquires(name) => note(format!("acquires {}", told.lock(*name)), MUTED),
        Act::Releases(name) => note(format!("releases {}", told.lock(*name)), MUTED),
        Act::HandsOver(claim) => note(format!("hands over {}", told.lock(claim.name)), MUTED),
        Act::LinesUp => note("gets in line".into(), MUTED),
        Act::GivesUp(_) => note("leaves the line".into(), MUTED),
        Act::Throws(None) => note("throw".into(), RED),
        Act::Throws(Some(error)) if told.is_for_node() => note(format!("throw {error}"), RED),
        Act::Throws(Some(error)) => note(format!("raise {error}"), RED),
        Act::Meets(error) => note(error.clone(), RED),
        Act::Catches(error) if told.is_real() && !told.is_for_node() => note(format!("except {error}"), INK),
        Act::Catches(error) => note(format!("catch {error}"), INK),
        Act::Fires(_) => Mark::Symbol(Symbol::Timer),
        Act::Cancels(_) => Mark::Symbol(Symbol::Cross),
        Act::Returns(_) | Act::Exits => Mark::Symbol(Symbol::Done),
        Act::Fails(None) => Mark::Symbol(Symbol::Stopped),
        Act::Fails(Some(error)) if told.is_real() => Mark::Failure(cut(error, LONGEST_LABEL)),
        Act::Fails(Some(_)) | Act::Aborts => Mark::Symbol(Symbol::Failed),
        Act::SetsTimer(_) => Mark::Gap(4),
        Act::Spawns(_) | Act::Calls(_) | Act::Wakes(_) => Mark::Gap(18),
        _ => Mark::Gap(TURN),
    }
}

impl Plan<'_> {
    pub(super) fn width(&self, row: &Row) -> i32 {
        match mark(self.told, row) {
            Mark::Gap(width) => width,
            Mark::Print(text) => Picture::print_width(&text) + 6,
            Mark::Note(text, _) | Mark::Failure(text) => text_width(&text, 11) + 8,
            Mark::Symbol(_) => 22,
        }
    }

    /// The lane that a row's mark is on.
    pub(super) fn lane_of(&self, row: &Row) -> Option<usize> {
        let task = match &row.happening.act {
            Act::Fires(timer) => timer.task(),
            Act::Cancels(task) => Some(*task),
            _ => row.happening.task,
        };
        task.map(|task| task.0).filter(|&lane| lane < self.lanes)
    }

    pub(super) fn draw_arrow(&self, picture: &mut Picture, index: usize) {
        let row = &self.rows[index];
        let (Some(from), Some(to)) = (row.happening.task, row.target()) else { return };
        let arrow = match row.happening.act {
            Act::Wakes(_) => Arrow::Wake,
            Act::Cancels(_) => Arrow::Cancel,
            _ => Arrow::Spawn,
        };
        if from != to && from.0.max(to.0) < self.lanes {
            let (x, clear) = (self.x(index), if from < to { 9 } else { -9 });
            picture.titled(&self.tip(row), |picture| {
                picture.arrow((x, self.y(from.0) + clear * 2 / 3), (x, self.y(to.0) - clear), arrow);
            });
        }
    }

    pub(super) fn draw_mark(&self, picture: &mut Picture, index: usize) {
        let row = &self.rows[index];
        let Some(lane) = self.lane_of(row) else { return };
        let ((x, y), ink) = ((self.x(index), self.y(lane)), Ink::of(lane));
        if let Some(label) = self.wait_label(row) {
            picture.titled(&self.tip(row), |picture| picture.note((x + 7, y - 7), &label, MUTED, "start"));
        }
        match mark(self.told, row) {
            Mark::Gap(_) => {}
            Mark::Print(text) => picture.titled(&self.tip(row), |picture| picture.print((x, y), &text, ink)),
            Mark::Note(text, own) => picture.titled(&self.tip(row), |picture| {
                picture.symbol((x, y), Symbol::Dot, ink);
                picture.note((x, y - 12), &text, own, "middle");
            }),
            Mark::Failure(error) => picture.titled(&self.tip(row), |picture| {
                picture.symbol((x, y), Symbol::Failed, ink);
                picture.note((x, y - 12), &error, RED, "middle");
            }),
            Mark::Symbol(symbol) => picture.titled(&self.tip(row), |picture| picture.symbol((x, y), symbol, ink)),
        }
    }

    fn tip(&self, row: &Row) -> String {
        let line = self.told.line(row.happening.span).map(|line| format!(", line {line}")).unwrap_or_default();
        format!(
            "{} (step {}{line})",
            self.told.sentence(row.step, row.happening),
            self.told.trace.earlier.steps + row.number
        )
    }
}

/// A key to the spans, arrows and symbols, in a row.
pub(super) fn legend(picture: &mut Picture, (mut x, y): Point) {
    let mut entry = |label: &str, width: i32, draw: &dyn Fn(&mut Picture, i32)| {
        draw(picture, x);
        picture.note((x + width + 6, y + 4), label, MUTED, "start");
        x += width + text_width(label, 11) + 20;
    };
    let phases = [Phase::Running, Phase::Calling, Phase::Ready, Phase::Waiting];
    for (label, phase) in ["running", "calling", "ready", "waiting"].into_iter().zip(phases) {
        entry(label, 22, &|picture, x| picture.span((x, x + 22), y, phase, MUTED));
    }
    for (label, arrow) in [("spawn", Arrow::Spawn), ("wake", Arrow::Wake), ("cancel", Arrow::Cancel)] {
        entry(label, 22, &|picture, x| picture.arrow((x, y), (x + 22, y), arrow));
    }
    entry("timer", 14, &|picture, x| picture.symbol((x + 7, y), Symbol::Timer, MUTED));
}
