//! What the compiler must know about a whole program before it starts.

use rustc_hash::FxHashMap;

use crate::syntax::{Builtin, Expr, Form, Kind, Program, Statement, Var, deeper};

/// How a variable is used.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// How many functions deep it is bound.
    depth: u32,
    pub global: Option<u32>,
    pub assigned: bool,
    pub captured: bool,
    mentioned: bool,
    /// Whether it is bound before it has a value.
    pub late: bool,
    /// Whether it is bound to a new list, whether that is ever changed, and whether it ever goes by another name.
    new_list: bool,
    changed: bool,
    escapes: bool,
}

pub struct Analysis<'p> {
    pub variables: Vec<Usage>,
    pub shifts: bool,
    changes_lists: bool,
    changes_boxes: bool,
    functions: FxHashMap<Var, &'p Expr>,
    bounds: FxHashMap<Var, Bound>,
}

/// An upper bound on what evaluating an expression does.
#[derive(Clone, Copy, Default)]
pub struct Bound {
    /// The operands that forms are applied to, or the forms themselves where they have none.
    pub forms: u32,
    /// Whether it may await a coroutine that was made elsewhere, and so is not counted.
    pub foreign: bool,
    pub endless: bool,
}

impl Bound {
    const NONE: Self = Self { forms: u32::MAX, foreign: true, endless: true };

    /// The bound on a form itself, without that on evaluating its operands.
    fn of(form: &Form, operands: &[Expr]) -> Self {
        let made_here = |operand: &Expr| matches!(operand.kind, Kind::Call(..) | Kind::Form(..) | Kind::Int(_));
        let foreign = form.takes_work && !operands.iter().all(made_here);
        Self { forms: operands.len().max(1) as u32, foreign, endless: false }
    }

    pub fn and(self, other: Self) -> Self {
        let forms = self.forms.saturating_add(other.forms);
        Self { forms, foreign: self.foreign || other.foreign, endless: self.endless || other.endless }
    }
}

impl<'p> Analysis<'p> {
    pub fn of(program: &'p Program) -> Self {
        let variables = vec![Usage::default(); program.variables.len()];
        let (functions, bounds) = Default::default();
        let mut analysis =
            Self { variables, shifts: false, changes_lists: false, changes_boxes: false, functions, bounds };
        for (index, (var, value)) in program.definitions.iter().enumerate() {
            analysis.bind(*var, Some(value), 0).global = Some(index as u32);
        }
        program.roots().for_each(|root| analysis.visit(root, 0));
        for (var, value) in &program.definitions {
            if let (Kind::Lambda(lambda), false) = (&value.kind, analysis.usage(*var).assigned) {
                analysis.functions.insert(*var, &lambda.body);
            }
        }
        analysis
    }

    pub fn usage(&self, var: Var) -> Usage {
        self.variables[var.0 as usize]
    }

    /// Whether a task can be given something after it has started, other than through a top-level variable.
    pub fn can_share_later(&self) -> bool {
        let is_cell = |usage: &Usage| usage.global.is_none() && usage.captured && usage.assigned;
        self.changes_lists || self.changes_boxes || self.variables.iter().any(is_cell)
    }

    /// Whether nothing reads or assigns a variable.
    pub fn is_unused(&self, var: Var) -> bool {
        !self.usage(var).mentioned
    }

    /// Whether another thread could change this list, or see it change.
    pub fn is_shared_list(&self, list: &Expr) -> bool {
        let Kind::Var(var) = list.kind else { return self.changes_lists };
        let usage = self.usage(var);
        let private = !usage.captured && usage.global.is_none() && !self.shifts;
        self.changes_lists && !(usage.new_list && !usage.assigned && !usage.escapes && (private || !usage.changed))
    }

    fn bind(&mut self, var: Var, value: Option<&Expr>, depth: u32) -> &mut Usage {
        let usage = &mut self.variables[var.0 as usize];
        usage.depth = depth;
        usage.new_list = value.and_then(Expr::builtin_call).is_some_and(|(builtin, _)| builtin == Builtin::List);
        usage
    }

    fn mention(&mut self, var: Var, depth: u32) -> &mut Usage {
        let usage = &mut self.variables[var.0 as usize];
        usage.captured |= usage.depth != depth;
        usage.mentioned = true;
        usage
    }

    fn visit(&mut self, expr: &Expr, mut depth: u32) {
        let mut list = None;
        match &expr.kind {
            Kind::Var(var) => self.mention(*var, depth).escapes = true,
            Kind::Set(var, _) => self.mention(*var, depth).assigned = true,
            Kind::Builtin(builtin) => {
                self.changes_lists |= changes_list(*builtin);
                self.changes_boxes |= *builtin == Builtin::SetBox;
            }
            Kind::Lambda(lambda) => {
                depth += 1;
                lambda.parameters.iter().for_each(|&var| _ = self.bind(var, None, depth));
            }
            Kind::Reset(_) => depth += 1,
            Kind::Shift(var, _) => {
                depth += 1;
                self.shifts = true;
                self.bind(*var, None, depth);
            }
            Kind::For(var, items, _) => {
                self.bind(*var, None, depth);
                list = Some((&**items, false));
            }
            Kind::ForRange(..) | Kind::TraceStdout(..) | Kind::Try(..) => {
                expr.binds().into_iter().for_each(|var| _ = self.bind(var, None, depth))
            }
            Kind::Block(statements, _) => statements.iter().for_each(|statement| self.declare(statement, depth)),
            _ => {
                let call = expr.builtin_call().filter(|&(builtin, _)| list_operand(builtin) == Some(0));
                list = call.and_then(|(builtin, arguments)| Some((arguments.first()?, changes_list(builtin))));
            }
        }
        for child in expr.children() {
            match (&child.kind, list) {
                (Kind::Var(var), Some((list, changes))) if std::ptr::eq(list, child) => {
                    self.mention(*var, depth).changed |= changes;
                }
                _ => deeper(|| self.visit(child, depth)),
            }
        }
    }

    fn declare(&mut self, statement: &Statement, depth: u32) {
        match statement {
            Statement::Do(_) => {}
            Statement::Let(var, value) => _ = self.bind(*var, Some(value), depth),
            Statement::Declare(var) => self.bind(*var, None, depth).late = true,
            Statement::Recursive(group) => group.iter().for_each(|(var, _)| self.bind(*var, None, depth).late = true),
        }
    }

    /// The bound on a call of a top-level function, if that is what the variable always holds.
    pub fn bound_of_call(&mut self, function: Var) -> Bound {
        let Some(&body) = self.functions.get(&function) else { return Bound::NONE };
        if let Some(&bound) = self.bounds.get(&function) {
            return bound;
        }
        // A function that is met again while its own body is measured is recursive.
        self.bounds.insert(function, Bound::NONE);
        let bound = self.bound(body);
        self.bounds.insert(function, bound);
        bound
    }

    pub fn bound(&mut self, expr: &Expr) -> Bound {
        let mut children = expr.children();
        let own = match &expr.kind {
            Kind::Lambda(_) | Kind::Shift(..) | Kind::Builtin(Builtin::ForEach) => return Bound::NONE,
            Kind::Var(var) if self.functions.contains_key(var) => return Bound::NONE,
            Kind::Call(_, operands) => match children.remove(0).kind {
                Kind::Lambda(ref lambda) => lambda.stands_for.map_or(Bound::NONE, |form| Bound::of(form, operands)),
                Kind::Builtin(builtin) if builtin != Builtin::ForEach => Bound::default(),
                Kind::Var(function) => self.bound_of_call(function),
                _ => return Bound::NONE,
            },
            Kind::Form(form, operands) => Bound::of(form, operands),
            Kind::While(..) => Bound { endless: true, ..Bound::default() },
            _ => Bound::default(),
        };
        let bound = children.into_iter().fold(own, |bound, child| bound.and(deeper(|| self.bound(child))));
        let repeats = matches!(expr.kind, Kind::While(..) | Kind::For(..) | Kind::ForRange(..));
        if repeats && bound.forms > 0 { Bound { forms: u32::MAX, ..bound } } else { bound }
    }
}

/// Which argument of a built-in function is the list whose items it reads or changes.
pub fn list_operand(builtin: Builtin) -> Option<usize> {
    use Builtin::*;
    match builtin {
        Car | Cdr | IsEmpty | Length | ListRef | ListSet | Append | Truthy => Some(0),
        Cons | ForEach => Some(1),
        _ => None,
    }
}

fn changes_list(builtin: Builtin) -> bool {
    matches!(builtin, Builtin::Append | Builtin::ListSet)
}

impl Analysis<'_> {
    /// Whether another thread could observe this call of a built-in function.
    pub fn is_shared_call(&self, builtin: Builtin, arguments: &[Expr]) -> bool {
        let literal = |expr: &Expr| matches!(expr.kind, Kind::Int(_) | Kind::Str(_) | Kind::Bool(_) | Kind::Void);
        match builtin {
            Builtin::Print | Builtin::Unbox | Builtin::SetBox => true,
            Builtin::Equal | Builtin::LooselyEqual => !arguments.iter().any(literal),
            _ => list_operand(builtin).and_then(|at| arguments.get(at)).is_some_and(|list| self.is_shared_list(list)),
        }
    }
}
