//! Holds every output of a set against a regular expression at once.

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::primitives::StateID;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use rustc_hash::FxHashMap;

use super::OutcomeSet;
use super::meter::Meter;
use crate::explore::{Budget, Edge, Graph, Stop};

const SIZE_LIMIT: Option<usize> = Some(16 << 20);

/// A regular expression, in the syntax of the `regex` crate, that must match the whole of an output.
#[derive(Clone, Debug)]
pub struct Pattern {
    dfa: Box<dense::DFA<Vec<u32>>>,
    start: StateID,
}

/// Why a regular expression cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PatternError(String);

impl PatternError {
    fn from_root_cause(error: &dyn std::error::Error) -> Self {
        // A syntax error draws the pattern first, and gives the cause on its last line.
        error.source().map_or_else(
            || Self(error.to_string().lines().last().unwrap_or_default().trim_start_matches("error: ").to_owned()),
            Self::from_root_cause,
        )
    }
}

impl Pattern {
    /// Compiles a regular expression.
    pub fn new(pattern: &str) -> Result<Self, PatternError> {
        let config = dense::Config::new()
            .match_kind(MatchKind::All)
            .start_kind(StartKind::Anchored)
            .dfa_size_limit(SIZE_LIMIT)
            .determinize_size_limit(SIZE_LIMIT);
        let dfa = dense::Builder::new()
            .configure(config)
            .thompson(thompson::Config::new().nfa_size_limit(SIZE_LIMIT))
            .build(pattern)
            .map_err(|error| PatternError::from_root_cause(&error))?;
        let start = dfa
            .start_state(&start::Config::new().anchored(Anchored::Yes))
            .map_err(|error| PatternError::from_root_cause(&error))?;
        Ok(Self { dfa: Box::new(dfa), start })
    }

    /// Whether the whole of `text` matches.
    pub fn matches(&self, text: &str) -> bool {
        self.accepts(self.after(self.start, text))
    }

    fn after(&self, state: StateID, text: &str) -> StateID {
        text.bytes().fold(state, |state, byte| self.dfa.next_state(state, byte))
    }

    fn accepts(&self, state: StateID) -> bool {
        self.dfa.is_match_state(self.dfa.next_eoi_state(state))
    }
}

impl OutcomeSet {
    /// The outcomes whose output does not match: the counterexamples. With a [`Stop`], they are only some of them.
    pub fn not_matching(&self, pattern: &Pattern, budget: &Budget) -> (Self, Option<Stop>) {
        let own = &self.automaton;
        let mut product =
            Graph { bounds: vec![0], labels: own.labels.clone(), endings: own.endings.clone(), ..Graph::default() };
        let mut pairs = vec![(own.start, pattern.start)];
        let mut numbers = FxHashMap::from_iter([(pairs[0], 0)]);
        let (mut meter, mut stop) = (Meter::new(budget, own), None);
        while let (Some(&(node, state)), None) = (pairs.get(product.bounds.len() - 1), stop) {
            let mut work = 0;
            for &edge in own.edges(node) {
                match edge {
                    Edge::End(_) if pattern.accepts(state) => {}
                    Edge::End(_) => product.edges.push(edge),
                    Edge::Print { label, to } => {
                        let text = &own.labels[label as usize];
                        work += 1 + text.len() / 16;
                        let pair = (to, pattern.after(state, text));
                        let to = *numbers.entry(pair).or_insert_with(|| {
                            pairs.push(pair);
                            pairs.len() as u32 - 1
                        });
                        product.edges.push(Edge::Print { label, to });
                    }
                }
            }
            product.bounds.push(product.edges.len() as u32);
            stop = meter.spend(work, &product, 32 * pairs.len()).err();
        }
        product.bounds.resize(pairs.len() + 1, product.edges.len() as u32);
        (Self::trimmed(product), stop)
    }
}
