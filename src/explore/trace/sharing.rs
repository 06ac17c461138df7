//! What a step does with locks, channels and signals.

use super::account::Taken;
use super::locks::{Claim, Locks, Stage};
use super::{Act, Happening, Site};
use crate::syntax::{Span, Syntax};
use crate::tower::inspect::Wait;
use crate::tower::{Event, Ref, Rule};

/// The forms that act on a channel or a signal, each with what it acts on.
const OPERATIONS: [(&str, &str); 9] = [
    ("send", "channel"),
    ("try-send", "channel"),
    ("recv", "channel"),
    ("close", "channel"),
    ("event-set", "event"),
    ("notify-all", "notifier"),
    ("wait", "signal"),
    ("resolve", "future"),
    ("reject", "future"),
];

impl Taken<'_> {
    /// Keeps the books for an event at a lock, and says what there is to tell of it.
    pub(super) fn at_lock(&self, event: Event, now: &Happening, locks: &mut Locks) -> Option<Act> {
        let name = self.lock_named_at(now.span);
        match event {
            Event::Acquired(lock) => Some(locks.acquire(lock, now.task?, name?)),
            Event::Released(lock) => {
                let taken_as = locks.release(lock, now.task);
                if self.syntax() == Some(Syntax::Python) { name } else { taken_as }.map(Act::Releases)
            }
            Event::LinedUp { line, ticket, caller } => {
                // The ticket may have the place in the store of one that is gone.
                locks.leave(ticket);
                Some(locks.line_up(line, ticket, Claim { task: now.task?, name: name?, caller, stage: Stage::Waiting }))
            }
            Event::Handed(ticket) => locks.hand_over(ticket),
            Event::Left(ticket) => locks.leave(ticket).map(|claim| Act::GivesUp(claim.name)),
            _ => None,
        }
    }

    /// The start of an operation on a channel or a signal, if that is what a rule is. It may take more steps.
    pub(super) fn operation(&self, rule: &Rule, place: Option<Span>) -> Option<Act> {
        let site = self.sites.at(place)?;
        let kind = match site {
            Site::Form(form, _) => OPERATIONS.iter().find(|(name, _)| *name == form.name)?.1,
            Site::Loop => "channel",
            _ => return None,
        };
        self.system.begins_form(rule, place?).then(|| Act::Uses(kind, site.clone()))
    }

    /// A happening, with who is ahead if it is at a lock. `awaited` is what real Rust has last found pending.
    pub(super) fn explained(&self, mut happening: Happening, awaited: Option<Ref>, locks: &Locks) -> Happening {
        let awaited = match happening.act {
            Act::Waits(Wait::Object(on)) => Some(on),
            Act::Waits(_) | Act::Blocks => awaited,
            Act::LinesUp | Act::Resumes => None,
            _ => return happening,
        };
        self.lock_named_at(happening.span).inspect(|&name| locks.explain(&mut happening, name, awaited));
        happening
    }

    /// What real Rust calls a method of at a place, if its name starts in one of some ways after any `try_` or `blocking_`.
    pub(super) fn subject_of(&self, place: Option<Span>, methods: &[&str]) -> Option<Span> {
        let (reading, place) = self.system.program.reading.as_ref().zip(place)?;
        let call = reading.source.text.get(place.start as usize..place.end as usize)?.trim_end_matches(".await");
        // The method's dot is the last that is outside all brackets.
        let mut depth = 0;
        let dot = call.rfind(|c| {
            depth += i32::from(matches!(c, ')' | ']' | '}')) - i32::from(matches!(c, '(' | '[' | '{'));
            c == '.' && depth == 0
        })?;
        let method = call[dot + 1..].trim_start_matches("try_").trim_start_matches("blocking_");
        let end = place.start + call[..dot].trim_end().trim_end_matches(".clone()").len() as u32;
        methods.iter().any(|own| method.starts_with(own)).then_some(Span { end, ..place })
    }

    fn syntax(&self) -> Option<Syntax> {
        self.system.program.reading.as_ref().map(|reading| reading.source.syntax)
    }

    /// Where the program names a lock, if it takes or gives back one at a place in so many words.
    /// Channels, conditions and barriers have locks inside them.
    fn lock_named_at(&self, place: Option<Span>) -> Option<Span> {
        let Some(reading) = &self.system.program.reading else {
            return place.filter(|_| matches!(self.sites.at(place), Some(Site::Form(form, _)) if form.name == "with"));
        };
        if reading.source.syntax == Syntax::Rust {
            return self.subject_of(place, &["lock", "acquire", "read", "write"]);
        }
        let (text, place) = (&reading.source.text, place?);
        let code = text.get(place.start as usize..place.end as usize)?;
        let line = text[..place.start as usize].rsplit('\n').next().unwrap_or_default().trim_start();
        let is_with = line.starts_with("with ") || line.starts_with("async with ");
        (is_with || code.contains(".acquire") || code.contains(".release")).then_some(place)
    }
}

/// Puts a happening in the place of the last, if it says all that the last does.
pub(super) fn supersedes(next: &mut Happening, last: &mut Happening) -> bool {
    let says_more = match (&last.act, &next.act) {
        _ if last.task != next.task => false,
        (Act::LinesUp | Act::Uses(..), Act::Waits(_) | Act::Blocks) => last.span == next.span,
        (Act::Releases(_), Act::HandsOver(_)) => true,
        _ => false,
    };
    if says_more {
        last.clone_from(next);
    }
    says_more
}
