//! The dimensions that choices on others [need](crate::tower::Choice::needs).

/// Who hears of a cancellation first. Whatever cancels a task needs it.
pub const DIRECTION: &str = "direction";
/// Whether a task can see that it is being cancelled.
pub const AWARENESS: &str = "awareness";
/// Whether a cancellation is raised once, or stands.
pub const PERSISTENCE: &str = "persistence";
/// What a cancellation does to a wait.
pub const INTERRUPTION: &str = "interruption";
/// Whether handles have owners.
pub const OWNERSHIP: &str = "handles";
