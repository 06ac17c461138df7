//! What is different about asking of real code: it names its own model, and may do what is not modelled.

use std::time::Duration;

use super::{Asked, Catalogue};
use crate::explore::findings::{CancelSafety, Finding, Verdict};
use crate::explore::trace::{plainest, simplest_ending};
use crate::explore::{Budget, Difference, Exhibits, Outcome, Stop, Survey};
use crate::models;
use crate::syntax::Syntax;
use crate::tower::{Caveats, Ending, Language, System};
use crate::view::{Answer, Entry, Lineup, Problem};

/// The longest that is spent on a run which only illustrates an answer.
const PATIENCE: Duration = Duration::from_secs(2);

impl Asked {
    /// The model that it needs, if it is real code.
    pub fn own_model(&self) -> Option<Language> {
        models::by_name(self.program.reading.as_ref()?.model)
    }

    /// The model to use where none is named.
    pub fn usual_model(&self) -> Result<Language, Problem> {
        let unnamed =
            || Problem::new("pseudocode runs under any model, so name one with --model (see `awaitlab models`)");
        self.own_model().ok_or_else(unnamed)
    }

    /// The models to compare where none is named.
    pub fn usual_models(&self, catalogue: &Catalogue) -> Vec<Language> {
        self.own_model().map_or_else(|| catalogue.runtimes.clone(), |own| vec![own])
    }

    /// Refuses a model, or a size of its pool, that makes no sense for it.
    pub fn admits(&self, model: &Language) -> Result<(), Problem> {
        let Some(own) = self.own_model() else { return Ok(()) };
        let (file, name, needed) = (&self.source.name, &model.name, &own.name);
        let language = self.source.syntax.title();
        let reason = match &**name {
            _ if self.settings.workers.is_some() => {
                return Err(Problem::new(format!(
                    "{file} makes its own threads, so the number of workers cannot be set"
                )));
            }
            _ if name == needed && model.choices() == own.choices() => return Ok(()),
            "asyncio-eager" if needed == "asyncio" => {
                "a real program chooses that itself, with `loop.set_task_factory(asyncio.eager_task_factory)`".into()
            }
            "asyncio" | "asyncio-eager" | "trio" if name != needed && self.source.syntax == Syntax::Python => {
                format!("by its imports it needs {needed}")
            }
            _ => format!("it is real {language}, and runs only under {needed} as that is built in"),
        };
        Err(Problem::new(format!("{file} cannot run under {name}: {reason}")))
    }

    /// Refuses a question that makes no sense for real code.
    pub fn must_be_pseudocode(&self, question: &str) -> Result<(), Problem> {
        let reason = match question {
            _ if self.program.reading.is_none() => return Ok(()),
            "emit" => "it is in its runtime's language already, and `real` runs it",
            "check" => "use a type checker for its types, and `audit` for forgotten awaits",
            "translate" => "it has no form in pseudocode or the calculus",
            _ => "it runs under one model only; `diff` holds it against a port to another",
        };
        Err(Problem::new(format!(
            "`{question}` is for pseudocode, and {} is real {}: {reason}",
            self.source.name,
            self.source.syntax.title()
        )))
    }

    /// The caveats of all its runs within a budget. It is a problem if one did something that is not modelled.
    pub fn met(&self, budget: &Budget) -> Result<Caveats, Problem> {
        budget.met(&self.program).map_err(|error| self.problem(&error))
    }

    /// The runs that go with a survey of real code, each on time if it can be. One outcome that ends well needs none.
    pub(super) fn exhibits(&self, system: &System, survey: &Survey, budget: &Budget) -> Exhibits {
        let mut kinds =
            Vec::from_iter(survey.outcomes.endings().into_iter().map(Ending::name).filter(|&own| own != "value"));
        kinds.dedup();
        if self.program.reading.is_none() || kinds.is_empty() && survey.on_time.count() == 1.into() {
            return Exhibits::default();
        }
        let budget = &budget.afterwards().within(PATIENCE);
        let plainest = plainest(system, &budget.within(PATIENCE / 4));
        let explain = |kind: &str| {
            let wanted = |own: &Ending| own.name() == kind;
            let is_on_time = survey.on_time.endings().into_iter().any(wanted);
            let run = if plainest.ending.as_ref().is_ok_and(wanted) {
                plainest.clone()
            } else {
                let first = if is_on_time { &survey.on_time } else { &survey.rest }
                    .ending_in(wanted, budget)
                    .0
                    .iter()
                    .next()?;
                simplest_ending(system, &first.output, &|own| *own == first.ending, budget).ok()??
            };
            Finding::of_run(system, run, (is_on_time || survey.on_time_is_complete).then_some(is_on_time), budget)
        };
        Exhibits { findings: kinds.into_iter().filter_map(explain).collect(), plainest: Some(plainest) }
    }
}

/// The outcome of the plainest run, if that is soon known.
pub(super) fn usual_outcome(system: &System, budget: &Budget) -> Option<Outcome> {
    plainest(system, &budget.afterwards().within(PATIENCE)).outcome()
}

/// Takes back every verdict that a run with another random value could overturn.
pub(super) fn doubt(report: &mut CancelSafety) {
    report.baseline.stop.get_or_insert(Stop::Sample);
    for (_, verdict) in &mut report.points {
        if matches!(verdict, Verdict::Safe | Verdict::NeverSuspends | Verdict::NeverReached) {
            *verdict = Verdict::Unknown(Stop::Sample);
        }
    }
}

/// Several programs, and what each can do that the first cannot, or the first can and it cannot.
///
/// Real code runs under its own model. Pseudocode runs under each that is named, or else under that of the first real file.
pub fn compare_files(programs: &[Asked], named: &[Language], budget: &Budget) -> Result<Answer<Lineup>, Problem> {
    let (mut pairs, first_real) = (Vec::new(), programs.iter().find(|own| own.program.reading.is_some()));
    for asked in programs {
        let models = match (asked.own_model(), named) {
            (Some(own), _) => vec![own],
            (None, []) => vec![first_real.unwrap_or(asked).usual_model()?],
            (None, _) => named.to_vec(),
        };
        pairs.extend(models.into_iter().map(|model| (asked, model)));
    }
    for unused in named.iter().filter(|model| !pairs.iter().any(|(asked, _)| asked.admits(model).is_ok())) {
        programs[0].admits(unused)?;
    }
    let answers = budget.share(&pairs, |(asked, model), budget| {
        let answer = asked.outcomes(model, budget);
        let stop = answer.as_ref().ok().and_then(|answer| answer.found.stop);
        (answer, stop)
    });
    let (answers, budget) = (answers.into_iter().collect::<Result<Vec<_>, _>>()?, &budget.afterwards());
    let entry = |answer: &Answer<Survey>| Entry {
        source: answer.source.clone(),
        model: answer.models[0].name.clone(),
        survey: answer.found.clone(),
        difference: Difference::between(&answers[0].found, &answer.found, first_real.is_some(), budget),
    };
    let found = Lineup(answers.iter().map(entry).collect());
    let caveats = answers.iter().fold(Caveats::default(), |all, answer| all | answer.caveats.unwrap_or_default());
    let (source, settings) = (programs[0].source.clone(), programs[0].settings);
    let models = pairs.into_iter().map(|(_, model)| model).collect();
    Ok(Answer { source, models, settings, caveats: first_real.map(|_| caveats), remark: None, found })
}
