//! Swift's types and values.

use super::Swift;
use crate::native::emit::language::{Data, Literal, Operation};
use crate::native::emit::text::{braced, lines, listed};
use crate::native::emit::walk::{Code, Field, Result, Writer};
use crate::syntax::Builtin;
use crate::types::{BOOL, BOX, CHANNEL, Concrete, EVENT, Head, INT, LIST, LOCK, NOTIFY, STRING, TASK, VOID};

/// How a type is written where it is a parameter's, given its usual spelling.
pub fn as_parameter(spelled: &str, ty: &Concrete) -> String {
    if ty.head == Head::Function { format!("@escaping {spelled}") } else { spelled.into() }
}

fn declaration(name: &str, fields: &[Field], types: &[String], is_plain: bool) -> String {
    let members: Vec<_> = fields.iter().zip(types).map(|(field, ty)| format!("let {}: {ty}", field.name)).collect();
    if !is_plain {
        return braced(&format!("struct {name}"), &members.join("\n"));
    }
    let entries = listed(fields, |field| format!("({}, {})", field.key, field.name));
    let body = lines(&[&members.join("\n"), &format!("var fields: [(String, Any)] {{ [{entries}] }}")]);
    braced(&format!("struct {name}: Fields"), &body)
}

impl Data for Swift {
    fn spell(&self, w: &mut Writer, ty: &Concrete, arguments: &[String]) -> Result<String> {
        let generic = |name: &str| format!("{name}<{}>", arguments.join(", "));
        Ok(match ty.head {
            Head::Function => {
                let (result, parameters) = arguments.split_last().expect("a function type has a result");
                let parameters =
                    listed(parameters.iter().zip(&*ty.arguments), |(spelled, ty)| as_parameter(spelled, ty));
                format!("({parameters}) throws -> {result}")
            }
            Head::Struct(_) => w.declare_struct(ty, |name, fields| declaration(name, fields, arguments, ty.is_plain())),
            Head::Named(VOID) => "Void".into(),
            Head::Named(BOOL) => "Bool".into(),
            Head::Named(INT) => "Int".into(),
            Head::Named(STRING) => "String".into(),
            Head::Named(name @ (LIST | CHANNEL)) => generic(name),
            Head::Named(BOX) => generic("Shared"),
            Head::Named(TASK) => generic("Call"),
            Head::Named(LOCK) => "Permits".into(),
            Head::Named(EVENT | NOTIFY) => "Signal".into(),
            Head::Named(name) => return w.lacks(name),
        })
    }

    fn literal(&self, literal: Literal) -> String {
        match literal {
            Literal::Void => "()".into(),
            Literal::Bool(value) => value.to_string(),
            Literal::Int(value) => value.to_string(),
            Literal::String(quoted) => quoted.into(),
        }
    }

    fn builtin(&self, w: &mut Writer, builtin: Builtin, operands: &[Code], ty: &Concrete) -> Result<Code> {
        use Builtin::*;
        let template = match builtin {
            Add => "checked($0.addingReportingOverflow($1))",
            Subtract => "checked($0.subtractingReportingOverflow($1))",
            Multiply => "checked($0.multipliedReportingOverflow(by: $1))",
            Quotient => "quotientOf($0, $1)",
            Remainder => "remainderOf($0, $1)",
            FloorQuotient => "floorQuotient($0, $1)",
            Modulo => "modulo($0, $1)",
            ExactQuotient => "exactQuotient($0, $1)",
            Equal if operands[0].ty.is(STRING) => "same($0, $1)",
            Equal => "same(json($0), json($1))",
            ToString => "String($0)",
            List => "$T([$*])",
            Cons => "cons($0, $1)",
            Car => "$0.at(0)",
            Cdr => "$0.rest()",
            IsEmpty => "$0.items.isEmpty",
            Length if operands[0].ty.is(STRING) => "$0.unicodeScalars.count",
            Length => "$0.items.count",
            ListRef => "$0.at($1)",
            ListSet => "$0.set($1, $2)",
            Append => "$0.append($1)",
            Box => "$T($0)",
            _ => return w.usual_builtin(builtin, operands, ty),
        };
        w.fill(template, operands, ty)
    }

    fn operation(&self, w: &mut Writer, operation: Operation, operands: &[Code], ty: &Concrete) -> Result<Code> {
        let template = match operation {
            Operation::And => "$0 && $1",
            Operation::Or => "$0 || $1",
            Operation::ReadCell => "$0.get()",
            Operation::Caught => "caught($0, as: $T.self)",
            Operation::Snapshot => "$T($0.items)",
            Operation::Record => "record($0, $1)",
            Operation::Concatenate => "$0.items.joined()",
            _ => return operation.refuse(w),
        };
        w.fill(template, operands, ty)
    }

    fn structure(&self, w: &mut Writer, fields: Vec<(Field, Code)>, ty: &Concrete) -> Result<Code> {
        w.fill_fields("$T($*)", "$1: $0", fields, ty)
    }

    fn field(&self, w: &mut Writer, holder: Code, field: &Field) -> Result<Code> {
        w.fill_field("$0.$1", holder, field)
    }
}
