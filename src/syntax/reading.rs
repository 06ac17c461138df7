//! What a reader of a real language knows about a program, beside its tree.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::javascript::Shape;
use super::python::{Operation, Signature};
use super::{Error, Expr, Form, Kind, Program, Source, Var, rust};

/// The facts about a program that was read from a real language.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// The name of the model that it needs, by its imports: `asyncio` or `tokio`, say.
    pub model: &'static str,
    /// What to tell someone who may have expected more of it, such as that it starts nothing.
    pub remark: Option<Error>,
    pub(crate) source: Source,
    /// How many of its definitions can be assigned. They come first.
    pub(crate) changing: usize,
    /// The places among the definitions of what the machine knows of the libraries.
    pub(crate) known: Vec<usize>,
    /// The place of the class by which its runtime cancels a call from outside.
    pub(crate) injector: Option<usize>,
    /// Whether its runtime may collect a task that nothing refers to.
    pub(crate) collects_tasks: bool,
    /// What the source says about each function, if it is Python, and if it is JavaScript.
    pub(crate) signatures: Vec<Signature>,
    pub(crate) shapes: Vec<Shape>,
    /// The names that attributes can have.
    pub(crate) names: IndexSet<String, FxBuildHasher>,
    /// Whether it can tell when an object loses its last reference.
    pub(crate) finalises: bool,
    pub(crate) reads_clock: bool,
    pub(crate) has_threads: bool,
    /// Whether it can put a thread to sleep, if it is Rust.
    pub(crate) blocks: bool,
    pub(crate) rust: Option<Box<rust::tables::Tables>>,
}

impl Form {
    /// Whether it is written with `await`, in pseudocode or in real code.
    pub(crate) fn is_await(&self) -> bool {
        if let Some(own) = rust::Operation::of(self) {
            return own == rust::Operation::Await;
        }
        Operation::of(self).map_or(self.name == "join" || self.spelling.is_awaited(), |own| own == Operation::Await)
    }

    /// Whether it is that, or another form of pseudocode that can suspend.
    pub(crate) fn can_suspend(&self) -> bool {
        self.is_await() || Operation::of(self).is_none() && ["await", "with", "group"].contains(&self.name)
    }
}

impl Reading {
    pub(super) fn new(model: &'static str, source: &Source) -> Self {
        let (remark, changing, known, injector, signatures, shapes, names) = Default::default();
        let (source, finalises, reads_clock, has_threads) = (source.clone(), false, false, false);
        Self {
            model,
            remark,
            source,
            changing,
            known,
            injector,
            collects_tasks: false,
            signatures,
            shapes,
            names,
            finalises,
            reads_clock,
            has_threads,
            blocks: false,
            rust: None,
        }
    }

    /// Puts first the definitions that can be assigned. Gives how many those are, and the places of some others.
    pub(super) fn arrange(
        definitions: &mut [(Var, Expr)],
        assigned: &FxHashSet<Var>,
        wanted: &[Var],
    ) -> (usize, Vec<usize>) {
        definitions.sort_by_key(|(var, _)| !assigned.contains(var));
        let places = FxHashMap::from_iter(definitions.iter().enumerate().map(|(place, &(var, _))| (var, place)));
        (definitions.partition_point(|(var, _)| assigned.contains(var)), wanted.iter().map(|var| places[var]).collect())
    }

    /// The qualified name and the code of the function that an expression makes, if it makes one.
    pub(crate) fn function<'p>(&'p self, expr: &'p Expr) -> Option<(&'p str, &'p Expr)> {
        let Kind::Form(form, operands) = &expr.kind else { return None };
        let (Operation::Function, [code, Expr { kind: Kind::Int(signature), .. }, ..]) =
            (Operation::of(form)?, &operands[..])
        else {
            return None;
        };
        Some((&self.signatures[*signature as usize].qualified, code))
    }

    /// Whether a variable with this value is a function or the reader's own, as opposed to the program's data.
    pub(crate) fn is_machinery(&self, program: &Program, var: Var, value: &Expr) -> bool {
        let is_primitive =
            matches!(value.kind, Kind::Form(form, _) if Operation::of(form) == Some(Operation::Primitive));
        program.name(var).is_empty() || is_primitive || value.span.is_in_library() || self.function(value).is_some()
    }
}

#[test]
fn an_operation_of_python_is_not_the_form_of_pseudocode_with_its_name() {
    let forms = [Operation::Join.into(), Operation::Await.into(), Form::standard("join").unwrap()];
    assert_eq!(
        forms.map(|form: &Form| (form.is_await(), form.can_suspend())),
        [(false, false), (true, true), (true, true)]
    );
}
