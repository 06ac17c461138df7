//! Asks a question within the limits, and shows its answer on the terminal.

use clap::Args;

use super::args::{Format, Limit, Platform, Resolve};
use super::input::Input;
use super::limits::SearchLimits;
use super::{Catalogue, Problem, Status, program_name};
use crate::answers::Asked;
use crate::explore::Budget;
use crate::view::{Page, Replay, Report};

// A question about a program, under the models `M`, with its own arguments `A`.
#[derive(Args)]
pub struct Ask<M: Args, A: Args = (), L: Args = ()> {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub models: M,
    #[command(flatten)]
    pub own: A,
    #[command(flatten)]
    pub search: Search<L>,
}

// The flags of every search. `L` is [`Limit`] if its answer lists outcomes.
#[derive(Args)]
pub struct Search<L: Args = ()> {
    #[command(flatten)]
    pub platform: Platform,
    #[command(flatten)]
    limit: L,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl<L: Args + Copy + Into<Limit>> Search<L> {
    /// Asks a question whose answer names no run.
    pub fn run<R: Report>(&self, question: impl FnOnce(&Budget) -> Result<R, Problem>) -> Result<Status, Problem> {
        self.answer(question).and_then(|(report, page)| report.show(&page))
    }

    fn answer<R>(&self, question: impl FnOnce(&Budget) -> Result<R, Problem>) -> Result<(R, Page<'_>), Problem> {
        let (report, budget) = self.limits.watch(|budget| (question(budget), budget.afterwards()));
        Ok((report?, Page { limit: self.limit.into().get(), budget, ..self.format.page() }))
    }
}

impl<M: Resolve, A: Args, L: Args + Copy + Into<Limit>> Ask<M, A, L> {
    pub fn run<R: Report>(
        &self,
        catalogue: &Catalogue,
        question: impl FnOnce(&mut Asked, &M::Models, &A, &Budget) -> Result<R, Problem>,
    ) -> Result<Status, Problem> {
        let (asked, models) = self.input.load_for(&self.models, catalogue, &self.search.platform)?;
        // The process is about to end, and a real program has much of its libraries to free.
        let mut asked = std::mem::ManuallyDrop::new(asked);
        let (report, page) = self.search.answer(|budget| question(&mut asked, &models, &self.own, budget))?;
        report.show(&Page { command: &|run| self.replay(&asked, &models, run), ..page })
    }

    /// The `run` or `trace` command, quoted for a shell.
    fn replay(&self, asked: &Asked, models: &M::Models, run: Replay) -> String {
        let (input, platform) = (&self.input, &self.search.platform);
        let path = input.path.display().to_string();
        let path = if path.starts_with('-') && path != "-" { format!("./{path}") } else { path };
        let point = run.point.or(asked.point);
        let place = point.map(|point| asked.source.line_column(point.span()));
        let valued = |flag: &str, value: Option<String>| value.map_or(Vec::new(), |value| vec![flag.into(), value]);
        let words = [
            vec![program_name(), if run.is_traced { "trace" } else { "run" }.into(), path],
            valued("--syntax", input.syntax.syntax.map(|syntax| syntax.name().into())),
            valued("--model", self.models.name(run.model, models).filter(|_| !asked.source.syntax.is_real())),
            valued("--clock", platform.clock.map(|clock| clock.name().into())),
            valued("--workers", run.workers.or(platform.workers).map(|count| count.to_string())),
            valued("--cancel-at", place.map(|(line, column)| format!("{line}:{column}"))),
            Vec::from_iter(point.filter(|point| point.carry_on).map(|_| "--carry-on".into())),
            valued("--seed", run.seed.map(|seed| seed.to_string())),
            valued("--schedule", Some(run.schedule).filter(|own| run.seed.is_none() && !own.is_empty())),
        ];
        shlex::try_join(words.iter().flatten().map(String::as_str)).expect("arguments hold no NUL")
    }
}
