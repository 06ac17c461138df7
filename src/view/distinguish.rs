//! What a search for a program that tells two models apart came to.

use serde_json::{Value, json};

use super::json::{self, merged};
use super::text::{self, counted};
use super::why::only_in;
use crate::design::Distinction;
use crate::explore::Side;
use crate::syntax::{Source, Syntax};

/// All but the program itself, and any limit that was reached: the outcome that sets the two apart, and how far the search looked.
pub fn distinction(models: [&str; 2], distinction: &Distinction) -> String {
    let [first, second] = models.map(text::safe);
    let mut report = match &distinction.found {
        Some(found) => only_in([&first, &second], &found.outcome, found.side),
        None => format!("found no program on which {first} and {second} disagree\n"),
    };
    report += &format!("tried {}", counted(distinction.tried, "program"));
    if distinction.agree_up_to > 1 {
        report += &format!("; they agree on all the basic ones of up to {} lines", distinction.agree_up_to);
    }
    if distinction.passed_over > 0 {
        report += &format!("; passed over {} too large to explore", text::number(distinction.passed_over));
    }
    report + "\n"
}

/// The `program`, which is null if none was found, the `outcome` that only one has, and how far the search looked.
pub fn distinction_json(models: [&str; 2], distinction: &Distinction) -> Value {
    let outcome = distinction.found.as_ref().map(|found| {
        let source = Source { name: String::new(), text: found.program.clone(), syntax: Syntax::Await };
        merged(
            json!({"only_in": models[usize::from(found.side == Side::Right)]}),
            json::outcome(&source, &found.outcome),
        )
    });
    let answer = json!({
        "model": models[0], "against": models[1],
        "program": distinction.found.as_ref().map(|found| &found.program), "outcome": outcome,
        "agree_up_to": distinction.agree_up_to, "tried": distinction.tried, "passed_over": distinction.passed_over,
    });
    merged(answer, json::completeness(distinction.stop))
}
