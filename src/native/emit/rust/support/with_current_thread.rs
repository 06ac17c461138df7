// Support for programs on tokio's current-thread runtime.

//: run
/// Dropping the runtime drops the tasks that are left.
fn run<T>(work: impl Work<T>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    runtime.unwrap().block_on(Box::pin(work) as Boxed<T>)
}
