// refused: raw pointer
fn main() {
    let number = 1;
    let pointer: *const i32 = &number;
    println!("{}", pointer == &number);
}
