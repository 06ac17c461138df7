//! Maps compare their keys, so nothing is ever hashed.

pub trait Hash {}

pub trait Hasher {}
