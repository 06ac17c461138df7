//! Modules, and the names that they define.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::attributes::is_enabled;
use super::lowering::{Lowering, invalid, word};
use super::piece::{FILES, Piece, is_word, items_of};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Error, Library, Source, Span, Syntax};

/// The module of the program's file, and that of the libraries' `lib.rs`.
pub(super) const PROGRAM: usize = 0;
pub(super) const LIBRARIES: usize = 1;

/// The files, for showing a place in one.
pub(in crate::syntax) fn sources() -> &'static [Library] {
    let library =
        |&(path, text): &(&str, &str)| Library { name: path.into(), source: Source::new(path, text, Syntax::Rust) };
    static ALL: OnceLock<Vec<Library>> = OnceLock::new();
    ALL.get_or_init(|| FILES.iter().map(library).collect())
}

/// A module, or a block that has items.
#[derive(Default)]
pub(super) struct Module<'a> {
    pub parent: Option<usize>,
    pub is_block: bool,
    /// A library's path, and the number of its file.
    pub path: String,
    pub file: usize,
    /// The types, and the values.
    pub names: [FxHashMap<Cow<'static, str>, Entry<'a>>; 2],
    pub globs: Vec<Vec<String>>,
    /// Its imports, any of which may be of a macro.
    pub macros: FxHashMap<String, Rc<[String]>>,
    /// A library's `impl`s that have not been needed, by the words for their trait and their type.
    pub impls: Vec<([&'static str; 2], &'static Piece)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Space {
    Types,
    Values,
}

#[derive(Clone)]
pub(super) enum Entry<'a> {
    Item(&'a syn::Item),
    Piece(&'static Piece),
    Import(Rc<[String]>),
    Known(Definition<'a>),
}

/// What a path leads to.
#[derive(Clone, Copy)]
pub(super) enum Definition<'a> {
    Module(usize),
    /// A declaration.
    Type(u32),
    /// With its module.
    Alias(usize, &'a syn::ItemType),
    Trait(u32),
    Variant(u32),
    Function(u32),
    Constant(u32),
    Static(u32),
    Primitive(&'static str),
    /// What it is, and what to write instead.
    Refused(&'static str, &'static str),
}

/// Where something is declared.
#[derive(Clone, Default)]
pub(super) struct Context<'a> {
    pub module: usize,
    /// The type and the generics of its `impl`, or the generics of its trait.
    pub self_type: Option<&'a syn::Type>,
    pub outer: Option<&'a syn::Generics>,
    pub of_trait: Option<u32>,
    /// The `impl` itself, if it is the program's.
    pub siblings: &'a [syn::ImplItem],
    pub signature: Option<&'a syn::Signature>,
    /// What the parameters of an alias stand for.
    pub given: Vec<(String, u32)>,
}

impl<'a> Lowering<'a> {
    pub fn new_module(&mut self, parent: usize, is_block: bool) -> usize {
        self.modules.push(Module {
            parent: Some(parent),
            is_block,
            file: self.modules[parent].file,
            ..Module::default()
        });
        self.modules.len() - 1
    }

    /// Enters items that have been parsed.
    pub fn enter(&mut self, module: usize, items: impl IntoIterator<Item = &'a syn::Item>) -> Lowered<()> {
        use syn::Item::*;
        for item in items {
            let (attributes, name, spaces): (_, _, &[_]) = match item {
                Struct(own) if matches!(own.fields, syn::Fields::Named(_)) => {
                    (&own.attrs, Some(&own.ident), &[Space::Types])
                }
                Struct(own) => (&own.attrs, Some(&own.ident), &[Space::Types, Space::Values]),
                Enum(syn::ItemEnum { attrs, ident, .. })
                | Trait(syn::ItemTrait { attrs, ident, .. })
                | Type(syn::ItemType { attrs, ident, .. })
                | Mod(syn::ItemMod { attrs, ident, .. }) => (attrs, Some(ident), &[Space::Types]),
                Const(syn::ItemConst { attrs, ident, .. }) | Static(syn::ItemStatic { attrs, ident, .. }) => {
                    (attrs, Some(ident), &[Space::Values])
                }
                Fn(own) => (&own.attrs, Some(&own.sig.ident), &[Space::Values]),
                Use(syn::ItemUse { attrs, .. })
                | Impl(syn::ItemImpl { attrs, .. })
                | Macro(syn::ItemMacro { attrs, .. }) => (attrs, None, &[]),
                _ => continue,
            };
            if !is_enabled(attributes, self.linker.is_test)? {
                continue;
            }
            let mut entry = Entry::Item(item);
            match item {
                Use(own) => self.import(module, &own.tree, Vec::new()),
                Impl(own) => self.linker.own_impls.push((module, own)),
                Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                    self.linker.macros.defined.push((word(name), mac))
                }
                Macro(own) if let Some(items) = self.expanded_items(&own.mac)? => {
                    self.nested(|this| this.enter(module, items))?
                }
                Macro(own) if let Some(statics) = self.keys(&own.mac)? => self.enter(module, statics)?,
                // It could implement a trait, `Drop` even, for a type that the program uses.
                Macro(own) => {
                    return Err(Error::new(self.span_of(&own.mac.path), "a macro in place of an item is not modelled")
                        .help("write out what it expands to"));
                }
                Mod(own) => {
                    let Some((_, items)) = &own.content else { continue };
                    let inner = self.new_module(module, false);
                    self.nested(|this| this.enter(inner, items))?;
                    entry = Entry::Known(Definition::Module(inner));
                }
                _ => {}
            }
            for (&space, name) in spaces.iter().zip(name.into_iter().cycle()) {
                self.modules[module].names[space as usize].insert(word(name).into(), entry.clone());
            }
        }
        Ok(())
    }

    fn import(&mut self, module: usize, tree: &syn::UseTree, mut path: Vec<String>) {
        let (original, alias) = match tree {
            syn::UseTree::Path(own) => {
                path.push(word(&own.ident));
                return self.import(module, &own.tree, path);
            }
            syn::UseTree::Group(own) => return own.items.iter().for_each(|own| self.import(module, own, path.clone())),
            syn::UseTree::Glob(_) => {
                self.linker.own_imports.push((module, [&path[..], &["*".into()]].concat()));
                return self.modules[module].globs.push(path);
            }
            syn::UseTree::Name(own) => (&own.ident, None),
            syn::UseTree::Rename(own) => (&own.ident, Some(word(&own.rename))),
        };
        path.extend((original != "self").then(|| word(original)));
        self.add_import(module, path, alias);
    }

    fn add_import(&mut self, module: usize, path: Vec<String>, alias: Option<String>) {
        let Some(name) = alias.or(path.last().cloned()) else { return };
        // A trait that is imported as `_` still needs a name, for a glob to find it by.
        let name = if name == "_" { path.concat().to_uppercase() } else { name };
        if self.modules[module].file == 0 {
            self.linker.own_imports.push((module, path.clone()));
        }
        // `use tokio;` says nothing new.
        if path != [name.as_str()] {
            let path = Rc::<[String]>::from(path);
            self.modules[module].macros.insert(name.clone(), path.clone());
            for names in &mut self.modules[module].names {
                names.entry(name.clone().into()).or_insert_with(|| Entry::Import(path.clone()));
            }
        }
    }

    /// The same for the text of a library's `use`, which is much quicker than to parse it.
    fn import_text(&mut self, module: usize, text: &str) {
        let (mut path, mut opened, mut alias, mut is_fresh) = (Vec::<String>::new(), vec![0], None, false);
        let mut words = text.split_inclusive(|c| !is_word(c)).skip_while(|&own| own != "use ").skip(1);
        while let Some(token) = words.next() {
            let (mut name, mut mark) = token.split_at(token.len() - 1);
            if name == "as" {
                let token = words.next().unwrap_or(";");
                (alias, name, mark) = (Some(token[..token.len() - 1].into()), "", &token[token.len() - 1..]);
            }
            is_fresh |= !name.is_empty();
            path.extend((!["", "self"].contains(&name) || path.is_empty() && name == "self").then(|| name.into()));
            match mark {
                "{" => (is_fresh, ()) = (false, opened.push(path.len())),
                "*" => (is_fresh, ()) = (false, self.modules[module].globs.push(path.clone())),
                "," | "}" | ";" => {
                    if std::mem::take(&mut is_fresh) {
                        self.add_import(module, path.clone(), alias.take());
                    }
                    opened.pop_if(|_| mark == "}");
                    path.truncate(opened.last().copied().unwrap_or(0));
                }
                _ => {}
            }
        }
    }

    /// Opens a module of the libraries, which may be inside another's file.
    pub fn open_library(
        &mut self,
        parent: Option<usize>,
        path: String,
        inline: Option<&'static Piece>,
    ) -> Option<usize> {
        let (file, pieces) = match inline.zip(parent) {
            Some((piece, outer)) => (self.modules[outer].file, piece.members()),
            None => {
                let is_its = |own: &str| matches!(own.strip_prefix(&path), Some(".rs" | "/mod.rs" | "lib.rs"));
                let index = FILES.iter().position(|(own, _)| is_its(own))?;
                (index + 1, items_of(index))
            }
        };
        let (module, is_kernel) = (self.modules.len(), path == "kernel");
        self.modules.push(Module { parent, path, file, ..Module::default() });
        // Most of the kernel's functions are inside a macro.
        let inner = pieces.iter().filter(|own| own.keyword == "kernel").flat_map(Piece::members);
        for piece in pieces.iter().chain(inner) {
            let own = &mut self.modules[module];
            let spaces: &[_] = match piece.keyword {
                "fn" if is_kernel => {
                    own.names[Space::Values as usize]
                        .insert(piece.name.into(), Entry::Known(Definition::Primitive(piece.name)));
                    continue;
                }
                "use" => {
                    self.import_text(module, piece.source());
                    continue;
                }
                "impl" => {
                    own.impls.push((piece.subjects(), piece));
                    continue;
                }
                "struct" => &[Space::Types, Space::Values],
                "fn" | "const" | "static" => &[Space::Values],
                _ => &[Space::Types],
            };
            spaces
                .iter()
                .for_each(|&space| _ = own.names[space as usize].insert(piece.name.into(), Entry::Piece(piece)));
        }
        Some(module)
    }

    pub fn span_of_piece(&self, module: usize, piece: &Piece) -> Span {
        Span::new(piece.range.start, piece.range.end).in_file(self.modules[module].file)
    }

    pub fn parse<T: syn::parse::Parse + 'static>(&self, text: &str, place: Span) -> Lowered<&'a T> {
        super::tokens::parse(text).map(|own| self.keep(own)).map_err(|error| Error { span: place, ..invalid(&error) })
    }

    /// Does something as if at a declaration elsewhere.
    pub fn within<T>(
        &mut self,
        context: Context<'a>,
        span: Span,
        work: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        use std::mem::{replace, take};
        let outer = (replace(&mut self.context, context), replace(&mut self.span, span), take(&mut self.bodies));
        let done = self.nested(work);
        (self.context, self.span, self.bodies) = outer;
        done
    }

    /// A place that says whether a module is the program's.
    pub fn somewhere_in(&self, module: usize) -> Span {
        Span::default().in_file(self.modules[module].file)
    }

    /// What an item defines, which is worked out when it is first named.
    pub fn define(&mut self, module: usize, entry: Entry<'a>) -> Lowered<Option<Definition<'a>>> {
        let (item, span, piece) = match entry {
            Entry::Known(definition) => return Ok(Some(definition)),
            Entry::Import(_) => return self.error("an import defines nothing"),
            Entry::Item(item) if self.modules[module].file == 0 => {
                (item, super::lowering::span_of(syn::spanned::Spanned::span(item)), None)
            }
            Entry::Item(item) => (item, self.somewhere_in(module), None),
            Entry::Piece(piece) if piece.keyword == "mod" => {
                let path = [&self.modules[module].path, piece.name].join("/").trim_start_matches('/').into();
                let inline = Some(piece).filter(|own| own.source().contains('{'));
                return Ok(self.open_library(Some(module), path, inline).map(Definition::Module));
            }
            Entry::Piece(piece) if piece.keyword == "fn" => {
                let (context, span) = (Context { module, ..Context::default() }, self.span_of_piece(module, piece));
                let code = self.unparsed(piece);
                return self.within(context, span, |this| {
                    Ok(Some(Definition::Function(this.new_function(piece.name.into(), code))))
                });
            }
            Entry::Piece(piece) => {
                let span = self.span_of_piece(module, piece);
                let item = match piece.keyword {
                    "trait" => self.parse(&format!("{}{{}}", piece.header()), span)?,
                    _ => self.parse(piece.source(), span)?,
                };
                (item, span, Some(piece))
            }
        };
        self.within(Context { module, ..Context::default() }, span, |this| this.declare(item, piece))
    }
}
