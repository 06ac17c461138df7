//! Identifiers that are safe in the target, and distinct wherever they could meet.

use super::language::Language;
use super::pieces;
use rustc_hash::{FxHashMap, FxHashSet};

const LONGEST: usize = 60;

/// Names that are taken, and for each the next number to try after it.
type Taken = FxHashMap<String, usize>;

pub struct Names {
    reserved: FxHashSet<&'static str>,
    globals: Taken,
    /// The names in the current top-level function. No two are the same, so blocks can be merged freely.
    locals: Taken,
}

impl Names {
    pub fn new(language: &dyn Language) -> Self {
        let mut reserved = pieces::reserved(language);
        reserved.extend(language.lexicon().reserved.split_whitespace());
        Self { reserved, globals: Taken::default(), locals: Taken::default() }
    }

    /// Forgets the local names, for the next top-level function.
    pub fn next_function(&mut self) {
        self.locals = Taken::default();
    }

    pub fn local(&mut self, wish: &str) -> String {
        claim(&plain(wish), &mut self.locals, &self.globals, &self.reserved)
    }

    /// A name for the whole file. `style` sets its case.
    pub fn global(&mut self, wish: &str, style: fn(&str) -> String) -> String {
        claim(&style(&plain(wish)), &mut self.globals, &self.locals, &self.reserved)
    }

    /// A name for each field of a struct.
    pub fn fields(&self, wishes: &[String]) -> Vec<String> {
        let mut taken = Taken::default();
        wishes.iter().map(|wish| claim(&plain(wish), &mut taken, &Taken::default(), &self.reserved)).collect()
    }
}

/// ASCII letters, digits and underscores, starting in lower case, so that it can never be the name of a type.
fn plain(wish: &str) -> String {
    let parts: Vec<_> = wish.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()).collect();
    let mut name = parts.join("_");
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name.insert(0, 'x');
    }
    name.truncate(LONGEST);
    name[..1].make_ascii_lowercase();
    name
}

fn claim(base: &str, taken: &mut Taken, also_taken: &Taken, reserved: &FxHashSet<&str>) -> String {
    let mut number = taken.get(base).copied().unwrap_or(0);
    loop {
        let name = match number {
            0 if reserved.contains(base) => format!("{base}_"),
            0 => base.to_owned(),
            _ => format!("{base}_{}", number + 1),
        };
        number += 1;
        if !taken.contains_key(&name) && !also_taken.contains_key(&name) && !reserved.contains(name.as_str()) {
            taken.insert(name.clone(), 1);
            taken.insert(base.to_owned(), number);
            return name;
        }
    }
}
