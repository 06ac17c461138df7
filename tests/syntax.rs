//! What each way of writing something reads as, and how programs are printed.

use awaitlab::syntax::{Form, Grammar, Program, Spelling, Syntax, print, read};

#[track_caller]
fn program(text: &str, syntax: Syntax) -> Program {
    read(text, syntax).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

#[track_caller]
fn assert_reads_as(text: &str, syntax: Syntax, sexp: &str) {
    let read = program(text, syntax);
    assert!(read.same_as(&program(sexp, Syntax::Sexp)), "{text}\nreads as\n{}", print(&read, Syntax::Sexp).unwrap());
    assert!(program(&print(&read, syntax).unwrap(), syntax).same_as(&read), "{text}\ndoes not round-trip");
}

/// Each pair is the body of a function of `a`, `b` and `c`, in pseudocode and as an s-expression.
#[track_caller]
fn assert_bodies(pairs: &[(&str, &str)]) {
    for (pseudocode, sexp) in pairs {
        let pseudocode = format!("fn f(a, b, c):\n  {}\nfn main(): pass", pseudocode.replace('\n', "\n  "));
        let sexp = format!("(define f (lambda (a b c) {sexp})) (define main (lambda () (void))) (main)");
        assert_reads_as(&pseudocode, Syntax::Await, &sexp);
    }
}

#[test]
fn operators() {
    assert_bodies(&[
        ("return a + b * c - 1", "(- (plus a (* b c)) 1)"),
        ("return a - (b - c)", "(- a (- b c))"),
        ("return a / b // c % 2", "(modulo (floor-quotient (exact-quotient a b) c) 2)"),
        ("return -a * -9223372036854775808 - -(1_000)", "(- (* (- a) -9223372036854775808) (- 1000))"),
        ("return not a == b or a != c and b <= c", "(or (not (== a b)) (and (not (== a c)) (<= b c)))"),
        ("return a if b > 1 else none if c else True", "(if (> b 1) a (if (truthy? c) (void) #t))"),
        ("return a or b and not c", "(truthy-or a (truthy-and b (not (truthy? c))))"),
        ("return 1 if a or b > 1 and c else 2", "(if (or (truthy? a) (and (> b 1) (truthy? c))) 1 2)"),
        ("return a is none or b is not false", "(or (equal? a (void)) (not (equal? b #f)))"),
        ("return [a[0][1], len(b),\n str(c),\n]", "(list (list-ref (list-ref a 0) 1) (length b) (->string c))"),
        ("return {x: a.y, z: (b.f)(1)}", "(struct [x (field y a)] [z ((field f b) 1)])"),
        ("return async lambda x, y: unbox(box(y))", "(async/lambda (x y) (unbox (box y)))"),
        (r"return 'it\'s \x41\u0042\u{1b}\n # é'", r#""it's AB\u001b\n # é""#),
    ]);
}

#[test]
fn awaiting() {
    assert_bodies(&[
        ("await sleep(2)", "(await (os/io 2 (void))) (void)"),
        ("return await io(2, a) + 1", "(plus (await (os/io 2 a)) 1)"),
        ("return await (sleep(2))", "(join (sleep 2))"),
        ("return await spawn a(1)", "(join (spawn (a 1)))"),
        ("return await a[0]", "(join (list-ref a 0))"),
        ("return await_result(a)", "(await a)"),
        ("return spawn(a()).cancel()", "(cancel (spawn (a)))"),
        ("return await timeout(1, a())", "(timeout 1 (a))"),
        ("return await a.send(now())", "(send a (os/time))"),
        ("return await race(a.recv(), borrow b, sleep(1))", "(race (unawaited (recv a)) (borrow b) (sleep 1))"),
        ("return shield(a())", "(unawaited (shield (a)))"),
        ("with a:\n  group:\n    detach b()", "(with a (begin (group (begin (detach (b)) (void))) (void))) (void)"),
        ("assert a, 'no'", "(assert (truthy? a) \"no\") (void)"),
        ("assert a > 1, b()", "(let ([holds (> a 1)]) (assert holds (if holds \"\" (b)))) (void)"),
    ]);
}

#[test]
fn statements() {
    assert_bodies(&[
        ("a += 1\nb[0] = 2\nc.append(3)", "(set! a (plus a 1)) (list-set! b 0 2) (append! c 3) (void)"),
        ("a[b()] -= 1", "(let ([l a] [i (b)]) (list-set! l i (- (list-ref l i) 1)) (void)) (void)"),
        (
            "if a: return 1\nelif b: pass\nelse if c: pass\nelse: return",
            "(if (truthy? a) (begin (return 1) (void))
               (if (truthy? b) (void) (if (truthy? c) (void) (begin (return) (void))))) (void)",
        ),
        ("while a:\n\tbreak", "(while (truthy? a) (break) (void)) (void)"),
        ("for i in range(a): continue", "(for-range [i 0 a] (continue) (void)) (void)"),
        ("for a in range(1, a): pass\nfor b in b: a(b)", "(for-range [i 1 a]) (for [x b] (a x) (void)) (void)"),
        ("try: pass\nexcept Exception as e: raise e", "(try (void) (except e (throw e) (void))) (void)"),
        ("try: pass\nexcept: pass", "(try (void) (catch-all e)) (void)"),
        (
            "try: pass\ncatch: return 1\nfinally: a()",
            "(finally (try (void) (catch e (return 1) (void))) (a) (void)) (void)",
        ),
    ]);
}

#[test]
fn scopes() {
    assert_bodies(&[
        ("let a = a\nreturn a", "(let ([x a]) x)"),
        ("if b:\n  let a = 1\nreturn a", "(when (truthy? b) (let ([x 1]) (void))) a"),
        ("do:\n  let x\n  x = 1", "(declare (x) (set! x 1) (void)) (void)"),
        ("x = 1\nx = 2\nreturn x", "(let ([x 1]) (set! x 2) x)"),
        ("let x = 1\nif a: y = 2\nreturn y", "(let ([x 1]) (declare (y) (when (truthy? a) (set! y 2) (void)) y))"),
        ("fn g(): a = 1\nfn h(): g()", "(let* ([g (lambda () (set! a 1) (void))] [h (lambda () (g) (void))]) (void))"),
        ("fn g(): h()\ndef h(): g()", "(letrec ([g (lambda () (h) (void))] [h (lambda () (g) (void))]) (void))"),
        ("let sleep = a\ngroup = b\nreturn await sleep(group)", "(let* ([s a] [g b]) (join (s g)))"),
    ]);
}

#[test]
fn top_level_names_are_visible_everywhere_and_functions_come_first() {
    assert_reads_as(
        "let x = f()\nasync def main():\n  global y\n  y = x\nfn f(): return 1\ny = 2",
        Syntax::Await,
        "(define main (async/lambda () (set! y x) (void))) (define f (lambda () 1)) (define x (f)) (define y 2)
         (os/block (main))",
    );
}

#[test]
fn s_expressions() {
    for (text, meaning) in [
        ("(let ([x 1] [y 2]) (let ([x y] [y x]) y))", "(let* ([a 1] [b 2] [c b] [d a]) d)"),
        ("(begin (let ([x 1])) (print x) (letrec ([f f])) f)", "(let ([x 1]) (begin (print x) (letrec ([f f]) f)))"),
        ("(when #true 1 #;(hidden) 2) ; note", "[if #t (begin 1 2) (void)]"),
        ("(catch print 1)", "(let ([h print]) (try 1 (catch e (h e))))"),
        ("(catch (lambda (e) (return e)) 1)", "(let ([h (lambda (e) (return e))]) (try 1 (catch e (h e))))"),
        ("(os/start-later 1 root (lambda () 2))", "(os/start-later 1 (lambda () 2))"),
        ("(lambda (print race while) (while (race print)))", "(lambda (a b c) (c (b a)))"),
        (
            "(trace-stdout (print) (print 1) (reset (shift k k)))",
            "(trace-stdout (p) (begin (p 1) (reset (shift j j))))",
        ),
        ("\"a\r\nb\"", r#""a\nb""#),
    ] {
        assert_reads_as(text, Syntax::Sexp, meaning);
    }
}

#[test]
fn programs_that_differ_are_not_the_same() {
    let texts = r#"1 | 2 | "1" | car | cdr | (list 1 (list)) | (list (list 1)) | (lambda (x) 1) | (lambda () 1)
        | (async/lambda () 1) | (lambda (x y) x) | (lambda (x y) y) | (await 1) | (join 1) | (field x 1) | (field y 1)
        | (struct [x 1]) | (struct [y 1]) | (let ([x 1]) 2) | (letrec ([x 1]) 2) | (define x 1) 2
        | (begin (let ([x 1]) 2) 3) | (let ([x 1]) 2 3)"#;
    for (a, b) in texts.split('|').flat_map(|a| texts.split('|').map(move |b| (a, b))) {
        assert_eq!(program(a, Syntax::Sexp).same_as(&program(b, Syntax::Sexp)), a == b, "{a} and {b}");
    }
}

const PSEUDOCODE: &str = r#"let saved = 0

async fn save(name):
  await sleep(2)
  return name + "!"

async fn main():
  let job = spawn save("a")
  try:
    print(await job)
  catch e:
    job.cancel()
"#;

const SEXP: &str = r#"(define save
  (async/lambda (name)
    (begin
      (await (os/io 2 (void)))
      (plus name "!"))))

(define main
  (async/lambda ()
    (let ([job (spawn (save "a"))])
      (begin
        (catch
          (lambda (e)
            (begin
              (cancel job)
              (void)))
          (begin
            (print (join job))
            (void)))
        (void)))))

(define saved 0)

(os/block (main))
"#;

#[test]
fn each_syntax_prints_as_the_other() {
    assert_eq!(print(&program(PSEUDOCODE, Syntax::Await), Syntax::Sexp).unwrap(), SEXP);
    assert_eq!(print(&program(SEXP, Syntax::Sexp), Syntax::Await).unwrap(), PSEUDOCODE);
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    for (clean, syntax) in [(PSEUDOCODE, Syntax::Await), (SEXP, Syntax::Sexp)] {
        for text in [
            format!("\u{feff}{clean}"),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\n"),
            clean.replace('\n', "\n\n   \n"),
            clean.replace("  ", "\t"),
            clean.replace("  ", "     "),
            clean.replace("  ", "\u{a0} "),
            clean.replace(' ', "\u{a0}"),
            clean.lines().map(|line| format!("    {line}\n")).collect(),
            clean.trim_end().to_owned(),
        ] {
            assert_reads_as(&text, syntax, SEXP);
        }
    }
}

#[test]
fn the_calculus_prints_as_statements() {
    let sexp = "(let* ([empty? 1] [in (catch (lambda (E) E) (+ empty? 2 3))])
                  (for-each (lambda (print) (set! in print)) (list))
                  (if (= in 1) (print (number->string in)) (string-append)))";
    let pseudocode = r#"fn main():
  let empty = 1
  let in_2
  try:
    in_2 = empty + 2 + 3
  catch e:
    in_2 = e
  fn function(print_2):
    in_2 = print_2
  for_each(function, [])
  if in_2 == 1:
    print(str(in_2))
  else:
    return ""
"#;
    assert_eq!(print(&program(sexp, Syntax::Sexp), Syntax::Await).unwrap(), pseudocode);
}

#[test]
fn pseudocode_says_what_it_cannot_write() {
    for (sexp, what) in [
        ("(reset 1)", "`reset`"),
        ("(print (begin 1 2))", "a statement in the middle of an expression"),
        ("(list +)", "`+` used in this way"),
        ("(car)", "`car` with the wrong number of operands"),
        ("(struct [a-b 1])", "a field named `a-b`"),
    ] {
        let error = print(&program(sexp, Syntax::Sexp), Syntax::Await).unwrap_err();
        assert_eq!(error.message, format!("pseudocode cannot write {what}"));
    }
}

#[test]
fn added_forms_read_and_print_in_both_syntaxes() {
    static FORMS: [Form; 7] = [
        Form::new("gate", 1..=1, Spelling::Call("Gate")),
        Form::new("open", 2..=2, Spelling::Method("open")),
        Form::new("any", 1..=2, Spelling::AwaitedCall("any")),
        Form::new("enter", 1..=1, Spelling::AwaitedMethod("enter")),
        Form::new("go", 1..=1, Spelling::Prefix("go")),
        Form::new("halt", 0..=2, Spelling::Statement("halt")),
        Form::new("within", 3..=3, Spelling::Block("within")).enclosing(),
    ];
    let mut grammar = Grammar::default();
    FORMS.iter().for_each(|form| grammar.add(form));
    let text = "fn main():\n  within 1, Gate(2).open(3):\n    halt\n    halt go 4, await any(await \"g\".enter())\n";
    let sexp = "(define main (lambda ()
      (within 1 (open (gate 2) 3) (begin (halt) (halt (go 4) (any (enter \"g\"))) (void))) (void))) (main)";
    let tree = grammar.read(sexp, Syntax::Sexp).unwrap();
    assert_eq!(print(&tree, Syntax::Await).unwrap(), text);
    for syntax in Syntax::ALL {
        assert!(grammar.read(&print(&tree, syntax).unwrap(), syntax).unwrap().same_as(&tree));
    }
    assert!(read(text, Syntax::Await).is_err());
}
