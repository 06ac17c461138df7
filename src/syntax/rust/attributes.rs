//! Attributes: `cfg`, `derive`, and those that start a runtime.

use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Meta, Token};

use super::lowering::{invalid, span_of};
use super::resolve::words;
use crate::syntax::Error;
use crate::syntax::build::Lowered;

/// Those that change nothing that a program prints.
const INERT: [&str; 20] = [
    "allow",
    "async_trait",
    "cfg",
    "clippy",
    "cold",
    "deny",
    "deprecated",
    "derive",
    "doc",
    "expect",
    "forbid",
    "ignore",
    "inline",
    "must_use",
    "non_exhaustive",
    "repr",
    "rustfmt",
    "test",
    "track_caller",
    "warn",
];

/// The runtime that `#[tokio::main]` or `#[tokio::test]` asks for.
pub(super) struct Runtime {
    pub flavor: String,
    pub workers: Option<i64>,
    pub is_paused: bool,
}

fn arguments(meta: &Meta) -> Lowered<Vec<Meta>> {
    let Meta::List(list) = meta else { return Ok(Vec::new()) };
    let all = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    all.map(Vec::from_iter).map_err(|error| invalid(&error))
}

fn refuse<T>(meta: &Meta, what: &str) -> Lowered<T> {
    Err(Error::new(span_of(meta.span()), format!("{what} `{}` is not modelled", words(meta.path()).join("::"))))
}

fn literal(meta: &Meta) -> Option<&syn::Lit> {
    if let syn::Expr::Lit(own) = &meta.require_name_value().ok()?.value { Some(&own.lit) } else { None }
}

fn text(meta: &Meta) -> Option<String> {
    if let syn::Lit::Str(own) = literal(meta)? { Some(own.value()) } else { None }
}

/// Whether what has these attributes is compiled.
pub(super) fn is_enabled(attributes: &[Attribute], is_test: bool) -> Lowered<bool> {
    let mut conditions = attributes.iter().filter(|own| own.path().is_ident("cfg"));
    conditions.try_fold(true, |all, own| Ok(all & holds(&own.meta, is_test)?))
}

/// A condition, for a debug build on Linux.
pub(super) fn holds(meta: &Meta, is_test: bool) -> Lowered<bool> {
    let inner = || arguments(meta)?.iter().map(|own| holds(own, is_test)).collect::<Lowered<Vec<_>>>();
    Ok(match &*words(meta.path()).concat() {
        "cfg" | "all" => !inner()?.contains(&false),
        "any" => inner()?.contains(&true),
        "not" => !inner()?.contains(&true),
        "test" => is_test,
        "unix" | "debug_assertions" => true,
        "feature" | "windows" | "miri" | "loom" | "docsrs" | "tokio_unstable" => false,
        "target_family" => text(meta).is_some_and(|own| own == "unix"),
        "target_os" => text(meta).is_some_and(|own| own == "linux"),
        "panic" => text(meta).is_some_and(|own| own == "unwind"),
        _ => return refuse(meta, "the condition"),
    })
}

pub(super) fn derives(attributes: &[Attribute]) -> Lowered<Vec<String>> {
    let lists = attributes.iter().filter(|own| own.path().is_ident("derive")).map(|own| arguments(&own.meta));
    Ok(lists.collect::<Lowered<Vec<_>>>()?.iter().flatten().filter_map(|own| words(own.path()).pop()).collect())
}

pub(super) fn has(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|own| own.path().segments.last().is_some_and(|own| own.ident == name))
}

/// The runtime that a function's attributes start. It refuses those that could do anything else to it.
pub(super) fn runtime(attributes: &[Attribute]) -> Lowered<Option<Runtime>> {
    let mut found = None;
    for Attribute { meta, .. } in attributes {
        let flavor = match &*words(meta.path()).join("::") {
            "tokio::main" | "main" => "multi_thread",
            "tokio::test" => "current_thread",
            name if INERT.contains(&name.split("::").next().unwrap_or_default()) => continue,
            _ => return refuse(meta, "the attribute"),
        };
        let runtime = found.insert(Runtime { flavor: flavor.into(), workers: None, is_paused: false });
        for option in arguments(meta)? {
            match (&*words(option.path()).concat(), literal(&option)) {
                ("flavor", Some(syn::Lit::Str(own))) => runtime.flavor = own.value(),
                ("worker_threads", Some(syn::Lit::Int(own))) => runtime.workers = own.base10_parse().ok(),
                ("start_paused", Some(syn::Lit::Bool(own))) => runtime.is_paused = own.value,
                _ => return refuse(&option, "the option"),
            }
        }
    }
    Ok(found)
}
