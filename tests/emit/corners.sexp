; Expressions that are statements in the targets, in the places where that is awkward.
(define flag #f)
(define nothing (lambda (v) v))
(define pick (async/lambda (c) (if c (begin (print "y") 1) (catch (lambda (e) 2) (throw "no")))))
(define work (async/lambda (n) (print n) n))
(define starter (lambda (n) (spawn (work n))))
(define forever (lambda () (while #t (when flag (return 5)) (set! flag #t))))
(define handler (lambda (e) (string-append e "!")))
(define main
  (async/lambda ()
    (let* ([n 1]
           [v (nothing (print "a"))]
           [w (if flag (void) v)]
           [sum (+ n (begin (set! n 10) n) (join (pick #t)) (join (pick #f)))])
      (set! w (print sum))
      (print (join (work (if flag 0 7))))
      (print (join (starter 8)))
      (print (forever))
      (print (catch handler (string-append "x" (throw "t"))))
      (print (join ((async/lambda (k) (let ([t (spawn (work k))]) (when flag (set! n 3)) (join t))) 4)))
      (print (group (+ n (join (spawn (work 6))))))
      (print (with (lock) "w"))
      (print (length (list (void) (print "v"))))
      (print (field a (struct [b (print "1")] [a (begin (print "2") 3)])))
      (join (os/io 0 (print "i")))
      (for-each (lambda (t) (print "f")) (list (spawn (pick #f))))
      (list (struct [k (ok "s")])))))
(os/block (main))
