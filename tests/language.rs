//! The reductions keep every outcome of threads that share fields, maps, sets, objects and generators.

use awaitlab::explore::{Budget, Reductions, explore_with};
use awaitlab::models;
use awaitlab::syntax::{Syntax, read};
use awaitlab::tower::{Clock, Ending, Settings, System};

/// Each is what `x` starts as, what another thread does, what main does meanwhile, and every output.
#[rustfmt::skip]
const RACES: &[(&str, &str, &str, &[&str])] = &[
    ("{n: 0}", "x.n = 1\nx.n = 2", "print(x.n + x.n)", &["0", "1", "2", "3", "4"]),
    ("{n: 0}", "print(x.n)", "x.n = 1\nx.n = 2", &["0", "1", "2"]),
    ("{n: 0}", "x.n = 1", "print(x == {n: 0})", &["false", "true"]),
    ("{n: 0}", "x.n = 1", "let own = [{n: 1}]\nprint(x in own)", &["false", "true"]),
    ("Map()", "x[1] = 1\nx.pop(1)", "print(str(1 in x) + str(len(x)))", &["false0", "false1", "true0", "true1"]),
    ("Map()", "x[1] = 1", "print((1 if x else 0) + x.get(1, 0))", &["0", "1", "2"]),
    ("Map()", "x[1] = 1\nx[2] = 1", "for k in x: print(k)", &["", "1", "12"]),
    ("[]", "x.append(choose(1, 2))", "for k in each(x): print(k)", &["", "1", "2"]),
    ("Set()", "x.add(1.0)\nx.discard(true)", "print(1 in x)", &["false", "true"]),
    ("Derived()", "x.m = 1", "x.m = 0\nprint(x.get(0))", &["0", "1"]),
    ("Derived()", "Base.m = 1", "print(x.get(0) + x.get(0))", &["2", "3", "4"]),
    ("Exception('a')", "x.__init__('b')", "print(str(x) + (lambda f: f(x))(str))", &["aa", "ab", "bb"]),
    ("[]", "x.append(1)", "print((lambda *rest: len(rest))(*x))", &["0", "1"]),
    ("each([1])", "for k in x: print('a')", "for k in x: print('b')", &["?", "a?", "b?"]),
];

/// A program has only those that it mentions, since the compiler allows for no more than is there.
const DEFINITIONS: [(&str, &str); 2] = [
    ("each", "fn each(xs):\n  for x in xs: yield x\n"),
    ("Derived", "class Base:\n  m = 2\n  fn get(self, n): return self.m + n\nclass Derived(Base): pass\n"),
];

#[test]
fn what_threads_share_is_shared_under_every_reduction() {
    for (start, other, own, expected) in RACES {
        let [other, own] = [other, own].map(|body| body.replace('\n', "\n  "));
        let needed = DEFINITIONS.iter().filter(|(name, _)| start.contains(name) || own.contains(name));
        let definitions: String = needed.map(|(_, text)| *text).collect();
        let text = format!(
            "{definitions}async fn other(x):\n  {other}\nasync fn main():\n  let x = {start}\n  \
             let job = spawn other(x)\n  {own}\n  await job\n"
        );
        let program = read(&text, Syntax::Await).unwrap_or_else(|error| panic!("{error} in\n{text}"));
        for model in ["tokio", "smol", "swift"] {
            let settings = Settings { clock: Clock::Exact, ..Settings::default() };
            let system = System::new(&models::by_name(model).unwrap(), &program, settings).unwrap();
            for reductions in [Reductions::ALL, Reductions::NONE] {
                let found = explore_with(&system, &system.start(), reductions, &Budget::default());
                let shown = found
                    .outcomes
                    .iter()
                    .map(|outcome| outcome.output + if matches!(outcome.ending, Ending::Fault(_)) { "?" } else { "" });
                let mut shown = Vec::from_iter(shown);
                shown.sort();
                shown.dedup();
                assert_eq!(shown, *expected, "{model}, {reductions:?}:\n{text}");
            }
        }
    }
}
