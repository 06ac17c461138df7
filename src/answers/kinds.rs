//! Each kind of question in JSON, and the part of its answer that is sent. `playground/page/types.d.ts` has the shapes.

use serde_json::{Value, json};

use super::asked::guide;
use super::listing::Lister;
use super::question::{Question, Request};
use super::{Catalogue, Which};
use crate::examples;
use crate::explore::findings::Audit;
use crate::explore::trace::{Reachable, Stepper, Trace};
use crate::explore::{Budget, Exhibits, Outcome, Schedule, Survey};
use crate::models::DIMENSIONS;
use crate::native::Target;
use crate::syntax::{Syntax, print};
use crate::tower::{Language, Settings};
use crate::view::json::{self, completeness, merged};
use crate::view::lines::{self, UNTOLD};
use crate::view::trace::{Frame, Told};
use crate::view::{self, Problem, text};

type Reply = Result<Value, Problem>;

/// How many steps of a run are sent at once.
const MOST_STEPS: usize = 600;

/// A kind of question.
#[derive(Clone, Copy)]
pub struct Kind(fn(&Request) -> Reply);

impl Kind {
    /// `compare`, `vary`, `why`, `findings`, `trace`, `moves`, `emit` or `translate`.
    pub fn from_name(name: &str) -> Option<Self> {
        Some(Self(match name {
            "compare" => compare,
            "vary" => vary,
            "why" => why,
            "findings" => findings,
            "trace" => trace,
            "moves" => moves,
            "emit" => code,
            "translate" => translate,
            _ => return None,
        }))
    }

    /// The answer to a question of this kind, or else the [problem](Problem::json) with it.
    pub fn answer(self, question: Question, catalogue: &Catalogue, budget: Budget) -> Result<Value, Value> {
        Request::new(question, catalogue, budget).and_then(|request| self.0(&request)).map_err(|problem| problem.json())
    }
}

/// What is on offer before there is any program.
pub fn offer(catalogue: &Catalogue) -> Value {
    let model = |language: &Language| {
        let is_default = catalogue.runtimes.iter().any(|runtime| runtime.name == language.name);
        let emits = Target::of(language).is_some();
        json!({"name": language.name, "compared": is_default, "emits": emits, "choices": choices(language)})
    };
    let example = |example: &examples::Example| {
        merged(json::example(example), json!({"text": example.program(), "syntax": example.syntax().name()}))
    };
    let syntax = |syntax: Syntax| {
        let (name, clock) = (syntax.name(), Settings::for_syntax(syntax).clock.name());
        json!({"name": name, "title": syntax.title(), "extensions": syntax.extensions(), "real": syntax.is_real(), "clock": clock})
    };
    let space = catalogue.space();
    json!({
        "models": Value::from_iter(space.models().iter().map(model)),
        "dimensions": DIMENSIONS,
        "space": view::space_json(&space),
        "examples": Value::from_iter(examples::REAL.iter().chain(examples::ALL).map(example)),
        "syntaxes": Syntax::READ.map(syntax),
    })
}

fn choices(language: &Language) -> Value {
    language.choices().iter().map(|choice| (choice.dimension, choice.point)).collect()
}

fn compare(request @ Request { catalogue, asked, budget, .. }: &Request) -> Reply {
    let answer = asked.compare(&asked.usual_models(catalogue), budget)?;
    let found = &answer.found;
    let first = found.groups.first().and_then(|members| found.models[members[0]].1.as_ref().ok());
    let lister = Lister::against(request, first, &found.exhibits);
    let group = |members: &Vec<usize>| {
        let names = Value::from_iter(members.iter().map(|&at| found.models[at].0.as_str()));
        Some(merged(
            json!({"models": names}),
            lister.survey(found.models[members[0]].1.as_ref().ok()?, &|own| found.repeats(members, own)),
        ))
    };
    let lacking = found.models.iter().filter_map(|(name, result)| {
        Some(merged(json!({"model": name}), asked.problem(result.as_ref().err()?).json()))
    });
    let claim = |(style, words)| json!({"text": words, "grave": style == text::BAD});
    let verdict = first
        .filter(|_| asked.source.syntax.is_real())
        .map(|own| Value::from_iter(lines::verdict(own).into_iter().map(claim)));
    let groups = Value::from_iter(found.groups.iter().filter_map(group));
    let fields = json!({"groups": groups, "unsupported": Value::from_iter(lacking), "verdict": verdict, "notes": answer.caveats_in_sentences()});
    Ok([completeness(found.stop), answer.caveats_json()].into_iter().fold(fields, merged))
}

/// A model with changes: its choices and outcomes, and the outcomes that the changes gain and lose it.
fn vary(request @ Request { question, asked, budget, .. }: &Request) -> Reply {
    asked.must_be_pseudocode("vary")?;
    let languages = [request.named(&question.model)?, request.model()?];
    let (found, budget) = (asked.compare(&languages, budget)?.found, &budget.afterwards());
    let own = |at: usize| found.models[at].1.as_ref().map_err(|error| asked.problem(error));
    let (before, after, mut stop) = (own(0)?, own(1)?, found.stop);
    let lister = Lister::against(request, Some(before), &Exhibits::default());
    let mut only = |has: &Survey, lacks: &Survey| {
        // What an incomplete search lacks may be there all the same.
        let (only, stopped) = lacks.stop.is_none().then(|| has.outcomes.difference(&lacks.outcomes, budget))?;
        stop = stop.or(stopped);
        Some(lister.set(&only, stop, UNTOLD))
    };
    let moved = before.on_time.equals(&after.on_time, budget) == Ok(false) && found.stop.is_none();
    let change = json!({"was_on_time": moved.then(|| lister.set(&before.on_time, None, UNTOLD)), "gained": only(after, before), "lost": only(before, after), "choices": choices(&languages[1])});
    Ok([lister.survey(after, &|own| after.repeats(own)), completeness(stop)].into_iter().fold(change, merged))
}

fn why(request @ Request { question, asked, budget, .. }: &Request) -> Reply {
    asked.must_be_pseudocode("why")?;
    let models = [request.named(&question.model)?, request.named(&question.against)?];
    let (found, names) = (asked.why(&models, budget)?.found, models.map(|model| model.name));
    let conclusion = view::conclusion(&names, &found);
    let telling = json!({"telling": found.outcome.as_ref().map(|(own, _)| Lister::new(request).outcome(own, UNTOLD)), "conclusion": conclusion});
    Ok(merged(view::why_json(&asked.source, [&names[0], &names[1]], &found), telling))
}

fn findings(Request { catalogue, asked, budget, .. }: &Request) -> Reply {
    let audits = asked.audit(&asked.usual_models(catalogue), false, budget)?.found.audits;
    let supported = || audits.iter().filter_map(|(name, own)| Some((&**name, own.as_ref().ok()?)));
    let unexplained = |audit: &Audit| audit.findings.iter().find_map(|own| own.evidence.as_ref().err().copied());
    let stop = supported().find_map(|(_, audit)| audit.stop.or_else(|| unexplained(audit)));
    let (findings, checked) = (view::findings::json::overview(&asked.source, &audits), supported().map(|own| own.0));
    Ok(merged(json!({"findings": findings, "checked": Value::from_iter(checked)}), completeness(stop)))
}

/// Some steps of a run, with their timeline: the simplest that has an outcome, or else the one that begins with some picks.
fn trace(request @ Request { question, asked, budget, .. }: &Request) -> Reply {
    let which = match (&question.output, &question.schedule) {
        (Some(output), _) => Which::Outcome(output, question.ending.as_deref()),
        (None, schedule) => schedule.as_deref().map_or(Which::Plainest, Which::After),
    };
    let trace = asked.trace_around(&request.model()?, which, question.step, MOST_STEPS, budget)?.found;
    let told = Told::new(&asked.source, &trace);
    let timeline = told.timeline(if question.whole { Frame::Whole } else { Frame::Bare });
    let whole = trace.ending.clone().map(|ending| Outcome { output: trace.output.clone(), ending });
    let outcome = whole.map(|own| Lister::new(request).outcome(&own, UNTOLD));
    let fields =
        json!({"outcome": outcome, "timeline": timeline, "earlier": trace.earlier, "has_more": trace.has_more});
    Ok([fields, completeness(trace.stop)].into_iter().fold(told.json(true), merged))
}

/// The moves that are possible at a place in a run, each with the picks that take it and the outcomes it can lead to.
fn moves(request @ Request { question, asked, budget, .. }: &Request) -> Reply {
    let (system, budget) = (asked.system(&request.model()?)?, &budget.afresh());
    let guide = question.schedule.as_deref().map(|schedule| guide(schedule, &system, budget)).transpose()?;
    let mut stepper = Stepper::guided(&system, guide.unwrap_or_default());
    stepper.hold_to(budget);
    while stepper.taken() < question.step && stepper.make_room(MOST_STEPS) {
        stepper.go_on();
    }
    let (previews, reachable) = (stepper.previews(), stepper.reachable_by_move(budget));
    asked.met(budget)?;
    let stop = reachable.iter().find_map(|own| own.rest.stop);
    // Whole lines that are printed already are the same after every move.
    let known = stepper.trace().output.rfind('\n').map_or(0, |end| end + 1);
    let to_come = |own: Outcome| Outcome { output: own.output[known..].into(), ..own };
    let lister = Lister::new(request);
    let describe = |(preview, reachable): (Trace, &Reachable)| {
        let picks = stepper.trace().schedule.picks.iter().copied().chain([preview.steps[0].pick]).collect();
        let ahead = json!({
            "schedule": Schedule::of(picks).to_string(),
            "reachable": lister.list(reachable.iter().map(to_come), reachable.rest.outcomes.count(), reachable.rest.stop, UNTOLD),
        });
        let step = Told::new(&asked.source, &preview).step_json(&preview.steps[0]);
        [ahead, completeness(reachable.rest.stop)].into_iter().fold(step, merged)
    };
    let moves = Value::from_iter(previews.into_iter().zip(&reachable).map(describe));
    Ok(merged(json!({"moves": moves, "only_to_come": known > 0}), completeness(stop)))
}

/// The program in a runtime's own language, as text and no more.
fn code(request: &Request) -> Reply {
    let code = request.asked.emit(&request.named(&request.question.model)?)?.found;
    Ok(json!({"file": code.file_name, "program": code.program, "source": code.source}))
}

/// The program in the other syntax.
fn translate(Request { asked, .. }: &Request) -> Reply {
    asked.must_be_pseudocode("translate")?;
    let other = if asked.source.syntax == Syntax::Await { Syntax::Sexp } else { Syntax::Await };
    let program = print(&asked.program, other).map_err(|error| asked.problem(&error))?;
    Ok(json!({"program": program}))
}
