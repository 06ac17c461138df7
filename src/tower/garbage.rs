//! Finds the waiting tasks that nothing can reach, in languages that may collect them.

use std::collections::VecDeque;

use crate::hooks;

use super::canonical::references;
use super::code::Code;
use super::stack::Work;
use super::{Language, Machine, Object, Operands, Ref, Rule, Source, Stack, State, System, Value};
use crate::syntax::Ability;

hooks! {
    /// Told of an unfinished task that nothing can reach. A language that answers it may collect one at any point.
    pub COLLECT(task: Ref) = "collecting a task";
}

/// Whether a task of this program could be collected: as it waits on what nothing else refers to, or in a cycle of tasks.
pub(super) fn matters(code: &Code, language: &Language, can_make_cycles: bool) -> bool {
    language.answer(&COLLECT).is_some() && (code.may(Ability::Strand) || can_make_cycles && code.may(Ability::Spawn))
}

impl Machine<'_> {
    /// The unfinished tasks that refer to this one, itself among them. It cannot be collected without them.
    pub fn referrers(&mut self, task: Ref) -> Vec<Ref> {
        let mut tasks = self.tasks();
        tasks.retain(|&other| self.system.reachable(self.state, vec![other])[task.index()]);
        tasks
    }

    /// Puts a frame of a rule under each call in a suspended task, to see to that call as it is closed.
    pub fn under_each_call(&mut self, task: Ref, rule: &'static Rule, operands: impl Operands + Copy) {
        let Some(mut stack) = self.task(task).stack.take() else { return };
        let (input, mut calls) = (stack.input, Vec::new());
        while let Some(call) = (0..stack.frames.len()).rfind(|&index| stack.reached(index, &self.system.code).is_some())
        {
            calls.push(stack.split_off(call));
        }
        for call in calls.iter().rev() {
            stack.push(rule, operands);
            stack.append(call);
        }
        self.task(task).stack = Some(Stack { input, ..stack });
    }

    /// Takes off the running stack all that is above its innermost frame of a rule, and that frame. Gives the two.
    pub fn take_down_to(&mut self, rule: &'static Rule) -> Option<(Stack, Vec<Value>)> {
        let stack = &mut self.top.stack;
        let above = stack.split_off(stack.frames.iter().rposition(|frame| frame.work == Work::Rule(rule))? + 1);
        Some((above, stack.close().to_vec()))
    }
}

impl State {
    /// Whether a task is plainly reachable: it is main, or ready, or waits for a timer.
    fn is_held_by_runtime(&self, task: Ref) -> bool {
        let Some(own) = self.task(task).filter(|own| own.future.result.is_none()) else { return false };
        let is_timed =
            |on: Ref| matches!(&self.heap[on], Object::Future(io) if io.source == Source::Io && io.result.is_none());
        !own.waiting
            || self.task(self.root).is_some_and(|root| root.waiting_on == Some(task))
            || own.waiting_on.is_some_and(is_timed)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    Wanted,
    Reached,
}

impl System {
    /// The places, among the unfinished tasks, of those that nothing can reach.
    pub(super) fn unreachable_tasks(&self, state: &State) -> impl Iterator<Item = u32> {
        let (mut marks, mut missing) = (Vec::new(), 0);
        for &task in state.tasks.iter().filter(|&&task| !state.is_held_by_runtime(task)) {
            marks.resize(state.heap.objects.len(), Mark::Unseen);
            (marks[task.index()], missing) = (Mark::Wanted, missing + 1);
        }
        // Most tasks are found in the line of a top-level lock or channel. What can be large is looked into last.
        let (mut pending, mut large, mut has_all_roots) = (Vec::new(), VecDeque::new(), false);
        pending.extend(state.globals.iter().filter(|_| missing > 0).filter_map(|own| own.reference()));
        while missing > 0 {
            if let Some(object) = pending.pop() {
                let mark = std::mem::replace(&mut marks[object.index()], Mark::Reached);
                missing -= usize::from(mark == Mark::Wanted);
                match &state.heap[object] {
                    _ if mark == Mark::Reached => {}
                    whole @ (Object::List(_) | Object::Chain(_)) => large.push_back(whole),
                    whole @ Object::Task(_) => large.push_front(whole),
                    other => references(other, &self.code, &mut pending),
                }
            } else if !std::mem::replace(&mut has_all_roots, true) {
                pending = self.roots(state);
            } else if let Some(whole) = large.pop_front() {
                references(whole, &self.code, &mut pending);
            } else {
                break;
            }
        }
        let tasks = (0..).zip(if missing > 0 { &state.tasks[..] } else { &[] });
        tasks.filter(move |(_, task)| marks[task.index()] == Mark::Wanted).map(|(place, _)| place)
    }
}
