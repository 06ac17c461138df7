//! Copies a program's result out of the machine.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::deeper;
use crate::tower::{Abrupt, Data, Machine, Ref, Step, Value};

/// The most parts that a result may have when it is written out, and how many bytes of a string count as one.
const LARGEST: usize = 1 << 21;
const BYTES_IN_A_PART: usize = 32;
/// How deep a result may nest.
const DEEPEST: usize = 1000;

#[derive(Default)]
struct Copier {
    /// The parts so far, with those that are shared counted each time.
    parts: usize,
    /// The lists and structs that it is inside.
    within: FxHashSet<Ref>,
    cycles: usize,
    /// The depth of the deepest part of what it is copying.
    deepest: usize,
    /// What has been copied and holds no cycle, with its parts and its height.
    done: FxHashMap<Ref, (Data, usize, usize)>,
    /// How many parts have been made, as opposed to shared, and how many may be.
    made: usize,
    most_made: usize,
}

impl Machine<'_> {
    /// Copies a value out of the machine.
    pub fn data(&mut self, value: Value) -> Step<Data> {
        let most_made = self.effects.allowance.room.unwrap_or(usize::MAX) / BYTES_IN_A_PART;
        let mut copier = Copier { most_made, ..Copier::default() };
        let data = copier.copy(self, value);
        if copier.parts <= LARGEST && copier.deepest <= DEEPEST {
            self.make_room(copier.parts * BYTES_IN_A_PART)?;
        }
        data
    }
}

impl Copier {
    fn count(&mut self, parts: usize, height: usize) -> Step<()> {
        self.parts += parts;
        self.deepest = self.deepest.max(self.within.len() + height);
        let fits = self.parts <= LARGEST && self.deepest <= DEEPEST && self.made <= self.most_made;
        if fits { Ok(()) } else { Err(Abrupt::TooLarge) }
    }

    fn copy(&mut self, m: &Machine, value: Value) -> Step<Data> {
        if let Some((data, parts, height)) = value.reference().and_then(|holder| self.done.get(&holder)).cloned() {
            return self.count(parts, height).map(|()| data);
        }
        let parts = 1 + m.text(value).map_or(0, |text| text.len() / BYTES_IN_A_PART);
        self.made += parts;
        self.count(parts, 0)?;
        Ok(match (value, m.kind(value)) {
            (_, "void") => Data::Void,
            (Value::Bool(truth), _) => Data::Bool(truth),
            (Value::Int(number), _) => Data::Int(number),
            (Value::Float(number), _) => Data::Float(number),
            (_, "object") => m.summary(value).map_or(Data::Opaque("object"), Data::Str),
            (_, "string") => Data::Str(m.shown(value)?.into()),
            (Value::Ref(holder), _) if self.within.contains(&holder) => {
                self.cycles += 1;
                Data::Opaque("cycle")
            }
            (Value::Ref(holder), "list" | "struct") => deeper(|| self.copy_parts(m, holder))?,
            (_, kind) => Data::Opaque(kind),
        })
    }

    fn copy_parts(&mut self, m: &Machine, holder: Ref) -> Step<Data> {
        let (before, cycles, depth) = (self.parts - 1, self.cycles, self.within.len());
        let deepest = std::mem::replace(&mut self.deepest, depth);
        self.within.insert(holder);
        let parts = m.parts(holder).into_iter();
        let data = if m.kind(holder.into()) == "struct" {
            Data::Struct(parts.map(|(name, part)| Ok((name.into(), self.copy(m, part)?))).collect::<Step<_>>()?)
        } else {
            Data::List(parts.map(|(_, part)| self.copy(m, part)).collect::<Step<_>>()?)
        };
        self.within.remove(&holder);
        if self.cycles == cycles {
            self.done.insert(holder, (data.clone(), self.parts - before, self.deepest - depth));
        }
        self.deepest = self.deepest.max(deepest);
        Ok(data)
    }
}
