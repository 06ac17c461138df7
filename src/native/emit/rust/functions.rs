//! Functions, closures and generators.

use super::Rust;
use super::layout::function_body;
use super::moves::drop_shows;
use super::work::result_if;
use crate::native::emit::language::{Function, Role};
use crate::native::emit::text::{between, braced, lines, paragraphs};
use crate::native::emit::walk::{Result, Writer};
use crate::types::VOID;

/// A function's head. It says nothing of a result that is `()`.
fn head(start: &str, parameters: &str, result: &str) -> String {
    if result == "()" { format!("{start}({parameters})") } else { format!("{start}({parameters}) -> {result}") }
}

/// The body of an async block, which must own each parameter that may hold a handle, even one that it never mentions.
fn owning(function: &Function) -> String {
    let owned = function.parameters.iter().filter(|(_, ty)| drop_shows(ty));
    owned.map(|(name, _)| format!("let {name} = {name};\n")).collect::<String>() + &function_body(&function.body)
}

impl Rust {
    pub(super) fn write_function(&self, w: &mut Writer, function: &Function) -> Result {
        let parameters = w.parameters(function, |name, ty, _| format!("{name}: {ty}"))?;
        let (name, result, body) = (&function.name, w.spell(&function.result)?, function_body(&function.body));
        let var = match function.role {
            Role::Named(var) => var,
            Role::Root => return self.root(w, function, &result, &body),
            Role::Closure if function.is_async => {
                let start = format!("Coroutine::<{}>::new(async move {{", self.outcome(&result));
                return self.closure(w, function, &self.deferring(function, &start));
            }
            Role::Closure => return self.closure(w, function, &body),
        };
        let result = result_if(self.failures.of_function(var), &result);
        let text = match function.is_async {
            true if self.main == Some(var) && !w.in_unit => {
                lines(&[self.main_attribute(), &braced(&head("async fn main", "", &result), &body)])
            }
            true if w.typed.is_recursive(var) => {
                let boxed = between("Box::pin(async move {", &owning(function), "})");
                braced(&format!("fn {name}({parameters}) -> Boxed<{result}>"), &boxed)
            }
            true => braced(&head(&format!("async fn {name}"), &parameters, &result), &body),
            false => braced(&head(&format!("fn {name}"), &parameters, &result), &body),
        };
        w.write(&text)
    }

    /// A generator's body is an async block, whether or not it awaits, and `yield` suspends that.
    pub(super) fn write_generator(&self, w: &mut Writer, function: &Function) -> Result {
        let ty = w.spell(function.ty.arguments.last().expect("a function type has a result"))?;
        let start = format!("<{ty}>::new(move |yielder| async move {{");
        if function.role == Role::Closure {
            return self.closure(w, function, &self.deferring(function, &start));
        }
        let parameters = w.parameters(function, |name, ty, _| format!("{name}: {ty}"))?;
        w.write(&braced(
            &format!("fn {}({parameters}) -> {ty}", function.name),
            &between(&start, &owning(function), "})"),
        ))
    }

    /// The body of a closure that only makes an async block of its own.
    fn deferring(&self, function: &Function, start: &str) -> String {
        let made = between(start, &owning(function), "})");
        clones(function) + &if self.failures.are_possible { format!("Ok({made})") } else { made }
    }

    fn closure(&self, w: &mut Writer, function: &Function, body: &str) -> Result {
        let parameters = w.parameters(function, |name, ty, _| format!("{name}: {ty}"))?;
        let closure = between(&format!("Arc::new(move |{parameters}| {{"), body, "})");
        let start = format!("let {}: {} =", function.name, w.spell(&function.ty)?);
        w.write(&(braced(&start, &(clones(function) + &closure)) + ";"))
    }

    /// The function that runs the program, and what starts that.
    fn root(&self, w: &mut Writer, function: &Function, result: &str, body: &str) -> Result {
        let (name, fails) = (&function.name, self.root_fails);
        let own = braced(&head(&format!("fn {name}"), "", &result_if(fails, result)), body);
        let main = |body: &str| braced(&head("fn main", "", &result_if(fails, "()")), body);
        let text = if w.in_unit {
            let ending = if fails { format!("ending_of({name}())") } else { format!("ending_of(Ok({name}()))") };
            paragraphs(&[&own, &braced("pub fn entry() -> (&'static str, String)", &ending)])
        } else if self.main.is_some() {
            String::new()
        } else if function.result.is(VOID) {
            main(body)
        } else {
            paragraphs(&[&own, &main(&format!("{name}(){}", if fails { ".map(drop)" } else { ";" }))])
        };
        w.write(&text)
    }
}

fn clones(function: &Function) -> String {
    function.captured.iter().map(|slot| format!("let {0} = {0}.clone();\n", slot.name)).collect()
}
