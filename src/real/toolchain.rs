//! Finds the real runtimes: by a setting, or else on `PATH`.

use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Failure;
use super::process::capture;
use crate::native::{Host, Target};

/// A program that some target needs.
#[derive(Debug, PartialEq, Eq)]
pub struct Tool {
    /// The environment variable that can give its path.
    pub setting: &'static str,
    /// Its name on `PATH`.
    pub name: &'static str,
    /// How to get it.
    pub install: &'static str,
}

const PYTHON: Tool = Tool {
    setting: "AWAITLAB_PYTHON",
    name: if cfg!(windows) { "python" } else { "python3" },
    install: "install Python 3.14 (https://www.python.org/downloads), and for Trio run `python3 -m pip install -U trio`",
};
const NODE: Tool = Tool { setting: "AWAITLAB_NODE", name: "node", install: "install Node.js 22 (https://nodejs.org)" };
const DOTNET: Tool =
    Tool { setting: "AWAITLAB_DOTNET", name: "dotnet", install: "install the .NET 10 SDK (https://dot.net)" };
const SWIFTC: Tool =
    Tool { setting: "AWAITLAB_SWIFTC", name: "swiftc", install: "install Swift 6 (https://www.swift.org/install)" };
const RUSTC: Tool = Tool { setting: "AWAITLAB_RUSTC", name: "rustc", install: "install Rust (https://rustup.rs)" };
pub(super) const CARGO: Tool = Tool { setting: "AWAITLAB_CARGO", name: "cargo", ..RUSTC };

/// The first Trio whose nurseries always raise exception groups.
const OLDEST_TRIO: [u32; 2] = [0, 25];

impl Tool {
    /// The one that runs or compiles a target's programs.
    pub fn of(target: Target) -> &'static Self {
        match target.language() {
            Host::Python => &PYTHON,
            Host::JavaScript => &NODE,
            Host::CSharp => &DOTNET,
            Host::Swift => &SWIFTC,
            Host::Rust => &RUSTC,
        }
    }

    pub(super) fn find(&self) -> Result<PathBuf, Failure> {
        let setting = std::env::var_os(self.setting).filter(|path| !path.is_empty());
        let found = which::which(setting.as_deref().unwrap_or(self.name.as_ref()));
        found.ok().and_then(|path| std::path::absolute(path).ok()).ok_or_else(|| {
            Failure::Missing(match setting {
                Some(path) => format!("{} is {}, which is not a program", self.setting, path.display()),
                None => format!("{} is not on PATH", self.name),
            })
        })
    }
}

/// A real runtime that is installed.
#[derive(Clone, Debug)]
pub struct Toolchain {
    /// Which one.
    pub target: Target,
    /// The path of its [`Tool`].
    pub path: PathBuf,
    /// Its name and version, such as `Node.js 22.22.3`.
    pub version: String,
    /// The version that the model describes, if this is another.
    pub modelled: Option<&'static str>,
}

/// How to ask a tool for its version, and what is expected of the answer.
struct Question {
    product: &'static str,
    arguments: &'static [&'static str],
    /// The oldest version that has been seen to run what is emitted.
    oldest: [u32; 2],
    /// The version that the model describes. Empty if any will do.
    modelled: &'static str,
}

impl Question {
    fn of(target: Target) -> Self {
        let (product, arguments, oldest, modelled): (_, &[_], _, _) = match target.language() {
            // It needs `eager_task_factory`.
            Host::Python if target == Target::AsyncioEager => ("CPython", &["--version"], [3, 12], "3.14"),
            Host::Python => ("CPython", &["--version"], [3, 11], "3.14"),
            // It needs `Promise.withResolvers`.
            Host::JavaScript => ("Node.js", &["--version"], [22, 0], "22"),
            Host::CSharp => (".NET SDK", &["--version"], [10, 0], "10"),
            Host::Swift => ("Swift", &["--version"], [6, 0], "6.0"),
            Host::Rust => ("rustc", &["--version"], [1, 86], ""),
        };
        Self { product, arguments, oldest, modelled }
    }
}

impl Toolchain {
    /// Finds a target's tools, and checks that they are new enough.
    pub fn find(target: Target, interrupt: &AtomicBool) -> Result<Self, Failure> {
        let path = Tool::of(target).find()?;
        let Question { product, arguments, oldest, modelled } = Question::of(target);
        let answer = ask(Command::new(&path).args(arguments), interrupt)?;
        let number =
            version_in(&answer).ok_or_else(|| Failure::Missing(format!("{} gives no version", path.display())))?;
        let mut version = format!("{product} {number}");
        require(product, number, oldest)?;
        if target == Target::Trio {
            let trio = ask(Command::new(&path).args(["-P", "-c", "import trio; print(trio.__version__)"]), interrupt);
            let trio = trio.map_err(|failure| match failure {
                Failure::Tool { .. } => Failure::Missing(format!("{} cannot import trio", path.display())),
                other => other,
            })?;
            require("Trio", trio.trim(), OLDEST_TRIO)?;
            version = format!("Trio {}, {version}", trio.trim());
        } else if target.language() == Host::Rust {
            CARGO.find()?;
        }
        let modelled = (!parts(number).starts_with(&parts(modelled))).then_some(modelled);
        Ok(Self { target, path, version, modelled })
    }

    /// A command that starts its tool.
    pub(super) fn command(&self) -> Command {
        Command::new(&self.path)
    }
}

fn require(product: &str, version: &str, oldest @ [major, minor]: [u32; 2]) -> Result<(), Failure> {
    if parts(version) < oldest.to_vec() {
        return Err(Failure::Missing(format!("{product} {version} is too old: {major}.{minor} or later is needed")));
    }
    Ok(())
}

/// Asks a tool a quick question, away from any project whose files might choose another version of it.
pub(super) fn ask(command: &mut Command, interrupt: &AtomicBool) -> Result<String, Failure> {
    capture(command.current_dir(std::env::temp_dir()), Duration::from_secs(60), interrupt)
}

/// The first thing in a text that looks like `1.2.3`.
fn version_in(text: &str) -> Option<&str> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.').find(|word| parts(word).len() >= 2)
}

/// The numbers of a version, for comparing.
pub(super) fn parts(version: &str) -> Vec<u32> {
    version.split('.').map_while(|part| part.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_found_in_what_tools_print() {
        assert_eq!(version_in("v22.22.3\n"), Some("22.22.3"));
        assert_eq!(version_in("Swift version 6.0.3 (swift-6.0.3-RELEASE)\nTarget: x86_64"), Some("6.0.3"));
        assert_eq!(version_in("Python 3.14.0rc1"), Some("3.14.0"));
        assert_eq!(version_in("No SDKs were found."), None);
        assert!(require("CPython", "3.9.18", [3, 11]).is_err() && require("CPython", "3.11.0", [3, 11]).is_ok());
    }

    #[test]
    fn a_version_that_lacks_what_is_emitted_is_too_old() {
        let accepts = |target, version| require("it", version, Question::of(target).oldest).is_ok();
        assert!(!accepts(Target::JavaScript, "20.20.2") && !accepts(Target::Node, "20.20.2"));
        assert!(accepts(Target::JavaScript, "22.0.0"));
        assert!(accepts(Target::Asyncio, "3.11.0") && !accepts(Target::AsyncioEager, "3.11.17"));
        assert!(accepts(Target::AsyncioEager, "3.12.0"));
    }
}
