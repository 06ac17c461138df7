//! asyncio's `TaskGroup`, after `taskgroups.py`.

use super::collection::is_closing_own_call;
use crate::models::cancellation::forwarding::{REQUESTS, uncancel};
use crate::models::cancellation::sweep::{CANCEL_NEXT, CANCEL_OTHERS, cancel_in_any_order};
use crate::models::common::awaiting::{suspend, wait_for};
use crate::models::common::cancelling::cancel;
use crate::models::common::hooks::{END_GROUP, ENLIST, MAY_SUSPEND};
use crate::models::common::needs;
use crate::models::common::scopes::{is_cancellation, is_cancelled};
use crate::models::common::tasks::{error_named, spawn};
use crate::models::constructs::group;
use crate::models::constructs::work::start_operand;
use crate::tower::exn::MIXED;
use crate::tower::{Choice, Flow, Job, Machine, Meaning, Object, Ref, Source, Step, Value};
use crate::{record, rules};

/// As in asyncio.
pub static ABORTS: Choice = Choice {
    forms: &[Meaning::new("group", &ENTER_GROUP)],
    hooks: &[ENLIST.by(&CREATE_TASK), END_GROUP.by(&EXIT_GROUP)],
    rules: &[
        &ON_TASK_DONE,
        &CANCEL_PARENT,
        &AWAIT_MEMBERS,
        &CANCEL_NEXT,
        &CANCEL_OTHERS,
        &OUTLIVE_CLOSING,
        &GO_ON_CLOSING,
    ],
    needs: &[needs::DIRECTION],
    ..Choice::new(
        "group",
        "task group",
        "An error at once cancels the other members and the block, and waits for them.",
    )
};

record! {
    /// A group.
    struct Group("a task group": "task group") {
        /// What its owner waits for, which settles when no member is left.
        completed: Option<Ref>,
        /// The first error of a member.
        error: Option<Value>,
        /// Whether it has cancelled its members.
        is_aborting: bool,
        /// Whether it has cancelled the task that opened it.
        has_cancelled_parent: bool,
        /// The roll of the members that have yet to be heard from.
        members: Ref,
    }
}

rules! {
    /// Runs a block whose `spawn`s join a new group. Mirrors `TaskGroup.__aenter__`.
    ENTER_GROUP = "enter-group", Local, |m, body: Value| {
        let members = m.new_roll(&[]);
        let group = Group::new(m, None, None, false, false, members);
        group::enter(m, group.0, body)
    }

    /// Starts a member, unless the group is aborting. Mirrors `TaskGroup.create_task`.
    CREATE_TASK = "create-member", Shared, |m, group: Ref, work: Value| {
        if Group(group).is_aborting().get(m) {
            m.count_as_awaited(work);
            return Err(error_named(m, "RuntimeError").into());
        }
        if let Some(step) = start_operand(m, &CREATE_TASK, &[group.into(), work]) {
            return step;
        }
        let member = m.as_task(work).map_or_else(|| spawn(m, work), Ok)?;
        Group(group).members().roll(m).push(member);
        m.subscribe(member, Job::call(&ON_TASK_DONE, (member, group, m.current())));
        Flow::give(member)
    }

    /// Hears that a member has ended. The first error aborts the group, and cancels the task that opened it. Mirrors
    /// `TaskGroup._on_task_done`.
    ON_TASK_DONE = "member-done", Shared, |m, member: Ref, group: Group, parent: Ref| {
        group.members().roll(m).remove(member);
        if group.members().roll(m).is_empty() && let Some(completed) = group.completed().replace(m, None) {
            m.settle(completed, Ok(Value::Void));
        }
        let Some(Err(error)) = m.future(member).result else { return Flow::DONE };
        if is_cancellation(error) {
            return Flow::DONE;
        }
        let first = group.error().get(m).or(Some(error));
        group.error().set(m, first);
        if !group.is_aborting().get(m) {
            m.then(&CANCEL_PARENT, (group, parent));
        }
        abort(m, group)
    }

    /// Cancels the task that opened the group, to stop its block. The group takes that request back as it ends.
    CANCEL_PARENT = "cancel-parent", Shared, |m, group: Group, parent: Ref| {
        group.has_cancelled_parent().set(m, true);
        cancel(m, parent)?;
        Flow::DONE
    }

    /// The block has ended. An error in it, or a cancellation, aborts the group. Mirrors `TaskGroup._aexit`.
    EXIT_GROUP = "exit-group", Shared, |m, group: Ref| {
        if m.input != Err(Value::Dropped) {
            return after_block(m, Group(group), m.input);
        }
        // A task that is being closed tries to wait for the members, and cannot.
        if Group(group).members().roll(m).is_empty() {
            return Ok(Flow::Pass);
        }
        if is_closing_own_call(m) { m.choose(2, &OUTLIVE_CLOSING, ()) } else { m.hook_if_any(&MAY_SUSPEND, None) }
    }

    /// Cancelling the members makes a collected task reachable again. Unless it is collected once more, which runs
    /// nothing, it waits until it is cancelled at exit.
    OUTLIVE_CLOSING = "outlive-closing", Shared, |m| {
        if m.picked()? == 0 {
            return m.hook(&MAY_SUSPEND, None);
        }
        m.task(m.current()).future.result = None;
        m.then(&GO_ON_CLOSING, ());
        let nothing = m.new_future(Source::Promise);
        wait_for(m, nothing)
    }

    /// The group then raises the `GeneratorExit` that ended its block, mixed with the error of resuming a closed member.
    GO_ON_CLOSING = "go-on-closing", Local, |m| {
        if m.input == Err(Value::Dropped) {
            return Ok(Flow::Pass);
        }
        let error = error_named(m, "RuntimeError");
        Err(Value::from(m.allocate(Object::Record(MIXED, vec![error]))).into())
    }

    /// Waits until no member is left, and then raises the first error. A cancellation from outside aborts the group,
    /// and if an error is raised in its place, it is made again.
    AWAIT_MEMBERS = "await-members", Shared, |m, group: Group, ended: Result<Value, Value>| {
        let task = m.current();
        if m.input == Err(Value::Dropped) {
            return Ok(Flow::Pass);
        }
        if m.input.is_err() && !group.is_aborting().get(m) {
            return after_block(m, group, m.input);
        }
        if !group.members().roll(m).is_empty() {
            m.then(&AWAIT_MEMBERS, (group, ended));
            let outcome = m.new_future(Source::Record(group.0));
            group.completed().set(m, Some(outcome));
            // A cancellation that stands would cut this wait short for ever, so it is not a wait for a future.
            if group.is_aborting().get(m) && is_cancelled(m, task) {
                m.listen(outcome);
                return suspend(m, Some(group.0));
            }
            return wait_for(m, outcome);
        }
        if group.has_cancelled_parent().get(m) && uncancel(m, task) == 0 {
            m.unmark(task);
        }
        let Some(error) = group.error().get(m).or(ended.err().filter(|&error| !is_cancellation(error))) else {
            return Flow::give(ended?);
        };
        if m.get(&REQUESTS, task) > 0 {
            cancel(m, task)?;
            uncancel(m, task);
        }
        Err(error.into())
    }
}

fn after_block(m: &mut Machine, group: Group, ended: Result<Value, Value>) -> Step {
    m.then(&AWAIT_MEMBERS, (group, ended));
    if ended.is_ok() { Flow::DONE } else { abort(m, group) }
}

/// Cancels the members, which are in a set, unless that has been done.
fn abort(m: &mut Machine, group: Group) -> Step {
    if group.is_aborting().replace(m, true) {
        return Flow::DONE;
    }
    let mut members = group.members().in_order(m);
    members.retain(|&member| m.as_task(member.into()).is_some() && !m.is_settled(member));
    cancel_in_any_order(m, members)
}
