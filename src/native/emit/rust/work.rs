//! Futures as Rust has them. What one gives is the program's value inside any number of `Result`s, and the type of its
//! [`Code`] lists those, so that each is taken off where it is awaited.

use super::Rust;
use crate::native::emit::walk::{Code, Result, Writer, simple, word};
use crate::types::{Concrete, VOID};

/// A `Result` around a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    /// One with the program's own `Error`.
    Own,
    /// One with an error of the runtime's, which `?` converts.
    Foreign,
    /// One whose error this program never has.
    Sure,
}

impl Layer {
    const ALL: [Self; 3] = [Self::Own, Self::Foreign, Self::Sure];

    fn name(self) -> &'static str {
        ["own result", "foreign result", "sure result"][self as usize]
    }

    pub fn own_if(fails: bool) -> Vec<Self> {
        Vec::from_iter(fails.then_some(Self::Own))
    }

    pub fn foreign_if(fails: bool) -> Self {
        if fails { Self::Foreign } else { Self::Sure }
    }
}

const WRAPPED: &str = "native";

/// Whether a type is one of these, or a part of one, which Rust is left to infer.
pub fn is_inferred(ty: &Concrete) -> bool {
    ty.is(WRAPPED) || Layer::ALL.iter().any(|layer| ty.is(layer.name()))
}

/// The type of a future or a call that gives a value inside some layers, the outermost first.
pub fn giving(value: &Concrete, layers: &[Layer]) -> Concrete {
    let layers = layers.iter().map(|layer| simple(layer.name()));
    Concrete::named(WRAPPED, &Vec::from_iter([value.clone()].into_iter().chain(layers)))
}

pub fn value_of(code: &Code) -> Concrete {
    code.ty.arguments.first().filter(|_| code.ty.is(WRAPPED)).unwrap_or(&code.ty).clone()
}

pub fn layers_of(code: &Code) -> Vec<Layer> {
    code.ty.arguments.iter().flat_map(|mark| Layer::ALL.into_iter().find(|layer| mark.is(layer.name()))).collect()
}

/// The type of what gives the same as some work, inside one more layer.
pub fn around(layer: Layer, work: &Code) -> Concrete {
    giving(&value_of(work), &[vec![layer], layers_of(work)].concat())
}

pub fn may_fail(work: &Code) -> bool {
    layers_of(work).iter().any(|&layer| layer != Layer::Sure)
}

/// Work that gives its value bare, or in one `Result` if it `fails`. It drops the value unless it `keeps` it.
pub fn adapted(w: &mut Writer, work: Code, fails: bool, keeps: bool) -> Result<Code> {
    let (layers, wanted, value) = (layers_of(&work), Layer::own_if(fails), value_of(&work));
    let keeps = keeps || value.is(VOID);
    let peeled: String = layers.iter().map(|&layer| if layer == Layer::Sure { ".unwrap()" } else { "?" }).collect();
    let given = if keeps { format!("it{peeled}") } else { format!("drop(it{peeled})") };
    let function = match (layers.is_empty(), fails, keeps) {
        (.., true) if layers == wanted => return Ok(work),
        (true, true, true) => "Result::Ok".into(),
        (true, false, false) => "drop".into(),
        (_, true, _) => format!("|it| Result::Ok({given})"),
        (_, false, _) => format!("|it| {given}"),
    };
    w.fill("mapped($0, $1)", &[work, word(function)], &giving(&if keeps { value } else { simple(VOID) }, &wanted))
}

/// Where an error goes from the code being written, if no `try` is around it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Exit {
    /// It has none.
    #[default]
    Never,
    /// It is returned.
    Returned,
    /// It is in a drop guard, so an error is a fault.
    Fault,
}

impl Exit {
    pub fn returned_if(fails: bool) -> Self {
        if fails { Self::Returned } else { Self::Never }
    }
}

pub const GUARD_FAULT: &str = "fault(\"a drop guard throws\")";

impl Rust {
    /// Writes code whose errors have an exit of their own.
    pub(super) fn leaving_by<T>(&self, exit: Exit, write: impl FnOnce() -> T) -> T {
        let outer = self.exit.replace(exit);
        let written = write();
        self.exit.set(outer);
        written
    }

    /// The value inside the layers of what a call or an await gave.
    pub(super) fn peeled(&self, w: &mut Writer, mut code: Code) -> Result<Code> {
        let value = value_of(&code);
        for layer in layers_of(&code) {
            let template = match (layer, &w.frame.attempt, self.exit.get()) {
                (Layer::Sure, ..) => "$0.unwrap()".into(),
                (_, Some(label), _) => format!("attempt!('{label}, $0)"),
                (.., Exit::Fault) => format!("$0.unwrap_or_else(|_| {GUARD_FAULT})"),
                _ => "$0?".into(),
            };
            code = w.fill(&template, &[code], &value)?;
        }
        Ok(code.typed(&value))
    }

    /// Work in the one shape that all have which are passed around.
    pub(super) fn uniform(&self, w: &mut Writer, work: Code) -> Result<Code> {
        adapted(w, work, self.failures.are_possible, true)
    }

    /// The type of such work.
    pub(super) fn uniform_type(&self, value: &Concrete) -> Concrete {
        giving(value, &Layer::own_if(self.failures.are_possible))
    }

    /// How what it gives is written.
    pub(super) fn outcome(&self, value: &str) -> String {
        result_if(self.failures.are_possible, value)
    }
}

pub fn result_if(fails: bool, value: &str) -> String {
    if fails { format!("Result<{value}>") } else { value.into() }
}

/// Work that a runtime is about to take. A batch boxes it, so that the runtime's generic code is compiled seldom.
pub fn handed_over(w: &mut Writer, work: Code) -> Result<Code> {
    let ty = work.ty.clone();
    if w.in_unit { w.fill("boxed($0)", &[work], &ty) } else { Ok(work) }
}
