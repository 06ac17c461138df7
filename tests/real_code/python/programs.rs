//! The programs in `tests/programs/python`.

use awaitlab::tower::Ending;

use super::python;
use crate::real_code::checks::{assert_printed, assert_reductions_hold, assert_refused};
use crate::real_code::{on_time, programs_in};

#[test]
fn the_language_and_its_library_print_just_what_cpython_does() {
    assert_printed(programs_in("python", &["language", "builtins", "library"]), true);
}

#[test]
fn asyncio_has_its_real_output_on_time() {
    assert_printed(programs_in("python", &["asyncio"]), false);
}

#[test]
fn trio_and_threads_have_their_real_output_on_time() {
    assert_printed(programs_in("python", &["trio", "threads"]), false);
}

#[test]
fn what_is_not_modelled_is_refused_at_the_programs_own_line() {
    assert_refused(programs_in("python", &["refused"]));
}

#[test]
fn reductions_change_nothing_and_every_outcome_replays() {
    assert_reductions_hold(programs_in("python", &["asyncio", "trio"]));
}

#[test]
fn a_loop_that_never_ends_is_found_to_be_endless() {
    let blocked = "import asyncio, time\nasync def main():\n  task = asyncio.create_task(asyncio.sleep(1))\n  \
        await asyncio.sleep(0)\n  while not task.done(): time.sleep(0.1)\nasyncio.run(main())";
    let ticking = "import trio\nasync def main():\n  while True: await trio.sleep(1)\ntrio.run(main)";
    for text in [blocked, ticking] {
        let found = on_time(&python(text)).unwrap();
        assert_eq!((found.stop, found.outcomes.endings()), (None, vec![&Ending::Forever]), "{text}");
    }
}
