//! Calls, and the type parameters that they bind.

use super::drops::LEAVE;
use super::memory::Place;
use super::{Rs, unfit, unstated};
use crate::syntax::rust::tables::{Evidence, Site, Target};
use crate::syntax::rust::{head, tag, variant};
use crate::tower::real::refuse;
use crate::tower::{Event, Flow, Object, Ref, Step, Value};

/// What a call says of types: its site, if it has one, and the type that it is called on.
#[derive(Clone, Copy)]
pub(super) struct Told<'s>(pub Option<&'s Site>, pub u32);

pub(super) fn type_value(ty: u32) -> Value {
    Value::Scalar(tag::TYPE, ty.into())
}

pub(super) fn type_in(value: Value) -> Step<u32> {
    if let Value::Scalar(tag::TYPE, ty) = value { Ok(ty as u32) } else { unfit("a type") }
}

impl<'s> Rs<'_, 's> {
    /// What a type is in the running function.
    pub(super) fn bound(&self, ty: u32) -> u32 {
        match self.tables.ty(ty) {
            own if own.head == head::PARAMETER => {
                own.number.and_then(|own| type_in(self.load(self.slot(own))).ok()).unwrap_or(self.tables.unknown())
            }
            _ => ty,
        }
    }

    fn evidence(&self, evidence: &Evidence, arguments: &[Value], told: Option<Told>) -> Option<u32> {
        let inside = |ty, &index: &usize| self.tables.ty(ty).arguments.get(index).map(|&own| self.bound(own));
        let ty = match evidence {
            Evidence::Turbofish(index) => self.bound(*told?.0?.turbofish.get(*index)?),
            Evidence::Owner(path) => path.iter().fold(told?.1, |ty, &index| self.tables.argument(ty, index)),
            Evidence::Expected(path) => path.iter().try_fold(self.bound(told?.0?.expected), inside)?,
            &Evidence::Argument(index, depth) => {
                let value =
                    (0..depth).fold(arguments[index], |own, _| Place::of(own).map_or(own, |own| self.load(own)));
                self.tables.bare(self.memory().head(value))
            }
        };
        (![head::UNKNOWN, head::UNDECIDED].contains(&self.tables.ty(ty).head)).then_some(ty)
    }

    pub(super) fn invoke(&mut self, function: u32, arguments: &[Value], told: Option<Told>) -> Step {
        self.spend_on_round()?;
        let (own, slots) = (&self.tables.functions[function as usize], &self.tables.slots);
        if own.parameters.len() != arguments.len() {
            return refuse(format!("`{}` with {} arguments", own.name, arguments.len()));
        }
        let mut frame = Vec::with_capacity(arguments.len() + 4);
        let given = own.parameters.iter().zip(arguments).map(|(&(slot, _), &value)| (slot, value));
        let types = own.generics.iter().map(|(slot, evidence)| {
            let ty = evidence.iter().find_map(|own| self.evidence(own, arguments, told));
            (*slot, type_value(ty.unwrap_or(self.tables.unknown())))
        });
        for (slot, value) in given.chain(types) {
            let index = slots[slot as usize].index as usize;
            frame.resize(frame.len().max(index + 1), Value::Unset);
            frame[index] = value;
        }
        let frame = self.allocate(Object::Struct(variant::FRAME, frame));
        if !own.is_async {
            self.then(&LEAVE, frame);
            return self.enter_function(function);
        }
        let future = self
            .allocate(Object::Struct(variant::FUTURE, vec![Value::Int(function.into()), Value::Unset, frame.into()]));
        self.tell(Event::Made(future));
        Flow::give(future)
    }

    /// Starts a function's code, above the rule that holds its frame.
    pub(super) fn enter_function(&mut self, function: u32) -> Step {
        let code = &self.system.code;
        let caller = self.tables.functions[function as usize].span.is_in_library().then(|| self.top.stack.caller(code));
        self.run_body(code.constants.known[function as usize], caller.as_slice())
    }

    pub(super) fn call_site(&mut self, number: u32, arguments: &[Value]) -> Step {
        let site = &self.tables.sites[number as usize];
        let (name, of_trait) = match site.target {
            Target::Function(function) => {
                return self.invoke(function, arguments, Some(Told(Some(site), self.bound(site.owner))));
            }
            Target::Variant(variant) => return Flow::give(self.make(variant, arguments)),
            Target::Method { .. } => return self.dispatch(number, arguments),
            Target::Associated { name, of_trait } => (name, of_trait),
        };
        let (stated, is_unknown) = (self.bound(site.owner), |ty| self.tables.ty(ty).head == head::UNKNOWN);
        let mut candidates =
            self.tables.methods_named(name).iter().filter(|own| of_trait.is_none() || own.of_trait == of_trait);
        let is_method = self.tables.name(name) == "poll" || candidates.any(|own| own.receiver.is_some());
        let owner = if site.owner == self.tables.unknown() && of_trait.is_some() && !is_method {
            self.bound(site.expected)
        } else {
            stated
        };
        match (self.tables.name(name), arguments) {
            // As in `Arc::default()`, where only the annotation says of what.
            ("default", []) if self.tables.bare(self.tables.ty(site.expected).head) == owner => {
                self.default_of(self.bound(site.expected))
            }
            ("default", []) => self.default_of(owner),
            ("from", &[value]) => self.convert(value, owner),
            (_, [_, ..]) if is_method && is_unknown(owner) => self.dispatch(number, arguments),
            (name, _) if is_unknown(owner) => unstated(&format!("the type whose `{name}` this calls")),
            _ => self.call_associated(name, of_trait, arguments, Told(Some(site), owner)),
        }
    }

    pub(super) fn call_value(&mut self, callee: Value, arguments: &[Value]) -> Step {
        let place = self.cell(callee);
        self.call_place(place, arguments)
    }

    pub(super) fn call_place(&mut self, mut place: Place, arguments: &[Value]) -> Step {
        let mut is_boxed = false;
        while let Some(target) = self.memory().target(self.load(place)) {
            is_boxed = self.memory().head(self.load(place)) == head::BOX;
            place = target;
        }
        match self.load(place) {
            Value::Scalar(tag::SITE, site) => self.call_site(site as u32, arguments),
            closure if self.memory().head(closure) == head::CALLABLE => self.call_closure(place, is_boxed, arguments),
            _ => self
                .again_behind(place, crate::syntax::rust::Operation::Apply, 0, arguments)
                .unwrap_or_else(|| unfit("a function")),
        }
    }

    /// The place of a static, which is given its value when it is first named.
    pub(super) fn static_place(&mut self, function: u32) -> Step {
        let all = self.statics();
        match self
            .memory()
            .parts(all.into())
            .and_then(|own| own.1.as_chunks().0.iter().find(|[key, _]| *key == Value::Int(function.into())))
        {
            Some(&[_, place]) => Flow::give(place),
            None => {
                self.then(&INITIALIZED, i64::from(function));
                self.invoke(function, &[], None)
            }
        }
    }

    fn statics(&mut self) -> Ref {
        self.state.globals[0].reference().unwrap_or_else(|| {
            let all = self.allocate(Object::Struct(variant::FRAME, Vec::new()));
            self.state.globals[0] = all.into();
            all
        })
    }
}

crate::rules! {
    /// Keeps the value of a static. They are kept in order, so that it makes no difference which was named first.
    INITIALIZED = "initialized", Local, |m, function: i64| {
        let (value, mut m) = (m.input?, Rs::new(m));
        let (place, all) = (Value::from(m.cell(value)), m.statics());
        let pairs = m.fields_mut(all);
        let index = 2 * pairs.as_chunks().0.partition_point(|[key, _]| matches!(*key, Value::Int(own) if own < function));
        if pairs.get(index) != Some(&Value::Int(function)) {
            pairs.splice(index..index, [Value::Int(function), place]);
        }
        Flow::give(pairs[index + 1])
    }
}
