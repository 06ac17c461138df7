//! The names that a printer gives to variables.

use foldhash::{HashMap, HashSet};

use super::{Expr, Kind, Passing, Program, Var};

/// Gives each variable a legal name that hides no other, as near to its own as it can.
pub(super) struct Names {
    /// By variable: its legal name, and once it is bound, the one that it was given.
    names: Vec<String>,
    taken: HashSet<String>,
    /// The names that arguments are passed by. Parameters keep them, and nothing else gets them.
    passed: HashSet<String>,
    /// The names that open blocks have taken, in order.
    trail: Vec<String>,
    /// The last number tried after each name, so that none is tried twice.
    suffixes: HashMap<String, usize>,
}

impl Names {
    /// Keeps clear of `keywords`, of imported names, and of the word that `needs` gives for any expression in the program.
    pub fn new(
        program: &Program,
        legal: fn(&str) -> String,
        keywords: &[&str],
        needs: fn(&Expr) -> Option<&'static str>,
    ) -> Self {
        let parts = || program.roots().flat_map(|root| root.walk(|_| true));
        let needed: HashSet<_> = parts().filter_map(needs).collect();
        let imported = program.imports.iter().flat_map(|import| &import.exports).map(|&var| program.name(var));
        let spreads = parts().any(|expr| matches!(expr.kind, Kind::Argument(Passing::SpreadNamed, _)));
        let passed = parts().filter_map(|expr| match &expr.kind {
            Kind::Argument(Passing::Named(name), _) => Some(name.clone()),
            Kind::Str(key) if spreads => Some(key.clone()),
            _ => None,
        });
        Self {
            passed: passed.collect(),
            names: program.variables.iter().map(|variable| legal(&variable.name)).collect(),
            taken: keywords
                .iter()
                .copied()
                .chain(needed.into_iter().map(|word| word as &str))
                .chain(imported)
                .map(str::to_owned)
                .collect(),
            trail: Vec::new(),
            suffixes: HashMap::default(),
        }
    }

    pub fn of(&self, var: Var) -> String {
        self.names[var.0 as usize].clone()
    }

    /// Takes a free name like `wanted`, until the current block is left.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.passed.contains(&name) || !self.taken.insert(name.clone()) {
            let suffix = self.suffixes.entry(wanted.to_owned()).or_insert(1);
            *suffix += 1;
            name = format!("{wanted}_{suffix}");
        }
        self.trail.push(name.clone());
        name
    }

    pub fn bind(&mut self, var: Var) -> String {
        self.bind_as(var, &self.of(var))
    }

    pub fn bind_parameter(&mut self, var: Var) -> String {
        if self.passed.contains(&self.of(var)) { self.of(var) } else { self.bind(var) }
    }

    pub fn bind_as(&mut self, var: Var, wanted: &str) -> String {
        self.names[var.0 as usize] = self.fresh(wanted);
        self.of(var)
    }

    /// Starts a block. [`Self::leave`] takes the result.
    pub fn enter(&self) -> usize {
        self.trail.len()
    }

    pub fn leave(&mut self, block: usize) {
        for name in self.trail.drain(block..) {
            self.taken.remove(&name);
        }
    }
}
