; Awaiting a Rust handle gives a struct, and a guard runs when its task is dropped.
; Only on: tokio smol tokio-current-thread
(define work (async/lambda (n) (if (< n 0) (throw "negative") n)))
(define sleeper (async/lambda () (finally (await (os/io 50 (void))) (print "dropped "))))
(define main
  (async/lambda ()
    (let ([good (await (spawn (work 1)))] [bad (await (spawn (work -1)))] [slow (spawn (sleeper))])
      (print (field type good))
      (print (+ 1 (field value good)))
      (print (field type bad))
      (print (equal? good (ok 1)))
      (await (spawn (work -1)))
      (await (os/io 2 (void)))
      (cancel slow)
      (await (os/io 2 (void)))
      (print (field type (await slow))))))
(os/block (main))
