//! The lines that import libraries, which must be known before the rest can be read.

use super::parser::Parser;
use super::token::{Class, tokens};
use crate::syntax::scope::Scope;
use crate::syntax::{Error, Grammar, Import, Span};

pub fn imports(text: &str) -> Result<Vec<Import>, Error> {
    let import = |parser: &Parser| {
        let rest = (1..).map(|distance| parser.ahead(distance)).take_while(|token| token.class != Class::Newline);
        let span = rest.map(|token| token.span).reduce(Span::to).unwrap_or(parser.ahead(1).span);
        Import::new(&text[span.start as usize..span.end as usize], span)
    };
    skim(text, |parser| parser.at_import().then(|| import(parser))).into_iter().collect()
}

pub fn has_main(text: &str) -> bool {
    skim(text, |parser| Some(parser.function_name(0)?.text == "main")).contains(&true)
}

/// What a look at the start of each top-level statement finds.
fn skim<T>(text: &str, look: impl Fn(&Parser) -> Option<T>) -> Vec<T> {
    let (Ok(tokens), grammar) = (tokens(text), Grammar::default()) else { return Vec::new() };
    let (mut parser, mut found) = (Parser::new(tokens, &grammar, Scope::default()), Vec::new());
    while parser.peek().class != Class::End {
        found.extend(look(&parser));
        (0..parser.after_statement(0)).for_each(|_| _ = parser.advance());
    }
    found
}

impl Parser<'_> {
    /// Whether an import is next. A program may still have a variable of that name.
    pub fn at_import(&self) -> bool {
        self.at("import") && self.ahead(1).text != "="
    }

    /// Goes past its line.
    pub fn skip_import(&mut self) -> Result<(), Error> {
        while self.end_line().is_err() {
            self.advance();
        }
        if let Class::Indent(_) = self.peek().class { Err(self.expected("a line at the top level")) } else { Ok(()) }
    }
}
