// refused: type annotation
fn main() {
    let items = [2, 1, 2].into_iter().collect();
    println!("{items:?}");
    let _: std::collections::BTreeSet<i32> = items;
}
