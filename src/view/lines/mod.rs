//! The outcomes of real code, whose outputs are lines: one in full, and others by where they differ from it.

mod changes;
mod files;
mod json;
mod overview;

use std::collections::BTreeSet;

use anstyle::Style;

use self::changes::{Change, changes};
pub(super) use self::files::difference;
pub use self::files::{Entry, Lineup};
pub(super) use self::overview::overview;
pub(crate) use self::overview::{usual, verdict};
use super::Page;
use super::compare::rounded;
use super::text::{self, BAD, FAINT, GOOD, STRONG, UNSURE, counted, paint};
use crate::explore::{Budget, Count, Outcome, OutcomeSet, Repetition};
use crate::tower::{Data, Ending};

/// An output of more lines than this loses its middle, even where it is shown in full.
const MOST_LINES: usize = 2000;
/// How many characters of an error's message are shown.
const LONGEST_ERROR: usize = 160;
const EXIT: &str = "SystemExit: ";
/// How many rows one difference may take, and how many of a run of lines that all come or all go are shown.
const MOST_ROWS: usize = 12;
const MOST_IN_A_RUN: usize = 4;
/// How many outcomes of a set are shown unless a limit is given, and among how many the nearest are looked for.
const USUALLY_SHOWN: usize = 4;
const CANDIDATES: usize = 256;
const BYTES_OF_CANDIDATES: usize = 1 << 20;

/// What a run goes on printing after an outcome.
pub type Repeats<'a> = &'a dyn Fn(&Outcome) -> BTreeSet<Repetition>;
pub const UNTOLD: Repeats = &|_| BTreeSet::new();

/// How a process ends, to follow its name.
pub fn ending(ending: &Ending) -> String {
    match ending {
        Ending::Value(Data::Void) => "exits normally".into(),
        Ending::Error(Data::Str(error)) if error.starts_with(EXIT) => {
            format!("fails, by calling exit({})", gist(&error[EXIT.len()..]))
        }
        Ending::Error(Data::Str(error)) => format!("fails with {}", gist(error)),
        Ending::Error(Data::Void) => "fails".into(),
        Ending::Deadlock => "hangs, with nothing left to wake it".into(),
        Ending::Forever => "runs for ever".into(),
        Ending::Fault(fault) => format!("stops: {}", text::brief(&fault.message)),
        other => format!("ends with the {}", text::ending(other)),
    }
}

/// Whether an error is the program's own choice to exit.
pub fn is_exit(error: &str) -> bool {
    error.starts_with(EXIT) || error.starts_with("exit code ")
}

/// The start of an error's first line.
pub fn gist(error: &str) -> String {
    let first = error.lines().next().unwrap_or_default();
    let kept = &first[..first.char_indices().nth(LONGEST_ERROR).map_or(first.len(), |(end, _)| end)];
    text::safe(kept) + if kept.len() < error.trim_end().len() { "…" } else { "" }
}

fn split(output: &str) -> Vec<&str> {
    output.split_inclusive('\n').collect()
}

/// A line of output, which says so if it is not a whole one.
fn shown(line: &str, style: Style) -> String {
    match line.strip_suffix('\n') {
        Some("") => String::new(),
        Some(whole) => format!(" {}", paint(style, text::screenful(whole))),
        None => format!(" {} {}", paint(style, text::screenful(line)), paint(FAINT, "(no newline)")),
    }
}

/// The first few lines of the output of a run that goes on, each after a bar.
fn first(output: &str, most: usize) -> String {
    let listing = Listing { lines: Vec::new(), digits: 0, repeats: UNTOLD };
    let rows =
        output.split_inclusive('\n').take(most).map(|line| listing.row(None, (FAINT, "│"), &shown(line, Style::new())));
    rows.chain([listing.gap("and it had not ended")]).collect()
}

/// The last few lines of an output, each after a bar.
pub fn last(output: &str, most: usize) -> String {
    let lines = split(output);
    let hidden = lines.len().saturating_sub(most);
    let listing = Listing { lines: Vec::new(), digits: 0, repeats: UNTOLD };
    let gap = (hidden > 0).then(|| listing.gap(&counted(hidden, "earlier line")));
    gap.into_iter()
        .chain(lines[hidden..].iter().map(|line| listing.row(None, (FAINT, "│"), &shown(line, Style::new()))))
        .collect()
}

/// An output that others are shown against.
pub struct Listing<'a> {
    lines: Vec<&'a str>,
    /// The width of the lines' numbers, or 0 if they have none.
    digits: usize,
    repeats: Repeats<'a>,
}

impl<'a> Listing<'a> {
    /// Its lines are numbered if others will refer to them.
    pub fn new(output: &'a str, is_numbered: bool, repeats: Repeats<'a>) -> Self {
        let lines = split(output);
        Self { digits: if is_numbered { lines.len().to_string().len() } else { 0 }, lines, repeats }
    }

    fn row(&self, number: Option<usize>, (style, mark): (Style, &str), rest: &str) -> String {
        let number = number.filter(|_| self.digits > 0).map(|number| (number + 1).to_string()).unwrap_or_default();
        let number = if self.digits > 0 { paint(FAINT, format_args!("{number:>0$} ", self.digits)) } else { number };
        format!("  {number}{}{rest}\n", paint(style, mark))
    }

    fn gap(&self, remark: &str) -> String {
        self.row(
            None,
            (FAINT, "⋮"),
            &if remark.is_empty() { String::new() } else { paint(FAINT, format_args!(" {remark}")) },
        )
    }

    /// How an outcome ends, in words.
    pub fn last_words(&self, outcome: &Outcome) -> String {
        let repeats = text::repeats(&(self.repeats)(outcome));
        let silence = if outcome.output.is_empty() && repeats.is_empty() { "prints nothing, and " } else { "" };
        let comma = if repeats.is_empty() { "" } else { "," };
        format!("{silence}{}{comma}{repeats}", ending(&outcome.ending))
    }

    fn end(&self, outcome: &Outcome) -> String {
        let words = format!(" {}", self.last_words(outcome));
        self.row(None, (FAINT, "╰"), &paint(text::style_of(&outcome.ending, GOOD), words))
    }

    /// Every line of the outcome whose output it is, and the ending.
    pub fn whole(&self, outcome: &Outcome) -> String {
        let row = |number: usize| self.row(Some(number), (FAINT, "│"), &shown(self.lines[number], Style::new()));
        let (count, half) = (self.lines.len(), MOST_LINES / 2);
        let rows: String = match count.checked_sub(MOST_LINES) {
            Some(hidden @ 1..) => {
                let gap = self.gap(&format!("{}, which --json has", counted(hidden, "more line")));
                (0..half).map(row).chain([gap]).chain((count - half..count).map(row)).collect()
            }
            _ => (0..count).map(row).collect(),
        };
        rows + &self.end(outcome)
    }

    /// The lines in which another outcome differs, each stretch with a line around it, and its ending.
    pub fn variant(&self, outcome: &Outcome) -> String {
        let all = changes(&self.lines, &split(&outcome.output));
        if all.iter().all(|(change, _)| change.is_kept()) {
            return if all.is_empty() { String::new() } else { self.gap("the same lines") } + &self.end(outcome);
        }
        let runs: Vec<_> = all.chunk_by(|a, b| std::mem::discriminant(&a.0) == std::mem::discriminant(&b.0)).collect();
        let mut rows = Vec::new();
        for (index, run) in runs.iter().enumerate() {
            if rows.len() >= MOST_ROWS && index + 1 < runs.len() {
                let left = runs[index..].iter().filter(|run| !run[0].0.is_kept()).map(|run| run.len()).sum::<usize>();
                rows.push(self.gap(&format!("and {}", counted(left, "more change"))));
                break;
            }
            let (head, tail, remark) = match run[0].0 {
                Change::Kept(_) => (usize::from(index > 0), usize::from(index + 1 < runs.len()), String::new()),
                _ => (
                    MOST_IN_A_RUN - 1,
                    0,
                    format!("and {} more", text::number(run.len().saturating_sub(MOST_IN_A_RUN - 1))),
                ),
            };
            let change = |&(change, line): &(Change, &str)| self.change(change, line);
            if run.len() <= head + tail + 1 {
                rows.extend(run.iter().map(change));
            } else {
                rows.extend(run[..head].iter().map(change));
                rows.extend((index > 0 || tail == 0).then(|| self.gap(&remark)));
                rows.extend(run[run.len() - tail..].iter().map(change));
            }
        }
        rows.concat() + &self.end(outcome)
    }

    fn change(&self, change: Change, line: &str) -> String {
        let (number, style, mark) = match change {
            Change::Kept(number) => (Some(number), FAINT, "│"),
            Change::Earlier(number) => (Some(number), UNSURE, "↑"),
            Change::Later(number) => (Some(number), UNSURE, "↓"),
            Change::Removed(number) => (Some(number), BAD, "-"),
            Change::Added => (None, GOOD, "+"),
        };
        self.row(number, (style, mark), &shown(line, style))
    }

    /// What the marks of a [variant](Self::variant) mean.
    pub fn legend() -> String {
        paint(FAINT, "Against the numbered lines: ↑ comes earlier, ↓ later, + is new, - is missing.") + "\n"
    }

    /// The first outcome of a set that ends in each way, gravest first, and then those that differ least from it.
    /// Those are taken from `within_reach`, which is as many of the set as there is time to go through.
    pub fn choose(
        &self,
        set: &OutcomeSet,
        within_reach: impl Iterator<Item = Outcome>,
        except: Option<&Outcome>,
        most: usize,
        budget: &Budget,
    ) -> Vec<Outcome> {
        let is_other = |outcome: &Outcome| Some(outcome) != except;
        let mut endings = set.endings();
        endings.retain(|&own| except.is_none_or(|base| base.ending != *own) && !matches!(own, Ending::Value(_)));
        let first = |ending: &Ending| set.ending_in(|own| own == ending, budget).0.iter().next();
        let mut chosen: Vec<_> = endings.into_iter().rev().take(most).filter_map(first).collect();

        let mut bytes = 0;
        let fits = |(index, outcome): &(usize, Outcome)| {
            bytes += outcome.output.len();
            *index < most || *index < CANDIDATES && bytes < BYTES_OF_CANDIDATES
        };
        let others = within_reach.filter(|own| is_other(own) && !chosen.contains(own));
        let mut others: Vec<_> = others.enumerate().take_while(fits).map(|(_, outcome)| outcome).collect();
        let distance =
            |own: &Outcome| changes(&self.lines, &split(&own.output)).iter().filter(|own| !own.0.is_kept()).count();
        others.sort_by_cached_key(distance);
        // Those that differ from an earlier one only in fractions, as clock readings do, say least.
        let mut shapes = BTreeSet::from_iter(except.map(shape));
        let (novel, alike): (Vec<_>, Vec<_>) = others.into_iter().partition(|own| shapes.insert(shape(own)));
        let others = novel.into_iter().chain(alike);
        chosen.extend(others);
        chosen.truncate(most);
        chosen
    }

    /// Some outcomes of a set under a heading that counts them all. The one that is shown in full may be left out.
    pub fn section(&self, heading: &str, set: &OutcomeSet, except: Option<&Outcome>, page: &Page) -> Option<String> {
        let most = page.limit.0.map_or(USUALLY_SHOWN, |_| page.limit.in_tables());
        let chosen = self.choose(set, page.list(set.iter(), |own| own), except, most, &page.budget);
        let count = match set.count() {
            Count::Finite(count) => Count::Finite(count - u8::from(except.is_some_and(|own| set.contains(own)))),
            infinite => infinite,
        };
        let mut parts = Vec::from_iter(chosen.iter().map(|outcome| self.variant(outcome)));
        let left = match &count {
            _ if chosen.is_empty() => return None,
            Count::Finite(count) => Count::Finite(count - chosen.len()),
            Count::Infinite => Count::Infinite,
        };
        if left > 0.into() {
            parts.push(paint(FAINT, format_args!("  and {} more; --limit N shows more", size(&left))) + "\n");
        }
        Some(format!(
            "{} {}\n{}",
            paint(STRONG, heading),
            paint(FAINT, format_args!("({})", outcomes(&count))),
            parts.join("\n")
        ))
    }
}

/// An outcome without the numbers that have a fraction.
fn shape(outcome: &Outcome) -> Outcome {
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let pieces = outcome.output.split_inclusive(|c| !is_numeric(c));
    let kept = pieces.map(|piece| if piece.contains('.') { piece.trim_start_matches(is_numeric) } else { piece });
    Outcome { output: kept.collect(), ending: outcome.ending.clone() }
}

fn size(count: &Count) -> String {
    if *count == Count::Infinite { "infinitely many".into() } else { rounded(count) }
}

/// `1 outcome`, `about 1.23e45 outcomes`.
fn outcomes(count: &Count) -> String {
    format!("{} outcome{}", size(count), if *count == 1.into() { "" } else { "s" })
}
