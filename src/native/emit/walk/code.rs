//! Expressions in the target, and keeping them in the program's order of evaluation.

use super::{Emitter, Result};
use crate::native::emit::text::substitute;
use crate::syntax::Expr;
use crate::types::{Concrete, VOID};

/// Deeper expressions are split up, for readers and for compilers.
const DEEPEST: usize = 5;

/// What evaluating some code involves, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    /// A literal, or a variable that never changes: it can be evaluated at any time.
    Constant,
    /// A variable made for one use, which in Rust moves the value out.
    Temporary,
    /// A variable that may change.
    Read,
    /// An operation that neither throws nor suspends.
    Effect,
    /// Something that may throw or suspend. It is never left inside another expression.
    Control,
}

/// An expression in the target.
#[derive(Clone, Debug)]
pub(super) struct Code {
    pub text: String,
    /// The same, for an operation that only looks at the value: `@0` in a template, where the other is `$0`.
    pub place: String,
    pub ty: Concrete,
    pub weight: Weight,
    /// Whether it needs parentheses beside an operator.
    pub loose: bool,
    depth: usize,
}

/// Where the value of a statement goes.
pub(super) enum Destination {
    Discard,
    Return,
    /// The template that stores it, and the variable.
    Store(&'static str, String),
}

impl Code {
    pub fn new(text: impl Into<String>, ty: &Concrete, weight: Weight) -> Self {
        let text = text.into();
        Self { place: text.clone(), loose: text.starts_with('-'), text, ty: ty.clone(), weight, depth: 0 }
    }

    pub fn weighing(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }
}

/// Whether a template has an operator outside all brackets.
fn is_loose(template: &str) -> bool {
    let mut depth = 0;
    template.starts_with('!')
        || template.chars().any(|c| {
            depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
            depth == 0 && c == ' '
        })
}

impl<'a> Emitter<'a> {
    /// Fills in the template of an expression of type `ty`. `$*` is all the operands, `$N` their number, `$T` the
    /// type, and `$I` the type of its items.
    pub(super) fn operation(&mut self, key: &str, operands: &[Code], ty: &Concrete) -> Result<Code> {
        self.fill_in(self.template(key)?, operands, ty)
    }

    /// The same, given the template itself.
    pub(super) fn fill_in(&mut self, template: &str, operands: &[Code], ty: &Concrete) -> Result<Code> {
        let mut spell =
            |sign, ty: Option<&Concrete>| ty.filter(|_| template.contains(sign)).map(|ty| self.spell(ty)).transpose();
        let (whole, item) = (spell("$T", Some(ty))?, spell("$I", ty.arguments.first())?);
        let text = substitute(template, |before, placeholder, after| match placeholder {
            [b'$', b'*'] => Some(operands.iter().map(|code| &*code.text).collect::<Vec<_>>().join(", ")),
            [b'$', b'N'] => Some(operands.len().to_string()),
            [b'$', b'T'] => whole.clone(),
            [b'$', b'I'] => item.clone(),
            [sigil, digit @ b'0'..=b'9'] => {
                let code = &operands[usize::from(digit - b'0')];
                let text = if sigil == b'@' { &code.place } else { &code.text };
                let opens = before.is_empty() || before.trim_end().ends_with(['(', '[', ',', ':']);
                let enclosed = opens && (after.is_empty() || after.starts_with([')', ']', ',']));
                Some(if code.loose && !enclosed { format!("({text})") } else { text.clone() })
            }
            _ => None,
        });
        let loose = if template == "$0" { operands[0].loose } else { is_loose(template) };
        let depth = 1 + operands.iter().map(|code| code.depth).max().unwrap_or(0);
        Ok(Code { loose, depth, ..Code::new(text, ty, Weight::Effect) })
    }

    /// An operation that another thread could notice. In a batch, it comes straight after a pause.
    pub(super) fn step(&mut self, key: &str, operands: Vec<Code>, ty: &Concrete) -> Result<Code> {
        let operands = self.pause_after(operands)?;
        self.operation(key, &operands, ty)
    }

    pub(super) fn pause_after(&mut self, operands: Vec<Code>) -> Result<Vec<Code>> {
        if !self.instrumented {
            return Ok(operands);
        }
        let operands = self.settle_all(operands)?;
        self.write("pause", &[]).map(|()| operands)
    }

    /// Makes code pass on the error that it may give.
    pub(super) fn checked(&mut self, code: Code) -> Result<Code> {
        let ty = code.ty.clone();
        let checked = match self.frame.catcher.clone().filter(|_| self.has("check in try")) {
            Some(label) => self.operation("check in try", &[code, Code::new(label, &ty, Weight::Constant)], &ty),
            None => self.operation("check", &[Code { loose: false, ..code }], &ty),
        };
        checked.map(|code| code.weighing(Weight::Control))
    }

    /// Evaluates expressions from left to right. What remains of them may be evaluated together, in order.
    pub(super) fn operands(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Result<Vec<Code>> {
        self.in_order(exprs, Self::value)
    }

    pub(super) fn in_order(
        &mut self,
        exprs: impl IntoIterator<Item = &'a Expr>,
        mut lower: impl FnMut(&mut Self, &'a Expr) -> Result<Code>,
    ) -> Result<Vec<Code>> {
        let (mut codes, mut settled) = (Vec::<Code>::new(), 0);
        for expr in exprs {
            let (statements, code) = self.aside(|this| lower(this, expr).and_then(|code| this.nestable(code)))?;
            if !statements.is_empty() {
                for code in &mut codes[settled..] {
                    *code = self.settle(code.clone())?;
                }
                settled = codes.len();
                self.out.append(statements);
            }
            codes.push(code);
        }
        Ok(codes)
    }

    pub(super) fn operand(&mut self, expr: &'a Expr) -> Result<Code> {
        self.value(expr).and_then(|code| self.nestable(code))
    }

    /// Makes code fit to stand inside other code.
    pub(super) fn nestable(&mut self, code: Code) -> Result<Code> {
        if code.weight == Weight::Control || code.depth > DEEPEST || code.ty.is(VOID) {
            self.settle(code)
        } else {
            Ok(code)
        }
    }

    /// Evaluates code now, and gives code for its value that can be evaluated at any later time.
    pub(super) fn settle(&mut self, code: Code) -> Result<Code> {
        if code.weight <= Weight::Temporary {
            return Ok(code);
        }
        if code.ty.is(VOID) {
            return self.deliver(code, &Destination::Discard).and_then(|()| self.void());
        }
        let (name, ty) = (self.names.local("t"), self.spell(&code.ty)?);
        self.write(if ty.is_empty() { "let inferred" } else { "let" }, &[&name, &code.text, &ty])?;
        self.temporary(name, &code.ty)
    }

    pub(super) fn settle_all(&mut self, codes: Vec<Code>) -> Result<Vec<Code>> {
        codes.into_iter().map(|code| self.settle(code)).collect()
    }

    pub(super) fn temporary(&mut self, name: String, ty: &Concrete) -> Result<Code> {
        if ty.is_plain() {
            return self.variable(&name, ty, Weight::Constant);
        }
        // What may hold a handle is given up at its one use, so that the handle is dropped when the program says.
        Ok(Code { place: self.text("move", &[&name])?, ..Code::new(name, ty, Weight::Temporary) })
    }

    /// Gives the value that `write` leaves in a new variable.
    pub(super) fn through_temporary(
        &mut self,
        ty: &Concrete,
        write: impl FnOnce(&mut Self, &Destination) -> Result,
    ) -> Result<Code> {
        if ty.is(VOID) {
            return write(self, &Destination::Discard).and_then(|()| self.void());
        }
        let (name, spelled) = (self.names.local("t"), self.spell(ty)?);
        self.write("declare", &[&name, &spelled])?;
        write(self, &Destination::Store("assign", name.clone()))?;
        self.temporary(name, ty)
    }

    pub(super) fn deliver(&mut self, code: Code, destination: &Destination) -> Result {
        match destination {
            Destination::Discard if matches!(code.weight, Weight::Constant | Weight::Read) => Ok(()),
            Destination::Discard => self.write(if code.ty.is(VOID) { "statement" } else { "discard" }, &[&code.text]),
            _ if code.ty.is(VOID) && code.weight != Weight::Constant => {
                self.settle(code).and_then(|void| self.deliver(void, destination))
            }
            Destination::Return => self.write("return", &[&code.text]),
            Destination::Store(key, name) => self.write(key, &[name, &code.text]),
        }
    }
}
