//! tokio's `JoinSet`, after `task/join_set.rs`.

use crate::models::common::awaiting::{AWAIT, wait_for};
use crate::models::common::cancelling::cancel;
use crate::models::common::hooks::{AWAITED, END_GROUP, ENLIST};
use crate::models::common::needs;
use crate::models::common::tasks::spawn;
use crate::models::common::unseen::waits_unseen;
use crate::models::constructs::group;
use crate::models::constructs::line::AT_NO_COST;
use crate::models::constructs::work::OWN_ERROR;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Rest, Source, Stack, Step, Value};
use crate::{record, rules};

/// As in tokio.
pub static JOIN_SET: Choice = Choice {
    forms: &[Meaning::new("group", &NEW_SET)],
    hooks: &[ENLIST.by(&SPAWN_IN_SET), END_GROUP.by(&END_SET)],
    rules: &[&OWN_ERROR, &REPORT_TO_SET, &JOIN_NEXT, &AT_NO_COST, &DROP_SET, &ABORT_MEMBER],
    needs: &[needs::DIRECTION],
    ..Choice::new("group", "join set", "At the end, the first error aborts the other members, and does not wait.")
};

record! {
    /// A set of tasks.
    struct JoinSet("a join set": "join set") {
        /// What its owner waits for, which the next member to end settles.
        news: Option<Ref>,
        /// The members that have ended, and have not been joined.
        ended: Endings,
        /// The roll of the members that are running.
        running: Ref,
    }
}

record! {
    /// How some members ended.
    struct Endings("endings": "endings") {
        ..
        /// For each, oldest first, its error if it has one.
        errors: Rest<Option<Value>>,
    }
}

rules! {
    /// Runs a block whose `spawn`s join a new set.
    NEW_SET = "new-set", Local, |m, body: Value| {
        let (ended, running) = (Endings::new(m), m.new_roll(&[]));
        let set = JoinSet::new(m, None, ended, running);
        group::enter(m, set.0, body)
    }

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
        group::enrol(m, JoinSet(set).running(), member);
        Flow::give(member)
    }

    /// A member that ends wakes the set's owner, if that waits. One that was aborted has not failed.
    REPORT_TO_SET = "report-to-set", Shared, |m, set: JoinSet| {
        let (member, error) = (m.current(), m.input.err().filter(|&error| error != Value::Dropped));
        // While nothing fails, the owner only waits for them all, and cannot tell when each reports.
        if m.input.is_err() {
            m.break_trust();
        }
        m.unobserved_if(m.is_joined(member), |m| {
            set.running().roll(m).remove(member);
            set.ended().get(m).errors().push(m, error);
            set.news().replace(m, None).into_iter().for_each(|news| m.settle(news, Ok(Value::Void)));
        });
        Ok(Flow::Pass)
    }

    /// The block has ended. Unless it has failed, the members are joined. Then the set is dropped.
    END_SET = "end-set", Shared, |m, set: Ref| {
        let running = m.unobserved_if(waits_unseen(m), |m| JoinSet(set).running().roll(m).any_order());
        let running = m.new_roll(&running);
        m.then(&DROP_SET, running);
        if m.input.is_err() {
            m.break_trust();
        }
        m.keep(Ok(m.input?));
        m.apply(&JOIN_NEXT, set)
    }

    /// Takes the members' results as they come, until the first error. Mirrors a loop over `JoinSet::join_next`.
    JOIN_NEXT = "join-next", Shared, |m, set: JoinSet| {
        m.unobserved_if(waits_unseen(m), |m| join_next(m, set))
    }

    /// Goes through the members that were running as the block ended, oldest first. Mirrors `impl Drop for JoinSet`.
    DROP_SET = "drop-set", Local, |m, left: Ref| {
        let members = m.in_order_if(left, |m, all| all.iter().filter(|&&own| !m.is_settled(own)).count() > 1);
        if let Some(&next) = members.first() {
            m.roll(left).remove(next);
            m.then(&DROP_SET, left);
            m.then(&ABORT_MEMBER, next);
        }
        Ok(Flow::Pass)
    }

    /// Aborts a member that is unfinished, and does not wait for it.
    pub ABORT_MEMBER = "abort-member", Settled, |m, member: Ref| {
        m.keep(m.input);
        m.as_task(member.into()).map_or(Ok(()), |task| cancel(m, task))?;
        Flow::DONE
    }
}

fn join_next(m: &mut Machine, set: JoinSet) -> Step {
    m.input?;
    let ending = set.ended().get(m).errors().take(m, 0);
    if ending.is_none() && set.running().roll(m).is_empty() {
        return Flow::DONE;
    }
    m.then(&JOIN_NEXT, set);
    let Some(error) = ending else {
        let news = m.new_future(Source::Record(set.0));
        set.news().set(m, Some(news));
        m.then(&AT_NO_COST, ());
        return wait_for(m, news);
    };
    m.hook_if_any(&AWAITED, true)?;
    error.map_or(Flow::DONE, |error| Err(error.into()))
}
