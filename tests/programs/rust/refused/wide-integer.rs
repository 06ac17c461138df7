// refused: more than 64 bits
fn main() {
    let wide = u64::MAX as u128;
    println!("{}", wide * 4);
}
