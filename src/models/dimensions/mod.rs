//! The rules for each point of each of the nine dimensions.

pub mod awareness;
pub mod destruction;
pub mod direction;
pub mod eagerness;
pub mod extent;
pub mod persistence;
pub mod propagation;
pub mod reference;
pub mod suspension;
