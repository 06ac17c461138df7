//! Lists the programs under `programs/`, so that they can be built in as the examples.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=programs");
    let mut list = String::new();
    let programs = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("programs");
    for folder in sorted_entries(&programs)?.iter().filter(|path| path.is_dir()) {
        for file in sorted_entries(folder)? {
            if file.extension().is_some_and(|extension| extension == "await") {
                let (topic, name) = (folder.file_name().unwrap_or_default(), file.file_stem().unwrap_or_default());
                writeln!(list, "Example {{ topic: {topic:?}, name: {name:?}, text: include_str!({file:?}) }},")?;
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("examples.rs"), format!("&[{list}]"))?)
}
