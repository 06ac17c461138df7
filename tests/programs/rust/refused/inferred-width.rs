// refused: an integer that may overflow
fn main() {
    let mut count = 200;
    count += 100;
    println!("{count}");
    let _: u8 = count;
}
