//! The words for what is done with locks, channels and signals.

use super::Told;
use super::words::{LONGEST_NAME, cut};
use crate::explore::trace::{Claim, Contest, Happening, Site, Stage};
use crate::syntax::Span;
use crate::view::findings::listed;
use crate::view::text::safe;

/// How the methods begin by which real code wakes those who wait at a queue, a channel or a signal.
const WAKING: [&str; 9] = [".set", ".put", ".get", ".send", ".try_send", ".rec", ".notify", ".task_done", ".close"];

impl Told<'_> {
    /// The lock that is named at a place, in a `with` or a call.
    pub(super) fn lock(&self, name: Span) -> String {
        let code = self.code(Some(name)).unwrap_or("a lock".into());
        let end = [".acq", ".rel", " as "].iter().filter_map(|after| code.rfind(after)).max();
        code[..end.unwrap_or(code.len())].into()
    }

    pub(super) fn handing_over(&self, claim: &Claim) -> String {
        let call = self.line(claim.caller).map(|line| format!(", for its call on line {line}"));
        format!("hands {} over to {}{}", self.lock(claim.name), self.name(claim.task), call.unwrap_or_default())
    }

    /// The lock that a task cannot have yet, and who is in its way.
    pub(super) fn contested(&self, happening: &Happening) -> Option<String> {
        let Contest { name, ahead } = happening.contest.as_ref()?;
        let is_own = |claim: &Claim| Some(claim.task) == happening.task;
        let on_line = |span| self.line(span).map(|line| format!(" on line {line}")).unwrap_or_default();
        let own_call = |claim: &Claim| format!("its own earlier call{}", on_line(claim.caller.or(Some(claim.name))));
        let obstacle = match (ahead.iter().find(|claim| claim.stage == Stage::Waiting), &ahead[..]) {
            (Some(earlier), _) => format!(", behind {}", own_call(earlier)),
            (_, []) => String::new(),
            (_, [only]) if only.stage == Stage::Handed => {
                format!(", which was handed to {}", if is_own(only) { own_call(only) } else { self.name(only.task) })
            }
            (_, [only]) => {
                let holder = if is_own(only) { "it".into() } else { self.name(only.task) };
                format!(", which {holder} took{}", on_line(Some(only.name)))
            }
            (_, holders) => {
                let mut names = Vec::from_iter(holders.iter().map(|claim| self.name(claim.task)));
                names.dedup();
                format!(", which is held by {}", listed(&names))
            }
        };
        Some(self.lock(*name) + &obstacle)
    }

    /// What a task begins to do with a channel or a signal.
    pub(super) fn usage(&self, kind: &str, site: &Site) -> String {
        let (form, operands) = match site {
            Site::Library(function) => return format!("works in {}", safe(&cut(function, LONGEST_NAME))),
            Site::Form(form, operands) => (form.name, operands),
            _ => return "looks for the next item".into(),
        };
        let it = self.code(operands.first().copied()).unwrap_or_else(|| format!("the {kind}"));
        match form {
            "send" => format!("sends to {it}"),
            "try-send" => format!("tries to send to {it}"),
            "recv" => format!("asks {it} for an item"),
            "event-set" => format!("sets {it}"),
            "notify-all" => format!("notifies those who wait for {it}"),
            "wait" => format!("checks {it}"),
            _ => format!("{form}s {it}"),
        }
    }

    /// The call by which real code wakes a task, to follow the task's name.
    pub(super) fn means_of_waking(&self, place: Option<Span>) -> String {
        let call = self.code(place).filter(|code| self.is_real() && WAKING.iter().any(|method| code.contains(method)));
        call.map(|call| format!(" with {call}")).unwrap_or_default()
    }
}
