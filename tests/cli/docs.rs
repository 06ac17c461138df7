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
        assert_eq!(folder.run(arguments).stdout.trim_end(), shown.trim_end(), "`{arguments}` in {}", page.display());
    }
    transcripts.len()
}

#[test]
fn the_readme_shows_real_output() {
    assert!(check_transcripts(Path::new("README.md")) > 0);
    let example = awaitlab::examples::by_name("spawn-outlives-function").unwrap().text;
    let (program, _tests) = example.split_once("\n\n# expect").unwrap();
    assert!(include_str!("../../README.md").contains(program));
    assert!(include_str!("../../README.md").contains(include_str!("../../examples/jobs.py")));
}

#[test]
fn the_manual_shows_real_output() {
    assert!(check_transcripts(Path::new("docs/commands.md")) > 0);
    assert!(check_transcripts(Path::new("docs/dimensions.md")) > 9);
    assert!(check_transcripts(Path::new("docs/writing.md")) > 0);
    assert!(check_transcripts(Path::new("docs/bugs.md")) > 0);
    assert!(check_transcripts(Path::new("docs/types.md")) > 0);
    assert!(check_transcripts(Path::new("docs/seeing.md")) > 0);
    assert!(check_transcripts(Path::new("docs/javascript.md")) > 0);
    assert!(check_transcripts(Path::new("docs/rust.md")) > 0);
}
