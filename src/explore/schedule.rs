//! The picks that one execution made, as a word that can be pasted into a shell.

use std::fmt;
use std::str::FromStr;

/// One execution of a program: which move it took, wherever it had a choice.
///
/// It is written `s1:` and then a digit or lower-case letter for each pick, in base 36. A larger pick is a decimal
/// number between two dots, and `-` is a move to starvation. A final `+` says that what follows makes no difference,
/// because the run goes on for ever.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schedule {
    /// Indexes into [`System::moves`](crate::tower::System::moves), or [`Schedule::STARVE`].
    pub picks: Vec<u32>,
    /// Whether the run is in a trap once these are used up.
    pub endless: bool,
}

impl Schedule {
    /// The pick for [`Move::Starve`](crate::tower::Move::Starve).
    pub const STARVE: u32 = u32::MAX;
    /// A schedule of more characters than this is no use in a command.
    pub const LONGEST_SHOWN: usize = 2000;
    const VERSION: &str = "s1:";
}

/// Why a schedule cannot be followed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScheduleError {
    /// It is not one.
    #[error("this is not a schedule; `run` prints one, such as s1:0120")]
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
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::VERSION)?;
        for &pick in &self.picks {
            match char::from_digit(pick, 36) {
                Some(digit) => write!(f, "{digit}")?,
                None if pick == Self::STARVE => f.write_str("-")?,
                None => write!(f, ".{pick}.")?,
            }
        }
        f.write_str(if self.endless { "+" } else { "" })
    }
}

impl FromStr for Schedule {
    type Err = ScheduleError;

    fn from_str(text: &str) -> Result<Self, ScheduleError> {
        let text = text.trim().strip_prefix(Self::VERSION).ok_or(ScheduleError::Malformed)?;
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
        })
    }
}
