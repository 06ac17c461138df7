//! Arguments that are not simply the parameters in order: those with names, defaults, and the rest.

use super::MapKey;
use crate::syntax::{Passing, Takes};
use crate::tower::code::Unit;
use crate::tower::{Machine, Map, Object, Step, Value, fault};

impl Machine<'_> {
    /// Sorts arguments into those that have no name and those that have.
    pub(super) fn spread(&mut self, ways: &[Option<Passing>], values: &[Value]) -> Step<(Vec<Value>, Map)> {
        let (mut unnamed, mut named) = (Vec::new(), Vec::new());
        for (way, &value) in ways.iter().zip(values) {
            match way {
                None => unnamed.push(value),
                Some(Passing::Named(name)) => named.push((MapKey::Text(name.as_str().into()), value)),
                Some(Passing::Spread) => unnamed.extend(&*self.items(value)?),
                Some(Passing::SpreadNamed) => named.extend(self.map(value, "map")?.clone()),
            }
            self.effects
                .touch(value.reference().filter(|_| matches!(way, Some(Passing::Spread | Passing::SpreadNamed))));
        }
        self.spend_on_bulk(unnamed.len() + named.len());
        let mut by_name = Map::default();
        for (key, value) in named {
            let MapKey::Text(name) = key.clone() else { return fault("the name of an argument must be a string") };
            if by_name.insert(key, value).is_some() {
                return fault(format!("`{name}` is passed twice"));
            }
        }
        Ok((unnamed, by_name))
    }

    /// The value of each parameter.
    pub(super) fn assign(
        &mut self,
        unit: &Unit,
        function: Value,
        unnamed: &[Value],
        mut named: Map,
    ) -> Step<Vec<Value>> {
        if unit.takes.is_empty() && named.is_empty() {
            return Ok(unnamed.to_vec());
        }
        let wrong = |problem: String| fault(format!("{} {problem}", unit.title()));
        let (mut left, mut next_default, mut values) = (unnamed.iter().copied(), unit.captures.len(), Vec::new());
        for (index, (_, name)) in unit.variables[..unit.parameters as usize].iter().enumerate() {
            values.push(match unit.takes.get(index).copied().unwrap_or(Takes::One) {
                Takes::Rest => self.allocate(Object::List(left.by_ref().collect())).into(),
                Takes::NamedRest => self.allocate(Object::Map(std::mem::take(&mut named).into())).into(),
                takes => {
                    next_default += usize::from(takes == Takes::OneOrDefault);
                    match (left.next(), named.shift_remove(&MapKey::Text(name.as_str().into())), self.peek(function)) {
                        (Some(_), Some(_), _) => return wrong(format!("is given `{name}` twice")),
                        (Some(value), ..) | (_, Some(value), _) => value,
                        (.., Some(Object::Closure(_, held))) if takes == Takes::OneOrDefault => held[next_default - 1],
                        _ => return wrong(format!("is given no `{name}`")),
                    }
                }
            });
        }
        match (left.len(), named.first()) {
            (_, Some((MapKey::Text(name), _))) => wrong(format!("has no parameter `{name}`")),
            (0, _) => Ok(values),
            (extra, _) => {
                wrong(format!("takes at most {} without names, but got {}", unnamed.len() - extra, unnamed.len()))
            }
        }
    }
}
