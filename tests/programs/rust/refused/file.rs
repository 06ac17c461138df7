// refused: `std::fs::read_to_string`
fn main() {
    println!("{}", std::fs::read_to_string("a.txt").is_ok());
}
