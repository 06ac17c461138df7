//! The file's own `macro_rules!`.
//!
//! Each name in a macro's body is given a mark, which only variables and labels heed. That makes them hygienic.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use rustc_hash::FxHashMap;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};

use super::lowering::{Lowering, invalid, span_of, word};
use crate::syntax::build::{Build, Lowered};

/// What follows a name in a mark: where the macro is defined, and then the number of the expansion.
pub(super) const MARK: char = 'ᐧ';
/// The most tokens that all expansions together may give.
const MOST_TOKENS: usize = 1 << 18;

#[derive(Default)]
pub(super) struct Macros<'a> {
    pub defined: Vec<(String, &'a syn::Macro)>,
    tokens: usize,
}

/// A part of a rule's pattern or of its body.
enum Part {
    Token(TokenTree),
    Group(Group, Vec<Part>),
    /// With its kind, in a pattern.
    Variable(String, String),
    /// With its separator and its operator.
    Repeat(Vec<Part>, Vec<Part>, char),
}

#[derive(Clone)]
enum Matched {
    One(TokenStream),
    Many(Vec<Matched>),
}

type Bindings = FxHashMap<String, Matched>;

fn parts(tokens: TokenStream, is_pattern: bool) -> Vec<Part> {
    let (mut all, mut tokens) = (Vec::new(), tokens.into_iter().peekable());
    let operator = |token: &TokenTree| matches!(token, TokenTree::Punct(own) if "*+?".contains(own.as_char()));
    while let Some(token) = tokens.next() {
        let is_dollar = matches!(&token, TokenTree::Punct(own) if own.as_char() == '$');
        all.push(match (tokens.next_if(|_| is_dollar), token) {
            (Some(TokenTree::Group(group)), _) => {
                let separator =
                    Vec::from_iter(std::iter::from_fn(|| tokens.next_if(|own| !operator(own)).map(Part::Token)));
                let operator = tokens.next().and_then(|own| own.to_string().pop()).unwrap_or('*');
                Part::Repeat(parts(group.stream(), is_pattern), separator, operator)
            }
            (Some(name), _) if name.to_string() == "crate" => Part::Token(name),
            (Some(name), _) => Part::Variable(
                name.to_string(),
                is_pattern.then(|| tokens.nth(1)).flatten().map(|own| own.to_string()).unwrap_or_default(),
            ),
            (_, TokenTree::Group(group)) => Part::Group(group.clone(), parts(group.stream(), is_pattern)),
            (_, token) => Part::Token(token),
        });
    }
    all
}

fn variables<'p>(parts: &'p [Part], names: &mut Vec<&'p String>) {
    for part in parts {
        match part {
            Part::Variable(name, _) => names.push(name),
            Part::Group(_, inner) | Part::Repeat(inner, ..) => variables(inner, names),
            Part::Token(_) => {}
        }
    }
}

/// Takes the tokens of one fragment.
fn fragment(kind: &str, input: ParseStream) -> syn::Result<TokenStream> {
    let mut cursor = input.cursor();
    match kind {
        "expr" => input.parse::<syn::Expr>().map(drop),
        "ty" => input.parse::<syn::Type>().map(drop),
        "pat" => input.call(syn::Pat::parse_multi_with_leading_vert).map(drop),
        "pat_param" => input.call(syn::Pat::parse_single).map(drop),
        "block" => input.parse::<syn::Block>().map(drop),
        "item" => input.parse::<syn::Item>().map(drop),
        "path" => input.parse::<syn::Path>().map(drop),
        "meta" => input.parse::<syn::Meta>().map(drop),
        "vis" => input.parse::<syn::Visibility>().map(drop),
        "literal" => input.parse::<syn::Lit>().map(drop),
        "ident" => input.call(<Ident as syn::ext::IdentExt>::parse_any).map(drop),
        "lifetime" | "tt" if input.peek(syn::Lifetime) => input.parse::<syn::Lifetime>().map(drop),
        "tt" => loop {
            // An operator of several marks is one tree.
            let is_joined = matches!(input.parse()?, TokenTree::Punct(own) if own.spacing() == proc_macro2::Spacing::Joint && "=-<>&|:.!+".contains(own.as_char()));
            if !is_joined || !input.cursor().punct().is_some_and(|own| "=>&|:.<".contains(own.0.as_char())) {
                break Ok(());
            }
        },
        _ => Err(input.error("this kind of fragment is not modelled")),
    }?;
    let next = || cursor.token_tree().filter(|_| cursor < input.cursor()).map(|(token, rest)| (cursor = rest, token).1);
    let tokens = TokenStream::from_iter(std::iter::from_fn(next));
    Ok(if kind == "expr" { TokenTree::from(Group::new(Delimiter::None, tokens)).into() } else { tokens })
}

fn take(pattern: &[Part], input: ParseStream, bound: &mut Bindings) -> syn::Result<()> {
    let unmarked = |token: &TokenTree| token.to_string().split(MARK).next().map(String::from);
    for part in pattern {
        match part {
            Part::Token(wanted) if unmarked(&input.parse()?) == unmarked(wanted) => {}
            Part::Group(wanted, inner)
                if let TokenTree::Group(own) = input.parse()?
                    && own.delimiter() == wanted.delimiter() =>
            {
                (|input: ParseStream| take(inner, input, bound)).parse2(own.stream())?
            }
            Part::Variable(name, kind) => _ = bound.insert(name.clone(), Matched::One(fragment(kind, input)?)),
            Part::Repeat(inner, separator, operator) => {
                let (mut rounds, mut names) = (Vec::new(), Vec::new());
                while !input.is_empty() && (*operator != '?' || rounds.is_empty()) {
                    let (ahead, mut own) = (input.fork(), Bindings::default());
                    let separator = if rounds.is_empty() { &[] } else { &separator[..] };
                    if take(separator, &ahead, &mut own).and_then(|()| take(inner, &ahead, &mut own)).is_err()
                        || ahead.cursor() == input.cursor()
                    {
                        break;
                    }
                    input.advance_to(&ahead);
                    rounds.push(own);
                }
                if *operator == '+' && rounds.is_empty() {
                    return Err(input.error("this does not fit"));
                }
                variables(inner, &mut names);
                bound.extend(names.into_iter().map(|name| {
                    (name.clone(), Matched::Many(rounds.iter_mut().filter_map(|own| own.remove(name)).collect()))
                }));
            }
            _ => return Err(input.error("this does not fit")),
        }
    }
    Ok(())
}

/// A rule's body with its variables filled in. `rounds` says which round each repeat around it is in.
fn write(body: &[Part], bound: &Bindings, rounds: &[usize], mark: &str) -> TokenStream {
    let found = |name| {
        rounds.iter().try_fold(bound.get(name)?, |own, &round| match own {
            Matched::Many(all) => all.get(round),
            _ => Some(own),
        })
    };
    let part = |part| -> TokenStream {
        match part {
            &Part::Token(TokenTree::Ident(ref own))
                if syn::parse2::<Ident>(TokenTree::from(own.clone()).into()).is_ok()
                    && !Lowering::may_be_constant(&word(own))
                    && own != "macro_rules" =>
            {
                TokenTree::from(Ident::new(&(word(own) + mark), own.span())).into()
            }
            Part::Token(token) => token.clone().into(),
            Part::Group(group, inner) => {
                let mut own = Group::new(group.delimiter(), write(inner, bound, rounds, mark));
                own.set_span(group.span());
                TokenTree::from(own).into()
            }
            Part::Variable(name, _) => {
                if let Some(Matched::One(tokens)) = found(name) {
                    tokens.clone()
                } else {
                    TokenStream::new()
                }
            }
            Part::Repeat(inner, separator, _) => {
                let mut names = Vec::new();
                variables(inner, &mut names);
                let count = names
                    .into_iter()
                    .find_map(|own| if let Matched::Many(all) = found(own)? { Some(all.len()) } else { None });
                let round = |round| {
                    [if round > 0 { &separator[..] } else { &[] }, inner]
                        .map(|own| write(own, bound, &[rounds, &[round]].concat(), mark))
                };
                (0..count.unwrap_or(0)).flat_map(round).collect()
            }
        }
    };
    body.iter().map(part).collect()
}

/// How many tokens there are.
fn size(tokens: TokenStream) -> usize {
    tokens.into_iter().map(|own| if let TokenTree::Group(own) = own { 1 + size(own.stream()) } else { 1 }).sum()
}

/// Whether a format string in a macro's body names one of the body's own variables, which its mark would hide.
fn names_in_text(tokens: &TokenStream, mark: &str) -> bool {
    let text = tokens.to_string();
    let holes = text.split('{').skip(1).filter_map(|own| own.split(['}', ':']).next());
    holes
        .filter(|own| !own.is_empty() && own.chars().all(super::piece::is_word))
        .any(|own| text.contains(&format!(" {own}{mark}")))
}

impl<'a> Lowering<'a> {
    /// What a call of one of the file's own macros stands for, if that is what it is.
    pub fn expanded<T: 'static>(
        &mut self,
        call: &syn::Macro,
        parser: impl Parser<Output = T>,
    ) -> Lowered<Option<&'a T>> {
        let (name, at) =
            (call.path.segments.last().map(|own| word(&own.ident)), |own: &syn::Macro| span_of(own.bang_token.span));
        let mut named = self
            .linker
            .macros
            .defined
            .iter()
            .filter(|own| Some(&own.0) == name.as_ref() && self.is_own())
            .map(|own| own.1);
        let Some(definition) = named.clone().rfind(|own| at(own) < at(call)).or(named.next()) else { return Ok(None) };
        let mark = format!("{MARK}{}{MARK}{}", at(definition).start, self.linker.macros.tokens);
        let sides = Vec::from_iter(
            definition
                .tokens
                .clone()
                .into_iter()
                .filter_map(|own| if let TokenTree::Group(own) = own { Some(own.stream()) } else { None }),
        );
        for [pattern, body] in sides.as_chunks().0 {
            let (pattern, mut bound) = (parts(pattern.clone(), true), Bindings::default());
            if (|input: ParseStream| take(&pattern, input, &mut bound)).parse2(call.tokens.clone()).is_ok() {
                let tokens = write(&parts(body.clone(), false), &bound, &[], &mark);
                self.linker.macros.tokens += 1 + size(tokens.clone());
                if self.linker.macros.tokens > MOST_TOKENS {
                    return self.error(format!("the file's macros expand to more than {MOST_TOKENS} tokens"));
                } else if names_in_text(&tokens, &mark) {
                    return self.error(
                        "a macro's own variable inside a format string is not modelled; pass it as an argument",
                    );
                }
                super::file::check_nesting(&tokens)?;
                return parser.parse2(tokens).map(|own| Some(self.keep(own))).map_err(|error| invalid(&error));
            }
        }
        Err(crate::syntax::Error::new(at(call), "this use of a macro is not modelled: no rule fits it")
            .help("write out what it expands to"))
    }

    /// Some statements, with what each of the file's macros among them stands for.
    pub fn spliced(&mut self, statements: &'a [syn::Stmt], all: &mut Vec<&'a syn::Stmt>) -> Lowered<()> {
        for statement in statements {
            match statement {
                syn::Stmt::Item(syn::Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. })) => {
                    self.linker.macros.defined.push((word(name), mac))
                }
                syn::Stmt::Macro(own) if let Some(inner) = self.expanded(&own.mac, syn::Block::parse_within)? => {
                    self.nested(|this| this.spliced(inner, all))?;
                    // A semicolon after the call keeps its last expression from being the block's value.
                    all.extend(
                        own.semi_token.map(|_| self.keep(syn::Stmt::Item(syn::Item::Verbatim(TokenStream::new())))),
                    );
                }
                _ => all.push(statement),
            }
        }
        Ok(())
    }

    pub fn expanded_items(&mut self, call: &syn::Macro) -> Lowered<Option<&'a [syn::Item]>> {
        Ok(self.expanded(call, syn::File::parse)?.map(|own| &own.items[..]))
    }
}
