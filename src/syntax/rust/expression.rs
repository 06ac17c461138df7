//! Expressions. Each is lowered with the type that the file says it is to have, which may be unknown.

use syn::BinOp;

use super::items::{Definition, Space};
use super::link::Reach;
use super::lowering::Lowering;
use super::place::{bare, lone_name};
use super::tables::{Act, Type};
use super::{Operation, Operator, head, variant};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Kind, Statement, Truth};

/// An operator, and whether it assigns.
fn operator(written: &BinOp) -> Option<(Operator, bool)> {
    macro_rules! operators {
        ($($plain:ident $assigning:ident)*; $($comparison:ident)*) => {
            match written {
                $(BinOp::$plain(_) => (Operator::$plain, false), BinOp::$assigning(_) => (Operator::$plain, true),)*
                $(BinOp::$comparison(_) => (Operator::$comparison, false),)*
                _ => return None,
            }
        };
    }
    Some(operators!(Add AddAssign Sub SubAssign Mul MulAssign Div DivAssign Rem RemAssign BitAnd BitAndAssign
        BitOr BitOrAssign BitXor BitXorAssign Shl ShlAssign Shr ShrAssign; Eq Ne Lt Le Gt Ge))
}

impl<'a> Lowering<'a> {
    pub fn value(&mut self, expr: &'a syn::Expr, expected: u32) -> Lowered {
        let expr = bare(expr);
        match lone_name(expr).and_then(|own| self.local(&own)) {
            Some((depth, own)) if depth + 1 == self.bodies.len() => Ok(self.numbered(Operation::Use, own.slot, [])),
            Some(_) => self.taken(expr),
            None => self.at(expr, |this| this.compound(expr, expected)),
        }
    }

    pub fn taken(&mut self, expr: &'a syn::Expr) -> Lowered {
        self.place_of(expr, Act::Consumes, self.unknown()).map(|place| self.unary(Operation::Take, place))
    }

    /// An argument of a type, if it has one of these heads.
    pub fn inside(&self, ty: u32, heads: &[u32], index: usize) -> u32 {
        if heads.contains(&self.tables.ty(ty).head) { self.tables.argument(ty, index) } else { self.unknown() }
    }

    /// A type of which only the first argument is known.
    pub fn around(&mut self, ty: u32) -> u32 {
        if ty == self.unknown() { ty } else { self.applied(head::UNKNOWN, vec![ty]) }
    }

    fn compound(&mut self, expr: &'a syn::Expr, expected: u32) -> Lowered {
        use syn::Expr::*;
        let unknown = self.unknown();
        Ok(match expr {
            Lit(own) => self.literal(&own.lit, false, expected),
            Path(own) => self.path_value(expr, own, expected)?,
            Field(_) | Index(_) | Unary(syn::ExprUnary { op: syn::UnOp::Deref(_), .. }) => self.taken(expr)?,
            Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr, .. }) if let Lit(own) = bare(expr) => {
                self.literal(&own.lit, true, expected)
            }
            Unary(own) => {
                let (operation, name, method) = match own.op {
                    syn::UnOp::Neg(_) => (Operation::Negate, "Neg", "neg"),
                    _ => (Operation::Not, "Not", "not"),
                };
                if self.is_own() {
                    self.operator_trait(name, method)?;
                }
                self.value(&own.expr, self.if_number(expected)).map(|value| self.unary(operation, value))?
            }
            Binary(own) => self.binary(own, expected)?,
            Assign(own) => self.assign(&own.left, &own.right)?,
            Reference(own) => {
                let inner = self.inside(expected, &[head::REFERENCE], 0);
                // It may be coerced, so only a list's items are known.
                self.place_of(
                    &own.expr,
                    Act::Borrows,
                    Some(inner).filter(|&own| self.tables.ty(own).head == head::SLICE).unwrap_or(unknown),
                )?
            }
            Cast(own) if matches!(*own.ty, syn::Type::Ptr(_)) => self.refusal("a raw pointer", "use a reference"),
            Cast(own) => {
                let ty = if let syn::Type::Infer(_) = *own.ty { expected } else { self.ty(&own.ty)? };
                let is_literal = matches!(bare(&own.expr), Lit(syn::ExprLit { lit: syn::Lit::Float(_), .. }));
                self.value(&own.expr, if is_literal { ty } else { unknown })
                    .map(|value| self.numbered(Operation::Cast, ty, [value]))?
            }
            Tuple(own) if own.elems.is_empty() => self.void(),
            Tuple(own) => {
                let parts = own
                    .elems
                    .iter()
                    .enumerate()
                    .map(|(index, own)| (own, self.inside(expected, &[head::TUPLE], index)));
                self.operands(None, parts.collect(), false).map(|parts| self.construct(variant::TUPLE, parts))?
            }
            Array(own) => self.list(variant::ARRAY, own.elems.iter(), expected)?,
            Repeat(own) => {
                let operands = self.operands(
                    None,
                    vec![(&own.expr, self.inside(expected, &[head::ARRAY, head::SLICE], 0)), (&own.len, unknown)],
                    false,
                )?;
                self.numbered(Operation::Repeat, 0, operands)
            }
            Range(own) => self.range(own)?,
            Struct(own) => self.structure(own, expected)?,
            Call(own) => self.call(own, expected)?,
            MethodCall(own) => self.method_call(own, expected)?,
            Closure(own) => self.closure(own)?,
            Async(own) => self.async_block(
                &own.block,
                own.capture.is_some(),
                self.inside(expected, &[head::UNKNOWN, head::DYN], 0),
            )?,
            Await(own) => {
                let expected = self.around(expected);
                self.value(&own.base, expected).and_then(|future| self.awaited(future))?
            }
            Macro(own) => self.macro_call(&own.mac, Some(expr), expected)?,
            Const(own) => self.block_value(&own.block, expected)?,
            _ => self.control(expr, expected)?,
        })
    }

    pub fn list(&mut self, variant: u32, items: impl Iterator<Item = &'a syn::Expr>, expected: u32) -> Lowered {
        let item = self.inside(expected, &[head::ARRAY, head::SLICE, head::VEC], 0);
        self.operands(None, items.map(|own| (own, item)).collect(), false).map(|items| self.construct(variant, items))
    }

    pub fn as_future(&mut self, value: Expr) -> Lowered {
        if let Definition::Trait(own) = self.required("standard::future::IntoFuture", Space::Types)? {
            self.mention("into_future", Reach::OfTrait(own));
        }
        Ok(self.unary(Operation::IntoFuture, value))
    }

    pub fn awaited(&mut self, future: Expr) -> Lowered {
        let future = if self.is_own() { self.as_future(future)? } else { future };
        self.scoped(false, |this| {
            let scope = this.innermost();
            let slot = this.slot_in(scope);
            Ok(this.after(this.numbered(Operation::Store, slot, [future]), this.numbered(Operation::Await, slot, [])))
        })
    }

    fn if_number(&self, ty: u32) -> u32 {
        if head::is_number(self.tables.ty(ty).head) { ty } else { self.unknown() }
    }

    fn binary(&mut self, binary: &'a syn::ExprBinary, expected: u32) -> Lowered {
        let syn::ExprBinary { left, right, op, .. } = binary;
        let Some((operator, assigns)) = operator(op) else {
            let both = vec![self.test(left)?, self.test(right)?];
            return Ok(self.make(if matches!(op, BinOp::And(_)) {
                Kind::And(both, Truth::Calculus)
            } else {
                Kind::Or(both, Truth::Calculus)
            }));
        };
        if assigns {
            return self.update(operator, left, right);
        } else if operator.is_comparison() {
            let operands = [self.compared(left)?, self.compared(right)?];
            return self.comparison(operator, operands);
        } else if self.is_own() {
            self.operator_trait(&format!("{operator:?}"), operator.method())?;
        }
        // Only a literal is typed by it, and only if the other operand is one too could that be anything else.
        let (ty, unknown) = (self.if_number(expected), self.unknown());
        let hint =
            |own: &syn::Expr| if matches!(bare(own), syn::Expr::Lit(_) | syn::Expr::Binary(_)) { ty } else { unknown };
        let operands = vec![(&**left, hint(left)), (&**right, if operator.is_shift() { unknown } else { hint(right) })];
        self.operands(None, operands, false).map(|operands| self.numbered(Operation::Binary, operator as u32, operands))
    }

    /// A number, which needs no place, or else a reference.
    pub fn compared(&mut self, expr: &'a syn::Expr) -> Lowered {
        let is_plain = matches!(
            bare(expr),
            syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(_) | syn::Lit::Float(_), .. }) | syn::Expr::Cast(_)
        );
        if is_plain { self.value(expr, self.unknown()) } else { self.borrow(expr) }
    }

    pub fn comparison(&mut self, operator: Operator, operands: [Expr; 2]) -> Lowered {
        let is_number = |own: &Expr| matches!(own.kind, Kind::Int(_) | Kind::Float(_));
        if self.is_own() && !operands.iter().any(is_number) {
            let name = if matches!(operator, Operator::Eq | Operator::Ne) { "PartialEq" } else { "PartialOrd" };
            self.operator_trait(name, operator.method())?;
        }
        Ok(self.numbered(Operation::Compare, operator as u32, operands))
    }

    /// A condition, whose temporaries are dropped before anything is done about it.
    pub fn test(&mut self, expr: &'a syn::Expr) -> Lowered {
        self.scoped(true, |this| this.value(expr, this.unknown()))
    }

    pub fn literal(&mut self, literal: &syn::Lit, is_negative: bool, expected: u32) -> Expr {
        let head = super::resolve::primitive(literal.suffix()).unwrap_or(self.tables.ty(expected).head);
        let bytes = |this: &mut Self, all: Vec<u8>| {
            let items = all.into_iter().map(|own| this.scalar(head::U8, own.into())).collect();
            let (array, slot) = (this.construct(variant::ARRAY, items), this.temporary(None));
            this.numbered(Operation::Promote, slot, [array])
        };
        let float = |this: &Self, digits: &str| {
            let (narrow, wide) = (digits.parse::<f32>().unwrap_or(f32::NAN), digits.parse::<f64>().unwrap_or(f64::NAN));
            let number = if head == head::F32 { narrow.into() } else { wide };
            this.scalar(
                if head::is_float(head) { head } else { head::FLOAT },
                if is_negative { -number } else { number }.to_bits() as i64,
            )
        };
        match literal {
            syn::Lit::Str(own) => self.string(own.value()),
            syn::Lit::Bool(own) => self.boolean(own.value),
            syn::Lit::Char(own) => self.character(own.value()),
            syn::Lit::Byte(own) => self.scalar(head::U8, own.value().into()),
            syn::Lit::ByteStr(own) => bytes(self, own.value()),
            syn::Lit::Float(own) => float(self, own.base10_digits()),
            syn::Lit::Int(own) if own.suffix().starts_with('f') => float(self, own.base10_digits()),
            syn::Lit::Int(own) => {
                match own.base10_parse::<u64>().map(|own| if is_negative { -i128::from(own) } else { own.into() }) {
                    Ok(number)
                        if head::is_integer(head) && head != head::INTEGER && head::range(head).contains(&number) =>
                    {
                        self.scalar(head, number as i64)
                    }
                    Ok(number) if let Ok(number) = number.try_into() => self.number(number),
                    Ok(number) if number > 0 && head != head::I128 => self.scalar(head::U64, number as i64),
                    _ => self.refusal("an integer of more than 64 bits", ""),
                }
            }
            _ => self.refusal("this literal", ""),
        }
    }

    fn range(&mut self, range: &'a syn::ExprRange) -> Lowered {
        let is_closed = matches!(range.limits, syn::RangeLimits::Closed(_));
        let name = match (&range.start, &range.end) {
            (Some(_), Some(_)) => ["Range", "RangeInclusive"][usize::from(is_closed)],
            (None, Some(_)) => ["RangeTo", "RangeToInclusive"][usize::from(is_closed)],
            (Some(_), None) => "RangeFrom",
            (None, None) => "RangeFull",
        };
        let mut fields = self.plain_operands(range.start.iter().chain(&range.end).map(|own| &**own))?;
        fields.extend((name == "RangeInclusive").then(|| self.boolean(false)));
        self.library_value(&format!("standard::ops::{name}"), fields)
    }

    /// One of the libraries' structs or variants.
    pub fn library_value(&mut self, path: &str, fields: Vec<Expr>) -> Lowered {
        let variant = match self.required(path, Space::Types)? {
            Definition::Type(head) => self.tables.declarations[head as usize].usual,
            Definition::Variant(own) => Some(own),
            _ => None,
        };
        variant.map_or_else(|| self.error(format!("`{path}` is no struct")), Ok).map(|own| self.construct(own, fields))
    }

    /// The type of a field of a variant, as far as its declaration or the expected type says.
    pub fn field_type(&mut self, variant: u32, index: usize, expected: u32) -> Lowered<u32> {
        let head = self.tables.variants[variant as usize].head;
        self.type_fields(head)?;
        Ok(match self.tables.variants[variant as usize].fields.get(index) {
            Some(field)
                if let Some(parameter) = field.parameter
                    && !field.is_witness =>
            {
                match self.inside(expected, &[head], parameter as usize) {
                    own if own == self.unknown() => field.ty,
                    own => own,
                }
            }
            field => field.map_or(self.unknown(), |own| own.ty),
        })
    }

    fn structure(&mut self, written: &'a syn::ExprStruct, expected: u32) -> Lowered {
        let Some(variant) = self.variant_of(&written.path)? else { return Ok(self.unmodelled(&written.path)) };
        let declared = Vec::from_iter(self.tables.variants[variant as usize].fields.iter().map(|own| own.name));
        let (mut order, mut operands) = (Vec::new(), Vec::new());
        for field in &written.fields {
            let name = self.member_name(&field.member);
            let Some(index) = declared.iter().position(|&own| own == name) else {
                return Ok(self.refusal("a field that the struct does not have", ""));
            };
            order.push(index);
            operands.push((&field.expr, self.field_type(variant, index, expected)?));
        }
        if written.rest.is_none() && order.len() != declared.len() {
            return Ok(self.refusal("a struct that lacks a field", ""));
        } else if written.rest.is_none() && order.is_sorted() {
            return self.operands(None, operands, true).map(|fields| self.construct(variant, fields));
        }
        // Each is evaluated into a slot, and the struct is then made from those and from its base.
        self.scoped(false, |this| {
            let (mut steps, mut slots, scope) = (Vec::new(), vec![None; declared.len()], this.innermost());
            for (index, (expr, ty)) in order.into_iter().zip(operands) {
                let value = this.value(expr, ty).map(|own| this.coerced(own, ty))?;
                let slot = *slots[index].insert(this.slot_in(scope));
                steps.push(Statement::Do(this.numbered(Operation::Store, slot, [value])));
            }
            let head = this.tables.variants[variant as usize].head;
            let ty = this.intern(Type { head, ..Type::default() });
            let base = written.rest.as_ref().map(|own| this.place_of(own, Act::Consumes, ty)).transpose()?;
            let base = base.map(|own| this.hold(own, &mut steps));
            let field = |(slot, name): (Option<u32>, u32)| match (slot, base) {
                (None, Some(base)) => {
                    this.unary(Operation::Take, this.numbered(Operation::PrivateField, name, [this.read(base)]))
                }
                _ => this.numbered(Operation::Use, slot.unwrap_or_default(), []),
            };
            let fields = slots.into_iter().zip(declared).map(field).collect();
            let made = this.construct(variant, fields);
            Ok(this.block(steps, made))
        })
    }
}
