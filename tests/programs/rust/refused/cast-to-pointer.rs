// refused: raw pointer
fn main() {
    let number = 1;
    let pointer = &number as *const i32;
    println!("{}", unsafe { *pointer });
}
