//! Types as text.

use super::store::{ANSWERS, AWAITABLE, Bound, Head, Member, OPTIONAL, Shape, Store, Type};

/// Parts of one type after which the rest is left out.
const MOST_PARTS: usize = 200;

/// Writes types, with the same letter for the same variable in all of them.
pub(super) struct Writer<'s> {
    store: &'s Store,
    /// The type that a call of an async function gives.
    call: &'static str,
    variables: Vec<Type>,
    parts_left: usize,
}

impl<'s> Writer<'s> {
    pub fn new(store: &'s Store, call: &'static str) -> Self {
        Self { store, call, variables: Vec::new(), parts_left: 0 }
    }

    /// A type, with what is known about its variables.
    pub fn write(&mut self, ty: Type) -> String {
        self.parts_left = MOST_PARTS;
        if let Shape::Variable(bound) = &self.store[self.store.root(ty)].shape
            && let Some(description) = self.bound(bound)
        {
            return description;
        }
        let mut next = self.variables.len();
        let text = self.part(ty);
        let mut clauses = Vec::new();
        while let Some(&variable) = self.variables.get(next) {
            if let Shape::Variable(bound) = &self.store[variable].shape {
                clauses.extend(self.bound(bound).map(|bound| format!("{}: {bound}", letter(next))));
            }
            next += 1;
        }
        if clauses.is_empty() { text } else { format!("{text} where {}", clauses.join(", ")) }
    }

    fn bound(&mut self, bound: &Bound) -> Option<String> {
        let (mut fields, mut contents) = (Vec::new(), None);
        for (member, &ty) in bound.members.iter().take(MOST_PARTS) {
            match member {
                Member::Field(name) => fields.push(format!("{}: {}", name.escape_debug(), self.part(ty))),
                Member::Resumed => return Some(format!("Resumable<{}>", self.part(ty))),
                Member::Gathered => return Some(format!("Awaitable<{0}> | List<Awaitable<{0}>>", self.part(ty))),
                Member::Waited | Member::Item | Member::Element => contents = Some(ty),
                Member::Key => {}
                _ if bound.among.as_ref().is_some_and(|heads| heads.len() < AWAITABLE.len()) => {}
                _ => return Some(format!("Awaitable<{}>", self.part(ty))),
            }
        }
        match &bound.among {
            _ if !fields.is_empty() => Some(format!("{{{}, ..}}", fields.join(", "))),
            Some(heads) if bound.plain && heads.len() > 3 => Some("plain data".into()),
            heads => heads.as_ref().map(|heads| {
                heads.join(" | ") + &contents.map_or(String::new(), |ty| format!(" of {}", self.part(ty)))
            }),
        }
    }

    fn list(&mut self, types: &[Type]) -> String {
        types.iter().take(MOST_PARTS).map(|&ty| self.part(ty)).collect::<Vec<_>>().join(", ")
    }

    fn part(&mut self, ty: Type) -> String {
        let Some(left) = self.parts_left.checked_sub(1) else { return "…".into() };
        self.parts_left = left;
        let (store, ty) = (self.store, self.store.root(ty));
        match &store[ty].shape {
            Shape::Known(Head::Named(OPTIONAL), inner) => self.part(inner[0]).trim_end_matches('?').to_owned() + "?",
            Shape::Known(Head::Named(name), arguments) if arguments.is_empty() => (*name).into(),
            Shape::Known(Head::Named(name), arguments) => format!("{name}<{}>", self.list(arguments)),
            Shape::Known(Head::Struct(names), types) => {
                let field = |(name, &ty): (&String, _)| format!("{}: {}", name.escape_debug(), self.part(ty));
                format!("{{{}}}", names.iter().zip(&**types).take(MOST_PARTS).map(field).collect::<Vec<_>>().join(", "))
            }
            Shape::Known(Head::Function, arguments) => {
                let result = arguments[arguments.len() - 1];
                let parameters = self.list(&arguments[ANSWERS..arguments.len() - 1]);
                match store.view(result) {
                    Some((name, &[value])) if name == self.call => {
                        format!("async fn({parameters}) -> {}", self.part(value))
                    }
                    _ => format!("fn({parameters}) -> {}", self.part(result)),
                }
            }
            _ => letter(self.variables.iter().position(|&known| known == ty).unwrap_or_else(|| {
                self.variables.push(ty);
                self.variables.len() - 1
            })),
        }
    }
}

fn letter(index: usize) -> String {
    if index < 26 { char::from(b'a' + index as u8).into() } else { format!("t{index}") }
}
