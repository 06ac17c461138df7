//! Variables: which are polymorphic, and in what order those that refer to one another are checked.

use super::infer::Checker;
use super::optional::Place;
use super::store::{Shape, Type};
use super::typed::key;
use crate::syntax::{Error, Expr, Kind, Span, Var, deeper};
use rustc_hash::FxHashMap;

impl<'p> Checker<'p, '_> {
    /// Gives a variable one type, as yet unknown.
    pub(super) fn declare(&mut self, var: Var) {
        let ty = self.held_in(Place::Variable(var), self.typed.program.variables[var.0 as usize].span);
        self.bind(var, ty);
    }

    /// The type of one use of a variable.
    pub(super) fn usage(&mut self, var: Var, expr: &Expr) -> Type {
        let (ty, mut copies) = (self.typed.of_variable(var), FxHashMap::default());
        let store = &mut self.typed.store;
        let ty = store.instantiate(ty, &mut copies);
        if !copies.is_empty() {
            let variables =
                copies.into_iter().filter(|&(generic, _)| matches!(store[generic].shape, Shape::Variable(_)));
            self.typed.instances.insert(key(expr), variables.collect());
        }
        ty
    }

    /// Binds a variable to a function of one parameter that never shifts.
    pub(super) fn bind_pure(&mut self, var: Var, span: Span, signature: impl FnOnce(&mut Self) -> (Type, Type)) {
        self.store().level += 1;
        let (parameter, result) = signature(self);
        let ty = self.pure_function(&[parameter], result, span);
        self.store().level -= 1;
        self.bind_general(var, ty);
    }

    /// Binds a variable, which is polymorphic in whatever belongs to a deeper `let`.
    fn bind_general(&mut self, var: Var, ty: Type) {
        self.store().generalize(ty);
        self.bind(var, ty);
        // It must be noted now: once an enclosing function is generalized, the types of all its variables look generic.
        self.typed.polymorphic.extend(self.typed.store.is_generic(ty).then_some(var));
    }

    /// The value restriction: only a name for a function is polymorphic, and only if it is never assigned.
    fn may_generalize(&self, var: Var, value: &Expr) -> bool {
        !self.assigned.contains(&var)
            && match value.kind {
                Kind::Lambda(_) | Kind::Builtin(_) => true,
                Kind::Var(other) => self.typed.is_polymorphic(other),
                _ => false,
            }
    }

    pub(super) fn define(&mut self, var: Var, value: &'p Expr) -> Result<(), Error> {
        let depth = u32::from(self.may_generalize(var, value));
        self.store().level += depth;
        let mut ty = self.infer(value)?;
        if self.is_optional(Place::Variable(var)) {
            ty = self.optional(value.span);
            self.fit(ty, value)?;
        }
        self.store().level -= depth;
        self.bind_general(var, ty);
        if !self.read.contains(&var) {
            self.notice_forgotten(value, false);
        }
        Ok(())
    }

    /// Checks bindings that may refer to one another, each cycle after all that it uses.
    pub(super) fn recursive(&mut self, bindings: &'p [(Var, Expr)]) -> Result<(), Error> {
        let positions: FxHashMap<_, _> = bindings.iter().enumerate().map(|(index, (var, _))| (*var, index)).collect();
        let mentioned = |expr: &Expr| match expr.kind {
            Kind::Var(var) | Kind::Set(var, _) => positions.get(&var).copied(),
            _ => None,
        };
        let uses: Vec<Vec<_>> =
            bindings.iter().map(|(_, value)| value.walk(|_| true).filter_map(mentioned).collect()).collect();
        for group in components(&uses) {
            match group[..] {
                [only] if !uses[only].contains(&only) => self.define(bindings[only].0, &bindings[only].1)?,
                _ => self.cycle(&group.iter().map(|&index| &bindings[index]).collect::<Vec<_>>())?,
            }
        }
        Ok(())
    }

    fn cycle(&mut self, group: &[&'p (Var, Expr)]) -> Result<(), Error> {
        let depth = u32::from(group.iter().all(|(var, value)| self.may_generalize(*var, value)));
        self.store().level += depth;
        group.iter().for_each(|(var, _)| self.declare(*var));
        for (var, value) in group {
            self.typed.recursive.insert(*var);
            let own = self.typed.of_variable(*var);
            if let Kind::Lambda(lambda) = &value.kind {
                self.lambda(lambda, value.span, Some(own))?;
                self.typed.expressions.insert(key(value), own);
            } else {
                self.infer(value)?;
                self.fit(own, value)?;
            }
        }
        self.store().level -= depth;
        for (var, _) in group {
            self.bind_general(*var, self.typed.of_variable(*var));
        }
        Ok(())
    }
}

/// The strongly connected components of a graph, each after those that it reaches (Tarjan's algorithm).
fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const DONE: usize = usize::MAX;
    /// Gives the lowest place on the stack that `node` reaches.
    fn visit(
        node: usize,
        edges: &[Vec<usize>],
        low: &mut [Option<usize>],
        stack: &mut Vec<usize>,
        found: &mut Vec<Vec<usize>>,
    ) -> usize {
        if let Some(known) = low[node] {
            return known;
        }
        let place = stack.len();
        stack.push(node);
        low[node] = Some(place);
        let reached = edges[node].iter().map(|&next| deeper(|| visit(next, edges, low, stack, found)));
        let lowest = reached.fold(place, usize::min);
        if lowest < place {
            return lowest;
        }
        let mut group = stack.split_off(place);
        group.iter().for_each(|&member| low[member] = Some(DONE));
        group.sort_unstable();
        found.push(group);
        DONE
    }
    let (mut low, mut stack, mut found) = (vec![None; edges.len()], Vec::new(), Vec::new());
    for node in 0..edges.len() {
        visit(node, edges, &mut low, &mut stack, &mut found);
    }
    found
}
