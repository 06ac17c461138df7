//! The graph of a small program's states, for drawing.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::search::Space;
use super::{Budget, Progress, Reductions, Stop};
use crate::syntax::Span;
use crate::tower::{Effects, Ending, Event, Grain, Move, Rule, State, System, lc};

/// The most steps on one edge, so that an endless loop still has nodes.
const LONGEST_STRETCH: usize = 64;
/// After a step of more work than this, the state is weighed.
const HEAVY_STEP: usize = 1024;
/// What an edge, or a rule on one, takes by the time that it is drawn.
const BYTES_OF_A_RULE: usize = 512;

/// How much of a run one edge covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// Every step up to the next choice.
    Choice,
    /// One step: a move, and all that follows it which no other thread could observe.
    Step,
    /// One rule or instruction.
    Rule,
}

/// States, and every way from one to the next. Equal states are one node, and node 0 is the start.
#[derive(Clone, Debug, Default)]
pub struct StateGraph {
    /// The nodes, breadth first.
    pub nodes: Vec<Node>,
    /// Why it was stopped, if a limit on time or memory did that.
    pub stop: Option<Stop>,
}

/// A state, or an ending.
#[derive(Clone, Debug)]
pub enum Node {
    /// The run goes on, in one of these ways.
    Inner(Vec<Arrow>),
    /// The run is over.
    End(Ending),
    /// A limit was reached before this state was looked at.
    Unexplored,
}

/// A way from one state to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrow {
    /// The rule that begins each of its steps, and where that is in the source.
    pub rules: Vec<(&'static Rule, Option<Span>)>,
    /// What it prints.
    pub printed: String,
    /// The node that it leads to.
    pub to: usize,
}

impl StateGraph {
    /// Explores a system until it has found about `most` nodes.
    pub fn of(system: &System, stride: Stride, most: usize, budget: &Budget) -> Self {
        // Drawing takes about as long as exploring.
        let budget = &budget.within(budget.remaining() / 2);
        let reductions = Reductions { collapse: stride != Stride::Rule, symmetry: true, ..Reductions::NONE };
        let (mut space, start) = (Space::new(system, reductions, false).within(budget), system.start());
        let mut numbers: FxHashMap<_, _> = [(space.key(&start), 0)].into_iter().collect();
        let mut graph = Self { nodes: vec![Node::Unexplored], stop: None };
        let (mut memory, mut pending) = (0, VecDeque::from([(0, start)]));
        while let Some((number, state)) = pending.pop_front() {
            let moves = system.moves(&state);
            if moves.is_empty() {
                graph.nodes[number] = Node::End(state.ending.unwrap_or(Ending::Deadlock));
                continue;
            }
            if graph.nodes.len() >= most || graph.stop.is_some() {
                continue;
            }
            let weight = state.weight();
            let follow = |choice| {
                budget.check(Progress { states: graph.nodes.len(), memory: memory + space.bytes() + 4 * weight })?;
                let (mut next, rules) = stretch(system, &state, choice, stride, budget)?;
                // A drawing has its own copies.
                memory += next.weight() + 4 * next.output.len() + 4 * next.ending().map_or(0, Ending::weight);
                memory += BYTES_OF_A_RULE * (rules.len() + 1);
                let printed = std::mem::take(&mut next.output);
                let to = *numbers.entry(space.key(&next)).or_insert_with(|| {
                    pending.push_back((graph.nodes.len(), next));
                    graph.nodes.push(Node::Unexplored);
                    graph.nodes.len() - 1
                });
                Ok(Arrow { rules, printed, to })
            };
            match moves.into_iter().map(follow).collect::<Result<Vec<_>, Stop>>() {
                Ok(mut arrows) => {
                    arrows.dedup();
                    graph.nodes[number] = Node::Inner(arrows);
                }
                Err(stop) => graph.stop = Some(stop),
            }
        }
        graph
    }

    /// Whether every state is in it.
    pub fn is_complete(&self) -> bool {
        !self.nodes.iter().any(|node| matches!(node, Node::Unexplored))
    }
}

type Stretch = (State, Vec<(&'static Rule, Option<Span>)>);

fn stretch(system: &System, from: &State, first: Move, stride: Stride, budget: &Budget) -> Result<Stretch, Stop> {
    let grain = if stride == Stride::Rule { Grain::Full } else { Grain::Collapsed };
    let (mut state, mut rules, mut choice) = (from.clone(), Vec::new(), first);
    loop {
        let mut effects = Effects::default();
        budget.step(system, &mut state, choice, grain, &mut effects)?;
        if effects.work > HEAVY_STEP {
            system.collect_garbage(&mut state);
            budget.holds(6 * state.weight())?;
        }
        let applied =
            |event: &Event| if let Event::Applied { rule, span, .. } = *event { Some((rule, span)) } else { None };
        rules.push(effects.events.iter().find_map(applied).unwrap_or((&lc::EVALUATE, None)));
        match system.moves(&state)[..] {
            [only] if stride == Stride::Choice && rules.len() < LONGEST_STRETCH => choice = only,
            _ => break,
        }
    }
    rules.dedup();
    system.collect_garbage(&mut state);
    Ok((state, rules))
}
