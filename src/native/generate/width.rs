//! A guess, without a search, at how many states a generated program has.

use crate::syntax::{Builtin, Expr, Kind, Program, deeper};

/// How many times a loop is taken to go round.
const ROUNDS: u32 = 2;
/// The same, for one that is written to go round at least this often.
const LONG: i64 = 120;

/// The product, over all tasks, of the number of places at which each can be.
pub(super) fn width(program: &Program) -> u64 {
    let Places { own, others } = places(program, &program.body);
    own.saturating_mul(others)
}

struct Places {
    /// The places in some code at which its own task can be.
    own: u64,
    /// The combinations of places at which the tasks that it starts can be.
    others: u64,
}

/// Generated programs have no recursion, so a function's body can stand for each call of it.
fn places(program: &Program, expr: &Expr) -> Places {
    let mut inner = expr.unawaited().map_or_else(|| expr.children(), |(_, operands)| operands.iter().collect());
    let form = if let Kind::Form(form, _) = expr.kind { Some(form) } else { expr.unawaited().map(|(form, _)| form) };
    let name = form.map_or("", |form| form.name);
    // The items of a list that is gathered run side by side, as operands do.
    if let ("all", [list]) = (name, &inner[..])
        && let Some((Builtin::List, items)) = list.builtin_call()
    {
        inner = items.iter().collect();
    }
    if let Kind::Select(branches) = &expr.kind {
        // Its works are a race's operands, and only one of its blocks runs.
        let part = |part| deeper(|| places(program, part));
        return branches.iter().fold(Places { own: 2, others: 1 }, |all, branch| {
            let (work, body) = (part(&branch.work), part(&branch.body));
            let others = [work.others, work.own.saturating_add(1), body.others]
                .into_iter()
                .fold(all.others, u64::saturating_mul);
            Places { own: all.own.max(body.own.saturating_add(2)), others }
        });
    }
    if let Kind::Var(var) = expr.kind {
        inner.extend(program.definitions.iter().filter(|(name, _)| *name == var).map(|(_, value)| value));
    }
    let (mut own, mut others, mut together) = (0u64, 1u64, 1u64);
    for places in inner.into_iter().map(|inner| deeper(|| places(program, inner))) {
        (own, others) = (own.saturating_add(places.own), others.saturating_mul(places.others));
        together = together.saturating_mul(places.own.saturating_add(1));
    }
    // A call that is put in a list is gathered later.
    let is_listed = matches!(expr.builtin_call(), Some((Builtin::Append, [_, Expr { kind: Kind::Call(..), .. }])));
    match expr.kind {
        _ if is_listed || matches!(name, "spawn" | "detach" | "launch") => {
            Places { own: 1, others: others.saturating_mul(own + 2) }
        }
        // Losers and shielded work may run on, as tasks do.
        _ if matches!(name, "race" | "all" | "shield") => Places { own: 2, others: others.saturating_mul(together) },
        _ if name == "choose" => Places { own: own + 1, others: others.saturating_mul(2) },
        _ if name == "timeout" => Places { own: own + 2, others: others.saturating_mul(2) },
        _ if form.is_some() => Places { own: own + 1, others },
        Kind::Set(..) | Kind::SetField(..) | Kind::Builtin(Builtin::Print) => Places { own: own + 1, others },
        Kind::ForRange(_, _, ref end, _) if matches!(end.kind, Kind::Int(LONG..)) => {
            Places { own: own.saturating_mul(2 * LONG as u64), others }
        }
        Kind::While(..) | Kind::For(..) | Kind::AsyncFor(..) | Kind::ForRange(..) => {
            Places { own: own.saturating_mul(ROUNDS.into()), others: others.saturating_pow(ROUNDS) }
        }
        _ => Places { own, others },
    }
}
