//! The lists that a reader of a real language shares with its floor of the machine.

macro_rules! operations {
    ($($(#[doc = $doc:literal])+ $operation:ident = $name:literal,)*) => {
        /// Something that the language does with its values. The operands are in brackets.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Operation {
            $($(#[doc = $doc])+ $operation,)*
        }

        const OPERATIONS: &[Operation] = &[$(Operation::$operation),*];
        static FORMS: [Form; OPERATIONS.len()] = [$(Form::new($name, 0..=usize::MAX, Spelling::Call($name))),*];

        impl From<Operation> for &'static Form {
            fn from(operation: Operation) -> Self {
                &FORMS[operation as usize]
            }
        }

        impl Operation {
            /// The operation that a form is, if it is one.
            pub(crate) fn of(form: &Form) -> Option<Self> {
                FORMS.element_offset(form).map(|index| OPERATIONS[index])
            }
        }
    };
}

macro_rules! known {
    ($($known:ident $module:literal $name:literal,)*) => {
        /// A definition of the libraries that the machine itself needs, so that every program has it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Known {
            $($known,)*
        }

        /// The module and the name of each, in the order that they are made.
        pub(super) const KNOWN: &[(&str, &str)] = &[$(($module, $name)),*];
    };
}

macro_rules! names {
    ($($name:ident $text:literal,)*) => {
        /// A name that the machine itself looks up.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Name {
            $($name,)*
        }

        /// How each is spelled. They are the first of every program's names.
        pub(super) const NAMES: &[&str] = &[$($text),*];
    };
}

pub(super) use {known, names, operations};
