//! Imports point one way, in the order that `docs/architecture.md` gives.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// The names that follow a prefix in a folder's code, outside comments and unit tests.
fn named_after(prefix: &str, folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let in_file = |path: &Path| {
        let text = fs::read_to_string(path).unwrap();
        let code = text.split("#[cfg(test)]").next().unwrap().lines().filter(|line| !line.trim().starts_with("//"));
        let rests = code.flat_map(|line| line.split(prefix).skip(1));
        Vec::from_iter(rests.map(|rest| rest.chars().take_while(char::is_ascii_lowercase).collect()))
    };
    let is_code = |path: &Path| path.extension().is_some_and(|own| own == "rs") && !path.ends_with("tests.rs");
    let paths = paths.filter(|path| path.is_dir() || is_code(path));
    paths.flat_map(|path| if path.is_dir() { named_after(prefix, &path) } else { in_file(&path) }).collect()
}

/// Asserts that no folder imports from a later layer, or from another in its own.
fn assert_layered(root: &str, prefix: &str, layers: &[&str]) {
    for (depth, layer) in layers.iter().enumerate() {
        for folder in layer.split(' ') {
            let is_barred = |name: &String| {
                name != folder && layers[depth..].iter().any(|later| later.split(' ').any(|own| own == name))
            };
            let wrong = named_after(prefix, &Path::new(root).join(folder)).into_iter().find(is_barred);
            assert_eq!(wrong, None, "{folder} imports against the order");
        }
    }
}

#[test]
fn the_library_is_layered() {
    let layers = "syntax types tower models explore native design real view answers watchdog playground cli";
    assert_layered("src", "crate::", &Vec::from_iter(layers.split(' ')));
}

#[test]
fn the_models_are_layered() {
    let runtimes = "asyncio trio javascript csharp swift tokio smol";
    assert_layered(
        "src/models",
        "models::",
        &["common", "cancellation", "dimensions", "constructs", "idioms", runtimes],
    );
}

/// The code of each module in a folder, outside comments, by its path.
fn modules(folder: &Path, path: &[String], found: &mut BTreeMap<Vec<String>, String>) {
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let own = if name == "mod" { path.to_vec() } else { [path, &[name.into()]].concat() };
        if file.is_dir() {
            modules(&file, &own, found);
        } else {
            let text = fs::read_to_string(&file).unwrap();
            found.insert(own, text.lines().filter(|line| !line.trim().starts_with("//")).collect());
        }
    }
}

/// The modules of `models` that one uses, by an import or by naming a child.
fn imports(module: &[String], all: &BTreeMap<Vec<String>, String>) -> Vec<Vec<String>> {
    let code = &all[module];
    let is_used_child = |own: &&Vec<String>| {
        own.split_last().is_some_and(|(name, parent)| parent == module && code.contains(&format!("{name}::")))
    };
    let mut used = Vec::from_iter(all.keys().filter(is_used_child).cloned());
    for import in code.split("use ").skip(1).filter_map(|rest| rest.split(';').next()) {
        let (stem, names) = import.split_once("::{").unwrap_or((import, ""));
        let (mut path, mut words) = (module.to_vec(), stem.split("::").peekable());
        match words.peek().copied() {
            Some("super" | "self") => {}
            Some("crate") if words.nth(1) == Some("models") => path.clear(),
            _ => continue,
        }
        for word in words.filter(|&word| word != "self") {
            if word == "super" { _ = path.pop() } else { path.push(word.into()) }
        }
        for name in names.trim_end_matches('}').split(',') {
            let whole = [&path[..], &[name.trim().into()]].concat();
            used.extend((0..=whole.len()).rev().map(|end| whole[..end].to_vec()).find(|own| all.contains_key(own)));
        }
    }
    used.retain(|own| own != module);
    used
}

#[test]
fn no_files_of_the_models_import_each_other_in_a_circle() {
    let mut all = BTreeMap::new();
    modules(Path::new("src/models"), &[], &mut all);
    let mut left = BTreeMap::from_iter(all.keys().map(|module| (module.clone(), imports(module, &all))));
    assert!(left.values().map(Vec::len).sum::<usize>() > left.len(), "the imports were not found");
    while let Some(leaf) = left.keys().find(|own| left[*own].iter().all(|used| !left.contains_key(used))).cloned() {
        left.remove(&leaf);
    }
    assert!(left.is_empty(), "these are in a circle, or import one: {:?}", left.keys());
}
