fn main() {
    print!("{}", smol::block_on(smol::future::race(async { "A" }, async { "B" })));
}
