//! Reads programs from files, from standard input and from the built-in examples.

use std::collections::HashSet;
use std::fs::{File, canonicalize};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use walkdir::{DirEntry, WalkDir};

use super::args::{Platform, Resolve};
use super::{Catalogue, Problem};
use crate::answers::Asked;
use crate::examples;
use crate::explore::expect::has_tests;
use crate::syntax::{Library, MAX_BYTES, Source, Syntax};

// The program that a command is about.
#[derive(Args)]
pub struct Input {
    /// A .py, .js, .cjs, .mjs, .ts, .rs, .await or .sexp file, a built-in example's name, or - for standard input
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    #[command(flatten)]
    pub syntax: SyntaxFlag,
}

#[derive(Args, Clone, Copy)]
pub struct SyntaxFlag {
    /// How the program is written, if its file's name does not say
    #[arg(long, value_parser = syntaxes())]
    pub syntax: Option<Syntax>,
}

pub fn syntaxes() -> impl TypedValueParser<Value = Syntax> {
    PossibleValuesParser::new(Syntax::READ.map(Syntax::name)).try_map(|name| Syntax::from_name(&name).ok_or(name))
}

impl Input {
    pub fn load(&self, catalogue: &Catalogue, platform: &Platform) -> Result<Asked, Problem> {
        self.syntax.load(&self.path, catalogue, platform)
    }

    /// The program, with the models that are named or else those that it usually gets.
    pub fn load_for<M: Resolve>(
        &self,
        models: &M,
        catalogue: &Catalogue,
        platform: &Platform,
    ) -> Result<(Asked, M::Models), Problem> {
        let (named, asked) = (models.named(catalogue)?, self.load(catalogue, platform)?);
        let models = named.map_or_else(|| M::usual(&asked, catalogue), Ok)?;
        Ok((asked, models))
    }

    /// The program and some others, all on one clock, which is that of real code if any is that.
    pub fn load_with(
        &self,
        others: &[PathBuf],
        catalogue: &Catalogue,
        platform: &Platform,
    ) -> Result<Vec<Asked>, Problem> {
        let paths = || [&self.path].into_iter().chain(others);
        if paths().filter(|path| is_stdin(path)).count() > 1 {
            let programs = if others.len() == 1 { "two programs" } else { "programs" };
            return Err(Problem::new(format!("only one of the {programs} can come from standard input")));
        }
        let mut all = paths().map(|path| self.syntax.load(path, catalogue, platform)).collect::<Result<Vec<_>, _>>()?;
        let settings = all.iter().find(|own| own.source.syntax.is_real()).unwrap_or(&all[0]).settings;
        all.iter_mut().for_each(|own| own.settings = settings);
        Ok(all)
    }
}

impl SyntaxFlag {
    pub fn load(self, path: &Path, catalogue: &Catalogue, platform: &Platform) -> Result<Asked, Problem> {
        let source = self.source(path)?;
        let settings = platform.settings(source.syntax);
        Asked::new(catalogue, source, settings)
    }

    fn source(self, path: &Path) -> Result<Source, Problem> {
        if let Some(example) = path.to_str().and_then(examples::by_name).filter(|_| !path.is_file()) {
            return Ok(example.source());
        }
        let name = if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() };
        let file = if is_stdin(path) { None } else { Some(open(path)?) };
        let extension = path.extension().and_then(|own| own.to_str()).filter(|_| self.syntax.is_none());
        let written = extension.and_then(Syntax::from_name);
        let syntax = self.syntax.or(written).ok_or_else(|| {
            Problem::new(format!(
                "cannot tell the syntax of {name}; give --syntax await or --syntax sexp, or --syntax python, javascript, typescript or rust"
            ))
        })?;
        let text = file.map_or_else(|| read_text(io::stdin(), &name), |file| read_text(file, &name))?;
        let mut source = Source::new(name, text, syntax);
        source.gather(|name| library_beside(path, name)).map_err(|error| Problem::unread(&source, &error))?;
        Ok(source)
    }
}

/// A library in the folder of a program, which for standard input is the current one.
///
/// A program that is named after the standard library which it tries out is not that library.
fn library_beside(program: &Path, name: &str) -> Result<Option<Source>, String> {
    let path = program.with_file_name(format!("{name}.await"));
    let is_namesake = path == program && Library::standard().iter().any(|library| library.name == name);
    let name = path.display().to_string();
    let read = || Ok(Source::new(&name, read_text(open(&path)?, &name)?, Syntax::Await));
    (!is_namesake && path.is_file()).then(read).transpose().map_err(|problem: Problem| problem.to_string())
}

/// The programs that some paths name or hold, less the libraries among them: those that are imported and have no `main`.
pub fn programs_under(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
    let mut files = paths.iter().map(|path| files_under(path)).collect::<Result<Vec<_>, _>>()?.concat();
    let source = |file: &PathBuf| file.is_file().then(|| SyntaxFlag { syntax: None }.source(file).ok())?;
    let libraries = files.iter().filter_map(source).flat_map(|source| source.libraries);
    let libraries = libraries.filter(|own| !own.has_main()).filter_map(|own| canonicalize(own.source.name).ok());
    let libraries: HashSet<_> = libraries.collect();
    files.retain(|file| !canonicalize(file).is_ok_and(|file| libraries.contains(&file)));
    Ok(files)
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The syntax that a file's extension names.
pub fn syntax_of(path: &Path) -> Option<Syntax> {
    Syntax::from_name(path.extension()?.to_str()?)
}

/// The files in a folder, in order and without hidden ones; or the path itself if it is no folder.
fn files_under(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    if is_stdin(path) || !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(visible);
    let mut files =
        entries.map(|entry| entry.map(DirEntry::into_path)).collect::<Result<Vec<_>, _>>().map_err(Problem::new)?;
    files.retain(|file| syntax_of(file).is_some() && !file.is_dir());
    // Beside programs that are plainly meant, real code with no tests is taken for a script that serves them.
    let is_meant = |file: &PathBuf| {
        !syntax_of(file).is_some_and(Syntax::is_real)
            || file.is_file() && SyntaxFlag { syntax: None }.source(file).is_ok_and(|source| has_tests(&source))
    };
    if files.iter().any(is_meant) {
        files.retain(is_meant);
    }
    if files.is_empty() {
        return Err(Problem::new(format!("there is no .await or .sexp file under {}, nor real code", path.display())));
    }
    Ok(files)
}

fn open(path: &Path) -> Result<File, Problem> {
    let cause = match File::open(path) {
        Ok(_) if path.is_dir() => "it is a folder".to_owned(),
        Ok(file) => return Ok(file),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            "there is no such file, nor such an example (see `awaitlab examples`)".to_owned()
        }
        Err(error) => error.to_string(),
    };
    Err(Problem::new(format!("cannot read {}: {cause}", path.display())))
}

/// Reads no further than it takes to know that the text is too long.
pub fn read_text(reader: impl Read, name: &str) -> Result<String, Problem> {
    let failure = |cause: String| Problem::new(format!("cannot read {name}: {cause}"));
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| failure(error.to_string()))?;
    if bytes.len() > MAX_BYTES {
        return Err(failure(format!("it is longer than {} MiB", MAX_BYTES >> 20)));
    }
    String::from_utf8(bytes).map_err(|error| {
        let line = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
        failure(format!("line {line} is not UTF-8; save the file as UTF-8"))
    })
}
