//! A trace as JSON. Its fields are documented in `docs/seeing.md`.

use serde_json::{Map, Value, json};

use super::Told;
use crate::explore::trace::{Act, Happening, Site, Step};
use crate::tower::inspect::{Configuration, Member, Status, TaskId, TaskView, Work};
use crate::view::json::{ending, merged, subject};

impl Told<'_> {
    /// The whole trace, with or without the configuration at each step.
    pub fn json(&self, configurations: bool) -> Value {
        let trace = self.trace;
        let state =
            |state| if configurations { json!({"configuration": self.configuration_json(state)}) } else { json!({}) };
        let task = |(id, task): (usize, &Member)| json!({"name": self.name(TaskId(id)), "parent": task.parent, "line": self.line(task.span)});
        let rules = trace.steps.iter().flat_map(|step| &step.rules);
        let parts = [
            json!({"output": trace.output}),
            trace.ending.as_ref().map_or(json!({"ending": null, "value": null}), |own| ending(self.source, own)),
            json!({"schedule": trace.schedule.to_string(), "goes_on": trace.goes_on}),
            json!({"tasks": Value::from_iter(trace.tasks.iter().enumerate().map(task))}),
            state(&trace.start),
            json!({"steps": Value::from_iter(trace.steps.iter().map(|step| merged(self.step_json(step), state(&step.after))))}),
            json!({"rules": Map::from_iter(rules.map(|rule| (rule.name.into(), rule.about.into())))}),
        ];
        parts.into_iter().fold(subject(&trace.model, trace.settings), merged)
    }

    /// One step, without its configuration.
    pub fn step_json(&self, step: &Step) -> Value {
        let focus = self.focus(step);
        json!({
            "time": step.after.clock,
            "when": self.time(step.after.clock),
            "thread": step.thread.map(|thread| thread.to_string()),
            "task": focus.task,
            "line": self.line(focus.span),
            "text": self.summary(step),
            "rule": focus.rule.name,
            "quiet": step.happenings.iter().all(Happening::is_quiet),
            "moves": step.moves,
            "pick": step.pick,
            "rules": Value::from_iter(step.rules.iter().map(|rule| rule.name)),
            "events": Value::from_iter(step.happenings.iter().map(|happening| self.event_json(step, happening))),
        })
    }

    fn event_json(&self, step: &Step, happening: &Happening) -> Value {
        let none = || json!({});
        let (kind, more) = match &happening.act {
            Act::Starts => ("start", none()),
            Act::Resumes => ("resume", none()),
            Act::IsStopped => ("stop", none()),
            Act::Spawns(task) => ("spawn", json!({"target": task})),
            Act::Calls(task) => ("call", json!({"target": task})),
            Act::Wakes(task) => ("wake", json!({"target": task})),
            Act::Cancels(task) => ("cancel", json!({"target": task})),
            Act::Prints(text) => ("print", json!({"output": text})),
            Act::Reads(variable) => ("read", json!(variable)),
            Act::Writes(variable) => ("write", json!(variable)),
            Act::Uses(_, Site::Library(function)) => ("library", json!({"function": function})),
            Act::Uses(kind, _) => ("use", json!({"object": kind})),
            Act::Chooses(_) => ("choose", none()),
            Act::SetsTimer(delay) => ("set-timer", json!({"delay": delay})),
            Act::Fires(_) => ("fire", none()),
            Act::Queues(callback) => ("queue", json!({"callback": self.line(*callback)})),
            Act::Runs(_) => ("callback", none()),
            Act::Acquires(_) => ("acquire", none()),
            Act::Releases(_) => ("release", none()),
            Act::Sends(_) => ("send", none()),
            Act::Receives(_) => ("receive", none()),
            Act::LinesUp => ("line-up", none()),
            Act::GivesUp(_) => ("give-up", none()),
            Act::HandsOver(claim) => ("hand-over", json!({"target": claim.task})),
            Act::Throws(None) => ("throw", none()),
            Act::Throws(error) => ("throw", json!({"value": error})),
            Act::Meets(error) => ("meet", json!({"value": error})),
            Act::Catches(error) => ("catch", json!({"value": error})),
            Act::Waits(_) => ("wait", none()),
            Act::Blocks => ("block", none()),
            Act::Takes(ticks) => ("delay", json!({"delay": ticks})),
            Act::Yields => ("yield", none()),
            Act::Returns(value) => ("return", json!({"value": value})),
            Act::Fails(error) => ("fail", json!({"value": error})),
            Act::Exits | Act::Aborts => ("exit", none()),
            Act::Applies | Act::Tries(_) => ("rule", none()),
        };
        let (text, line) = (self.sentence(step, happening), self.line(happening.span));
        merged(
            json!({"kind": kind, "task": happening.task, "line": line, "rule": happening.rule.name, "text": text}),
            more,
        )
    }

    fn configuration_json(&self, state: &Configuration) -> Value {
        let work = |work: &Work| json!({"task": work.task(), "text": self.work(work)});
        let all = |jobs: &[Work]| Value::from_iter(jobs.iter().map(work));
        let timers = state
            .timers
            .iter()
            .map(|timer| merged(json!({"due": timer.deadline, "when": self.time(timer.deadline)}), work(&timer.work)));
        let threads =
            state.threads.iter().map(|busy| json!({"thread": busy.thread.to_string(), "work": all(&busy.work)}));
        let usual = json!({
            "time": state.clock,
            "store": state.store,
            "queue": Value::from_iter(state.queue.iter().map(|own| json!({"task": own.task(), "text": self.ready(own)}))),
            "timers": Value::from_iter(timers),
            "threads": Value::from_iter(threads),
            "tasks": Value::from_iter(state.tasks.iter().map(|task| self.task_json(task))),
        });
        let [ticks, microtasks, immediates] = super::lanes::node_queues(state).map(|(_, queue)| all(&queue));
        let of_node =
            json!({"stack": state.stack, "next_ticks": ticks, "microtasks": microtasks, "immediates": immediates});
        if self.is_for_node() { merged(usual, of_node) } else { usual }
    }

    fn task_json(&self, task: &TaskView) -> Value {
        let status = match task.status {
            Status::Running(_) if task.blocks => "blocking",
            Status::Running(_) => "running",
            Status::Calling(_) => "calling",
            Status::Ready => "ready",
            Status::Waiting(_) => "waiting",
        };
        json!({
            "task": task.task,
            "status": status,
            "cancelled": task.cancelled,
            "text": self.status(task),
            "line": self.line(task.span),
            "calls": task.calls,
            "variables": task.variables,
        })
    }
}
