//! The words in which a JavaScript program is lowered. `tower::javascript` gives them their meaning.

use crate::syntax::vocabulary::{known, names, operations};
use crate::syntax::{Form, Span, Spelling};

operations! {
    /// What a variable holds before its declaration has run, and an array in a hole.
    Unbound = "unbound",
    /// `null`.
    Null = "null",
    /// Refuses the program (what, advice).
    Refuse = "refuse",
    /// A call of one of the kernel's functions (arguments, name).
    Primitive = "primitive",
    /// A function (code, the number of its shape).
    Function = "function",
    /// Makes a class, and gives its prototype (constructor, base, the base's prototype).
    Class = "class",
    /// An empty object.
    Object = "object",
    /// An array (items).
    Array = "array",
    /// Defines properties, and gives their holder (holder, and a key, a value and flags for each).
    Fill = "fill",
    /// A call (how the callee is written, callee, `this`, arguments).
    Call = "call",
    /// The same, with an array of the arguments.
    Apply = "apply",
    /// `new` (how the callee is written, callee, an array of the arguments).
    New = "new",
    /// `a[b]`.
    Get = "get",
    /// `a[b] = c`, and whether the code is strict.
    Set = "set",
    /// A library's hidden slot (holder, name).
    Slot = "slot",
    /// Assigns one (holder, name, value).
    SetSlot = "set-slot",
    /// `a.#b`, or with a value `a.#b = c`.
    Private = "private",
    /// `#b in a` (holder, name).
    HasPrivate = "has-private",
    /// Makes a primitive of an object that is to be a key.
    Key = "key",
    /// The same for one that is to be a string.
    Text = "text",
    /// Joins primitives into a string.
    Join = "join",
    /// `!!a`.
    Truth = "truth",
    /// `a == null`.
    IsNothing = "is-nothing",
    /// `a === b`.
    Same = "same",
    /// `typeof a`.
    TypeOf = "type-of",
    /// Any other binary operator (left, right, operator).
    Binary = "binary",
    /// `throw a`.
    Throw = "throw",
    /// Throws an error that is on its way already.
    Rethrow = "throw-again",
    /// Notes that one of the program's handlers takes an error.
    Caught = "caught",
}

// The flags of `Fill`. The first three are those of any property.
pub(super) const USUAL: i64 = 7;
pub(super) const UNLISTED: i64 = 5;
pub(super) const WRITABLE: i64 = 1;
pub(super) const CONFIGURABLE: i64 = 4;
/// It is a library's slot or a private member, and so no property.
pub(crate) const HIDDEN: i64 = 16;
pub(crate) const GETTER: i64 = 32;
pub(crate) const SETTER: i64 = 64;

/// A binary operator that converts its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    And,
    Or,
    Xor,
    Left,
    Right,
    Unsigned,
    Equal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    /// `*`, `-` and `^` with a small number, as the unary operators are written. These take a BigInt too.
    Scale,
    Step,
    Invert,
}

impl Operator {
    pub(crate) const ALL: [Self; 20] = {
        use Operator::*;
        [
            Add, Subtract, Multiply, Divide, Remainder, Power, And, Or, Xor, Left, Right, Unsigned, Equal, Less,
            AtMost, Greater, AtLeast, Scale, Step, Invert,
        ]
    };

    pub(super) fn written(symbol: &str) -> Option<Self> {
        "+ - * / % ** & | ^ << >> >>> == < <= > >="
            .split(' ')
            .position(|own| own == symbol)
            .map(|place| Self::ALL[place])
    }
}

known! {
    Changed "language/known" "changed",
    Object "language/known" "objectPrototype",
    Function "language/known" "functionPrototype",
    Array "language/known" "arrayPrototype",
    String "language/known" "stringPrototype",
    Number "language/known" "numberPrototype",
    Boolean "language/known" "booleanPrototype",
    Symbol "language/known" "symbolPrototype",
    BigInt "language/known" "bigintPrototype",
    Async "language/known" "asyncPrototype",
    Generator "language/known" "generatorPrototype",
    AsyncGenerator "language/known" "asyncGeneratorPrototype",
    Binary "language/conversions" "binary",
    ToKey "language/conversions" "toKey",
    ToText "language/conversions" "toText",
    Fail "language/failures" "fail",
    CannotSet "language/failures" "cannotSet",
    Ticks "node/ticks" "ticks",
    Immediates "node/immediates" "immediates",
}

names! {
    Length "length",
    Title "name",
    Prototype "prototype",
    Constructor "constructor",
    Lacks "_lacks",
    Call "_call",
    CallOn "_callOn",
    Description "_description",
    Undefined "undefined",
    Boolean "boolean",
    Number "number",
    String "string",
    Symbol "symbol",
    Function "function",
    Object "object",
    BigInt "bigint",
}

/// What a call of a function gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Makes {
    Result,
    Generator,
    Promise,
    AsyncGenerator,
}

/// How a function can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// With `new` or without.
    Plain,
    /// Only without.
    Method,
    /// As the constructor of a class that has no base, or of one that has.
    Base,
    Derived,
}

/// What the source says about a function.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shape {
    pub name: String,
    pub role: Role,
    pub makes: Makes,
    pub source: Span,
    /// Its `length`.
    pub length: usize,
    /// How many parameters it has before the rest.
    pub parameters: usize,
    pub takes_rest: bool,
    /// Whether it uses `arguments`.
    pub takes_all: bool,
}
