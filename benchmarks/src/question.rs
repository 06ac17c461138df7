//! The questions that every contender is asked.

#[derive(Clone, Copy, PartialEq)]
pub enum Problem {
    /// Which totals can unsynchronised increments come to? Peers may sort the tasks, or not.
    Counter { tasks: usize, rounds: usize, sorted: bool },
    /// How many outputs are there, if each task prints twice?
    Fan(usize),
    /// Can the philosophers deadlock, and can they finish?
    Philosophers(usize),
}

use Problem::*;

pub struct Question {
    pub title: &'static str,
    pub ours: Problem,
    /// The same, except where the peers cannot get that far.
    pub peer: Problem,
    /// Whether SPIN, which does not sort tasks, can answer it in a minute or so.
    pub spin: bool,
}

const fn same(title: &'static str, problem: Problem, spin: bool) -> Question {
    Question { title, ours: problem, peer: problem, spin }
}

pub const ALL: [Question; 5] = [
    same("counter, 5 tasks and 4 rounds", Counter { tasks: 5, rounds: 4, sorted: true }, false),
    same("counter, 6 and 3", Counter { tasks: 6, rounds: 3, sorted: true }, false),
    same("counter, 5 and 3, joined", Counter { tasks: 5, rounds: 3, sorted: false }, true),
    Question { title: "fan, 12 tasks (the peers: 6)", ours: Fan(12), peer: Fan(6), spin: true },
    same("philosophers, 11", Philosophers(11), true),
];

impl Problem {
    /// As pseudocode.
    pub fn program(self) -> String {
        let (text, tasks, rounds) = match self {
            Counter { tasks, rounds, sorted: true } => {
                (include_str!("../../tests/workloads/counter.await"), tasks, rounds)
            }
            Counter { tasks, rounds, .. } => {
                (include_str!("../../tests/workloads/counter-joined.await"), tasks, rounds)
            }
            Fan(tasks) => (include_str!("../../tests/workloads/fan.await"), tasks, 0),
            Philosophers(tasks) => (include_str!("../../tests/workloads/philosophers.await"), tasks, 0),
        };
        let line = |line: &str| match line.split(" = ").next() {
            Some("let tasks") => format!("let tasks = {tasks}\n"),
            Some("let rounds") => format!("let rounds = {rounds}\n"),
            _ => format!("{line}\n"),
        };
        text.lines().map(line).collect()
    }

    /// As Promela, with its sizes.
    pub fn promela(self) -> (&'static str, [String; 2]) {
        let (text, tasks, rounds) = match self {
            Counter { tasks, rounds, .. } => (include_str!("../promela/counter.pml"), tasks, rounds),
            Fan(tasks) => (include_str!("../promela/fan.pml"), tasks, 0),
            Philosophers(tasks) => (include_str!("../promela/philosophers.pml"), tasks, 0),
        };
        (text, [format!("-DN={tasks}"), format!("-DK={rounds}")])
    }
}

/// The form in which a counter's answers are compared.
pub fn totals(totals: impl Iterator<Item = u64>) -> String {
    format!("{:?}", std::collections::BTreeSet::from_iter(totals))
}

/// The form in which the philosophers' answers are compared.
pub fn deadlock(possible: bool) -> String {
    if possible { "deadlock" } else { "no deadlock" }.into()
}
