//! Finds the method that a call means, from the values that it is given.

use smallvec::SmallVec;

use super::calls::Told;
use super::memory::{Memory, Place};
use super::{Rs, unstated};
use crate::rules;
use crate::syntax::rust::tables::{Base, Method, Rank, Shape, Site, Target};
use crate::syntax::rust::{Operation, head, variant};
use crate::tower::real::refuse;
use crate::tower::{Flow, Step, Value};

/// How many bounds deep an `impl` is looked for, since they can go round in a circle.
const DEEPEST: u32 = 24;

/// The operations that go on behind a `deref`.
const SEEKING: [Operation; 7] = {
    use Operation::*;
    [Deref, Field, PrivateField, Index, Method, Receiver, Apply]
};

type Candidates<'a> = SmallVec<[&'a Method; 2]>;

rules! {
    /// Goes on with an operation, at the place that `deref` or `index` has given.
    BEHIND = "behind", Local, |m, operation: usize, number: usize, rest: Vec<Value>| {
        let (given, mut m) = (m.input?, Rs::new(m));
        let place = Value::from(Place::of(given).unwrap_or_else(|| m.cell(given)));
        match SEEKING[operation] {
            Operation::Deref => Flow::give(place),
            operation => m.operate(operation, number as u32, &[&[place], &rest[..]].concat()),
        }
    }
}

fn is_like(base: &Base, head: u32) -> bool {
    let is_kin = |own| head::is_integer(own) && head::is_integer(head) || head::is_float(own) && head::is_float(head);
    match *base {
        Base::Exactly(own) => own == head || [head::INTEGER, head::FLOAT].contains(&head) && is_kin(own),
        Base::Like(own) => is_kin(own),
        Base::Any(_) => false,
    }
}

impl<'a> Memory<'a> {
    /// Whether a value is of a shape, inside some more references and smart pointers.
    fn fits(self, mut value: Value, outer: &[u32], shape: &Shape, depth: u32) -> bool {
        let mut wrappers = outer.iter().chain(&shape.wrappers).peekable();
        while let Some(&wrapper) = wrappers.next() {
            value = match (self.head(value), self.parts(value)) {
                (head::STR, _) if wrapper == head::REFERENCE && wrappers.peek().is_none() => value,
                (own, _) if own != wrapper => return false,
                (_, Some((variant::PIN, &[pointer]))) => pointer,
                _ => self.target(value).map_or(Value::Unset, |own| self.load(own)),
            };
        }
        match &shape.base {
            Base::Any(traits) => {
                self.head(value) != head::UNDECIDED && traits.iter().all(|&own| self.implements(value, own, depth + 1))
            }
            base => is_like(base, self.head(value)),
        }
    }

    pub(super) fn implements(self, value: Value, of_trait: u32, depth: u32) -> bool {
        let own = &self.tables.traits[of_trait as usize];
        let behind =
            || self.target(value).is_some_and(|target| self.implements(self.load(target), of_trait, depth + 1));
        depth < DEEPEST
            && (own.impls.iter().any(|shape| self.fits(value, &[], shape, depth))
                || match &*own.name {
                    _ if own.is_own => false,
                    "Future" => self.head(value) == head::FUTURE || !self.declaration(value).is_counted && behind(),
                    "Fn" | "FnMut" | "FnOnce" => self.head(value) == head::CALLABLE || behind(),
                    _ => false,
                })
    }

    /// Whether a value has one of the libraries' traits.
    pub(super) fn has_trait(self, value: Value, name: &str) -> bool {
        let mut traits = (0..).zip(&self.tables.traits);
        traits.any(|(id, own)| own.name == name && !own.is_own && self.implements(value, id, 0))
    }

    fn type_fits(self, head: u32, shape: &Shape, depth: u32) -> bool {
        let has =
            |own: &u32| self.tables.traits[*own as usize].impls.iter().any(|own| self.type_fits(head, own, depth + 1));
        match (shape.wrappers.first(), &shape.base) {
            (Some(&outer), _) => outer == head,
            (_, Base::Any(traits)) => depth < 4 && traits.iter().all(has),
            (_, base) => is_like(base, head),
        }
    }

    /// The methods that take a value as it is.
    fn taking(self, value: Value, name: u32, wanted: impl Fn(&Method) -> bool) -> Candidates<'a> {
        let fits = |own: &&Method| {
            wanted(own) && own.receiver.as_ref().is_some_and(|outer| self.fits(value, outer, &own.owner, 0))
        };
        self.tables.methods_named(name).iter().filter(fits).collect()
    }

    fn taking_at(self, site: &Site, value: Value) -> Candidates<'a> {
        match site.target {
            Target::Method { name, .. } => self.taking(value, name, |own| !(own.is_private && site.is_own)),
            Target::Associated { name, of_trait } => {
                self.taking(value, name, |own| of_trait.is_none() || own.of_trait == of_trait)
            }
            _ => Candidates::new(),
        }
    }

    /// The methods of one of the libraries' traits that take a value as it is.
    pub(super) fn of_trait(self, value: Value, name: &str) -> Candidates<'a> {
        let is_standard = |own: &Method| {
            own.of_trait.is_some_and(|own| {
                let own = &self.tables.traits[own as usize];
                !own.is_own && (name != "poll" || own.name == "Future")
            })
        };
        self.tables.names.get_index_of(name).map(|own| self.taking(value, own as u32, is_standard)).unwrap_or_default()
    }

    /// How far a value is from having a type: 0 if it has it, 1 if it may, and 2 if it has not.
    pub(super) fn distance(self, ty: u32, value: Value) -> u8 {
        let (wanted, found) = (self.tables.ty(ty).head, self.head(value));
        match (wanted, found) {
            (head::UNKNOWN | head::DYN, _) => 1,
            (head::REFERENCE, head::REFERENCE | head::STR) => {
                self.distance(self.tables.argument(ty, 0), Place::of(value).map_or(value, |own| self.load(own)))
            }
            _ if wanted == found => 0,
            (head::SLICE, head::VEC | head::ARRAY) | (head::STR, head::STRING) => 1,
            _ => 2 - u8::from(is_like(&Base::Exactly(wanted), found)),
        }
    }

    /// The one of several that is meant. `told` is the position of the argument that may tell them apart.
    pub(super) fn best(
        self,
        mut candidates: Candidates<'a>,
        site: Option<&Site>,
        arguments: &[Value],
        told: usize,
    ) -> Step<Option<u32>> {
        if candidates.len() < 2 {
            return Ok(candidates.first().map(|own| own.function));
        }
        let (within, is_generic) = match site.map(|own| own.target) {
            Some(Target::Method { within, is_generic, .. }) => (within, is_generic),
            _ => (None, false),
        };
        let name = &self.tables.functions[candidates[0].function as usize].name;
        let has_own =
            |is_inherent| candidates.iter().any(|own| own.is_own && (own.rank == Rank::Inherent) == is_inherent);
        if has_own(true) && has_own(false) && within.is_none() && !is_generic {
            return refuse(format!("a call of `{name}`, which is both a type's own method and a trait's,"));
        }
        let key = |own: &Method| {
            let parameter = self.tables.functions[own.function as usize].parameters.get(told);
            let distance = parameter.zip(arguments.get(told)).map_or(0, |(&(_, ty), &value)| self.distance(ty, value));
            let is_hidden = site.is_some_and(|own| own.is_own)
                && own.of_trait.is_some_and(|own| !self.tables.traits[own as usize].is_visible);
            (
                (own.rank == Rank::Inherent) == is_generic,
                own.of_trait != within,
                is_hidden,
                own.rank,
                !own.is_own,
                distance,
            )
        };
        candidates.sort_by_key(|own| key(own));
        if key(candidates[0]) == key(candidates[1]) && candidates[0].function != candidates[1].function {
            return unstated(&format!("which `{}` this calls", name.rsplit(':').next().unwrap_or_default()));
        }
        Ok(Some(candidates[0].function))
    }

    /// If a site's method is found at a place: whether it takes the value, and its function, unless there are several.
    fn found_at(self, site: &Site, place: Place, only_borrows: bool) -> Option<(bool, Option<u32>)> {
        let (value, only) =
            (self.load(place), |all: &[&Method]| all.first().filter(|_| all.len() == 1).map(|own| own.function));
        if self.is_poll(site, value) {
            return Some((true, None));
        }
        let mut receivers = [(true, value), (false, place.into())].into_iter().skip(only_borrows.into());
        receivers.find_map(|(is_moved, own)| {
            Some(self.taking_at(site, own)).filter(|own| !own.is_empty()).map(|own| (is_moved, only(&own)))
        })
    }

    /// Whether this is a call of `Future::poll`, which the machine makes.
    fn is_poll(self, site: &Site, value: Value) -> bool {
        let (Target::Method { name, .. } | Target::Associated { name, .. }) = site.target else { return false };
        self.head(value) == head::PIN && self.tables.name(name) == "poll" && self.has_trait(value, "Future")
    }
}

impl Rs<'_, '_> {
    /// Refuses a method, by the type that lacks it.
    pub(super) fn lacks<T>(&self, value: Value, name: &str) -> Step<T> {
        let memory = self.memory();
        match memory.declaration(memory.peeled(value)) {
            _ if memory.head(memory.peeled(value)) == head::UNDECIDED => unstated("the type of this value"),
            own => refuse(format!("`{name}` of this `{}`", own.name)),
        }
    }

    /// Calls a method whose receiver has been adjusted already, or is an argument.
    pub(super) fn dispatch(&mut self, number: u32, arguments: &[Value]) -> Step {
        let (site, memory) = (&self.tables.sites[number as usize], self.memory());
        if let (true, &[pin, cx]) = (memory.is_poll(site, arguments[0]), arguments) {
            return self.poll(pin, cx);
        }
        match memory.best(memory.taking_at(site, arguments[0]), Some(site), arguments, 1)? {
            Some(function) => self.invoke(function, arguments, Some(Told(Some(site), self.tables.unknown()))),
            None => {
                let place = self.cell(arguments[0]);
                self.probe(place, Operation::Method, number, &arguments[1..])
            }
        }
    }

    /// Calls a method of one of the libraries' traits, if the first argument has it.
    pub(super) fn call_trait(&mut self, name: &str, arguments: &[Value]) -> Option<Step> {
        let memory = self.memory();
        memory
            .best(memory.of_trait(arguments[0], name), None, arguments, 1)
            .transpose()
            .map(|own| self.invoke(own?, arguments, None))
    }

    pub(super) fn call_associated(
        &mut self,
        name: u32,
        of_trait: Option<u32>,
        arguments: &[Value],
        told: Told,
    ) -> Step {
        let (memory, head, title) = (self.memory(), self.tables.ty(told.1).head, self.tables.name(name));
        // The `impl` by which any type is made from itself leads back here.
        let is_wanted = |own: &&Method| {
            (of_trait.is_none() || own.of_trait == of_trait)
                && !(title == "from" && own.rank == Rank::Blanket && own.owner.wrappers.is_empty())
        };
        let candidates = Candidates::from_iter(
            self.tables
                .methods_named(name)
                .iter()
                .filter(is_wanted)
                .filter(|own| memory.type_fits(head, &own.owner, 0)),
        );
        let position = usize::from(candidates.first().is_some_and(|own| own.receiver.is_some()));
        let Some(function) = memory.best(candidates, told.0, arguments, position)? else {
            return refuse(format!("`{}::{title}`", self.tables.declarations[head as usize].name));
        };
        match (title, &self.tables.functions[function as usize].parameters[..], arguments) {
            ("default", [_], []) => self.invoke(function, &[super::calls::type_value(told.1)], None),
            ("from", &[(_, ty)], &[value]) if memory.distance(ty, value) == 2 => refuse(format!(
                "`{}::from` of this `{}`",
                self.tables.declarations[head as usize].name,
                memory.declaration(memory.peeled(value)).name
            )),
            _ => self.invoke(function, arguments, Some(told)),
        }
    }

    /// Looks for a method at a place, by value and then by reference, and then behind it, as rustc does.
    pub(super) fn probe(&mut self, mut place: Place, operation: Operation, number: u32, arguments: &[Value]) -> Step {
        let (site, first) = (&self.tables.sites[number as usize], self.load(place));
        let (Target::Method { name, .. } | Target::Associated { name, .. }) = site.target else {
            return super::unfit("a method");
        };
        // To clone a reference whose type is a parameter is to copy it.
        let mut skips =
            matches!(site.target, Target::Method { is_generic: true, .. }) && self.tables.name(name) == "clone";
        loop {
            let value = self.load(place);
            if let Some((is_moved, only)) = self.memory().found_at(site, place, std::mem::take(&mut skips)) {
                let mut all =
                    SmallVec::<[Value; 4]>::from_elem(if is_moved { self.take(place)? } else { place.into() }, 1);
                all.extend_from_slice(arguments);
                return match only {
                    _ if operation == Operation::Receiver => Flow::give(all[0]),
                    Some(function) => self.invoke(function, &all, Some(Told(Some(site), self.tables.unknown()))),
                    None => self.dispatch(number, &all),
                };
            }
            if self.tables.name(name) == "clone" && self.memory().head(value) == head::CALLABLE {
                return self.clone_closure(value);
            }
            let Some(next) = self.behind(place) else {
                let name = self.tables.name(name);
                let subject = match [first, value].map(|own| self.memory().head(self.memory().peeled(own))) {
                    [head::BOX, _] | [_, head::UNDECIDED] => value,
                    _ => first,
                };
                return self
                    .again_behind(place, operation, number, arguments)
                    .unwrap_or_else(|| self.lacks(subject, name));
            };
            place = next;
        }
    }

    /// Whether a method would take what is in a place, or in its box, by value.
    pub(super) fn is_taken_by(&self, number: u32, place: Place) -> bool {
        let (site, memory, value) = (&self.tables.sites[number as usize], self.memory(), self.load(place));
        match memory.target(value).filter(|_| memory.head(value) == head::BOX) {
            _ if !memory.taking_at(site, value).is_empty() => !memory.is_copy(value),
            Some(inner) => memory.taking_at(site, place.into()).is_empty() && self.is_taken_by(number, inner),
            None => false,
        }
    }

    /// What a place leads to, if the machine knows that without calling `deref`.
    pub(super) fn behind(&mut self, place: Place) -> Option<Place> {
        let (memory, value) = (self.memory(), self.load(place));
        match (value, memory.parts(value)) {
            (Value::Ref(own), Some((variant::VEC | variant::ARRAY, items))) => {
                Some(self.slice(Place(own, 0), items.len()))
            }
            (Value::Ref(own), Some((variant::STRING, _))) => Some(Place(own, 0)),
            _ => memory.target(value),
        }
    }

    /// Calls `deref`, if what is in a place has it, and goes on with an operation there.
    pub(super) fn again_behind(
        &mut self,
        place: Place,
        operation: Operation,
        number: u32,
        rest: &[Value],
    ) -> Option<Step> {
        self.call_then("deref", &[place.into()], operation, number, rest)
    }

    pub(super) fn call_then(
        &mut self,
        name: &str,
        arguments: &[Value],
        operation: Operation,
        number: u32,
        rest: &[Value],
    ) -> Option<Step> {
        if self.memory().of_trait(arguments[0], name).is_empty() {
            return None;
        }
        self.then(&BEHIND, (SEEKING.iter().position(|&own| own == operation)?, number as usize, rest));
        self.call_trait(name, arguments)
    }
}
