//! `awaitlab graph`.

use clap::{Args, ValueEnum};
use serde_json::json;

use super::args::{Format, Model, Platform, at_least_one};
use super::input::Input;
use super::limits::SearchLimits;
use super::{Catalogue, Failure, Status, output};
use crate::explore::{StateGraph, Stride, explore};
use crate::view::{Drawing, json, text};

/// Print the graph of a program's states, or of its outcomes, for Graphviz
#[derive(Args)]
#[command(after_help = "\
Examples:
  awaitlab graph spawn-then-return --model tokio | dot -Tsvg >states.svg
  awaitlab graph three-tasks --model trio --outcomes | dot -Tsvg >outcomes.svg")]
pub struct Graph {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    model: Model,
    /// Draw the automaton whose paths spell the outcomes, in place of the states
    #[arg(long, conflicts_with_all = ["edge", "max_states"])]
    outcomes: bool,
    /// How much of a run one edge covers
    #[arg(long, value_enum, default_value = "choice")]
    edge: Edge,
    /// Stop at about this many states
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = at_least_one)]
    max_states: usize,
    #[command(flatten)]
    platform: Platform,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

#[derive(Clone, Copy, ValueEnum)]
enum Edge {
    /// Every step up to the next choice
    Choice,
    /// One step, as in a trace
    Step,
    /// One rule or instruction
    Rule,
}

impl Graph {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let (language, settings) = (self.model.resolve(catalogue)?, self.platform.settings());
        let loaded = self.input.load(catalogue)?;
        let system = loaded.system(&language, settings)?;
        let title = |complete| {
            let remark = if complete { "" } else { ", incomplete" };
            format!("{} under {} ({}{remark})", loaded.source.name, language.name, text::settings(settings))
        };
        let (drawing, complete, stop) = if self.outcomes {
            let found = self.limits.watch(|budget| explore(&system, budget));
            let complete = found.stop.is_none();
            (Drawing::of_outcomes(title(complete), found.outcomes.automaton()), complete, found.stop)
        } else {
            let stride = match self.edge {
                Edge::Choice => Stride::Choice,
                Edge::Step => Stride::Step,
                Edge::Rule => Stride::Rule,
            };
            let graph = self.limits.watch(|budget| StateGraph::of(&system, stride, self.max_states, budget));
            (Drawing::of_states(title(graph.is_complete()), &loaded.source, &graph), graph.is_complete(), graph.stop)
        };

        if self.format.json {
            let parts = [json::completeness(stop), json!({"complete": complete}), drawing.json(&loaded.source)];
            output::print_json(&parts.into_iter().fold(json::subject(&language.name, settings), json::merged))?;
        } else {
            let (dot, too_many) = (drawing.dot(), "there are more states; --max-states raises the limit");
            let warning = stop.map(text::incomplete).or((!complete).then(|| text::incomplete_because(too_many)));
            output::remark(warning.unwrap_or_default());
            output::print_verbatim(dot)?;
        }
        Ok(if complete { Status::Yes } else { Status::Incomplete })
    }
}
