use std::cell::{Cell, RefCell};
use std::rc::Rc;

#[derive(Debug)]
struct Loud(&'static str);
impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn main() {
    let first = Rc::new(Loud("shared"));
    let (second, weak) = (Rc::clone(&first), Rc::downgrade(&first));
    println!("{} {}", Rc::strong_count(&first), Rc::weak_count(&first));
    drop(first);
    println!("{:?}", weak.upgrade());
    drop(second);
    println!("{:?}", weak.upgrade());
    let cell = Cell::new(Loud("old"));
    cell.set(Loud("new"));
    let list = RefCell::new(vec![Loud("a"), Loud("b")]);
    let reading = list.borrow();
    println!("{}", list.try_borrow_mut().is_err());
    drop(reading);
    list.borrow_mut().remove(0);
    println!("{list:?}");
}
