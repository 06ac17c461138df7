//! Rust's operations, and its jumps, which can leave several loops at once and take a value with them.

use super::Compiler;
use crate::syntax::rust::Operation;
use crate::syntax::{Error, Expr, Kind};
use crate::tower::Value;
use crate::tower::code::Op;
use crate::tower::rust::primitive;

/// A label that the present instruction is inside.
pub(super) struct Label {
    number: u32,
    /// How many operands were waiting as it began.
    pending: u32,
    jumps: Vec<usize>,
}

impl<'p> Compiler<'p> {
    pub(super) fn rust_operation(&mut self, operation: Operation, operands: &'p [Expr]) -> Result<Option<Op>, Error> {
        let (last, operands) = operands.split_last().expect("the reader gives each operation its number");
        let number = match &last.kind {
            Kind::Str(name) => {
                primitive(name).ok_or_else(|| Error::new(last.span, format!("the kernel has no `{name}`")))? as u32
            }
            &Kind::Int(number) => number as u32,
            _ => unreachable!("the reader gives each operation its number"),
        };
        Ok(match (operation, operands) {
            (Operation::Scalar, &[Expr { kind: Kind::Int(bits), .. }]) => {
                Some(Op::Push(Value::Scalar(number as u8, bits)))
            }
            (Operation::Label, [body]) => {
                let pending = self.function().pending;
                self.function().labels.push(Label { number, pending, jumps: Vec::new() });
                self.value(body)?;
                self.function().labels.pop().into_iter().flat_map(|own| own.jumps).for_each(|own| self.land(own));
                None
            }
            (Operation::Leave, [value]) => {
                self.value(value)?;
                let function = self.function();
                let label =
                    function.labels.iter().rposition(|own| own.number == number).expect("a jump is inside its label");
                if let waiting @ 1.. = function.pending - function.labels[label].pending {
                    let kept = self.store_new();
                    (0..waiting).for_each(|_| _ = self.emit(Op::Pop));
                    self.load(kept);
                }
                let jump = self.emit(Op::Jump(0));
                self.function().labels[label].jumps.push(jump);
                None
            }
            _ => Some(Op::Rust(operation, self.operands(operands)?, number)),
        })
    }
}
