//! The models and the examples that there are.

use anstyle::Style;

use super::layout::{Cell, GAP, labelled, row};
use super::text::{self, FAINT, STRONG, paint};
use crate::design::Space;
use crate::examples::Example;
use crate::models::DIMENSIONS;
use crate::tower::{Choice, Language};

/// Each runtime's choice on each dimension, in as many tables as the width needs, and the names of the `others`.
pub fn models(runtimes: &[Language], others: &[Language], width: usize) -> String {
    let column = |heading: &str, style, entries: [&str; DIMENSIONS.len()]| {
        let mut cells = vec![Cell::prose(STRONG, &text::safe(heading))];
        cells.extend(entries.map(|entry| Cell::prose(style, entry)));
        (cells.iter().map(Cell::width).max().unwrap_or(0), cells)
    };
    let labels = column("", FAINT, DIMENSIONS);
    let mut tables: Vec<Vec<(usize, Vec<Cell>)>> = Vec::new();
    for language in runtimes {
        let points = DIMENSIONS.map(|dimension| language.choice(dimension).map_or("-", |choice| choice.point));
        let column = column(&language.name, Style::new(), points);
        match tables.last_mut() {
            Some(table) if table.iter().map(|(own, _)| own + GAP).sum::<usize>() + column.0 <= width => {
                table.push(column)
            }
            _ => tables.push(vec![labels.clone(), column]),
        }
    }
    let mut report = String::new();
    for table in tables {
        report.extend((0..=DIMENSIONS.len()).map(|at| row(table.iter().map(|(width, cells)| (*width, &cells[at])))));
        report.push('\n');
    }
    let others = Cell::list(others.iter().map(|language| (STRONG, text::safe(&language.name))));
    if !others.is_empty() {
        report += &row([(width, &Cell::prose(Style::new(), "Also by name:").and(others))]);
    }
    report
}

/// One model's choices and rules, each with what it means.
pub fn model(language: &Language, width: usize) -> String {
    let about = |about| Cell::prose(Style::new(), about);
    let choices = language.choices().iter().map(|choice| {
        (
            Cell::prose(FAINT, choice.dimension),
            Cell::prose(STRONG, &format!("{}:", choice.point)).and(about(choice.about)),
        )
    });
    let rules = language.rules().into_iter().map(|rule| (Cell::prose(FAINT, rule.name), about(rule.about)));
    let name = text::safe(&language.name);
    sections([(format!("{name}'s choices"), choices.collect()), (format!("{name}'s rules"), rules.collect())], width)
}

/// Every point on every dimension, with what it means and the models that choose it.
pub fn choices(space: &Space, width: usize) -> String {
    let point = |choice: &'static Choice| {
        let models = space.models().iter().filter(|model| model.choices().contains(&choice));
        let names = Cell::list(models.map(|model| (FAINT, text::safe(&model.name))));
        (Cell::prose(Style::new(), choice.point), Cell::prose(Style::new(), choice.about).and(names))
    };
    let section = |dimension: &str| (dimension.to_owned(), space.points(dimension).into_iter().map(point).collect());
    sections(space.dimensions().into_iter().map(section), width)
}

/// The examples by topic, each with its question.
pub fn examples(examples: &[Example], width: usize) -> String {
    let entry = |example: &Example| (Cell::prose(Style::new(), example.name), Cell::prose(FAINT, example.about()));
    let topics = examples.chunk_by(|a, b| a.topic == b.topic);
    sections(topics.map(|topic| (topic[0].topic.to_owned(), topic.iter().map(entry).collect())), width)
}

fn sections(sections: impl IntoIterator<Item = (String, Vec<(Cell, Cell)>)>, width: usize) -> String {
    let sections = sections.into_iter().filter(|(_, rows)| !rows.is_empty());
    Vec::from_iter(sections.map(|(title, rows)| format!("{}\n{}", paint(STRONG, title), labelled(&rows, width))))
        .join("\n")
}
