// refused: `spare_capacity_mut`
fn main() {
    let mut list = vec![1];
    println!("{}", list.spare_capacity_mut().len());
}
