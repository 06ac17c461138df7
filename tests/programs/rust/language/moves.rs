#[derive(Debug)]
struct Loud(&'static str);
impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn take(_value: Loud) {
    println!("taken");
}

fn pass<T>(value: T) -> T {
    value
}

fn parameters(_first: Loud, _: Loud, (_third, _): (Loud, Loud)) {
    let _local = Loud("local");
}

#[derive(Clone, Copy)]
struct Point {
    x: i32,
}

fn main() {
    let a = Loud("a");
    let _b = Loud("b");
    let _moved = pass(a);
    for go in [true, false] {
        let maybe = Loud("maybe");
        if go {
            take(maybe);
        }
        println!("round ends");
    }
    let mut slot = Loud("old");
    println!("{slot:?}");
    slot = Loud("new");
    take(slot);
    slot = Loud("again");
    let late;
    let _early = Loud("early");
    late = std::mem::replace(&mut slot, Loud("replacement"));
    println!("{late:?}");
    let _name = Loud("shadowed");
    let _name = Loud("shadow");
    std::mem::forget(Loud("forgotten"));
    parameters(Loud("1"), Loud("2"), (Loud("3"), Loud("4")));
    let mut point = Point { x: 1 };
    let copy = point;
    point.x += 1;
    println!("{} {}", point.x, copy.x);
    for item in vec![Loud("x"), Loud("y"), Loud("z")] {
        if item.0 == "y" {
            break;
        }
    }
    println!("end");
}
