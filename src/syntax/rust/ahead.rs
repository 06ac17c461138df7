//! Parses the libraries' functions on a second thread, while the first lowers those that are ready.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;

use super::tokens::parse;

/// A function that whichever thread gets to it first parses.
pub(super) struct Unparsed {
    text: &'static str,
    parsed: OnceLock<syn::Result<syn::ImplItemFn>>,
}

// SAFETY: a syntax tree is bound to a thread by its spans and by the `Rc`s in its macros. These trees have no spans.
// The second thread never looks at a tree that it has made, and drops none until the `Ahead` has been dropped.
unsafe impl Send for Unparsed {}
unsafe impl Sync for Unparsed {}

impl Unparsed {
    pub fn parsed(&self) -> &syn::Result<syn::ImplItemFn> {
        self.parsed.get_or_init(|| parse(self.text))
    }
}

/// The way to the second thread, if there can be one.
pub(super) struct Ahead(Sender<Arc<Unparsed>>);

impl Ahead {
    /// Does some work with one. Its result cannot hold any part of a tree, since those are not `Send`.
    pub fn with<T: Send>(work: impl FnOnce(&Self) -> T) -> T {
        let (sender, wanted) = mpsc::channel();
        let _ = thread::Builder::new().spawn(move || serve(wanted));
        work(&Self(sender))
    }

    pub fn begin(&self, text: &'static str) -> Arc<Unparsed> {
        let function = Arc::new(Unparsed { text, parsed: OnceLock::new() });
        let _ = self.0.send(function.clone());
        function
    }
}

/// Parses the functions in turn, and keeps them until the reader has done, so that it is left to free them.
fn serve(wanted: Receiver<Arc<Unparsed>>) {
    drop(Vec::from_iter(wanted.into_iter().inspect(|function| _ = function.parsed())));
}
