//! Ending the process.

use crate::kernel;

#[derive(Clone, Copy, PartialEq)]
pub struct ExitCode(pub(crate) u8);

impl ExitCode {
    pub const SUCCESS: ExitCode = ExitCode(0);
    pub const FAILURE: ExitCode = ExitCode(1);
}

impl From<u8> for ExitCode {
    fn from(code: u8) -> ExitCode {
        ExitCode(code)
    }
}

pub(crate) fn cause_of(code: i32) -> &'static str {
    if code & 255 == 0 { "" } else { kernel::concat("exit code ", kernel::show(&code, "", None)) }
}

pub fn exit(code: i32) -> ! {
    super::thread::leave_locals();
    kernel::turn();
    kernel::exit(cause_of(code))
}

pub fn abort() -> ! {
    kernel::turn();
    kernel::exit("aborted")
}

pub fn id() -> u32 {
    kernel::stand_in();
    4321
}
