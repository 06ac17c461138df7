//! Tells a result that lacks its `await` from a handle, for the tests and comparisons that would take either.
//!
//! The two are the same value, so the difference is in the program: a handle may be `none`, or is awaited or cancelled
//! somewhere. Values are followed through variables, arguments and results, without regard to order. A function
//! stands for its result, and a list, struct or box for its contents.

use rustc_hash::FxHashMap;

use crate::syntax::{Builtin, Expr, Kind, Lambda, Program, Statement, Var};

/// What a value may be, as bits.
type Marks = u8;
const CALL: Marks = 1;
const SPAWN: Marks = 2;
const FALSE: Marks = 4;
const HANDLE: Marks = 8;

pub(super) struct Unawaited {
    variables: Vec<Marks>,
}

enum Source {
    Variable(Var),
    Direct(Marks),
}

impl Unawaited {
    pub fn of(program: &Program) -> Self {
        let count = program.variables.len();
        let (mut marks, mut onward, mut back) = (vec![0; count], vec![Vec::new(); count], vec![Vec::new(); count]);
        for (var, value) in flows(program) {
            for source in sources(value) {
                match source {
                    Source::Direct(own) => marks[var.0 as usize] |= own,
                    Source::Variable(from) => {
                        onward[from.0 as usize].push(var);
                        back[var.0 as usize].push(from);
                    }
                }
            }
        }
        let mut used = vec![0; count];
        for source in expressions(program).flat_map(handles).flat_map(sources) {
            if let Source::Variable(var) = source {
                used[var.0 as usize] = HANDLE;
            }
        }
        spread(&mut used, &back);
        marks.iter_mut().zip(used).for_each(|(marks, used)| *marks |= used);
        spread(&mut marks, &onward);
        Self { variables: marks }
    }

    /// Whether an expression may give something to await that the program never treats as a handle.
    pub fn may_be(&self, expr: &Expr) -> bool {
        let marks = sources(expr).into_iter().fold(0, |marks, source| match source {
            Source::Variable(var) => marks | self.variables[var.0 as usize],
            Source::Direct(own) => marks | own,
        });
        marks & HANDLE == 0 && (marks & CALL != 0 || marks & (SPAWN | FALSE) == SPAWN)
    }
}

fn expressions(program: &Program) -> impl Iterator<Item = &Expr> {
    program.roots().flat_map(|root| root.walk(|_| true))
}

/// Gives each variable the marks of all that lead to it.
fn spread(marks: &mut [Marks], edges: &[Vec<Var>]) {
    let mut pending: Vec<usize> = (0..marks.len()).collect();
    while let Some(from) = pending.pop() {
        for to in edges[from].iter().map(|var| var.0 as usize) {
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
    for expr in expressions(program) {
        match (&expr.kind, expr.builtin_call()) {
            (Kind::Set(var, value) | Kind::For(var, value, _), _) => flows.push((*var, value)),
            (Kind::Block(statements, _), _) => statements.iter().for_each(|statement| match statement {
                Statement::Let(var, value) => flows.push((*var, value)),
                Statement::Recursive(group) => flows.extend(group.iter().map(|(var, value)| (*var, value))),
                Statement::Do(_) | Statement::Declare(_) => {}
            }),
            (_, Some((Builtin::Append | Builtin::ListSet | Builtin::SetBox, [holder, .., value]))) => {
                flows.extend(variables(holder).map(|var| (var, value)));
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

fn variables(expr: &Expr) -> impl Iterator<Item = Var> {
    sources(expr).into_iter().filter_map(|source| if let Source::Variable(var) = source { Some(var) } else { None })
}

/// The operands that an expression awaits, cancels or the like. A call among them is nobody else's to look at.
fn handles(expr: &Expr) -> impl Iterator<Item = &Expr> {
    let operands = match &expr.kind {
        Kind::Form(form, operands) if form.takes_work || matches!(form.name, "cancel" | "spawn" | "borrow") => {
            &operands[..]
        }
        _ => &[],
    };
    operands.iter().filter(|operand| match operand.kind {
        Kind::Call(..) => operand.builtin_call().is_some(),
        _ => matches!(operand.kind, Kind::Var(_) | Kind::Field(..)),
    })
}

/// Where the value of an expression may come from.
fn sources(expr: &Expr) -> Vec<Source> {
    use Builtin::{Car, Cdr, Cons, List, ListRef, Unbox};
    let (mut sources, mut pending) = (Vec::new(), vec![expr]);
    while let Some(expr) = pending.pop() {
        match &expr.kind {
            Kind::Var(var) => sources.push(Source::Variable(*var)),
            Kind::Void => sources.push(Source::Direct(HANDLE)),
            Kind::Bool(false) => sources.push(Source::Direct(FALSE)),
            Kind::Form(form, _) if form.name == "spawn" => sources.push(Source::Direct(SPAWN)),
            Kind::Form(form, _) if form.name == "os/io" => sources.push(Source::Direct(CALL)),
            Kind::Lambda(lambda) if lambda.is_async => sources.push(Source::Direct(CALL)),
            Kind::Lambda(lambda) => {
                let own = lambda.body.walk(|inner| !matches!(inner.kind, Kind::Lambda(_)));
                pending.extend(own.filter(|inner| matches!(inner.kind, Kind::Return(_))).flat_map(Expr::children));
                pending.push(&lambda.body);
            }
            Kind::Call(callee, arguments) => match callee.kind {
                Kind::Builtin(ListRef | Car | Cdr | Unbox) => pending.extend(arguments.first()),
                Kind::Builtin(List | Cons | Builtin::Box | Builtin::Ok | Builtin::Err) => pending.extend(arguments),
                _ => pending.push(callee),
            },
            Kind::Block(_, value) | Kind::Field(_, value) => pending.push(value),
            Kind::If(_, yes, no) => pending.extend([&**yes, no]),
            Kind::And(..) | Kind::Or(..) | Kind::Struct(_) => pending.extend(expr.children()),
            _ => {}
        }
    }
    sources
}
