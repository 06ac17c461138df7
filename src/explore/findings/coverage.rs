//! Whether a program's assertions get to see what a cancellation leaves behind.

use std::collections::{BTreeMap, BTreeSet};

use super::tree::{bindings, expressions};
use crate::syntax::{Expr, Kind, Program, Span, Var};
use crate::tower::Ending;
use crate::tower::target::{Call, Log};

/// Why a cancellation that leads to no failure is still not known to be safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// The program fails with no cancellation, which hides what one does.
    FailsAnyway,
    /// The error ends the program, and the caller cannot go on, since it may need the call's result.
    NeedsResult,
    /// A Rust function owns an argument, so a call that has been dropped cannot be made again.
    OwnsArguments,
    /// Some run reaches no assertion after it.
    NoAssertion,
    /// Some run skips the assertion that starts at this byte, and makes no other about the same variables.
    Skips(u32),
}

/// The runs of one search that end, each with its log and whether it ends in an error.
pub(super) struct Coverage<'p> {
    /// The condition of each assertion.
    conditions: BTreeMap<u32, &'p Expr>,
    /// The variables that hold an async function, or else the result of the await that starts at a byte.
    transient: BTreeMap<Var, Option<u32>>,
    runs: Vec<(Log, bool)>,
    /// The assertions outside the function that every run makes if nothing is cancelled.
    usual: BTreeSet<u32>,
}

impl<'p> Coverage<'p> {
    pub fn new(program: &'p Program, function: Span, endings: &[&Ending]) -> Self {
        let conditions: BTreeMap<_, _> = assertions(program).collect();
        let read = |ending: &&Ending| {
            let mut log = Log::of(ending)?;
            for made in [&mut log.before, &mut log.after] {
                made.retain(|start| conditions.contains_key(start));
            }
            Some((log, matches!(ending, Ending::Error(_))))
        };
        let (runs, undisturbed): (Vec<_>, Vec<_>) = endings.iter().filter_map(read).partition(|(log, _)| log.is_hit);
        let made = undisturbed.iter().map(|(log, _)| BTreeSet::from_iter(log.before.iter().copied()));
        let mut usual = made.reduce(|all, own| &all & &own).unwrap_or_default();
        usual.retain(|start| !(function.start..function.end).contains(start));
        let transient = |(var, value): (Var, &Expr)| match &value.kind {
            Kind::Lambda(lambda) if lambda.is_awaited() => Some((var, None)),
            _ if program.reading.as_ref().is_some_and(|own| own.is_machinery(program, var, value)) => Some((var, None)),
            _ => is_await(value).then_some((var, Some(value.span.start))),
        };
        let mut coverage =
            Self { conditions, transient: bindings(program).filter_map(transient).collect(), runs, usual };
        if coverage.runs.iter().any(|(log, _)| log.stopped.is_some() && !log.after.is_empty()) {
            let runs = std::mem::take(&mut coverage.runs).into_iter();
            coverage.runs = runs.filter(|(log, failed)| !(*failed && coverage.is_probe(log))).collect();
        }
        coverage
    }

    /// Whether the cancelled call is there only to check the others: all that is left to assert is its own result.
    fn is_probe(&self, log: &Log) -> bool {
        let Some(call) = log.stopped else { return false };
        let is_result = |expr: &Expr| match expr.kind {
            Kind::Var(var) => self.transient.get(&var) == Some(&Some(call.caller)),
            _ => is_await(expr) && expr.span.start == call.caller,
        };
        let is_about_result = |skipped| self.condition(skipped).any(is_result) && self.subjects(skipped).is_empty();
        self.skipped(log).next().is_some() && self.skipped(log).all(is_about_result)
    }

    /// The calls whose cancellation can end the program in an error, before the assertions are through.
    pub fn cut_short(&self) -> Vec<Call> {
        let is_early = |log: &Log| self.is_unseen(log) || self.skipped(log).next().is_some();
        let early = self.runs.iter().filter(|(log, failed)| *failed && is_early(log));
        BTreeSet::from_iter(early.filter_map(|(log, _)| log.stopped)).into_iter().collect()
    }

    /// The gravest way in which some cancellation goes unchecked, if one does.
    pub fn gap(&self) -> Option<Gap> {
        let gap = |(log, _): &(Log, bool)| {
            if self.is_unseen(log) {
                return Some(Gap::NoAssertion);
            }
            let seen: BTreeSet<_> = log.after.iter().flat_map(|&made| self.subjects(made)).collect();
            self.skipped(log).find(|&skipped| !self.subjects(skipped).is_subset(&seen)).map(Gap::Skips)
        };
        self.runs.iter().filter_map(gap).min()
    }

    /// Whether no assertion follows a cancellation, unless it only came later than those that check the same call.
    fn is_unseen(&self, log: &Log) -> bool {
        // A call that finishes all the same need not take the path that checks one which is stopped.
        let alike = self.runs.iter().filter(|(other, _)| log.stopped.is_none() || other.stopped == log.stopped);
        let mut checks = alike.flat_map(|(other, _)| &other.after).peekable();
        let is_excused = |check: &u32| log.stopped.is_none() || log.before.contains(check);
        log.after.is_empty() && (checks.peek().is_none() || !checks.all(is_excused))
    }

    fn skipped(&self, log: &Log) -> impl Iterator<Item = u32> {
        self.usual.iter().copied().filter(|usual| !log.before.contains(usual) && !log.after.contains(usual))
    }

    /// Every expression in the condition of an assertion.
    fn condition(&self, assertion: u32) -> impl Iterator<Item = &Expr> {
        self.conditions.get(&assertion).into_iter().flat_map(|condition| condition.walk(|_| true))
    }

    /// The variables that an assertion is about. The result of an await is not one: a cancelled call gives none.
    fn subjects(&self, assertion: u32) -> BTreeSet<Var> {
        let variable = |expr: &Expr| if let Kind::Var(var) = expr.kind { Some(var) } else { None };
        self.condition(assertion).filter_map(variable).filter(|var| !self.transient.contains_key(var)).collect()
    }
}

/// Where each of the program's own assertions starts, and its condition. A library's say nothing of the program's state.
pub(super) fn assertions(program: &Program) -> impl Iterator<Item = (u32, &Expr)> {
    expressions(program).filter(|expr| !expr.span.is_in_library()).filter_map(|expr| match &expr.kind {
        Kind::Form(form, operands) if form.name == "assert" => Some((expr.span.start, operands.first()?)),
        _ => None,
    })
}

fn is_await(expr: &Expr) -> bool {
    matches!(expr.kind, Kind::Form(form, _) if form.is_await())
}
