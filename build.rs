//! Lists the files under `programs/` and `libraries/`, so that they can be built in.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The files of pseudocode in a folder, each with its name.
fn pseudocode(folder: &Path) -> io::Result<impl Iterator<Item = (String, PathBuf)>> {
    let files = sorted_entries(folder)?.into_iter().filter(|file| file.extension().is_some_and(|own| own == "await"));
    Ok(files.map(|file| (file.file_stem().unwrap_or_default().to_string_lossy().into(), file)))
}

/// The files with an extension under a folder, at any depth.
fn sources(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in sorted_entries(folder)? {
        if path.is_dir() {
            files.extend(sources(&path, extension)?);
        } else if path.extension().is_some_and(|own| own == extension) {
            files.push(path);
        }
    }
    Ok(files)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=programs\ncargo::rerun-if-changed=libraries");
    let (root, out) = (PathBuf::from(env::var("CARGO_MANIFEST_DIR")?), PathBuf::from(env::var("OUT_DIR")?));
    let (mut examples, mut libraries) = (String::new(), String::new());
    for folder in sorted_entries(&root.join("programs"))?.iter().filter(|path| path.is_dir()) {
        let topic = folder.file_name().unwrap_or_default();
        for (name, file) in pseudocode(folder)? {
            writeln!(examples, "Example {{ topic: {topic:?}, name: {name:?}, text: include_str!({file:?}) }},")?;
        }
    }
    for (name, file) in pseudocode(&root.join("libraries"))? {
        writeln!(libraries, "Library::new({name:?}, include_str!({file:?})),")?;
    }
    for (language, extension) in [("python", "py"), ("javascript", "ts"), ("rust", "rs")] {
        let (mut modules, folder) = (String::new(), root.join("libraries").join(language));
        for file in sources(&folder, extension)? {
            let path = file.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
            writeln!(modules, "({path:?}, include_str!({file:?})),")?;
        }
        fs::write(out.join(format!("{language}.rs")), format!("&[{modules}]"))?;
    }
    let mut real = String::new();
    for (language, extension) in [("Python", "py"), ("JavaScript", "js"), ("TypeScript", "ts"), ("Rust", "rs")] {
        let mut files = sources(&root.join("programs").join(language.to_lowercase()), extension)?;
        files.sort_by_key(|file| file.with_extension(""));
        for file in files {
            let (topic, name) = (format!("real {language}"), file.file_name().unwrap_or_default());
            writeln!(real, "Example {{ topic: {topic:?}, name: {name:?}, text: include_str!({file:?}) }},")?;
        }
    }
    fs::write(out.join("real_examples.rs"), format!("&[{real}]"))?;
    fs::write(out.join("examples.rs"), format!("&[{examples}]"))?;
    Ok(fs::write(out.join("libraries.rs"), format!("vec![{libraries}]"))?)
}
