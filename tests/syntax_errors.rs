//! What the readers refuse, what they say about it, and their limits.

use awaitlab::syntax::{Error, MAX_BYTES, MAX_DEPTH, Source, Span, Syntax, print, read};

fn source(text: &str, syntax: Syntax) -> Source {
    Source::new("test", text, syntax)
}

/// Each case is a text, the part of it that the error points at, and a part of the message or its help.
fn assert_errors(syntax: Syntax, wrap: fn(&str) -> String, cases: &[(&str, &str, &str)]) {
    let wrong = cases.iter().filter_map(|&(text, place, words)| {
        let text = wrap(text);
        let Err(error) = read(&text, syntax) else { return Some(format!("{text}\nis accepted")) };
        let said = format!("{} {}", error.message, error.help.as_deref().unwrap_or_default());
        let is_right = said.contains(words) && text[error.span.start as usize..error.span.end as usize] == *place;
        (!is_right).then(|| source(&text, syntax).render(&error, false))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

fn in_main(body: &str) -> String {
    format!("async fn main():\n  let job = 1\n  {}\n", body.replace('\n', "\n  "))
}

#[test]
fn s_expressions() {
    assert_errors(
        Syntax::Sexp,
        str::to_owned,
        &[
            ("", "", "no expression to run"),
            ("1 (define x 2)", "(define x 2)", "nothing may follow"),
            ("(list (define x 2))", "(define x 2)", "belongs at the top"),
            ("(define (f) 1) 2", "(define (f) 1)", "(define name value)"),
            ("(define x 1) (define x 2) x", "x", "defined twice"),
            ("(lambda (x x) 1)", "x", "defined twice"),
            ("(let ([x 1] [x 2]) x)", "x", "defined twice"),
            ("(struct [x 1] [x 2])", "x", "defined twice"),
            ("(let ([x 1] [y x]) y)", "x", "not defined"),
            ("(let ([x 1]))", "(let ([x 1]))", "malformed `let`"),
            ("(let (x 1) x)", "x", "(let ([name value] ...) body ...)"),
            ("(let ([if 1]) 2)", "if", "cannot name a variable"),
            ("(set! print 1)", "print", "built in"),
            ("(pirnt 1)", "pirnt", "did you mean `print`?"),
            ("(list await)", "await", "a form, not a value"),
            ("(if 1 2)", "(if 1 2)", "(if test then else)"),
            ("(timeout 1)", "(timeout 1)", "takes 2 operands, but has 1"),
            ("(race)", "(race)", "at least 1 operand,"),
            ("()", "()", "not an expression"),
            ("(list 1", "(", "never closed"),
            ("(list 1]", "]", "does not match"),
            ("1)", ")", "closes nothing"),
            ("\"a", "\"", "never closed"),
            ("\"\\q\"", "\\", "unknown escape"),
            ("\"\\ud800\"", "\\", "unknown escape"),
            ("9223372036854775808", "9223372036854775808", "64 bits"),
            ("1.5.2", "1.5.2", "not a number"),
            ("1e999", "1e999", "64 bits"),
            ("(lambda ([* a] [* b]) 1)", "b", "only one parameter"),
            ("(list (named x 1))", "(named x 1)", "(f (named name value))"),
            ("(class)", "(class)", "(class base [name value] ...)"),
            ("'(1)", "'", "(list 1 2)"),
            ("#lang racket", "#lang", "comment starts with `;`"),
            ("(print “a”)", "“", "straight quotes"),
            ("(break)", "break", "outside any loop"),
            ("(return 1)", "return", "outside any function"),
            ("(while 1 (lambda () (break)))", "break", "cannot leave a function"),
            ("(while 1 (catch (lambda (e) (continue)) 1))", "continue", "cannot leave a function"),
            ("(while 1 (while (break) 2))", "break", "cannot leave the test of a loop"),
            ("(lambda () (reset (return 1)))", "return", "cannot leave a `reset`"),
            ("(reset (while 1 (shift k (break))))", "break", "cannot leave a `shift`"),
            ("(while 1 (finally 1 (break)))", "break", "cannot leave a `finally`"),
        ],
    );
}

#[test]
fn the_top_level_of_pseudocode() {
    assert_errors(
        Syntax::Await,
        str::to_owned,
        &[
            ("# nothing", "", "async fn main():"),
            ("fn main(x): pass", "fn main(x): pass", "no parameters"),
            ("fn main(): pass\nprint(1)", "print", "inside a function"),
            ("x = 1\nx = 2\nfn main(): pass", "x", "inside a function"),
            ("fn main(): pass\nfn main(): pass", "main", "defined twice"),
            ("let x\nfn main(): pass", "", "expected `=`"),
            ("import asyncio", "asyncio", "nothing to import"),
            ("fn main(): pass\nasyncio.run(main())", "asyncio", "`main` is called for you"),
            ("async function main() {\n}", "async function", "async fn name():"),
            ("fn main() {\n  print(\"a\");\n}", "{", "no braces"),
            ("fn main() -> None: pass", "->", "leave annotations out"),
            ("fn f(x: int): pass", ":", "leave annotations out"),
            ("fn main():\nprint(1)", "print(1)", "this line is not indented"),
            ("fn f():\nlet x = 1\nfn main():\nlet x = 2", "let x = 1", "this line is not indented"),
            ("class A:\nfn f(self): pass", "fn f(self): pass", "this line is not indented"),
            ("fn f():\nfn main(): pass", "", "an empty block is `pass`"),
            ("fn main():\n  let x = 1\nlet y = x\n  print(y)", "let y = x", "indented less than those around it"),
            ("fn main: pass", ":", "with parentheses"),
            ("fn main():\n    pass\n  pass", "  ", "matches no open block"),
            ("fn main():\n\tpass\n        pass", "        ", "tabs and spaces"),
            ("// it is main\nfn main(): pass", "//", "comment starts with `#`"),
            ("// it's main\nfn main(): pass", "'", "comment starts with `#`"),
            ("f\0n\0", "\0", "UTF-8"),
        ],
    );
}

#[test]
fn mistakes_in_pseudocode() {
    assert_errors(
        Syntax::Await,
        in_main,
        &[
            ("await jbo", "jbo", "did you mean `job`?"),
            ("await slep(1)", "slep", "did you mean `sleep`?"),
            ("job.cancle()", "cancle", "did you mean `cancel`?"),
            ("if job:\n  let x = 1\nprint(x)", "x", "not defined"),
            ("fn g(): x = 1\nprint(x)", "x", "not defined"),
            ("x += 1", "x", "not defined"),
            ("let in = 1", "in", "keyword"),
            ("timeout(1, job)", "timeout(1, job)", "await timeout(n, work())"),
            ("await sleep()", "sleep()", "takes 1 operand, but has 0"),
            ("job.cancel(1)", "job.cancel(1)", "takes 0 operands, but has 1"),
            ("with: pass", "with", "takes 1 operand, but has 0"),
            ("cancel(job)", "cancel", "x.cancel(...)"),
            ("print(1 < 2 < 3)", "<", "a < b and b < c"),
            ("job() = 1", "job()", "only a variable, an item or a field"),
            ("select:\n  pass", "pass", "`case sleep(1):`"),
            ("select:\n  case await job: pass", "await", "leave `await` out"),
            ("case job: pass", "case", "`select:`"),
            ("fn g(): yield from job", "from", "`for x in source: yield x`"),
            ("fn g():\n  group: yield 1", "yield 1", "cannot yield inside `group`"),
            ("yield 1", "yield 1", "`await yield()`"),
            ("job.pop()", "job.pop()", "a list only grows"),
            ("pass\n  pass", "pass", "the line above it starts no block"),
            ("break", "break", "outside any loop"),
            ("try: pass\nfinally: return", "return", "cannot leave a `finally`"),
            ("try: pass\npass", "try", "no `catch` or `finally`"),
            ("else: pass", "else", "must follow the block of an `if`"),
            ("print(1\npass", "(", "never closed"),
            ("print(\u{200b}1)", "\u{200b}", "U+200B"),
        ],
    );
}

#[test]
fn habits_from_other_languages() {
    assert_errors(
        Syntax::Await,
        in_main,
        &[
            ("await asyncio.sleep(1)", "asyncio", "await sleep(n)"),
            ("await sleep(0.5)", "0.5", "whole ticks"),
            ("print(f\"{job}\")", "f\"{job}\"", "`+` and `str`"),
            ("print(1, 2)", "print(1, 2)", "`+` and `str`"),
            ("print(1, end='')", "end=''", "adds no newline"),
            ("print \"a\"", "\"a\"", "`print(x)`"),
            ("global job", "job", "own variable"),
            ("\"\"\"Doc.\"\"\"", "\"\"\"", "comment"),
            ("raise ValueError(\"a\")", "ValueError", "throw \"text\""),
            ("try: pass\nexcept: raise", "raise", "`throw e`"),
            ("try: pass\nexcept asyncio.CancelledError: pass", "asyncio", "with no prefix"),
            ("async with job: pass", "async", "without `async`"),
            ("if job is 1: pass", "is", "`==`"),
            ("if job = 1: pass", "=", "`==`"),
            ("print(range(2))", "range", "for i in range(n):"),
            ("print(1);", ";", "no `;`"),
            ("if job && job: pass", "&&", "`and`"),
            ("if !job: pass", "!", "`not x`"),
            ("if (job) {\n}", "{", "no braces"),
            ("job.await", "await", "`await job`"),
            ("job.abort()", "abort", "job.cancel()"),
            ("job++", "++", "x += 1"),
            ("const x = 1", "const", "let x = value"),
            ("let mut x = 1", "x", "let x = value"),
            ("console.log(1)", "console", "print(x)"),
            ("print(1) // says one", "says", "comment starts with `#`"),
            ("print(‘a’)", "‘", "straight quotes"),
        ],
    );
}

#[test]
fn the_cause_is_named_even_if_the_parser_stumbles_elsewhere() {
    assert_errors(
        Syntax::Await,
        in_main,
        &[
            ("if job:\nprint(1)", "print(1)", "this line is not indented"),
            ("if job:\nelse: pass", "", "an empty block is `pass`"),
            ("if job\n  pass", "", "a `:` starts the block"),
            ("let xs = [i for i in range(3)]", "for", "there are no comprehensions"),
            ("await all(f(i) for i in job)", "for", "there are no comprehensions"),
            ("let xs = [min(i, 1) for i in job]", "min", "`a if a < b else b`"),
            ("let f = x => x", "=>", "no arrow functions"),
            ("let f = () => 1", "=>", "no arrow functions"),
            ("if (n := 1): pass", ":=", "on a line of its own"),
            ("a, b = 1, 2", ",", "one assignment to a line"),
            ("for i, x in job: pass", ",", "only one variable"),
            ("n: int = 1", ":", "leave the annotation out"),
            ("print(max(1, 2))", "max", "`a if a > b else b`"),
            ("print(abs(1))", "abs", "`x if x >= 0 else -x`"),
            ("print(5 & 1)", "&", "no operators on bits"),
            ("print(', '.join(job))", "join", "to join text"),
            ("let q = Queue()", "Queue", "`Channel()`"),
            ("await job.put(1)", "put", "`await c.send(v)`"),
            ("await job.get()", "job.get()", "`await c.recv()`"),
            ("print(1) // note", "note", "a comment starts with `#`"),
        ],
    );
}

#[test]
fn a_text_in_another_syntax_is_recognised() {
    use Syntax::{Await, JavaScript, Python, Rust, Sexp, TypeScript};
    for (text, named, expected) in [
        ("import asyncio\nasync def main():\n  print(min(1, 2))\nasyncio.run(main())", Await, Some(Python)),
        ("async def work():\n  pass", Await, Some(Python)),
        ("console.log('a')", Await, Some(JavaScript)),
        ("const x: number = 1;", Await, Some(TypeScript)),
        ("const x: number = 1;", JavaScript, Some(TypeScript)),
        ("fn main() {\n  println!(\"a\");\n}", Await, Some(Rust)),
        ("(print 1)", Await, Some(Sexp)),
        ("async fn main():\n  print(1)", Python, Some(Await)),
        ("async fn main():\n  print(min(1, 2))", Await, None),
        ("let x = 1\nprint(x)", Await, None),
        ("let x = 1", Await, None),
        ("", Await, None),
        ("def main():\n  await main()", Python, None),
    ] {
        let source = source(text, named);
        assert_eq!(source.other_syntax(&source.read().expect_err(text)), expected, "{text}");
    }
}

#[test]
fn what_was_pasted_with_a_program_is_named() {
    for (syntax, program) in
        [(Syntax::Await, "fn main(): print(\"```\") # ```"), (Syntax::Sexp, "(print \"\n```\") ; ```")]
    {
        assert!(read(program, syntax).is_ok());
        for (before, after, place, words) in [
            ("```python\n", "\n```\n", "```python", "Markdown code fence"),
            ("\u{feff}~~~\r\n", "\r\n~~~", "~~~", "Markdown code fence"),
            ("   ````\n   ", "\n   ````", "````", "Markdown code fence"),
            ("", "\n```", "```", "Markdown code fence"),
            ("", "\n  ~~~", "~~~", "Markdown code fence"),
            ("Here's mine:\n\n```\n", "\n```", "```", "Markdown code fence"),
            (">>> ", "\n", ">>>", "prompt"),
        ] {
            assert_errors(syntax, str::to_owned, &[(&format!("{before}{program}{after}"), place, words)]);
        }
        assert_errors(syntax, str::to_owned, &[(&format!("{program}\n)"), ")", "closes nothing")]);
    }
}

#[test]
fn an_error_is_shown_in_its_line() {
    let source = source("\u{feff}fn main(é, é):\r\n  pass\r\n", Syntax::Await);
    let error = source.read().unwrap_err().help("rename one");
    let expected = "\
error: `é` is defined twice
 --> test:1:12
  |
1 | fn main(é, é):
  |         -  ^
  |         |
  |         first here
  |
  = help: rename one";
    assert_eq!(source.render(&error, false), expected);
    assert_eq!(source.line_column(error.span), (1, 12));
    assert_eq!(source.line_column(Span { start: 23, end: 27 }), (2, 3));
    assert!(source.render(&error, true).contains('\u{1b}'));
}

#[test]
fn rendering_is_harmless_whatever_the_text_and_the_place() {
    let hostile = "\u{1b}[2J\u{9b}\u{7}\u{202e}\r\0é\r\n";
    let source = Source { name: hostile.into(), ..source(hostile, Syntax::Sexp) };
    for (start, end) in (0..20).flat_map(|start| (0..20).map(move |end| (start, end))) {
        let span = Span { start, end };
        let shown = source.render(&Error::new(span, hostile).note(span, hostile).help(hostile), false);
        assert!(!shown.contains(|c: char| c == '\u{202e}' || c.is_control() && c != '\n'), "{shown:?}");
    }
}

#[test]
fn an_error_in_a_huge_line_is_shown_briefly() {
    let filler = "1 ".repeat(50_000);
    for text in [format!("(list {filler} oops 1)"), format!("(let ([x (list {filler})] [x 1]) x)"), "x".repeat(100_000)]
    {
        let source = source(&text, Syntax::Sexp);
        assert!(source.render(&source.read().unwrap_err(), false).len() < 2000);
    }
}

#[test]
fn a_source_over_the_limit_is_refused() {
    let text = format!("1;{}", "x".repeat(MAX_BYTES - 1));
    assert!(read(&text, Syntax::Sexp).unwrap_err().message.contains("4 MiB"));
    assert!(read(&text[..MAX_BYTES], Syntax::Sexp).is_ok());
}

/// Programs that are `depth` levels deep, give or take the few around the deep part.
fn deep_programs(depth: usize) -> Vec<(String, Syntax)> {
    let around = |before: &str, after: &str| format!("{}1{}", before.repeat(depth), after.repeat(depth));
    let sexps = [("(list ", ")"), ("(lambda () ", ")"), ("(begin ", " 2)"), ("(when 1 ", " 2)"), ("(catch car ", ")")];
    let expressions = [
        ("(", ")"),
        ("[", "]"),
        ("job(", ")"),
        ("await ", ""),
        ("not ", ""),
        ("lambda: ", ""),
        ("", " + 1"),
        ("", "[0]"),
        ("1 if 2 else ", ""),
    ];
    let mut bodies: Vec<_> = expressions.map(|(before, after)| around(before, after)).into();
    bodies.push(format!("if 1: pass{}", "\nelif 1: pass".repeat(depth)));
    let sexps = sexps.map(|(before, after)| (around(before, after), Syntax::Sexp));
    bodies.iter().map(|body| (in_main(body), Syntax::Await)).chain(sexps).collect()
}

fn on_a_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn nesting_up_to_the_limit_fits_a_small_stack() {
    on_a_small_stack(|| {
        let blocks: String = (0..MAX_DEPTH - 3).map(|depth| format!("{}while 1:\n", " ".repeat(depth + 1))).collect();
        let blocks = (format!("fn main():\n{blocks}{}pass", " ".repeat(MAX_DEPTH)), Syntax::Await);
        let exact = (format!("{}1{}", "(list ".repeat(MAX_DEPTH), ")".repeat(MAX_DEPTH)), Syntax::Sexp);
        for (text, syntax) in deep_programs(MAX_DEPTH - 3).into_iter().chain([blocks, exact]) {
            let program = read(&text, syntax).unwrap_or_else(|error| panic!("{error} in {}", &text[..60]));
            let copy = program.clone();
            assert!(copy == program && copy.same_as(&program));
            assert!(Syntax::ALL.iter().all(|&syntax| print(&program, syntax).is_ok()));
        }
    });
}

#[test]
fn nesting_past_the_limit_is_refused() {
    on_a_small_stack(|| {
        let links = " + 1".repeat(MAX_DEPTH / 2);
        let chains_of_chains = in_main(&format!("{}1{}", "(".repeat(20), format!("{links})").repeat(20)));
        let programs = [MAX_DEPTH + 1, MAX_DEPTH * 10].into_iter().flat_map(deep_programs);
        for (text, syntax) in programs.chain([(chains_of_chains, Syntax::Await)]) {
            assert!(read(&text, syntax).unwrap_err().message.contains("nested more than 2000"));
        }
    });
}

#[test]
fn length_is_not_depth() {
    let body: String = (0..MAX_DEPTH * 2).map(|n| format!("x{n} = job or 1 + {n}\nprint(x{n})\n")).collect();
    let program = read(&in_main(&body), Syntax::Await).unwrap();
    for syntax in Syntax::ALL {
        assert!(read(&print(&program, syntax).unwrap(), syntax).unwrap().same_as(&program));
    }
}
