//! A program's outcome set as one line of a unit test.

use crate::explore::{Budget, Outcome, OutcomeSet, explore};
use crate::syntax::{Source, Syntax};
use crate::tower::{Clock, Language, Settings, System};

/// Panics unless these are exactly the program's outcomes.
///
/// An outcome is an output that ends in the void value, or a pair of an output and an ending.
///
/// ```
/// use awaitlab::{explore::assert_outcomes, models::tokio, syntax::Syntax, tower::Clock};
///
/// let program = "async fn f():\n  print('A')\nasync fn main():\n  let job = spawn f()\n  print('B')\n  await job\n";
/// assert_outcomes(&tokio::language(), Clock::Late, Syntax::Await, program, ["AB", "BA"]);
/// ```
///
/// The message says what is unexpected and what is missing:
///
/// ```should_panic
/// # use awaitlab::{explore::assert_outcomes, models::tokio, syntax::Syntax, tower::{Clock, Ending}};
/// assert_outcomes(&tokio::language(), Clock::Late, Syntax::Sexp, r#"(print "A")"#, [("A", Ending::Deadlock)]);
/// ```
#[track_caller]
pub fn assert_outcomes(
    language: &Language,
    clock: Clock,
    syntax: Syntax,
    program: &str,
    expected: impl IntoIterator<Item = impl Into<Outcome>>,
) {
    let source = Source::new("program", program, syntax);
    let settings = Settings { clock, ..Settings::default() };
    let found = match source.read().and_then(|program| System::new(language, &program, settings)) {
        Ok(system) => explore(&system, &Budget::default()),
        Err(error) => panic!("{}", source.render(&error, false)),
    };
    if let Some(stop) = found.stop {
        panic!("the search is incomplete: {stop}");
    }
    let expected: OutcomeSet = expected.into_iter().map(Into::into).collect();
    let only = |own: &OutcomeSet, other: &OutcomeSet| {
        let first = own.iter().filter(|outcome| !other.contains(outcome)).take(20);
        Vec::from_iter(first.map(|outcome| outcome.to_string())).join(", ")
    };
    assert!(
        found.outcomes == expected,
        "wrong outcomes in {} on the {} clock\nunexpected: {}\nmissing: {}",
        language.name,
        clock.name(),
        only(&found.outcomes, &expected),
        only(&expected, &found.outcomes),
    );
}
