//! The files in `libraries/python`, each of which is opened when a program first reaches it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender, TryRecvError};
use std::sync::{LazyLock, OnceLock};
use std::thread;

use ruff_python_ast::Stmt;
use rustc_hash::FxHashMap;

use super::piece::{Piece, pieces};
use crate::syntax::{Error, Library, Source, Syntax};

/// Each file's path and text.
pub(super) static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/python.rs"));

/// The modules that the machine gives.
pub(super) const PRIMITIVE: [&str; 2] = ["_kernel", "_plain"];

/// What a name at the top level of a module stands for.
#[derive(Clone, Debug)]
pub(super) enum Entry {
    Definition(&'static Piece),
    /// A member of another module, or a module in that package.
    Import(String, &'static str),
}

pub(super) struct Module {
    /// Its number in a [`Span`](crate::syntax::Span).
    pub file: usize,
    pub name: String,
    pub entries: FxHashMap<&'static str, Entry>,
    /// Its `__all__`.
    exported: Option<Vec<&'static str>>,
}

/// The files, for showing a place in one.
pub(in crate::syntax) fn sources() -> &'static [Library] {
    let library =
        |&(path, text): &(&str, &str)| Library { name: path.into(), source: Source::new(path, text, Syntax::Python) };
    static ALL: OnceLock<Vec<Library>> = OnceLock::new();
    ALL.get_or_init(|| FILES.iter().map(library).collect())
}

fn name_of(path: &str) -> String {
    path.trim_end_matches(".py").trim_end_matches("/__init__").replace('/', ".")
}

fn index_of(module: &str) -> Option<usize> {
    static PLACES: LazyLock<FxHashMap<String, usize>> =
        LazyLock::new(|| FILES.iter().enumerate().map(|(index, (path, _))| (name_of(path), index)).collect());
    PLACES.get(module).copied()
}

pub(super) fn exists(module: &str) -> bool {
    index_of(module).is_some()
}

/// The module with this dotted name, if it is modelled.
pub(super) fn module(name: &str) -> Option<&'static Module> {
    static OPENED: LazyLock<Vec<OnceLock<Module>>> = LazyLock::new(|| FILES.iter().map(|_| OnceLock::new()).collect());
    index_of(name).map(|index| OPENED[index].get_or_init(|| Module::open(name, index)))
}

/// Links the first program while another thread, if there can be one, parses the pieces that it is sent.
pub(super) fn parsing_ahead<T>(link: impl FnOnce(Option<Sender<&'static Piece>>) -> T) -> T {
    static BEGUN: AtomicBool = AtomicBool::new(false);
    if BEGUN.swap(true, Ordering::Relaxed) {
        return link(None);
    }
    let (sender, wanted) = mpsc::channel::<&Piece>();
    // It never sleeps, since to wake it for a piece takes longer than to parse one.
    let _ = thread::Builder::new().spawn(move || {
        loop {
            match wanted.try_recv() {
                Ok(piece) => _ = piece.statement(),
                Err(TryRecvError::Empty) => thread::yield_now(),
                Err(TryRecvError::Disconnected) => break,
            }
        }
    });
    link(Some(sender))
}

impl Module {
    fn open(name: &str, index: usize) -> Self {
        let ((path, text), file) = (FILES[index], index + 1);
        let mut module = Self { file, name: name.into(), entries: FxHashMap::default(), exported: None };
        let package = if path.ends_with("__init__.py") { name } else { parent(name) };
        // Like the text, its pieces last as long as the process.
        pieces(text, 0..text.len(), 0).leak().iter().for_each(|piece| module.enter(piece, package));
        module
    }

    fn enter(&mut self, piece: &'static Piece, package: &str) {
        let import = piece.text().strip_prefix("from .").and_then(|own| own.split_once(' '));
        match (import, piece.name) {
            (Some((path, names)), _) => {
                let module = path.trim_start_matches('.');
                let base = (module.len()..path.len()).fold(package, |own, _| parent(own));
                let from = if module.is_empty() { base.into() } else { joined(base, module) };
                for item in code(&names["import".len()..]).flat_map(|line| line.split([',', '(', ')'])) {
                    let mut words = item.split_ascii_whitespace();
                    let Some(name) = words.next() else { continue };
                    let alias = words.last().unwrap_or(name);
                    self.entries.insert(self.spelled(alias), Entry::Import(from.clone(), self.spelled(name)));
                }
            }
            (_, Some("__all__")) => {
                let names = code(piece.text()).flat_map(|line| line.split('"').skip(1).step_by(2));
                self.exported = Some(names.map(|name| self.spelled(name)).collect());
            }
            (_, Some(name)) => _ = self.entries.insert(self.spelled(name), Entry::Definition(piece)),
            (None, None) => {}
        }
    }

    pub fn statement(&self, piece: &'static Piece) -> Result<&'static Stmt, Error> {
        piece.statement().map_err(|error| Error { span: error.span.in_file(self.file), ..error })
    }

    /// A top-level name as programs write it. `list_` is `list`, so that a type checker keeps its own.
    pub fn spelled<'n>(&self, name: &'n str) -> &'n str {
        name.strip_suffix('_').filter(|stem| self.name.starts_with("builtins") && !stem.ends_with('_')).unwrap_or(name)
    }

    /// Whether the real module has a name that this one has.
    pub fn shows(&self, name: &str) -> bool {
        self.exported.as_ref().map_or(!name.starts_with('_') || name.ends_with("__"), |names| names.contains(&name))
    }
}

/// The lines of a list of names, without their comments.
fn code(names: &str) -> impl Iterator<Item = &str> {
    names.lines().filter_map(|line| line.split('#').next())
}

fn parent(module: &str) -> &str {
    module.rsplit_once('.').map_or("", |(parent, _)| parent)
}

pub(super) fn joined(package: &str, name: &str) -> String {
    if package.is_empty() { name.into() } else { [package, name].join(".") }
}
