// Support for programs on tokio's current-thread runtime.

//: run
/// Dropping the runtime drops the tasks that are left.
fn run<F: Future>(work: F) -> F::Output {
    tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(work)
}
