//! `awaitlab serve`.

use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::Args;

use super::limits::{cores, seconds, size};
use super::{Catalogue, Problem, Status, output};
use crate::explore::Limits;
use crate::playground::Playground;
use crate::view::text::{FAINT, STRONG, paint};

/// A link holds its port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 7433;

#[derive(Args)]
#[command(after_help = "It listens on this machine only, and needs no network.")]
pub struct Serve {
    /// The port to listen on, or 0 for any [default: 7433, or any if that is taken]
    #[arg(long, short, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    /// Stop each search after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    max_seconds: Duration,
    /// Stop each search at this much memory
    #[arg(long, value_name = "SIZE", value_parser = size, default_value = "512MiB")]
    max_memory: usize,
}

impl Serve {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Problem> {
        let limits = Limits { time: self.max_seconds, memory: self.max_memory, jobs: cores(), ..Limits::default() };
        let bind = |port| Playground::bind(port, catalogue, limits.clone());
        let failure = |error| Problem::new(format!("cannot listen on port {}: {error}", self.port.unwrap_or(0)));
        let playground = self.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(failure)?;
        let address = format!("http://{}/", playground.address().map_err(failure)?);

        output::print(format_args!("The playground is at {}\n", paint(STRONG, &address)))?;
        output::remark(format_args!("{}\n", paint(FAINT, "Ctrl-C stops it.")));
        if !self.no_open && io::stdout().is_terminal() {
            // With no browser to be found, the address is there to copy.
            let _ = open::that_detached(&address);
        }
        playground.serve()
    }
}
