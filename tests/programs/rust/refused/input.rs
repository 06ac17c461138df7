// refused: `std::io::stdin`
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
}
