//! Imports point one way, in the order that `docs/architecture.md` gives.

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
