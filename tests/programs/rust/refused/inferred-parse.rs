// refused: type annotation
fn main() {
    let number = "300".parse();
    let copy = number.clone();
    let _: Result<u8, _> = number;
    println!("{copy:?}");
}
