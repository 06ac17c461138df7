//! Follows paths, through modules and imports.

use super::head;
use super::items::{Definition, Entry, LIBRARIES, PROGRAM, Space};
use super::lowering::{Lowering, word};
use crate::syntax::build::{Build, Lowered};

/// The crates that are modelled, each with its library.
const CRATES: [(&str, &str); 11] = [
    ("std", "standard"),
    ("core", "standard"),
    ("alloc", "standard"),
    ("tokio", "tokio"),
    ("tokio_util", "tokio_util"),
    ("futures", "futures"),
    ("futures_util", "futures"),
    ("futures_core", "futures"),
    ("smol", "smol"),
    ("event_listener", "event_listener"),
    ("anyhow", "anyhow"),
];

pub(super) type Found<'a> = Lowered<Option<Definition<'a>>>;

pub(super) fn words(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|own| word(&own.ident)).collect()
}

/// The same for a path that is text.
pub(super) fn segments(path: &str) -> Vec<String> {
    path.split(':').step_by(2).map(String::from).collect()
}

impl<'a> Lowering<'a> {
    /// What a whole path leads to, from a module.
    pub fn resolve(&mut self, module: usize, path: &[String], space: Space) -> Found<'a> {
        let Some((first, rest)) = path.split_first() else { return Ok(None) };
        let space_at = |left: usize| if left == 0 { space } else { Space::Types };
        let mut found = self.in_scope(module, first, space_at(rest.len()))?;
        for (index, name) in rest.iter().enumerate() {
            let Some(holder) = found else { break };
            found = self.member(holder, name, space_at(rest.len() - index - 1))?;
        }
        Ok(found)
    }

    /// A definition that the reader itself relies on.
    pub fn required(&mut self, path: &str, space: Space) -> Lowered<Definition<'a>> {
        self.resolve(LIBRARIES, &segments(path), space)?
            .map_or_else(|| self.error(format!("the libraries lack `{path}`")), Ok)
    }

    /// The module around any blocks.
    fn proper(&self, module: usize) -> usize {
        self.modules[module].parent.filter(|_| self.modules[module].is_block).map_or(module, |own| self.proper(own))
    }

    fn in_scope(&mut self, module: usize, name: &str, space: Space) -> Found<'a> {
        match name {
            "crate" => {
                return Ok(Some(Definition::Module(if self.modules[module].file == 0 { PROGRAM } else { LIBRARIES })));
            }
            "self" if space == Space::Types => return Ok(Some(Definition::Module(self.proper(module)))),
            "super" => return self.member(Definition::Module(self.proper(module)), name, space),
            _ => {}
        }
        let mut scope = Some(module);
        while let Some(own) = scope {
            if let Some(found) = self.in_module(own, name, space)? {
                return Ok(Some(found));
            }
            // What is imported and not modelled must not be taken for something else of its name.
            if matches!(self.modules[own].names[space as usize].get(name), Some(Entry::Import(_)))
                && self.modules[own].file == 0
                && !self.linker.resolving.iter().any(|other| (other.0, &*other.1) == (own, name))
                && self
                    .in_module(own, name, if space == Space::Types { Space::Values } else { Space::Types })?
                    .is_none()
            {
                return Ok(None);
            }
            scope = self.modules[own].parent.filter(|_| self.modules[own].is_block);
        }
        if space == Space::Types {
            if let Some(&(_, library)) = CRATES.iter().find(|&&(own, _)| own == name) {
                self.linker.crates.extend((self.modules[module].file == 0).then_some(library));
                return self.in_module(LIBRARIES, library, space);
            } else if let Some(primitive) = primitive(name) {
                return Ok(Some(Definition::Type(primitive)));
            }
        }
        self.in_module(self.linker.prelude, name, space)
    }

    pub fn member(&mut self, holder: Definition<'a>, name: &str, space: Space) -> Found<'a> {
        match holder {
            Definition::Module(module) if name == "super" => {
                Ok(self.modules[module].parent.map(|own| Definition::Module(self.proper(own))))
            }
            Definition::Module(module) => self.in_module(module, name, space),
            Definition::Type(head) => Ok(self.variant_named(head, name).map(Definition::Variant)),
            _ => Ok(None),
        }
    }

    pub fn variant_named(&self, head: u32, name: &str) -> Option<u32> {
        let variants = self.linker.types[head as usize].variants.clone();
        variants.into_iter().find(|&own| self.tables.variants[own as usize].name == name)
    }

    pub fn in_module(&mut self, module: usize, name: &str, space: Space) -> Found<'a> {
        let entry = self.modules[module].names[space as usize].get(name).cloned();
        if let Some(Entry::Known(definition)) = entry {
            return Ok(Some(definition));
        } else if entry.is_none() && self.modules[module].globs.is_empty()
            || self.linker.resolving.iter().any(|own| (own.0, &*own.1, own.2) == (module, name, space))
        {
            return Ok(None);
        }
        self.linker.resolving.push((module, name.into(), space));
        let found = self.look_up(module, name, space, entry);
        self.linker.resolving.pop();
        if let Ok(Some(definition)) = found {
            self.modules[module].names[space as usize].insert(name.to_owned().into(), Entry::Known(definition));
        }
        found
    }

    fn look_up(&mut self, module: usize, name: &str, space: Space, entry: Option<Entry<'a>>) -> Found<'a> {
        let is_struct = |entry: &Entry| match entry {
            Entry::Item(item) => matches!(item, syn::Item::Struct(_)),
            Entry::Piece(piece) => piece.keyword == "struct",
            _ => false,
        };
        let found = match entry {
            Some(Entry::Import(path)) => self.resolve(module, &path, space)?,
            Some(entry) if space == Space::Values && is_struct(&entry) => {
                match self.in_module(module, name, Space::Types)? {
                    Some(Definition::Type(head)) => {
                        self.tables.declarations[head as usize].usual.map(Definition::Variant)
                    }
                    _ => None,
                }
            }
            Some(entry) => self.define(module, entry)?,
            None => None,
        };
        for index in 0..if found.is_none() { self.modules[module].globs.len() } else { 0 } {
            let path = self.modules[module].globs[index].clone();
            let Some(holder) = self.resolve(module, &path, Space::Types)? else { continue };
            if let Some(found) = self.member(holder, name, space)? {
                return Ok(Some(found));
            }
        }
        Ok(found)
    }

    /// Whether a name in a pattern may be a constant or a variant, which is much quicker to tell than whether it is.
    pub fn may_be_constant(name: &str) -> bool {
        name.starts_with(char::is_uppercase)
    }
}

/// The head of a primitive type.
pub(super) fn primitive(name: &str) -> Option<u32> {
    head::ALL[..=head::STR as usize].iter().position(|&own| own == name).map(|own| own as u32)
}
