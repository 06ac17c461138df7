//! The picks that one execution made, as a word that can be pasted into a shell.
//!
//! `s2` is the version of the format. A change to the order of `System::moves`, or to where a collapsed step ends,
//! needs a new version and an upgrade from this one.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::Stop;
use crate::tower::Ending;

/// One execution of a program: which move it took, wherever it had a choice.
///
/// It is written `s2:` and then a digit or lower-case letter for each pick, in base 36. A larger pick is a decimal
/// number between two dots, and `-` is a move to starvation. A final `+` says that what follows makes no difference,
/// because the run goes on for ever, or was stopped. That of a run which ends has a colon and its [`Schedule::seal`] instead.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schedule {
    /// Indexes into [`System::moves`](crate::tower::System::moves), or [`Schedule::STARVE`].
    pub picks: Vec<u32>,
    /// Whether the run is in a trap once these are used up.
    pub endless: bool,
    /// A digest of the outcome that it was made for, by which it can tell that it no longer fits.
    pub seal: Option<u16>,
    /// Whether it was written `s1:`, and so needs an [upgrade](Self::upgraded).
    pub(super) is_first_format: bool,
}

impl Schedule {
    /// The pick for [`Move::Starve`](crate::tower::Move::Starve).
    pub const STARVE: u32 = u32::MAX;
    /// A schedule of more characters than this is no use in a command.
    pub const LONGEST_SHOWN: usize = 2000;
    /// These picks, which may be only the first of a run.
    pub fn of(picks: Vec<u32>) -> Self {
        Self { picks, ..Self::default() }
    }

    /// The same picks, as those of a whole run with this outcome.
    pub(super) fn sealed(self, output: &str, ending: &Ending) -> Self {
        let endless = *ending == Ending::Forever;
        let digest = || Sha256::new().chain_update(output).chain_update(ending.name()).finalize();
        Self { endless, seal: (!endless).then(digest).map(|bytes| u16::from_be_bytes([bytes[0], bytes[1]])), ..self }
    }
}

/// Why a schedule cannot be followed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScheduleError {
    /// It is not one.
    #[error("this is not a schedule; `run` prints one, such as s2:0120:9f3a")]
    Malformed,
    /// It picks a move that there is not.
    #[error(
        "pick {0} of the schedule is not possible here; was it made for another program, model, clock or worker count?"
    )]
    Impossible(usize),
    /// The run needs more picks.
    #[error("the schedule ends before the run does; was it made for another program, model, clock or worker count?")]
    TooShort,
    /// The run ended with picks left over.
    #[error("the run ends before the schedule does; was it made for another program, model, clock or worker count?")]
    TooLong,
    /// The picks are possible, but lead to another outcome than the one that it was made for.
    #[error(
        "the schedule now leads to another outcome; has the program or the model changed since it was made? `awaitlab trace --output TEXT` finds a new one"
    )]
    Stale,
    /// An earlier release made it, for a run that has since been found impossible.
    #[error(
        "it was made for the outcome {0}, which the corrected model does not have; `awaitlab trace --output TEXT` finds a run for any that `awaitlab outcomes` lists"
    )]
    Gone(String),
    /// An earlier release made it, and following it on the model as that was took more than the limits allow.
    #[error("it was made by an earlier release, and following it stopped early: {0}")]
    Unfollowed(Stop),
    /// An earlier release made it, and the search for its run in today's model was stopped.
    #[error("it was made for the outcome {0}, and the search for a run with that stopped early: {1}")]
    NotFound(String, Stop),
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_first_format { "s1:" } else { "s2:" })?;
        for &pick in &self.picks {
            match char::from_digit(pick, 36) {
                Some(digit) => write!(f, "{digit}")?,
                None if pick == Self::STARVE => f.write_str("-")?,
                None => write!(f, ".{pick}.")?,
            }
        }
        match self.seal {
            Some(seal) => write!(f, ":{seal:04x}"),
            None => f.write_str(if self.endless { "+" } else { "" }),
        }
    }
}

impl FromStr for Schedule {
    type Err = ScheduleError;

    fn from_str(text: &str) -> Result<Self, ScheduleError> {
        let (is_first_format, text, seal) = match Vec::from_iter(text.trim().split(':'))[..] {
            [format @ ("s1" | "s2"), text] => (format == "s1", text, None),
            ["s2", text, seal] if seal.len() == 4 && !text.ends_with('+') => {
                (false, text, Some(u16::from_str_radix(seal, 16).or(Err(ScheduleError::Malformed))?))
            }
            _ => return Err(ScheduleError::Malformed),
        };
        let (mut picks, parts) = (Vec::new(), text.strip_suffix('+').unwrap_or(text).split('.'));
        for (index, part) in parts.enumerate() {
            match index % 2 {
                0 => picks
                    .extend(part.chars().map(|pick| if pick == '-' { Some(Self::STARVE) } else { pick.to_digit(36) })),
                _ => picks.push(part.parse().ok().filter(|_| text.matches('.').count() % 2 == 0)),
            }
        }
        Ok(Self {
            picks: picks.into_iter().collect::<Option<_>>().ok_or(ScheduleError::Malformed)?,
            endless: text.ends_with('+'),
            seal,
            is_first_format,
        })
    }
}
