//! Turns a batch of emitted programs and a harness into something that can be started.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::json;

use super::cache::Files;
use super::crates::Crates;
use super::process::{capture, tether};
use super::toolchain::{ask, parts};
use super::{Cache, Failure, Toolchain};
use crate::native::{Host, Target};

pub(super) const BUILD_LIMIT: Duration = Duration::from_secs(900);

/// How one toolchain builds and starts a batch. Compilers are called directly, as their build systems take seconds.
pub(super) struct Builder {
    pub toolchain: Toolchain,
    harness: Files,
    /// The compiler's arguments, unless nothing is compiled.
    compile: Option<Vec<String>>,
    /// The arguments with which the tool starts a batch, unless that is a program itself.
    start: Option<Vec<String>>,
}

fn strings<const N: usize>(items: [&str; N]) -> Vec<String> {
    items.map(String::from).into()
}

fn files<const N: usize>(items: [(&str, &str); N]) -> Files {
    items.map(|(name, contents)| (name.into(), contents.into())).into()
}

impl Builder {
    /// Gets a toolchain ready. For tokio and smol, the first use fetches and compiles the crate.
    pub fn new(mut toolchain: Toolchain, cache: &Cache, interrupt: &AtomicBool) -> Result<Self, Failure> {
        let binary = format!("batch{EXE_SUFFIX}");
        let (harness, compile, start) = match toolchain.target.language() {
            Host::Python => {
                let runtime = if toolchain.target == Target::Trio { "trio" } else { "asyncio" };
                let harness =
                    [("main.py", include_str!("harness/main.py")), ("hooks.py", include_str!("harness/hooks.py"))];
                (files(harness), None, Some(strings(["-X", "utf8", "main.py", runtime])))
            }
            Host::JavaScript => {
                (files([("main.mjs", include_str!("harness/main.mjs"))]), None, Some(strings(["main.mjs"])))
            }
            Host::CSharp => {
                let (compiler, project) = dotnet(&toolchain, interrupt)?;
                let harness = [files([("Harness.cs", include_str!("harness/Harness.cs"))]), project].concat();
                let compile = ["exec", &compiler, "-nologo", "-warn:0", "-out:batch.dll", "@references.rsp", "*.cs"];
                (harness, Some(strings(compile)), Some(strings(["exec", "batch.dll"])))
            }
            Host::Swift => {
                let compile =
                    ["-swift-version", "5", "-Onone", "-wmo", "-suppress-warnings", "main.swift", "programs.swift"];
                let compile = [strings(compile), strings(["-o", &binary])].concat();
                (files([("main.swift", include_str!("harness/main.swift"))]), Some(compile), None)
            }
            Host::Rust => {
                let links = runtime_crate(&mut toolchain, cache, interrupt)?;
                let compile = ["--edition=2024", "--cap-lints=allow", "-Cstrip=symbols", "src/main.rs", "-o", &binary];
                (
                    files([("src/main.rs", include_str!("harness/main.rs"))]),
                    Some([strings(compile), links].concat()),
                    None,
                )
            }
        };
        Ok(Self { toolchain, harness, compile, start })
    }

    /// The emitted files and the harness.
    pub fn files(&self, emitted: Files) -> Files {
        [emitted, self.harness.clone()].concat()
    }

    /// All that decides what a build gives, beside its files.
    pub fn identity(&self) -> String {
        format!("{:?}", (&self.toolchain, &self.compile))
    }

    /// Compiles the files in a folder.
    pub fn compile(&self, folder: &Path, interrupt: &AtomicBool) -> Result<(), Failure> {
        let Some(arguments) = &self.compile else { return Ok(()) };
        capture(self.toolchain.command().args(arguments).current_dir(folder), BUILD_LIMIT, interrupt).map(drop)
    }

    /// The command that starts what was built in a folder.
    pub fn command(&self, folder: &Path) -> Command {
        let mut command = self.toolchain.command();
        match &self.start {
            Some(arguments) => _ = tether(command.args(arguments)),
            // These start once a run, so they are spared the tether, and exit by themselves when their input closes.
            None => command = Command::new(folder.join(format!("batch{EXE_SUFFIX}"))),
        }
        // The models have a worker for each task, whatever the number of processors.
        command.current_dir(folder).env("TOKIO_WORKER_THREADS", "6");
        command.env_remove("SMOL_THREADS");
        command
    }
}

/// The path of the SDK's C# compiler, and the files that stand in for a project.
fn dotnet(toolchain: &Toolchain, interrupt: &AtomicBool) -> Result<(String, Files), Failure> {
    let sdks = ask(toolchain.command().arg("--list-sdks"), interrupt)?;
    let missing = |what: &str| Failure::Missing(format!("{} has no {what}", toolchain.path.display()));
    let (version, home) = sdks.lines().rev().find_map(|line| line.split_once(" [")).ok_or_else(|| missing("SDK"))?;
    let home = Path::new(home.trim_end_matches(']'));
    let major = version.split('.').next().unwrap_or_default();
    let pack = entries(&home.with_file_name("packs").join("Microsoft.NETCore.App.Ref"))
        .map(|pack| pack.join("ref").join(format!("net{major}.0")))
        .filter(|references| references.exists())
        .max_by_key(|references| {
            references.ancestors().nth(2).and_then(Path::file_name).map(|name| parts(&name.to_string_lossy()))
        })
        .ok_or_else(|| missing("targeting pack"))?;
    let mut references: Vec<_> = entries(&pack)
        .filter(|path| path.extension().is_some_and(|extension| extension == "dll"))
        .map(|path| format!("-r:\"{}\"\n", path.display()))
        .collect();
    references.sort();
    let settings = json!({"runtimeOptions": {
        "framework": {"name": "Microsoft.NETCore.App", "version": format!("{major}.0.0")},
        "configProperties": {"System.Globalization.Invariant": true, "System.GC.Concurrent": false},
    }});
    let project =
        files([("references.rsp", &references.concat()), ("batch.runtimeconfig.json", &settings.to_string())]);
    Ok((home.join(version).join("Roslyn/bincore/csc.dll").display().to_string(), project))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Compiles tokio or smol, once, and gives the arguments that link it. Its version joins the toolchain's.
fn runtime_crate(toolchain: &mut Toolchain, cache: &Cache, interrupt: &AtomicBool) -> Result<Vec<String>, Failure> {
    let futures = ("futures", r#"{ version = "0.3", default-features = false, features = ["alloc"] }"#);
    let crates: &[_] = match toolchain.target {
        Target::Smol => &[("smol", r#""2""#), ("event-listener", r#""5""#), futures],
        _ => &[("tokio", r#"{ version = "1", features = ["rt-multi-thread", "time", "sync", "macros"] }"#), futures],
    };
    let Crates { version, links } = Crates::build(crates, toolchain, cache, interrupt)?;
    toolchain.version = format!("{} {version}, {}", crates[0].0, toolchain.version);
    Ok(links)
}
