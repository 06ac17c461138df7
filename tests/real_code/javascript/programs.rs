//! The programs in `tests/programs/javascript`.

use awaitlab::native::generate::javascript::program;

use super::script;
use crate::real_code::checks::{assert_printed, assert_reductions_hold, assert_refused};
use crate::real_code::{outputs, programs_in};

#[test]
fn the_language_and_its_built_ins_print_just_what_node_does() {
    assert_printed(programs_in("javascript", &["language", "builtins"]), true);
}

#[test]
fn the_loop_and_the_modules_have_their_real_output_on_time() {
    assert_printed(programs_in("javascript", &["node"]), false);
}

#[test]
fn what_is_not_modelled_is_refused_at_the_programs_own_line() {
    assert_refused(programs_in("javascript", &["refused"]));
}

#[test]
fn reductions_change_nothing_and_every_outcome_replays() {
    assert_reductions_hold(programs_in("javascript", &["node"]));
}

#[test]
fn a_generated_program_has_one_output() {
    (0..20).for_each(|seed| assert_eq!(outputs(&script(&program(seed))).len(), 1, "seed {seed}"));
}
