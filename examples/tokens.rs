//! C# with cancellation tokens: four new forms, their types and their rules, on awaitlab's public API alone.
//!
//! ```sh
//! cargo run --example tokens -- outcomes examples/tokens.await --model csharp-tokens
//! ```

use std::process::ExitCode;

use awaitlab::cli::{self, Catalogue};
use awaitlab::models::common::awaiting::AWAIT;
use awaitlab::models::{csharp, idioms::io};
use awaitlab::rules;
use awaitlab::syntax::{Form, Spelling};
use awaitlab::tower::{Choice, Flow, Language, Meaning, Object, Ref, Value};
use awaitlab::types::{BOOL, INT, VOID};

/// How the forms are written: `Token()`, `token.request()`, `token.requested()` and `await delay(ticks, token)`.
static FORMS: [Form; 4] = [
    Form::new("token", 0..=0, Spelling::Call("Token")),
    Form::new("request", 1..=1, Spelling::Method("request")),
    Form::new("requested?", 1..=1, Spelling::Method("requested")),
    Form::new("delay", 2..=2, Spelling::AwaitedCall("delay")),
];

/// What they mean. This is a point on a new dimension, so model files can add it to any other model too.
static TOKENS: Choice = Choice {
    forms: &[
        Meaning::new("token", &NEW_TOKEN),
        Meaning::new("request", &REQUEST),
        Meaning::new("requested?", &IS_REQUESTED),
        Meaning::new("delay", &DELAY),
    ],
    rules: &[&CANCEL_DELAY],
    ..Choice::new("tokens", "explicit", "Work is cancelled only through a token that it was given.")
};

rules! {
    /// Makes a token: whether it has been requested, and then the delays that are registered with it.
    NEW_TOKEN = "new-token", Local, |m| { Flow::give(m.allocate(Object::Record("token", vec![false.into()]))) }

    /// Sets the flag, and then cancels the delays, newest first, one step each. Mirrors
    /// `CancellationTokenSource.Cancel`.
    REQUEST = "request", Shared, |m, token: Value| {
        let fields = m.record_of("token", token)?;
        fields[0] = true.into();
        fields.split_off(1).into_iter().for_each(|delay| m.then(&CANCEL_DELAY, &[delay]));
        Flow::DONE
    }

    /// Fails a delay, unless it has completed.
    CANCEL_DELAY = "cancel-delay", Settled, |m, delay: Ref| {
        io::fail(m, delay, Value::Cancelled);
        Flow::DONE
    }

    /// Reads the flag. Mirrors `CancellationToken.IsCancellationRequested`.
    IS_REQUESTED = "is-requested", Shared, |m, token: Value| { Flow::give(m.record_of("token", token)?[0]) }

    /// Sleeps, unless the token is requested first. Mirrors `Task.Delay(delay, token)`.
    DELAY = "delay", Shared, |m, ticks: i64, token: Value| {
        if m.record_of("token", token)?[0] == true.into() {
            return Err(Value::Cancelled.into());
        }
        if ticks != 0 {
            let delay = io::start(m, ticks, Value::Void)?;
            m.record_of("token", token)?.push(delay.into());
            m.then(&AWAIT, &[delay.into()]);
        }
        Flow::DONE
    }
}

fn language() -> Language {
    csharp::language().named("csharp-tokens").with(&[&TOKENS])
}

fn catalogue() -> Catalogue {
    let mut catalogue = Catalogue::default();
    catalogue.runtimes.push(language());
    FORMS.iter().for_each(|form| catalogue.grammar.add(form));
    let types = &mut catalogue.dialect;
    types.set_rule("token", |site| site.signature(&[], "Token"));
    types.set_rule("request", |site| site.signature(&["Token"], VOID));
    types.set_rule("requested?", |site| site.signature(&["Token"], BOOL));
    types.set_rule("delay", |site| site.suspends()?.cancels().signature(&[INT, "Token"], VOID));
    catalogue
}

fn main() -> ExitCode {
    cli::main(&catalogue(), std::env::args_os())
}

#[cfg(test)]
mod tests {
    use awaitlab::explore::{Budget, explore};
    use awaitlab::syntax::{Program, Syntax};
    use awaitlab::tower::{Settings, System};

    use super::*;

    fn read(text: &str) -> Program {
        catalogue().grammar.read(text, Syntax::Await).unwrap()
    }

    #[test]
    fn the_program_beside_this_file_passes_its_own_tests() {
        let command = ["tokens", "test", "examples/tokens.await"];
        assert_eq!(cli::main(&catalogue(), command), ExitCode::SUCCESS);
    }

    #[test]
    fn a_delay_on_a_requested_token_fails_at_once() {
        let program = read("async fn main():\n  let t = Token()\n  t.request()\n  await delay(0, t)\n");
        let found = explore(&System::new(&language(), &program, Settings::default()).unwrap(), &Budget::default());
        assert_eq!(Vec::from_iter(found.outcomes.iter().map(|own| own.to_string())), [r#""" error "cancelled""#]);
    }

    #[test]
    fn the_forms_have_types() {
        let check = |text| awaitlab::types::check(&read(text), &catalogue().dialect).is_ok();
        assert!(check("async fn main():\n  await delay(1, Token())\n"));
        assert!(!check("async fn main():\n  await delay(Token(), 1)\n"));
    }

    #[test]
    fn a_form_that_no_rule_handles_is_an_error() {
        let refused = System::new(&csharp::language(), &read("fn main():\n  Token()\n"), Settings::default());
        assert_eq!(refused.unwrap_err().message, "csharp has no `token`");
    }
}
