// refused: `{:p}`
fn main() {
    println!("{:p}", &1);
}
