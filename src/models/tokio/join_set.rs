//! tokio's `JoinSet`, after `task/join_set.rs`. Its [`Tally`] has the members that are running, and in its note, how
//! the others ended.

use crate::models::common::awaiting::{AWAIT, wait_for};
use crate::models::common::cancelling::cancel;
use crate::models::common::hooks::{AWAITED, END_GROUP, ENLIST};
use crate::models::constructs::group::GROUP;
use crate::models::constructs::line::AT_NO_COST;
use crate::models::constructs::tally::Tally;
use crate::models::constructs::work::{OWN_ERROR, spawn};
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Object, Ref, Stack, Value};

/// As in tokio.
pub static JOIN_SET: Choice = Choice {
    forms: GROUP,
    hooks: &[ENLIST.by(&SPAWN_IN_SET), END_GROUP.by(&END_SET)],
    rules: &[&OWN_ERROR, &REPORT_TO_SET, &JOIN_NEXT, &AT_NO_COST, &ABORT_MEMBER],
    needs: &["direction"],
    ..Choice::new("group", "join set", "At the end, the first error aborts the other members, and does not wait.")
};

rules! {
    /// Spawns a task that the set can abort. Mirrors `JoinSet::spawn`.
    SPAWN_IN_SET = "spawn-in-set", Shared, |m, set: Ref, work: Value| {
        let mut body = Stack::of(&REPORT_TO_SET, set);
        body.push(&OWN_ERROR, ());
        match m.as_coroutine(work) {
            Some(coroutine) => body.append(&m.take_coroutine(coroutine)?),
            None => body.push(&AWAIT, work),
        }
        let body = m.new_coroutine(body);
        let member = spawn(m, body.into())?;
        Tally(set).add(m, member);
        Flow::give(member)
    }

    /// A member that ends wakes the set's owner, if that waits. One that was aborted has not failed.
    REPORT_TO_SET = "report-to-set", Shared, |m, set: Ref| {
        let (set, error) = (Tally(set), m.input.err().filter(|&error| error != Value::Dropped));
        set.strike(m, m.current());
        let endings = endings(m, set);
        m.fields(endings).push(error.unwrap_or(Value::Unset));
        let news = set.outcome(m);
        m.settle(news, Ok(Value::Void));
        Ok(Flow::Pass)
    }

    /// The block has ended. Unless it has failed, the members are joined. Then the set is dropped.
    END_SET = "end-set", Shared, |m, set: Ref| {
        Tally(set).members(m).into_iter().rev().for_each(|member| m.then(&ABORT_MEMBER, member));
        m.keep(Ok(m.input?));
        m.apply(&JOIN_NEXT, set)
    }

    /// Takes the members' results as they come, until the first error. Mirrors a loop over `JoinSet::join_next`.
    JOIN_NEXT = "join-next", Shared, |m, set: Ref| {
        m.input?;
        let (set, endings) = (Tally(set), endings(m, Tally(set)));
        if m.fields(endings).is_empty() && set.members(m).is_empty() {
            return Flow::DONE;
        }
        m.then(&JOIN_NEXT, set);
        if m.fields(endings).is_empty() {
            let news = set.renew(m);
            m.then(&AT_NO_COST, ());
            return wait_for(m, news);
        }
        let ending = m.fields(endings).remove(0);
        m.hook_if_any(&AWAITED, true)?;
        if ending == Value::Unset { Flow::DONE } else { Err(ending.into()) }
    }

    /// Aborts a member that is unfinished, and does not wait for it. Mirrors `impl Drop for JoinSet`.
    pub ABORT_MEMBER = "abort-member", Settled, |m, member: Ref| {
        m.keep(m.input);
        m.as_task(member.into()).map_or(Ok(()), |task| cancel(m, task))?;
        Flow::DONE
    }
}

/// For each member that has ended and has not been joined, oldest first: its error, or else nothing.
fn endings(m: &mut Machine, set: Tally) -> Ref {
    let endings = set.note(m).reference().unwrap_or_else(|| m.allocate(Object::Record("endings", Vec::new())));
    *set.note(m) = endings.into();
    endings
}
