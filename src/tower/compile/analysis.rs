//! What the compiler must know about a whole program before it starts.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::{Ability, Builtin, Expr, Form, Kind, Program, Statement, Takes, Var, deeper};

/// How a variable is used.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// How many functions deep it is bound.
    depth: u32,
    pub global: Option<u32>,
    pub assigned: bool,
    /// Whether a function other than its own assigns it.
    pub assigned_inside: bool,
    pub captured: bool,
    mentioned: bool,
    /// Whether it is a function that has been found to call itself.
    pub recurs: bool,
    /// Whether it is bound before it has a value.
    pub late: bool,
    /// Whether it is bound to a new list, map or struct, whether that is ever changed, and whether it ever goes by another name.
    is_new: bool,
    changed: bool,
    escapes: bool,
}

#[derive(Default)]
pub struct Analysis<'p> {
    pub variables: Vec<Usage>,
    pub shifts: bool,
    /// Whether it makes a map or a set.
    pub makes_maps: bool,
    pub makes_channels: bool,
    pub cancels: bool,
    /// Whether it has plain generators, and whether it has async ones.
    generators: [bool; 2],
    /// Whether it changes a list or a map.
    changes_lists: bool,
    changes_boxes: bool,
    assigned_fields: FxHashSet<&'p str>,
    /// The members of its classes, if it has any classes.
    members: Option<FxHashSet<&'p str>>,
    functions: FxHashMap<Var, &'p Expr>,
    bounds: FxHashMap<Var, Option<Bound>>,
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
        let mut analysis = Self { variables, ..Self::default() };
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
        self.changes_data() || self.variables.iter().any(is_cell)
    }

    fn changes_data(&self) -> bool {
        self.changes_lists || self.changes_boxes || self.has_classes() || !self.assigned_fields.is_empty()
    }

    pub fn has_classes(&self) -> bool {
        self.members.is_some()
    }

    pub fn makes_generators(&self, is_async: bool) -> bool {
        self.generators[usize::from(is_async)]
    }

    /// The name and the operands of what is written as a built-in method, if an object could have one of that name.
    pub fn overridden(&self, expr: &'p Expr) -> Option<(&'static str, &'p [Expr])> {
        let members = self.members.as_ref()?;
        let (name, operands) = match expr.form() {
            Some((form, operands)) => (form.spelling.is_method().then(|| form.spelling.word())?, operands),
            None => expr.builtin_call().and_then(|(builtin, operands)| Some((builtin.method()?, operands)))?,
        };
        let may_have = members.contains(name) || self.assigned_fields.contains(name);
        (may_have && !operands.is_empty()).then_some((name, operands))
    }

    /// Whether nothing reads or assigns a variable.
    pub fn is_unused(&self, var: Var) -> bool {
        !self.usage(var).mentioned
    }

    /// Whether another thread could change this list or map, or see it change.
    pub fn is_shared_list(&self, list: &Expr) -> bool {
        self.changes_lists && !self.is_unshared(list)
    }

    /// Whether another thread could change this field, or see it change.
    pub fn is_shared_field(&self, name: &str, holder: &Expr) -> bool {
        self.assigned_fields.contains(name) && !self.is_unshared(holder)
    }

    /// Whether this is the only name of something that no other thread can reach, or that never changes.
    fn is_unshared(&self, holder: &Expr) -> bool {
        let Kind::Var(var) = holder.kind else { return false };
        let usage = self.usage(var);
        let private = !usage.captured && usage.global.is_none() && !self.shifts;
        usage.is_new && !usage.assigned && !usage.escapes && (private || !usage.changed)
    }

    fn bind(&mut self, var: Var, value: Option<&Expr>, depth: u32) -> &mut Usage {
        let usage = &mut self.variables[var.0 as usize];
        usage.depth = depth;
        usage.is_new = value.is_some_and(|value| {
            matches!(value.kind, Kind::Struct(_))
                || matches!(value.builtin_call(), Some((Builtin::List | Builtin::Map | Builtin::Set, _)))
        });
        usage
    }

    fn mention(&mut self, var: Var, depth: u32) -> &mut Usage {
        let usage = &mut self.variables[var.0 as usize];
        usage.captured |= usage.depth != depth;
        usage.mentioned = true;
        usage
    }

    fn visit(&mut self, expr: &'p Expr, mut depth: u32) {
        // The operand that is only looked into, and whether it is changed.
        let mut holder = None;
        match &expr.kind {
            Kind::Void | Kind::Bool(_) | Kind::Int(_) | Kind::Str(_) => return,
            Kind::Var(var) => return self.mention(*var, depth).escapes = true,
            Kind::Set(var, _) => {
                let usage = self.mention(*var, depth);
                usage.assigned = true;
                usage.assigned_inside |= usage.depth != depth;
            }
            Kind::Builtin(builtin) => {
                self.changes_lists |= changes_list(*builtin);
                self.changes_boxes |= *builtin == Builtin::SetBox;
                self.makes_maps |= matches!(builtin, Builtin::Map | Builtin::Set);
                self.members = self.members.take().or(builtin.is_class().then(FxHashSet::default));
            }
            Kind::Form(form, _) => {
                self.makes_channels |= form.name == "channel";
                self.cancels |= form.abilities.contains(&Ability::Cancel);
            }
            Kind::Lambda(lambda) => {
                depth += 1;
                self.makes_maps |= lambda.takes.contains(&Takes::NamedRest);
                self.generators[usize::from(lambda.is_async)] |= lambda.is_generator;
            }
            Kind::Class(_, members) => {
                self.members.get_or_insert_default().extend(members.iter().map(|(name, _)| &**name))
            }
            Kind::Reset(_) => depth += 1,
            Kind::Shift(..) => (depth, self.shifts) = (depth + 1, true),
            Kind::For(_, operand, _) | Kind::Field(_, operand) => holder = Some((&**operand, false)),
            Kind::SetField(name, operand, _) => {
                self.assigned_fields.insert(name);
                holder = Some((operand, true));
            }
            Kind::Block(statements, _) => statements.iter().for_each(|statement| self.declare(statement, depth)),
            _ => {
                let call =
                    expr.builtin_call().filter(|(builtin, _)| !matches!(builtin, Builtin::Cons | Builtin::ForEach));
                holder = call.and_then(|(builtin, operands)| {
                    Some((operands.get(list_operand(builtin)?)?, changes_list(builtin)))
                });
            }
        }
        expr.binds().into_iter().for_each(|var| _ = self.bind(var, None, depth));
        expr.each_child(|child| match (&child.kind, holder) {
            (Kind::Var(var), Some((holder, changes))) if std::ptr::eq(holder, child) => {
                self.mention(*var, depth).changed |= changes;
            }
            _ => deeper(|| self.visit(child, depth)),
        });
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
            // A function that is met again while its own body is measured is recursive.
            self.variables[function.0 as usize].recurs |= bound.is_none();
            return bound.unwrap_or(Bound::NONE);
        }
        self.bounds.insert(function, None);
        let bound = self.bound(body);
        self.bounds.insert(function, Some(bound));
        bound
    }

    pub fn bound(&mut self, expr: &'p Expr) -> Bound {
        let mut bound = match &expr.kind {
            Kind::Lambda(_) | Kind::Shift(..) | Kind::Builtin(Builtin::ForEach) => return Bound::NONE,
            _ if self.overridden(expr).is_some() => return Bound::NONE,
            // What a generator does is done by the loop that walks it.
            Kind::For(..) if self.makes_generators(false) => return Bound::NONE,
            Kind::AsyncFor(..) | Kind::Select(_) => return Bound::NONE,
            Kind::Var(var) if self.functions.contains_key(var) => return Bound::NONE,
            Kind::Call(callee, operands) => match callee.kind {
                Kind::Lambda(ref lambda) => lambda.stands_for.map_or(Bound::NONE, |form| Bound::of(form, operands)),
                Kind::Builtin(builtin) if builtin != Builtin::ForEach => Bound::default(),
                Kind::Var(function) => self.bound_of_call(function),
                _ => return Bound::NONE,
            },
            Kind::Form(form, operands) => Bound::of(form, operands),
            Kind::While(..) => Bound { endless: true, ..Bound::default() },
            _ => Bound::default(),
        };
        let mut add = |child| bound = bound.and(deeper(|| self.bound(child)));
        match &expr.kind {
            Kind::Call(_, operands) => operands.iter().for_each(add),
            _ => expr.each_child(&mut add),
        }
        let repeats = matches!(expr.kind, Kind::While(..) | Kind::For(..) | Kind::ForRange(..));
        if repeats && bound.forms > 0 { Bound { forms: u32::MAX, ..bound } } else { bound }
    }
}

/// Which argument of a built-in function is the list or map whose items it reads or changes.
pub fn list_operand(builtin: Builtin) -> Option<usize> {
    use Builtin::*;
    match builtin {
        Car | Cdr | IsEmpty | Length | ListRef | ListSet | Append | Truthy | Get | Pop | Insert | Discard => Some(0),
        Cons | ForEach | In | IsInstance => Some(1),
        _ => None,
    }
}

fn changes_list(builtin: Builtin) -> bool {
    matches!(builtin, Builtin::Append | Builtin::ListSet | Builtin::Pop | Builtin::Insert | Builtin::Discard)
}

impl Analysis<'_> {
    /// Whether another thread could observe this call of a built-in function.
    pub fn is_shared_call(&self, builtin: Builtin, arguments: &[Expr]) -> bool {
        let literal = Expr::is_literal;
        match builtin {
            Builtin::Print | Builtin::Unbox | Builtin::SetBox | Builtin::Initialize => true,
            // These may read an error's message, which its `__init__` changes.
            Builtin::ToString | Builtin::Format => self.has_classes(),
            _ if builtin.is_class() => !arguments.iter().all(literal),
            Builtin::Equal | Builtin::LooselyEqual => !arguments.iter().any(literal),
            // The items of a list are compared with the value, part by part.
            Builtin::In if !arguments.iter().any(literal) => self.changes_data(),
            _ => list_operand(builtin).and_then(|at| arguments.get(at)).is_some_and(|list| self.is_shared_list(list)),
        }
    }
}
