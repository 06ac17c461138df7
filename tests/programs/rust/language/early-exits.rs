#[derive(Debug)]
struct Loud(&'static str);
impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn step(name: &'static str, works: bool) -> Result<Loud, String> {
    if works { Ok(Loud(name)) } else { Err(format!("{name} failed")) }
}

fn both(works: bool) -> Result<(Loud, Loud), Box<dyn std::error::Error>> {
    let _local = Loud("local");
    Ok((step("first", true)?, step("second", works)?))
}

fn main() {
    for works in [true, false] {
        match both(works) {
            Ok(pair) => println!("{pair:?}"),
            Err(error) => println!("{error}"),
        }
    }
    let found = 'outer: loop {
        let _outer = Loud("outer");
        for item in [Loud("a"), Loud("b"), Loud("c")] {
            let _inner = Loud("inner");
            if item.0 == "a" {
                continue;
            }
            break 'outer item;
        }
    };
    println!("{found:?}");
}
