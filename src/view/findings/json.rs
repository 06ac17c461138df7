//! Findings as JSON. The fields are documented in `docs/bugs.md`.

use serde_json::{Value, json};

use super::cancellation::reason;
use super::{ByModel, wording};
use crate::explore::findings::{
    Audit, CancelSafety, Finding, MOST_FINDINGS, Party, Point, Role, Symptom, Verdict, all_pass,
};
use crate::explore::trace::Site;
use crate::explore::{Comparison, Stop, Survey};
use crate::syntax::{Error, Source, Span};
use crate::tower::Settings;
use crate::tower::inspect::Quantity;
use crate::view::json::{self, completeness, merged, subject, unsupported};

/// `line` and `column`, which are null where there is no place.
fn place(source: &Source, span: Option<Span>) -> Value {
    span.map_or(json!({"line": null, "column": null}), |span| json::place(source, span))
}

/// `kind`, `message`, `line`, `column`, `on_time`, and `workers` if it needs a small pool.
fn symptom(source: &Source, symptom: &Symptom, on_time: Option<bool>) -> Value {
    let what =
        json!({"kind": wording::kind(symptom), "message": wording::summary(source, symptom), "on_time": on_time});
    let workers = symptom.workers().map(|workers| json!({"workers": workers}));
    merged(merged(what, place(source, wording::place(symptom))), workers.unwrap_or_default())
}

/// Each model's symptoms, with the `model`.
pub fn mentions(source: &Source, comparison: &Comparison) -> Value {
    let surveys = comparison.models.iter().filter_map(|(name, survey)| Some((name, survey.as_ref().ok()?)));
    surveys.flat_map(|(name, survey)| mentions_in(source, name, survey)).collect()
}

/// The same for one model.
pub fn mentions_in(source: &Source, model: &str, survey: &Survey) -> impl Iterator<Item = Value> {
    let symptoms = survey.symptoms.iter().take(MOST_FINDINGS);
    symptoms.map(move |(own, on_time)| merged(json!({"model": model}), symptom(source, own, *on_time)))
}

/// A symptom with its `tasks`, and the `schedule` and `output` of a run.
pub fn finding(source: &Source, finding: &Finding) -> Value {
    let evidence = finding.evidence.as_ref().ok();
    let span = Some(wording::diagnostic(source, finding).span).filter(|&span| span != Span::default());
    let mut fields = merged(symptom(source, &finding.symptom, finding.on_time), place(source, span));
    if finding.symptom.is_hang() {
        fields["kind"] = wording::heading(finding).into();
    }
    let explanation = json!({
        "message": wording::message(source, finding),
        "tasks": Value::from_iter(wording::parties(finding).iter().map(|own| party(source, own))),
        "schedule": evidence.map(|evidence| evidence.run.schedule.to_string()),
        "shortest": evidence.is_some_and(|evidence| evidence.is_shortest),
        "output": evidence.map(|evidence| &evidence.run.output),
    });
    merged(fields, explanation)
}

fn party(source: &Source, party: &Party) -> Value {
    let role = match &party.role {
        Role::Waits { on, tasks } => json!({"role": "waits", "on": on, "for": tasks}),
        Role::Blocks { on: None, tasks } => json!({"role": "blocks", "for": tasks}),
        Role::Blocks { on, tasks } => json!({"role": "blocks", "on": on, "for": tasks}),
        Role::Leaks { .. } => json!({"role": "leaks"}),
        Role::Failed { error } => json!({"role": "failed", "error": error}),
        Role::Holds { polled, .. } => json!({"role": "holds", "polled": polled}),
        Role::Outlives => json!({"role": "outlives"}),
        Role::Raises { error } => json!({"role": "raises", "error": error}),
        Role::Spins => json!({"role": "spins"}),
        Role::Starves => json!({"role": "starves"}),
        Role::TimerStarves => json!({"role": "timer-starves"}),
        Role::Loops => json!({"role": "loops"}),
        Role::Handles(stage) => json!({"role": "handles", "future": stage}),
        Role::CutOff => json!({"role": "cut-off"}),
    };
    let rest = json!({"message": wording::part(party), "spawned": party.spawned.map(|span| json::place(source, span))});
    let inside =
        if let Some(Site::Library(function)) = &party.site { json!({"inside": function}) } else { Value::Null };
    [role, place(source, party.span), rest, inside].into_iter().fold(json!({"task": party.task}), merged)
}

fn findings(source: &Source, findings: &[Finding]) -> Value {
    findings.iter().map(|own| finding(source, own)).collect()
}

fn growing(audit: &Audit) -> Value {
    let one = |quantity: &Quantity| {
        let (kind, name, function) = match quantity {
            Quantity::Shared(name) => ("variable", Some(name), None),
            Quantity::Local { name, function } => ("variable", Some(name), Some(function)),
            Quantity::Tasks(function) => ("tasks", None, Some(function)),
            Quantity::Depth(function) => ("calls", None, Some(function)),
            Quantity::Timers => ("timers", None, None),
            Quantity::Clock => ("clock", None, None),
        };
        json!({"kind": kind, "name": name, "function": function})
    };
    audit.growing.iter().map(one).collect()
}

/// What every report on one model starts with.
fn head(model: &str, settings: Settings, stop: Option<Stop>, passes: Result<bool, Stop>) -> Value {
    [completeness(stop), json!({"passed": passes.ok()})].into_iter().fold(subject(model, settings), merged)
}

/// `complete`, `passed` and `models`.
fn report<T>(
    source: &Source,
    reports: &[(impl AsRef<str>, Result<T, Error>)],
    answer: impl Fn(&T) -> (Option<Stop>, Result<bool, Stop>),
    model: impl Fn(&str, &T) -> Value,
) -> Value {
    let answers = || reports.iter().filter_map(|(_, report)| report.as_ref().ok()).map(&answer);
    let passed = answers().next().and_then(|_| all_pass(answers().map(|(_, passes)| passes)).ok());
    let models = reports.iter().map(|(name, report)| match report {
        Ok(report) => model(name.as_ref(), report),
        Err(error) => unsupported(source, name.as_ref(), error),
    });
    let stop = answers().find_map(|(stop, _)| stop);
    merged(completeness(stop), json!({"passed": passed, "models": Value::from_iter(models)}))
}

/// `complete`, `passed`, and `models`, each with `can_hang`, `can_fault` and its `findings`.
pub fn audit(source: &Source, audits: &ByModel<Audit>) -> Value {
    let model = |name: &str, audit: &Audit| {
        let body = json!({
            "can_hang": audit.can(Symptom::is_hang).ok(),
            "can_fault": audit.can(Symptom::is_fault).ok(),
            "states": audit.states,
            "findings": findings(source, &audit.findings),
            "omitted": audit.omitted,
            "growing": growing(audit),
        });
        merged(head(name, audit.settings, audit.stop, audit.passes()), body)
    };
    report(source, audits, |audit| (audit.stop, audit.passes()), model)
}

/// Every finding, once for all the models that share it: those `models` in words, and a run of each.
pub fn overview(source: &Source, audits: &ByModel<Audit>) -> Value {
    let group = |group: Vec<(usize, &Finding)>| {
        let run = |&(at, own): &(usize, &Finding)| merged(json!({"model": audits[at].0}), finding(source, own));
        let models = super::audit::models(
            group.iter().map(|&(at, own)| (&*audits[at].0, own.on_time)),
            super::audit::clock_of(audits),
        );
        let symptom = &group[0].1.symptom;
        json!({"grave": symptom.is_failure() || matches!(symptom, Symptom::UncaughtError), "models": models, "runs": Value::from_iter(group.iter().map(run))})
    };
    super::audit::shared(audits).into_iter().map(group).collect()
}

/// `complete`, `passed`, and `models`, each with its `baseline` findings and its `points`.
pub fn cancel_safety(source: &Source, reports: &[(impl AsRef<str>, Result<CancelSafety, Error>)]) -> Value {
    let point = |(point, verdict): &(Point, Verdict)| {
        let (word, reason) = match verdict {
            Verdict::Unsafe(_) => ("unsafe", None),
            Verdict::Changes(output) => ("unsafe", Some(format!("the program can then print {output:?}"))),
            Verdict::Safe => ("safe", None),
            Verdict::Unchecked(gap) => ("unchecked", Some(reason(source, *gap))),
            Verdict::NeverSuspends => ("never-suspends", None),
            Verdict::NeverReached => ("never-suspends", Some("no run gets here".into())),
            Verdict::Unknown(stop) => ("unknown", Some(stop.to_string())),
        };
        let fields = json!({
            "at_end": point.place.is_none(),
            "carry_on": point.carry_on,
            "verdict": word,
            "reason": reason,
            "findings": findings(source, verdict.findings()),
        });
        merged(json::place(source, point.span()), fields)
    };
    let model = |name: &str, report: &CancelSafety| {
        let points = Value::from_iter(report.points.iter().map(point));
        let body = json!({
            "shown_safe": report.is_safe().ok(),
            "baseline": findings(source, &report.baseline.findings),
            "points": points,
            "growing": growing(&report.baseline),
        });
        merged(head(name, report.baseline.settings, report.stop(), report.passes()), body)
    };
    report(source, reports, |report| (report.stop(), report.passes()), model)
}
