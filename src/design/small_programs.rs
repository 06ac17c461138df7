//! Every program of a few lines that can be made from a short list of statements.

use std::ops::ControlFlow;

/// The statements that any async function may have. The prints get a letter each.
const ANYWHERE: [&str; 5] = ["print(_)", "await sleep(1)", "await sleep(0)", "throw \"boom\"", "await yield()"];
/// The statements that `main` may have besides.
const CALLING: [&str; 12] = [
    "f()",
    "spawn f()",
    "await f()",
    BIND,
    "await job",
    "job.cancel()",
    "await timeout(0, f())",
    "await timeout(1, f())",
    "await race(f(), f())",
    "await all(f(), f())",
    "detach f()",
    "await shield(f())",
];
const BIND: &str = "let job = spawn f()";

/// The statements that programs are made of.
pub(super) struct Vocabulary {
    anywhere: Vec<&'static str>,
    in_main: Vec<&'static str>,
}

impl Vocabulary {
    /// Those statements for which a program that uses them passes a test.
    pub fn of(allowed: impl Fn(&str) -> bool) -> Self {
        let usable = |statement: &&str| allowed(&text(&["pass"], &[BIND, statement]));
        let anywhere: Vec<_> = ANYWHERE.into_iter().filter(usable).collect();
        Self { in_main: anywhere.iter().copied().chain(CALLING.into_iter().filter(usable)).collect(), anywhere }
    }

    /// Visits each program of just this many lines: a `main`, and perhaps a function `f` that it calls.
    pub fn visit<B>(&self, lines: usize, visit: &mut impl FnMut(String) -> ControlFlow<B>) -> ControlFlow<B> {
        for main in bodies(&self.anywhere, lines.saturating_sub(1)) {
            visit(text(&[], &main))?;
        }
        for length in 1..lines.saturating_sub(2) {
            let callees = bodies(&self.anywhere, length);
            for main in bodies(&self.in_main, lines - 2 - length).iter().filter(|main| main.concat().contains("f()")) {
                callees.iter().try_for_each(|callee| visit(text(callee, main)))?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// The bodies of this length that have no dead code, and use `job` only once it is bound.
fn bodies(statements: &[&'static str], length: usize) -> Vec<Vec<&'static str>> {
    let fits = |body: &[&str], next: &str| {
        let bound = body.contains(&BIND);
        body.last().is_none_or(|last| !last.starts_with("throw"))
            && if next == BIND { !bound } else { bound || !next.contains("job") }
    };
    let mut bodies = vec![Vec::new()];
    for _ in 0..length {
        let longer = |body: &Vec<_>| {
            Vec::from_iter(statements.iter().filter(|next| fits(body, next)).map(|&next| [body, &[next][..]].concat()))
        };
        bodies = bodies.iter().flat_map(longer).collect();
    }
    bodies.retain(|body| !body.is_empty());
    bodies
}

fn text(callee: &[&str], main: &[&str]) -> String {
    let (mut text, mut letters) = (String::new(), 'A'..='Z');
    for (name, body) in [("f", callee), ("main", main)].into_iter().filter(|(_, body)| !body.is_empty()) {
        text += &format!("async fn {name}():\n");
        for statement in body {
            let letter = statement.contains('_').then(|| letters.next()).flatten().unwrap_or('_');
            text += &format!("  {}\n", statement.replace('_', &format!("\"{letter}\"")));
        }
    }
    text
}
