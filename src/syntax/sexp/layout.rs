//! Breaking nested lists into indented lines.

use crate::syntax::deeper;

const WIDTH: usize = 100;

/// Indentation stops growing here, so that the text stays linear in the size of a deep program.
const WIDEST_MARGIN: usize = 60;

/// Text, or a list that is written on one line if it fits.
pub(super) struct Layout {
    /// The text, or the list's two brackets.
    text: String,
    items: Option<Vec<Layout>>,
    /// How many items stay on the first line when the list is broken.
    header: usize,
    width: usize,
}

impl<T: Into<String>> From<T> for Layout {
    fn from(text: T) -> Self {
        let text = text.into();
        Self { width: text.chars().count(), text, items: None, header: 0 }
    }
}

impl Layout {
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        let width = items.iter().fold(1, |width, item| (width + item.width + 1).min(WIDTH + 1));
        Self { text: "()".into(), items: Some(items), header: 1, width }
    }

    /// A list that starts with a word, which keeps `header` of the operands beside it.
    pub fn form(word: &str, header: usize, operands: impl IntoIterator<Item = Self>) -> Self {
        Self { header: header + 1, ..Self::list([word.into()].into_iter().chain(operands)) }
    }

    /// A name and what belongs to it, in square brackets.
    pub fn clause(name: &str, parts: impl IntoIterator<Item = Self>) -> Self {
        Self::square([name.into()].into_iter().chain(parts))
    }

    /// Items in square brackets, of which the first two stay together.
    pub fn square(items: impl IntoIterator<Item = Self>) -> Self {
        Self { text: "[]".into(), header: 2, ..Self::list(items) }
    }

    /// Items that line up under one another, and stay on one line only if there is just one.
    pub fn column(items: Vec<Self>) -> Self {
        let is_single = items.len() <= 1;
        let column = Self { header: 0, ..Self::list(items) };
        if is_single { column } else { column.broken() }
    }

    /// The same list, never on one line.
    pub fn broken(self) -> Self {
        Self { width: WIDTH + 1, ..self }
    }

    /// Appends the text, which starts at `column`. Gives the column at which it ends.
    pub fn write(&self, column: usize, out: &mut String) -> usize {
        let Some(items) = &self.items else {
            out.push_str(&self.text);
            return column + self.width;
        };
        let fits = column.min(WIDEST_MARGIN) + self.width <= WIDTH;
        let margin = (column + if self.header == 0 { 1 } else { 2 }).min(WIDEST_MARGIN);
        let mut end = column + 1;
        out.push_str(&self.text[..1]);
        for (index, item) in items.iter().enumerate() {
            if index > 0 && (fits || index < self.header) {
                out.push(' ');
                end += 1;
            } else if index > 0 {
                out.push('\n');
                out.extend(std::iter::repeat_n(' ', margin));
                end = margin;
            }
            end = deeper(|| item.write(end, out));
        }
        out.push_str(&self.text[1..]);
        end + 1
    }
}
