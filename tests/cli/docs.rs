//! What the README and the manual show is what the commands print.

use std::path::Path;

use crate::run;

/// Runs each `$ awaitlab` line in a page's `console` blocks, and gives how many there were.
fn check_transcripts(page: &Path) -> usize {
    let text = std::fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let transcripts: Vec<_> = blocks.flat_map(|block| block.split("\n$ awaitlab ").skip(1)).collect();
    for transcript in &transcripts {
        let (arguments, shown) = transcript.split_once('\n').unwrap_or((transcript, ""));
        assert_eq!(run(arguments).stdout.trim_end(), shown.trim_end(), "`{arguments}` in {}", page.display());
    }
    transcripts.len()
}

#[test]
fn the_readme_shows_real_output() {
    assert!(check_transcripts(Path::new("README.md")) > 0);
    let example = awaitlab::examples::by_name("spawn-outlives-function").unwrap().text;
    let (program, _tests) = example.split_once("\n\n# expect").unwrap();
    assert!(include_str!("../../README.md").contains(program));
}

#[test]
fn the_manual_shows_real_output() {
    assert!(check_transcripts(Path::new("docs/commands.md")) > 0);
    assert!(check_transcripts(Path::new("docs/types.md")) > 0);
}
