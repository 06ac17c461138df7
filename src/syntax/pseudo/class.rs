//! Classes.

use foldhash::HashSet;

use super::parser::{Parser, variable_name};
use super::token::{Class, Token};
use crate::syntax::scope::{Name, distinct};
use crate::syntax::{Error, Expr, Kind, Span, Statement, Var};

/// What the parser knows of a program's classes.
#[derive(Default)]
pub(super) struct Classes<'a> {
    /// The names that an object could have a function under, so that `x.name()` may be a call of that.
    pub members: HashSet<&'a str>,
    /// The variables that a `class` binds.
    pub vars: HashSet<Var>,
    /// The class whose method is about to be read.
    pub owner: Option<Var>,
}

impl<'a> Classes<'a> {
    pub fn among(tokens: &[Token<'a>]) -> Self {
        let (mut members, mut end) = (HashSet::default(), None);
        for (index, window) in tokens.windows(3).enumerate() {
            let (texts, is_inside) = ([0, 1, 2].map(|at| window[at].text), end.is_some_and(|end| index < end));
            match texts {
                ["class", _, "(" | ":"] if window[1].class == Class::Word => end = end.max(Some(end_of(tokens, index))),
                ["def" | "fn", name, _] | [_, name, "="] if is_inside => _ = members.insert(name),
                [".", name, "="] => _ = members.insert(name),
                _ => {}
            }
        }
        Self { members: end.map(|_| members).unwrap_or_default(), ..Self::default() }
    }
}

/// The index of the token after a statement.
fn end_of(tokens: &[Token], start: usize) -> usize {
    let next = (start..tokens.len()).find(|&at| tokens[at].class == Class::Newline).map_or(start, |at| at + 1);
    if let Class::Indent(after) = tokens[next].class { after } else { next }
}

impl<'a> Parser<'a> {
    /// The name of the class that the statement at a distance defines.
    pub fn class_name(&self, distance: usize) -> Option<Name<'a>> {
        let is_class = self.ahead(distance).text == "class" && matches!(self.ahead(distance + 2).text, "(" | ":");
        self.word_ahead(distance + 1).filter(|name| is_class && variable_name(*name).is_ok())
    }

    /// A class inside a function.
    pub fn nested_class(&mut self, name: Name<'a>, in_function_body: bool) -> Result<Statement, Error> {
        self.check_redefinition(name, in_function_body)?;
        let var = self.scope.bind(name);
        self.bound_by_def(&[var]);
        self.classes.vars.insert(var);
        Ok(Statement::Recursive(vec![(var, self.class(var)?)]))
    }

    /// A class whose name is bound already.
    pub fn class(&mut self, var: Var) -> Result<Expr, Error> {
        let (start, name) = (self.advance().span, self.advance());
        let mut base = Kind::Void.at(name.span);
        if self.eat("(") && !self.eat(")") {
            if self.at_special("object") {
                _ = self.advance()
            } else {
                base = self.expression()?
            }
            self.expect(")").map_err(|error| error.help("a class has one base at most"))?;
        }
        self.expect(":")?;
        let is_block = self.at_line_end() && matches!(self.ahead(1).class, Class::Indent(_));
        let (mut names, mut values) = (Vec::new(), Vec::new());
        if is_block {
            self.advance();
            self.advance();
        }
        loop {
            if let Some((name, value)) = self.nested(|parser| parser.member(var, &names))? {
                names.push(name);
                values.push(value);
            }
            if !is_block || self.peek().class == Class::Dedent {
                break;
            }
        }
        is_block.then(|| self.advance());
        distinct(&names)?;
        let members = names.iter().map(|name| name.text.to_owned()).zip(values);
        Ok(Kind::Class(base.into(), members.collect()).at(self.since(start)))
    }

    /// One statement of a class. `pass` is none.
    fn member(&mut self, class: Var, earlier: &[Name]) -> Result<Option<(Name<'a>, Expr)>, Error> {
        if self.eat("pass") {
            return self.end_line().map(|()| None);
        }
        let (name, value) = if let Some(name) = self.function_name(0) {
            self.classes.owner = Some(class);
            (name, self.function()?)
        } else {
            let usage = |error: Error| error.help("a class holds only functions, `name = value` and `pass`");
            self.eat("let");
            let name = self.name().map_err(usage)?;
            self.expect("=").map_err(usage)?;
            let value = self.expression()?;
            self.end_line().map(|()| (name, value))?
        };
        if name.text != "__init__" {
            check_ordinary(name.text, name.span)?;
        }
        // In Python these would see the class's earlier members, and not the variables outside it.
        let evaluated =
            if let Kind::Lambda(lambda) = &value.kind { &lambda.defaults[..] } else { std::slice::from_ref(&value) };
        for part in evaluated.iter().flat_map(Expr::own_parts) {
            let is_hidden =
                |member: &&Name| self.scope.find(member.text).is_some_and(|var| part.kind == Kind::Var(var));
            if let Some(member) = earlier.iter().find(is_hidden) {
                return Err(Error::new(
                    part.span,
                    format!("in Python this would be the class's own `{}`", member.text),
                )
                .help("give the two different names"));
            }
        }
        Ok(Some((name, value)))
    }

    /// The operands that `super()` stands for.
    pub fn own_class_and_object(&mut self, span: Span) -> Result<Vec<Expr>, Error> {
        let outside = || Error::new(span, "`super()` is outside any method").help("write `super(Class, self)`");
        let vars = <[Var; 2]>::from(self.locals.method.ok_or_else(outside)?);
        vars.into_iter().for_each(|var| self.mention(var));
        Ok(vars.map(|var| Kind::Var(var).at(span)).into())
    }
}

/// Refuses a member whose name would mean something to Python itself.
pub(super) fn check_ordinary(name: &str, span: Span) -> Result<(), Error> {
    if name.len() > 4 && name.starts_with("__") && name.ends_with("__") {
        return Err(Error::new(span, format!("`{name}` would not have the meaning that it has in Python"))
            .help("the only special method is a class's own `__init__`; give this a plain name, and call it"));
    }
    Ok(())
}
