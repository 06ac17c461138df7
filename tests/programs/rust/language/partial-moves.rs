#[derive(Debug)]
struct Loud(&'static str);
impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

struct Three {
    a: Loud,
    b: Loud,
    c: Loud,
}

enum Shape {
    Pair(Loud, Loud),
    Empty,
}

fn three() -> Three {
    Three { c: Loud("c"), a: Loud("a"), b: Loud("b") }
}

fn main() {
    {
        let whole = three();
        drop(whole.b);
        println!("{} is left", whole.a.0);
    }
    {
        let mut whole = three();
        let _c = whole.c;
        whole.c = Loud("new c");
        drop(whole);
        println!("refilled");
    }
    {
        let whole = three();
        let Three { a: _a, ref b, .. } = whole;
        println!("{b:?}");
    }
    {
        let base = three();
        let _updated = Three { b: Loud("own b"), ..base };
        println!("updated");
    }
    for shape in [Shape::Pair(Loud("left"), Loud("right")), Shape::Empty] {
        match shape {
            Shape::Pair(_, right) if right.0.is_empty() => {}
            Shape::Pair(_, _right) => println!("pair"),
            Shape::Empty => println!("empty"),
        }
        println!("matched");
    }
    let boxed = Box::new((Loud("boxed 0"), Loud("boxed 1")));
    drop(boxed.1);
    let [_, _middle, _] = [Loud("first"), Loud("middle"), Loud("last")];
    println!("end");
}
