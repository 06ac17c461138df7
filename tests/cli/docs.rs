//! What the README and the manual show is what the commands print.

use std::path::Path;

use crate::cli::Folder;

/// Runs each `$ awaitlab` line in a page's `console` blocks, and gives how many there were.
/// A `python`, `js`, `rust` or `toml` block whose first line is a comment with the name of a file is that file.
fn check_transcripts(page: &Path) -> usize {
    let text = std::fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let blocks = |opening| text.split(opening).skip(1).map(|rest: &str| rest.split("\n```").next().unwrap());
    let folder = Folder::new();
    for program in blocks("```python\n").chain(blocks("```js\n")).chain(blocks("```rust\n")).chain(blocks("```toml\n"))
    {
        let name = program.lines().next().and_then(|line| line.strip_prefix("# ").or(line.strip_prefix("// ")));
        name.filter(|name| [".await", ".toml", ".py", "js", ".rs"].iter().any(|end| name.ends_with(end)))
            .inspect(|name| folder.write(name, program));
    }
    let transcripts: Vec<_> = blocks("```console").flat_map(|block| block.split("\n$ awaitlab ").skip(1)).collect();
    for transcript in &transcripts {
        let (arguments, shown) = transcript.split_once('\n').unwrap_or((transcript, ""));
        assert!(!shown.trim().is_empty(), "`{arguments}` shows nothing in {}", page.display());
        assert_eq!(folder.run(arguments).stdout.trim_end(), shown.trim_end(), "`{arguments}` in {}", page.display());
    }
    transcripts.len()
}

#[test]
fn the_readme_shows_real_output() {
    assert!(check_transcripts(Path::new("README.md")) > 0);
}

#[test]
fn the_manual_shows_real_output() {
    let files = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|file| file.extension().is_some_and(|own| own == "md"));
    assert!(pages.map(|page| check_transcripts(&page)).sum::<usize>() > 0);
}

#[test]
fn the_examples_that_are_quoted_are_the_real_ones() {
    let example = awaitlab::examples::by_name("spawn-outlives-function").unwrap().text;
    let (program, _tests) = example.split_once("\n\n# expect").unwrap();
    assert!(include_str!("../../docs/models.md").contains(program));
    assert!(include_str!("../../README.md").contains(include_str!("../../examples/jobs.py")));
}
