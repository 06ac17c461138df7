//! Compiles crates into the cache, so that rustc can link them without cargo.

use std::fs;
use std::process::Command;
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::build::BUILD_LIMIT;
use super::process::capture;
use super::toolchain::CARGO;
use super::{Cache, Failure, Toolchain};

/// Some crates that have been compiled.
#[derive(Default)]
pub(super) struct Crates {
    /// The version of the first.
    pub version: String,
    /// The arguments with which rustc links them.
    pub links: Vec<String>,
}

impl Crates {
    /// Fetches and compiles crates, unless that has been done. Each is a name, and what a manifest says of it.
    pub fn build(
        crates: &[(&str, &str)],
        toolchain: &Toolchain,
        cache: &Cache,
        interrupt: &AtomicBool,
    ) -> Result<Self, Failure> {
        let dependencies: String = crates.iter().map(|(name, wanted)| format!("{name} = {wanted}\n")).collect();
        let manifest = format!(
            "[package]\nname = \"runtime\"\nedition = \"2024\"\n\n[dependencies]\n{dependencies}\n\
             [profile.dev]\ndebug = false\n\n[workspace]\n"
        );
        let project = vec![("Cargo.toml".to_owned(), manifest), ("src/lib.rs".to_owned(), String::new())];
        // Only the compiler counts, and not the runtime whose version may come before its own.
        let rustc = toolchain.version.rsplit(", ").next().unwrap_or_default();
        let folder = cache.built(rustc, &project, |folder| {
            let mut cargo = Command::new(CARGO.find()?);
            cargo.args(["build", "--quiet", "--message-format=json", "--target-dir=target"]).current_dir(folder);
            cargo.env("RUSTC", &toolchain.path).env("CARGO_BUILD_BUILD_DIR", folder.join("target"));
            let messages = capture(&mut cargo, BUILD_LIMIT, interrupt)?;
            let messages = messages.replace(json!(folder).to_string().trim_matches('"'), ".");
            fs::write(folder.join("messages.jsonl"), messages).map_err(|cause| Failure::io("write in", folder, cause))
        })?;
        let messages =
            fs::read_to_string(folder.join("messages.jsonl")).map_err(|cause| Failure::io("read", &folder, cause))?;
        let messages: Vec<Value> = messages.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let mut all = Self::default();
        for (index, (name, _)) in crates.iter().enumerate() {
            let name = name.replace('-', "_");
            let built = messages.iter().filter(|message| message["target"]["name"] == name).find_map(|message| {
                let version = message["package_id"].as_str()?.rsplit(['@', '#']).next()?;
                Some((version, folder.join(message["filenames"][0].as_str()?)))
            });
            let (version, library) =
                built.ok_or_else(|| Failure::System(format!("find {name} in {}", folder.display())))?;
            if index == 0 {
                all.version = version.into();
                all.links.push(format!("-Ldependency={}", library.with_file_name("").display()));
            }
            all.links.push(format!("--extern={name}={}", library.display()));
        }
        Ok(all)
    }
}
