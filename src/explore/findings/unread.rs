//! Finds the variables that are assigned and never read.

use std::collections::{BTreeMap, BTreeSet};

use super::tree::{bound_by, is_sleep};
use crate::syntax::{Builtin, Expr, Kind, Program, Span, Var};

/// The forms, beside those that are awaited, whose result is nothing that runs.
const INERT: [&str; 10] =
    ["await", "lock", "semaphore", "future", "try-send", "channel", "event", "notify", "os/time", "cancelled?"];

/// A variable that is assigned and never read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unread {
    /// Where it is bound.
    pub span: Span,
    /// Its name.
    pub name: String,
    /// A variable with that name or nearly that, which may have been meant, and where it is bound.
    pub meant: Option<(String, Span)>,
}

/// Those that are not deliberate, as a name that starts with `_` is, or a variable that keeps work alive.
pub(super) fn unread(program: &Program) -> Vec<Unread> {
    let uses = Uses::of(program);
    let variable = |var: Var| &program.variables[var.0 as usize];
    let alive = uses.holders();
    let names_read: BTreeSet<_> = uses.read.iter().map(|&var| program.name(var)).collect();
    let suspects = uses.values.iter().filter(|&(var, values)| {
        let is_function = values.iter().any(|value| matches!(value.kind, Kind::Lambda(_)));
        !uses.read.contains(var) && !alive.contains(var) && !is_function && !program.name(*var).starts_with('_')
    });
    let report = |(&var, _): (&Var, _)| {
        let (name, span) = (program.name(var), variable(var).span);
        let is_count = uses.updated.contains(&var);
        if is_count && !names_read.contains(name) {
            return None;
        }
        let distance = |other: Var| strsim::osa_distance(name, program.name(other));
        let near = uses.read.iter().copied().filter(|&other| {
            let is_close = program.name(other).len().abs_diff(name.len()) <= 2 && name.len() <= 40;
            is_close && distance(other) <= (name.len() / 3).min(2) && is_visible(program, other, span)
        });
        let meant = near.min_by_key(|&other| distance(other)).map(variable);
        // A count that nothing looks at is odd only if it hides another variable.
        let is_odd = !is_count || meant.is_some_and(|other| other.name == name);
        is_odd.then(|| Unread { span, name: name.into(), meant: meant.map(|other| (other.name.clone(), other.span)) })
    };
    suspects.filter_map(report).take(super::MOST_FINDINGS).collect()
}

/// Whether a variable is shared, or is bound earlier in the same top-level function as a place.
fn is_visible(program: &Program, var: Var, place: Span) -> bool {
    let bound = program.variables[var.0 as usize].span.start;
    let has_both = |root: &Expr| root.span.start <= bound && bound < place.start && place.end <= root.span.end;
    program.definitions.iter().any(|(own, _)| *own == var) || program.roots().any(has_both)
}

/// What the code that can run does with each variable.
#[derive(Default)]
struct Uses<'p> {
    values: BTreeMap<Var, Vec<&'p Expr>>,
    read: BTreeSet<Var>,
    /// Those that are read to compute their own next value.
    updated: BTreeSet<Var>,
}

impl<'p> Uses<'p> {
    fn of(program: &'p Program) -> Self {
        let (mut uses, mut pending) = (Self::default(), vec![(&program.body, None)]);
        let mut uncalled = BTreeMap::new();
        for (var, value) in &program.definitions {
            uses.values.entry(*var).or_default().push(value);
            match value.kind {
                Kind::Lambda(_) => _ = uncalled.insert(*var, value),
                _ => pending.push((value, None)),
            }
        }
        while let Some((expr, mut assigned)) = pending.pop() {
            match &expr.kind {
                Kind::Var(var) if assigned == Some(*var) => _ = uses.updated.insert(*var),
                Kind::Var(var) => {
                    uses.read.insert(*var);
                    pending.extend(uncalled.remove(var).map(|function| (function, None)));
                }
                Kind::Set(var, value) => {
                    uses.values.entry(*var).or_default().push(value);
                    assigned = Some(*var);
                }
                Kind::Builtin(_) => {}
                Kind::Call(callee, _) if matches!(callee.kind, Kind::Builtin(_)) => {}
                _ => assigned = None,
            }
            bound_by(expr).into_iter().for_each(|(var, value)| uses.values.entry(var).or_default().push(value));
            pending.extend(expr.children().into_iter().map(|child| (child, assigned)));
        }
        uses
    }

    /// The variables that may hold a task or a call, and the functions that may return one.
    fn holders(&self) -> BTreeSet<Var> {
        let mut holders = BTreeSet::new();
        loop {
            let known = holders.len();
            for (&var, values) in &self.values {
                if !holders.contains(&var) && values.iter().any(|value| self.may_hold(value, &holders)) {
                    holders.insert(var);
                }
            }
            if holders.len() == known {
                return holders;
            }
        }
    }

    fn may_hold(&self, value: &Expr, holders: &BTreeSet<Var>) -> bool {
        let mut pending = vec![(value, false)];
        while let Some((expr, is_awaited)) = pending.pop() {
            let parts = match &expr.kind {
                _ if is_sleep(expr) => Vec::new(),
                Kind::Var(var) if holders.contains(var) && !is_awaited => return true,
                Kind::Call(callee, arguments) => match &callee.kind {
                    Kind::Builtin(Builtin::Length) => Vec::new(),
                    Kind::Builtin(_) => arguments.iter().collect(),
                    _ if !is_awaited && self.may_be_async(callee) => return true,
                    _ => vec![&**callee],
                },
                Kind::Lambda(lambda) => {
                    let own = lambda.body.own_parts();
                    own.filter(|inner| matches!(inner.kind, Kind::Return(_))).chain([&lambda.body]).collect()
                }
                Kind::Form(form, operands) if form.name == "join" => {
                    pending.push((&operands[0], true));
                    continue;
                }
                Kind::Form(form, _) if is_awaited || form.spelling.is_awaited() || INERT.contains(&form.name) => vec![],
                Kind::Form(form, _) if form.name != "choose" => return true,
                Kind::Block(_, result) => vec![&**result],
                _ => expr.children(),
            };
            pending.extend(parts.into_iter().map(|part| (part, false)));
        }
        false
    }

    fn may_be_async(&self, callee: &Expr) -> bool {
        let is_plain = |value: &&Expr| matches!(&value.kind, Kind::Lambda(lambda) if !lambda.is_awaited());
        let Kind::Var(var) = callee.kind else { return !is_plain(&callee) };
        self.values.get(&var).is_none_or(|values| !values.iter().all(is_plain))
    }
}
