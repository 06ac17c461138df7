//! The functions of the kernel, which `libraries/rust/kernel.rs` describes.

use super::calls::{type_in, type_value};
use super::memory::{Place, place, unit};
use super::numbers::{cast, count, fitted, integer, size};
use super::patterns::Bindings;
use super::threads::{IN_POOL, LOCALS, nanos};
use super::{Rs, unfit, unstated};
use crate::syntax::rust::tables::{TUPLE_FIELDS, Variant};
use crate::syntax::rust::{head, variant};
use crate::tower::lc::PRINT;
use crate::tower::real::{PICKED, refuse_with};
use crate::tower::{Cause, Clock, Event, Flow, Ref, Source, Step, Value};

type Primitive = fn(&mut Rs, &[Value]) -> Step;

macro_rules! primitives {
    ($($name:ident($m:ident $(, $argument:ident)*) $body:block)*) => {
        static KERNEL: &[(&str, Primitive)] = &[$((stringify!($name), |$m, arguments| {
            let mut _given = arguments.iter().copied();
            $(let $argument = _given.next().unwrap_or_default();)*
            $body
        }),)*];
    };
}

primitives! {
    refuse(m, what, advice) { refuse_with(m.text(what)?, m.text(advice)?) }
    share(m, value) { Flow::give(m.cell(value)) }
    unpin(m, pin) { m.memory().target(pin).map_or_else(|| unfit("a pin"), Flow::give) }
    same(m, one, other) { Flow::give(m.innermost(one) == m.innermost(other)) }
    take(m, from) { Flow::give(m.store(place(from)?, Value::Unset)) }
    replace(m, target, value) {
        m.state.polling.note_write(true);
        Flow::give(m.store(place(target)?, value))
    }
    put(m, target, value) { place(target).map(|own| m.store(own, value)).and(Flow::DONE) }
    forget(_m, _value) { Flow::DONE }
    copy(m, from) { Flow::give(m.copy(m.referent(from))) }
    is_inert(m, value) { Flow::give(m.memory().is_inert(m.referent(value))) }
    catch(m, body) { m.catch(body) }
    panic(m, payload, message) { m.start_panic(payload, m.memory().peeled(message)) }
    resume(_m, payload) { Err(payload.into()) }
    is_panicking(m) { Flow::give(m.is_panicking()) }
    exit(m, cause) { m.exit(&String::from(m.text(cause)?)) }
    choose(m, among) { m.choose(count(among)?, &PICKED, ()) }
    sampled(m) {
        m.effects.caveats.is_sample = true;
        Flow::DONE
    }
    stand_in(m) {
        m.effects.caveats.shows_address = true;
        Flow::DONE
    }
    keeps_console(_m) { Flow::DONE }
    is_muted(m) { Flow::give(m.system.is_muted && !m.tables.holds_console) }
    write(m, text) {
        let text = m.memory().peeled(text);
        m.apply(&PRINT, (Value::Void, text))
    }

    type_of(m, value) { Flow::give(type_value(m.tables.bare(m.memory().head(m.referent(value))))) }
    is_known(m, ty) { Flow::give(m.head_in(ty)? != head::UNKNOWN) }
    type_name(m, ty) { m.head_in(ty).map(|own| &m.tables.declarations[own as usize].name).and_then(|own| m.new_text(own)).map(Flow::Give) }
    argument(m, ty, index) { Flow::give(type_value(m.tables.argument(type_in(ty)?, count(index)?))) }
    argument_count(m, ty) { Flow::give(size(m.tables.ty(type_in(ty)?).arguments.len())) }
    is_a(m, value, ty) {
        let distance = m.memory().distance(type_in(ty)?, m.referent(value));
        if distance == 1 && m.memory().head(m.referent(value)) <= head::F64 { unstated("the type of this number") } else { Flow::give(distance == 0) }
    }
    implements(m, value, name) {
        let (memory, name) = (m.memory(), m.text(name)?);
        Flow::give(if name == "Copy" { memory.is_copy(m.referent(value)) } else { memory.has_trait(m.referent(value), name) })
    }
    witness(m) { Flow::give(type_value(m.tables.unknown())) }
    witnessed(m, witness) { Flow::give(m.memory().peeled(witness)) }
    default_of(m, ty) { m.default_of(type_in(ty)?) }
    convert(m, value, ty) { m.convert(value, type_in(ty)?) }
    variant_name(m, value) { m.new_text(&m.variant_of(value)?.name).map(Flow::Give) }
    variant_index(m, value) { m.variant_of(value)?.discriminant.map_or_else(|| refuse_with("a discriminant that is no literal", ""), Flow::give) }
    field_name(m, value, index) {
        let name = m.variant_of(value)?.fields.get(count(index)?).map(|own| own.name).filter(|&own| own >= TUPLE_FIELDS);
        m.new_text(name.map_or("", |own| m.tables.name(own))).map(Flow::Give)
    }
    rebuild(m, like, fields) {
        let like = m.memory().peeled(like);
        match (like, m.memory().parts(like)) {
            (Value::Ref(_), Some((variant, _))) => m.relabelled(variant, fields),
            _ => Flow::give(like),
        }
    }
    field_types(m, ty) {
        let types = m.field_types(type_in(ty)?)?;
        Flow::give(m.make(variant::VEC, Vec::from_iter(types.into_iter().map(type_value))))
    }
    build(m, ty, fields) {
        let head = m.head_in(ty)?;
        let Some(variant) = m.tables.declarations[head as usize].usual.or(head.checked_sub(head::TUPLE).filter(|&own| own <= variant::ARRAY)) else { return unfit("a struct") };
        if m.items_of(fields)?.1 == 0 && variant != variant::ARRAY { Flow::give(unit(variant)) } else { m.relabelled(variant, fields) }
    }
    fits(m, value, pattern) { Flow::give(m.memory().matches(count(pattern)? as u32, place(value)?, false, &mut Bindings::new())?) }

    len(m, list) { Flow::give(size(m.items_of(list)?.1)) }
    item(m, list, index) {
        let ((first, length), index) = (m.items_of(list)?, count(index)?);
        if index < length { Flow::give(m.memory().at(first.0, first.1 + index as u32)) } else { unfit("in range") }
    }
    slice(m, list, start, end) {
        let ((first, length), start, end) = (m.items_of(list)?, count(start)?, count(end)?);
        if start <= end && end <= length { Flow::give(m.slice(Place(first.0, first.1 + start as u32), end - start)) } else { unfit("in range") }
    }
    push(m, list, item) { m.list(list).map(|own| own.push(item)).and(Flow::DONE) }
    insert(m, list, index, item) { m.splice(list, count(index)?, count(index)?, Some(item)).and(Flow::DONE) }
    remove(m, list, index) { Flow::give(m.splice(list, count(index)?, count(index)? + 1, None)?[0]) }
    cut(m, list, start, end) { m.splice(list, count(start)?, count(end)?, None).map(|own| Flow::Give(m.make(variant::VEC, own))) }
    to_vec(m, array) { m.relabelled(variant::VEC, array) }
    to_tuple(m, items) { if m.items_of(items)?.1 == 0 { Flow::DONE } else { m.relabelled(variant::TUPLE, items) } }

    plain(m, method, operands) { m.plain(method, operands).map(Flow::Give) }
    parse(m, text, ty, radix) { m.parse(text, type_in(ty)?, count(radix)? as u32).map(Flow::Give) }
    narrow(m, number, ty) {
        let (Some((_, own)), head @ ..=head::USIZE) = (integer(m.memory().peeled(number)), m.head_in(ty)?) else { return unstated("the type of this conversion") };
        fitted(head, own).map(|own| Flow::Give(m.option(own)))
    }
    as_type(m, number, ty) { cast(m.memory().peeled(number), m.head_in(ty)?.min(head::CHAR)).map(Flow::Give) }
    show(m, value, style, precision) { m.show(value, style, precision).map(Flow::Give) }
    concat(m, one, other) { m.new_text([m.text(one)?, m.text(other)?].concat()).map(Flow::Give) }

    poll(m, future, cx) { m.poll(future, cx) }
    poll_task(m, future, cx) { m.poll(future, cx) }
    counts_polls(m) { Flow::give(m.tables.counts_polls) }

    had_turn(m) {
        m.has_had_turn = true;
        Flow::DONE
    }
    is_hasty(m) {
        let is_plain = !m.tables.combines && !m.tables.counts_polls && m.system.target.is_none();
        Flow::give(m.effects.is_hasty && is_plain && m.thread.activations.is_empty() && m.scheduler().is_unbounded())
    }
    sees_endings(m) { Flow::give(m.tables.sees_endings) }
    looks_at_ending(_m) { Flow::DONE }
    may_fire_at_once(m) {
        Flow::give(m.clock() != Clock::Exact && !m.system.code.reads_clock && m.state.timers.len() == 1)
    }
    can_abort(m) { Flow::give(m.tables.can_abort) }
    turn(m) { m.turn(false) }
    look_at_timers(m) { m.turn(true) }
    others_run(m) { Flow::give(m.others_run()) }
    task(m, work, body) { m.new_task(work, body) }
    in_pool(m, task) { m.kernel_task(task).map(|own| m.set(&IN_POOL, own, true)).and(Flow::DONE) }
    wake(m, task) {
        m.record(&crate::tower::lc::EVALUATE);
        m.has_had_turn = false;
        m.kernel_task(task).map(|own| m.wake(own)).and(Flow::DONE)
    }
    run_now(m, task) { m.kernel_task(task).and_then(|own| m.run_here(own)) }
    park(m) { m.apply(&crate::tower::real::PARK, Value::Void) }
    start_thread(m, task) { m.kernel_task(task).and_then(|own| m.start_thread(own)) }
    current(m) { Flow::give(m.current()) }
    thread(m) {
        let owner = m.thread.activations.first().unwrap_or(&m.top).owner;
        Flow::give(m.option(owner.map(Value::Ref)))
    }
    is_same_task(m, one, other) { Flow::give(m.kernel_task(one)? == m.kernel_task(other)?) }
    local(m, task, key) {
        let own = m.state.get(&LOCALS[count(key)?], m.kernel_task(task)?);
        Flow::give(m.option(Some(own).filter(|&own| own != Value::Void)))
    }
    set_local(m, task, key, value) {
        let (task, value) = (m.kernel_task(task)?, m.memory().fields_of(variant::SOME, value).map_or(Value::Void, |own| own[0]));
        m.set(&LOCALS[count(key)?], task, value);
        Flow::DONE
    }
    gate(m) { Flow::give(m.new_future(Source::Turn)) }
    open_gate(m, gate) {
        m.has_had_turn = false;
        m.gate(gate).map(|own| m.settle(own, Ok(Value::Void))).and(Flow::DONE)
    }
    block_at(m, gate) { m.gate(gate).and_then(|own| m.block_at(own)) }
    block_for(m, time) { m.sleep(time) }

    set_timer(m, time, job) { m.start_timer(time, job, false) }
    set_deadline(m, time, job) { m.start_timer(time, job, true) }
    withdraw(m, timer) {
        m.has_had_turn = false;
        place(timer).map(|own| m.withdraw(own.0)).and(Flow::DONE)
    }
    time_left(m, timer) { m.time_left(timer) }
    is_idle_machine(m) { Flow::give(m.clock() == Clock::Exact) }
    now(m) { m.look_at_clock() }
    stamp(m) { Flow::give(nanos(if m.system.code.reads_clock { m.state.clock } else { 0 })) }

    waits_at(m, kind, object) { m.told(Event::Awaits(m.memory().peeled(kind), m.memory().peeled(object))) }
    waits_for(m, task) { m.told(Event::Awaits(Value::Void, m.memory().peeled(task))) }
    waits_for_time(m) { m.told(Event::Awaits(Value::Void, Value::Void)) }
    acquired(m, lock) { m.memory().peeled(lock).reference().map_or(Flow::DONE, |own| m.told(Event::Acquired(own))) }
    released(m, lock) { m.memory().peeled(lock).reference().map_or(Flow::DONE, |own| m.told(Event::Released(own))) }
    lines_up(m, lock, waiter) {
        let [lock, waiter] = [lock, waiter].map(|own| m.memory().peeled(own).reference());
        lock.zip(waiter).inspect(|&(line, ticket)| m.note_in_line(line, ticket));
        Flow::DONE
    }
    hands_to(m, waiter) { m.memory().peeled(waiter).reference().map_or(Flow::DONE, |own| m.told(Event::Handed(own))) }
    gives_up(m, waiter) { m.memory().peeled(waiter).reference().map_or(Flow::DONE, |own| m.told(Event::Left(own))) }
    sent(m) { m.told(Event::Enqueued) }
    received(m) { m.told(Event::Dequeued).and_then(|_| m.note_received()) }
    cancels(m, task) {
        let task = m.kernel_task(task)?;
        m.note_requested_stop(task);
        m.told(Event::Cancelled(task))
    }
    dooms(m, task, by_drop) {
        let task = m.kernel_task(task)?;
        m.note_forced_stop(task, if by_drop == Value::Bool(true) { Cause::DroppedHandle } else { Cause::Exit });
        m.told(Event::Cancelled(task))
    }
    returns(m, value) {
        let task = m.current();
        m.task(task).fate = Default::default();
        m.told(Event::Returned(m.referent(value)))
    }
    fails(m, by_panic) { m.told(Event::Failed(if by_panic == Value::Bool(true) { Value::Void } else { Value::Cancelled })) }
}

/// The place of a function of the kernel in its table.
pub(crate) fn primitive(name: &str) -> Option<usize> {
    KERNEL.iter().position(|&(own, _)| own == name)
}

impl<'s> Rs<'_, 's> {
    pub(super) fn call_primitive(&mut self, number: usize, arguments: &[Value]) -> Step {
        // A task that has resumed reads what other threads write, so its step is one of its own.
        self.effects.only_resumed = false;
        KERNEL[number].1(self, arguments)
    }

    fn told(&mut self, event: Event) -> Step {
        self.tell(event);
        Flow::DONE
    }

    fn referent(&self, reference: Value) -> Value {
        Place::of(reference).map_or(reference, |own| self.load(own))
    }

    fn innermost(&self, reference: Value) -> Option<Place> {
        std::iter::successors(Place::of(reference), |&own| Place::of(self.load(own))).last()
    }

    fn head_in(&self, ty: Value) -> Step<u32> {
        type_in(self.memory().peeled(ty)).map(|own| self.tables.ty(own).head)
    }

    fn gate(&self, gate: Value) -> Step<Ref> {
        self.machine.as_future(self.memory().peeled(gate)).map_or_else(|| unfit("a gate"), Ok)
    }

    fn variant_of(&self, value: Value) -> Step<&'s Variant> {
        self.memory()
            .parts(self.memory().peeled(value))
            .map_or_else(|| unfit("a struct"), |own| Ok(&self.tables.variants[own.0 as usize]))
    }

    fn field_types(&self, ty: u32) -> Step<Vec<u32>> {
        let (tables, own) = (self.tables, self.tables.ty(ty));
        match (own.head, tables.declarations[own.head as usize].usual) {
            (head::TUPLE, _) => Ok((0..own.arguments.len()).map(|index| tables.argument(ty, index)).collect()),
            (head::ARRAY, _) => own.number.filter(|&own| own <= 32).map_or_else(
                || unstated("the length of this array"),
                |own| Ok(vec![tables.argument(ty, 0); own as usize]),
            ),
            (_, Some(variant)) => {
                let fields = tables.variants[variant as usize].fields.iter();
                Ok(fields
                    .map(|own| own.parameter.map_or(own.ty, |index| tables.argument(ty, index as usize)))
                    .collect())
            }
            _ => unfit("a struct"),
        }
    }

    fn items_of(&self, list: Value) -> Step<(Place, usize)> {
        self.memory().items(self.memory().peeled(list)).map_or_else(|| self.lacks(list, "len"), Ok)
    }

    /// The fields of a value, as those of another variant.
    fn relabelled(&mut self, variant: u32, value: Value) -> Step {
        let Some((_, fields)) = self.memory().parts(value) else { return unfit("a list") };
        Flow::give(self.make(variant, fields.to_vec()))
    }

    fn list(&mut self, list: Value) -> Step<&mut Vec<Value>> {
        let (list, memory) = (self.memory().peeled(list), self.memory());
        let (Value::Ref(own), Some(items)) = (list, memory.fields_of(variant::VEC, list)) else {
            return unfit("a `Vec`");
        };
        let size = size_of_val(items);
        self.make_room(size)?;
        self.state.polling.note_write(true);
        Ok(self.fields_mut(own))
    }

    fn splice(&mut self, list: Value, start: usize, end: usize, item: Option<Value>) -> Step<Vec<Value>> {
        let items = self.list(list)?;
        let Some(moved) = items.get(start..end).map(|_| items.len() - start) else { return unfit("in range") };
        let removed = items.splice(start..end, item).collect();
        self.spend_on_bulk(moved);
        Ok(removed)
    }
}
