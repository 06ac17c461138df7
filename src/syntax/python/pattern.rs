//! `match`.

use ruff_python_ast::{self as ast, CmpOp, Pattern};
use ruff_text_size::Ranged;

use super::Operation;
use super::lowering::Lowering;
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Statement, Var};

/// The names that a pattern binds, once all of it has matched.
type Captures<'a> = Vec<(&'a str, Var)>;

impl<'a> Lowering<'a> {
    pub fn matching(&mut self, own: &'a ast::StmtMatch) -> Lowered {
        self.with_value(&own.subject, |this, subject| {
            let mut cases = Vec::new();
            for case in &own.cases {
                let mut captures = Captures::new();
                let mut tests = vec![this.pattern(&case.pattern, subject, &mut captures)?];
                for &(name, var) in &captures {
                    tests.push(this.store(name, this.read(var)).map(|step| this.always(step))?);
                }
                tests.extend(case.guard.as_ref().map(|guard| this.test(guard)).transpose()?);
                let declarations = captures.into_iter().map(|(_, var)| Statement::Declare(var)).collect();
                cases.push((this.block(declarations, this.all(tests)), this.body(&case.body)?));
            }
            Ok(cases.into_iter().rfold(this.void(), |rest, (test, body)| this.branch(test, body, rest)))
        })
    }

    fn always(&self, step: Expr) -> Expr {
        self.block(vec![Statement::Do(step)], self.boolean(true))
    }

    fn capture(&mut self, name: Option<&'a ast::Identifier>, value: Expr, captures: &mut Captures<'a>) -> Expr {
        let Some(name) = name else { return self.boolean(true) };
        let var = captures.iter().find(|(own, _)| name.as_str() == *own).map(|&(_, var)| var).unwrap_or_else(|| {
            captures.push((name, self.variable("")));
            captures[captures.len() - 1].1
        });
        self.always(self.write(var, value))
    }

    fn pattern(&mut self, pattern: &'a Pattern, subject: Var, captures: &mut Captures<'a>) -> Lowered {
        self.at(pattern.range(), |this| {
            let value = this.read(subject);
            match pattern {
                Pattern::MatchValue(own) => {
                    let equal = this.expression(&own.value).map(|wanted| this.comparison(CmpOp::Eq, value, wanted))?;
                    Ok(this.op(Operation::Truth, [equal]))
                }
                Pattern::MatchSingleton(own) => {
                    let wanted = if own.value == ast::Singleton::None {
                        this.void()
                    } else {
                        this.boolean(own.value == ast::Singleton::True)
                    };
                    Ok(this.op(Operation::Is, [value, wanted]))
                }
                Pattern::MatchStar(own) => Ok(this.capture(own.name.as_ref(), value, captures)),
                Pattern::MatchAs(own) => {
                    let inner = own.pattern.as_ref().map(|inner| this.pattern(inner, subject, captures)).transpose()?;
                    let captured = this.capture(own.name.as_ref(), value, captures);
                    Ok(this.all(inner.into_iter().chain([captured]).collect()))
                }
                Pattern::MatchOr(own) => {
                    let tests = own
                        .patterns
                        .iter()
                        .map(|inner| this.pattern(inner, subject, captures))
                        .collect::<Lowered<_>>()?;
                    Ok(this.any(tests))
                }
                Pattern::MatchSequence(own) => {
                    let star = own
                        .patterns
                        .iter()
                        .position(Pattern::is_match_star)
                        .map_or(this.void(), |star| this.count(star));
                    let parts = this.help("patterns.sequence", [value, this.count(own.patterns.len()), star])?;
                    this.parts(parts, own.patterns.iter(), None, captures)
                }
                Pattern::MatchMapping(own) => {
                    let keys = this.expressions(&own.keys).map(|keys| this.op(Operation::List, keys))?;
                    let parts = this.help("patterns.mapping", [value, keys])?;
                    this.parts(parts, own.patterns.iter(), own.rest.as_ref(), captures)
                }
                Pattern::MatchClass(ast::PatternMatchClass { cls, arguments, .. }) => {
                    let names = Vec::from_iter(arguments.keywords.iter().map(|keyword| this.attribute(&keyword.attr)));
                    let operands = [
                        value,
                        this.expression(cls)?,
                        this.count(arguments.patterns.len()),
                        this.op(Operation::List, names),
                    ];
                    let inner =
                        arguments.patterns.iter().chain(arguments.keywords.iter().map(|keyword| &keyword.pattern));
                    this.help("patterns.instance", operands).and_then(|parts| this.parts(parts, inner, None, captures))
                }
            }
        })
    }

    /// Matches a list of a subject's parts, or missing. One part more than the patterns is the rest of a mapping.
    fn parts(
        &mut self,
        parts: Expr,
        patterns: impl Iterator<Item = &'a Pattern>,
        rest: Option<&'a ast::Identifier>,
        captures: &mut Captures<'a>,
    ) -> Lowered {
        self.holding(parts, |this, parts| {
            let mut tests = vec![this.not(this.is_missing(parts))];
            for (index, pattern) in patterns.enumerate() {
                tests.push(this.holding(this.item(parts, index), |this, part| this.pattern(pattern, part, captures))?);
            }
            tests.push(this.capture(rest, this.item(parts, tests.len() - 1), captures));
            Ok(this.all(tests))
        })
    }
}
