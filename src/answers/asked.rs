//! The questions that can be asked about a program.

use std::slice;

use super::Catalogue;
use super::real_code::{doubt, usual_outcome};
use crate::design::{self, Why};
use crate::explore::findings::{Point, all_points, audit, cancel_safety, points_in};
use crate::explore::trace::{Trace, plain_after, plainest, simplest, simplest_ending};
use crate::explore::{self, Budget, Can, Comparison, Run, Sampling, Schedule, StateGraph, Stride, Survey};
use crate::native::Target;
use crate::native::emit::{self, Emitted};
use crate::syntax::{Error, Program, Source, Syntax};
use crate::tower::{Caveats, Ending, Language, Settings, System};
use crate::view::findings::{Audited, ByModel, Cancelled};
use crate::view::trace::Sought;
use crate::view::{Answer, Checked, Diff, Drawing, Possible, Problem, Ran, Sampled, text};
use crate::{models, types};

type Answered<T> = Result<Answer<T>, Problem>;

/// A program to ask about, and how it is to run.
pub struct Asked {
    /// Its text.
    pub source: Source,
    /// Its tree.
    pub program: Program,
    /// The clock and the workers.
    pub settings: Settings,
    /// Where a single run may be cancelled from outside.
    pub point: Option<Point>,
}

/// Which run to show.
#[derive(Clone, Copy)]
pub enum Which<'a> {
    /// The one in which tasks go in order, and timers are on time.
    Plainest,
    /// The random one with this seed.
    Seed(u64),
    /// The one with this schedule.
    Schedule(&'a str),
    /// The plainest that begins with the picks of this schedule.
    After(&'a str),
    /// The simplest with this output, and perhaps with this ending as a test would write it.
    Outcome(&'a str, Option<&'a str>),
}

impl Asked {
    /// Reads a program. What it imports is among its own libraries, or else the catalogue's, or else the standard ones.
    pub fn new(catalogue: &Catalogue, mut source: Source, settings: Settings) -> Result<Self, Problem> {
        let offered =
            |name: &str| Ok(catalogue.libraries.iter().find(|own| own.name == name).map(|own| own.source.clone()));
        let program = source.gather(offered).and_then(|()| catalogue.grammar.link(&source));
        let program = program.map_err(|error| Problem::unread(&source, &error))?;
        Ok(Self { source, program, settings, point: None })
    }

    /// Lets one call be cancelled at the await that starts at a line and a column.
    pub fn cancel_at(&mut self, wanted @ (line, column): (usize, usize), carry_on: bool) -> Result<(), Problem> {
        let (points, at) = (all_points(&self.program), |point: &Point| self.source.line_column(point.span()));
        let point = points.get(points.partition_point(|point| at(point) < wanted)).filter(|point| at(point) == wanted);
        let point = point.ok_or_else(|| Problem::new(format!("no await starts at line {line}, column {column}")))?;
        self.point = Some(Point { carry_on, ..*point });
        Ok(())
    }

    /// An error in this program.
    pub fn problem(&self, error: &Error) -> Problem {
        Problem::at(&self.source, error)
    }

    /// The program, ready to run under a model.
    pub fn system(&self, model: &Language) -> Result<System, Problem> {
        self.admits(model)?;
        let system = match self.point {
            Some(point) => point.system(model, &self.program, self.settings),
            None => System::new(model, &self.program, self.settings),
        };
        system.map_err(|error| self.problem(&error))
    }

    /// Answers a question. If any run on the way does something that is not modelled, there is no answer but that.
    fn ask<T>(
        &self,
        models: &[Language],
        budget: &Budget,
        find: impl FnOnce(&Budget) -> Result<T, Problem>,
    ) -> Answered<T> {
        models.iter().try_for_each(|model| self.admits(model))?;
        let budget = &budget.afresh();
        let found = find(budget);
        let caveats = Some(self.met(budget)?).filter(|_| self.program.reading.is_some());
        Ok(Answer { caveats, ..self.answer(models, found?) })
    }

    fn answer<T>(&self, models: &[Language], found: T) -> Answer<T> {
        let remark = self.program.reading.as_ref().and_then(|reading| reading.remark.clone());
        Answer {
            source: self.source.clone(),
            models: models.to_vec(),
            settings: self.settings,
            caveats: None,
            remark,
            found,
        }
    }

    fn under<T>(
        &self,
        model: &Language,
        budget: &Budget,
        find: impl FnOnce(&System, &Budget) -> Result<T, Problem>,
    ) -> Answered<T> {
        self.ask(slice::from_ref(model), budget, |budget| find(&self.system(model)?, budget))
    }

    /// Each model's report, under its name. If none could make one, the first says why.
    fn by_model<T>(&self, models: &[Language], reports: Vec<Result<T, Error>>) -> Result<ByModel<T>, Problem> {
        match reports.first() {
            Some(Err(error)) if reports.iter().all(Result::is_err) => Err(self.problem(error)),
            _ => Ok(models.iter().map(|model| model.name.clone()).zip(reports).collect()),
        }
    }

    /// The outcomes under several models.
    pub fn compare(&self, models: &[Language], budget: &Budget) -> Answered<Comparison> {
        self.ask(models, budget, |budget| {
            let (mut found, systems) = explore::compare_and_keep(&self.program, models, self.settings, budget);
            match &found.models[..] {
                [(_, Ok(survey))] => found.exhibits = self.exhibits(&systems[0], survey, budget),
                [(_, Err(error))] if self.program.reading.is_some() => return Err(self.problem(error)),
                _ => {}
            }
            Ok(found)
        })
    }

    /// The outcomes under one.
    pub fn outcomes(&self, model: &Language, budget: &Budget) -> Answered<Survey> {
        self.ask(slice::from_ref(model), budget, |budget| {
            explore::survey(&self.program, model, self.settings, budget).map_err(|error| self.problem(&error))
        })
    }

    /// One run.
    pub fn run(&self, model: &Language, which: Which, budget: &Budget) -> Answered<Ran> {
        let seed = if let Which::Seed(seed) = which { Some(seed) } else { None };
        self.under(model, budget, |system, budget| Ok(Ran { run: which.find(system, budget)?, seed }))
    }

    /// The outcomes of some random runs.
    pub fn sample(&self, model: &Language, sampling: Sampling, budget: &Budget) -> Answered<Sampled> {
        self.under(model, budget, |system, budget| {
            Ok(Sampled { sampling, sample: explore::sample(system, sampling, budget) })
        })
    }

    /// Whether it can end having printed a text.
    pub fn can(&self, model: &Language, output: &str, budget: &Budget) -> Answered<Possible> {
        self.under(model, budget, |system, budget| {
            let output = if self.source.syntax.is_for_node() { Caveats::without_frames(output) } else { output.into() };
            Ok(Possible { can: explore::can(system, &output, budget), output })
        })
    }

    /// The outcomes that only it has under one model, and only a program under the other.
    pub fn diff(&self, other: &Self, models: &[Language; 2], budget: &Budget) -> Answered<Diff> {
        let (left, right, budget) = (self.system(&models[0])?, other.system(&models[1])?, &budget.afresh());
        let difference = explore::diff(&left, &right, budget);
        let is_real = self.program.reading.is_some() || other.program.reading.is_some();
        let usual = (is_real && difference.equal() == Ok(false)).then(|| usual_outcome(&left, budget)).flatten();
        let caveats = Some(self.met(budget)? | other.met(budget)?).filter(|_| is_real);
        Ok(Answer { caveats, ..self.answer(models, Diff { other: other.source.clone(), difference, usual }) })
    }

    /// The choices that make two models disagree on it.
    pub fn why(&self, models: &[Language; 2], budget: &Budget) -> Answered<Why> {
        self.must_be_pseudocode("why")?;
        let found = design::why(&self.program, &models[0], &models[1], self.settings, budget);
        Ok(self.answer(models, found.map_err(|error| self.problem(&error))?))
    }

    /// What can go wrong under each model. A `strict` answer is yes only if nothing at all is found.
    pub fn audit(&self, models: &[Language], strict: bool, budget: &Budget) -> Answered<Audited> {
        self.ask(models, budget, |budget| {
            Ok(Audited { strict, audits: self.by_model(models, audit(&self.program, models, self.settings, budget))? })
        })
    }

    /// What comes of cancelling a function at each of its awaits. A `strict` answer is yes only if that is shown safe.
    pub fn cancel(&self, models: &[Language], function: &str, strict: bool, budget: &Budget) -> Answered<Cancelled> {
        if self.source.syntax.is_for_node() {
            return Err(Problem::new(format!(
                "nothing can cancel a call in JavaScript, so `cancel` has nothing to try in {}: a function that loses a \
                 race runs on. Abort a signal in the program itself, and `audit` tries that at every moment that it can come",
                self.source.name
            )));
        }
        let points = points_in(&self.program, function).map_err(|error| self.problem(&error))?;
        self.ask(models, budget, |budget| {
            let mut reports = cancel_safety(&self.program, &points, models, self.settings, budget);
            reports.iter_mut().flatten().filter(|_| budget.sampled(&self.program).is_some()).for_each(doubt);
            Ok(Cancelled { function: function.into(), strict, reports: self.by_model(models, reports)? })
        })
    }

    /// Up to `most` steps of a run.
    pub fn trace(&self, model: &Language, which: Which, most: usize, budget: &Budget) -> Answered<Trace> {
        self.trace_around(model, which, 0, most, budget)
    }

    /// The same for the part of a run that has the place after `step` steps, or else for its last part.
    pub fn trace_around(
        &self,
        model: &Language,
        which: Which,
        step: usize,
        most: usize,
        budget: &Budget,
    ) -> Answered<Trace> {
        self.under(model, budget, |system, budget| {
            Ok(Trace::around(system, &which.find(system, budget)?, step, most, budget))
        })
    }

    /// Up to `most` steps of the simplest run that prints a text, or else how much of that can be printed.
    pub fn trace_output(&self, model: &Language, output: &str, most: usize, budget: &Budget) -> Answered<Sought> {
        self.under(model, budget, |system, budget| match simplest(system, output, budget) {
            Can::Yes(run) => Ok(Ok(Trace::within(system, &run, most, budget))),
            can => Ok(Err(Possible { output: output.into(), can })),
        })
    }

    /// The graph of about `most` of its states.
    pub fn states(&self, model: &Language, stride: Stride, most: usize, budget: &Budget) -> Answered<Drawing> {
        self.under(model, budget, |system, budget| {
            Ok(Drawing::of_states(&self.source, &StateGraph::of(system, stride, most, budget)))
        })
    }

    /// The automaton whose paths spell its outcomes.
    pub fn automaton(&self, model: &Language, budget: &Budget) -> Answered<Drawing> {
        self.under(model, budget, |system, budget| {
            let mut found = explore::explore(system, budget);
            found.stop = found.stop.or(budget.sampled(&self.program));
            Ok(Drawing::of_outcomes(&found))
        })
    }

    /// Its types and forgotten awaits, with a model's forms or else with all.
    pub fn check(&self, catalogue: &Catalogue, model: Option<&Language>) -> Result<Checked<'_>, Problem> {
        self.must_be_pseudocode("check")?;
        let mut dialect = catalogue.dialect.clone();
        if let Some(model) = model {
            self.system(model)?;
            dialect = models::dialect(model, dialect);
        }
        Ok(Checked::new(&self.source, types::check(&self.program, &dialect)))
    }

    /// It, in a runtime's own language.
    pub fn emit(&self, model: &Language) -> Answered<Emitted> {
        self.must_be_pseudocode("emit")?;
        let target = target(model)?;
        match emit::standalone(&self.program, target) {
            Ok(code) => Ok(self.answer(slice::from_ref(model), code)),
            Err(error) if types::check(&self.program, &target.dialect()).is_err_and(|same| same == error) => {
                Err(Problem::IllTyped(self.source.clone().into(), error))
            }
            Err(error) => Err(self.problem(&error)),
        }
    }
}

impl Which<'_> {
    fn find(self, system: &System, budget: &Budget) -> Result<Run, Problem> {
        let unfit = |error| Problem::new(format!("cannot replay this schedule: {error}"));
        match self {
            Self::Plainest => Ok(plainest(system, budget)),
            Self::Seed(seed) => Ok(explore::run(system, seed, budget)),
            Self::Schedule(text) => text.parse().and_then(|own| explore::replay(system, &own, budget)).map_err(unfit),
            Self::After(text) => plain_after(system, &guide(text, system, budget)?, budget).map_err(Problem::new),
            Self::Outcome(output, ending) => {
                let wanted = |own: &Ending| ending.is_none_or(|ending| ending == text::ending(own));
                simplest_ending(system, output, &wanted, budget)
                    .map_err(|stop| Problem::Stopped("no such run was found", stop))?
                    .ok_or_else(|| Problem::new(format!("{} does not have this outcome", system.language().name)))
            }
        }
    }
}

/// The picks that a schedule, as it is written, stands for today.
pub(super) fn guide(schedule: &str, system: &System, budget: &Budget) -> Result<Schedule, Problem> {
    schedule.parse().and_then(|schedule: Schedule| schedule.upgraded(system, budget)).map_err(Problem::new)
}

/// A model's real runtime.
pub fn target(model: &Language) -> Result<Target, Problem> {
    Target::of(model).ok_or_else(|| {
        let (name, known) = (&model.name, Target::ALL.map(Target::name).join(", "));
        Problem::new(format!("`{name}` has no real runtime; a model file's `runtime` can name one of {known}"))
    })
}

/// A smallest program on which two models disagree.
pub fn distinguish(models: &[Language; 2], settings: Settings, budget: &Budget) -> Answered<design::Distinction> {
    if let Some(floor) = models.iter().find(|model| model.choices().is_empty()) {
        return Err(Problem::new(format!("{} has no tasks, so it runs no async program", floor.name)));
    }
    let found = design::distinguish(&models[0], &models[1], settings, budget);
    let text = found.found.as_ref().map_or("", |found| &found.program);
    Ok(Answer {
        source: Source::new("", text, Syntax::Await),
        models: models.to_vec(),
        settings,
        caveats: None,
        remark: None,
        found,
    })
}
