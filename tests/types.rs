//! Type inference: what it infers, what it refuses, and where it points.

use awaitlab::syntax::{self, Error, Form, Grammar, Span, Spelling, Syntax};
use awaitlab::types::{self, BOOL, Dialect};

fn dialect(change: impl FnOnce(&mut Dialect)) -> Dialect {
    let mut dialect = Dialect::default();
    change(&mut dialect);
    dialect
}

fn infer_in(dialect: &Dialect, text: &str) -> Result<String, Error> {
    let program = syntax::read(text, if text.starts_with('(') { Syntax::Sexp } else { Syntax::Await }).unwrap();
    types::check(&program, dialect).map(|typed| typed.show(typed.of(&program.body)))
}

fn infer(text: &str) -> Result<String, Error> {
    infer_in(&Dialect::default(), text)
}

fn quote(text: &str, span: Span) -> &str {
    &text[span.start as usize..span.end as usize]
}

#[test]
fn infers_the_most_general_type() {
    for (text, expected) in [
        ("(lambda (f x) (f (f x)))", "fn(fn(a) -> a, a) -> a"),
        ("(lambda (x y) (plus x y))", "fn(a, a) -> a where a: int | string"),
        ("(lambda (x) (print x) (length x))", "fn(a) -> int where a: string"),
        ("(lambda (s) (+ (field x s) 1))", "fn(a) -> int where a: {x: int, ..}"),
        ("(let ([id (lambda (x) x)]) (struct [b (id #t)] [a (id (box (list 1)))]))", "{a: Box<List<int>>, b: bool}"),
        ("(define a (lambda () (id (id id)))) (define id (lambda (x) x)) ((a) 1)", "int"),
        (
            "(letrec ([even (lambda (n) (or (= n 0) (odd (- n 1))))] [odd (lambda (n) (not (even n)))]) odd)",
            "fn(int) -> bool",
        ),
        ("(async/lambda (t) (await t))", "async fn(a) -> b where a: Awaitable<b>"),
        ("(async/lambda () (spawn ((async/lambda () 1))))", "async fn() -> Task<int>"),
        ("(async/lambda () (all (os/io 1 2) ((async/lambda () 3))))", "async fn() -> List<int>"),
        ("(async/lambda () (race (os/io 1 \"a\") (os/io 2 \"b\")))", "async fn() -> string"),
        (
            "(async/lambda (c m e) (with m (begin (wait e) (send c 1))))",
            "async fn(Channel<int>, Lock, a) -> void where a: Event | Notify",
        ),
        ("(lambda (x y) (truthy-or x y))", "fn(a, a) -> a where a: bool | int | string | List | void"),
        ("fn main():\n  return 1 if [1] and not \"a\" or 2 else 0 or 3\n", "int"),
        ("(catch (lambda (e) e) (throw 1))", "int"),
        ("(reset (+ 1 (shift k (number->string (k (k 1))))))", "string"),
        ("(define ask (lambda () (shift k (list (k 1) (k 2))))) (reset (= 1 (ask)))", "List<bool>"),
        ("(trace-stdout (p) (p 1) (p \"a\"))", "string"),
        ("(begin (if #t 1 \"unused, so it need not agree\") (void))", "void"),
        ("async fn main():\n  while true:\n    if now() > 1:\n      return 1\n", "int"),
        ("async fn main():\n  try:\n    return \"a\"\n  catch e:\n    throw e\n", "string"),
    ] {
        assert_eq!(infer(text).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn refuses_with_the_cause() {
    for (text, expected) in [
        ("(lambda (x) (x x))", "infinite type"),
        (
            "(let ([b (box (list))]) (set-box! b (list 1)) (set-box! b (list #t)))",
            "expected `List<int>`, found `List<bool>`",
        ),
        ("(let ([f (lambda (x) x)]) (set! f f) (f 1) (f #t))", "expected `int`, found `bool`"),
        ("(lambda (f) (f 1) (f #t))", "expected `int`, found `bool`"),
        ("(lambda (x) (let ([f (lambda () (field a x))]) (+ (f) 1) (not (f))))", "expected `bool`, found `int`"),
        ("(field y (struct [x 1]))", "expected `{y: a, ..}`, found `{x: int}`"),
        ("(equal? (list car) (list car))", "expected `plain data`"),
        ("((lambda (x) x))", "expected 1 argument(s), found 0"),
        ("(async/lambda () (await 1))", "expected `Awaitable<a>`, found `int`"),
        ("(async/lambda () (lambda () (await (os/io 1 1))))", "`await` outside an async function"),
        (
            "(async/lambda () (catch (lambda (e) (print e)) (timeout 1 (os/io 1 (throw 1)))))",
            "expected `int`, found `string`",
        ),
        ("async fn main():\n  if true:\n    return 1\n", "expected `int`, found `void`"),
    ] {
        let message = infer(text).expect_err(text).message;
        assert!(message.starts_with(expected), "{text}: {message}");
    }
}

#[test]
fn an_error_shows_both_places() {
    let text = "(let ([n 12] [s \"text\"]) (set! n s))";
    let error = infer(text).unwrap_err();
    assert_eq!(quote(text, error.span), "s");
    assert_eq!(error.notes.iter().map(|(span, _)| quote(text, *span)).collect::<Vec<_>>(), ["12", "\"text\""]);
}

#[test]
fn finds_a_forgotten_await() {
    let functions = "async fn f():\n  return 1\nasync fn main():\n";
    assert!(infer(&format!("{functions}  print(f())\n")).unwrap_err().help.unwrap().contains("await"));
    let forgotten = |body: &str, dialect: &Dialect| {
        let program = syntax::read(&format!("{functions}  {body}\n  print(1)\n"), Syntax::Await).unwrap();
        types::check(&program, dialect).unwrap().forgotten.iter().map(|found| found.certain).collect::<Vec<_>>()
    };
    let (lazy, eager) = (Dialect::default(), dialect(|dialect| dialect.calls_start_tasks = true));
    assert_eq!(forgotten("f()", &lazy), [true]);
    assert_eq!(forgotten("f()", &eager), [false]);
    assert_eq!(forgotten("sleep(1)", &eager), [true]);
    assert_eq!(forgotten("let unused = f()", &lazy), [false]);
    assert!(forgotten("spawn f()", &lazy).is_empty() && forgotten("await f()", &lazy).is_empty());
}

#[test]
fn dialects_differ() {
    let handle = "(os/block ((async/lambda () (await (spawn ((async/lambda () 1)))))))";
    assert_eq!(infer(handle).unwrap(), "int");
    let rust = dialect(|dialect| dialect.handles_give_results = true);
    assert_eq!(infer_in(&rust, handle).unwrap(), "{type: string, value: int}");
    let promises = dialect(|dialect| (dialect.calls_start_tasks, dialect.promises) = (true, true));
    assert_eq!(infer_in(&promises, "(async/lambda () (await 1) (os/io 1 #t))").unwrap(), "async fn() -> bool");
}

#[test]
fn every_standard_form_has_a_rule_and_others_can_be_added() {
    static TOKEN: Form = Form::new("requested?", 1..=1, Spelling::Call("requested"));
    let mut grammar = Grammar::default();
    grammar.add(&TOKEN);
    let check = |form: &Form, dialect: &Dialect| {
        let names: Vec<_> = (0..*form.operands.start()).map(|index| format!("x{index}")).collect();
        let text = format!("(async/lambda ({0}) ({1} {0}))", names.join(" "), form.name);
        let program = grammar.read(&text, Syntax::Sexp).unwrap();
        types::check(&program, dialect).map(|typed| typed.show(typed.of(&program.body)))
    };
    for form in Grammar::default().forms() {
        check(form, &Dialect::default()).expect(form.name);
    }
    assert!(check(&TOKEN, &Dialect::default()).unwrap_err().message.contains("no typing rule"));
    let extended = dialect(|dialect| dialect.set_rule("requested?", |site| site.signature(&["Token"], BOOL)));
    assert_eq!(check(&TOKEN, &extended).unwrap(), "async fn(Token) -> bool");
}

#[test]
fn long_programs_fit_the_linear_budget_and_exponential_types_are_refused() {
    let chain = |first: &str, step: fn(usize) -> String, count| {
        format!(
            "(define x0 {first}) {} 1",
            (1..count).map(|n| format!("(define x{n} {})", step(n - 1))).collect::<String>()
        )
    };
    assert!(infer(&chain("(lambda (x) x)", |n| format!("(lambda (x) (x{n} (x{n} x)))"), 3_000)).is_ok());
    assert!(infer(&chain("1", |n| format!("(list x{n})"), 3_000)).is_ok());
    let doubling = chain("(lambda (x) (list x))", |n| format!("(lambda (x) (x{n} (x{n} x)))"), 40);
    assert!(infer(&doubling).unwrap_err().message.contains("too large"));
}
