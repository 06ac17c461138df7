use std::collections::{BTreeMap, BinaryHeap, HashMap, VecDeque};

fn main() {
    let mut counts = HashMap::new();
    for word in "to be or not to be".split(' ') {
        *counts.entry(word).or_insert(0) += 1;
    }
    println!("{} {:?}", counts["be"], counts.get("is"));
    let sorted = BTreeMap::from([(2, 'b'), (1, 'a')]);
    println!("{sorted:?}");
    let mut queue = VecDeque::from([1, 2]);
    queue.push_front(0);
    println!("{:?} {queue:?}", queue.pop_back());
    let mut heap = BinaryHeap::from([2, 9, 4]);
    println!("{:?}", heap.pop());
    let mut list: Vec<i32> = (1..8).rev().filter(|n| n % 2 == 1).map(|n| n * n).collect();
    list.sort_by_key(|n| n % 10);
    list.retain(|&n| n != 9);
    println!("{list:?} {}", list.iter().sum::<i32>());
    let parsed: Result<Vec<u8>, _> = ["1", "300"].iter().map(|text| text.parse::<u8>()).collect();
    println!("{parsed:?}");
}
