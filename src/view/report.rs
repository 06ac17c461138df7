//! An answer, and the page that it is written on.

use std::cell::Cell;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::Problem;
use super::json::Beside;
use super::layout::{Cell as Words, row};
use super::text::{FAINT, UNSURE, paint, safe};
use crate::explore::findings::Point;
use crate::explore::{Budget, Count, Outcome, Stop, Survey};
use crate::syntax::{Error, Source};
use crate::tower::{Caveats, Language, Settings};

/// How much is listed whatever the budget says, and how much of that the shortest outcome counts for.
const FREE_BYTES: usize = 1 << 20;
const LEAST_BYTES: usize = 512;

/// What was found out about a program.
pub struct Answer<T> {
    /// The program.
    pub source: Source,
    /// The models that the question named.
    pub models: Vec<Language>,
    /// The clock and the workers.
    pub settings: Settings,
    /// If it is about real code, what the runs did that the model only stands in for.
    pub caveats: Option<Caveats>,
    /// What its reader has to say of a program that may do less than was meant.
    pub remark: Option<Error>,
    /// What was found.
    pub found: T,
}

impl<T> Answer<T> {
    /// The same question, with something made of what was found.
    pub fn map<U>(self, make: impl FnOnce(T) -> U) -> Answer<U> {
        let Self { source, models, settings, caveats, remark, found } = self;
        Answer { source, models, settings, caveats, remark, found: make(found) }
    }

    /// The first model's name.
    pub(super) fn model(&self) -> &str {
        &self.models[0].name
    }

    /// The names of the first two.
    pub(super) fn pair(&self) -> [&str; 2] {
        [self.model(), &self.models[1].name]
    }

    /// The fields that say which model, clock and workers it is about.
    pub(super) fn subject(&self) -> Value {
        super::json::subject(self.model(), self.settings)
    }

    /// Whether it is about real code.
    pub(super) fn is_real(&self) -> bool {
        self.caveats.is_some()
    }

    /// For real code, the field `caveats`, and perhaps a `remark`.
    pub fn caveats_json(&self) -> Value {
        let remark = self.remark.as_ref().map(|remark| json!({"remark": Problem::at(&self.source, remark).json()}));
        super::json::merged(self.caveats.map_or(json!({}), super::json::caveats), remark.unwrap_or_default())
    }

    /// What its outputs may hold that a real run's would not.
    pub(crate) fn caveats_in_sentences(&self) -> Vec<String> {
        let Caveats { reads_clock, shows_address, .. } = self.caveats.unwrap_or_default();
        let clock =
            "The program reads the clock. Any time that it prints or acts on is the model's, the earliest possible.";
        let address = match self.source.syntax.is_for_node() {
            true => format!(
                "Paths and ids are stand-ins, and `{}` stands for the frames of a stack trace.",
                Caveats::FRAMES
            ),
            false => format!("{} stands for any address.", Caveats::ADDRESS),
        };
        [reads_clock.then(|| clock.into()), shows_address.then_some(address)].into_iter().flatten().collect()
    }

    /// The reader's remark, and those sentences.
    pub(super) fn caveats_in_words(&self, width: usize) -> String {
        let notes = self.caveats_in_sentences();
        let remark = self.remark.iter().map(|remark| self.source.render_as("note", remark, true) + "\n\n");
        remark.chain(notes.iter().map(|note| row([(width, &Words::prose(UNSURE, note))]))).collect()
    }

    /// Writes it as a JSON object, with its caveats.
    pub(super) fn json(&self, page: &Page, object: impl Serialize) -> Result<(), Problem> {
        if self.is_real() { page.json(&Beside(object, self.caveats_json())) } else { page.json(&object) }
    }

    /// Writes one of two renderings, with its caveats.
    pub(super) fn either<J: Serialize>(
        &self,
        page: &Page,
        json: impl FnOnce() -> J,
        text: impl FnOnce() -> String,
    ) -> Result<(), Problem> {
        if page.wants_json {
            self.json(page, json())
        } else {
            page.print(&(text() + &self.caveats_in_words(page.width)))
        }
    }
}

/// An answer that can be shown.
pub trait Report {
    /// Writes it as text or as JSON, and says what it comes to.
    fn show(&self, page: &Page) -> Result<Status, Problem>;
}

/// What an answer comes to, which is a command's exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Yes, or done.
    Yes = 0,
    /// No.
    No = 1,
    /// The question was at fault.
    BadInput = 2,
    /// A limit was reached first.
    Incomplete = 3,
}

impl Status {
    /// The status for the answer to a question.
    pub fn answer(answer: Result<bool, Stop>) -> Self {
        answer.map_or(Self::Incomplete, |yes| if yes { Self::Yes } else { Self::No })
    }

    /// The status for a report that asks no question. A sample is all that any limit could give.
    pub fn done(stop: Option<Stop>) -> Self {
        stop.filter(|&stop| stop != Stop::Sample).map_or(Self::Yes, |_| Self::Incomplete)
    }
}

/// What a piece of writing is.
pub enum Channel {
    /// A report, in colour.
    Report,
    /// JSON, a program, its output or a picture, which must arrive exactly.
    Product,
    /// Something to be kept apart from those.
    Remark,
}

/// Writing that is made as it is written, so that it may be larger than memory.
pub type Writing<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// How a run differs from the question that found it.
#[derive(Default)]
pub struct Replay {
    /// Which of the question's models it is under.
    pub model: usize,
    /// The number of workers that it needs.
    pub workers: Option<usize>,
    /// Where it is cancelled.
    pub point: Option<Point>,
    /// Its schedule.
    pub schedule: String,
    /// The seed that is to stand for that.
    pub seed: Option<u64>,
    /// Whether it is to be shown step by step. Then with no schedule it is the plainest run.
    pub is_traced: bool,
}

impl Replay {
    pub(super) fn of(schedule: impl ToString) -> Self {
        Self { schedule: schedule.to_string(), ..Self::default() }
    }
}

/// How many outcomes to list: the usual number, or so many, or all for 0.
#[derive(Clone, Copy, Default)]
pub struct Limit(pub Option<usize>);

impl Limit {
    const IN_A_LIST: usize = 50;
    const IN_A_TABLE: usize = 12;
    /// A table is laid out in memory.
    const MOST_IN_A_TABLE: usize = 10_000;

    fn or(self, usual: usize) -> usize {
        self.0.map_or(usual, |limit| if limit == 0 { usize::MAX } else { limit })
    }

    /// The limit for one cell of a table.
    pub fn in_tables(self) -> usize {
        self.or(Self::IN_A_TABLE).min(Self::MOST_IN_A_TABLE)
    }
}

/// Where and how a report is shown.
pub struct Page<'a> {
    /// Whether it is for programs.
    pub wants_json: bool,
    /// The columns that it may fill.
    pub width: usize,
    /// Whether a person reads even its products.
    pub is_screen: bool,
    /// How many outcomes to list.
    pub limit: Limit,
    /// What a long list may take.
    pub budget: Budget,
    /// Writes on it.
    pub write: &'a dyn Fn(Channel, Writing) -> Result<(), Problem>,
    /// Gives the command that repeats a run.
    pub command: &'a dyn Fn(Replay) -> String,
    /// How much has been listed, and why a list was cut short if one was.
    pub listed: Cell<(usize, Option<Stop>)>,
}

impl Page<'_> {
    /// Writes one of two renderings.
    pub fn either<J: Serialize>(&self, json: impl FnOnce() -> J, text: impl FnOnce() -> String) -> Result<(), Problem> {
        if self.wants_json { self.json(&json()) } else { self.print(&text()) }
    }

    /// Writes one JSON value, on a line.
    pub fn json(&self, value: &impl Serialize) -> Result<(), Problem> {
        (self.write)(Channel::Product, &mut |out| writeln!(serde_json::to_writer(&mut *out, value).map(|()| out)?))
    }

    pub(super) fn print(&self, text: &str) -> Result<(), Problem> {
        (self.write)(Channel::Report, &mut |out| out.write_all(text.as_bytes()))
    }

    /// Writes a [product](Channel::Product).
    pub fn produce(&self, text: &str) -> Result<(), Problem> {
        (self.write)(Channel::Product, &mut |out| out.write_all(text.as_bytes()))
    }

    pub(super) fn remark(&self, text: &str) {
        let _nobody_to_tell = (self.write)(Channel::Remark, &mut |out| out.write_all(text.as_bytes()));
    }

    /// Why a list was cut short of its limit, if one was.
    pub(super) fn stop(&self) -> Option<Stop> {
        self.listed.get().1
    }

    /// The line with the command that repeats a run.
    pub(super) fn replay(&self, run: Replay) -> String {
        let label = if run.is_traced { "timeline:" } else { "replay:" };
        format!("{} {}\n", paint(FAINT, label), safe(&(self.command)(run)))
    }

    /// The limit for lists of these sets. No list can hold all of an infinite one.
    pub(super) fn limit_for<'s>(&self, surveys: impl IntoIterator<Item = &'s Survey>) -> usize {
        if self.limit.0 == Some(0) && surveys.into_iter().any(|survey| survey.outcomes.count() == Count::Infinite) {
            self.remark(&format!("a set is infinite, so only {} are listed\n", Limit::IN_A_LIST));
            return Limit::IN_A_LIST;
        }
        self.limit.or(Limit::IN_A_LIST)
    }

    /// As many as there is time for of some things, each of which has an outcome.
    pub(super) fn list<T>(&self, all: impl Iterator<Item = T>, outcome: fn(&T) -> &Outcome) -> impl Iterator<Item = T> {
        all.take_while(move |listed| {
            let ((bytes, stopped), Outcome { output, ending }) = (self.listed.get(), outcome(listed));
            let stop = stopped.or(self.budget.in_time().err().filter(|_| bytes >= FREE_BYTES));
            self.listed.set((bytes.saturating_add(LEAST_BYTES + output.len() + ending.weight()), stop));
            stop.is_none()
        })
    }
}
