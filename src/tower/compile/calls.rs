//! Calls, whose meaning can depend on what is done with them.

use super::{Compiled, Compiler};
use crate::syntax::{Children, Error, Expr, Form, Kind, Statement, Var};
use crate::tower::Rule;
use crate::tower::code::{Op, Test};
use crate::tower::coroutine::{CHILD_BLOCK, LAUNCH_CALL, SPAWN_CALL, START_CHILD};

impl<'p> Compiler<'p> {
    /// Compiles the parts of a call, and gives the instruction that makes it.
    pub(super) fn call(&mut self, expr: &'p Expr, callee: &'p Expr, arguments: &'p [Expr]) -> Result<Op, Error> {
        if let Some((builtin, _)) = expr.builtin_call() {
            let shared = self.analysis.is_shared_call(builtin, arguments);
            return Ok(Op::Builtin(builtin, self.builtin_operands(builtin, arguments)?, shared));
        }
        if let Some((form, operands)) = expr.unawaited() {
            self.hand_over(form, operands);
            if let Some(rule) = self.language.meaning(form.name).and_then(|meaning| meaning.unawaited) {
                self.note_form(form.name);
                return Ok(Op::Form(rule, self.operands(operands)?));
            }
        }
        let count = self.operands([callee].into_iter().chain(arguments))? - 1;
        let way = |argument: &Expr| if let Kind::Argument(way, _) = &argument.kind { Some(way.clone()) } else { None };
        let rule = self.made_by.get(&std::ptr::from_ref(expr));
        if arguments.iter().all(|argument| way(argument).is_none()) {
            return Ok(rule.map_or(Op::Call(count, self.is_handed_over(expr)), |rule| Op::Form(rule, count + 1)));
        }
        if rule.is_some() {
            let message =
                format!("in {}, this call cannot be started with named or spread arguments", self.language.name);
            return Err(Error::new(expr.span, message));
        }
        self.code.passings.push(arguments.iter().map(way).collect());
        Ok(Op::CallPassing(self.code.passings.len() as u32 - 1, self.is_handed_over(expr)))
    }

    fn is_handed_over(&self, call: &Expr) -> bool {
        self.handed_over.contains(&std::ptr::from_ref(call))
    }

    /// Compiles an expression. If it is a form or a built-in function that is written as a method, and a class has a
    /// member of that name, then an object gets a call of its own method instead.
    pub(super) fn dispatched(&mut self, expr: &'p Expr) -> Compiled {
        let Some((name, operands)) = self.analysis.overridden(expr) else { return self.simple(expr) };
        let is_awaited = matches!(expr.kind, Kind::Form(form, _) if form.spelling.is_awaited());
        let mut slots = Vec::new();
        for operand in operands {
            self.value(operand)?;
            slots.push(self.store_new());
        }
        // Where the language lacks the form, only an object's method can be meant.
        let to_usual = expr.form().is_none_or(|(form, _)| self.language.meaning(form.name).is_some()).then(|| {
            self.load(slots[0]);
            self.emit(Op::JumpUnless(Test::Object, 0))
        });
        self.load(slots[0]);
        let method = Op::Field(self.literal(name), self.analysis.is_shared_field(name, &operands[0]));
        self.emit(method);
        slots[1..].iter().for_each(|&slot| self.load(slot));
        self.emit(Op::Call(slots.len() as u32 - 1, is_awaited || self.is_handed_over(expr)));
        if is_awaited {
            let join = self.meaning("join", &[expr])?;
            self.emit(Op::Form(join, 1));
        }
        if let Some(to_usual) = to_usual {
            let to_end = self.emit(Op::Jump(0));
            self.land(to_usual);
            self.stored.extend(operands.iter().map(std::ptr::from_ref).zip(slots.iter().copied()));
            self.simple(expr)?;
            self.land(to_end);
        }
        self.release_from(slots[0]);
        Ok(())
    }

    /// Notes the operands that a form will run, if it takes work.
    pub(super) fn hand_over(&mut self, form: &Form, operands: impl IntoIterator<Item = &'p Expr>) {
        self.handed_over.extend(operands.into_iter().filter(|_| form.takes_work).map(std::ptr::from_ref));
    }

    /// Notes the operand of a `spawn` or a `launch`, if the language has a rule to call it with.
    pub(super) fn note_start(&mut self, form: &Form, operands: &'p [Expr]) {
        let ("spawn" | "launch", [call]) = (form.name, operands) else { return };
        let rule = self.language.answer(&LAUNCH_CALL).filter(|_| form.name == "launch").or(self.call_with_token());
        self.made_by.extend(rule.filter(|_| call.unawaited().is_none()).map(|rule| (std::ptr::from_ref(call), rule)));
    }

    /// The rule that gives a spawned call a token, if this program passes any.
    pub(super) fn call_with_token(&self) -> Option<&'static Rule> {
        self.language.answer(&SPAWN_CALL).filter(|_| self.analysis.cancels)
    }

    /// Whether a variable is given a sleep, and nothing more is done with it.
    pub(super) fn is_idle_sleep(&self, var: Var, value: &Expr) -> bool {
        value.unawaited().is_some_and(|(form, _)| form.name == "os/io") && self.analysis.is_unused(var)
    }

    /// Whether a block has children to end, which the end of its function will not do at the same moment.
    pub(super) fn ends_children(&mut self, statements: &'p [Statement], tail: bool) -> bool {
        self.language.answer(&CHILD_BLOCK).is_some()
            && (!tail || self.in_block())
            && statements.iter().any(|statement| self.child_started_by(statement).is_some())
    }

    fn child_started_by(&self, statement: &'p Statement) -> Option<&'p Expr> {
        self.children.get_or_init(|| Children::of(self.program)).started_by(statement)
    }

    /// Compiles a block that ends its children.
    pub(super) fn child_block(&mut self, block: &'p Expr, tail: bool) -> Compiled {
        let (Kind::Block(statements, result), Some(rule)) = (&block.kind, self.language.answer(&CHILD_BLOCK)) else {
            unreachable!("it ends children");
        };
        self.enclose_with(
            rule,
            |_| Ok(0),
            1,
            |c, _| {
                c.take(None);
                c.sequence(statements, result, true, true)
            },
        )?;
        tail.then(|| self.emit(Op::Return));
        Ok(())
    }

    /// Compiles a statement that starts a child of its block, and says whether it is one.
    pub(super) fn start_child(&mut self, statement: &'p Statement) -> Result<bool, Error> {
        let Some((call, rule)) = self.child_started_by(statement).zip(self.language.answer(&START_CHILD)) else {
            return Ok(false);
        };
        self.handed_over.insert(call);
        self.value(call)?;
        let outer = std::mem::replace(&mut self.span, statement.values()[0].span);
        self.emit(Op::Form(rule, 1));
        match statement {
            Statement::Let(var, _) if !self.analysis.is_unused(*var) => self.bind(*var),
            _ => _ = self.emit(Op::Pop),
        }
        self.span = outer;
        Ok(true)
    }
}
