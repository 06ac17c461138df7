//! Tells a result that lacks its `await` from a handle, for the tests and comparisons that would take either.
//!
//! The two are the same value, so the difference is in the program: a handle may be `none`, or is awaited or cancelled
//! somewhere. Values are followed through variables, arguments and results, without regard to order. A function
//! stands for its result, and a list, map, struct, box, channel or generator for its contents.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::syntax::{Builtin, Expr, Kind, Lambda, Program, Statement, Var};

/// What a value may be, as bits.
type Marks = u8;
const CALL: Marks = 1;
const SPAWN: Marks = 2;
const FALSE: Marks = 4;
const HANDLE: Marks = 8;

pub(super) struct Unawaited<'p> {
    program: &'p Program,
    /// By [`place`], once they are needed.
    marks: OnceCell<Vec<Marks>>,
}

/// A value, or what awaiting it gives.
#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Itself,
    Awaited,
}

fn place(var: Var, layer: Layer) -> usize {
    2 * var.0 as usize + layer as usize
}

enum Source {
    /// The value at a place.
    Held(usize),
    /// What the function at a place makes, which is new in each call.
    Returned(usize),
    Direct(Marks),
}

impl<'p> Unawaited<'p> {
    pub fn of(program: &'p Program) -> Self {
        Self { program, marks: OnceCell::new() }
    }

    fn marks_of(program: &Program) -> Vec<Marks> {
        let count = 2 * program.variables.len();
        let (mut marks, mut onward, mut back) = (vec![0; count], vec![Vec::new(); count], vec![Vec::new(); count]);
        for (var, value) in flows(program) {
            for layer in [Layer::Itself, Layer::Awaited] {
                let to = place(var, layer);
                for source in sources(value, layer) {
                    match source {
                        Source::Direct(own) => marks[to] |= own,
                        Source::Returned(from) => onward[from].push(to),
                        Source::Held(from) => {
                            onward[from].push(to);
                            back[to].push(from);
                        }
                    }
                }
            }
        }
        let mut used = vec![0; count];
        expressions(program).flat_map(handles).flat_map(holders).for_each(|holder| used[holder] = HANDLE);
        spread(&mut used, &back);
        marks.iter_mut().zip(used).for_each(|(marks, used)| *marks |= used);
        spread(&mut marks, &onward);
        marks
    }

    /// Whether an expression may give something to await that the program never treats as a handle.
    pub fn may_be(&self, expr: &Expr) -> bool {
        let marks = sources(expr, Layer::Itself).into_iter().fold(0, |marks, source| match source {
            Source::Held(from) | Source::Returned(from) => {
                marks | self.marks.get_or_init(|| Self::marks_of(self.program))[from]
            }
            Source::Direct(own) => marks | own,
        });
        marks & HANDLE == 0 && (marks & CALL != 0 || marks & (SPAWN | FALSE) == SPAWN)
    }
}

fn expressions(program: &Program) -> impl Iterator<Item = &Expr> {
    program.roots().flat_map(|root| root.walk(|_| true))
}

/// Gives each place the marks of all that lead to it.
fn spread(marks: &mut [Marks], edges: &[Vec<usize>]) {
    let mut pending: Vec<usize> = (0..marks.len()).collect();
    while let Some(from) = pending.pop() {
        for &to in &edges[from] {
            if marks[from] & !marks[to] != 0 {
                marks[to] |= marks[from];
                pending.push(to);
            }
        }
    }
}

/// Each variable, with each expression whose value it may be given.
fn flows(program: &Program) -> Vec<(Var, &Expr)> {
    let mut flows: Vec<_> = program.definitions.iter().map(|(var, value)| (*var, value)).collect();
    let into = |holder, value| holders(holder).map(move |place| (Var(place as u32 / 2), value));
    for expr in expressions(program) {
        match (&expr.kind, expr.builtin_call()) {
            (Kind::Set(var, value) | Kind::For(var, value, _) | Kind::AsyncFor(var, value, _), _) => {
                flows.push((*var, value))
            }
            (Kind::Block(statements, _), _) => statements.iter().for_each(|statement| match statement {
                Statement::Let(var, value) => flows.push((*var, value)),
                Statement::Recursive(group) => flows.extend(group.iter().map(|(var, value)| (*var, value))),
                Statement::Do(_) | Statement::Declare(_) => {}
            }),
            (Kind::Form(form, operands), _) if matches!(form.name, "send" | "try-send") => {
                flows.extend(into(&operands[0], &operands[1]))
            }
            (_, Some((Builtin::Append | Builtin::ListSet | Builtin::SetBox, [holder, .., value]))) => {
                flows.extend(into(holder, value));
            }
            _ => {}
        }
    }
    let functions: FxHashMap<_, _> = flows.iter().filter_map(|&(var, value)| Some((var, lambda(value)?))).collect();
    for expr in expressions(program) {
        let Kind::Call(callee, arguments) = &expr.kind else { continue };
        let function = if let Kind::Var(var) = callee.kind { functions.get(&var).copied() } else { lambda(callee) };
        flows.extend(function.iter().flat_map(|function| function.parameters.iter().copied().zip(arguments)));
    }
    flows
}

fn lambda(expr: &Expr) -> Option<&Lambda> {
    if let Kind::Lambda(lambda) = &expr.kind { Some(lambda) } else { None }
}

/// The places that may hold the very value of an expression.
fn holders(expr: &Expr) -> impl Iterator<Item = usize> {
    let held = |source| if let Source::Held(place) = source { Some(place) } else { None };
    sources(expr, Layer::Itself).into_iter().filter_map(held)
}

/// The operands that an expression awaits, cancels or the like.
fn handles(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        Kind::Form(form, _) if form.takes_work || matches!(form.name, "cancel" | "spawn" | "borrow") => expr.children(),
        // What is done with these cannot be followed: they get to it by way of a method, or of a name.
        Kind::SetField(_, operand, _) | Kind::Argument(_, operand) => vec![operand],
        Kind::Select(branches) => branches.iter().map(|branch| &branch.work).collect(),
        _ => Vec::new(),
    }
}

/// Where one layer of an expression's value may come from.
fn sources(expr: &Expr, layer: Layer) -> Vec<Source> {
    use Builtin::{Car, Cdr, Cons, Get, List, ListRef, Pop, Unbox};
    use Layer::{Awaited, Itself};
    let (mut sources, mut pending) = (Vec::new(), vec![(expr, layer, false)]);
    while let Some((expr, layer, is_called)) = pending.pop() {
        let mut mark = |marks| sources.extend((layer == Itself).then_some(Source::Direct(marks)));
        let mut follow = |parts: Vec<_>, layer, is_called| {
            pending.extend(parts.into_iter().map(|part| (part, layer, is_called)));
        };
        match &expr.kind {
            Kind::Var(var) if is_called => sources.push(Source::Returned(place(*var, layer))),
            Kind::Var(var) => sources.push(Source::Held(place(*var, layer))),
            Kind::Void => mark(HANDLE),
            Kind::Bool(false) => mark(FALSE),
            Kind::Form(form, operands) => match (form.name, layer) {
                ("spawn" | "launch", Itself) => mark(SPAWN),
                ("os/io", Itself) => mark(CALL),
                ("os/io", Awaited) => follow(vec![&operands[1]], Itself, is_called),
                ("spawn" | "launch" | "borrow" | "recv" | "choose", _) => follow(expr.children(), layer, is_called),
                (_, Itself) if form.takes_work => follow(expr.children(), Awaited, is_called),
                _ => {}
            },
            Kind::Lambda(lambda) if lambda.is_generator => {
                let yields = lambda.body.own_parts().filter(|inner| matches!(inner.kind, Kind::Yield(_)));
                follow(yields.flat_map(Expr::children).collect(), layer, false);
            }
            Kind::Lambda(lambda) if lambda.is_async && layer == Itself => mark(CALL),
            Kind::Lambda(lambda) => {
                let own = lambda.body.own_parts();
                let returned = own.filter(|inner| matches!(inner.kind, Kind::Return(_))).flat_map(Expr::children);
                follow(returned.chain([&lambda.body]).collect(), if lambda.is_async { Itself } else { layer }, false);
            }
            Kind::Call(callee, arguments) => match callee.kind {
                Kind::Builtin(Get) => mark(HANDLE),
                Kind::Builtin(ListRef | Car | Cdr | Unbox | Pop) => {
                    follow(Vec::from_iter(arguments.first()), layer, is_called)
                }
                Kind::Builtin(List | Cons | Builtin::Box | Builtin::Ok | Builtin::Err) => {
                    follow(Vec::from_iter(arguments), layer, is_called);
                }
                _ => follow(vec![callee], layer, true),
            },
            Kind::Block(_, value) | Kind::Field(_, value) => follow(vec![value], layer, is_called),
            Kind::If(_, yes, no) => follow(vec![yes, no], layer, is_called),
            Kind::And(..) | Kind::Or(..) | Kind::Struct(_) => follow(expr.children(), layer, is_called),
            _ => {}
        }
    }
    sources
}
