//! Every dimension and every point on it, as the known models make them.

use super::{Change, Refusal, hybrid};
use crate::models::{self, DIMENSIONS};
use crate::tower::{Choice, Language};

/// What stands for no choice on a dimension.
pub const BLANK: &str = "none";

/// Some models, and all the choices that any of them makes.
#[derive(Clone, Debug)]
pub struct Space {
    models: Vec<Language>,
    choices: Vec<&'static Choice>,
}

impl Default for Space {
    /// The space that the built-in models span.
    fn default() -> Self {
        Self::new(models::runtimes().into_iter().chain(models::variants()))
    }
}

impl Space {
    /// The space that these languages span. Floors of the tower make no choices, and are left out.
    pub fn new(languages: impl IntoIterator<Item = Language>) -> Self {
        let models: Vec<_> = languages.into_iter().filter(|language| !language.choices().is_empty()).collect();
        let mut choices = Vec::new();
        for &choice in models.iter().flat_map(Language::choices) {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        choices.sort_by_key(|choice| rank(choice.dimension));
        Self { models, choices }
    }

    /// The models.
    pub fn models(&self) -> &[Language] {
        &self.models
    }

    /// The nine dimensions, then the scheduler, then the idioms.
    pub fn dimensions(&self) -> Vec<&'static str> {
        let mut dimensions: Vec<_> = self.choices.iter().map(|choice| choice.dimension).collect();
        dimensions.dedup();
        dimensions
    }

    /// The points on a dimension.
    pub fn points(&self, dimension: &str) -> Vec<&'static Choice> {
        self.choices.iter().copied().filter(|choice| choice.dimension == dimension).collect()
    }

    /// The change to a point on a dimension, both by name. The point may be [`BLANK`].
    pub fn change(&self, dimension: &str, point: &str) -> Result<Change, Refusal> {
        let dimensions = self.dimensions();
        let Some(&dimension) = dimensions.iter().find(|known| same_name(known, dimension)) else {
            return Err(Refusal::new(
                &[],
                format!("there is no dimension `{dimension}`"),
                offer(dimension, &dimensions),
            ));
        };
        let points = self.points(dimension);
        let to = points.iter().copied().find(|choice| same_name(choice.point, point));
        if to.is_some() || same_name(BLANK, point) {
            return Ok(Change { dimension, to });
        }
        let names: Vec<_> = points.iter().map(|choice| choice.point).collect();
        Err(Refusal::new(&[dimension], format!("`{dimension}` has no point `{point}`"), offer(point, &names)))
    }

    /// A model with some dimensions changed, all by name, or the reason that this makes no sense.
    pub fn vary<'a>(
        &self,
        base: &Language,
        changes: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Language, Refusal> {
        let changes = changes.into_iter().map(|(dimension, point)| self.change(dimension, point));
        hybrid(base, &changes.collect::<Result<Vec<_>, _>>()?)
    }
}

/// Where a dimension comes in every list.
pub(super) fn rank(dimension: &str) -> (usize, &str) {
    let leading = DIMENSIONS.iter().chain(&["scheduler"]).position(|&own| own == dimension);
    (leading.unwrap_or(usize::MAX), dimension)
}

/// Whether two names differ only in case, and in what joins their words.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    let plain = |name: &str| name.to_lowercase().replace(['-', '_'], " ");
    plain(a) == plain(b)
}

/// The name that was probably meant, or else all of them.
pub(super) fn offer(typed: &str, names: &[&str]) -> String {
    let near = |name: &&&str| name.len().abs_diff(typed.len()) <= 2 && strsim::osa_distance(name, typed) <= 2;
    match names.iter().find(near) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("choose among `{}`", names.join("`, `")),
    }
}
