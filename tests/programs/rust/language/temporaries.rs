#[derive(Debug)]
struct Loud(&'static str);
impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

impl Loud {
    fn size(&self) -> usize {
        self.0.len()
    }

    fn find(&self, found: bool) -> Option<usize> {
        found.then_some(self.size())
    }
}

fn tail() -> usize {
    let _local = Loud("local");
    Loud("tail").size()
}

fn main() {
    println!("{}", Loud("left").size() + Loud("right").size());
    if Loud("condition").size() > 0 {
        println!("then");
    }
    match Loud("scrutinee").size() {
        size if Loud("guard").size() < size => println!("arm"),
        _ => {}
    }
    for found in [true, false] {
        if let Some(size) = Loud("if let").find(found) {
            println!("{size}");
        } else {
            println!("else");
        }
    }
    let mut rounds = 0;
    while let Some(_) = Loud("while let").find(rounds < 1) {
        rounds += 1;
        println!("round");
    }
    for _ in 0..Loud("f").size() {
        println!("body");
    }
    println!("{}", Loud("lazy 1").size() > 0 && Loud("lazy 2").size() > 0);
    println!("{}", tail());
    let _extended = (&Loud("extended"), Loud("not extended").size());
    let _field = &Loud("under a field").0;
    let Some(_size) = Loud("let else").find(false) else {
        println!("end");
        return;
    };
}
