//! The parties to a finding in real Rust: what each task awaits, who owns that, and what has become of each future.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::parties::{Party, Reenactment, Role, Stage};
use crate::syntax::Span;
use crate::tower::inspect::{Status, TaskId, TaskView};
use crate::tower::rust::{Call, Memory};
use crate::tower::{Event, Ref, Value};

/// What tasks wait at, by the kernel's word for it: the field by which something keeps them waiting, and what that has.
const LINES: [(&str, &str, &str); 8] = [
    ("lock", "holds", "lock"),
    ("semaphore", "holds", "semaphore"),
    ("receivers", "feeds", "sender"),
    ("future", "feeds", "sender"),
    ("senders", "drains", "receiver"),
    ("notifier", "", ""),
    ("event", "", ""),
    ("barrier", "", ""),
];

/// The kind of thing that a task has waited at, the thing, and where.
type Waited = (Value, Value, Option<Span>);

/// What a run has done with its futures, which its state does not show.
#[derive(Default)]
pub(super) struct Futures {
    histories: FxHashMap<Ref, History>,
    /// By task: how often it has been polled, and what it has waited at since, and where.
    rounds: BTreeMap<TaskId, (usize, Vec<Waited>)>,
    /// What there is to say of the last that was dropped after it had taken an item from a channel.
    pub lost: Vec<Party>,
}

#[derive(Clone, Copy, Default)]
struct History {
    made: Option<(TaskId, Option<Span>)>,
    /// By which task it was last polled, in which of its rounds, and where.
    polled: Option<(TaskId, usize, Option<Span>)>,
    /// Where it last took an item from a channel.
    received: Option<Span>,
}

impl Reenactment<'_> {
    pub(super) fn memory(&self) -> Option<Memory<'_>> {
        let tables = self.system.program.reading.as_ref()?.rust.as_deref()?;
        Some(Memory { system: self.system, state: &self.execution.state, tables })
    }

    /// The task that made a future, and where.
    pub(super) fn maker(&self, future: Ref) -> Option<Party> {
        let (task, span) = self.futures.histories.get(&future)?.made?;
        Some(self.party(task, span, Role::Handles(Stage::Made)))
    }

    /// Takes note of what the last step has done with futures.
    pub(super) fn follow_futures(&mut self) {
        let (mut futures, mut actor, mut place) = (std::mem::take(&mut self.futures), TaskId::ROOT, None);
        for &event in &self.execution.effects.events {
            let Futures { histories, rounds, lost } = &mut futures;
            match event {
                Event::Applied { task, span, .. } => {
                    (actor, place) = (
                        task.and_then(|own| self.roster.id(own)).unwrap_or_default(),
                        span.filter(|own| !own.is_in_library()),
                    );
                }
                Event::Made(future) => {
                    _ = histories.insert(future, History { made: Some((actor, place)), ..History::default() })
                }
                Event::Polls(future, is_outermost) => {
                    let round = rounds.entry(actor).or_default();
                    if is_outermost {
                        *round = (round.0 + 1, Vec::new());
                    }
                    histories.entry(future).or_default().polled = Some((actor, round.0, place));
                }
                Event::Awaits(kind, object) => rounds.entry(actor).or_default().1.push((kind, object, place)),
                Event::Received(future) => histories.entry(future).or_default().received = place,
                Event::Abandoned(future, at) if !at.is_in_library() => {
                    let Some(History { made: Some((maker, made)), received: received @ Some(_), .. }) =
                        histories.remove(&future)
                    else {
                        continue;
                    };
                    // One that is dropped with its task is not dropped at any line.
                    let stages = [
                        (maker, made, Stage::Made),
                        (actor, received, Stage::Received),
                        (actor, Some(at), Stage::Waiting),
                        (actor, place, Stage::Dropped),
                    ];
                    if place.is_some() {
                        *lost = stages.map(|(task, span, stage)| self.party(task, span, Role::Handles(stage))).into();
                    }
                }
                _ => {}
            }
        }
        self.futures = futures;
    }

    /// What these tasks wait for, and after them whoever owns that.
    pub(super) fn rust_waits(&self, memory: Memory, tasks: &[TaskView]) -> Vec<Party> {
        let (mut parties, mut others) = (Vec::new(), Vec::new());
        for view in tasks {
            let mut waits = self.futures.rounds.get(&view.task).map_or(&[][..], |own| &own.1);
            if let (true, [.., last]) = (view.blocks, waits)
                && last.2 == view.span
            {
                waits = &waits[waits.iter().rposition(|own| own.2 != last.2).map_or(0, |at| at + 1)..];
            }
            if !view.blocks && !matches!(view.status, Status::Waiting(_)) {
                parties.push(self.party(view.task, view.span, self.role(&view.status)));
                continue;
            }
            let nothing = [(Value::Unset, Value::Unset, view.span)];
            for &(kind, object, span) in if waits.is_empty() { &nothing } else { waits } {
                let role = match LINES.iter().find(|own| Some(own.0) == memory.text(kind)) {
                    Some(&(on, field, of)) => {
                        let mut holders = self.holders(memory, object, field, of, &mut others);
                        holders.retain(|_| field == "holds");
                        self.waits_for(on, &holders)
                    }
                    None if let Some(task) = object.reference().and_then(|own| self.roster.id(own)) => {
                        self.waits_for("task", &[task])
                    }
                    None => self.waits_for("nothing", &[]),
                };
                parties.push(self.party(view.task, span.or(view.span), role));
            }
        }
        let mut distinct = Vec::new();
        for party in parties.into_iter().chain(others).chain(self.futures.lost.clone()) {
            distinct.extend((!distinct.contains(&party)).then_some(party));
        }
        distinct
    }

    /// The tasks that own something whose field leads to an object. `parties` gets where each has that.
    fn holders(
        &self,
        memory: Memory,
        object: Value,
        field: &str,
        of: &'static str,
        parties: &mut Vec<Party>,
    ) -> Vec<TaskId> {
        let (state, mut seen, mut holders) = (memory.state, FxHashSet::default(), Vec::new());
        let running =
            state.threads.iter().flat_map(|own| &own.activations).filter_map(|own| Some((own.owner?, &own.stack)));
        let parked = state.tasks.iter().filter_map(|&own| Some((own, state.task(own)?.stack.as_ref()?)));
        for (task, stack) in running.chain(parked).filter_map(|(task, stack)| Some((self.roster.id(task)?, stack))) {
            for call in memory.running(stack) {
                memory.visit_owned(call, &mut Vec::new(), &mut seen, &mut |value, owners| {
                    if memory.link(memory.link(value, "waiter").unwrap_or(value), field) == Some(object) {
                        holders.push(task);
                        parties.extend(self.holding(memory, task, of, owners));
                    }
                });
            }
        }
        holders.sort();
        holders.dedup();
        holders
    }

    /// Where a task has something, and if that is in a future which it no longer polls, how that has come about.
    fn holding<'a>(
        &self,
        memory: Memory<'a>,
        task: TaskId,
        of: &'static str,
        owners: &[(Call<'a>, u32)],
    ) -> Vec<Party> {
        let history =
            |call: &Call| call.future.and_then(|own| self.futures.histories.get(&own)).copied().unwrap_or_default();
        let is_stale = |(task, round, _)| self.futures.rounds.get(&task).is_some_and(|own| own.0 > round);
        let innermost = owners.iter().rfind(|own| own.0.is_own());
        let span = innermost.and_then(|&own| memory.variable(own).map(|own| own.1).or(own.0.span));
        let left = owners.iter().position(|own| own.0.span.is_some() && history(&own.0).polled.is_some_and(is_stale));
        // The round in which it was left may be the last.
        let awaited = |span| self.futures.rounds.get(&task).is_some_and(|own| own.1.iter().any(|own| own.2 == span));
        let is_elsewhere = |at: &usize| {
            history(&owners[*at].0).polled.is_some_and(|own| own.2.is_some() && own.2 != owners[*at - 1].0.span)
                && owners[*at - 1].0.is_own()
        };
        let left = left.or_else(|| (1..owners.len()).find(is_elsewhere).filter(|_| !awaited(span) || of == "lock"));
        let mut parties = vec![self.party(task, span, Role::Holds { of, polled: left.is_none() })];
        if let Some(at) = left {
            let History { made, polled, .. } = history(&owners[at].0);
            let polled = polled.and_then(|own| own.2);
            let name = at.checked_sub(1).and_then(|own| memory.variable(owners[own]));
            let borrowed = name.zip(polled).and_then(|((name, _), within)| self.borrow_of(name, within));
            let stages =
                [(made.and_then(|own| own.1), Stage::Made), (borrowed, Stage::Borrowed), (polled, Stage::Left)];
            parties.extend(
                stages
                    .into_iter()
                    .filter(|own| own.0.is_some())
                    .map(|(span, stage)| self.party(task, span, Role::Handles(stage))),
            );
        }
        parties
    }

    /// Where a variable is lent, inside some of the source.
    fn borrow_of(&self, name: &str, within: Span) -> Option<Span> {
        let text = self.system.program.reading.as_ref()?.source.text.get(within.start as usize..within.end as usize)?;
        let found = [format!("&mut {name}"), format!("{name}.as_mut()")]
            .into_iter()
            .find_map(|own| Some((text.find(&own)?, own.len())));
        found.map(|(at, length)| Span { start: within.start + at as u32, end: within.start + (at + length) as u32 })
    }
}
