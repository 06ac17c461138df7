//! What the reader of Rust and its floor of the machine agree on.

use crate::syntax::vocabulary::operations;
use crate::syntax::{Form, Spelling};

// The last operand of each is a number, which is named after the brackets where it is used.
operations! {
    /// Refuses the program (what, advice).
    Refuse = "refuse",
    /// Calls the kernel (arguments, name).
    Primitive = "primitive",
    /// A value that needs no object (bits), by its tag.
    Scalar = "scalar",
    /// The place of a slot.
    Local = "local",
    /// Moves or copies the value in a slot.
    Use = "use",
    /// The place of what a closure has captured, by its index.
    Captured = "captured",
    /// The place of a static, by its function.
    Static = "static",
    /// Moves or copies the value in a place (place).
    Take = "take",
    /// Puts a value in an empty slot, and gives its place (value).
    Store = "store",
    /// The same for a constant, which lasts for ever unless it has a `Drop` (value).
    Promote = "promote",
    /// Gives a value, which a slot answers for until it is used (value).
    Keep = "keep",
    /// Gives a value, and forgets the slots of a scope (value).
    Forget = "forget",
    /// Gives a value, and forgets one slot (value).
    Empty = "empty",
    /// Gives a value, once the slots of a scope have been dropped (value).
    Close = "close",
    /// Drops a value (value).
    Discard = "discard",
    /// The place of a field that the program can see, by its name (place).
    Field = "field",
    /// The same for any field (place).
    PrivateField = "private-field",
    /// What a place leads to (place).
    Deref = "deref",
    /// The place of an item (place, index).
    Index = "index",
    /// Drops what a place holds, and puts a value there (value, place).
    Assign = "assign",
    /// Applies an operator in place (value, place).
    Update = "update",
    /// Applies an operator (left, right).
    Binary = "binary",
    /// Compares what two references lead to, by an operator (left, right).
    Compare = "compare",
    /// `-` (value).
    Negate = "negate",
    /// `!` (value).
    Not = "not",
    /// `as` a type (value).
    Cast = "cast",
    /// What a value becomes where it is said to have a type (value).
    Coerce = "coerce",
    /// A variant, with its fields in order (fields).
    Make = "make",
    /// An array of copies (item, count).
    Repeat = "repeat",
    /// Calls what a site names (arguments).
    Call = "call",
    /// Calls a site's method (place of the receiver, arguments).
    Method = "method",
    /// The receiver as a site's method takes it (place).
    Receiver = "receiver",
    /// Calls what is in a place (place, arguments).
    Apply = "apply",
    /// What a call of the value in a place takes: that value, if the call consumes it, or else a reference (place).
    Callee = "callee",
    /// Calls that (value, arguments).
    ApplyTaken = "apply-taken",
    /// A closure or an async block (places of its variables).
    Closure = "closure",
    /// Whether a pattern fits (place).
    Matches = "matches",
    /// Lets a guard see a pattern's variables (place).
    Preview = "preview",
    /// Gives a pattern's variables their values (place).
    Bind = "bind",
    /// Whether `?` goes on (value).
    Succeeds = "succeeds",
    /// What `?` gives (value).
    Success = "success",
    /// What `?` returns, as a type (value).
    Failure = "failure",
    /// A value as a future (value).
    IntoFuture = "into-future",
    /// Polls the future in a slot until it is ready.
    Await = "await",
    /// Gives the truth of an assertion (truth).
    Assert = "assert",
    /// Gives the value of its body, or of a jump to this label (body).
    Label = "label",
    /// Jumps to the end of a label (value).
    Leave = "leave",
}

/// The operators, each with the method that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Operator {
    pub const ALL: [Self; 16] = {
        use Operator::*;
        [Add, Sub, Mul, Div, Rem, BitAnd, BitOr, BitXor, Shl, Shr, Eq, Ne, Lt, Le, Gt, Ge]
    };

    pub fn is_shift(self) -> bool {
        matches!(self, Self::Shl | Self::Shr)
    }

    pub fn is_comparison(self) -> bool {
        self as u32 >= Self::Eq as u32
    }

    pub fn method(self) -> &'static str {
        const NAMES: [&str; 16] = [
            "add", "sub", "mul", "div", "rem", "bitand", "bitor", "bitxor", "shl", "shr", "eq", "ne", "lt", "le", "gt",
            "ge",
        ];
        NAMES[self as usize]
    }
}

macro_rules! numbered {
    ($list:ident: $($name:ident $text:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, dead_code)]
        enum Order { $($name),* }
        $(#[allow(dead_code)] pub(crate) const $name: u32 = Order::$name as u32;)*
        pub(in crate::syntax::rust) const $list: &[&str] = &[$($text),*];
    };
}

/// The declarations that every program starts with. Those from [`head::OPTION`] on are the libraries', by their paths.
pub(crate) mod head {
    numbered! { ALL:
        INTEGER "{integer}" I8 "i8" I16 "i16" I32 "i32" I64 "i64" I128 "i128" ISIZE "isize"
        U8 "u8" U16 "u16" U32 "u32" U64 "u64" U128 "u128" USIZE "usize" FLOAT "{float}" F32 "f32" F64 "f64"
        CHAR "char" BOOL "bool" STR "str" REFERENCE "&" DYN "dyn" UNKNOWN "_" PARAMETER "_"
        TUPLE "()" ARRAY "[]" SLICE "[]" CALLABLE "{closure}" FUTURE "{async}" UNDECIDED "_" FRAME "_"
        OPTION "option::Option" RESULT "result::Result" POLL "task::Poll" PIN "pin::Pin" BOX "boxed::Box"
        VEC "vec::Vec" STRING "string::String"
    }

    pub(crate) fn is_integer(head: u32) -> bool {
        head <= USIZE
    }

    pub(crate) fn is_float(head: u32) -> bool {
        (FLOAT..=F64).contains(&head)
    }

    pub(crate) fn is_number(head: u32) -> bool {
        head <= F64
    }

    /// How many bits an integer has. One whose type is not stated is kept in 64.
    pub(crate) fn bits(head: u32) -> u32 {
        [64, 8, 16, 32, 64, 128, 64, 8, 16, 32, 64, 128, 64][head as usize]
    }

    /// The values of an integer type, as far as the machine can hold them.
    pub(crate) fn range(head: u32) -> std::ops::RangeInclusive<i128> {
        let bits = bits(head).min(64);
        if head >= U8 { 0..=(1 << bits) - 1 } else { -(1 << (bits - 1))..=(1 << (bits - 1)) - 1 }
    }

    /// The bits of a constant such as `u8::MAX`.
    pub(in crate::syntax::rust) fn constant(head: u32, name: &str) -> Option<i64> {
        let float = |narrow: f32, wide: f64| Some(if head == F32 { narrow.into() } else { wide }.to_bits() as i64);
        match name {
            "MIN" if is_integer(head) && head != I128 => Some(*range(head).start() as i64),
            "MAX" if is_integer(head) && bits(head) <= 64 => Some(*range(head).end() as i64),
            "BITS" if is_integer(head) => Some(bits(head).into()),
            _ if !is_float(head) => None,
            "MIN" => float(f32::MIN, f64::MIN),
            "MAX" => float(f32::MAX, f64::MAX),
            "EPSILON" => float(f32::EPSILON, f64::EPSILON),
            "INFINITY" => float(f32::INFINITY, f64::INFINITY),
            "NEG_INFINITY" => float(f32::NEG_INFINITY, f64::NEG_INFINITY),
            "NAN" => float(f32::NAN, f64::NAN),
            _ => None,
        }
    }
}

/// The variants of those, from [`head::TUPLE`] on.
pub(crate) mod variant {
    numbered! { ALL:
        TUPLE "" ARRAY "" SLICE "" CLOSURE "" FUTURE "" UNDECIDED "" FRAME ""
        NONE "None" SOME "Some" OK "Ok" ERR "Err" READY "Ready" PENDING "Pending" PIN "Pin" BOX "Box" VEC "Vec" STRING "String"
    }
}

/// The tags of scalars that are no numbers or characters, whose tags are their heads.
pub(crate) mod tag {
    /// A variant with no fields.
    pub(crate) const VARIANT: u8 = 64;
    /// A function, by the site that names it.
    pub(crate) const SITE: u8 = 65;
    pub(crate) const TYPE: u8 = 66;
}
