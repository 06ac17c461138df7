//! Programs written directly in each runtime's own language, and the same programs in pseudocode.
//!
//! `twins/MODEL/NAME.await` has its native twin beside it, so the models are held against code that no emitter wrote.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

use awaitlab::explore::expect::{self, Expectation, Verdict};
use awaitlab::explore::{Budget, OutcomeSet, explore};
use awaitlab::models;
use awaitlab::native::{Host, Target};
use awaitlab::real::Toolchain;
use awaitlab::syntax::{Program, Source, Syntax};
use awaitlab::tower::{Clock, Settings, System};

/// A process that is still alive after this long hangs.
const PATIENCE: Duration = Duration::from_secs(4);
/// A loaded machine can make a timer late, so a twin gets several runs to agree.
const ATTEMPTS: usize = 5;
/// Node's exit code when nothing is left that could settle the top level's await.
const UNSETTLED_AWAIT: i32 = 13;

const CARGO_PROJECT: &str = r#"
package = { name = "twins", edition = "2024" }
dependencies = { tokio = { version = "1", features = ["full"] }, smol = "2", event-listener = "5", futures = "0.3" }
profile.dev.debug = false
workspace = {}
"#;

/// Calls the compiler once for each file, which takes far less than a project for each.
const CSHARP_PROJECT: &str = r#"<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <EnableDefaultCompileItems>false</EnableDefaultCompileItems>
    <GenerateRuntimeConfigurationFiles>true</GenerateRuntimeConfigurationFiles>
  </PropertyGroup>
  <Target Name="Twins" AfterTargets="Build">
    <ItemGroup><Twin Include="*.cs" /></ItemGroup>
    <Csc Sources="@(Compile);%(Twin.Identity)" References="@(ReferencePath)" OutputAssembly="%(Twin.Filename).dll" />
  </Target>
</Project>"#;

struct Twin {
    target: Target,
    /// `MODEL-NAME`.
    name: String,
    native: PathBuf,
    program: Program,
    expectations: Vec<Expectation>,
}

fn twins() -> Vec<Twin> {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries(Path::new("tests/twins")).filter(|path| path.is_dir()).flat_map(|folder| entries(&folder));
    let mut paths = Vec::from_iter(files.map(|path| path.with_extension("await")));
    paths.sort();
    paths.dedup();
    paths.iter().map(|path| Twin::read(path)).collect()
}

impl Twin {
    fn read(path: &Path) -> Self {
        let [model, stem] = [path.parent().unwrap(), path].map(|path| path.file_stem().unwrap().to_str().unwrap());
        let target = Target::from_name(model).unwrap_or_else(|| panic!("{model} is not a runtime"));
        let native = path.with_extension(match target.language() {
            Host::Python => "py",
            Host::JavaScript => "mjs",
            Host::CSharp => "cs",
            Host::Swift => "swift",
            Host::Rust => "rs",
        });
        assert!(path.exists() && native.exists(), "{path:?} and {native:?} must both exist");
        let text = fs::read_to_string(path).unwrap();
        let source = Source::new(path.display().to_string(), text, Syntax::Await);
        let model_named = |name: &str| Ok(vec![(name.to_owned(), models::by_name(name).ok_or("no such model")?)]);
        let parsed = source.read().and_then(|program| Ok((program, expect::parse(&source, model_named)?)));
        let (program, expectations) = parsed.unwrap_or_else(|error| panic!("{}", source.render(&error, false)));
        let twin = Self { target, name: format!("{model}-{stem}"), native, program, expectations };
        assert!(twin.subject().is_some(), "{path:?} expects nothing of {model}");
        twin
    }

    /// Its own model, with the workers that its first test of that model asks for.
    fn subject(&self) -> Option<&expect::Subject> {
        self.expectations.iter().flat_map(|test| &test.subjects).find(|subject| subject.model == self.target.name())
    }

    fn outcomes_on_time(&self) -> OutcomeSet {
        let subject = self.subject().unwrap();
        let settings = Settings { clock: Clock::Exact, ..subject.settings };
        let found = explore(&System::new(&subject.language, &self.program, settings).unwrap(), &Budget::default());
        assert_eq!(found.stop, None, "{}", self.name);
        found.outcomes
    }
}

#[test]
fn each_of_the_seven_has_ten_twins() {
    let twins = twins();
    for runtime in models::runtimes() {
        assert!(twins.iter().filter(|twin| twin.target.name() == runtime.name).count() >= 10, "{}", runtime.name);
    }
}

#[test]
fn the_models_give_what_the_twins_expect() {
    let mut wrong = Vec::new();
    for twin in twins() {
        let checks = expect::check(&twin.program, &twin.expectations, &Budget::default());
        let failed = checks.iter().filter(|check| check.verdict != Verdict::Passed);
        wrong.extend(failed.map(|check| format!("{} on {}: {:?}", twin.name, check.subject.model, check.verdict)));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Builds the twins of one language in a folder of their own, and gives the command that starts each.
fn build(twins: &[Twin]) -> Vec<Command> {
    let host = twins[0].target.language();
    let tool = Toolchain::find(twins[0].target, &AtomicBool::new(false)).unwrap().path;
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("twins");
    let (folder, cargo_target) = (scratch.join(format!("{host:?}")), scratch.join("target"));
    let sources = folder.join(if host == Host::Rust { "src/bin" } else { "" });
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&sources).unwrap();
    let file = |twin: &Twin| format!("{}.{}", twin.name, twin.native.extension().unwrap().display());
    for twin in twins {
        fs::copy(&twin.native, sources.join(file(twin))).unwrap();
    }
    let command = |program: &Path, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&folder).env("CARGO_TARGET_DIR", &cargo_target);
        // As in the models, tokio has a worker for each task and smol has one, whatever the number of processors.
        command.env("TOKIO_WORKER_THREADS", "6").env_remove("SMOL_THREADS");
        command
    };
    let compile = |program: &Path, arguments: &[&str]| {
        let result = command(program, arguments).output().unwrap();
        assert!(result.status.success(), "{}", String::from_utf8_lossy(&[result.stdout, result.stderr].concat()));
    };
    if host == Host::Rust {
        fs::write(folder.join("Cargo.toml"), CARGO_PROJECT).unwrap();
        compile(env!("CARGO").as_ref(), &["build", "--quiet"]);
    } else if host == Host::CSharp {
        fs::write(folder.join("twins.csproj"), CSHARP_PROJECT).unwrap();
        compile(&tool, &["build", "--disable-build-servers", "--output", "out"]);
    }
    let start = |twin: &Twin| match host {
        Host::Python | Host::JavaScript => command(&tool, &[&file(twin)]),
        Host::CSharp => {
            command(&tool, &["exec", "--runtimeconfig", "out/twins.runtimeconfig.json", &format!("{}.dll", twin.name)])
        }
        Host::Swift => {
            compile(&tool, &["-swift-version", "5", &file(twin), "-o", &twin.name]);
            command(&folder.join(&twin.name), &[])
        }
        Host::Rust => command(&cargo_target.join("debug").join(&twin.name), &[]),
    };
    twins.iter().map(start).collect()
}

/// What a native twin prints, and the endings that look from outside as its own did.
fn run(command: &mut Command) -> (String, &'static [&'static str]) {
    let output = tempfile::NamedTempFile::new().unwrap();
    let mut child = command.stdout(File::create(&output).unwrap()).stderr(Stdio::null()).spawn().unwrap();
    let started = Instant::now();
    while child.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE {
        thread::sleep(Duration::from_millis(10));
    }
    let endings: &[_] = match child.try_wait().unwrap().map(|status| status.code()) {
        Some(Some(0)) => &["value"],
        Some(Some(UNSETTLED_AWAIT)) => &["deadlock"],
        Some(_) => &["error", "fault"],
        None => &["deadlock", "forever"],
    };
    child.kill().and_then(|()| child.wait()).unwrap();
    (fs::read_to_string(output).unwrap(), endings)
}

/// What the runs of a native twin did, if none of them is an outcome of its model.
fn disagreement(twin: &Twin, mut command: Command) -> Option<String> {
    let outcomes = twin.outcomes_on_time();
    let runs = (0..ATTEMPTS).map(|_| {
        let (output, endings) = run(&mut command);
        let agrees = outcomes.endings_after(&output).any(|ending| endings.contains(&ending.name()));
        (!agrees).then(|| format!("{output:?} {}", endings[0]))
    });
    Some(format!("{}: {}", twin.name, Vec::from_iter(runs.collect::<Option<BTreeSet<_>>>()?).join(", ")))
}

fn in_parallel<T: Send, U: Send>(items: impl Iterator<Item = T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
    thread::scope(|scope| {
        let threads = Vec::from_iter(items.map(|item| scope.spawn(|| work(item))));
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
#[ignore = "needs the real runtimes"]
fn what_the_real_runtimes_do_is_an_outcome_of_the_models() {
    let mut twins = twins();
    twins.sort_by_key(|twin| twin.target.language());
    let languages = twins.chunk_by(|a, b| a.target.language() == b.target.language());
    // Nothing runs until all is built, since a compiler would make its timers late.
    let built = in_parallel(languages, |twins| twins.iter().zip(build(twins)));
    let wrong = in_parallel(built.into_iter(), |pairs| {
        Vec::from_iter(pairs.filter_map(|(twin, command)| disagreement(twin, command)))
    });
    assert!(wrong.iter().all(Vec::is_empty), "no run is an outcome of the model:\n{}", wrong.concat().join("\n"));
}
