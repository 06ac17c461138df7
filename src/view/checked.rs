//! What type inference found, and the code that is made from it.

use serde_json::{Value, json};

use super::json::{merged, place};
use super::text::{STRONG, counted, paint, safe};
use super::{Answer, Page, Problem, Report, Status};
use crate::native::emit::Emitted;
use crate::syntax::{Error, Source};
use crate::types::Typed;

/// The most errors, and the most warnings, that a report shows. Each costs a pass over the source.
const MOST_SHOWN: usize = 20;

/// A program's types and problems.
pub struct Checked<'a> {
    source: &'a Source,
    typed: Option<Typed<'a>>,
    errors: Vec<Error>,
    warnings: Vec<Error>,
}

impl<'a> Checked<'a> {
    /// Sorts the result of [`check`](crate::types::check). An `await` that is certainly forgotten is an error.
    pub fn new(source: &'a Source, result: Result<Typed<'a>, Error>) -> Self {
        let (mut errors, mut warnings) = (Vec::new(), Vec::new());
        let typed = result.map_err(|error| errors.push(error)).ok();
        for forgotten in typed.iter().flat_map(|typed| &typed.forgotten) {
            if forgotten.certain { &mut errors } else { &mut warnings }.push(forgotten.error.clone());
        }
        Self { source, typed, errors, warnings }
    }

    /// Each of the program's own top-level names, and its type, in source order.
    fn definitions(&self) -> Vec<(&str, String)> {
        let Some(typed) = &self.typed else { return Vec::new() };
        let mut variables: Vec<_> = typed.program.definitions.iter().map(|(var, _)| *var).collect();
        variables.retain(|var| !typed.program.variables[var.0 as usize].span.is_in_library());
        variables.sort_by_key(|var| typed.program.variables[var.0 as usize].span);
        variables.into_iter().map(|var| (typed.program.name(var), typed.show(typed.of_variable(var)))).collect()
    }

    fn result(&self) -> Option<String> {
        self.typed.as_ref().map(|typed| typed.show(typed.of(&typed.program.body)))
    }

    /// The types, a line each.
    fn types(&self) -> String {
        let lines = self.definitions().into_iter().map(|(name, ty)| format!("{}: {ty}\n", paint(STRONG, safe(name))));
        lines.chain(self.result().map(|ty| format!("the program gives {ty}\n"))).collect()
    }

    /// The errors and the warnings, with the lines that they are about.
    fn problems(&self) -> String {
        let errors = self.errors.iter().take(MOST_SHOWN).map(|error| self.source.render(error, true));
        let warnings =
            self.warnings.iter().take(MOST_SHOWN).map(|warning| self.source.render_as("warning", warning, true));
        let left_out = self.errors.len().saturating_sub(MOST_SHOWN) + self.warnings.len().saturating_sub(MOST_SHOWN);
        let more = (left_out > 0).then(|| format!("and {}", counted(left_out, "more problem")));
        errors.chain(warnings).chain(more).map(|text| text + "\n").collect()
    }

    fn json(&self) -> Value {
        let at = |message: &str, span| merged(json!({"message": message}), place(self.source, span));
        let problem = |error: &Error| {
            let notes: Vec<_> = error.notes.iter().map(|(span, remark)| at(remark, *span)).collect();
            merged(at(&error.message, error.span), json!({"notes": notes, "help": error.help}))
        };
        let list = |problems: &[Error]| problems.iter().take(MOST_SHOWN).map(problem).collect::<Vec<_>>();
        let definitions: Vec<_> =
            self.definitions().iter().map(|(name, ty)| json!({"name": name, "type": ty})).collect();
        json!({
            "ok": self.errors.is_empty(), "definitions": definitions, "type": self.result(),
            "error_count": self.errors.len(), "errors": list(&self.errors),
            "warning_count": self.warnings.len(), "warnings": list(&self.warnings),
        })
    }
}

impl Report for Checked<'_> {
    fn show(&self, page: &Page) -> Result<Status, Problem> {
        page.either(|| self.json(), || self.types())?;
        if !page.wants_json {
            page.remark(&self.problems());
        }
        Ok(Status::answer(Ok(self.errors.is_empty())))
    }
}

impl Report for Answer<Emitted> {
    fn show(&self, page: &Page) -> Result<Status, Problem> {
        if page.wants_json {
            let Emitted { file_name, build_command, source, .. } = &self.found;
            page.json(&json!({"model": self.model(), "file": file_name, "command": build_command, "source": source}))?;
        } else {
            page.produce(&self.found.source)?;
        }
        Ok(Status::Yes)
    }
}
