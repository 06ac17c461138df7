//! Rust's types and values.

use super::Rust;
use crate::native::emit::language::{Data, Literal, Operation};
use crate::native::emit::text::{braced, listed};
use crate::native::emit::walk::{Code, Field, Result, Writer};
use crate::syntax::Builtin;
use crate::types::{
    BOOL, BOX, CHANNEL, COROUTINE, Concrete, EVENT, Head, INT, IO, LIST, LOCK, NOTIFY, STRING, TASK, VOID,
};

/// Whether a struct is of the kind that `ok` and `err` make, and that awaiting a handle gives.
fn is_tagged(ty: &Concrete) -> bool {
    matches!(&ty.head, Head::Struct(names) if **names == ["type", "value"]) && ty.arguments[0].is(STRING)
}

fn declaration(name: &str, fields: &[Field], types: &[String], is_plain: bool) -> String {
    let members = listed(fields.iter().zip(types), |(field, ty)| format!("{}: {ty}", field.name));
    let declaration = format!("#[derive(Clone)]\nstruct {name} {{ {members} }}");
    if !is_plain {
        return declaration;
    }
    let entries = listed(fields, |field| format!("({}, &self.{})", field.key, field.name));
    let json = braced("fn json(&self) -> String", &format!("json_object(&[{entries}])"));
    format!("{declaration}\n\n{}", braced(&format!("impl Data for {name}"), &json))
}

impl Data for Rust {
    fn spell(&self, w: &mut Writer, ty: &Concrete, arguments: &[String]) -> Result<String> {
        Ok(match ty.head {
            Head::Function => {
                let (result, parameters) = arguments.split_last().expect("a function type has a result");
                format!("Arc<dyn Fn({}) -> Result<{result}> + Send + Sync>", parameters.join(", "))
            }
            Head::Struct(_) if is_tagged(ty) => format!("Tagged<{}>", arguments[1]),
            Head::Struct(_) => w.declare_struct(ty, |name, fields| declaration(name, fields, arguments, ty.is_plain())),
            Head::Named(VOID) => "()".into(),
            Head::Named(INT) => "i64".into(),
            Head::Named(STRING) => "String".into(),
            Head::Named(BOX) => format!("Arc<Shared<{}>>", arguments[0]),
            Head::Named(name @ (BOOL | LOCK | EVENT | NOTIFY)) => name.into(),
            Head::Named(name @ (LIST | COROUTINE | TASK | IO | CHANNEL)) => format!("{name}<{}>", arguments[0]),
            Head::Named(name) => return w.lacks(name),
        })
    }

    fn literal(&self, literal: Literal) -> String {
        match literal {
            Literal::Void => "()".into(),
            Literal::Bool(value) => value.to_string(),
            Literal::Int(value) if i32::try_from(value).is_err() => format!("{value}_i64"),
            Literal::Int(value) => value.to_string(),
            Literal::String(quoted) => format!("String::from({quoted})"),
        }
    }

    fn builtin(&self, w: &mut Writer, builtin: Builtin, operands: &[Code], ty: &Concrete) -> Result<Code> {
        use Builtin::*;
        let template = match builtin {
            Add => "checked(i64::checked_add($0, $1))",
            Subtract => "checked(i64::checked_sub($0, $1))",
            Multiply => "checked(i64::checked_mul($0, $1))",
            Quotient => "checked(i64::checked_div($0, $1))",
            Remainder => "remainder($0, $1)",
            FloorQuotient => "floor_quotient($0, $1)",
            Modulo => "modulo($0, $1)",
            ExactQuotient => "exact_quotient($0, $1)",
            Equal if operands[0].ty.is(STRING) => "@0 == @1",
            Equal => "@0.json() == @1.json()",
            ToString => "$0.to_string()",
            Format => "String::from(if $0 { \"True\" } else { \"False\" })",
            StringAppend => "$0 + &@1",
            List => "List::<$I>::of([$*])",
            Cons => "List::cons($0, &@1)",
            Car => "@0.at(0)",
            Cdr => "@0.rest()",
            IsEmpty => "@0.len() == 0",
            Length if operands[0].ty.is(STRING) => "length_of(&@0)",
            Length => "@0.len()",
            ListRef => "@0.at($1)",
            ListSet => "@0.set($1, $2)",
            Append => "@0.push($1)",
            Box => "Shared::<$I>::new($0)",
            Print => "output(&@0)",
            _ => return w.usual_builtin(builtin, operands, ty),
        };
        w.fill(template, operands, ty)
    }

    fn operation(&self, w: &mut Writer, operation: Operation, operands: &[Code], ty: &Concrete) -> Result<Code> {
        let template = match operation {
            Operation::And => "$0 && $1",
            Operation::Or => "$0 || $1",
            Operation::ReadCell => "@0.get()",
            Operation::Caught => "$0.value::<$T>()",
            Operation::Snapshot => "@0.snapshot()",
            Operation::Record => "record(&@0, $1)",
            Operation::Concatenate => "@0.items().collect::<String>()",
            _ => return operation.refuse(w),
        };
        w.fill(template, operands, ty)
    }

    fn structure(&self, w: &mut Writer, fields: Vec<(Field, Code)>, ty: &Concrete) -> Result<Code> {
        let (whole, each) = if is_tagged(ty) { ("<$T>::new($*)", "$0") } else { ("($T { $* })", "$1: $0") };
        w.fill_fields(whole, each, fields, ty)
    }

    fn field(&self, w: &mut Writer, holder: Code, field: &Field) -> Result<Code> {
        let template = match field.key.as_str() {
            "\"type\"" if is_tagged(&holder.ty) => "@0.tag.clone()",
            "\"value\"" if is_tagged(&holder.ty) => "@0.value()",
            _ => "@0.$1.clone()",
        };
        w.fill_field(template, holder, field)
    }
}
