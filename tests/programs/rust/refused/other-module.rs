// refused: `helper::run`
mod helper;

fn main() {
    helper::run();
}
