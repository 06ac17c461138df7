//! `thread_local!` and `task_local!`, each of whose items is a static that holds a key.

use syn::Token;
use syn::parse::ParseStream;

use super::lowering::Lowering;
use super::resolve::words;
use crate::syntax::build::Lowered;

/// The static for one item of such a macro, but for its name and its value.
pub(super) fn maker(call: &syn::Macro) -> Option<&'static str> {
    match &*words(&call.path).pop()? {
        "thread_local" => Some("static KEY: _ = std::thread::local_key(|| -> _ { () });"),
        "task_local" => Some("static KEY: _ = tokio::task::local_key();"),
        _ => None,
    }
}

fn declared(input: ParseStream) -> syn::Result<Vec<(syn::Ident, syn::Type, Option<syn::Expr>)>> {
    let mut all = Vec::new();
    while !input.is_empty() {
        input.call(syn::Attribute::parse_outer)?;
        input.parse::<syn::Visibility>()?;
        input.parse::<Token![static]>()?;
        let (name, _, ty) = (input.parse()?, input.parse::<Token![:]>()?, input.parse()?);
        all.push((name, ty, input.parse::<Option<Token![=]>>()?.map(|_| input.parse()).transpose()?));
        input.parse::<Option<Token![;]>>()?;
    }
    Ok(all)
}

impl<'a> Lowering<'a> {
    /// The statics that a macro stands for, if it is one of these.
    pub fn keys(&self, call: &syn::Macro) -> Lowered<Option<Vec<&'a syn::Item>>> {
        let Some(maker) = maker(call) else { return Ok(None) };
        let template = self.parse::<syn::ItemStatic>(maker, self.span)?;
        let item = |(ident, ty, value): (syn::Ident, syn::Type, Option<syn::Expr>)| {
            let mut item = syn::ItemStatic { ident, ..template.clone() };
            if let (syn::Expr::Call(call), Some(value)) = (&mut *item.expr, value)
                && let Some(syn::Expr::Closure(make)) = call.args.first_mut()
            {
                (make.output, *make.body) = (syn::ReturnType::Type(Default::default(), ty.into()), value);
            }
            self.keep(syn::Item::Static(item))
        };
        Ok(Some(self.parsed(call, declared)?.iter().cloned().map(item).collect()))
    }
}
