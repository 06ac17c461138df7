//! A file's promises, each of which wraps a future that the model's rules resolve, reject and watch.

use super::objects::WRAPPED;
use super::tasks::MICROTASK;
use super::{Js, unfit};
use crate::syntax::javascript::Name;
use crate::tower::platform::{REJECT, RESOLVE};
use crate::tower::{Flow, Job, Ref, Source, Step, Value};

impl Js<'_, '_> {
    pub(super) fn make_promise(&mut self, object: Value) -> Step {
        let Some(own) = object.reference() else { return unfit("an object") };
        let future = self.new_future(Source::Record(own));
        self.fields_mut(object).map(|fields| fields[WRAPPED] = future.into()).and(Flow::give(object))
    }

    pub(super) fn future_of(&self, promise: Value) -> Step<Ref> {
        self.objects().parts(promise).and_then(|own| self.as_future(own.inner)).map_or_else(|| unfit("a promise"), Ok)
    }

    /// Whether a value is a promise of this class, and the program has added nothing to it, its prototype or the class.
    pub(super) fn is_plain_promise(&self, value: Value, class: Value) -> bool {
        let objects = self.objects();
        objects.promise(value).and(objects.parts(value)).is_some_and(|own| {
            own.properties.is_empty()
                && objects.own_value(class, Name::Prototype) == Some(own.prototype)
                && [class, own.prototype].into_iter().all(|own| objects.copy_of(own).is_none())
        })
    }

    /// Fulfils a promise, or has it adopt another.
    pub(super) fn resolve(&mut self, promise: Value, value: Value, adopts: bool) -> Step {
        let operands = (self.future_of(promise)?, if adopts { self.future_of(value)?.into() } else { value });
        self.hook(&RESOLVE, operands)
    }

    /// Rejects a promise, and gives whether nothing handles that yet.
    pub(super) fn reject(&mut self, promise: Value, reason: Value) -> Step {
        let future = self.future_of(promise)?;
        let is_unhandled = self.future(future).waiters.is_empty();
        self.hook(&REJECT, (future, reason)).and(Flow::give(is_unhandled))
    }

    /// The reactions that the library has given a promise, and void for each task that awaits it.
    pub(super) fn reactions(&mut self, promise: Value) -> Step {
        let reaction = |job: &Job| match job {
            Job::Resume(_) => Some(Value::Void),
            Job::Call(rule, operands) => (*rule == &MICROTASK).then(|| operands[0]),
        };
        let waiters = self.objects().promise(promise).into_iter().flat_map(|own| &own.waiters);
        let reactions = Vec::from_iter(waiters.filter_map(reaction));
        Flow::give(self.new_array(reactions))
    }

    /// The promises whose rejections nothing has handled, or void if there are none.
    pub(super) fn unhandled_promises(&mut self) -> Step {
        let failed = self.unhandled();
        let promise = |future| match self.future(future).source {
            Source::Record(object) => Some(Value::Ref(object)),
            _ => None,
        };
        let promises = Vec::from_iter(failed.into_iter().filter_map(promise));
        if promises.is_empty() { Flow::DONE } else { Flow::give(self.new_array(promises)) }
    }
}
