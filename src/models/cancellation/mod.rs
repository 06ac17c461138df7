//! The protocols by which a task learns that it is [cancelled](crate::models::common::cancelling).

pub mod dropping;
pub mod flagging;
pub mod forwarding;
pub mod standing;
pub mod sweep;
pub mod tokens;
