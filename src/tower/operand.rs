//! What rules are given, as Rust types. A frame holds them as values.

use smallvec::SmallVec;

use super::{Machine, Ref, State, Step, Value};

/// Operands, as a frame holds them.
pub type Values = SmallVec<[Value; 4]>;

/// Something to give a rule: one operand, a tuple of them, or a list.
pub trait Operands: Sized {
    /// Adds it to the back of a frame.
    fn put(self, values: &mut impl Extend<Value>);

    /// It, as a frame holds it.
    fn values(self) -> Values {
        let mut values = OneByOne(Values::new());
        self.put(&mut values);
        values.0
    }
}

/// Pushes each item, which for so few is much quicker than a `SmallVec`'s own way to extend.
pub(super) struct OneByOne<const N: usize>(pub SmallVec<[Value; N]>);

impl<const N: usize> Extend<Value> for OneByOne<N> {
    #[inline]
    fn extend<I: IntoIterator<Item = Value>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.0.push(value));
    }
}

/// A type that [`rules!`](crate::rules) and [`hooks!`](crate::hooks) can give an operand.
pub trait Operand: Operands {
    /// What an operand of this type must be, for the fault if it is not.
    const EXPECTED: &'static str;

    /// Takes the operand from the front of those that are left.
    fn take(state: &State, operands: &mut &[Value]) -> Option<Self>;
}

macro_rules! single_values {
    ($($type:ty, $expected:literal, $pattern:pat => $result:expr, |$this:ident| $value:expr;)*) => {$(
        impl Operands for $type {
            #[inline]
            fn put(self, values: &mut impl Extend<Value>) {
                let $this = self;
                values.extend([$value]);
            }
        }

        impl Operand for $type {
            const EXPECTED: &'static str = $expected;

            #[inline]
            fn take(_: &State, operands: &mut &[Value]) -> Option<Self> {
                let &[$pattern, ref rest @ ..] = *operands else { return None };
                *operands = rest;
                Some($result)
            }
        }
    )*};
}

single_values! {
    Value, "a value", value => value, |value| value;
    Ref, "an object", Value::Ref(object) => object, |object| Value::Ref(object);
    i64, "an integer", Value::Int(number) => number, |number| Value::Int(number);
    usize, "a place in a list", Value::Int(number @ 0..) => number as usize, |place| Value::Int(place as i64);
    bool, "a boolean", Value::Bool(truth) => truth, |truth| Value::Bool(truth);
    Option<Ref>, "an object or void", value @ (Value::Ref(_) | Value::Void) => value.reference(),
        |object| object.map_or(Value::Void, Value::Ref);
    Option<Value>, "a value or nothing", value => Some(value).filter(|&value| value != Value::Unset),
        |value| value.unwrap_or(Value::Unset);
}

impl Operands for Result<Value, Value> {
    fn put(self, values: &mut impl Extend<Value>) {
        (self.is_ok(), self.unwrap_or_else(|error| error)).put(values);
    }
}

impl Operand for Result<Value, Value> {
    const EXPECTED: &'static str = "a value or an error";

    fn take(state: &State, operands: &mut &[Value]) -> Option<Self> {
        let (is_ok, value) = (bool::take(state, operands)?, Value::take(state, operands)?);
        Some(if is_ok { Ok(value) } else { Err(value) })
    }
}

impl<T: Operands> Operands for Vec<T> {
    fn put(self, values: &mut impl Extend<Value>) {
        self.into_iter().for_each(|item| item.put(values));
    }
}

/// All the remaining operands.
impl<T: Operand> Operand for Vec<T> {
    const EXPECTED: &'static str = T::EXPECTED;

    fn take(state: &State, operands: &mut &[Value]) -> Option<Self> {
        std::iter::from_fn(|| (!operands.is_empty()).then(|| T::take(state, operands))).collect()
    }
}

impl<T: Operands + Copy> Operands for &[T] {
    fn put(self, values: &mut impl Extend<Value>) {
        self.iter().for_each(|item| item.put(values));
    }
}

impl<T: Operands + Copy> Operands for &Vec<T> {
    fn put(self, values: &mut impl Extend<Value>) {
        self[..].put(values);
    }
}

impl<const N: usize> Operands for &[Value; N] {
    fn put(self, values: &mut impl Extend<Value>) {
        self[..].put(values);
    }
}

macro_rules! tuples {
    ($(($($item:ident: $type:ident),*))*) => {$(
        impl<$($type: Operands),*> Operands for ($($type,)*) {
            #[inline]
            fn put(self, _values: &mut impl Extend<Value>) {
                let ($($item,)*) = self;
                $($item.put(_values);)*
            }
        }
    )*};
}

tuples! { () (a: A, b: B) (a: A, b: B, c: C) (a: A, b: B, c: C, d: D) (a: A, b: B, c: C, d: D, e: E) }

impl Machine<'_> {
    /// Takes a rule's next operand. It is a fault if that is of the wrong type.
    #[inline]
    pub fn operand<T: Operand>(&self, operands: &mut &[Value]) -> Step<T> {
        let taken = T::take(self.state, operands);
        taken.map_or_else(|| self.wrong(T::EXPECTED, operands.first().copied().unwrap_or_default()), Ok)
    }

    /// A value as the type that it must be. It is a fault if it is not.
    pub fn cast<T: Operand>(&self, value: Value) -> Step<T> {
        self.operand(&mut &[value][..])
    }

    /// A value as a type, if it is one.
    pub fn downcast<T: Operand>(&self, value: Value) -> Option<T> {
        T::take(self.state, &mut &[value][..])
    }

    /// The number that the scheduler picked, for a rule that [`Self::choose`] has applied.
    pub fn picked(&self) -> Step<usize> {
        self.cast(self.input?)
    }
}
