#[derive(Debug)]
struct Loud(&'static str);
impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn once(work: impl FnOnce()) {
    work();
    println!("called");
}

fn counter() -> impl FnMut() -> u32 {
    let (mut count, owned) = (0, Loud("counter"));
    move || {
        count += 1;
        println!("{owned:?}");
        count
    }
}

fn main() {
    let borrowed = Loud("borrowed");
    once(|| println!("{borrowed:?}"));
    let moved = Loud("moved");
    once(move || println!("{moved:?}"));
    let consumed = Loud("consumed");
    let never = || drop(consumed);
    drop(never);
    {
        let pair = (Loud("pair 0"), Loud("pair 1"));
        let one_field = move || println!("{:?}", pair.1);
        one_field();
    }
    let unused = Loud("unused");
    once(move || {
        let _ = unused;
    });
    let mut number = 1;
    let mut on_a_copy = move || {
        number += 10;
        number
    };
    println!("{} {} {number}", on_a_copy(), on_a_copy());
    let mut total = 0;
    [1, 2, 3].iter().for_each(|n| total += n);
    println!("{total}");
    let mut next = counter();
    next();
    println!("{}", next());
    let boxed = Loud("boxed");
    let job: Box<dyn FnOnce()> = Box::new(move || println!("{boxed:?}"));
    job();
    takes_what_another_variant_holds(None)();
    println!("end");
}

fn takes_what_another_variant_holds(maybe: Option<Loud>) -> impl FnOnce() {
    || match maybe {
        Some(loud) => drop(loud),
        None => println!("nothing"),
    }
}
