//! The built-in functions.

use super::code::{Code, Destination};
use super::data::simple;
use super::{Emitter, Result};
use crate::syntax::Builtin;
use crate::types::{BOOL, Concrete, INT, STRING, VOID};

impl Emitter<'_> {
    /// Calls a built-in whose result has the type `ty`. Most are the template of their own name.
    pub(super) fn builtin(&mut self, builtin: Builtin, mut operands: Vec<Code>, ty: &Concrete) -> Result<Code> {
        use Builtin::*;
        let name = builtin.name();
        match builtin {
            Plus if ty.is(INT) => self.builtin(Add, operands, ty),
            Plus => self.builtin(StringAppend, operands, ty),
            Subtract if operands.len() == 1 => self.operation(name, &[self.integer(0)?, operands.remove(0)], ty),
            Add | Subtract => self.fold(name, operands, self.integer(0)?),
            Multiply => self.fold(name, operands, self.integer(1)?),
            StringAppend => self.fold(name, operands, self.string("")?),
            NumberEqual | Less | Greater | LessOrEqual | GreaterOrEqual if operands.len() > 2 => {
                let operands = self.settle_all(operands)?;
                let tests = operands.windows(2).map(|pair| self.operation(name, pair, ty)).collect::<Result<_>>()?;
                self.fold("and", tests, self.boolean(true)?)
            }
            Truthy => self.truth(operands.remove(0)),
            Equal | LooselyEqual => {
                let key = match operands[0].ty.head.name() {
                    "int" | "bool" => "=",
                    "string" => "equal strings",
                    _ => return self.step(Equal.name(), operands, ty),
                };
                self.operation(key, &operands, ty)
            }
            Format if operands[0].ty.is(BOOL) => self.operation("format bool", &operands, ty),
            NumberToString | ToString | Format => self.show(operands.remove(0)),
            Print => self.show(operands.remove(0)).and_then(|text| self.step(name, vec![text], ty)),
            Length if operands[0].ty.is(STRING) => self.operation("string length", &operands, ty),
            Ok | Err => {
                self.make_struct(vec![self.string(if builtin == Ok { "Ok" } else { "Err" })?, operands.remove(0)], ty)
            }
            ForEach => {
                let (list, action) = self.settle_all(operands).map(|mut both| (both.remove(1), both.remove(0)))?;
                // Unlike a `for` loop, it does not see what is appended meanwhile.
                let list = self.step("snapshot", vec![list.clone()], &list.ty)?;
                let item = self.names.local("item");
                let (body, ()) = self.aside(|this| {
                    let argument = this.variable(&item, &list.ty.arguments[0], super::code::Weight::Constant)?;
                    let mut action = action;
                    action.place.clone_from(&action.text);
                    let call = this.call_value(vec![action, argument]).and_then(|call| this.started(call))?;
                    this.deliver(call, &Destination::Discard)
                })?;
                self.write_around("for", &["", &item, &list.text], vec![body]).and_then(|()| self.void())
            }
            Quotient | Remainder | FloorQuotient | Modulo | ExactQuotient | NumberEqual | Less | Greater
            | LessOrEqual | GreaterOrEqual | Not | List | Box => self.operation(name, &operands, ty),
            Cons | Car | Cdr | IsEmpty | Length | ListRef | ListSet | Append | Unbox | SetBox => {
                self.step(name, operands, ty)
            }
            #[allow(unreachable_patterns)]
            _ => self.refuse(&format!("`{name}`"), "it has no such function"),
        }
    }

    /// Whether Python takes a value for true.
    pub(super) fn truth(&mut self, code: Code) -> Result<Code> {
        let number = match code.ty.head.name() {
            BOOL => return Ok(code),
            VOID => return self.deliver(code, &Destination::Discard).and_then(|()| self.boolean(false)),
            INT => code,
            _ => self.builtin(Builtin::Length, vec![code], &simple(INT))?,
        };
        self.operation("nonzero", &[number], &simple(BOOL))
    }

    /// A string, an integer or a boolean as a string.
    pub(super) fn show(&mut self, code: Code) -> Result<Code> {
        if code.ty.is(STRING) {
            return Ok(code);
        }
        self.operation(&format!("show {}", code.ty.head.name()), &[code], &simple(STRING))
    }

    /// Joins operands from the left with the template of an operator.
    fn fold(&mut self, key: &str, operands: Vec<Code>, identity: Code) -> Result<Code> {
        // Every operand is evaluated before the first result can overflow.
        let operands = if operands.len() > 2 { self.settle_all(operands)? } else { operands };
        let mut operands = operands.into_iter();
        let first = operands.next().unwrap_or(identity);
        operands.try_fold(first, |left, right| {
            let (ty, left) = (left.ty.clone(), self.nestable(left)?);
            self.operation(key, &[left, right], &ty)
        })
    }
}
