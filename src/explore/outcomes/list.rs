//! Lists a set lazily, in order.

use super::trim::label_lengths;
use super::{Outcome, OutcomeSet};
use crate::explore::Edge;

/// The outcomes of a set, in order. It may never end.
///
/// There is one depth-first pass for each length that occurs. A pass follows only edges from which an ending can
/// be reached within that length, so it never walks a path that is not part of an outcome that it has listed.
pub struct Outcomes<'a> {
    set: &'a OutcomeSet,
    label_lengths: Vec<u64>,
    length: u64,
    next_length: Option<u64>,
    output: String,
    path: Vec<Visit<'a>>,
}

struct Visit<'a> {
    edges: std::slice::Iter<'a, Edge>,
    bytes: usize,
    characters: u64,
}

impl OutcomeSet {
    /// The outcomes: shortest first, then by text, then by ending.
    pub fn iter(&self) -> Outcomes<'_> {
        Outcomes {
            set: self,
            label_lengths: label_lengths(&self.automaton),
            length: 0,
            next_length: Some(0),
            output: String::new(),
            path: Vec::new(),
        }
    }
}

impl<'a> IntoIterator for &'a OutcomeSet {
    type Item = Outcome;
    type IntoIter = Outcomes<'a>;

    fn into_iter(self) -> Outcomes<'a> {
        self.iter()
    }
}

impl Iterator for Outcomes<'_> {
    type Item = Outcome;

    fn next(&mut self) -> Option<Outcome> {
        let graph = &self.set.automaton;
        loop {
            let Some(visit) = self.path.last_mut() else {
                self.length = self.next_length.take()?;
                self.path.push(Visit { edges: graph.edges(graph.start).iter(), bytes: 0, characters: 0 });
                continue;
            };
            self.output.truncate(visit.bytes);
            match visit.edges.next() {
                None => drop(self.path.pop()),
                Some(&Edge::End(ending)) if visit.characters == self.length => {
                    return Some(Outcome {
                        output: self.output.clone(),
                        ending: graph.endings[ending as usize].clone(),
                    });
                }
                Some(Edge::End(_)) => {}
                Some(&Edge::Print { label, to }) => {
                    let characters = visit.characters + self.label_lengths[label as usize];
                    let least = characters + self.set.shortest[to as usize];
                    if least > self.length {
                        self.next_length = Some(self.next_length.map_or(least, |next| next.min(least)));
                    } else {
                        self.output.push_str(&graph.labels[label as usize]);
                        self.path.push(Visit { edges: graph.edges(to).iter(), bytes: self.output.len(), characters });
                    }
                }
            }
        }
    }
}
