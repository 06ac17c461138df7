use std::panic::catch_unwind;
use std::sync::{Arc, Mutex};

#[derive(Debug)]
struct Loud(&'static str);
impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn fail() -> Loud {
    let _inner = Loud("inner");
    panic!("failed {}", String::from("here"))
}

fn report(work: fn()) {
    let payload = catch_unwind(work).unwrap_err();
    let text = payload.downcast_ref::<String>().cloned();
    println!("{:?}", text.or(payload.downcast_ref::<&str>().map(|text| text.to_string())));
}

fn main() {
    report(|| {
        let _outer = Loud("outer");
        let _half = (Loud("built"), fail(), Loud("never"));
    });
    report(|| {
        let mut byte: u8 = 250;
        for _ in 0..10 {
            byte += 1;
        }
        println!("{byte}");
    });
    report(|| {
        let list = vec![1, 2];
        println!("{}", list[list.len()]);
    });
    report(|| {
        "x".parse::<i32>().expect("a number");
    });
    report(|| assert_eq!(1 + 1, 3, "sums"));
    let lock = Arc::new(Mutex::new(0));
    let shared = lock.clone();
    let thread = std::thread::spawn(move || {
        let _guard = shared.lock().unwrap();
        fail();
    });
    println!("{} {}", thread.join().is_err(), lock.is_poisoned());
    let _last = Loud("last");
    fail();
}
