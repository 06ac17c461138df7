//! Finds the last use of each variable, and the futures and handles that the borrow checker would let be plain locals.

use crate::native::emit::form::{Form, suspends};
use crate::native::emit::usage::Usages;
use crate::syntax::{Expr, Kind, Program, Statement, Var, deeper};
use crate::types::{ASYNC_GENERATOR, COROUTINE, Concrete, GENERATOR, Head, TASK};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ptr::from_ref;

/// Whether a program could tell when a value of this type is dropped.
pub fn drop_shows(ty: &Concrete) -> bool {
    ty.head == Head::Function
        || [TASK, COROUTINE, GENERATOR, ASYNC_GENERATOR].contains(&ty.head.name())
        || ty.arguments.iter().any(drop_shows)
}

/// What is done with a future or a handle that is only ever lent, aborted, or given up at its last use.
#[derive(Clone, Copy, Default)]
pub struct Linear {
    pub is_lent: bool,
    /// Whether it may be used again after it was lent.
    pub is_reused: bool,
    pub is_given: bool,
    /// Whether what it is given to may drop it without polling it. In the models the variable then still holds it.
    pub may_go_unpolled: bool,
}

/// One use of a variable that needs no more than a plain local.
#[derive(Clone, Copy)]
enum Use {
    Lend,
    Give { is_polled: bool },
    Abort,
}

/// How one program uses its local variables.
#[derive(Default)]
pub struct Moves {
    /// The reads that are their variable's only one in their statement.
    alone: FxHashSet<*const Expr>,
    /// Those of them that no read can follow.
    last: FxHashSet<*const Expr>,
    uses: FxHashMap<*const Expr, Use>,
    /// For each variable that is read, what all its reads come to if they are linear.
    linear: FxHashMap<Var, Option<Linear>>,
}

impl Moves {
    pub fn of(program: &Program, usages: &Usages, is_smol: bool) -> Self {
        let mut moves = Self::default();
        let mut liveness =
            Liveness { moves: &mut moves, usages, live: <_>::default(), log: Vec::new(), levels: <_>::default() };
        program.roots().for_each(|root| liveness.statement(root, 0));
        for expr in program.roots().flat_map(|root| root.walk(|_| true)) {
            moves.note(expr, is_smol);
        }
        moves
    }

    pub fn is_last(&self, read: &Expr) -> bool {
        self.last.contains(&from_ref(read))
    }

    pub fn linear(&self, var: Var) -> Option<Linear> {
        self.linear.get(&var).copied().unwrap_or(Some(Linear::default()))
    }

    /// Is given each expression before its parts.
    fn note(&mut self, expr: &Expr, is_smol: bool) {
        use Form::*;
        // smol polls the first branch of a race before any other.
        let is_first = |index| is_smol && index == 0;
        match (&expr.kind, Form::of(expr)) {
            (Kind::Var(var), _) => self.read(*var, expr),
            (Kind::Call(..), _) => self.work(expr, false, false),
            (Kind::Select(branches), _) => {
                (0..).zip(branches).for_each(|(index, branch)| self.work(&branch.work, is_first(index), true))
            }
            (Kind::Block(statements, _), _) if is_smol => {
                for statement in statements {
                    if let Statement::Do(step) = statement
                        && let Some((Cancel, [task])) = Form::of(step)
                    {
                        self.uses.insert(task, Use::Give { is_polled: true });
                    }
                }
            }
            (_, Some((Cancel, [task]))) if !is_smol => _ = self.uses.insert(task, Use::Abort),
            (_, Some((Join | AwaitResult | BlockOn | Timeout, [.., work]))) => self.work(work, true, true),
            (_, Some((Spawn | Detach | Launch | Shield | Run, [work]))) => self.work(work, false, false),
            (_, Some((Race | All, works))) => {
                (0..).zip(works).for_each(|(index, work)| self.work(work, is_first(index), true))
            }
            _ => {}
        }
    }

    /// Notes an operand that is awaited or started. It `may_borrow` if it cannot outlast its statement.
    fn work(&mut self, work: &Expr, is_polled: bool, may_borrow: bool) {
        match (&work.kind, Form::of(work), Form::unawaited(work)) {
            (Kind::Var(_), ..) => _ = self.uses.entry(work).or_insert(Use::Give { is_polled }),
            (_, Some((Form::Borrow, [lent])), _) if may_borrow => _ = self.uses.insert(lent, Use::Lend),
            (.., Some((form, operands))) => {
                for (_, operand) in operands.iter().enumerate().filter(|(index, _)| form.takes_work(*index)) {
                    deeper(|| self.work(operand, false, may_borrow && form != Form::Shield));
                }
            }
            _ => {}
        }
    }

    fn read(&mut self, var: Var, read: &Expr) {
        let (so_far, is_last) = (self.linear(var).filter(|_| self.alone.contains(&from_ref(read))), self.is_last(read));
        let linear = so_far.zip(self.uses.get(&from_ref(read))).and_then(|(linear, how)| match how {
            Use::Abort => Some(linear),
            Use::Lend => Some(Linear { is_lent: true, is_reused: linear.is_reused || !is_last, ..linear }),
            Use::Give { is_polled } => is_last.then_some(Linear {
                is_given: true,
                may_go_unpolled: linear.may_go_unpolled || !is_polled,
                ..linear
            }),
        });
        self.linear.insert(var, linear);
    }
}

/// A walk backwards through a program. It takes each jump to fall through, which can only make it miss a last use.
struct Liveness<'m> {
    moves: &'m mut Moves,
    usages: &'m Usages,
    /// The variables that are read later, and the order in which they were found.
    live: FxHashSet<Var>,
    log: Vec<Var>,
    /// How many loops and functions are around each variable's binding.
    levels: FxHashMap<Var, usize>,
}

impl Liveness<'_> {
    fn keep(&mut self, var: Var) {
        if self.live.insert(var) {
            self.log.push(var);
        }
    }

    fn bind(&mut self, expr: &Expr, level: usize) {
        self.levels.extend(expr.binds().into_iter().map(|var| (var, level)));
    }

    fn statement(&mut self, expr: &Expr, level: usize) {
        deeper(|| match (&expr.kind, Form::of(expr)) {
            (Kind::Block(statements, result), _) => {
                let bound = statements
                    .iter()
                    .filter_map(|step| if let Statement::Let(var, _) = step { Some(var) } else { None });
                self.levels.extend(bound.map(|var| (*var, level)));
                self.statement(result, level);
                statements.iter().flat_map(Statement::values).rev().for_each(|step| self.statement(step, level));
            }
            (Kind::If(test, yes, no), _) => {
                self.alternatives([&**yes, no], level);
                self.expressions(&[test], level);
            }
            (Kind::Select(branches), _) => {
                self.bind(expr, level);
                self.alternatives(branches.iter().map(|branch| &branch.body), level);
                self.expressions(&Vec::from_iter(branches.iter().map(|branch| &branch.work)), level);
            }
            (Kind::Lambda(_) | Kind::While(..), _) => {
                self.bind(expr, level + 1);
                expr.children().into_iter().rev().for_each(|part| self.statement(part, level + 1));
            }
            (Kind::For(.., body) | Kind::AsyncFor(.., body) | Kind::ForRange(.., body), _) => {
                self.bind(expr, level + 1);
                self.under_head(expr, body, level, level + 1);
            }
            (_, Some((Form::With, [_, body]))) => self.under_head(expr, body, level, level),
            (Kind::Try(..) | Kind::Finally(..) | Kind::Return(_) | Kind::Set(..) | Kind::TraceStdout(..), _)
            | (_, Some((Form::Group | Form::Atomic, _))) => {
                self.bind(expr, level);
                expr.children().into_iter().rev().for_each(|part| self.statement(part, level));
            }
            _ => self.expressions(&[expr], level),
        })
    }

    fn alternatives<'e>(&mut self, branches: impl IntoIterator<Item = &'e Expr>, level: usize) {
        let (start, mut read) = (self.log.len(), Vec::new());
        for branch in branches {
            self.statement(branch, level);
            read.extend(self.log.drain(start..).inspect(|var| _ = self.live.remove(var)));
        }
        read.into_iter().for_each(|var| self.keep(var));
    }

    /// A block whose head may borrow its variables for as long as its body runs.
    fn under_head(&mut self, block: &Expr, body: &Expr, level: usize, inner: usize) {
        let mut head = block.children();
        head.pop();
        for part in head.iter().flat_map(|operand| operand.walk(|_| true)) {
            if let Kind::Var(var) = part.kind {
                self.keep(var);
            }
        }
        self.statement(body, inner);
        self.expressions(&head, level);
    }

    /// Expressions whose parts may be written in any order.
    fn expressions(&mut self, exprs: &[&Expr], level: usize) {
        let mut reads = FxHashMap::<Var, Option<&Expr>>::default();
        for part in exprs.iter().flat_map(|expr| expr.walk(|part| !is_set_apart(part))) {
            match part.kind {
                Kind::Var(var) => _ = reads.entry(var).and_modify(|only| *only = None).or_insert(Some(part)),
                _ if is_set_apart(part) => {
                    let variable =
                        |inner: &Expr| if let Kind::Var(var) = inner.kind { Some((var, None)) } else { None };
                    reads.extend(part.walk(|_| true).filter_map(variable));
                }
                _ => {}
            }
        }
        for (var, only) in reads {
            let usage = self.usages[var];
            if let Some(read) = only.filter(|_| !usage.is_shared() && !usage.captured && !usage.assigned) {
                self.moves.alone.insert(read);
                if !self.live.contains(&var) && self.levels.get(&var) == Some(&level) {
                    self.moves.last.insert(read);
                }
            }
            self.keep(var);
        }
    }
}

/// Whether the parts of an expression may run many times, or in a closure or an async block.
fn is_set_apart(expr: &Expr) -> bool {
    matches!(expr.kind, Kind::Lambda(_) | Kind::While(..) | Kind::For(..) | Kind::AsyncFor(..) | Kind::ForRange(..))
        || matches!(Form::of(expr), Some((Form::Timeout, [_, work])) if work.own_parts().any(suspends))
}
