//! Python's statements, variables and functions.

use super::Python;
use super::generators::catches_closing;
use crate::native::emit::form::Form;
use crate::native::emit::language::{Function, Iteration, Line, Statements, Storage, Try};
use crate::native::emit::text::{between, joined, lines, listed};
use crate::native::emit::usage::Usage;
use crate::native::emit::walk::{Code, Destination, Result, Slot, Writer};
use crate::syntax::{Catches, Expr, Kind, Lambda, Var};
use crate::types::{ASYNC_GENERATOR, Concrete, GENERATOR};

/// `head:` and an indented body.
pub fn suite(head: &str, body: &str) -> String {
    between(&format!("{head}:"), if body.is_empty() { "pass" } else { body }, "")
}

impl Statements for Python {
    fn line(&self, line: Line) -> String {
        use Storage::Cell;
        match line {
            Line::Evaluate(code) => code.text.clone(),
            Line::Let { name, value, storage: Cell, .. } => format!("{name} = Shared({value})"),
            Line::Assign { name, value, storage: Cell } => format!("{name}.set({value})"),
            Line::Let { name, value, .. } | Line::Assign { name, value, .. } => format!("{name} = {value}"),
            Line::Declare { name, storage: Cell, .. } | Line::Global { name, storage: Cell, .. } => {
                format!("{name} = Shared()")
            }
            Line::If(arms, otherwise) => {
                let arms = arms.iter().map(|(test, body)| suite(&format!("if {test}"), body));
                let otherwise = if otherwise.is_empty() { String::new() } else { suite("else", otherwise) };
                lines(&[&arms.collect::<Vec<_>>().join("\nel"), &otherwise])
            }
            Line::While { test, body, .. } => suite(&format!("while {}", test.unwrap_or("True")), body),
            Line::For { name, list, body, .. } => suite(&format!("for {name} in {list}"), body),
            Line::ForRange { name, first, end, body, .. } => {
                suite(&format!("for {name} in range({first}, {end})"), body)
            }
            Line::Break(_) => "break".into(),
            Line::Continue(_) => "continue".into(),
            // An async generator may have no other.
            Line::Return("None") => "return".into(),
            Line::Return(value) => format!("return {value}"),
            Line::Pause => "pause()".into(),
            Line::Declare { .. } | Line::Global { .. } | Line::End | Line::Unreachable => String::new(),
            Line::Labelled(..) | Line::Leave(_) => unreachable!("no construct of Python needs a detour"),
        }
    }

    fn function(&self, w: &mut Writer, function: Function) -> Result {
        // A default value keeps a closure from seeing the variables of later rounds.
        let of_this_round = function.captured.iter().filter(|slot| w.usages[slot.var].in_loop);
        let defaults = listed(of_this_round, |slot| format!("{0}={0}", slot.name));
        let parameters = joined(&[w.parameters(&function, |name, _, _| name.into())?, defaults], ", ");
        let scope = |slot: &Slot| if w.usages[slot.var].global { "global" } else { "nonlocal" };
        let scopes: Vec<_> = function.assigned.iter().map(|slot| format!("{} {}", scope(slot), slot.name)).collect();
        let head = format!("{}def {}({parameters})", if function.is_async { "async " } else { "" }, function.name);
        w.write(&suite(&head, &lines(&[&scopes.join("\n"), &function.body])))
    }

    fn throw(&self, w: &mut Writer, value: Code, _: Option<&str>) -> Result {
        w.write(&format!("raise thrown({})", value.text))
    }

    fn attempt(&self, w: &mut Writer, Try { body, error, handlers, .. }: Try) -> Result {
        w.write(&suite("try", &body))?;
        handlers.into_iter().try_for_each(|(catches, body)| {
            let classes = match catches {
                Catches::All => "ERRORS",
                Catches::Errors => "Exception",
                Catches::Everything => "(*ERRORS, GeneratorExit)",
                Catches::Timeouts if self.is_trio() => "trio.TooSlowError",
                Catches::Timeouts => "TimeoutError",
                Catches::Cancellations if self.is_trio() => "trio.Cancelled",
                Catches::Cancellations => "asyncio.CancelledError",
                other => return w.lacks(other.name()),
            };
            w.write(&suite(&format!("except {classes} as {error}"), &body))
        })
    }

    fn finally<'a>(&self, w: &mut Writer<'a>, body: &'a Expr, cleanup: &'a Expr, to: &Destination) -> Result {
        let (body, cleanup) = (w.body(body, to)?, w.cleanup(cleanup)?);
        w.write(&lines(&[&suite("try", &body), &suite("finally", &cleanup)]))
    }

    fn generator(&self, w: &mut Writer, mut function: Function) -> Result {
        // The walk leaves out a `yield` that is never reached, and Python needs one.
        if !function.body.lines().any(|line| line.trim_start().starts_with("yield ")) {
            function.body = lines(&[&function.body, &suite("if False", "yield")]);
        }
        self.function(w, function)
    }

    fn yield_value(&self, w: &mut Writer, item: Code) -> Result {
        w.write(&format!("yield {}", item.text))
    }

    fn iterate(&self, w: &mut Writer, iteration: Iteration) -> Result {
        self.drain(w, iteration)
    }

    /// A closure sees the one variable that all rounds of a loop share, unless it is handed that round's cell.
    fn needs_cell(&self, _: Var, usage: &Usage) -> bool {
        usage.maybe_unset || (usage.in_loop && usage.captured && (usage.assigned || usage.early))
    }

    fn is_statement(&self, expr: &Expr) -> bool {
        Writer::is_statement(expr) || Form::Timeout.is(expr) || (self.is_trio() && Form::Shield.is(expr))
    }

    fn emit<'a>(&self, w: &mut Writer<'a>, expr: &'a Expr, to: &Destination) -> Result {
        match &expr.kind {
            Kind::For(var, source, body) | Kind::AsyncFor(var, source, body)
                if [GENERATOR, ASYNC_GENERATOR].contains(&w.used_type(source)?.head.name()) =>
            {
                return self.walk(w, *var, source, body).and_then(|()| w.deliver(w.void(), to));
            }
            Kind::Try(body, handlers) if catches_closing(body, handlers) => {
                return w.refuse("a bare `except` around a `yield`", "it would catch the closing of the generator");
            }
            _ => {}
        }
        match Form::of(expr) {
            Some((Form::Timeout, [ticks, work])) => self.timeout(w, ticks, work, &w.type_of(expr)?, to),
            Some((Form::Shield, [work])) if self.is_trio() => super::trio::shield(w, work, &w.type_of(expr)?, to),
            _ => w.usual_emit(expr, to),
        }
    }

    fn body<'a>(&self, w: &mut Writer<'a>, lambda: &'a Lambda, result: &Concrete) -> Result {
        let body = w.lines(|w| w.returning(&lambda.body, result))?;
        w.write(&if self.is_trio() && lambda.is_awaited() { super::trio::owning(&lambda.body, body) } else { body })
    }
}
