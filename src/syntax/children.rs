//! Finds the statements that start a call and do nothing with it but await it. Swift writes each as an `async let`.

use rustc_hash::FxHashSet;

use super::{Expr, Kind, Program, Spelling, Statement, Var, deeper};

/// Which calls of a program cannot be used outside the block that makes them.
#[derive(Default)]
pub(crate) struct Children {
    /// The variables that are bound to an async function.
    functions: FxHashSet<Var>,
    assigned: FxHashSet<Var>,
    /// The variables that are used in any way but by an `await` in the function that binds them.
    escaping: FxHashSet<Var>,
    /// The statements that are in an async function, less the `spawn`s that a `group` owns.
    candidates: FxHashSet<*const Statement>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    is_async: bool,
    in_group: bool,
}

impl Children {
    pub fn of(program: &Program) -> Self {
        let mut children = Self::default();
        program.definitions.iter().for_each(|(var, value)| children.bind(*var, value));
        program.roots().for_each(|root| children.visit(root, Place::default(), &mut FxHashSet::default()));
        children
    }

    /// Whether an expression is sure to be a call of an async function.
    pub fn is_async_call(&self, expr: &Expr) -> bool {
        let Kind::Call(callee, _) = &expr.kind else { return false };
        match &callee.kind {
            Kind::Var(var) => self.functions.contains(var) && !self.assigned.contains(var),
            // Shielded work is nobody's child.
            Kind::Lambda(lambda) => lambda.is_awaited() && lambda.stands_for.is_none_or(|form| form.name != "shield"),
            _ => false,
        }
    }

    /// The call that a statement starts, if it is such a child.
    pub fn started_by<'s>(&self, statement: &'s Statement) -> Option<&'s Expr> {
        let value = match statement {
            Statement::Do(value) => value,
            Statement::Let(var, value) if !self.assigned.contains(var) && !self.escaping.contains(var) => value,
            _ => return None,
        };
        let is_candidate = self.candidates.contains(&std::ptr::from_ref(statement));
        Some(value.unspawned()).filter(|call| is_candidate && self.is_async_call(call))
    }

    fn bind(&mut self, var: Var, value: &Expr) {
        if matches!(&value.kind, Kind::Lambda(lambda) if lambda.is_awaited()) {
            self.functions.insert(var);
        }
    }

    /// `own` is the variables that an `await` here can reach without being in a closure of theirs.
    fn visit(&mut self, expr: &Expr, mut place: Place, own: &mut FxHashSet<Var>) {
        let mut is_closure = false;
        match &expr.kind {
            Kind::Var(var) => _ = self.escaping.insert(*var),
            Kind::Set(var, _) => _ = self.assigned.insert(*var),
            Kind::Lambda(lambda) => {
                (place, is_closure) = (Place { is_async: lambda.is_awaited(), in_group: false }, true)
            }
            Kind::Reset(_) | Kind::Shift(..) => (place, is_closure) = (Place::default(), true),
            Kind::Form(form, operands) if matches!(form.name, "await" | "join") => {
                if matches!(operands[0].kind, Kind::Var(var) if own.contains(&var)) {
                    return;
                }
            }
            Kind::Form(form, _) if form.name == "group" => (place.in_group, is_closure) = (true, true),
            Kind::Form(form, _) => is_closure = form.encloses && !matches!(form.spelling, Spelling::Block(_)),
            Kind::Block(statements, _) => statements.iter().for_each(|statement| self.note(statement, place, own)),
            _ => {}
        }
        let own = if is_closure { &mut FxHashSet::default() } else { own };
        expr.each_child(|child| deeper(|| self.visit(child, place, own)));
    }

    fn note(&mut self, statement: &Statement, place: Place, own: &mut FxHashSet<Var>) {
        match statement {
            Statement::Let(var, value) => {
                own.insert(*var);
                self.bind(*var, value);
            }
            Statement::Recursive(bindings) => bindings.iter().for_each(|(var, value)| self.bind(*var, value)),
            Statement::Do(_) | Statement::Declare(_) => {}
        }
        let is_spawn = |value: &&Expr| !std::ptr::eq(*value, value.unspawned());
        if place.is_async && !(place.in_group && statement.values().iter().any(is_spawn)) {
            self.candidates.insert(statement);
        }
    }
}
