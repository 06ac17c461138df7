// Can the second future of a race win when both are ready?
fn main() {
    println!("{}", smol::block_on(smol::future::race(async { "A" }, async { "B" })));
}
