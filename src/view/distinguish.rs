//! What a search for a program that tells two models apart came to.

use serde_json::json;

use super::json::{self, merged};
use super::text::{self, counted};
use super::why::only_in;
use super::{Answer, Page, Problem, Report, Status};
use crate::design::Distinction;
use crate::explore::Side;

impl Report for Answer<Distinction> {
    fn show(&self, page: &Page) -> Result<Status, Problem> {
        let (distinction, models) = (&self.found, self.pair());
        if page.wants_json {
            let outcome = distinction.found.as_ref().map(|found| {
                let who = json!({"only_in": models[usize::from(found.side == Side::Right)]});
                merged(who, json::outcome(&self.source, &found.outcome))
            });
            let answer = json!({
                "against": models[1], "program": distinction.found.as_ref().map(|found| &found.program), "outcome": outcome,
                "agree_up_to": distinction.agree_up_to, "tried": distinction.tried, "passed_over": distinction.passed_over,
            });
            page.json(&merged(merged(self.subject(), answer), json::completeness(distinction.stop)))?;
        } else {
            let [first, second] = models.map(text::safe);
            page.remark(&distinction.stop.map(text::stopped).unwrap_or_default());
            page.produce(&self.source.text)?;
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
            page.remark(&(report + "\n"));
        }
        Ok(Status::answer(distinction.stop.map_or(Ok(distinction.found.is_some()), Err)))
    }
}
