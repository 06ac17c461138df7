//! Getting, setting and defining properties.

use super::objects::{
    ACCESSOR, CLOSED, CONFIGURABLE, ENUMERABLE, FILLED, Kind, PARTIAL, PROPERTIES, USUAL, WRITABLE, flags_of,
};
use super::{Js, NULL, number_text};
use crate::rules;
use crate::syntax::javascript::{GETTER, HIDDEN, Known, Makes, Name, Role, SETTER};
use crate::tower::real::{refuse, refuse_with};
use crate::tower::{Flow, Step, Value};

/// The greatest index of an array. A key up to it is kept as a number.
const LAST_INDEX: i64 = u32::MAX as i64 - 1;
const LONGEST_ARRAY: usize = 1 << 22;

/// What an assignment does if it is not allowed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Failing {
    Quietly,
    Throws,
    /// It gives whether it was allowed, in place of its value.
    Says,
}

rules! {
    /// A setter has run, and the assignment gives its own value.
    ASSIGNED = "assigned", Local, |m, result: Value| { m.input.and(Ok(result)).map(Flow::Give).map_err(Into::into) }
}

impl Js<'_, '_> {
    /// A primitive as a key, in the one form that it has. An object has none yet.
    #[inline]
    pub(super) fn key(&mut self, value: Value) -> Step<Option<Value>> {
        let objects = self.objects();
        let index = |text: &str| {
            let is_canonical =
                text.starts_with(|c: char| c.is_ascii_digit()) && (text == "0" || !text.starts_with('0'));
            is_canonical.then(|| text.parse().ok().filter(|&own| own <= LAST_INDEX)).flatten().map(Value::Int)
        };
        let literal = |text: &str| objects.system.code.constants.literals.get(text).map(|&own| Value::Literal(own));
        Ok(Some(match (value, objects.text(value)) {
            (Value::Int(0..=LAST_INDEX), _) => value,
            (Value::Literal(_), Some(text)) => index(text).unwrap_or(value),
            (_, Some(text)) => index(text).or_else(|| literal(text)).unwrap_or(value),
            _ if objects.kind(value) == Some(Kind::Symbol) => value,
            _ => {
                let Some(text) = self.primitive_text(value).map(String::from) else { return Ok(None) };
                return self.new_text(text).and_then(|text| self.key(text));
            }
        }))
    }

    pub(super) fn plain_key(&mut self, value: Value) -> Step<Value> {
        self.key(value)?.map_or_else(|| refuse("an object as the key of a property here"), Ok)
    }

    pub(super) fn key_text(&self, key: Value) -> String {
        let objects = self.objects();
        let description = || objects.named(key, "_description").and_then(|own| objects.text(own)).unwrap_or_default();
        self.primitive_text(key).map_or_else(|| format!("Symbol({})", description()), String::from)
    }

    /// The flags and the value of an own property.
    #[inline]
    pub(super) fn own(&mut self, holder: Value, key: Value) -> Step<Option<(i64, Value)>> {
        let objects = self.objects();
        let is_length = key == objects.name(Name::Length);
        let Some(parts) = objects.parts(holder) else { return self.own_of_string(holder, key, is_length) };
        if let Some(place) = objects.place(parts, key, false) {
            return Ok(Some((flags_of(&parts.properties[place]), parts.properties[place][1])));
        }
        match (parts.kind(), key) {
            (Kind::Array, Value::Int(index)) => {
                let item = self.list(holder)?.get(index as usize).filter(|&&item| item != Value::Unset);
                return Ok(item.map(|&item| (parts.item_flags(), item)));
            }
            (Kind::Array, _) if is_length => {
                return Ok(Some((parts.item_flags() & WRITABLE, Value::Int(self.list(holder)?.len() as i64))));
            }
            (Kind::Function, _) if parts.state & FILLED == 0 => return self.own_of_function(holder, key),
            _ => {}
        }
        if matches!(holder, Value::Frozen(_))
            && let Some(lacks) = objects.hidden(holder, objects.name(Name::Lacks)).and_then(|own| objects.text(own))
            && let Some(name) = objects.text(key).filter(|name| has_word(lacks, name) || has_word(lacks, "*"))
        {
            let advice = objects.named(holder, "_advice").and_then(|own| objects.text(own));
            return refuse_with(&format!("the built-in `{name}`"), advice.unwrap_or_default());
        }
        Ok(None)
    }

    fn own_of_string(&mut self, holder: Value, key: Value, is_length: bool) -> Step<Option<(i64, Value)>> {
        let Some(length) = self.objects().text(holder).map(super::strings::length) else { return Ok(None) };
        match key {
            Value::Int(at) if (at as usize) < length => Ok(Some((ENUMERABLE, self.substring(holder, at, at + 1)?))),
            _ => Ok(is_length.then_some((0, Value::Int(length as i64)))),
        }
    }

    fn own_of_function(&mut self, function: Value, key: Value) -> Step<Option<(i64, Value)>> {
        let objects = self.objects();
        let Some(shape) = objects.shape(function) else { return Ok(None) };
        if key == objects.name(Name::Prototype) && (shape.role == Role::Plain || shape.makes != Makes::Result) {
            self.fill(function)?;
            return self.own(function, key);
        }
        Ok(match key {
            _ if key == objects.name(Name::Length) => Some((CONFIGURABLE, Value::Int(shape.length as i64))),
            _ if key == objects.name(Name::Title) => Some((CONFIGURABLE, self.new_text(shape.name.clone())?)),
            _ => None,
        })
    }

    /// Gives a function the properties that it has had only in name.
    pub(super) fn fill(&mut self, function: Value) -> Step<()> {
        let objects = self.objects();
        let is_filled = objects.parts(function).is_some_and(|own| own.state & FILLED != 0);
        let Some(shape) = objects.shape(function).filter(|_| !is_filled) else { return Ok(()) };
        let (role, length, title) = (shape.role, Value::Int(shape.length as i64), shape.name.clone());
        let [length_key, title_key, prototype_key, constructor] =
            [Name::Length, Name::Title, Name::Prototype, Name::Constructor].map(|name| objects.name(name));
        let title = self.new_text(title)?;
        self.flag(function, FILLED)?;
        self.define(function, length_key, length, CONFIGURABLE)?;
        self.define(function, title_key, title, CONFIGURABLE)?;
        if role != Role::Method {
            let prototype = self.new_object(Value::Void, Kind::Plain as i64, Value::Void);
            self.define(prototype, constructor, function, WRITABLE | CONFIGURABLE)?;
            self.define(function, prototype_key, prototype, if role == Role::Plain { WRITABLE } else { 0 })?;
        }
        Ok(())
    }

    /// The nearest property with a key, and who has it.
    #[inline]
    pub(super) fn find(&mut self, mut holder: Value, key: Value) -> Step<Option<(Value, i64, Value)>> {
        while holder != NULL {
            if let Some((flags, value)) = self.own(holder, key)? {
                return Ok(Some((holder, flags, value)));
            }
            holder = self.objects().prototype_of(holder);
        }
        Ok(None)
    }

    pub(super) fn get(&mut self, holder: Value, key: Value, receiver: Value) -> Step {
        if matches!(holder, Value::Void | NULL) {
            let (holder, key) = (self.key_text(holder), self.key_text(key));
            return self.type_error(format!("Cannot read properties of {holder} (reading '{key}')"));
        }
        let found = self.find(holder, key)?;
        found.map_or(Flow::DONE, |(_, flags, value)| self.read(flags, value, receiver))
    }

    pub(super) fn read(&mut self, flags: i64, value: Value, receiver: Value) -> Step {
        match flags & ACCESSOR {
            0 => Flow::give(value),
            _ if self.list(value)?[0] == Value::Void => Flow::DONE,
            _ => self.call(self.list(value)?[0], receiver, &[]),
        }
    }

    pub(super) fn set(&mut self, holder: Value, key: Value, value: Value, receiver: Value, failing: Failing) -> Step {
        if matches!(holder, Value::Void | NULL) {
            let (holder, key) = (self.key_text(holder), self.key_text(key));
            return self.type_error(format!("Cannot set properties of {holder} (setting '{key}')"));
        }
        let result = if failing == Failing::Says { Value::Bool(true) } else { value };
        let flags = match self.find(holder, key)? {
            Some((_, flags, pair)) if flags & ACCESSOR != 0 && self.list(pair)?[1] != Value::Void => {
                return self.call_setter(pair, receiver, value, result);
            }
            Some((_, flags, _)) if flags & WRITABLE == 0 => None,
            Some((owner, flags, _)) if owner == receiver => Some(flags),
            _ => match if receiver == holder { None } else { self.own(receiver, key)? } {
                Some((flags, _)) => Some(flags).filter(|flags| flags & WRITABLE != 0),
                None => self.objects().parts(receiver).filter(|own| own.state & CLOSED == 0).map(|_| USUAL),
            },
        };
        match (flags.filter(|_| self.objects().is_object(receiver)), failing) {
            (Some(flags), _) => self.define(receiver, key, value, flags).map(|()| Flow::Give(result)),
            (None, Failing::Throws) => self.defer(Known::CannotSet, &[receiver, key]),
            (None, _) => Flow::give(if failing == Failing::Says { Value::Bool(false) } else { value }),
        }
    }

    pub(super) fn call_setter(&mut self, pair: Value, receiver: Value, value: Value, result: Value) -> Step {
        self.then(&ASSIGNED, result);
        self.call(self.list(pair)?[1], receiver, &[value])
    }

    /// Makes or replaces an own property. A getter or a setter joins the other half of an accessor.
    pub(super) fn define(&mut self, holder: Value, key: Value, mut value: Value, mut flags: i64) -> Step<()> {
        if flags & HIDDEN == 0 {
            self.fill(holder)?;
        }
        let objects = self.objects();
        let Some(parts) = objects.parts(holder) else { return super::unfit("an object") };
        let is_length = key == objects.name(Name::Length);
        if matches!(holder, Value::Frozen(_)) && flags & HIDDEN == 0 {
            // The libraries take a hole in an array for `undefined`.
            if let Value::Int(_) = key {
                return refuse("giving a built-in object an item");
            } else if objects.text(value).is_none() && objects.named(holder, "_holdsText").is_some() {
                let text = self.primitive_text(value).map(String::from);
                let text =
                    text.map_or_else(|| refuse("an object in place of this string"), |own| self.new_text(own))?;
                return self.define(holder, key, text, flags);
            }
        }
        if parts.kind() == Kind::Array && flags & HIDDEN == 0 && (is_length || matches!(key, Value::Int(_))) {
            let is_usual = flags == parts.item_flags() & if is_length { WRITABLE } else { USUAL };
            return if is_usual {
                self.define_item(holder, key, value)
            } else {
                refuse("such flags on an array's item")
            };
        }
        let place = objects.place(parts, key, flags & HIDDEN != 0);
        if flags & (GETTER | SETTER) != 0 {
            let earlier = place.map(|place| parts.properties[place]).filter(|own| flags_of(own) & ACCESSOR != 0);
            let mut pair = earlier.map_or(Ok(vec![Value::Void; 2]), |own| self.list(own[1]).map(<[_]>::to_vec))?;
            pair[usize::from(flags & SETTER != 0)] = value;
            (value, flags) = (self.new_array(pair), flags & !(GETTER | SETTER | WRITABLE) | ACCESSOR);
        }
        let (fields, property) = (self.fields_mut(holder)?, [key, value, Value::Int(flags)]);
        match place {
            Some(place) => fields[PROPERTIES + 3 * place..][..3].copy_from_slice(&property),
            None => fields.extend(property),
        }
        Ok(())
    }

    fn define_item(&mut self, array: Value, key: Value, value: Value) -> Step<()> {
        let is_sealed = self.objects().parts(array).is_some_and(|own| own.state & CLOSED != 0);
        let items = self.items_mut(array)?;
        match (key, value) {
            (Value::Int(index), _) if (index as usize) < LONGEST_ARRAY => {
                items.resize(items.len().max(index as usize + 1), Value::Unset);
                items[index as usize] = value;
            }
            (Value::Literal(_), Value::Int(length @ 0..)) if (length as usize) < LONGEST_ARRAY && !is_sealed => {
                items.resize(length as usize, Value::Unset);
            }
            _ => return refuse("this length of an array"),
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, holder: Value, key: Value, is_hidden: bool) -> Step {
        if !is_hidden {
            self.fill(holder)?;
        }
        let objects = self.objects();
        let Some(parts) = objects.parts(holder) else { return Flow::DONE };
        match (objects.place(parts, key, is_hidden), key) {
            (Some(place), _) => _ = self.fields_mut(holder)?.drain(PROPERTIES + 3 * place..PROPERTIES + 3 * place + 3),
            (_, Value::Int(index)) if parts.kind() == Kind::Array => {
                self.items_mut(holder)?.get_mut(index as usize).into_iter().for_each(|item| *item = Value::Unset)
            }
            _ => {}
        }
        Flow::DONE
    }

    /// The own keys: indexes in order, and then strings and symbols as they were added.
    pub(super) fn keys(&mut self, holder: Value) -> Step {
        self.fill(holder)?;
        let (objects, mut keys) = (self.objects(), Vec::new());
        if let Some(items) = objects.items(holder) {
            keys.extend((0..).zip(items).filter(|(_, item)| **item != Value::Unset).map(|(at, _)| Value::Int(at)));
            keys.push(objects.name(Name::Length));
        } else if let Some(text) = objects.text(holder) {
            keys.extend((0..super::strings::length(text) as i64).map(Value::Int).chain([objects.name(Name::Length)]));
        }
        if let Some(parts) = objects.parts(holder) {
            if parts.state & PARTIAL != 0 {
                return refuse("listing the members of this built-in object");
            }
            keys.extend(parts.properties.iter().filter(|own| flags_of(own) & HIDDEN == 0).map(|own| own[0]));
        }
        keys.sort_by_key(
            |&key| if let Value::Int(at) = key { at } else { i64::MAX - i64::from(objects.text(key).is_some()) },
        );
        for key in &mut keys {
            if let Value::Int(index) = *key {
                *key = self.new_text(number_text(index as f64))?;
            }
        }
        Flow::give(self.new_array(keys))
    }
}

fn has_word(words: &str, word: &str) -> bool {
    let is_edge = |c: Option<char>| c.is_none_or(char::is_whitespace);
    let is_whole =
        |at: usize| is_edge(words[..at].chars().next_back()) && is_edge(words[at + word.len()..].chars().next());
    !word.is_empty() && words.match_indices(word).any(|(at, _)| is_whole(at))
}
