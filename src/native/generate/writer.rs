//! The state of a program that is being written: what is in scope, and how much room is left.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{Recipe, Template};

/// What running some code takes, with every call and every round of a loop counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    /// Statements executed.
    pub steps: usize,
    /// Tasks spawned.
    pub tasks: usize,
}

/// A variable that holds a task.
#[derive(Clone, Debug)]
pub struct Handle {
    /// Its name.
    pub name: String,
    /// Whether the task's result is an integer, and not void.
    pub gives_value: bool,
    /// Whether nothing can have awaited it yet. In Rust an await moves a handle.
    pub fresh: bool,
}

struct Function {
    name: String,
    text: String,
    gives_value: bool,
    /// `None` if it serves only the call that it was written for.
    cost: Option<Cost>,
}

/// What the function being written can see.
#[derive(Default)]
struct Scope {
    handles: Vec<Handle>,
    gives_value: bool,
    in_loop: bool,
    depth: usize,
}

/// Writes one program. Templates call it for their parts.
pub struct Writer<'a> {
    recipe: &'a Recipe,
    /// A kind of statement to write early on, where it fits.
    featured: Option<&'static Template>,
    random: &'a mut ChaCha8Rng,
    globals: Vec<(String, String)>,
    functions: Vec<Function>,
    scope: Scope,
    left: Cost,
    letters: usize,
    names: usize,
}

const DEEPEST: usize = 3;

/// Lines, one level further in.
pub(super) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}

impl<'a> Writer<'a> {
    /// A program, and how many tasks it spawns.
    pub(super) fn program(
        recipe: &'a Recipe,
        featured: Option<&'static Template>,
        random: &'a mut ChaCha8Rng,
    ) -> (String, usize) {
        let steps = random.random_range(recipe.size.steps.div_ceil(2)..=recipe.size.steps);
        let mut writer = Self {
            recipe,
            featured,
            random,
            globals: Vec::new(),
            functions: Vec::new(),
            scope: Scope::default(),
            left: Cost { steps, ..recipe.size },
            letters: 0,
            names: 0,
        };
        let gives_value = writer.chance(0.15);
        let main = writer.body(Scope { gives_value, ..Scope::default() }, steps);
        let globals = writer.globals.iter().map(|(name, value)| format!("let {name} = {value}\n\n"));
        let functions = writer.functions.iter().map(|function| format!("{}\n", function.text));
        let text = globals.chain(functions).chain([format!("async fn main():\n{main}")]).collect();
        (text, recipe.size.tasks - writer.left.tasks)
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.random.random_bool(probability)
    }

    /// One of these, which must not be none.
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.random.random_range(0..options.len())].clone()
    }

    /// A delay. There are few, so that timers often tie.
    pub fn ticks(&mut self) -> u32 {
        self.pick(&[0, 1, 1, 2, 2, 3])
    }

    /// A line that prints the next letter.
    pub fn mark(&mut self) -> String {
        self.letters += 1;
        format!("print(\"{}\")\n", char::from(b'A' + ((self.letters - 1) % 26) as u8))
    }

    /// A name that is not yet used.
    pub fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    /// The top-level variable of this name, which is defined when first used.
    pub fn global(&mut self, name: &str, value: &str) -> String {
        if self.globals.iter().all(|(known, _)| known != name) {
            self.globals.push((name.into(), value.into()));
        }
        name.into()
    }

    /// Takes room for a statement's parts, if there is that much.
    pub fn spend(&mut self, steps: usize, tasks: usize) -> Option<()> {
        self.left = Cost { steps: self.left.steps.checked_sub(steps)?, tasks: self.left.tasks.checked_sub(tasks)? };
        Some(())
    }

    /// Whether there is room here for a block, or for a call.
    pub fn has_room(&self) -> Option<()> {
        (self.scope.depth < DEEPEST && self.left.steps >= 2).then_some(())
    }

    /// The tasks in scope.
    pub fn handles(&mut self) -> &mut Vec<Handle> {
        &mut self.scope.handles
    }

    /// A task in scope that is, or is not, fresh.
    pub fn handle(&mut self, fresh: bool) -> Option<&mut Handle> {
        let fitting: Vec<usize> = (0..self.handles().len()).filter(|&i| self.handles()[i].fresh == fresh).collect();
        Some(&mut self.scope.handles[*fitting.choose(self.random)?])
    }

    /// A statement that leaves the function or a loop.
    pub fn jump(&mut self) -> String {
        let leave = if self.scope.gives_value { "return 0\n" } else { "return\n" };
        let options = ["throw \"x\"\n", "throw \"y\"\n", leave, "break\n", "continue\n"];
        self.pick(&options[..if self.scope.in_loop { 5 } else { 3 }]).into()
    }

    /// A call of a new or an existing async function, and whether it gives an integer.
    pub fn call(&mut self) -> (String, bool) {
        let fits = |cost: Cost| cost.steps <= self.left.steps && cost.tasks <= self.left.tasks;
        let known: Vec<_> = self.functions.iter().filter(|function| function.cost.is_some_and(fits)).collect();
        if let Some(&&Function { ref name, gives_value, cost: Some(cost), .. }) = known.choose(self.random)
            && self.random.random_bool(0.4)
        {
            let call = format!("{name}()");
            self.spend(cost.steps, cost.tasks);
            return (call, gives_value);
        }
        self.call_new(None)
    }

    /// A call of a new async function, which is handed a task if one is given.
    pub fn call_new(&mut self, task: Option<Handle>) -> (String, bool) {
        let gives_value = self.chance(0.25);
        let parameter = task.as_ref().map(|task| task.name.clone());
        let before = self.left;
        let share = self.random.random_range(2..=(before.steps / 2).max(4)).min(before.steps);
        let withheld = before.steps - share;
        self.left.steps = share;
        let mut body = self.body(Scope { handles: task.into_iter().collect(), gives_value, ..Scope::default() }, 5);
        self.left.steps += withheld;
        if let Some(task) = &parameter
            && !body.contains(task)
        {
            body = format!("  await {task}\n{body}");
        }
        let name = self.name("f");
        let call = format!("{name}({})", parameter.as_deref().unwrap_or_default());
        let cost = parameter.is_none().then(|| self.spent_since(before));
        self.functions.push(Function { name, text: format!("async fn {call}:\n{body}"), gives_value, cost });
        (call, gives_value)
    }

    /// A call of a new async function with these lines, which is handed the variables named in `parameters`.
    pub fn define(&mut self, parameters: &str, lines: &str) -> String {
        self.define_with("async fn", parameters, lines)
    }

    /// The same, for a function that is introduced by these words.
    pub fn define_with(&mut self, keywords: &str, parameters: &str, lines: &str) -> String {
        let name = self.name("f");
        let (call, body) = (format!("{name}({parameters})"), indented(lines));
        self.functions.push(Function {
            name,
            text: format!("{keywords} {call}:\n{body}"),
            gives_value: false,
            cost: None,
        });
        call
    }

    /// An indented block of at most this many statements.
    pub fn block(&mut self, most: usize) -> String {
        let count = self.random.random_range(1..=most);
        self.block_with(|writer| writer.statements(count))
    }

    /// An indented block of the lines that `write` gives. Its variables end with it.
    pub fn block_with(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let handles = self.scope.handles.len();
        self.scope.depth += 1;
        let text = write(self);
        self.scope.depth -= 1;
        self.scope.handles.truncate(handles);
        indented(&text)
    }

    /// What `write` gives, as the body of a loop of this many rounds.
    pub fn repeated(&mut self, rounds: usize, write: impl FnOnce(&mut Self) -> String) -> String {
        // A second round would await an outer task again, so the body sees none.
        let handles = std::mem::take(&mut self.scope.handles);
        let in_loop = std::mem::replace(&mut self.scope.in_loop, true);
        let before = self.left;
        let share = Cost { steps: before.steps / rounds, tasks: before.tasks / rounds };
        self.left = share;
        let text = self.block_with(write);
        let round = self.spent_since(share);
        self.left = Cost { steps: before.steps - round.steps * rounds, tasks: before.tasks - round.tasks * rounds };
        (self.scope.handles, self.scope.in_loop) = (handles, in_loop);
        text
    }

    /// Whether the recipe has the kind of statement with this name.
    pub fn has(&self, name: &str) -> bool {
        self.recipe.templates.iter().any(|template| template.name == name)
    }

    /// At least one statement, and at most `count`.
    pub fn statements(&mut self, count: usize) -> String {
        let mut text = self.statement();
        for _ in 1..count {
            if self.left.steps == 0 {
                break;
            }
            text += &self.statement();
        }
        text
    }

    fn statement(&mut self) -> String {
        self.spend(1, 0);
        if let Some(featured) = self.featured.filter(|_| self.random.random_bool(0.6)) {
            self.featured = None;
            match (featured.write)(self) {
                Some(text) => return text,
                None => self.featured = Some(featured),
            }
        }
        let mut templates = self.recipe.templates.clone();
        while let Ok(&template) = templates.choose_weighted(self.random, |template| template.weight) {
            if let Some(text) = (template.write)(self) {
                return text;
            }
            templates.retain(|other| other.name != template.name);
        }
        self.mark()
    }

    fn body(&mut self, scope: Scope, statements: usize) -> String {
        let outer = std::mem::replace(&mut self.scope, scope);
        let text = self.block_with(|writer| {
            let text = writer.statements(statements);
            let end = match (writer.chance(0.12), writer.scope.gives_value) {
                (true, false) => "throw \"x\"\n".into(),
                (_, true) => format!("{}return {}\n", writer.mark(), writer.pick(&[1, 2, 3])),
                (false, false) => writer.mark(),
            };
            text + &end
        });
        self.scope = outer;
        text
    }

    fn spent_since(&self, before: Cost) -> Cost {
        Cost { steps: before.steps - self.left.steps, tasks: before.tasks - self.left.tasks }
    }
}
