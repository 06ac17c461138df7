//! C#'s types and values.

use super::{CSharp, declaration};
use crate::native::emit::language::{Data, Literal, Operation};
use crate::native::emit::text::listed;
use crate::native::emit::walk::{Code, Field, Result, Writer};
use crate::syntax::Builtin;
use crate::types::{BOOL, BOX, CHANNEL, Concrete, EVENT, Head, INT, LIST, LOCK, NOTIFY, STRING, TASK, VOID};

fn record(name: &str, fields: &[Field], types: &[String], is_plain: bool) -> String {
    let head =
        format!("record {name}({})", listed(fields.iter().zip(types), |(field, ty)| format!("{ty} {}", field.name)));
    if !is_plain {
        return head + ";";
    }
    let entries = listed(fields, |field| format!("({}, {})", field.key, field.name));
    declaration(&format!("{head} : IFields"), &format!("public (string, object)[] Fields() => [{entries}];"))
}

impl Data for CSharp {
    fn spell(&self, w: &mut Writer, ty: &Concrete, arguments: &[String]) -> Result<String> {
        let generic = |name: &str| format!("{name}<{}>", arguments.join(", "));
        Ok(match ty.head {
            Head::Function => generic("Func"),
            Head::Struct(_) => w.declare_struct(ty, |name, fields| record(name, fields, arguments, ty.is_plain())),
            Head::Named(VOID) => "Unit".into(),
            Head::Named(INT) => "long".into(),
            Head::Named(name @ (BOOL | STRING | NOTIFY)) => name.into(),
            Head::Named(name @ (LIST | TASK | CHANNEL)) => generic(name),
            Head::Named(BOX) => generic("Shared"),
            Head::Named(LOCK) => "SemaphoreSlim".into(),
            Head::Named(EVENT) => "TaskCompletionSource<Unit>".into(),
            Head::Named(name) => return w.lacks(name),
        })
    }

    fn literal(&self, literal: Literal) -> String {
        match literal {
            Literal::Void => "default(Unit)".into(),
            Literal::Bool(value) => value.to_string(),
            Literal::Int(value) => format!("{value}L"),
            Literal::String(quoted) => quoted.into(),
        }
    }

    fn builtin(&self, w: &mut Writer, builtin: Builtin, operands: &[Code], ty: &Concrete) -> Result<Code> {
        use Builtin::*;
        let template = match builtin {
            Add => "Checked((Int128)$0 + $1)",
            Subtract => "Checked((Int128)$0 - $1)",
            Multiply => "Checked((Int128)$0 * $1)",
            Quotient => "Quotient($0, $1)",
            Remainder => "Remainder($0, $1)",
            FloorQuotient => "FloorQuotient($0, $1)",
            Modulo => "Modulo($0, $1)",
            ExactQuotient => "ExactQuotient($0, $1)",
            Equal if operands[0].ty.is(STRING) => "$0 == $1",
            Equal => "Json($0) == Json($1)",
            ToString if operands[0].ty.is(BOOL) => "$0 ? \"true\" : \"false\"",
            ToString => "Show($0)",
            List => "new $T([$*])",
            Cons => "Cons($0, $1)",
            Car => "ItemAt($0, 0)",
            Cdr => "RestOf($0)",
            IsEmpty => "Length($0) == 0",
            Length if operands[0].ty.is(STRING) => "$0.EnumerateRunes().LongCount()",
            Length => "Length($0)",
            ListRef => "ItemAt($0, $1)",
            ListSet => "SetItem($0, $1, $2)",
            Append => "Append($0, $1)",
            Box => "new $T($0)",
            Unbox => "Read($0)",
            SetBox => "$0.Set($1)",
            Print => "Output($0)",
            _ => return w.usual_builtin(builtin, operands, ty),
        };
        w.fill(template, operands, ty)
    }

    fn operation(&self, w: &mut Writer, operation: Operation, operands: &[Code], ty: &Concrete) -> Result<Code> {
        let template = match operation {
            Operation::And => "$0 && $1",
            Operation::Or => "$0 || $1",
            Operation::ReadCell => "Read($0)",
            Operation::Caught => "Caught<$T>($0)",
            Operation::Snapshot => "Snapshot($0)",
            Operation::Record => "Record($0, $1)",
            Operation::Concatenate => "string.Concat(Items($0))",
            _ => return operation.refuse(w),
        };
        w.fill(template, operands, ty)
    }

    fn structure(&self, w: &mut Writer, fields: Vec<(Field, Code)>, ty: &Concrete) -> Result<Code> {
        w.fill_fields("new $T($*)", "$0", fields, ty)
    }

    fn field(&self, w: &mut Writer, holder: Code, field: &Field) -> Result<Code> {
        w.fill_field("$0.$1", holder, field)
    }
}
