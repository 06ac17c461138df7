use std::any::Any;
use std::sync::{Arc, Mutex};

struct Log(Arc<Mutex<Vec<u8>>>);

fn unpack<T: Any + Clone>(packed: &dyn Any) -> T {
    packed.downcast_ref().cloned().expect("it has that type")
}

fn number<T: std::str::FromStr<Err: std::fmt::Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

fn double<T: std::ops::Add<Output = T> + Copy>(value: T) -> T {
    value + value
}

fn main() {
    println!("{}", double(4));
    let log = Log(Arc::default());
    log.0.lock().unwrap().push(number::<u8>("7"));
    let (half, word): (f64, String) = (number("0.5"), unpack(&String::from("word")));
    println!("{:?} {half} {word}", log.0.lock().unwrap());
}
