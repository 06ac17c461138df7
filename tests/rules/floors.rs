//! `lc`, `exn`, `python` and `rust`.

use super::{Case, check};

const ALL: &str = "lc exn python rust asyncio trio javascript csharp swift tokio smol";

#[rustfmt::skip]
pub const LC: &[Case] = &[
    (ALL, r#"(begin (print "a") (print 1) (print #t) (list 1 "b" (void) (struct [x #f])))"#, "a1true=[1,b,null,{x:false}]"),
    ("lc", r#"((begin (print "f") (lambda (a b) (- a b))) (begin (print "a") 5) (begin (print "b") 3))"#, "fab=2"),
    ("lc", "(let ([x 1]) (let ([x 2] [y x]) (let* ([z x] [x y]) (list x y z))))", "=[1,1,2]"),
    ("lc", "(let ([n 0]) (let ([up (lambda () (set! n (+ n 1)))]) (list (up) (up) n)))", "=[null,null,2]"),
    ("lc", "(letrec ([even (lambda (n) (if (= n 0) #t (odd (- n 1))))] [odd (lambda (n) (and (> n 0) (even (- n 1))))]) (even 9))", "=false"),
    ("lc", "(define f (lambda () (g))) (define g (lambda () 7)) (f)", "=7"),
    ("lc", "(define a b) (define b 1) a", "?`b` is used before its definition"),
    ("lc", "(letrec ([a b] [b 1]) a)", "?this variable is used before it has a value"),
    ("lc", r#"(list (if 0 1 2) (when #f 1) (when "" 1 2) (and) (and 1 #f 2) (or #f 3 4) (or) (not 0))"#, "=[1,null,2,true,false,3,false,false]"),
    ("lc", "(list (+) (+ 1 2 3) (- 4) (- 9 1 2) (*) (* 2 3 4) (quotient -7 2) (remainder -7 2))", "=[0,6,-4,6,1,24,-3,-1]"),
    ("lc", r#"(list (truthy? 0) (truthy? (cdr (list 1))) (truthy-or "" 0 3) (truthy-and 1 (void) 2) (format #t))"#, "=[false,false,3,null,True]"),
    ("lc", "(list (floor-quotient -7 2) (modulo -7 2) (exact-quotient -6 2) (== 1 #t) (equal? 1 #t))", "=[-4,1,-3,true,false]"),
    ("lc", "(list (= 1 1 2) (< 1 2 3) (> 3 3) (<= 3 3) (>= 2 3))", "=[false,true,false,true,false]"),
    ("lc", r#"(list (string-append "a" (number->string -1) "") (plus "a" "b") (length "né") (->string #f))"#, "=[a-1,ab,2,false]"),
    ("lc", "(let ([xs (cons 0 (list 1 2))]) (list (car xs) (cdr xs) (empty? xs) (empty? (cdr (list 1))) (length xs)))", "=[0,[1,2],false,true,3]"),
    ("lc", "(let* ([a (list 1)] [b a] [c (cons 0 a)]) (append! b 2) (list-set! a 0 9) (list a c (list-ref b 1)))", "=[[9,2],[0,1],2]"),
    ("lc", "(for-each print (list 1 2 3))", "123"),
    ("lc", "((lambda (f g) (f (g (list 5)) 2)) + car)", "=7"),
    ("lc", "(let ([print (lambda (x) (* x 2))]) (print 4))", "=8"),
    ("lc", "(let ([b (box 1)]) (set-box! b (+ 1 (unbox b))) (list (unbox b) (field y (struct [x 1] [y 2])) (ok 1) (err 2)))", "=[2,2,{type:Ok,value:1},{type:Err,value:2}]"),
    ("lc", r#"(list (equal? (list 1 (ok "a")) (cons 1 (list (ok (string-append "a"))))) (equal? 1 "1") (equal? (list 1) (list 1 2)))"#, "=[true,false,false]"),
    ("lc", "(let ([a (list)] [b (list)]) (append! a a) (append! b b) (list (equal? a b) a))", "=[true,[<cycle>]]"),
    ("lc", r#"(trace-stdout (p) (p "a") (print "b") (p "c"))"#, "abc=ac"),
    ("lc", "(let ([fs (list)]) (for-range [i 0 3] (append! fs (lambda () i))) (for [f fs] (print (f))))", "012"),
    ("lc", "(let ([i 0]) (while #t (set! i (+ i 1)) (+ 1 (when (= i 2) (continue)) (when (= i 1) (continue))) (break)))", "?expected an integer, found void"),
    ("lc", "((lambda () (for [x (list 1 2 3)] (when (= x 3) (return x)) (print (list-ref (list 7 (if (= x 1) (continue) x)) 1))) 0))", "2=3"),
    // Faults.
    (ALL, r#"(begin (print "A") (+ 1 "2"))"#, "A?expected an integer, found a string"),
    ("lc", "(define f (lambda (x) x)) (f 1 2)", "?`f` takes 1 argument, but got 2"),
    ("lc", "(car)", "?`car` takes 1 argument, but got 0"),
    ("lc", "(1 2)", "?expected a function, found the integer 1"),
    ("lc", "(* 4611686018427387904 2)", "?overflow: the result does not fit in 64 bits"),
    ("lc", "(quotient -9223372036854775808 -1)", "?overflow: the result does not fit in 64 bits"),
    ("lc", "(remainder 1 0)", "?division by zero"),
    ("lc", "(car (list))", "?the list is empty"),
    ("lc", "(list-ref (list 1) -1)", "?index -1 is outside a list of length 1; to count from the end, write `xs[len(xs) - 1]`"),
    ("lc", "(field z (ok 1))", "?the struct has no field `z`"),
    ("lc", "(unbox (list))", "?expected a box, found a list"),
    ("lc", "(equal? car car)", "?only plain data can be compared, and this is a function"),
    ("lc", r#"(begin (assert #t) (assert #f "why"))"#, "?assertion failed: why"),
    // Delimited control.
    ("lc", "(+ 1 (reset (* 2 (shift k (k (k 10))))))", "=41"),
    ("lc", "(+ 1 (reset (* 2 (shift k 5))))", "=6"),
    ("lc", "(reset (list (shift a (list (a 1) (a 2))) (shift b (b 3))))", "=[[1,3],[2,3]]"),
    ("lc", "(let ([k (reset (let ([n 0]) (shift k k) (set! n (+ n 1)) n))]) (list (k 0) (k 0)))", "=[1,2]"),
    ("lc", "(reset (for-each (lambda (x) (print (shift k (begin (k x) (k 0))))) (list 1 2)))", "120020"),
    ("lc", "(shift k 1)", "?`shift` has no `reset` around it"),
    // Tail calls take no space, so these loops come back to a state that they have been in.
    (ALL, r#"(define spin (lambda (n) (if (= n 0) (spin 2) (or #f (spin (- n 1)))))) (begin (print "A") (spin 0))"#, "A?forever"),
    ("lc asyncio tokio", r#"(begin (print "A") (while #t (print "B")))"#, "A?forever"),
    ("lc", "(define spin (lambda () (reset (spin)))) (spin)", "?forever"),
    ("lc", "(define sum (lambda (n) (if (= n 0) 0 (+ n (sum (- n 1)))))) (sum 20000)", "=200010000"),
    ("lc rust", "(throw 1)", "refused: {language} has no `throw`"),
    ("lc exn", "(async/lambda () 1)", "refused: {language} has no `async/lambda`"),
];

#[rustfmt::skip]
pub const EXN: &[Case] = &[
    ("exn python tokio", r#"(catch (lambda (e) (list e)) (begin (print "A") (+ 1 (reset (throw 2))) (print "B")))"#, "A=[2]"),
    ("exn", "(catch (lambda (e) (throw (+ e 1))) (throw 1))", "!2"),
    ("exn", "(catch print 5)", "=5"),
    ("exn asyncio tokio", "(try (throw 1) (except e (+ e 1)))", "=2"),
    ("exn asyncio tokio", "(try (throw 1) (catch-all e (+ e 1)))", "=2"),
    ("exn", "(let ([k (reset (catch (lambda (e) (* e 2)) (throw (shift k k))))]) (list (k 1) (k 2)))", "=[2,4]"),
    ("exn", r#"(throw-in (reset (catch (lambda (e) (list e)) (begin (shift k k) (print "A")))) 7)"#, "=[7]"),
    ("exn", "(throw-in 1 2)", "?expected a continuation or a coroutine, found the integer 1"),
    ("exn", r#"(list (finally 1 (print "A")) (catch (lambda (e) e) (finally (throw 2) (print "B"))))"#, "AB=[1,2]"),
    ("exn", "(finally (throw 1) (throw 2))", "!2"),
    ("exn", r#"((lambda () (for-range [i 0 9] (finally (try (throw i) (catch e (if (= e 0) (continue) (return e)))) (print i))) 9))"#, "01=1"),
    ("tokio smol rust", "(throw-in 1 2)", "refused: {language} has no `throw-in`"),
];

#[rustfmt::skip]
pub const COROUTINES: &[Case] = &[
    ("python rust", r#"(let ([c ((async/lambda (x) (print "B") x) 1)]) (print "A") (await c))"#, "AB=1"),
    ("python rust", "(((async/lambda () 3)) (void))", "=3"),
    ("python rust", "(let ([c ((async/lambda () 3))]) (await c) (await c))", "?this coroutine has already been started"),
    ("python rust", "(await 1)", "?expected something that can be awaited, found the integer 1; if this is a function's result, write `async fn` for that function"),
    ("python rust", "(define spin (async/lambda () (await (spin)))) (await (spin))", "?forever"),
    ("python", r#"(catch (lambda (e) e) (throw-in ((async/lambda () (print "A"))) 4))"#, "=4"),
    ("python rust", "(spawn 1)", "refused: {language} has no `spawn`"),
];

#[test]
fn lc() {
    check(LC);
}

#[test]
fn exn() {
    check(EXN);
}

#[test]
fn python_and_rust() {
    check(COROUTINES);
}
