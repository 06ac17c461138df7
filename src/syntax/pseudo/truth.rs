//! Python's truth, in a tree whose own tests take only `#f` for false.

use crate::syntax::{Builtin, Expr, Kind, Truth, deeper};

/// Whether an expression plainly gives a boolean, on which Python and the calculus agree.
pub(super) fn is_boolean(expr: &Expr) -> bool {
    use Builtin::*;
    match &expr.kind {
        Kind::Bool(_) => true,
        Kind::And(operands, _) | Kind::Or(operands, _) => deeper(|| operands.iter().all(is_boolean)),
        Kind::Form(form, _) => form.name == "cancelled?",
        _ => matches!(
            expr.builtin_call(),
            Some((
                NumberEqual
                    | Less
                    | Greater
                    | LessOrEqual
                    | GreaterOrEqual
                    | Equal
                    | LooselyEqual
                    | Not
                    | IsEmpty
                    | Truthy
                    | In
                    | IsInstance,
                _
            ))
        ),
    }
}

/// Whether [`test`] does no more to an expression than apply `truthy?`.
pub(super) fn is_converted(expr: &Expr) -> bool {
    !is_boolean(expr) && !matches!(expr.kind, Kind::And(..) | Kind::Or(..) | Kind::Int(_))
}

/// The boolean that says whether Python takes an expression for true.
pub(super) fn test(expr: Expr) -> Expr {
    let span = expr.span;
    if is_converted(&expr) {
        return Kind::applying(Builtin::Truthy, vec![expr], span).at(span);
    }
    let tests = |operands: Vec<Expr>| deeper(|| operands.into_iter().map(test).collect());
    match expr.kind {
        Kind::Int(number) => Kind::Bool(number != 0),
        Kind::And(operands, _) => Kind::And(tests(operands), Truth::Calculus),
        Kind::Or(operands, _) => Kind::Or(tests(operands), Truth::Calculus),
        boolean => boolean,
    }
    .at(span)
}

/// The truth that an `and` or an `or` needs. Its last operand is never tested.
pub(super) fn needed_by(operands: &[Expr]) -> Truth {
    if operands.iter().rev().skip(1).all(is_boolean) { Truth::Calculus } else { Truth::Python }
}

/// Whether an expression is one of the constants that may follow `is`.
pub(super) fn is_singleton(expr: &Expr) -> bool {
    matches!(expr.kind, Kind::Void | Kind::Bool(_))
}
