//! Which real runtimes are installed.

use anstyle::Style;
use serde_json::{Value, json};

use crate::native::Target;
use crate::real::{Failure, Tool, Toolchain};
use crate::view::json::merged;
use crate::view::layout::{Cell, labelled};
use crate::view::text::{BAD, FAINT, GOOD, STRONG, UNSURE, safe};

/// A runtime, and its toolchain or why there is none.
pub type Found = (Target, Result<Toolchain, Failure>);

/// A few lines for each runtime.
pub fn text(found: &[Found], width: usize) -> String {
    let mut rows = Vec::new();
    for (target, found) in found {
        let Tool { setting, install, .. } = Tool::of(*target);
        let mut label = Cell::prose(STRONG, target.name());
        let mut row = |cell| rows.push((std::mem::take(&mut label), cell));
        match found {
            Ok(Toolchain { path, version, modelled, .. }) => {
                row(Cell::prose(GOOD, "found:").and(Cell::prose(Style::new(), &safe(version))));
                row(Cell::prose(FAINT, &safe(&path.display().to_string())));
                if let Some(modelled) = modelled {
                    row(Cell::prose(UNSURE, &format!("the model describes version {modelled}, so runs may differ")));
                }
            }
            Err(failure) => {
                row(Cell::prose(BAD, "missing:").and(Cell::prose(Style::new(), &safe(&failure.to_string()))));
                row(Cell::prose(Style::new(), &format!("{install}; put it on PATH, or its path in {setting}")));
            }
        }
    }
    let installer = "\nOn Linux, scripts/install-runtimes in awaitlab's source installs all but Rust.\n";
    labelled(&rows, width) + if found.iter().all(|(_, found)| found.is_ok()) { "" } else { installer }
}

/// `runtimes`: each has `found`, with `version` and `path`, or with `cause` and `install`.
pub fn json(found: &[Found]) -> Value {
    let runtime = |(target, found): &Found| {
        let Tool { setting, install, .. } = Tool::of(*target);
        let rest = match found {
            Ok(found) => {
                json!({"version": found.version, "path": found.path.display().to_string(), "modelled": found.modelled})
            }
            Err(failure) => json!({"cause": failure.to_string(), "install": install}),
        };
        merged(json!({"model": target.name(), "found": found.is_ok(), "setting": setting}), rest)
    };
    json!({"runtimes": Value::from_iter(found.iter().map(runtime))})
}
