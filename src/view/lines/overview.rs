//! All that one real program can do.

use anstyle::Style;

use super::{Listing, first, outcomes};
use crate::explore::{Budget, Count, Exhibits, Outcome, Run, Survey};
use crate::tower::{Clock, Ending};
use crate::view::layout::{Cell, row};
use crate::view::text::{self, BAD, FAINT, GOOD, STRONG, paint};
use crate::view::{Answer, Page, Replay, findings};

/// How many lines are shown of a run that was not seen to end.
const FIRST_LINES: usize = 10;

/// A verdict, the outcome on time, how the others differ, and where the tasks of each hang are stuck.
pub fn overview<T>(answer: &Answer<T>, survey: &Survey, exhibits: &Exhibits, page: &Page) -> String {
    let source = &answer.source;
    let mut parts = vec![headline(&source.name, answer.model(), survey, page.width)];
    if let Some((base, heading)) = usual(survey, exhibits, &page.budget) {
        let (repeats, has_others) = (|own: &Outcome| survey.repeats(own), survey.outcomes.count() > 1.into());
        let listing = Listing::new(&base.output, has_others, &repeats);
        parts.push(format!("{}\n{}", paint(STRONG, heading), listing.whole(&base)));
        parts.extend(listing.section("also on time", &survey.on_time, Some(&base), page));
        parts.extend(listing.section(later(survey), &survey.rest, Some(&base), page));
        parts.extend((has_others && !base.output.is_empty()).then(Listing::legend));
    }
    if let Some(run) = exhibits.plainest.as_ref().filter(|run| run.ending.is_err() && survey.on_time.is_empty()) {
        let advice = paint(FAINT, "If its states never repeat, as with a counter, `audit` says what keeps growing.");
        parts.insert(
            1,
            format!(
                "{}\n{}{advice}\n",
                paint(STRONG, "on time, as far as one run was followed"),
                first(&run.output, FIRST_LINES)
            ),
        );
    }
    let exhibit = |own| findings::exhibit(source, own, exhibits.plainest.as_ref(), survey.settings.clock, page);
    let explained = Vec::from_iter(exhibits.findings.iter().filter_map(exhibit));
    let needs_timeline = explained.is_empty();
    parts.extend(explained);
    parts.push(findings::unnoticed(source, survey, page.width));
    parts.push(answer.caveats_in_words(page.width) + &clocks(survey));
    if needs_timeline {
        parts
            .last_mut()
            .expect("there are some")
            .push_str(&page.replay(Replay { is_traced: true, ..Replay::default() }));
    }
    parts.retain(|part| !part.is_empty());
    text::headed(survey.stop.map(text::incomplete), parts.join("\n"))
}

/// The outcome to show in full, and what to call it: that of the plainest run, if that is on time.
pub fn usual(survey: &Survey, exhibits: &Exhibits, budget: &Budget) -> Option<(Outcome, &'static str)> {
    let plainest = exhibits.plainest.as_ref().and_then(Run::outcome).filter(|own| survey.on_time.contains(own));
    plainest.map(|own| (own, "on time")).or_else(|| base(survey, budget))
}

/// An outcome to show in full if no run has picked one, and what to call it: one on time, and of those one that ends well.
pub(super) fn base(survey: &Survey, budget: &Budget) -> Option<(Outcome, &'static str)> {
    let (set, heading) =
        if survey.on_time.is_empty() { (&survey.rest, later(survey)) } else { (&survey.on_time, "on time") };
    let (first, ends_well) = (set.iter().next()?, |ending: &Ending| matches!(ending, Ending::Value(_)));
    let better = (!ends_well(&first.ending)).then(|| set.ending_in(ends_well, budget).0.iter().next());
    Some((better.flatten().unwrap_or(first), heading))
}

fn later(survey: &Survey) -> &'static str {
    match (survey.on_time_is_complete, survey.settings.clock) {
        (true, clock) => text::only_late(clock),
        (false, Clock::Busy) => "on a busy machine",
        (false, _) => "if I/O is late",
    }
}

/// `3 outcomes` and `can hang`, each with its style.
pub fn verdict(survey: &Survey) -> Vec<(Style, String)> {
    let (count, endings, is_complete) = (survey.outcomes.count(), survey.outcomes.endings(), survey.stop.is_none());
    let size = match count {
        _ if endings.is_empty() => "no outcome found".into(),
        Count::Finite(_) if !is_complete => format!("at least {}", outcomes(&count)),
        _ => outcomes(&count),
    };
    let kinds = [
        ("deadlock", "can hang", "always hangs"),
        ("forever", "can run for ever", "always runs for ever"),
        ("error", "can fail", "always fails"),
    ];
    let claim = |(kind, can, always): (&str, &str, &str)| match endings.iter().filter(|own| own.name() == kind).count()
    {
        0 => None,
        count => Some((BAD, if is_complete && count == endings.len() { always } else { can }.to_owned())),
    };
    let ends = is_complete && !endings.iter().any(|own| matches!(own, Ending::Deadlock | Ending::Forever));
    let claims = kinds.into_iter().filter_map(claim).chain(ends.then(|| (GOOD, "cannot hang".into())));
    [(Style::new(), size)].into_iter().chain(claims).collect()
}

/// `bug.py: 3 outcomes, can hang (asyncio, busy clock)`.
pub(super) fn headline(name: &str, model: &str, survey: &Survey, width: usize) -> String {
    let settings = format!("({}, {})", text::safe(model), text::settings(survey.settings));
    let words = Cell::prose(STRONG, &format!("{}:", text::safe(name)))
        .and(Cell::list(verdict(survey)))
        .and(Cell::list([(FAINT, settings)]));
    row([(width, &words)])
}

/// What the clock adds, and what another would.
pub(super) fn clocks(survey: &Survey) -> String {
    let adds_nothing = survey.stop.is_none() && survey.rest.is_empty();
    let (verdict, hint) = match survey.settings.clock {
        Clock::Exact => ("", "`--clock busy` lets the machine stall, as real ones do.\n"),
        Clock::Busy => {
            ("A busy machine adds no outcome.\n", "`--clock late` treats each sleep as I/O of unknown length.\n")
        }
        Clock::Late => ("Late I/O adds no outcome.\n", ""),
    };
    [if adds_nothing { verdict } else { "" }, hint].concat().lines().map(|line| paint(FAINT, line) + "\n").collect()
}
