use std::sync::Mutex;

#[derive(Debug)]
struct Loud(&'static str);
impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn main() {
    let _ = Loud("at once");
    let _kept = Loud("kept");
    let place = Loud("place");
    let _ = place;
    println!("{place:?} has not moved");
    let (_, _second) = (Loud("first"), Loud("second"));
    _ = Loud("assigned");
    Loud("statement");
    let named = Loud("named");
    named;
    let lock = Mutex::new(1);
    let _ = *lock.lock().unwrap();
    println!("free: {}", lock.try_lock().is_ok());
    let _guard = lock.lock().unwrap();
    println!("free: {}", lock.try_lock().is_ok());
}
