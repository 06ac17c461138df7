//! How each part of a state is written out and read back.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::syntax::Builtin;
use crate::tower::attribute::Key;
use crate::tower::code::Code;
use crate::tower::coroutine::Coroutine;
use crate::tower::lc::MapKey;
use crate::tower::platform::{Bounds, Overdue, Polling, Working};
use crate::tower::stack::{Frame, Work};
use crate::tower::state::{Activation, Phase};
use crate::tower::target::{Call, Log, Stage};
use crate::tower::watch::Fate;
use crate::tower::{
    Attributes, Cause, Float, Future, Handle, Job, Map, Mark, Members, Object, Ref, Roll, Rule, Scope, Source, Stack,
    Task, Value,
};

/// Where the parts of a state go. It may want only the references.
pub(crate) trait Sink<'c> {
    fn code(&self) -> &'c Code;
    fn reference(&mut self, object: Ref);
    fn number(&mut self, _number: u64) {}
    fn bytes(&mut self, _bytes: &[u8]) {}
    fn name(&mut self, _name: Name) {}
    /// Takes a roll to deal with elsewhere, if it would.
    fn set_aside(&mut self, _roll: &Roll) -> bool {
        false
    }
}

/// Something static that a state points to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Name {
    Rule(&'static Rule),
    Kind(&'static str),
    Key(&'static Key),
}

impl Name {
    /// Where it is in memory, and a kind's length. Equal kinds may be in several places.
    pub fn address(self) -> (usize, usize) {
        match self {
            Self::Rule(rule) => (std::ptr::from_ref(rule).addr(), 0),
            Self::Kind(kind) => (kind.as_ptr().addr(), kind.len()),
            Self::Key(key) => (std::ptr::from_ref(key).addr(), 0),
        }
    }
}

pub(crate) struct Reader<'a> {
    pub bytes: &'a [u8],
    /// Where references come from, if not from the bytes.
    pub pins: Option<std::slice::Iter<'a, Ref>>,
    /// The rolls that were set aside, last first.
    pub rolls: Vec<Roll>,
    pub names: &'a [Name],
    pub code: &'a Code,
}

pub(crate) trait Pack: Sized {
    fn pack<'c>(&self, to: &mut impl Sink<'c>);
    fn unpack(from: &mut Reader) -> Self;
}

/// Adds the objects that something refers to, leaving out what only dead variables hold.
pub(crate) fn references(holder: &impl Pack, code: &Code, found: &mut Vec<Ref>) {
    struct References<'a>(&'a Code, &'a mut Vec<Ref>);

    impl<'c> Sink<'c> for References<'c> {
        fn code(&self) -> &'c Code {
            self.0
        }

        fn reference(&mut self, object: Ref) {
            self.1.push(object);
        }
    }

    holder.pack(&mut References(code, found));
}

#[inline]
pub(super) fn write_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

impl Reader<'_> {
    #[inline]
    pub fn number(&mut self) -> u64 {
        if let &[byte @ ..0x80, ref rest @ ..] = self.bytes {
            self.bytes = rest;
            return byte.into();
        }
        self.long_number()
    }

    #[cold]
    fn long_number(&mut self) -> u64 {
        let (mut number, mut shift) = (0, 0);
        while let Some((&byte, rest)) = self.bytes.split_first() {
            self.bytes = rest;
            number |= u64::from(byte & 0x7f) << shift;
            shift += 7;
            if byte < 0x80 {
                break;
            }
        }
        number
    }

    pub fn read<T: Pack>(&mut self) -> T {
        T::unpack(self)
    }

    fn name(&mut self) -> Name {
        self.names[self.number() as usize]
    }

    fn text(&mut self) -> &str {
        let length = self.number() as usize;
        let (text, rest) = self.bytes.split_at(length);
        self.bytes = rest;
        str::from_utf8(text).expect("it was packed from a string")
    }
}

macro_rules! pack_as {
    ($($type:ty: |$this:ident, $to:ident| $pack:expr, |$from:ident| $unpack:expr;)*) => {$(
        impl Pack for $type {
            #[inline]
            fn pack<'c>(&self, $to: &mut impl Sink<'c>) {
                let $this = self;
                $pack
            }

            #[inline]
            fn unpack($from: &mut Reader) -> Self {
                $unpack
            }
        }
    )*};
}

pack_as! {
    bool: |truth, to| to.number(u64::from(*truth)), |from| from.number() != 0;
    u8: |number, to| to.number(u64::from(*number)), |from| from.number() as u8;
    u32: |number, to| to.number(u64::from(*number)), |from| from.number() as u32;
    i64: |number, to| to.number(((number << 1) ^ (number >> 63)) as u64), |from| {
        let folded = from.number();
        (folded >> 1) as i64 ^ -((folded & 1) as i64)
    };
    Float: |number, to| to.number(number.get().to_bits().swap_bytes()), |from| f64::from_bits(from.number().swap_bytes()).into();
    Builtin: |builtin, to| to.number(*builtin as u64), |from| Builtin::ALL[from.number() as usize];
    Ref: |object, to| to.reference(*object), |from| match from.pins.as_mut().and_then(Iterator::next) {
        Some(&pin) => pin,
        None => Ref(from.read()),
    };
    Arc<str>: |text, to| pack_text(text, to), |from| from.text().into();
    String: |text, to| pack_text(text, to), |from| from.text().into();
    &'static Rule: |rule, to| to.name(Name::Rule(rule)), |from| {
        if let Name::Rule(rule) = from.name() { rule } else { unreachable!("a rule was packed here") }
    };
    &'static str: |kind, to| to.name(Name::Kind(kind)), |from| {
        if let Name::Kind(kind) = from.name() { kind } else { unreachable!("a kind was packed here") }
    };
    (&'static Key, Value): |entry, to| (to.name(Name::Key(entry.0)), entry.1.pack(to)).1, |from| {
        if let Name::Key(key) = from.name() { (key, from.read()) } else { unreachable!("an attribute was packed here") }
    };
    Attributes: |attributes, to| attributes.0.pack(to), |from| Attributes(from.read());
    Roll: |roll, to| if !to.set_aside(roll) { roll.0.pack(to) }, |from| from.rolls.pop().unwrap_or_else(|| Roll(from.read()));
    SmallVec<[Value; 2]>: |values, to| pack_all(values, to), |from| (0..from.number()).map(|_| from.read()).collect();
}

fn pack_text<'c>(text: &str, to: &mut impl Sink<'c>) {
    to.number(text.len() as u64);
    to.bytes(text.as_bytes());
}

#[inline]
fn pack_all<'c, T: Pack>(items: &[T], to: &mut impl Sink<'c>) {
    to.number(items.len() as u64);
    items.iter().for_each(|item| item.pack(to));
}

impl<T: Pack> Pack for Vec<T> {
    fn pack<'c>(&self, to: &mut impl Sink<'c>) {
        pack_all(self, to);
    }

    #[inline]
    fn unpack(from: &mut Reader) -> Self {
        match from.number() as usize {
            0 => Vec::new(),
            length => (0..length).map(|_| from.read()).collect(),
        }
    }
}

impl Pack for Map {
    fn pack<'c>(&self, to: &mut impl Sink<'c>) {
        to.number(self.len() as u64);
        for (key, value) in self {
            key.pack(to);
            value.pack(to);
        }
    }

    fn unpack(from: &mut Reader) -> Self {
        (0..from.number()).map(|_| (from.read(), from.read())).collect()
    }
}

impl<T: Pack> Pack for Box<T> {
    fn pack<'c>(&self, to: &mut impl Sink<'c>) {
        T::pack(self, to);
    }

    fn unpack(from: &mut Reader) -> Self {
        Box::new(from.read())
    }
}

/// A struct is its flags, as bits, and then its fields in order. Those after the semicolon are left out, and come back
/// as their defaults.
macro_rules! pack_structs {
    ($($type:ident $([$($flag:ident),*])? { $($field:ident),* $(; $skipped:ident)? })*) => {$(
        impl Pack for $type {
            fn pack<'c>(&self, to: &mut impl Sink<'c>) {
                $(to.number([$(self.$flag),*].into_iter().rfold(0, |bits, flag| bits << 1 | u64::from(flag)));)?
                $(self.$field.pack(to);)*
            }

            fn unpack(from: &mut Reader) -> Self {
                $(let bits = from.number();
                let [$($flag),*] = std::array::from_fn(|place| bits >> place & 1 == 1);)?
                Self { $($($flag,)*)? $($field: from.read(),)* $($skipped: Default::default())? }
            }
        }
    )*};
}

pack_structs! {
    Activation { owner, stack }
    Bounds { left, lags }
    Call { number, caller }
    Coroutine { polled, stack, call }
    Future { source, result, waiters }
    Members { parent, names, values }
    Log { is_hit, stopped, before, after, calls }
    Polling { working, idle }
    Scope [adopts, cancelled] { owner, parent, children, error, attributes }
    Task [waiting, woken, yielded, cancelled, on_root, joined] { future, stack, waiting_on, mark, scope, home, handle, attributes, fate; origin }
}

/// An enum is a tag, and the variant's fields.
macro_rules! pack_enums {
    ($($type:ident $(<$($parameter:ident),*>)? { $($tag:literal $variant:ident $(($($field:ident),*))?),* })*) => {$(
        impl $(<$($parameter: Pack),*>)? Pack for $type $(<$($parameter),*>)? {
            #[inline]
            fn pack<'c>(&self, to: &mut impl Sink<'c>) {
                match self {$(
                    Self::$variant $(($($field),*))? => {
                        to.number($tag);
                        $($($field.pack(to);)*)?
                    }
                )*}
            }

            #[inline]
            fn unpack(from: &mut Reader) -> Self {
                match from.number() {
                    $($tag => {
                        $($(let $field = from.read();)*)?
                        Self::$variant $(($($field),*))?
                    })*
                    tag => unreachable!("no variant packs to {tag}"),
                }
            }
        }
    )*};
}

pack_enums! {
    Option<T> { 0 None, 1 Some(a) }
    Result<T, E> { 0 Ok(a), 1 Err(a) }
    Cause { 0 Exit, 1 DroppedHandle, 2 Collected, 3 ScopeEnd }
    Fate { 0 Unwatched, 1 Running(a), 2 Doomed(a, b) }
    Handle { 0 Held, 1 Moved, 2 Dropped }
    Job { 0 Resume(a), 1 Call(a, b) }
    MapKey { 0 Text(a), 1 Other(a), 2 Compound(a, b) }
    Mark { 0 Clear, 1 Set, 2 Racing }
    Overdue { 0 ThisTurn, 1 NextTurn, 2 No }
    Phase { 0 Running, 1 Draining, 2 Closing }
    Source { 0 Task, 1 Io, 2 Yield, 3 Promise, 4 Turn, 5 Record(a) }
    Stage { 0 Open, 1 Hit, 2 Stopped }
    Work { 0 Code(a), 1 Rule(a) }
    Working { 0 Unknown(a), 1 ForTimer, 2 ForClock }
    Value {
        0 Void, 1 Unset, 2 Bool(a), 3 Int(a), 4 Literal(a), 5 Builtin(a), 6 Function(a), 7 Block(a), 8 Cancelled,
        9 Dropped, 10 Ref(a), 11 Expired, 12 Float(a), 13 Frozen(a), 14 Scalar(a, b), 15 Place(a, b)
    }
    Object {
        0 Str(a), 1 List(a), 2 Chain(a), 3 Pair(a, b), 4 Struct(a, b), 5 Box(a), 6 Closure(a, b), 7 Printer(a),
        8 Continuation(a), 9 Coroutine(a), 10 Future(a), 11 Task(a), 12 Scope(a), 13 Record(a, b),
        14 Map(a), 15 Set(a), 16 Class(a, b), 17 Instance(a), 18 Roll(a)
    }
}

/// A stack is its frames, less the variables that will not be read again.
impl Pack for Stack {
    fn pack<'c>(&self, to: &mut impl Sink<'c>) {
        let code = to.code();
        let holding_matters = code.owning || code.collects || code.finalises;
        self.input.pack(to);
        to.number(self.frames.len() as u64);
        for (index, frame) in self.frames.iter().enumerate() {
            let values = self.values_of(index);
            frame.work.pack(to);
            to.number(values.len() as u64);
            let reached = if let Work::Code(_) = frame.work { self.reached(index, code) } else { None };
            let (slots, pc) = reached.map_or((&[][..], 0), |(unit, pc)| (&code.units[unit].slots[..], pc));
            for (value, slot) in values.iter().zip(slots) {
                // Where holding matters, a variable holds its value to the end of its scope, read or not.
                let is_live = (slot.from..=slot.to).contains(&pc) || holding_matters && value.reference().is_some();
                if is_live { value.pack(to) } else { Value::Unset.pack(to) }
            }
            values.iter().skip(slots.len()).for_each(|value| value.pack(to));
        }
    }

    fn unpack(from: &mut Reader) -> Self {
        let (input, frames) = (from.read(), from.number() as usize);
        let mut stack = Stack { input, frames: Vec::with_capacity(frames + 2), values: Vec::with_capacity(4 * frames) };
        for _ in 0..frames {
            let (work, base) = (from.read(), stack.values.len() as u32);
            match work {
                Work::Code(pc) if from.code.unit_at(pc).block.is_none() => {
                    stack.frames.push(Frame { work, base, slots: base })
                }
                _ => stack.open(work, 0),
            }
            stack.values.extend((0..from.number() as usize).map(|_| from.read::<Value>()));
        }
        stack
    }
}

impl Stack {
    /// If the frame at this index is a function's: the function, and how far it has got, in its innermost block.
    pub(in crate::tower) fn reached(&self, index: usize, code: &Code) -> Option<(usize, u32)> {
        let pc = |frame: &Frame| if let Work::Code(pc) = frame.work { Some(pc) } else { None };
        let own = pc(&self.frames[index]).filter(|&pc| code.unit_at(pc).block.is_none())?;
        let blocks = self.frames[index + 1..].iter().filter_map(pc).take_while(|&pc| code.unit_at(pc).block.is_some());
        Some((code.unit_of[own as usize] as usize, blocks.last().unwrap_or(own)))
    }
}
