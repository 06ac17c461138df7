//! The built-in functions, which every language has.

macro_rules! builtins {
    ($(#[doc = $doc:literal] $variant:ident $name:literal $least:literal $most:expr;)*) => {
        /// A built-in function.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Builtin { $(#[doc = $doc] $variant,)* }

        impl Builtin {
            /// Every one, in the order of their discriminants.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in an s-expression.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// How many arguments it takes.
            pub fn arity(self) -> std::ops::RangeInclusive<usize> {
                match self { $(Self::$variant => $least..=$most,)* }
            }
        }
    };
}

const MANY: usize = usize::MAX;

builtins! {
    /// The sum of integers.
    Add "+" 0 MANY;
    /// The first integer less the others, or the negation of the only one.
    Subtract "-" 1 MANY;
    /// The product of integers.
    Multiply "*" 0 MANY;
    /// Division that rounds towards zero.
    Quotient "quotient" 2 2;
    /// The remainder of `quotient`, with the sign of the dividend.
    Remainder "remainder" 2 2;
    /// Pseudocode's `+`: adds two integers, or joins two strings.
    Plus "plus" 2 2;
    /// Whether integers are equal.
    NumberEqual "=" 2 MANY;
    /// Whether integers rise.
    Less "<" 2 MANY;
    /// Whether integers fall.
    Greater ">" 2 MANY;
    /// Whether integers never fall.
    LessOrEqual "<=" 2 MANY;
    /// Whether integers never rise.
    GreaterOrEqual ">=" 2 MANY;
    /// Whether two pieces of plain data are the same.
    Equal "equal?" 2 2;
    /// Whether a value is `#f`.
    Not "not" 1 1;
    /// An integer in decimal.
    NumberToString "number->string" 1 1;
    /// A string, integer or boolean as `print` shows it: pseudocode's `str`.
    ToString "->string" 1 1;
    /// Strings joined.
    StringAppend "string-append" 0 MANY;
    /// A new list.
    List "list" 0 MANY;
    /// A new list: an item, then those of another list.
    Cons "cons" 2 2;
    /// The first item of a list.
    Car "car" 1 1;
    /// A new list of all but the first item.
    Cdr "cdr" 1 1;
    /// Whether a list has no items.
    IsEmpty "empty?" 1 1;
    /// Calls a function on each item of a list, and gives void.
    ForEach "for-each" 2 2;
    /// The number of items in a list or a map, or of characters in a string.
    Length "length" 1 1;
    /// The item of a list at an index from 0, or the value of a map at a key.
    ListRef "list-ref" 2 2;
    /// Replaces the item of a list at an index, or sets the value of a map at a key, for all who hold it.
    ListSet "list-set!" 3 3;
    /// Grows a list by an item, for all who hold the list.
    Append "append!" 2 2;
    /// A new box.
    Box "box" 1 1;
    /// What a box holds.
    Unbox "unbox" 1 1;
    /// Replaces what a box holds.
    SetBox "set-box!" 2 2;
    /// `(struct [type "Ok"] [value e])`.
    Ok "ok" 1 1;
    /// `(struct [type "Err"] [value e])`.
    Err "err" 1 1;
    /// Appends a string, an integer, `true` or `false` to the output.
    Print "print" 1 1;
    /// Whether a value passes a test in Python, as all do but `#f`, void, 0 and what is empty.
    Truthy "truthy?" 1 1;
    /// Pseudocode's `==`: `equal?`, except that `#t` is 1 and `#f` is 0.
    LooselyEqual "==" 2 2;
    /// Pseudocode's `//`: division that rounds down.
    FloorQuotient "floor-quotient" 2 2;
    /// Pseudocode's `%`: the remainder of `floor-quotient`, with the sign of the divisor.
    Modulo "modulo" 2 2;
    /// Pseudocode's `/`: division that must leave no remainder.
    ExactQuotient "exact-quotient" 2 2;
    /// `->string`, except that the booleans are `True` and `False`.
    Format "format" 1 1;
    /// A new, empty map.
    Map "make-map" 0 0;
    /// Pseudocode's `in`: whether a value is a key of a map, or an item of a set or of a list.
    In "in?" 2 2;
    /// The value of a map at a key. If it has none, the third operand, or void.
    Get "map-get" 2 3;
    /// Removes a key from a map, and gives its value.
    Pop "map-pop!" 2 2;
    /// A new, empty set.
    Set "make-set" 0 0;
    /// Puts an item in a set.
    Insert "set-add!" 2 2;
    /// Takes an item out of a set, if it is there.
    Discard "set-discard!" 2 2;
    /// A number as a float.
    ToFloat "->float" 1 1;
    /// A number as an integer, rounded towards zero.
    ToInteger "->integer" 1 1;
    /// Whether a value is an instance of a class, or of any in a list.
    IsInstance "instance?" 2 2;
    /// Given a class and an instance of it, what has the members of the class's base, bound to that instance.
    Super "super" 2 2;
    /// The `__init__` of the built-in classes, and of a class with no base. It gives an error its message.
    Initialize "initialize!" 1 MANY;
    /// The class of all errors and cancellations.
    BaseException "BaseException" 0 MANY;
    /// The class of errors.
    Exception "Exception" 0 MANY;
    /// The class of what an expired timeout raises.
    TimeoutError "TimeoutError" 0 MANY;
    /// The class of cancellations.
    CancelledError "CancelledError" 0 0;
}

impl Builtin {
    /// The word that stands for it after a dot, if that is how pseudocode writes it.
    pub fn method(self) -> Option<&'static str> {
        Some(match self {
            Self::Append => "append",
            Self::Get => "get",
            Self::Pop => "pop",
            Self::Insert => "add",
            Self::Discard => "discard",
            _ => return None,
        })
    }

    /// Whether it is a class.
    pub fn is_class(self) -> bool {
        matches!(self, Self::BaseException | Self::Exception | Self::TimeoutError | Self::CancelledError)
    }
}
