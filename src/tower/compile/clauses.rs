//! `try` and `select`.

use super::{Compiled, Compiler};
use crate::syntax::{Ability, Branch, Builtin, Catches, Expr, Form, Handler};
use crate::tower::Value;
use crate::tower::code::{Op, Test};

impl<'p> Compiler<'p> {
    pub(super) fn attempt(&mut self, whole: &Expr, body: &'p Expr, handlers: &'p [Handler]) -> Compiled {
        if handlers.iter().any(|handler| handler.catches == Catches::Everything) {
            self.note_abilities(&[Ability::CleanUp]);
        }
        let clauses = handlers.iter().map(|handler| (Some(handler.var), &handler.body));
        let blocks: Vec<_> = [(None, body)].into_iter().chain(clauses).collect();
        if let [Handler { catches: catches @ (Catches::All | Catches::Errors | Catches::Everything), .. }] = handlers
            && !self.analysis.has_classes()
        {
            let rule = self.meaning(catches.name(), &whole.children())?;
            return self.enclose(rule, &[], &blocks);
        }
        let rule = self.meaning("try", &whole.children())?;
        let filters = |c: &mut Self| {
            let before = c.function().pending;
            for handler in handlers {
                c.filter(&handler.catches)?;
                c.function().pending += 1;
            }
            Ok(std::mem::replace(&mut c.function().pending, before) - before)
        };
        self.enclose_blocks(rule, filters, &blocks)
    }

    /// Pushes the number of a fixed kind of handler, or a new list of classes, which no other thread can change.
    fn filter(&mut self, catches: &'p Catches) -> Compiled {
        let op = match catches.class() {
            Some(classes) => {
                let listed = classes.builtin_call().filter(|(builtin, _)| *builtin == Builtin::List);
                Op::Builtin(
                    Builtin::List,
                    self.operands(listed.map_or(std::slice::from_ref(classes), |(_, each)| each))?,
                    false,
                )
            }
            None => Op::Push(Value::Int(Catches::FIXED.iter().take_while(|&own| own != catches).count() as i64)),
        };
        self.emit(op);
        Ok(())
    }

    /// The language races the works, and gives the winner's place and its value.
    pub(super) fn select(&mut self, branches: &'p [Branch]) -> Compiled {
        let form = Form::standard("select").expect("it is a standard form");
        let works: Vec<_> = branches.iter().map(|branch| &branch.work).collect();
        let rule = self.meaning(form.name, &works)?;
        self.hand_over(form, works.iter().copied());
        let count = self.operands(works.iter().copied())? + self.describe(form.name, &works);
        self.emit(Op::Form(rule, count));
        let (winner, mut ends) = (self.store_new(), Vec::new());
        let part = |c: &mut Self, index| {
            c.load(winner);
            c.emit(Op::Push(Value::Int(index)));
            c.emit(Op::Builtin(Builtin::ListRef, 2, false));
        };
        for (place, branch) in (0..).zip(branches) {
            part(self, 0);
            self.emit(Op::Push(Value::Int(place)));
            self.emit(Op::Builtin(Builtin::NumberEqual, 2, false));
            let to_next = self.emit(Op::JumpUnless(Test::Calculus, 0));
            if let Some(var) = branch.var {
                part(self, 1);
                self.bind(var);
            }
            self.value(&branch.body)?;
            ends.push(self.emit(Op::Jump(0)));
            self.land(to_next);
        }
        ends.into_iter().for_each(|jump| self.land(jump));
        self.release_from(winner);
        Ok(())
    }
}
