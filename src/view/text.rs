//! Colours, numbers and phrases that every report shares.

use std::collections::BTreeSet;
use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::explore::{Count, Outcome, Repetition, Stop, quoted};
use crate::syntax::{Error, Source, Span, is_hidden};
use crate::tower::{Clock, Data, Ending, Fault, Settings};

/// Headings and the names of models.
pub const STRONG: Style = Style::new().bold();
/// Remarks.
pub const FAINT: Style = Style::new().dimmed();
/// A yes, or an outcome that is on time.
pub const GOOD: Style = AnsiColor::Green.on_default();
/// A no, or an ending other than a value.
pub const BAD: Style = AnsiColor::Red.on_default();
/// An incomplete answer.
pub const UNSURE: Style = AnsiColor::Yellow.on_default();

/// A text of more characters than this loses its middle.
const LONGEST: usize = 240;
const KEPT_AT_EACH_END: usize = 18;
const FAULTS_SHOWN: usize = 3;
const REPETITIONS_SHOWN: usize = 4;

/// A text in a style.
pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A number with commas between its thousands.
pub fn number(number: impl Display) -> String {
    let digits = number.to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `1 state`, `1,024 states`.
pub fn counted(count: impl Into<Count>, noun: &str) -> String {
    match count.into() {
        Count::Infinite => format!("infinitely many {noun}s"),
        one if one == 1.into() => format!("1 {noun}"),
        many => format!("{} {noun}s", number(many)),
    }
}

/// Microseconds, which are the ticks of real code, as seconds with no more digits than they need.
pub fn seconds(micros: i64) -> String {
    let fraction = format!(".{:06}", (micros % 1_000_000).abs());
    format!("{}{}", micros / 1_000_000, fraction.trim_end_matches('0').trim_end_matches('.'))
}

/// A name from outside, such as a path, with anything that could steer a terminal escaped.
pub fn safe(text: &str) -> String {
    escape_where(text, is_hidden)
}

/// A text for XML or HTML, in an element or between double quotes.
pub fn markup(text: &str) -> String {
    for_xml(&safe(text)).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A text with every character escaped that XML cannot hold, even as an entity.
pub(super) fn for_xml(text: &str) -> String {
    escape_where(text, |c| c < ' ' && !matches!(c, '\t' | '\n' | '\r') || matches!(c, '\u{fffe}' | '\u{ffff}'))
}

fn escape_where(text: &str, unsafe_to_show: impl Fn(char) -> bool) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        if unsafe_to_show(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

/// A program's output for a terminal: its lines and tabs stay, but it cannot steer it or flood it.
pub fn screenful(output: &str) -> String {
    const KEPT: usize = 32 << 10;
    let safe = |text| escape_where(text, |c| c.is_control() && !matches!(c, '\n' | '\t'));
    match ends(output, 2 * KEPT, KEPT) {
        Some((head, tail, length)) => format!("{}\n… ({length} in all)\n{}", safe(head), safe(tail)),
        None => safe(output),
    }
}

/// The two ends of a text that is too long to show, and its length.
fn ends(text: &str, longest: usize, kept: usize) -> Option<(&str, &str, String)> {
    text.chars().nth(longest)?;
    let (head, tail) = (text.char_indices().nth(kept)?.0, text.char_indices().nth_back(kept - 1)?.0);
    Some((&text[..head], &text[tail..], counted(text.chars().count(), "character")))
}

/// An output in quotes, without its middle if it is huge.
pub fn output(output: &str) -> String {
    match ends(output, LONGEST, KEPT_AT_EACH_END) {
        Some((head, tail, length)) => format!("{}…{} ({length})", quoted(head), quoted(tail)),
        None => quoted(output),
    }
}

/// An ending, without the middle of its value if that is huge.
pub fn ending(ending: &Ending) -> String {
    brief(&ending.notation())
}

/// A text made [`safe`], without its middle if it is huge.
pub fn brief(text: &str) -> String {
    safe(&ends(text, LONGEST, KEPT_AT_EACH_END).map_or_else(|| text.into(), |(head, tail, _)| format!("{head}…{tail}")))
}

/// An outcome as a test would write it, unless it is huge.
pub fn outcome(outcome: &Outcome) -> String {
    match &outcome.ending {
        Ending::Value(Data::Void) => output(&outcome.output),
        other => format!("{} {}", output(&outcome.output), ending(other)),
    }
}

/// What follows `forever` if a run then goes on printing: ` repeating "a"`.
pub fn repeats(repetitions: &BTreeSet<Repetition>) -> String {
    let first_few = |phrases: &mut dyn Iterator<Item = String>, joint: &str| {
        let shown: Vec<_> = phrases.take(REPETITIONS_SHOWN).collect();
        shown.join(joint) + &phrases.next().map(|_| format!("{joint}…")).unwrap_or_default()
    };
    let phrase = |texts: &Repetition| match &texts[..] {
        [] => "nothing".to_owned(),
        [text] => output(text),
        _ => format!("a mix of {}", first_few(&mut texts.iter().map(|text| output(text)), " and ")),
    };
    if repetitions.iter().all(Vec::is_empty) {
        return String::new();
    }
    format!(" repeating {}", first_few(&mut repetitions.iter().map(phrase), " or "))
}

/// The style of an outcome that ends in this way: `normal` for a value.
pub fn style_of(ending: &Ending, normal: Style) -> Style {
    if matches!(ending, Ending::Value(_)) { normal } else { BAD }
}

/// What an outcome needs if it is not on time.
pub fn only_late(clock: Clock) -> &'static str {
    if clock == Clock::Busy { "only on a busy machine" } else { "only if I/O is late" }
}

/// `late clock`, `exact clock, 2 workers`.
pub fn settings(settings: Settings) -> String {
    let workers = settings.workers.map_or(String::new(), |count| format!(", {}", counted(count, "worker")));
    format!("{} clock{workers}", settings.clock.name())
}

/// The remark under a list that `--limit` has cut short.
pub fn first_only(shown: usize) -> String {
    paint(FAINT, format_args!("These are the first {}; --limit N lists more.", number(shown)))
}

/// The lines that mark a search as incomplete, and say what to do about it.
pub fn incomplete(stop: Stop) -> String {
    let advice = "If the program is too large to search, `awaitlab sample` tries random runs.";
    stopped(stop) + &if matches!(stop, Stop::Time | Stop::Memory) { paint(FAINT, advice) + "\n" } else { String::new() }
}

/// The line that marks an answer as incomplete.
pub fn stopped(stop: Stop) -> String {
    let advice = match stop {
        Stop::Time => "; --max-seconds raises it",
        Stop::Memory => "; --max-memory raises it",
        Stop::TooLarge => ";\nno flag allows a string over 256 MiB, or a result over 2,097,152 parts or 1,000 deep",
        Stop::Interrupted | Stop::Refused | Stop::StandIn => "",
        Stop::Sample => {
            let words = "sample: a random choice has too many values to try them all, so only a few were.\n\
                Every outcome here is real, and there may be others.";
            return paint(UNSURE, words) + "\n";
        }
        Stop::Answered => ";\nthere may be more differences, and shorter ones",
    };
    incomplete_because(format_args!("{stop}{advice}"))
}

/// The same, for any cause.
pub fn incomplete_because(cause: impl Display) -> String {
    paint(UNSURE, format_args!("incomplete: {cause}")) + "\n"
}

/// A report under the lines that say it is incomplete, if it is.
pub fn headed(warning: Option<String>, report: String) -> String {
    match warning {
        Some(warning) => warning + "\n" + &report,
        None => report,
    }
}

/// `line 3`, or for a place in a library, `barrier.await:3`.
pub fn line(source: &Source, span: Span) -> String {
    let (line, _) = source.line_column(span);
    if span.is_in_library() { format!("{}:{line}", safe(&source.file_of(span).0.name)) } else { format!("line {line}") }
}

/// A fault, with its places and its advice.
pub fn fault(fault: &Fault) -> Error {
    let (cause, advice) = fault.cause_and_advice();
    let notes = Vec::from_iter(fault.within.map(|span| (span, "in the library, here".into())));
    Error { notes, help: advice.map(Into::into), ..Error::new(fault.span, cause) }
}

/// The place of each of the first few faults among some endings, with a blank line before it.
pub fn faults<'a>(source: &Source, endings: impl IntoIterator<Item = &'a Ending>) -> String {
    let mut faults: Vec<_> = endings
        .into_iter()
        .filter_map(|ending| if let Ending::Fault(fault) = ending { Some(fault) } else { None })
        .collect();
    faults.sort();
    faults.dedup_by_key(|fault| fault.span);
    let shown = faults.iter().take(FAULTS_SHOWN).map(|&own| fault(own));
    let mut text: String = shown.map(|error| format!("\n{}\n", source.render_as("fault", &error, true))).collect();
    if faults.len() > FAULTS_SHOWN {
        text += &format!("\nand faults at {}\n", counted(faults.len() - FAULTS_SHOWN, "other place"));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_in_thousands() {
        assert_eq!([0, 999, 1000, 81_729_648_000u64].map(number), ["0", "999", "1,000", "81,729,648,000"]);
    }

    #[test]
    fn times_have_no_needless_digits() {
        assert_eq!([0, 1, 250_000, 10_000_000].map(seconds), ["0", "0.000001", "0.25", "10"]);
    }

    #[test]
    fn odd_characters_are_visible_and_harmless() {
        assert_eq!(output("é\n\u{1b}[2J\u{202e}\u{a0}\u{9b}"), r#""é\n\u001b[2J\u202e\u00a0\u009b""#);
        assert_eq!(screenful("a\tb\n\u{1b}[2J"), "a\tb\n\\u{1b}[2J");
    }

    #[test]
    fn a_huge_output_loses_its_middle() {
        let end = "é".repeat(KEPT_AT_EACH_END);
        assert_eq!(output(&"é".repeat(5000)), format!("\"{end}\"…\"{end}\" (5,000 characters)"));
    }
}
