//! What every file has in scope.

pub use super::array::Array;
pub use super::boolean::Boolean;
pub use super::borrow::ToOwned;
pub use super::boxed::Box;
pub use super::char::Character;
pub use super::clone::Clone;
pub use super::cmp::{Eq, Ord, PartialEq, PartialOrd};
pub use super::convert::{AsMut, AsRef, From, Into, TryFrom, TryInto};
pub use super::default::Default;
pub use super::future::{Future, IntoFuture};
pub use super::iter::{DoubleEndedIterator, ExactSizeIterator, Extend, FromIterator, IntoIterator, Iterator};
pub use super::marker::{Copy, Send, Sized, Sync, Unpin};
pub use super::mem::drop;
pub use super::num::{Float, Integer};
pub use super::ops::{AsyncFn, AsyncFnMut, AsyncFnOnce, Drop, Fn, FnMut, FnOnce};
pub use super::option::Option::{self, None, Some};
pub use super::result::Result::{self, Err, Ok};
pub use super::slice::Slice;
pub use super::str::Text;
pub use super::string::{String, ToString};
pub use super::vec::Vec;
