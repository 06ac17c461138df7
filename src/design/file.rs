//! Model files: a neighbour to start from, and what to change, in TOML.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::scheduler::{self, CUSTOM, Misfit};
use super::space::{offer, same_name};
use super::{BLANK, Change, Space, hybrid};
use crate::native::emit::Target;
use crate::syntax::{Error, Span, is_hidden};
use crate::tower::Language;

/// The version of the format that this release reads and writes.
pub const FORMAT: usize = 1;
/// The keys that are not dimensions.
const HEADER: [&str; 4] = ["format", "base", "name", "runtime"];
const LONGEST_NAME: usize = 64;

type Value<'t> = Spanned<DeValue<'t>>;

impl Space {
    /// Reads a model file. `name` is the model's, unless the file gives one.
    ///
    /// ```
    /// let text = "format = 1\nbase = \"tokio\"\nreference = \"weak\"\n";
    /// let mine = awaitlab::design::Space::default().read(text, "mine")?;
    /// assert_eq!(mine.choice("reference").unwrap().point, "weak");
    /// # Ok::<(), awaitlab::syntax::Error>(())
    /// ```
    pub fn read(&self, text: &str, name: &str) -> Result<Language, Error> {
        let table = DeTable::parse(text).map_err(|error| {
            let span = error.span().map_or(Span::default(), |range| place(&Spanned::new(range, ())));
            Error::new(span, format!("this is not TOML: {}", error.message()))
        })?;
        let table = table.get_ref();
        check_format(table.get("format"))?;
        let base = self.base(table.get("base"))?;

        let mut entries: Vec<_> = table.iter().filter(|(key, _)| !HEADER.contains(&&**key.get_ref())).collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut changes: Vec<(Change, Span)> = Vec::new();
        for (key, value) in entries {
            let change = self.entry(base, Spanned::new(key.span(), key.get_ref()), value)?;
            if let Some(&(_, first)) = changes.iter().find(|(other, _)| other.dimension == change.dimension) {
                return Err(
                    Error::new(place(key), format!("`{}` is set twice", change.dimension)).note(first, "first here")
                );
            }
            changes.push((change, place(key).to(place(value))));
        }
        let (changes, places): (Vec<_>, Vec<_>) = changes.into_iter().unzip();
        let mut language = hybrid(base, &changes).map_err(|refusal| {
            let at_fault =
                changes.iter().zip(places).filter(|(change, _)| refusal.dimensions.contains(&change.dimension));
            let mut places = at_fault.map(|(_, span)| span);
            let error = Error::new(places.next_back().unwrap_or_default(), &refusal.reason).help(&refusal.help);
            places.fold(error, |error, span| error.note(span, "together with this"))
        })?;
        language.held_against = table.get("runtime").map(runtime).transpose()?;
        Ok(language.named(table.get("name").map_or(Ok(name), |value| self.own_name(value))?))
    }

    fn base(&self, value: Option<&Value>) -> Result<&Language, Error> {
        let names: Vec<_> = self.models().iter().map(|model| model.name.as_str()).collect();
        let missing = || {
            let help = format!("add a line such as `base = \"{}\"`", names.first().unwrap_or(&""));
            Error::new(Span::default(), "the file does not say which model it starts from").help(help)
        };
        let value = value.ok_or_else(missing)?;
        let name = string(value)?;
        let unknown =
            || Error::new(place(value), format!("`{name}` is no model to start from")).help(offer(name, &names));
        self.models().iter().find(|model| same_name(&model.name, name)).ok_or_else(unknown)
    }

    fn own_name<'v>(&self, value: &'v Value) -> Result<&'v str, Error> {
        let name = string(value)?;
        let cause = if name.is_empty() || name.len() > LONGEST_NAME || name.contains(is_hidden) {
            format!("a name has 1 to {LONGEST_NAME} bytes of visible text")
        } else if self.models().iter().any(|model| same_name(&model.name, name)) {
            format!("there is already a model `{name}`")
        } else {
            return Ok(name);
        };
        Err(Error::new(place(value), cause).help("choose another name"))
    }

    fn entry(&self, base: &Language, key: Spanned<&str>, value: &Value) -> Result<Change, Error> {
        let (dimension, known) = (*key.get_ref(), [&self.dimensions()[..], &HEADER].concat());
        if !self.dimensions().iter().any(|own| same_name(own, dimension)) {
            let error = Error::new(place(&key), format!("there is no dimension `{dimension}`"));
            return Err(error.help(offer(dimension, &known)));
        }
        let Some(parts) = value.get_ref().as_table().filter(|_| same_name(dimension, "scheduler")) else {
            let change = self.change(dimension, string(value)?);
            return change.map_err(|refusal| Error::new(place(value), refusal.reason).help(refusal.help));
        };
        let mut own = base.scheduler;
        for (key, value) in parts {
            let part = key.get_ref();
            scheduler::set(&mut own, part, value.get_ref()).map_err(|misfit| match misfit {
                Misfit::Key(_) if known.contains(&&**part) => {
                    Error::new(place(key), format!("a scheduler has no `{part}`"))
                        .help("move this line above `[scheduler]`")
                }
                Misfit::Key(help) => Error::new(place(key), format!("a scheduler has no `{part}`")).help(help),
                Misfit::Value(help) => Error::new(place(value), format!("`{part}` cannot be this")).help(help),
            })?;
        }
        let unchanged = base.choice("scheduler").filter(|_| own == base.scheduler);
        Ok(unchanged.unwrap_or_else(|| self.scheduler(own)).into())
    }
}

fn check_format(value: Option<&Value>) -> Result<(), Error> {
    let error = match value {
        Some(value) if integer(value.get_ref()) == Some(FORMAT) => return Ok(()),
        Some(value) => Error::new(place(value), "this release does not read that format"),
        None => Error::new(Span::default(), "the file does not say which format it is in"),
    };
    Err(error.help(format!("it should start with `format = {FORMAT}`")))
}

fn runtime(value: &Value) -> Result<&'static str, Error> {
    let (name, names) = (string(value)?, Target::ALL.map(Target::name));
    let unknown = || Error::new(place(value), format!("there is no real runtime `{name}`")).help(offer(name, &names));
    names.into_iter().find(|known| same_name(known, name)).ok_or_else(unknown)
}

fn string<'v>(value: &'v Value) -> Result<&'v str, Error> {
    value.get_ref().as_str().ok_or_else(|| Error::new(place(value), "expected a name in quotes"))
}

pub(super) fn integer(value: &DeValue) -> Option<usize> {
    value.as_integer().and_then(|digits| usize::from_str_radix(digits.as_str(), digits.radix()).ok())
}

fn place<T>(part: &Spanned<T>) -> Span {
    Span { start: part.span().start as u32, end: part.span().end as u32 }
}

/// A model as a file to start from. Every dimension is there, with what its point means and what else it could be.
pub fn write_file(space: &Space, language: &Language) -> String {
    let nearest =
        space.models().iter().min_by_key(|&model| (model.name != language.name, super::changes(model, language).len()));
    let base = nearest.map_or(language.name.as_str(), |model| &model.name);
    let mut text = format!("format = {FORMAT}\nbase = {}\n", toml::Value::from(base));
    text += "\n# The real runtime that `real` and `fuzz` hold this model against.\n";
    text += &language
        .held_against
        .map_or(format!("# runtime = {}\n", toml::Value::from(base)), |real| format!("runtime = \"{real}\"\n"));
    for dimension in space.dimensions().into_iter().filter(|&dimension| dimension != "scheduler") {
        let own = Change { dimension, to: language.choice(dimension) };
        let others = space.points(dimension).into_iter().filter(|&choice| Some(choice) != own.to);
        let mut others: Vec<_> = others.map(|choice| choice.point).collect();
        others.extend(own.to.filter(|_| others.is_empty()).map(|_| BLANK));
        let others = format!("# or \"{}\"", others.join("\", \""));
        text += &match own.to {
            Some(choice) => format!("\n# {}\n{own}  {others}\n", choice.about),
            // Left unsaid, it gets a default if another change comes to need it.
            None if nearest.is_some_and(|model| model.choice(dimension).is_none()) => format!("\n# {own}  {others}\n"),
            None => format!("\n{own}  {others}\n"),
        };
    }
    let named = language.choice("scheduler").filter(|choice| choice.point != CUSTOM);
    text.extend(named.map(|choice| format!("\n# {}", choice.about)));
    format!("{text}\n[scheduler]\n{}\n", scheduler::lines(&language.scheduler).join("\n"))
}
