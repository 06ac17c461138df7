//! Which real runtimes some programs are to run on, and getting them ready for that.

use super::{Asked, Catalogue, target};
use crate::native::Target;
use crate::native::generate::writer;
use crate::real::{Entrant, Plan, Script};
use crate::syntax::Syntax;
use crate::tower::Language;
use crate::view::Problem;

/// The named models, each with its real runtime. If none is named, those that the programs usually get and that have one.
pub fn runtimes(
    catalogue: &Catalogue,
    named: &[Language],
    programs: &[Asked],
) -> Result<Vec<(Target, Language)>, Problem> {
    for asked in programs {
        let mut verdicts = named.iter().map(|model| asked.admits(model));
        verdicts.clone().find(Result::is_ok).or(verdicts.next()).transpose()?;
    }
    if !named.is_empty() {
        return named.iter().map(|model| Ok((target(model)?, model.clone()))).collect();
    }
    if programs.is_empty() || programs.iter().all(|own| own.own_model().is_none()) {
        return Ok(catalogue.runtimes.iter().filter_map(|model| Some((Target::of(model)?, model.clone()))).collect());
    }
    let needs = |model: &Language, asked: &Asked| asked.admits(model).is_ok();
    // Real code can need a model that is only a variant.
    let is_own = |model: &&Language| programs.iter().filter_map(Asked::own_model).any(|own| own.name == model.name);
    let known = catalogue.runtimes.iter().chain(catalogue.others.iter().filter(is_own));
    let usual = known.filter(|model| programs.iter().any(|own| needs(model, own)));
    Ok(usual.filter_map(|model| Some((Target::of(model)?, model.clone()))).collect())
}

/// The runtimes for a campaign in a syntax: the named ones, or else all that programs are generated for.
pub fn fuzzed_runtimes(
    catalogue: &Catalogue,
    named: &[Language],
    syntax: Syntax,
) -> Result<Vec<(Target, Language)>, Problem> {
    let generated = Target::ALL.into_iter().filter(|&target| writer(target).is_some_and(|(own, _)| own == syntax));
    let names = Vec::from_iter(generated.map(Target::name));
    let usual = Vec::from_iter(names.iter().filter_map(|name| catalogue.named(name)).cloned());
    let mut all = runtimes(catalogue, if named.is_empty() { &usual[..] } else { named }, &[])?;
    let fits = |(target, model): &(Target, Language)| {
        !syntax.is_real()
            || writer(*target).is_some_and(|(own, _)| own == syntax)
                && catalogue.named(target.name()).is_some_and(|own| own.choices() == model.choices())
    };
    match all.iter().find(|own| !fits(own)) {
        _ if matches!(syntax, Syntax::Sexp | Syntax::TypeScript) => {
            Err(Problem::new("programs are generated in pseudocode, in Python, in JavaScript and in Rust"))
        }
        Some((_, model)) if !named.is_empty() => {
            let runtimes = match names.split_last() {
                Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
                _ => names.concat(),
            };
            Err(Problem::new(format!("{} is generated for {runtimes}, and not for {}", syntax.title(), model.name)))
        }
        _ => {
            all.retain(fits);
            Ok(all)
        }
    }
}

impl Asked {
    /// It, ready for a real runtime. Real code is explored first, so that what is refused is never run.
    pub fn entrant(&self, plan: &Plan) -> Result<Entrant, Problem> {
        let Some(model) = self.own_model() else { return Ok(Entrant::Pseudocode(self.program.clone())) };
        let script = Script::new(&self.source, &self.program, &model, plan.clock, &plan.limits);
        script.map(|script| Entrant::Real(script.into())).map_err(|error| self.problem(&error))
    }
}
