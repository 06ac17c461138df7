//! A program compiled for a language, and its two step relations.

use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::code::Code;
use super::compile::compile;
use super::garbage::COLLECT;
use super::platform::EXIT;
use super::questions::{Questions, address};
use super::real;
use super::stack::Work;
use super::target::Target;
use super::watch::Watch;
use super::{Choice, Clock, Effects, Grain, Hook, Language, Move, Object, Rule, Stack, State, Task, Trait, Value};
use crate::syntax::{Ability, Error, Program, Span, Syntax};

/// How many steps [`System::collapsed`] takes in one go, so that it returns from an endless loop.
const LONGEST_STRETCH: usize = 1024;

/// How a program is run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// When timers may fire.
    pub clock: Clock,
    /// The size of the thread pool, in place of the language's own. It means nothing to a single-threaded language.
    pub workers: Option<usize>,
}

impl Settings {
    /// How a program in a syntax runs unless it is told otherwise. In real code a sleep is a sleep, and no stand-in for I/O.
    pub fn for_syntax(syntax: Syntax) -> Self {
        Self { clock: if syntax.is_real() { Clock::Busy } else { Clock::default() }, workers: None }
    }
}

/// A program compiled for a language: a start state, and the ways from each state to the next.
///
/// ```
/// use awaitlab::tower::{Settings, System};
/// use awaitlab::{models, syntax};
///
/// let program = syntax::read(r#"(os/block ((async/lambda () (print "hi"))))"#, syntax::Syntax::Sexp)?;
/// let settings = Settings { workers: Some(2), ..Settings::default() };
/// let system = System::new(&models::tokio::language(), &program, settings)?;
///
/// // Every successor, one rule at a time.
/// let (mut state, mut rules) = (system.start(), Vec::new());
/// while let Some(next) = system.successors(&state).pop() {
///     rules.push(next.rule.name);
///     state = next.state;
/// }
/// assert!(rules.contains(&"lazy-call"));
/// assert_eq!(state.output(), "hi");
///
/// // With nothing to choose, the whole run is one stretch.
/// assert_eq!(system.collapsed(&system.start())[0].state.output(), "hi");
/// # Ok::<(), syntax::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct System {
    pub(crate) language: Language,
    pub(crate) settings: Settings,
    pub(crate) program: Arc<Program>,
    pub(crate) code: Code,
    pub(crate) keeps_time: bool,
    pub(crate) is_muted: bool,
    pub(crate) is_loose: bool,
    pub(super) watch: Watch,
    pub(super) target: Option<Target>,
    /// By the address of the hook.
    pub(super) hooks: FxHashMap<usize, &'static Rule>,
    pub(super) traits: Vec<&'static Trait>,
    /// Only those of choices that the program uses.
    pub(super) roles: Vec<(&'static Trait, &'static Rule)>,
    pub(super) replacements: Vec<(&'static str, &'static Rule)>,
    pub(super) questions: Option<Questions>,
}

/// A state that follows another.
#[derive(Clone, Debug)]
pub struct Successor {
    /// Who moved.
    pub by: Move,
    /// The rule that leads there: the first, if there were several.
    pub rule: &'static Rule,
    /// The state.
    pub state: State,
}

impl System {
    /// Compiles a program. It is an error if the program has a form that the language lacks.
    pub fn new(language: &Language, program: &Program, settings: Settings) -> Result<Self, Error> {
        let mut language =
            program.reading.as_ref().map_or_else(|| language.clone(), |own| real::language(language, own));
        let code = compile(program, &language)?;
        language.scheduler.workers = settings.workers.or(language.scheduler.workers);
        let answers = || language.layers().flat_map(|choice| choice.hooks.iter().rev());
        let mut hooks = FxHashMap::with_capacity_and_hasher(answers().count(), FxBuildHasher);
        hooks.extend(answers().map(|own| (address(own.topic), own.rule)));
        let replacements = language.replacements().collect();
        let traits = language.layers().flat_map(|choice| choice.traits).copied().collect();
        let is_used = |choice: &&Choice| {
            choice.forms.is_empty() || choice.forms.iter().any(|meaning| code.forms.contains(&meaning.form))
        };
        let roles = language.layers().filter(is_used).flat_map(|choice| choice.roles).copied().collect();
        let mut system = Self {
            language,
            settings,
            program: Arc::new(program.without_constants()),
            code,
            keeps_time: false,
            is_muted: false,
            is_loose: false,
            watch: Watch::default(),
            target: None,
            hooks,
            traits,
            roles,
            replacements,
            questions: None,
        };
        system.freeze()?;
        Ok(system)
    }

    /// The same system, with the same moves, whose late clock runs even if the program never reads it.
    /// That is for showing to people: it would only slow a search down.
    pub fn keeping_time(&self) -> Self {
        Self { keeps_time: true, ..self.clone() }
    }

    /// The same system, whose output goes nowhere, so that the order of prints makes no difference. It has the same endings.
    pub fn muted(self) -> Self {
        Self { is_muted: true, ..self }
    }

    /// The same system, which assumes nothing from the forms that its program lacks. It has the same outcomes.
    pub fn without_shortcuts(&self) -> Self {
        let mut plain = self.clone();
        plain.code.abilities = Ability::ALL.to_vec();
        plain.code.collects |= self.program.reading.is_none() && self.language.answer(&COLLECT).is_some();
        plain.code.units.iter_mut().for_each(|unit| unit.most_forms = u32::MAX);
        plain
    }

    /// The same program, with a pool of this size.
    pub(crate) fn with_workers(mut self, workers: usize) -> Self {
        (self.settings.workers, self.language.scheduler.workers) = (Some(workers), Some(workers));
        self
    }

    /// The same settings and target, for another language and a program that has the same functions.
    pub(crate) fn like(&self, language: &Language, program: &Program) -> Result<Self, Error> {
        let system = Self::new(language, program, self.settings)?;
        Ok(match &self.target {
            Some(target) => system.targeting(target.span, target.place).excepting(target.excepted.clone()),
            None => system,
        })
    }

    /// The language.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// The settings.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The state before the first step: the root thread, about to run the top level.
    pub fn start(&self) -> State {
        let mut state = State { globals: self.code.constants.globals.clone(), ..State::default() };
        state.globals.resize(self.code.globals.len(), Value::Unset);
        let scheduler = &self.language.scheduler;

        state.root =
            state.heap.add(Object::Task(Box::new(Task { on_root: !scheduler.root_in_pool, ..Task::default() })));
        state.begin_first_round(scheduler);
        let mut stack = Stack::of(&EXIT, ());
        stack.open(Work::Code(0), 0);
        stack.values.resize(self.code.units[0].slots.len(), Value::Unset);
        state.start_thread(scheduler.root_in_pool && !scheduler.single_threaded, Some(state.root), stack);
        state
    }

    /// Every successor of a state, with the rule that leads there. Nothing is collapsed or left out.
    pub fn successors(&self, state: &State) -> Vec<Successor> {
        self.following(state, Grain::Full, 0)
    }

    /// The successors of a state, each run on until there is a choice to make.
    pub fn collapsed(&self, state: &State) -> Vec<Successor> {
        self.following(state, Grain::Collapsed, LONGEST_STRETCH)
    }

    fn following(&self, state: &State, grain: Grain, stretch: usize) -> Vec<Successor> {
        let follow = |by| {
            let (mut state, mut effects) = (state.clone(), Effects::default());
            self.step(&mut state, by, grain, &mut effects);
            for _ in 0..stretch {
                let [only] = self.moves(&state)[..] else { break };
                self.step(&mut state, only, grain, &mut effects);
            }
            let rule = effects.rules().next().unwrap_or(&super::lc::EVALUATE);
            Successor { by, rule, state }
        };
        self.moves(state).into_iter().map(follow).collect()
    }

    /// Whether a rule's frames play a role.
    pub fn plays(&self, role: &'static Trait, rule: &Rule) -> bool {
        self.roles.iter().any(|&(own, player)| own == role && player == rule)
    }

    /// Where a stack is in the source. Inside a library, that is the program's own call.
    pub fn span_of(&self, stack: &Stack) -> Option<Span> {
        stack.own_pc(&self.code).map(|pc| self.code.span_before(pc))
    }

    /// Whether a rule is the first that the form at a place applies.
    pub(crate) fn begins_form(&self, rule: &Rule, place: Span) -> bool {
        let mut ops = self.code.ops.iter().zip(&self.code.spans);
        ops.any(|(op, &span)| span == place && matches!(op, super::code::Op::Form(own, _) if own.name == rule.name))
    }

    /// Where the function that a stack is in was called, if the stack shows that.
    pub(crate) fn caller_of(&self, stack: &Stack) -> Option<Span> {
        let mut places = (0..stack.frames.len()).rev().filter_map(|index| stack.own_pc_at(index, &self.code));
        let function = self.code.unit_at(places.next()?).function;
        places.find(|&pc| self.code.unit_at(pc).function != function).map(|pc| self.code.span_before(pc))
    }

    /// What a stack evaluates next, if a step left it between two instructions.
    pub(crate) fn next_span(&self, stack: &Stack) -> Option<Span> {
        let Work::Code(pc) = stack.frames.last().filter(|_| stack.input.is_none())?.work else { return None };
        Some(self.code.spans[pc as usize]).filter(|span| !span.is_in_library())
    }

    /// The frames of a stack that apply rules, outermost first, each with its operands and the form that led to it.
    pub fn placed_rules<'a>(
        &'a self,
        stack: &'a Stack,
    ) -> impl Iterator<Item = (&'static Rule, &'a [Value], Option<Span>)> {
        let mut place = None;
        stack.frames.iter().enumerate().filter_map(move |(index, frame)| match frame.work {
            Work::Rule(rule) => Some((rule, stack.values_of(index), place)),
            Work::Code(_) => {
                place = stack.own_pc_at(index, &self.code).map(|pc| self.code.span_before(pc));
                None
            }
        })
    }

    pub(crate) fn answer<In, Out>(&self, hook: &Hook<In, Out>) -> Option<&'static Rule> {
        self.note_question(&hook.topic);
        self.hooks.get(&address(&hook.topic)).copied()
    }

    pub(super) fn replaced(&self, rule: &'static Rule) -> &'static Rule {
        self.replacements.iter().find(|&&(name, _)| name == rule.name).map_or(rule, |&(_, new)| new)
    }
}
