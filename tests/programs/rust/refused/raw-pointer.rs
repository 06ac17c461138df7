// refused: raw pointer
fn main() {
    let number = 1;
    let pointer = &raw const number;
    println!("{}", unsafe { *pointer });
}
