//! An output's lines as JSON, for the playground.

use serde_json::{Value, json};

use super::changes::{Change, changes};
use super::{Listing, split};
use crate::view::text::{counted, screenful};
use crate::view::trace::cut;

/// How many rows are kept at each end of an output, and of a stretch that another output shares with the base.
const AT_EACH_END: usize = 100;
const CONTEXT: usize = 2;
const LONGEST_LINE: usize = 500;

impl Listing<'_> {
    /// A row for each line of an output, with its `mark`, its `text` and its `number` in the base. A row whose mark is
    /// `gap` says what is left out.
    pub fn json(&self, output: &str) -> Value {
        let all = changes(&self.lines, &split(output));
        let stretches = Vec::from_iter(all.chunk_by(|a, b| a.0.is_kept() == b.0.is_kept()));
        let mut rows = Vec::new();
        for (index, stretch) in stretches.iter().enumerate() {
            if rows.len() > 2 * AT_EACH_END {
                rows.push(gap(stretches[index..].iter().map(|own| own.len()).sum(), "more line"));
                break;
            }
            let is_shared = stretch[0].0.is_kept() && stretches.len() > 1;
            let (kept, noun) = if is_shared { (CONTEXT, "unchanged line") } else { (AT_EACH_END, "more line") };
            match stretch.len().saturating_sub(2 * kept) {
                0..=2 => rows.extend(stretch.iter().map(row)),
                hidden => {
                    let (head, tail) = (stretch[..kept].iter().map(row), stretch[kept + hidden..].iter().map(row));
                    rows.extend(head.chain([gap(hidden, noun)]).chain(tail));
                }
            }
        }
        rows.into()
    }
}

fn row(&(change, line): &(Change, &str)) -> Value {
    let (mark, number) = match change {
        Change::Kept(number) => ("kept", Some(number + 1)),
        Change::Earlier(number) => ("earlier", Some(number + 1)),
        Change::Later(number) => ("later", Some(number + 1)),
        Change::Removed(number) => ("removed", Some(number + 1)),
        Change::Added => ("added", None),
    };
    let text = screenful(&cut(line.strip_suffix('\n').unwrap_or(line), LONGEST_LINE));
    json!({"mark": mark, "number": number, "text": text, "is_whole": line.ends_with('\n')})
}

fn gap(lines: usize, noun: &str) -> Value {
    json!({"mark": "gap", "number": null, "text": counted(lines, noun), "is_whole": true})
}

#[test]
fn a_long_stretch_that_is_shared_is_folded_and_counted() {
    let base = String::from_iter((1..=20).map(|number| format!("{number}\n")));
    let rows = Listing::new(&base, true, super::UNTOLD).json(&(base.clone() + "new"));
    let texts = Vec::from_iter(rows.as_array().unwrap().iter().map(|row| row["text"].as_str().unwrap()));
    assert_eq!(texts, ["1", "2", "16 unchanged lines", "19", "20", "new"]);
    assert_eq!(rows[5], json!({"mark": "added", "number": null, "text": "new", "is_whole": false}));
}
