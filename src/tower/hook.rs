//! Hooks: the questions that languages answer differently.

use std::marker::PhantomData;

use super::{Flow, Machine, Operand, Operands, Rule, Step, Value, fault};

/// A question that takes operands `In` and gives an `Out`. Write hooks with [`hooks!`](crate::hooks).
pub struct Hook<In = (), Out = Flow> {
    /// Which question it is.
    pub topic: Topic,
    types: PhantomData<fn(In) -> Out>,
}

/// A hook, whatever its types. It is known by its address.
#[derive(Debug)]
pub struct Topic {
    /// What is being done, to finish the sentence "this language has no rule for ...".
    pub purpose: &'static str,
    operands: &'static [&'static str],
}

impl PartialEq for Topic {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The rule that a [`Choice`](super::Choice) gives for a hook.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    /// The hook.
    pub topic: &'static Topic,
    /// The rule.
    pub rule: &'static Rule,
}

impl<In, Out> Hook<In, Out> {
    #[doc(hidden)]
    pub const fn new(purpose: &'static str, operands: &'static [&'static str]) -> Self {
        Self { topic: Topic { purpose, operands }, types: PhantomData }
    }

    /// This hook, answered by a rule. The rule may leave out the last operands, and take any as a plain [`Value`].
    /// In a `static`, a rule that takes anything else does not compile:
    ///
    /// ```compile_fail
    /// use awaitlab::tower::{Answer, Flow, Ref};
    ///
    /// awaitlab::hooks! {
    ///     /// A task has started.
    ///     STARTED(task: Ref) = "starting";
    /// }
    /// awaitlab::rules! {
    ///     /// Takes a number, where the hook gives a task.
    ///     COUNT = "count", Local, |_m, number: i64| { Flow::give(number) }
    /// }
    /// static ANSWER: Answer = STARTED.by(&COUNT);
    /// ```
    pub const fn by(&'static self, rule: &'static Rule) -> Answer {
        let (mut given, mut taken) = (self.topic.operands, rule.operands);
        while let [own, rest @ ..] = taken {
            let [first, others @ ..] = given else { panic!("the rule takes more operands than the hook gives") };
            assert!(same(own, first) || same(own, Value::EXPECTED), "the rule takes an operand of another type");
            (given, taken) = (others, rest);
        }
        Answer { topic: &self.topic, rule }
    }
}

const fn same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([first, own @ ..], [other, rest @ ..]) = (a, b)
        && *first == *other
    {
        (a, b) = (own, rest);
    }
    a.is_empty() && b.is_empty()
}

/// Defines [`Hook`](crate::tower::Hook)s, each with its operands, what it gives if that is a value, and its purpose.
#[macro_export]
macro_rules! hooks {
    ($(
        $(#[doc = $doc:literal])+
        $visibility:vis $hook:ident($($operand:ident: $type:ty),*) $(-> $out:ty)? = $purpose:literal;
    )*) => {$(
        $(#[doc = $doc])+
        #[doc = concat!("\n\nOperands: `(", stringify!($($operand: $type),*), ")`.")]
        #[allow(unused_parens)]
        $visibility static $hook: $crate::tower::Hook<($($type),*) $(, $out)?> =
            $crate::tower::Hook::new($purpose, &[$(<$type as $crate::tower::Operand>::EXPECTED),*]);
    )*};
}

/// Asking the language.
impl Machine<'_> {
    /// The language's rule for a hook, if it has one.
    pub fn answer<In, Out>(&self, hook: &Hook<In, Out>) -> Option<&'static Rule> {
        self.system.answer(hook)
    }

    /// Whether the language has a rule for a hook.
    pub fn answers<In, Out>(&self, hook: &Hook<In, Out>) -> bool {
        self.answer(hook).is_some()
    }

    /// The language's rule for a hook. It is a fault if it has none.
    pub fn rule_for<In, Out>(&self, hook: &Hook<In, Out>) -> Step<&'static Rule> {
        let lacking = || fault(format!("{} has no rule for {}", self.system.language.name, hook.topic.purpose));
        self.answer(hook).map_or_else(lacking, Ok)
    }

    /// Applies the language's rule for a hook. It is a fault if it has none.
    pub fn hook<In: Operands>(&mut self, hook: &Hook<In>, operands: In) -> Step {
        self.apply(self.rule_for(hook)?, operands)
    }

    /// Applies the language's rule for a hook, if it has one.
    pub fn hook_if_any<In: Operands>(&mut self, hook: &Hook<In>, operands: In) -> Step {
        self.try_hook(hook, operands).unwrap_or(Ok(Flow::Pass))
    }

    /// The same, for a caller that has something else to do if there is no rule.
    pub fn try_hook<In: Operands>(&mut self, hook: &Hook<In>, operands: In) -> Option<Step> {
        self.answer(hook).map(|rule| self.apply(rule, operands))
    }

    /// Whether the language has a rule for a hook, which has now arranged what happens next.
    pub fn is_diverted<In: Operands>(&mut self, hook: &Hook<In>, operands: In) -> Step<bool> {
        Ok(self.hook_if_any(hook, operands)? == Flow::Continue)
    }

    /// What the language's rule for a hook gives, if it has one and that gives an answer.
    pub fn ask<In: Operands, Out: Operand>(&mut self, hook: &Hook<In, Out>, operands: In) -> Step<Option<Out>> {
        let Some(rule) = self.answer(hook) else { return Ok(None) };
        Ok(if let Flow::Give(answer) = self.apply(rule, operands)? { self.downcast(answer) } else { None })
    }
}
