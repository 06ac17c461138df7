//! Typed records: whatever a model keeps in the store, with a name and a type for each field.

use std::marker::PhantomData;

use super::{Machine, Object, Operand, Operands, Ref, Roll, State, Value};

/// Defines a handle on an [`Object::Record`], which rules can take as an operand.
///
/// The header says what a fault calls it, and lists the kinds of record that it takes, of which `new` makes the first.
/// Each field is a method that gives a [`Field`]. After `..` comes one that gives the [`Rest`].
///
/// ```
/// use awaitlab::tower::Flow;
///
/// awaitlab::record! {
///     /// A counter.
///     pub struct Counter("a counter": "counter") {
///         /// How far it has got.
///         count: i64,
///     }
/// }
///
/// awaitlab::rules! {
///     /// Counts one. It is a fault if its operand is no counter.
///     pub BUMP = "bump", Shared, |m, counter: Counter| { Flow::give(counter.count().add(m, 1)) }
/// }
/// ```
#[macro_export]
macro_rules! record {
    (
        $(#[doc = $doc:literal])+
        $visibility:vis struct $name:ident($expected:literal: $kind:literal $(| $other:literal)*) {
            $($(#[doc = $field_doc:literal])+ $field:ident: $type:ty,)*
            $(.. $(#[doc = $rest_doc:literal])+ $rest:ident: $rest_type:ty,)?
        }
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, PartialEq)]
        $visibility struct $name(pub $crate::tower::Ref);

        const _: () = {
            use $crate::tower::{Machine, Object, Operand, Operands, State, Value};

            #[allow(non_camel_case_types, dead_code)]
            enum Place { $($field,)* Rest }

            #[allow(dead_code)]
            impl $name {
                /// Makes one.
                pub fn new(m: &mut Machine, $($field: $type),*) -> Self {
                    Self::new_as(m, $kind, $($field),*)
                }

                /// Makes one of another of its kinds.
                pub fn new_as(m: &mut Machine, kind: &'static str, $($field: $type),*) -> Self {
                    let fields = vec![$($field.values()[0]),*];
                    Self(m.allocate(Object::Record(kind, fields)))
                }

                $($(#[doc = $field_doc])+ pub fn $field(self) -> $crate::tower::Field<$type> {
                    $crate::tower::Field::at(self.0, Place::$field as usize)
                })*

                $($(#[doc = $rest_doc])+ pub fn $rest(self) -> $rest_type {
                    $crate::tower::Rest::at(self.0, Place::Rest as usize)
                })?
            }

            impl From<$name> for Value {
                fn from(record: $name) -> Self {
                    record.0.into()
                }
            }

            impl Operands for $name {
                fn put(self, values: &mut impl Extend<Value>) {
                    self.0.put(values);
                }
            }

            impl Operand for $name {
                const EXPECTED: &'static str = $expected;

                fn take(state: &State, operands: &mut &[Value]) -> Option<Self> {
                    state.take_record(&[$kind $(, $other)*], operands).map(Self)
                }
            }
        };
    };
}

impl State {
    #[doc(hidden)]
    pub fn take_record(&self, kinds: &[&str], operands: &mut &[Value]) -> Option<Ref> {
        let is_one = matches!(self.heap.get(*operands.first()?)?, Object::Record(kind, _) if kinds.contains(kind));
        is_one.then(|| Ref::take(self, operands))?
    }
}

/// One field of one [record](crate::record).
pub struct Field<T> {
    record: Ref,
    place: usize,
    holds: PhantomData<fn(T) -> T>,
}

impl<T: Operand> Field<T> {
    #[doc(hidden)]
    pub fn at(record: Ref, place: usize) -> Self {
        Self { record, place, holds: PhantomData }
    }

    /// What it holds.
    pub fn get(&self, m: &mut Machine) -> T {
        let value = m.fields(self.record)[self.place];
        m.downcast(value).expect("a field keeps its type")
    }

    /// Changes it.
    pub fn set(&self, m: &mut Machine, value: T) {
        m.fields(self.record)[self.place] = value.values()[0];
    }

    /// Changes it, and gives what it held.
    pub fn replace(&self, m: &mut Machine, value: T) -> T {
        let old = self.get(m);
        self.set(m, value);
        old
    }
}

impl Field<i64> {
    /// Adds to it, and gives the sum.
    pub fn add(&self, m: &mut Machine, amount: i64) -> i64 {
        let sum = self.get(m).saturating_add(amount);
        self.set(m, sum);
        sum
    }
}

impl Field<Ref> {
    /// The [roll](Machine::roll) that it holds.
    pub fn roll<'m>(&self, m: &'m mut Machine) -> &'m mut Roll {
        let roll = self.get(m);
        m.roll(roll)
    }

    /// The members of that roll, oldest first.
    pub fn in_order(&self, m: &mut Machine) -> Vec<Ref> {
        let roll = self.get(m);
        m.in_order(roll)
    }
}

/// The list that follows the fields of one [record](crate::record).
#[derive(Clone, Copy)]
pub struct Rest<T> {
    /// The record.
    pub record: Ref,
    start: usize,
    holds: PhantomData<fn(T) -> T>,
}

impl<T: Operand + Copy> Rest<T> {
    #[doc(hidden)]
    pub fn at(record: Ref, start: usize) -> Self {
        Self { record, start, holds: PhantomData }
    }

    /// How many items it has.
    pub fn len(self, m: &mut Machine) -> usize {
        m.fields(self.record).len() - self.start
    }

    /// Whether it has none.
    pub fn is_empty(self, m: &mut Machine) -> bool {
        self.len(m) == 0
    }

    /// The item at a place, from the front.
    pub fn get(self, m: &mut Machine, place: usize) -> Option<T> {
        let value = *m.fields(self.record).get(self.start + place)?;
        m.downcast(value)
    }

    /// Every item, front first.
    pub fn all(self, m: &mut Machine) -> Vec<T> {
        (0..self.len(m)).filter_map(|place| self.get(m, place)).collect()
    }

    /// Adds an item at the back.
    pub fn push(self, m: &mut Machine, item: T) {
        item.put(m.fields(self.record));
    }

    /// Takes out the item at a place.
    pub fn take(self, m: &mut Machine, place: usize) -> Option<T> {
        self.get(m, place).inspect(|_| _ = m.fields(self.record).remove(self.start + place))
    }

    /// Takes out the first item that is this one, if any is.
    pub fn remove(self, m: &mut Machine, item: T) {
        let item = item.values()[0];
        if let Some(place) = m.fields(self.record)[self.start..].iter().position(|&own| own == item) {
            self.take(m, place);
        }
    }

    /// Takes every item out.
    pub fn take_all(self, m: &mut Machine) -> Vec<T> {
        let items = self.all(m);
        m.fields(self.record).truncate(self.start);
        items
    }
}

impl<T> Operands for Rest<T> {
    fn put(self, values: &mut impl Extend<Value>) {
        (self.record, self.start).put(values);
    }
}

impl<T: Operand + Copy> Operand for Rest<T> {
    const EXPECTED: &'static str = "the list in a record";

    fn take(state: &State, operands: &mut &[Value]) -> Option<Self> {
        Some(Self::at(Ref::take(state, operands)?, usize::take(state, operands)?))
    }
}
