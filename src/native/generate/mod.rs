//! Seeded random programs: well typed, and small enough to explore completely. Some can hang.
//!
//! A [`Recipe`] is a list of [`Template`]s, each of which writes one kind of statement through a [`Writer`].

mod basic;
mod constructs;
mod data;
mod grammar;
mod hangs;
mod interruptions;
pub mod javascript;
pub mod python;
pub mod rust;
mod streams;
mod waits;
mod width;
mod writer;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::explore::{Budget, explore};
use crate::native::Target;
use crate::syntax::{Syntax, read};
use crate::tower::{Ending, Language, Settings, System};
use width::width;
pub use writer::{Cost, Handle, Writer};

/// What writes a program for a seed.
pub type Seeded = fn(u64) -> String;

/// The real language of a runtime, and what writes a program in it for a seed, if anything does.
pub fn writer(target: Target) -> Option<(Syntax, Seeded)> {
    match target {
        Target::Node => Some((Syntax::JavaScript, javascript::program)),
        Target::Tokio => Some((Syntax::Rust, rust::for_tokio)),
        Target::TokioCurrentThread => Some((Syntax::Rust, rust::for_tokio_current_thread)),
        Target::Smol => Some((Syntax::Rust, rust::for_smol)),
        _ => python::writer(target).map(|write| (Syntax::Python, write)),
    }
}

/// How many drafts try for the featured statement, which may be too wide for a small recipe.
const FEATURING_DRAFTS: usize = 40;

/// One kind of statement.
#[derive(Debug)]
pub struct Template {
    /// Its name.
    pub name: &'static str,
    /// How often it is picked, relative to the others.
    pub weight: u32,
    /// For one that a language may lack: a body for `main`, which may call `async fn f()`, that uses it.
    pub probe: Option<&'static str>,
    /// Writes its lines. Gives `None`, having changed nothing, if it does not fit here.
    pub write: fn(&mut Writer) -> Option<String>,
}

impl Template {
    /// A statement that every runtime allows.
    pub const fn new(name: &'static str, weight: u32, write: fn(&mut Writer) -> Option<String>) -> Self {
        Self { name, weight, probe: None, write }
    }

    /// The same statement, only for languages that run `probe` to its end, on every schedule.
    pub const fn needs(self, probe: &'static str) -> Self {
        Self { probe: Some(probe), ..self }
    }

    /// Whether a language allows it.
    pub fn suits(&self, language: &Language) -> bool {
        self.probe.is_none_or(|probe| {
            let text = format!("async fn f():\n  pass\nasync fn main():\n  {}\n", probe.replace('\n', "\n  "));
            let program = read(&text, Syntax::Await).expect("a probe is pseudocode");
            System::new(language, &program, Settings::default()).is_ok_and(|system| {
                let outcomes = explore(&system, &Budget::default()).outcomes;
                !outcomes
                    .endings()
                    .iter()
                    .any(|ending| matches!(ending, Ending::Fault(_) | Ending::Deadlock | Ending::Forever))
            })
        })
    }

    /// Every template that awaitlab comes with.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        [
            basic::TEMPLATES,
            constructs::TEMPLATES,
            hangs::TEMPLATES,
            interruptions::TEMPLATES,
            waits::TEMPLATES,
            streams::TEMPLATES,
            data::TEMPLATES,
        ]
        .into_iter()
        .flatten()
    }
}

/// What programs are made of, and how large they get.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// The kinds of statement to pick from.
    pub templates: Vec<&'static Template>,
    /// The most statements that one run executes, roughly, and the most tasks that it spawns beside `main`.
    /// Tasks multiply states, so the product of their lengths is kept below the cube of the first number.
    pub size: Cost,
}

impl Default for Recipe {
    /// Programs of the statements that have no probe, which all seven runtimes allow.
    fn default() -> Self {
        let templates = Template::all().filter(|template| template.probe.is_none()).collect();
        Self { templates, size: Cost { steps: 20, tasks: 4 } }
    }
}

impl Recipe {
    /// Programs with every kind of statement that all of these languages allow.
    pub fn for_languages(languages: &[&Language]) -> Self {
        let templates = Template::all().filter(|template| languages.iter().all(|language| template.suits(language)));
        let mut recipe = Self { templates: templates.collect(), ..Self::default() };
        // One thread has far fewer schedules, which leaves room for longer programs.
        if languages.iter().all(|language| language.scheduler.single_threaded) {
            recipe.size.steps = 32;
        }
        recipe
    }

    /// The pseudocode of the program with this seed.
    pub fn generate(&self, seed: u64) -> String {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let widest = (self.size.steps as u64).saturating_pow(3);
        // Each program features one kind of statement, or the kinds that make a draft wide would hardly ever be kept.
        let featured = self.templates.choose(&mut random).copied();
        // If those drafts are all too wide, shorter ones try. Not so in the default recipe, whose programs are benchmarks.
        let shortens = self.templates.iter().any(|template| template.probe.is_some());
        let short = Self { size: Cost { steps: self.size.steps.div_ceil(2), ..self.size }, ..self.clone() };
        let draft = |number| match number / FEATURING_DRAFTS {
            0 => Writer::program(self, featured, &mut random),
            round if shortens => Writer::program(&short, featured.filter(|_| round < 4), &mut random),
            _ => Writer::program(self, None, &mut random),
        };
        let drafts = (0..).map(draft).filter(|(text, tasks)| {
            *tasks == 0 || width(&read(text, Syntax::Await).expect("templates write pseudocode")) <= widest
        });
        // Tasks are what makes a program interesting, so the draft with the most of them wins.
        drafts.take(3).max_by_key(|&(_, tasks)| tasks).expect("there is no end to drafts").0
    }
}
