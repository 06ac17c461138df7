//! Pseudocode that is also Python does what CPython does, or is refused with what to write.

use awaitlab::explore::{self, Budget};
use awaitlab::syntax::{self, Program, Syntax};
use awaitlab::tower::{Clock, Ending, Settings, System};
use awaitlab::{models, types};

const EXACT: Settings = Settings { clock: Clock::Exact, workers: None };

/// Each is the body of `main`, and what CPython prints for it, less the newlines.
#[rustfmt::skip]
const SAME: &[(&str, &str)] = &[
    // Truth.
    ("for x in [0, 1, -1, '', '0', [], [0], None, False, True, {}, main]:\n  print('y' if x else 'n')", "nyynynynnyny"),
    ("for x in [0, 2, '', [], None]:\n  if x: print('a')\n  elif not x: print('b')", "babbb"),
    ("n = 3\nwhile n:\n  print(n)\n  n -= 1", "321"),
    ("while 0: print('a')\nwhile 2:\n  print('b')\n  break", "b"),
    ("print(0 or '' or 'c')\nprint(1 and 'a' and 0)\nprint(len([] and 1))\nprint(None or 0)", "c000"),
    ("print(1 < 2 and 5)\nprint(1 > 2 or 0 or 7)\nprint((0 or 3) and (4 and 5))", "575"),
    ("print(not 0)\nprint(not 'a')\nprint(bool([]))\nprint(not not [1])", "TrueFalseFalseTrue"),
    ("if [] or 0 and 1 or not 'a': print('a')\nelse: print('b')", "b"),
    ("assert [0]\nassert 'a', 'm'\nprint('ok')", "ok"),
    ("xs = []\nassert not xs, 'left: ' + xs[0]\nassert 1, print('a')\nprint('b')", "b"),
    // Operators.
    ("for a in [7, -7, 6, -6]:\n  for b in [2, -2]: print(str(a // b) + ',' + str(a % b) + ' ')", "3,1 -4,-1 -4,1 3,-1 3,0 -3,0 -3,0 3,0 "),
    ("x = -9\nx //= 2\nprint(x)\nx %= 3\nprint(x)\nprint(-6 / 2 == -3)", "-51True"),
    ("print(-9223372036854775808 % -1)\nprint(-1 % 9223372036854775807)", "09223372036854775806"),
    ("print(1 == True)\nprint([0] != [False])\nprint(2 == True)\nprint('1' == 1)\nprint(None == 0)", "TrueFalseFalseFalseFalse"),
    ("x = 0\nprint(x is False)\nprint(x is not None)\nprint(not x is None)\nprint(None is None)", "FalseTrueTrueTrue"),
    ("print(not 1 == 2)\nprint(-2 * -3 - 1)\nprint(2 - -1 % 3)", "True50"),
    ("xs = [0, 0]\ndef f(n):\n  print(n)\n  return n\nxs[f(0)] = f(1)\nxs[f(1)] += f(2)", "1012"),
    // Text.
    ("print(len('a🙂é'))\nprint('\\x41\\u00e9\\'' + str(True) + format(1))", "3Aé'True1"),
    // Loops and scope.
    ("for i in range(3, 0): print(i)\nfor i in range(-2, 1): print(i)", "-2-10"),
    ("i = 9\nfor i in range(3): pass\nprint(i)\nfor i in []: pass\nprint(i)", "22"),
    ("for i in range(2):\n  for i in range(5, 7): pass\n  print(i)", "66"),
    ("for i in range(3):\n  i += 10\n  print(i)", "101112"),
    ("fs = []\nfor i in range(3): fs.append(lambda: i)\nfor f in fs: print(f())", "222"),
    ("for shared in [5]: pass\nprint(shared)\nprint(get())", "50"),
    ("global shared\nfor shared in [5]: pass\nprint(get())\nshared = 6\nprint(get())", "56"),
    ("n = 0\ndef up():\n  nonlocal n\n  n = 4\nup()\nprint(n)", "4"),
    ("def inner():\n  x = 1\nx = 2\ninner()\nprint(x)", "2"),
    ("def get(): return 3\nprint(get())", "3"),
    ("print(1 in [True])\nprint([2] not in [[1], [2]])\nprint(not 0 in [])", "TrueFalseTrue"),
    // Generators.
    ("def g(n):\n  print('s')\n  while n:\n    yield n\n    n -= 1\nit = g(2)\nprint('a')\nfor x in it: print(x)", "as21"),
    ("def g():\n  try:\n    yield\n    return\n  finally: print('f')\nfor x in g(): break\nfor x in g(): print(x is None)", "fTruef"),
    ("async def g():\n  yield await f()\n  yield 2\nasync for x in g(): print(x)", "12"),
    // Floats.
    ("for x in [1.0, -0.0, 0.1 + 0.2, 1e16, 1e15, 1.5e-5, 0.0001, 1e308 * 10, 1e308 * 10 * 0]: print(str(x) + ' ')", "1.0 -0.0 0.30000000000000004 1e+16 1000000000000000.0 1.5e-05 0.0001 inf nan "),
    ("for a in [7.5, -7.5, 0.0, -6]:\n  for b in [2.0, -0.7]: print(str(a // b) + ',' + str(a % b) + ' ')", "3.0,1.5 -11.0,-0.1999999999999995 -4.0,0.5 10.0,-0.5000000000000004 0.0,0.0 -0.0,-0.0 -3.0,0.0 8.0,-0.40000000000000036 "),
    ("print(7 / 2.0)\nprint(int(-2.9))\nprint(float(3))\nx = 0.0\nprint(-x)\nprint(1 if x else 2.5 * 2)", "3.5-23.0-0.05.0"),
    ("print(1 == 1.0)\nprint([True] == [1.0])\nprint(9007199254740993 > 9007199254740992.0)\nprint(1.5 == 'a')\nprint(2 in [2.0])", "TrueTrueTrueFalseTrue"),
    // Arguments.
    ("def g(a, b=2, *rest, c=4, **more):\n  print(str(a) + str(b) + str(len(rest)) + str(c))\n  for k in more: print(k + str(more[k]))\ng(1)\ng(b=5, a=6)\ng(*[7, 8, 9], 0, z=1, c=3, y=2)", "120465047823z1y2"),
    ("def g(a, b): return a - b\ndef wrap(*xs, **named): return g(*xs, **named)\nb = 9\nprint(wrap(5, b=1) + b)", "13"),
    ("fs = []\nfor i in range(3): fs.append(lambda i=i: i)\nfor g in fs: print(g())", "012"),
    ("def g(xs=[]):\n  xs.append(1)\n  return len(xs)\nprint(g() + g() + g([]))", "4"),
    ("async def g(job, n=1):\n  if job: print(await job + n)\nawait g(n=2, job=f())", "3"),
    // Classes.
    ("class A:\n  made = 0\n  def __init__(self, n=1):\n    A.made += 1\n    self.n = n\n  def twice(self): return self.once() * 2\n  def once(self): return self.n\nclass B(A):\n  def once(self): return super().once() + 1\nb = B(n=3)\ng = b.twice\nb.n += 1\nprint(g())\nprint(A().twice())\nprint(b.made)\nprint(A.once(b))", "10224"),
    ("class A(object): pass\nclass B(A): pass\na = A()\nprint(a == a)\nprint(a == A())\nprint(isinstance(B(), A))\nprint(isinstance(a, B))\nprint(isinstance(B, A))\na.g = lambda: 5\nprint(a.g())", "TrueFalseTrueFalseFalse5"),
    ("class Log:\n  def __init__(self): self.items = []\n  def append(self, x): self.items.append(x + 1)\n  def get(self): return self.items[0]\n  async def send(self, x): self.append(await f() + x)\n  def close(self): return 0\nlog = Log()\nawait log.send(1)\nlater = log.send(5)\nawait later\nprint(log.get())\nprint(log.items[1])\nprint('y' if log.close() else 'n')", "37n"),
    ("class W:\n  def __init__(self): self.job = None\n  def start(self):\n    if not self.job: self.job = f()\nw = W()\nw.start()\nw.start()\nprint(await w.job)", "1"),
    // Errors.
    ("class A(Exception): pass\nclass B(A):\n  def __init__(self, n):\n    super().__init__('n=' + str(n))\n    self.n = n\nfor e in [A(), A('a'), B(1), TimeoutError('t'), Exception(2)]:\n  try: raise e\n  except B as b: print(str(b) + str(b.n))\n  except (A, TimeoutError) as a: print('<' + str(a) + '>')\n  except Exception as other: print(other)", "<><a>n=11<t>2"),
    ("class Stop(BaseException): pass\nclass Slow(TimeoutError): pass\ntry:\n  try: raise Slow\n  except TimeoutError: raise Stop()\n  except Stop: print('a')\nexcept Exception: print('b')\nexcept Stop: print('c')", "c"),
    // Handles.
    ("job = None\nif not job: job = f()\nif job: print(await job)", "1"),
    ("job = False\njob = f()\nif job and job != False and job is not None: print(await job)", "1"),
    ("def pick(c): return f() if c else None\njob = pick(1)\nprint('y' if job else 'n')\nawait (job or f())", "y"),
    ("async def start(c): return [f() if c else None]\njob = (await start(1))[0]\nif job: print(await job)", "1"),
    ("jobs = [f()]\nif jobs[0]: print(await jobs[0])", "1"),
    ("async def finish(job):\n  if job: print(await job)\nawait finish(f())", "1"),
];

/// Each is the body of `main`, and a part of what is said about its last line.
#[rustfmt::skip]
const REFUSED: &[(&str, &str)] = &[
    ("assert 0", "assertion failed"),
    ("assert [], 'n' + 'o'", "assertion failed: no"),
    ("print(7 / 2)", "write `//`"),
    ("print([1][-1])", "`xs[len(xs) - 1]`"),
    ("print('a' < 'b')", "only numbers have an order"),
    ("print([1] < [2])", "only numbers have an order"),
    ("xs = [1]\nxs += [2]", "xs.append(x)"),
    ("print('a' * 2)", "`for` loop"),
    ("print('%d' % 2)", "`+` and `str`"),
    ("print(True + 1)", "`1 if b else 0`"),
    ("for c in 'ab': pass", "characters in a list"),
    ("print(None)", "is none"),
    ("print([1])", "one by one"),
    ("print()", "adds no newline"),
    ("print({shared: 1}[shared])", "not a dict"),
    ("print({'a': 1})", "`Map()`"),
    ("for i in range(0, 4, 2): pass", "`while` loop"),
    ("for i in range(2): pass\nprint(i)", "a value before the block"),
    ("shared = 1", "`global shared`"),
    ("n = 0\ndef g(): n = 1", "`nonlocal n`"),
    ("def g(): return shared\nshared = 1", "`global shared`"),
    ("global other", "at the top level"),
    ("shared2 = 0\ndef g(): global shared2", "`nonlocal shared2`"),
    ("def g(): pass\nif shared:\n  def g(): pass", "another name"),
    ("print([] is [])", "write `==`"),
    ("print('a' in 'ab')", "cannot be searched"),
    ("[1].pop(0)", "a list only grows"),
    ("def g(): yield 1\nit = g()\nfor x in it: break\nfor x in it: pass", "walked only once"),
    ("def g(): print((yield 1))", "a statement of a generator"),
    ("d = Map()\nd[[1]] = 1", "cannot be a key"),
    ("d = Map()\nprint(d['a'])", "no key \"a\""),
    ("print(-2 ** 2)", "no power operator"),
    ("print(1 << 2)", "bits"),
    ("print('a' 'b')", "with `+`"),
    ("print(r'a')", "no prefix"),
    ("print('\\033')", "hexadecimal"),
    ("print('\\d')", "the escapes are"),
    ("return 1, 2", "no tuples"),
    ("assert (shared, 'm')", "`assert test, \"text\"`"),
    ("print([1 for x in []])", "no comprehensions"),
    ("def g(a=1, b): pass", "needs one"),
    ("def g(a, *, b): pass", "`*rest`"),
    ("get(a=1, 2)", "put it first"),
    ("get(a=1)", "no parameter `a`"),
    ("(lambda a: a)(1, a=2)", "given `a` twice"),
    ("(lambda a, b=1: a)()", "given no `a`"),
    ("(lambda a=1: a)(1, 2)", "at most 1"),
    ("print(*[1])", "one by one"),
    ("print(int('1'))", "keep the number"),
    ("print(1.0 / 0)", "division by zero"),
    ("print(int(1e30))", "64 bits"),
    ("class A:\n  def __str__(self): pass", "plain name"),
    ("class A:\n  shared = 1\n  b = shared", "different names"),
    ("class A(Exception, TimeoutError): pass", "one base"),
    ("class A(CancelledError): pass", "`BaseException`"),
    ("class A: pass\nA(1)", "takes no arguments"),
    ("class A: pass\nprint(A().x)", "`A` has no member `x`"),
    ("class A: pass\nprint(A())", "one by one"),
    ("class A:\n  async def __init__(self): pass\nA()", "must not be async"),
    ("print(Exception(1, 2))", "one by one"),
    ("super().__init__()", "outside any method"),
    ("raise shared from shared", "leave `from` out"),
    ("del shared", "`x = none`"),
    ("with shared, shared: pass", "inside the other"),
    ("while shared: pass\nelse: pass", "test a variable"),
    ("try: pass\nexcept: pass\nelse: pass", "test a variable"),
    ("try: pass\nfinally: return", "set a variable"),
    ("if all([False]): pass", "write a loop"),
    ("def g(): return shared\nfor shared in []: pass", "another name"),
    ("def g(): return get()\npass\ndef get(): pass", "another name"),
];

fn python(body: &str) -> String {
    let definitions = "shared = 0\ndef get(): return shared\nasync def f(): return 1\n";
    format!("{definitions}async def main():\n  {}\n", body.replace('\n', "\n  "))
}

fn run(model: &str, program: &Program) -> (String, Option<Ending>) {
    let system = System::new(&models::by_name(model).unwrap(), program, EXACT).unwrap();
    let run = explore::run(&system, 1, &Budget::default());
    (run.output, run.ending.ok())
}

/// Runs a program as it is written, and after each printing in the other syntax.
#[track_caller]
fn assert_prints(model: &str, text: &str, syntax: Syntax, expected: &str) {
    let mut text = text.to_owned();
    let other = if syntax == Syntax::Await { Syntax::Sexp } else { Syntax::Await };
    for (from, to) in [(syntax, other), (other, syntax), (syntax, other)] {
        let program = syntax::read(&text, from).unwrap_or_else(|error| panic!("{error} in\n{text}"));
        let (output, ending) = run(model, &program);
        assert!(output == expected && matches!(ending, Some(Ending::Value(_))), "{text}\n{model}: {output} {ending:?}");
        text = syntax::print(&program, to).unwrap();
    }
}

/// What is said about a program before it runs or as it does, if that is about its last line.
fn complaint(model: &str, text: &str) -> String {
    let (span, said) = match syntax::read(text, Syntax::Await).map(|program| run(model, &program).1) {
        Err(error) => (error.span, format!("{error}; {}", error.help.as_deref().unwrap_or_default())),
        Ok(Some(Ending::Fault(fault))) => (fault.span, fault.message.to_string()),
        Ok(ending) => return format!("{ending:?}"),
    };
    assert_eq!(text[span.start as usize..].lines().count(), 1, "{said} is not at the last line of\n{text}");
    said
}

#[test]
fn what_is_accepted_means_the_same() {
    for ((body, expected), model) in
        SAME.iter().flat_map(|case| ["asyncio", "javascript", "smol"].map(|model| (case, model)))
    {
        assert_prints(model, &python(body), Syntax::Await, expected);
    }
}

#[test]
#[ignore = "needs Python"]
fn cpython_prints_what_is_expected() {
    for (body, expected) in SAME {
        let text = python(body) + "import asyncio\nasyncio.run(main())";
        let result = std::process::Command::new("python3").args(["-c", &text]).output().unwrap();
        assert!(result.status.success(), "{text}");
        assert_eq!(String::from_utf8(result.stdout).unwrap().replace('\n', ""), *expected, "{text}");
    }
}

#[test]
fn the_rest_says_what_to_write() {
    let said = REFUSED.iter().map(|(body, words)| (body, words, complaint("asyncio", &python(body))));
    let wrong: Vec<_> = said.filter(|(_, words, said)| !said.contains(*words)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn what_python_has_no_meaning_for_keeps_its_own() {
    for (text, expected) in [
        ("n = 0\nfn main():\n  n = 1\n  print(get())\n  print(n == 1)\nfn get(): return n", "1true"),
        ("let n = 0\ndef main():\n  n = 1\n  print(get())\ndef get(): return n", "1"),
        ("n = 0\ndef main():\n  n += 1\n  seen = n\n  n = seen + 1\n  print(get())\ndef get(): return n", "2"),
        ("fn main():\n  let i = 9\n  j = 9\n  for i in [1]:\n    for j in [2]: pass\n  print(i)\n  print(j)", "92"),
        ("fn main():\n  let fs = []\n  for i in range(3): fs.append(lambda: i)\n  for f in fs: print(f())", "012"),
    ] {
        assert_prints("asyncio", text, Syntax::Await, expected);
    }
}

#[test]
fn the_calculus_keeps_its_meaning_as_pseudocode() {
    for (text, expected) in [
        (
            r#"(for [x (list 0 "" (list) (void) #f)] (print (if x "y" "n")) (print (not x)))"#,
            "yfalseyfalseyfalseyfalsentrue",
        ),
        ("(begin (print (or #f 0 1)) (print (and 0 1)) (when (and 0 (or #f 0)) (assert 0) (print 2)))", "012"),
        (
            "(begin (print (quotient -7 2)) (print (remainder -7 2)) (print (equal? 1 #t)) (print (equal? #f 0)))",
            "-3-1falsefalse",
        ),
        ("(define f (lambda (n) (print n) n)) (begin (list-set! (list 0) (f 0) (f 1)) (assert #t (f 2)))", "012"),
    ] {
        assert_prints("lc", text, Syntax::Sexp, expected);
    }
}

/// Each uses `IT` in place of its result.
const USES: &[&str] = &[
    "print(IT)",
    "print('a' + str(IT))",
    "print(1 + IT)",
    "print(IT < 1)",
    "print(IT == 1)",
    "print(false != IT)",
    "print([IT] == [1])",
    "print((IT).x)",
    "print((IT)[0])",
    "print([1][IT])",
    "print(len(IT))",
    "for x in IT: pass",
    "await sleep(IT)",
    "if IT: pass",
    "while not IT: pass",
    "print(IT or 1)",
    "if true and IT: pass",
    "assert IT",
    "let x = IT\nif x: pass",
    "let x = IT\nif x == none: pass",
    "let xs = []\nxs.append(IT)\nif xs[0]: pass",
    "fn get(): return IT\nif get(): pass",
    "(lambda x: 1 if x else 0)(IT)",
];

#[test]
fn a_result_that_was_not_awaited_says_so() {
    let results = ["f()", "spawn f()", "sleep(1)", "io(1, 1)", "Channel().recv()", "Notify().wait()", "all(f())"];
    for (usage, result) in USES.iter().flat_map(|usage| results.map(|result| (usage, result))) {
        let body = usage.replace("IT", result).replace('\n', "\n  ");
        let text = format!("async fn f(): return 1\nasync fn main():\n  {body}");
        let program = syntax::read(&text, Syntax::Await).unwrap();
        for language in models::runtimes() {
            let said = complaint(&language.name, &text);
            assert!(said.contains("not awaited; write `await`"), "{}: {said} in\n{text}", language.name);
            let error = types::check(&program, &models::dialect(&language, Default::default())).unwrap_err();
            assert!(error.help.is_some_and(|help| help.contains("`await`")), "{}: {text}", language.name);
        }
    }
}

#[test]
fn a_result_is_followed_to_its_test() {
    for body in [
        "done = False\nwhile not done: done = f()",
        "job = f()\nawait job\nif f(): pass",
        "await (f() if shared else f())\nif f(): pass",
        "(lambda check: 1 if check() else 0)(f)",
        "async def forgets(): return f()\nif await forgets(): pass",
        "async def forgets(): return f()\njob = spawn forgets()\nresults = await all(job)\nif results[0]: pass",
        "c = Channel()\nawait c.send(f())\nif await c.recv(): pass",
    ] {
        let text = python(body);
        assert!(["asyncio", "csharp"].iter().all(|model| complaint(model, &text).contains("not awaited")), "{text}");
    }
}

fn outputs(model: &str, text: &str) -> Vec<String> {
    let program = syntax::read(text, Syntax::Await).unwrap();
    let system = System::new(&models::by_name(model).unwrap(), &program, EXACT).unwrap();
    explore::explore(&system, &Budget::default()).outcomes.iter().map(|outcome| outcome.output).collect()
}

#[test]
fn a_test_of_a_shared_list_is_a_shared_read() {
    for test in ["xs", "not not xs", "len(xs and [1]) > 0"] {
        let text = format!(
            "let xs = []\nasync fn add(): xs.append(1)\nasync fn main():\n  let job = spawn add()\n  \
             let a = 1 if {test} else 0\n  let b = 1 if {test} else 0\n  await job\n  print(a + b)"
        );
        assert_eq!(outputs("tokio", &text), ["0", "1", "2"], "{test}");
    }
}

#[test]
fn only_a_bare_except_sees_a_task_collected() {
    for (clause, expected) in
        [("except", &["AB", "BA"][..]), ("except BaseException as e", &["AB", "BA"]), ("catch", &["B", "BA"])]
    {
        let text = format!(
            "async fn stuck():\n  try:\n    await Event().wait()\n  {clause}:\n    print('A')\n\
             async fn main():\n  spawn stuck()\n  await sleep(1)\n  print('B')"
        );
        assert_eq!(outputs("asyncio", &text), expected, "{clause}");
    }
}
