//! The list of commands in `--help`, by what people want to do.

use std::fmt::Write;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Find what a program can do", &["compare", "audit", "cancel", "can", "outcomes", "sample"]),
    ("See how it happens", &["trace", "step", "serve", "run", "graph"]),
    ("Check a fix, and keep it fixed", &["diff", "test", "real"]),
    ("Compare runtimes, in pseudocode", &["examples", "why", "distinguish", "models", "check", "emit"]),
    ("Test the models themselves", &["fuzz"]),
    ("Set up", &["doctor", "completions"]),
];

/// The same parser, whose help has its commands in groups.
pub fn grouped(parser: clap::Command) -> clap::Command {
    let (heading, literal) = (parser.get_styles().get_header(), parser.get_styles().get_literal());
    let width = parser.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (title, names) in GROUPS {
        let _ = writeln!(template, "\n{heading}{title}:{heading:#}");
        for command in names.iter().filter_map(|name| parser.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
            let _ = writeln!(template, "  {literal}{name:width$}{literal:#}  {about}");
        }
    }
    let _ = write!(template, "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    let name = super::program_name();
    parser.help_template(template).override_usage(format!("{name} <FILE>\n       {name} <COMMAND> [--help]"))
}

#[test]
fn every_command_is_in_one_group() {
    let parser = <super::Command as clap::CommandFactory>::command();
    let mut commands = Vec::from_iter(parser.get_subcommands().map(clap::Command::get_name));
    let mut listed = GROUPS.map(|(_, names)| names).concat();
    commands.sort_unstable();
    listed.sort_unstable();
    assert_eq!(listed, commands);
}
