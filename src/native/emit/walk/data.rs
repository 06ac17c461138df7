//! Literals, structs, and the names of types.

use super::code::{Code, Weight};
use super::{Emitter, Result};
use crate::native::emit::text::Lines;
use crate::syntax::Expr;
use crate::types::{BOOL, Concrete, Head, INT, STRING, VOID};

/// The type of code that is not a value of the program, such as a Rust future. Its variables go without a type.
pub(super) const NATIVE: &str = "native";

pub(super) fn simple(name: &'static str) -> Concrete {
    Concrete::named(name, &[])
}

/// A word or a literal to put into a template.
pub(super) fn word(text: impl Into<String>) -> Code {
    Code::new(text, &simple(NATIVE), Weight::Constant)
}

fn field_names(ty: &Concrete) -> &[String] {
    if let Head::Struct(names) = &ty.head { names } else { &[] }
}

impl<'a> Emitter<'a> {
    fn literal(&self, key: &str, text: &str, ty: &'static str) -> Result<Code> {
        Ok(Code::new(self.text(key, &[text])?, &simple(ty), Weight::Constant))
    }

    pub(super) fn void(&self) -> Result<Code> {
        self.literal("void", "", VOID)
    }

    pub(super) fn boolean(&self, value: bool) -> Result<Code> {
        self.literal(&value.to_string(), "", BOOL)
    }

    pub(super) fn integer(&self, value: i64) -> Result<Code> {
        let is_big = i32::try_from(value).is_err() && self.has("big integer");
        self.literal(if is_big { "big integer" } else { "integer" }, &value.to_string(), INT)
    }

    pub(super) fn string(&self, value: &str) -> Result<Code> {
        let place = self.quote(value);
        let mut code = self.literal("string", &place, STRING)?;
        code.place = place;
        Ok(code)
    }

    /// A string literal on one line, in which nothing can end the string or be mistaken for other text.
    fn quote(&self, value: &str) -> String {
        let escape = |c: char| match c {
            '"' | '\\' | '\n' | '\t' => c.escape_default().to_string(),
            ' '..='~' => c.to_string(),
            _ => (self.host.escape)(c),
        };
        format!("\"{}\"", value.chars().map(escape).collect::<String>())
    }

    /// Whether a struct is of the kind that `ok` and `err` make, and the target has a type of its own for that.
    fn is_tagged(&self, ty: &Concrete) -> bool {
        self.has("tagged") && field_names(ty) == ["type", "value"] && ty.arguments[0].is(STRING)
    }

    /// How the target writes a type. It is empty where the target has none.
    pub(super) fn spell(&mut self, ty: &Concrete) -> Result<String> {
        if !self.host.typed || ty.is(NATIVE) {
            return Ok(String::new());
        }
        if let Some(name) = self.structs.get(ty) {
            return Ok(name.clone());
        }
        let parts = ty.arguments.iter().map(|part| self.spell(part)).collect::<Result<Vec<_>>>()?;
        match (&ty.head, &parts[..]) {
            (Head::Function, [parameters @ .., result]) => {
                let passed = parameters.iter().zip(&*ty.arguments).map(|(spelled, ty)| self.as_parameter(spelled, ty));
                let parameters = passed.collect::<Result<Vec<_>>>()?.join(", ");
                self.text("type function", &[&parameters, result, &parts.join(", ")])
            }
            (Head::Struct(_), [_, value]) if self.is_tagged(ty) => self.text("type tagged", &[value]),
            (Head::Struct(_), _) => self.declare_struct(ty, &parts),
            (head, _) => self.text(&format!("type {}", head.name()), &[&parts.join(", ")]),
        }
    }

    /// How the target writes a type, given its usual spelling, where it is a parameter's.
    pub(super) fn as_parameter(&self, spelled: &str, ty: &Concrete) -> Result<String> {
        if ty.head == Head::Function { self.text("passed function", &[spelled]) } else { Ok(spelled.into()) }
    }

    fn declare_struct(&mut self, ty: &Concrete, types: &[String]) -> Result<String> {
        let name = format!("Struct{}", self.structs.len() + 1);
        let (mut fields, mut entries) = (Vec::new(), Vec::new());
        for ((field, key), ty) in self.names.fields(field_names(ty)).iter().zip(field_names(ty)).zip(types) {
            fields.push(self.text("struct field", &[field, ty])?);
            entries.push(self.text("struct entry", &[field, &self.quote(key)])?);
        }
        let key = if ty.is_plain() { "plain struct type" } else { "struct type" };
        let (declaration, ()) = self.aside(|this| {
            this.write_around(
                key,
                &[&name, &fields.join(", "), &entries.join(", ")],
                vec![Lines::of(&fields.join("\n"))],
            )
        })?;
        self.declarations.push(declaration);
        self.structs.insert(ty.clone(), name.clone());
        Ok(name)
    }

    pub(super) fn structure(&mut self, fields: &'a [(String, Expr)], ty: &Concrete) -> Result<Code> {
        let mut values = self.operands(fields.iter().map(|(_, value)| value))?;
        if !fields.is_sorted_by_key(|(name, _)| name) {
            values = self.settle_all(values)?;
        }
        let sorted: std::collections::BTreeMap<_, _> = fields.iter().map(|(name, _)| name).zip(values).collect();
        self.make_struct(sorted.into_values().collect(), ty)
    }

    /// A struct of these values, which are in the order of its type's fields.
    pub(super) fn make_struct(&mut self, values: Vec<Code>, ty: &Concrete) -> Result<Code> {
        if self.is_tagged(ty) {
            return self.operation("tagged", &values, ty);
        }
        let mut parts = Vec::new();
        for ((field, key), value) in self.names.fields(field_names(ty)).into_iter().zip(field_names(ty)).zip(values) {
            parts.push(self.operation("struct part", &[value, word(field), word(self.quote(key))], ty)?);
        }
        self.operation("struct", &parts, ty)
    }

    pub(super) fn field(&mut self, name: &str, owner: Code) -> Result<Code> {
        let (owner_type, owner) = (owner.ty.clone(), self.nestable(owner)?);
        let index = field_names(&owner_type).partition_point(|field| **field < *name);
        let ty = &owner_type.arguments[index];
        if self.is_tagged(&owner_type) {
            return self.operation(&format!("tagged {name}"), &[owner], ty);
        }
        if ty.is(VOID) {
            return self.deliver(owner, &super::Destination::Discard).and_then(|()| self.void());
        }
        let field = self.names.fields(field_names(&owner_type)).swap_remove(index);
        self.operation("field", &[owner, word(field), word(self.quote(name))], ty)
    }
}
