// refused: `itoa::Buffer::new`
fn main() {
    println!("{}", itoa::Buffer::new().format(1));
}
