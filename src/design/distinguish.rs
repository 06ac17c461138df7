//! Searches for a smallest program on which two models disagree.

use std::ops::ControlFlow;

use super::small_programs::Vocabulary;
use crate::explore::{Budget, Limits, Outcome, Progress, Side, Stop, explore};
use crate::native::generate::Recipe;
use crate::native::shrink;
use crate::syntax::{Syntax, comments, read};
use crate::tower::{Ending, Language, Settings, System};
use crate::{examples, models, types};

/// Up to this many lines, programs are tried one and all. Each line more multiplies them by about fifteen.
const MOST_LINES: usize = 6;
/// How many random programs are tried after that, beside the examples.
const RANDOM_PROGRAMS: u64 = 1000;
/// How many of the longer programs that tell the two apart are shrunk, in the hope of a shorter result.
const MOST_SHRUNK: usize = 8;
/// A program that takes more memory than this to explore is passed over.
const MOST_MEMORY: usize = 4 << 20;

/// What a search for a program that tells two models apart came to.
#[derive(Clone, Debug, Default)]
pub struct Distinction {
    /// The smallest that was found.
    pub found: Option<Separator>,
    /// The two agree on every program of up to this many lines that is made of the basic statements.
    pub agree_up_to: usize,
    /// How many programs were run in both.
    pub tried: usize,
    /// How many others were too large to explore.
    pub passed_over: usize,
    /// Why the search ended early, if it did.
    pub stop: Option<Stop>,
}

/// A program on which two models disagree.
#[derive(Clone, Debug)]
pub struct Separator {
    /// The program, in pseudocode.
    pub program: String,
    /// A shortest outcome that only one of them has.
    pub outcome: Outcome,
    /// Which one.
    pub side: Side,
}

/// Looks for a smallest program that is well typed in two models, never faults, and has other outcomes in each.
///
/// It tries all short programs, shortest first. Then it tries the examples and random programs, and shrinks them.
///
/// ```
/// use awaitlab::explore::Budget;
/// use awaitlab::{design::distinguish, models, tower::Settings};
///
/// let (first, second) = (models::asyncio::language(), models::javascript::language());
/// let found = distinguish(&first, &second, Settings::default(), &Budget::default()).found.unwrap();
/// assert!(found.program.lines().count() <= 4);
/// ```
pub fn distinguish(first: &Language, second: &Language, settings: Settings, budget: &Budget) -> Distinction {
    let mut judge = Judge { languages: [first, second], settings, budget, so_far: Distinction::default() };
    let found = judge.among_short_programs().or_else(|| judge.among_longer_programs());
    Distinction { found, ..judge.so_far }
}

struct Judge<'a> {
    languages: [&'a Language; 2],
    settings: Settings,
    budget: &'a Budget,
    so_far: Distinction,
}

impl Judge<'_> {
    fn among_short_programs(&mut self) -> Option<Separator> {
        let vocabulary = Vocabulary::of(|text| self.systems(text).is_some());
        for lines in 1..=MOST_LINES {
            let search = vocabulary.visit(lines, &mut |text| match self.separates(&text) {
                None if self.so_far.stop.is_none() => ControlFlow::Continue(()),
                found => ControlFlow::Break(found),
            });
            if let ControlFlow::Break(found) = search {
                return found;
            }
            if self.so_far.passed_over == 0 {
                self.so_far.agree_up_to = lines;
            }
        }
        None
    }

    fn among_longer_programs(&mut self) -> Option<Separator> {
        let mut known: Vec<_> = examples::ALL.iter().map(|example| bare(example.text)).collect();
        known.sort_by_key(|text| text.lines().count());
        let recipe = Recipe::for_languages(&self.languages);
        let (mut shrunk, agreed) = (Vec::new(), self.so_far.agree_up_to);
        for text in known.into_iter().chain((0..RANDOM_PROGRAMS).map(|seed| recipe.generate(seed))) {
            if self.so_far.stop.is_some() || shrunk.len() == MOST_SHRUNK {
                break;
            }
            let Some(mut best) = self.separates(&text) else { continue };
            shrink(&text, |smaller| {
                let (index, found) =
                    smaller.iter().enumerate().find_map(|(at, text)| Some((at, self.separates(text)?)))?;
                best = found;
                Some(index)
            });
            best.program = bare(&best.program);
            if best.program.lines().count() <= agreed + 1 {
                return Some(best);
            }
            shrunk.push(best);
        }
        shrunk.into_iter().min_by_key(|found| (found.program.lines().count(), found.program.len()))
    }

    fn systems(&self, text: &str) -> Option<[System; 2]> {
        let program = read(text, Syntax::Await).ok()?;
        let [first, second] = self.languages.map(|language| System::new(language, &program, self.settings).ok());
        Some([first?, second?])
    }

    fn separates(&mut self, text: &str) -> Option<Separator> {
        let progress = Progress { states: self.so_far.tried, memory: 0 };
        self.so_far.stop = self.so_far.stop.or(self.budget.check(progress).err());
        let systems = self.systems(text).filter(|_| self.so_far.stop.is_none())?;
        let memory = MOST_MEMORY.min(self.budget.limits.memory);
        let budget =
            Limits { time: self.budget.remaining(), memory, progress: None, jobs: 1, ..self.budget.limits.clone() }
                .start();
        let [first, second] = systems.map(|system| explore(&system, &budget));
        let difference =
            first.stop.or(second.stop).map_or_else(|| first.outcomes.first_difference(&second.outcomes, &budget), Err);
        *if difference.is_ok() { &mut self.so_far.tried } else { &mut self.so_far.passed_over } += 1;
        let (outcome, side) = difference.ok()??;
        let faults = [&first, &second]
            .iter()
            .flat_map(|found| found.outcomes.endings())
            .any(|end| matches!(end, Ending::Fault(_)));
        (!faults && self.is_well_typed(text)).then(|| Separator { program: text.to_owned(), outcome, side })
    }

    fn is_well_typed(&self, text: &str) -> bool {
        let dialects = self.languages.map(|language| models::dialect(language, types::Dialect::default()));
        read(text, Syntax::Await).is_ok_and(|program| dialects.iter().all(|own| types::check(&program, own).is_ok()))
    }
}

/// A program without its comments and blank lines.
fn bare(text: &str) -> String {
    let mut code = text.to_owned();
    for span in comments(text, Syntax::Await).into_iter().rev() {
        code.replace_range(span.start as usize..span.end as usize, "");
    }
    code.lines().map(str::trim_end).filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}
