//! anyhow, with no backtraces.

use std::error::Error as Cause;
use std::fmt::{self, Arguments, Debug, Display, Formatter};
use std::ops::Deref;
use std::result::Result::Ok as Success;

use crate::kernel::{self, Type};
use crate::standard::any::view_as;
use crate::standard::fmt::{is_literal, render};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[expect(non_snake_case, reason = "it is anyhow's name")]
pub fn Ok<T>(value: T) -> Result<T> {
    Success(value)
}

pub struct Error(Layer);

/// It is the error itself, where the program asks for a `dyn Error`.
enum Layer {
    Wrapped(Box<dyn Cause>),
    Message(Box<dyn Cause>),
    /// A context that has no cause, as it was given to a `None`.
    Absence(Box<dyn Display>),
    Context(Box<dyn Display>, Box<Layer>),
}

pub fn from_arguments(arguments: Arguments<'_>) -> Error {
    if is_literal(arguments) { Error::msg(render(arguments)) } else { Error::msg(std::fmt::format(arguments)) }
}

pub fn from_value<T>(value: T) -> Error {
    if kernel::is_a(&value, kernel::named::<Error>()) {
        kernel::cast(value)
    } else if kernel::implements(&value, "Error") || kernel::type_name(kernel::type_of(&value)) == "Box" {
        Error::new(value)
    } else {
        Error::msg(value)
    }
}

impl Error {
    pub fn new<E>(error: E) -> Error {
        Error(Layer::Wrapped(kernel::cast(Box::new(error))))
    }

    pub fn msg<M>(message: M) -> Error {
        Error(Layer::Message(kernel::cast(Box::new(message))))
    }

    pub fn context<C>(self, context: C) -> Error {
        Error(Layer::Context(kernel::cast(Box::new(context)), Box::new(self.0)))
    }

    pub fn chain(&self) -> Chain<'_> {
        Chain(Some(self.0.as_cause()))
    }

    pub fn root_cause(&self) -> &dyn Cause {
        let mut error = self.0.as_cause();
        while let Some(cause) = error.source() {
            error = cause;
        }
        error
    }

    pub fn is<E>(&self) -> bool {
        self.0.part_typed::<E>(kernel::named::<E>()).is_some()
    }

    pub fn downcast_ref<E>(&self) -> Option<&mut E> {
        self.0.part_typed(kernel::named::<E>())
    }

    pub fn downcast_mut<E>(&mut self) -> Option<&mut E> {
        self.0.part_typed(kernel::named::<E>())
    }

    pub fn downcast<E>(self) -> Result<E> {
        match self.0.part_typed(kernel::named::<E>()) {
            Some(part) => Success(kernel::take(part)),
            None => Err(self),
        }
    }
}

impl Layer {
    fn as_cause(&self) -> &(dyn Cause + 'static) {
        match self {
            Layer::Wrapped(error) => &**error,
            _ => self,
        }
    }

    fn part_typed<'a, E>(&self, ty: Type) -> Option<&'a mut E> {
        match self {
            // A boxed error is not looked into.
            Layer::Wrapped(error) if kernel::type_name(kernel::type_of(&**error)) == "Box" => None,
            Layer::Wrapped(part) | Layer::Message(part) => view_as(&**part, ty),
            Layer::Absence(context) => view_as(&**context, ty),
            Layer::Context(context, cause) => match view_as(&**context, ty) {
                None => cause.part_typed(ty),
                found => found,
            },
        }
    }
}

impl Display for Layer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Layer::Wrapped(part) | Layer::Message(part) => Display::fmt(part, f),
            Layer::Absence(context) | Layer::Context(context, _) => Display::fmt(context, f),
        }
    }
}

impl Debug for Layer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Layer::Wrapped(part) | Layer::Message(part) => Debug::fmt(part, f),
            Layer::Absence(context) => Display::fmt(context, f),
            Layer::Context(context, cause) => {
                if !f.alternate() {
                    kernel::refuse("`{:?}` of one link in a chain of anyhow's contexts", "Print it with `{}`.");
                }
                let text = kernel::plain::<_, &str>(
                    "replace",
                    (kernel::show(render(format_args!("{context}")), "?", None), "'", "\\'"),
                );
                f.debug_struct("Error").field("context", &format_args!("{text}")).field("source", cause).finish()
            }
        }
    }
}

impl Cause for Layer {
    fn source(&self) -> Option<&(dyn Cause + 'static)> {
        match self {
            Layer::Context(_, cause) => Some(cause.as_cause()),
            _ => None,
        }
    }
}

impl<E: Cause> From<E> for Error {
    fn from(error: E) -> Error {
        Error::new(error)
    }
}

impl Deref for Error {
    type Target = dyn Cause;

    fn deref(&self) -> &(dyn Cause + 'static) {
        self.0.as_cause()
    }
}

impl AsRef<dyn Cause> for Error {
    fn as_ref(&self) -> &(dyn Cause + 'static) {
        self.0.as_cause()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut error = self.0.as_cause();
        write!(f, "{error}")?;
        while f.alternate()
            && let Some(cause) = error.source()
        {
            write!(f, ": {cause}")?;
            error = cause;
        }
        Success(())
    }
}

impl Debug for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return Debug::fmt(&self.0, f);
        }
        let mut error = self.0.as_cause();
        write!(f, "{error}")?;
        let mut count = 0;
        while let Some(cause) = error.source() {
            if count == 0 {
                f.write_str("\n\nCaused by:")?;
            }
            let text = render(format_args!("{cause}"));
            if count == 0 && cause.source().is_none() {
                write!(f, "\n    {}", kernel::plain::<_, &str>("replace", (text, "\n", "\n    ")))?;
            } else {
                write!(f, "\n{count:>5}: {}", kernel::plain::<_, &str>("replace", (text, "\n", "\n       ")))?;
            }
            error = cause;
            count += 1;
        }
        Success(())
    }
}

pub struct Chain<'a>(Option<&'a dyn Cause>);

impl<'a> Iterator for Chain<'a> {
    type Item = &'a dyn Cause;

    fn next(&mut self) -> Option<&'a dyn Cause> {
        let error = self.0?;
        self.0 = error.source();
        Some(error)
    }
}

pub trait Context<T>: Sized {
    fn with_context<C>(self, context: impl FnOnce() -> C) -> Result<T>;

    fn context<C>(self, context: C) -> Result<T> {
        Context::with_context(self, move || context)
    }
}

impl<T, E> Context<T> for std::result::Result<T, E> {
    fn with_context<C>(self, context: impl FnOnce() -> C) -> Result<T> {
        match self {
            Success(value) => Success(value),
            Err(error) => Err(from_value(error).context(context())),
        }
    }
}

impl<T> Context<T> for Option<T> {
    fn with_context<C>(self, context: impl FnOnce() -> C) -> Result<T> {
        match self {
            Some(value) => Success(value),
            None => Err(Error(Layer::Absence(kernel::cast(Box::new(context()))))),
        }
    }
}
