//! `group`. Except in a nursery, its members are the `spawn`s that are written in its block.

use super::all::{ALL_PROMISES, ALL_TASKS};
use super::tally::{COUNT_AND_KEEP, COUNT_OR_FAIL, KEEP_EITHER, Tally, await_tally};
use super::work::{CANCEL_WORK, OUTLAST, STOP_WORK, await_future, await_given, cancel_oldest_first, future_of};
use crate::models::common::awaiting::{AWAIT, require_task};
use crate::models::common::hooks::{ADOPT, END_GROUP, ENLIST, ENTER_LIBRARY};
use crate::models::common::needs;
use crate::models::common::tasks::need_runtime;
use crate::models::common::traits::JOINS_IN_ORDER;
use crate::models::common::unseen::{waits_unseen, yields_show};
use crate::models::dimensions::destruction::{AWAIT_CHILDREN, WAIT_FOR_CHILDREN};
use crate::models::dimensions::extent::{self, CLOSE_SCOPE, JOIN_SCOPE, LEAVE_SCOPE};
use crate::rules;
use crate::tower::{Choice, Field, Flow, Handle, Machine, Meaning, Operands, Ref, Step, Value};

/// As in Trio.
pub static NURSERY: Choice = Choice {
    forms: &[Meaning::new("group", &OPEN_NURSERY)],
    hooks: &[ADOPT.by(&JOIN_SCOPE)],
    rules: &[&LEAVE_SCOPE, &AWAIT_CHILDREN, &WAIT_FOR_CHILDREN, &CLOSE_SCOPE],
    ..Choice::new("group", "nursery", "A group is a scope, which waits for its tasks.")
};

/// As in JavaScript.
pub static PROMISES: Choice = Choice {
    forms: GROUP,
    hooks: &[ENLIST.by(&ADD_MEMBER), END_GROUP.by(&END_PROMISES)],
    rules: &[&ALL_PROMISES, &COUNT_OR_FAIL],
    ..Choice::new("group", "promises", "The end waits for all members, or for the first error. The rest run on.")
};

/// As in C#.
pub static WHEN_ALL: Choice = Choice {
    forms: GROUP,
    hooks: &[ENLIST.by(&ADD_MEMBER), END_GROUP.by(&END_TASKS)],
    rules: &[&ALL_TASKS, &COUNT_AND_KEEP, &KEEP_EITHER],
    ..Choice::new("group", "when all", "The end waits for all members, and only then raises an error.")
};

/// As in Swift.
pub static THROWING: Choice = Choice {
    forms: GROUP,
    hooks: &[ENLIST.by(&ADD_CHILD), END_GROUP.by(&DRAIN_GROUP)],
    rules: &[&COUNT_OR_FAIL, &LEAVE_GROUP, &STOP_MEMBERS, &STOP_WORK, &CANCEL_WORK, &OUTLAST],
    needs: &[needs::DIRECTION],
    ..Choice::new("group", "throwing", "At the end, the first error cancels the other members and waits for them.")
};

/// As in smol.
pub static HANDLES: Choice = Choice {
    forms: GROUP,
    hooks: &[ENLIST.by(&ADD_MEMBER), END_GROUP.by(&END_HANDLES)],
    rules: &[&AWAIT_HANDLES],
    traits: &[&JOINS_IN_ORDER],
    ..Choice::new(
        "group",
        "handles",
        "The end awaits the members in order, and an error drops the handles of the rest.",
    )
};

/// The form, for groups that keep their members in a [`Tally`].
pub const GROUP: &[Meaning] = &[Meaning::new("group", &OPEN_GROUP)];

rules! {
    /// Runs a block inside a scope. Mirrors `trio.open_nursery`.
    OPEN_NURSERY = "open-nursery", Shared, |m, body: Value| {
        require_task(m)?;
        extent::open_nursery(m);
        m.enter(body, Value::Void)
    }

    /// Runs a block whose `spawn`s join a new group.
    OPEN_GROUP = "open-group", Local, |m, body: Value| {
        let group = Tally::open(m);
        enter(m, group.0, body)
    }

    /// Starts work, and adds it to a list.
    ADD_MEMBER = "add-member", Shared, |m, group: Ref, work: Value| {
        let member = future_of(m, work)?;
        Tally(group).members().roll(m).push(member);
        Flow::give(member)
    }

    /// Awaits `Promise.all` of the members, unless the block has failed.
    END_PROMISES = "end-promise-group", Shared, |m, group: Ref| {
        let members = Tally(group).take_members(m);
        m.keep(Ok(m.input?));
        await_given(m, &ALL_PROMISES, &members)
    }

    /// Awaits `Task.WhenAll` of the members, unless the block has failed.
    END_TASKS = "end-task-list", Shared, |m, group: Ref| {
        // To start waiting early leaves every order open.
        m.unobserved_if(m.is_trusted(), |m| {
            let members = Tally(group).take_members(m);
            m.keep(Ok(m.input?));
            await_tally(m, &ALL_TASKS, &members)
        })
    }

    /// Adds a child, whose error nobody hears of until the block ends. Mirrors `ThrowingTaskGroup.addTask`.
    ADD_CHILD = "add-child", Shared, |m, group: Ref, work: Value| {
        let member = future_of(m, work)?;
        enrol(m, Tally(group).members(), member);
        m.unobserved_if(m.is_joined(member), |m| {
            Tally(group).watch(m, member, &COUNT_OR_FAIL);
            let members = Tally(group).members().roll(m).any_order();
            cancel_oldest_first(m, &members);
        });
        Flow::give(member)
    }

    /// Takes the children's results as they come. An error, theirs or the block's, cancels the rest and waits for them.
    DRAIN_GROUP = "drain-group", Shared, |m, group: Ref| {
        m.then(&LEAVE_GROUP, ());
        m.then(&STOP_MEMBERS, group);
        m.keep(Ok(m.input?));
        m.unobserved_if(waits_unseen(m), |m| {
            let outcome = Tally(group).close(m);
            await_future(m, outcome)
        })
    }

    /// Cancels the children that are left, and waits for them.
    STOP_MEMBERS = "stop-members", Shared, |m, group: Tally| {
        let members = group.members().in_order(m);
        m.apply(&STOP_WORK, (members.len(), &members, &members))
    }

    /// Leaves a group, which is a call of the library even if nothing is left in it.
    LEAVE_GROUP = "leave-group", Local, |m| { m.hook_if_any(&ENTER_LIBRARY, ()).map(|_| Flow::Pass) }

    /// Goes on to the handles in a vector, and then gives what the block did.
    END_HANDLES = "end-handles", Shared, |m, group: Ref| {
        if let Ok(value) = m.input {
            m.keep(Ok(value));
        }
        m.apply(&AWAIT_HANDLES, group)
    }

    /// Awaits the next handle that has been neither awaited nor cancelled. An error drops the rest.
    AWAIT_HANDLES = "await-handles", Shared, |m, group: Tally| {
        // While no task fails, one with a thread of its own could as well await them in any order.
        let has_own_thread = m.sole_task_of_thread().is_some_and(|task| task.on_root) && !yields_show(m);
        let roll = group.members().get(m);
        let members = m.in_order_if(roll, |m, _| m.input.is_err() || !has_own_thread);
        let Some(&next) = members.first().filter(|_| m.input.is_ok()) else {
            m.roll(roll).clear();
            m.release(&members.values());
            return Ok(Flow::Pass);
        };
        m.roll(roll).remove(next);
        m.then(&AWAIT_HANDLES, group);
        let given_up = m.as_task(next.into()).is_some_and(|task| *m.handle(task) != Handle::Held);
        if given_up { Flow::DONE } else { m.apply(&AWAIT, next) }
    }
}

/// Runs a group's block, whose `spawn`s and whose end go to the language's rules for them, with this record.
pub fn enter(m: &mut Machine, group: Ref, body: Value) -> Step {
    require_task(m)?;
    need_runtime(m)?;
    m.then(m.rule_for(&END_GROUP)?, group);
    m.enter(body, Value::Void)
}

/// Adds a member to a group that will either wait for it or cancel it.
pub fn enrol(m: &mut Machine, members: Field<Ref>, member: Ref) {
    let is_unseen = waits_unseen(m);
    m.unobserved_if(is_unseen, |m| members.roll(m).push(member));
    if is_unseen {
        m.joined(member);
    }
}
