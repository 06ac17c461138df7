//! Holds the building of an automaton to a budget.

use crate::explore::{Budget, Edge, Graph, Progress, Stop};

/// The work that is done whatever the budget says: a few milliseconds.
const GRACE: usize = 1 << 17;
const WORK_BETWEEN_CHECKS: usize = 1 << 14;

pub(super) struct Meter<'a> {
    budget: &'a Budget,
    source: Progress,
    until_check: usize,
}

impl<'a> Meter<'a> {
    /// A meter for building from `source`.
    pub fn new(budget: &'a Budget, source: &Graph) -> Self {
        // Many silent steps may lie before the first character, and nothing could be shown without crossing them.
        let silent = source.edges.iter().filter(|edge| matches!(edge, Edge::Print { label: 0, .. })).count();
        let memory = table_bytes(source) + source.labels.iter().map(String::len).sum::<usize>();
        Self {
            budget,
            source: Progress { states: source.bounds.len(), memory },
            until_check: GRACE + 2 * silent.min(8 * GRACE),
        }
    }

    /// Counts work, and now and then asks the budget about `built` and `other_bytes` of working memory.
    pub fn spend(&mut self, work: usize, built: &Graph, other_bytes: usize) -> Result<(), Stop> {
        self.until_check = self.until_check.saturating_sub(work + 1);
        if self.until_check > 0 {
            return Ok(());
        }
        self.until_check = WORK_BETWEEN_CHECKS;
        // Trimming will need as much again as the automaton itself.
        let memory = self.source.memory + 2 * table_bytes(built) + other_bytes;
        if built.edges.len() > i32::MAX as usize {
            return Err(Stop::Memory);
        }
        self.budget.check(Progress { memory, ..self.source })
    }
}

fn table_bytes(graph: &Graph) -> usize {
    size_of_val(&graph.edges[..]) + size_of_val(&graph.bounds[..]) + size_of_val(&graph.labels[..])
}
