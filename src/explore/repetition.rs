//! What a run prints once it goes on for ever. That is no part of its outcome, which has only the way there.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Budget, Graph, Outcome, OutcomeSet};
use crate::tower::{Data, Ending};

/// The longest text, in bytes, that is recognised as going round and round.
const LONGEST_ROUND: usize = 1 << 20;

/// What an endless run prints again and again: no text, one, or several in an order that varies.
pub type Repetition = Vec<String>;

/// A trap's [`Repetition`], and where in it one of the trap's states is.
pub(super) type Phase = (Arc<[String]>, usize);

/// What the endless runs of a search print after their outcomes.
#[derive(Clone, Debug, Default)]
pub struct Repetitions {
    /// The outputs on the way to each trap. Its ending is an index into `phases`.
    ways: OutcomeSet,
    phases: Vec<Phase>,
}

impl Repetitions {
    /// From a search's graph, and the phase that each of some of its endings stands for.
    pub(super) fn new(graph: &Graph, traps: Vec<(u32, Phase)>, budget: &Budget) -> Self {
        if traps.iter().all(|(_, (texts, _))| texts.is_empty()) {
            return Self::default();
        }
        let mut endings = vec![Ending::Deadlock; graph.endings.len()];
        for (index, &(ending, _)) in (0..).zip(&traps) {
            endings[ending as usize] = Ending::Value(Data::Int(index));
        }
        let (ways, _) = OutcomeSet::from_graph(&Graph { endings, ..graph.clone() }, budget);
        Self { ways, phases: traps.into_iter().map(|(_, phase)| phase).collect() }
    }

    /// Each thing that a run with this outcome was seen to go on repeating. There may be none if that is nothing.
    pub fn of(&self, outcome: &Outcome) -> impl Iterator<Item = Repetition> {
        let endings = (outcome.ending == Ending::Forever).then(|| self.ways.endings_after(&outcome.output));
        endings.into_iter().flatten().filter_map(|ending| {
            let &Ending::Value(Data::Int(index)) = ending else { return None };
            let (texts, start) = &self.phases[index as usize];
            Some(texts.iter().map(|text| [&text[*start..], &text[..*start]].concat()).collect())
        })
    }
}

/// What a trap repeats, and where in that each of its states is. It gets the edges between them, from 0, in order.
pub(super) fn of_trap(states: usize, edges: &[(usize, &str, usize)]) -> (Repetition, Vec<usize>) {
    // How many bytes are printed on some way from the first state to each. Any two ways differ by whole rounds.
    let (mut printed, mut pending, mut period) = (vec![None; states], vec![(0, 0)], 0);
    while let Some((state, bytes)) = pending.pop() {
        if let Some(known) = printed[state] {
            period = greatest_common_divisor(period, usize::abs_diff(known, bytes));
            continue;
        }
        printed[state] = Some(bytes);
        let own = edges[edges.partition_point(|edge| edge.0 < state)..].iter().take_while(|edge| edge.0 == state);
        pending.extend(own.map(|&(_, text, to)| (to, bytes + text.len())));
    }
    let printed: Vec<usize> = printed.into_iter().flatten().collect();
    if let Some(round) = round(period, edges.iter().map(|&(from, text, _)| (printed[from], text))) {
        let phases = printed.iter().map(|bytes| bytes % round.len()).collect();
        return (vec![round], phases);
    }
    let texts = BTreeSet::from_iter(edges.iter().map(|edge| edge.1).filter(|text| !text.is_empty()));
    (texts.into_iter().map(String::from).collect(), vec![0; states])
}

/// The shortest text which, repeated, has each of these texts at its place, if there is one that divides the period.
fn round<'t>(period: usize, texts: impl Iterator<Item = (usize, &'t str)>) -> Option<String> {
    let mut bytes = (1..=LONGEST_ROUND).contains(&period).then(|| vec![None; period])?;
    for (start, text) in BTreeSet::from_iter(texts.map(|(start, text)| (start % period, text))) {
        (start..)
            .zip(text.bytes())
            .try_for_each(|(at, byte)| (*bytes[at % period].get_or_insert(byte) == byte).then_some(()))?;
    }
    let length =
        (1..=period).find(|&length| period.is_multiple_of(length) && bytes[length..] == bytes[..period - length])?;
    String::from_utf8(bytes[..length].iter().copied().collect::<Option<_>>()?).ok()
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
