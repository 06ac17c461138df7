//! The functions of the kernel, which `libraries/javascript/kernel.d.ts` describes.

use unicode_width::UnicodeWidthStr;

use super::numbers::{exponential, is_space, math, number, real, whole};
use super::objects::{CLOSED, Kind, LOST_FLAGS, PARTIAL, USUAL};
use super::properties::Failing;
use super::tasks::{IMMEDIATE, MICROTASK, SET_TIMER, TICK, TIMER, ticks};
use super::{Js, unfit};
use crate::syntax::Syntax;
use crate::syntax::javascript::{HIDDEN, Makes, Name, Operator, Role};
use crate::tower::lc::{EVALUATE, MapKey, PRINT};
use crate::tower::platform::{END, TIME};
use crate::tower::real::{BLOCK, CALL_JOB, OWNER, PARK, PICKED, RUN_NOW, refuse, refuse_with};
use crate::tower::{Clock, Event, Flow, Job, Lapse, Map, Object, Ref, Step, Value};

type Primitive = fn(&mut Js, &[Value]) -> Step;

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
    refuse(m, what, advice) { refuse_with(m.text(what)?, m.objects().text(advice).unwrap_or_default()) }

    create(m, prototype) { Flow::give(m.new_object(prototype, Kind::Plain as i64, Value::Void)) }
    statics(m, class) {
        let objects = m.objects();
        let implicit = [Name::Length, Name::Title, Name::Prototype].map(|name| objects.name(name));
        let members = objects.parts(class).into_iter().flat_map(|own| own.properties).filter(|own| !implicit.contains(&own[0]));
        let (members, made) = (Vec::from_iter(members.flatten().copied()), m.new_object(Value::Void, PARTIAL, Value::Void));
        m.fields_mut(made)?.extend(members);
        Flow::give(made)
    }
    isObject(m, value) { Flow::give(m.objects().is_object(value)) }
    isBuiltIn(_m, value) { Flow::give(matches!(value, Value::Frozen(1..))) }
    prototypeOf(m, object) { Flow::give(m.objects().prototype_of(object)) }
    setPrototype(m, object, prototype) {
        if m.objects().chain(prototype).any(|own| own == object) {
            return m.type_error("Cyclic __proto__ value");
        }
        m.fields_mut(object).map(|fields| fields[0] = prototype).and(Flow::DONE)
    }
    own(m, object, key) {
        let found = m.plain_key(key).and_then(|key| m.own(object, key))?;
        Flow::give(found.map_or(Value::Void, |(flags, value)| m.new_array([flags.into(), value])))
    }
    define(m, object, key, value, flags) { m.plain_key(key).and_then(|key| m.define(object, key, value, whole(flags)?)).and(Flow::DONE) }
    remove(m, object, key) { m.plain_key(key).and_then(|key| m.remove(object, key, false)) }
    keys(m, object) { m.keys(object) }
    has(m, object, key) { Flow::give(m.plain_key(key).and_then(|key| m.find(object, key))?.is_some()) }
    get(m, object, key, receiver) { m.plain_key(key).and_then(|key| m.get(object, key, receiver)) }
    set(m, object, key, value, receiver) { m.plain_key(key).and_then(|key| m.set(object, key, value, receiver, Failing::Says)) }
    isExtensible(m, object) { Flow::give(m.objects().parts(object).is_some_and(|own| own.state & CLOSED == 0)) }
    preventExtensions(m, object, flags) { m.flag(object, CLOSED | (USUAL & !whole(flags)?) << LOST_FLAGS).and(Flow::DONE) }
    inherits(m, value, prototype) { Flow::give(m.objects().chain(value).skip(1).any(|own| own == prototype)) }
    symbol(m, description) {
        let made = m.new_object(Value::Void, Kind::Symbol as i64, Value::Void);
        m.define(made, m.objects().name(Name::Description), description, HIDDEN).map(|()| Flow::Give(made))
    }

    apply(m, callee, receiver, list) { m.call(callee, receiver, &m.arguments(list)?) }
    construct(m, callee, list, target) { m.construct(Value::Void, callee, target, &m.arguments(list)?) }
    isConstructor(m, value) { Flow::give(m.is_constructor(value)) }
    kindOf(m, callee) {
        let Some(shape) = m.objects().shape(callee) else { return unfit("a function") };
        m.give_text(match shape.makes {
            _ if matches!(shape.role, Role::Base | Role::Derived) => "class",
            Makes::Result => "Function",
            Makes::Promise => "AsyncFunction",
            Makes::Generator => "GeneratorFunction",
            Makes::AsyncGenerator => "AsyncGeneratorFunction",
        })
    }
    sourceOf(m, callee) {
        let (place, source) = (m.objects().shape(callee).map(|own| own.source), &m.objects().reading().source);
        if source.syntax == Syntax::TypeScript {
            return refuse("the text of a function in TypeScript");
        }
        let text = place.and_then(|own| source.text.get(own.start as usize..own.end as usize));
        text.map(String::from).map_or(Flow::DONE, |text| m.give_text(text))
    }

    isArray(m, value) { Flow::give(m.objects().kind(value) == Some(Kind::Array)) }
    push(m, list, item) { m.items_mut(list).map(|items| items.push(item)).and(Flow::DONE) }
    slice(m, list, start, stop) {
        let items = m.list(list)?.get(whole(start)? as usize..whole(stop)? as usize).unwrap_or_default().to_vec();
        Flow::give(m.new_array(items))
    }
    splice(m, list, start, stop, new) {
        let (range, new) = (whole(start)? as usize..whole(stop)? as usize, m.list(new)?.to_vec());
        let items = m.items_mut(list)?;
        let Some(moved) = items.get(range.clone()).map(|_| items.len() - range.end + new.len()) else { return unfit("in range") };
        items.splice(range, new);
        m.spend_on_bulk(moved);
        Flow::DONE
    }
    shift(m, list) {
        let items = m.items_mut(list)?;
        Flow::give((!items.is_empty()).then(|| items.remove(0)).filter(|&item| item != Value::Unset).unwrap_or_default())
    }

    table(m) { Flow::give(m.make(Object::Map(Box::default()))) }
    lookUp(m, table, key) { Flow::give(m.table(table)?.get(&m.table_key(key)).copied().unwrap_or_default()) }
    store(m, table, key, value) {
        let key = m.table_key(key);
        m.table_mut(table).map(|table| table.insert(key, value)).and(Flow::DONE)
    }
    discard(m, table, key) {
        let key = m.table_key(key);
        m.table_mut(table).map(|table| table.shift_remove(&key)).and(Flow::DONE)
    }
    size(m, table) { Flow::give(m.table(table)?.len() as i64) }
    valueAt(m, table, index) { Flow::give(m.table(table)?.get_index(whole(index)? as usize).map_or(Value::Void, |(_, &own)| own)) }

    substring(m, text, start, stop) { m.substring(text, whole(start)?, whole(stop)?).map(Flow::Give) }
    codeAt(m, text, index) { m.code_at(text, whole(index)? as usize) }
    fromCodes(m, codes) { m.text_of_codes(codes) }
    characters(m, text) {
        let characters = Vec::from_iter(m.text(text)?.chars().map(String::from));
        let characters = characters.into_iter().map(|own| m.new_text(own)).collect::<Step<Vec<_>>>()?;
        Flow::give(m.new_array(characters))
    }
    find(m, text, wanted, start) { m.search(text, wanted, whole(start)?) }
    join(m, texts, separator) { m.join(&m.arguments(texts)?, &String::from(m.text(separator)?)) }
    repeat(m, text, count) { m.repeat(text, whole(count)? as usize) }
    toCase(m, text, is_upper) { m.give_text(if m.truth(is_upper) { m.text(text)?.to_uppercase() } else { m.text(text)?.to_lowercase() }) }
    trim(m, text, at_start, at_end) {
        let text = if m.truth(at_start) { m.text(text)?.trim_start_matches(is_space) } else { m.text(text)? };
        m.give_text(String::from(if m.truth(at_end) { text.trim_end_matches(is_space) } else { text }))
    }
    bytes(m, text) { Flow::give(m.text(text)?.len() as i64) }
    width(m, text) { Flow::give(m.text(text)?.width() as i64) }
    match(m, source, flags, text, start) { m.match_pattern(source, flags, text, whole(start)?) }

    toFixed(m, value, digits) { m.give_text(ryu_js::Buffer::new().format_to_fixed(real(value)?, whole(digits)?.clamp(0, 100) as u8)) }
    toExponential(m, value, digits) { m.give_text(exponential(real(value)?, whole(digits).ok().map(|own| own.clamp(0, 100) as usize))) }
    math(m, name, x, y) { Flow::give(number(math(m.text(name)?, real(x)?, real(y).unwrap_or_default())?)) }
    bigint(m, digits) { m.parse_bigint(digits) }
    binary(m, operator, left, right) { m.binary(Operator::ALL[whole(operator)? as usize], left, right) }

    frames(m, body) { Flow::give(m.new_frames(body)) }
    resume(m, frames, value, is_error) { m.resume(frames, if m.truth(is_error) { Err(value) } else { Ok(value) }) }
    suspend(m, value) { m.suspend(value) }

    makePromise(m, object) { m.make_promise(object) }
    isPromise(m, value) { Flow::give(m.objects().promise(value).is_some()) }
    isPlainPromise(m, value, class) { Flow::give(m.is_plain_promise(value, class)) }
    isPending(m, promise) { Flow::give(m.objects().promise(promise).is_some_and(|own| own.result.is_none())) }
    isRejected(m, promise) { Flow::give(m.objects().promise(promise).is_some_and(|own| matches!(own.result, Some(Err(_))))) }
    resultOf(m, promise) {
        let result = m.objects().promise(promise).and_then(|own| own.result);
        Flow::give(result.map_or(Value::Void, |own| own.unwrap_or_else(|reason| reason)))
    }
    reactions(m, promise) { m.reactions(promise) }
    resolve(m, promise, value, adopts) { m.resolve(promise, value, m.truth(adopts)) }
    reject(m, promise, reason) { m.reject(promise, reason) }
    unhandled(m) { m.unhandled_promises() }
    unwatch(m, promise) {
        let (future, before) = (m.future_of(promise)?, m.state.timers.len());
        m.mark_handled(future);
        Flow::give(m.state.timers.len() < before)
    }
    subscribe(m, promise, job, reaction) {
        let future = m.future_of(promise)?;
        m.record(&EVALUATE);
        m.subscribe(future, Job::call(&MICROTASK, (reaction, job, reaction, promise)));
        Flow::DONE
    }
    wait(m, promise) {
        let (future, task) = (m.future_of(promise)?, m.current());
        m.subscribe(future, Job::Resume(task));
        m.apply(&PARK, promise)
    }

    task(m, owner, work, body) {
        let origin = m.objects().parts(work).and_then(|own| m.unit_of(own.inner));
        // The module has no place, and its being left waiting is an error already.
        let is_own = m.objects().shape(work).is_some_and(|own| !own.source.is_in_library() && own.source.start < own.source.end);
        m.record(&EVALUATE);
        m.new_real_task(&CALL_JOB, owner, body, origin, is_own)
    }
    owner(m) { Flow::give(m.state.get(&OWNER, m.current())) }
    park(m, on) { m.apply(&PARK, on) }
    runNow(m, task) { m.kernel_task(task).and_then(|task| m.apply(&RUN_NOW, task)) }
    soon(m, job, work, first, second) {
        m.record(&EVALUATE);
        m.schedule(Job::call(&MICROTASK, (work, job, first, second)));
        Flow::DONE
    }
    runMicrotasks(m) { m.run_microtasks() }

    later(m, delay, timer) { m.apply(&SET_TIMER, (ticks(delay)?, timer)) }
    withdraw(m, timer) {
        timer.reference().into_iter().for_each(|timer| m.withdraw(timer));
        Flow::DONE
    }
    timersPhase(m, begins) {
        if m.truth(begins) {
            m.read_timers();
        }
        Flow::DONE
    }
    nextTimer(m, waits, matters, is_first) { m.next_timer(m.truth(waits), m.truth(matters), m.truth(is_first)) }
    isIdleMachine(m) { Flow::give(m.clock() == Clock::Exact) }
    now(m) {
        m.effects.caveats.reads_clock = true;
        m.apply(&TIME, ()).map(|_| Flow::Give(m.milliseconds()))
    }
    stamp(m) { Flow::give(if m.system.code.reads_clock { m.milliseconds() } else { Value::Int(0) }) }
    block(m, time) { m.apply(&BLOCK, ticks(time)?) }

    write(m, text) { m.text(text).map(drop).and_then(|()| m.apply(&PRINT, (Value::Void, text))) }
    choose(m, count) { m.choose(whole(count)? as usize, &PICKED, ()) }
    sampled(m) {
        m.effects.caveats.is_sample = true;
        Flow::DONE
    }
    standIn(m) {
        m.effects.caveats.shows_address = true;
        Flow::DONE
    }
    placeOfWait(m, promise) {
        let task = m.state.tasks.iter().find(|&&task| m.state.get(&OWNER, task) == promise).and_then(|&task| m.state.task(task));
        Flow::give(task.and_then(|own| own.stack.as_ref()?.own_pc(&m.system.code)).map_or(0, i64::from))
    }
    place(m) { Flow::give(m.own_place().map_or(0, i64::from)) }
    exit(m, error, cause, place) {
        m.note(Event::Fatal(cause));
        let place = whole(place).ok().filter(|&own| own > 0).map(|own| own as u32).or(m.own_place());
        m.effects.observed = place.map(|own| m.system.code.span_before(own));
        m.input = if error == Value::Void { Ok(error) } else { Err(error) };
        m.apply(&END, ())
    }

    failed(m, message) {
        m.note_here(Lapse::FailedAssertion, Some(message));
        Flow::DONE
    }
    runs(m, kind, callback) {
        let rule = match m.text(kind)? {
            "timer" => &TIMER,
            "immediate" => &IMMEDIATE,
            _ => &TICK,
        };
        m.record(rule);
        m.note(Event::Runs(callback));
        Flow::DONE
    }
    ends(m, value, is_error) {
        let event = if m.truth(is_error) { Event::Failed(value) } else { Event::Returned(value) };
        m.record(&EVALUATE);
        m.note(event);
        Flow::DONE
    }
}

/// The place of a function of the kernel in its table.
pub(crate) fn primitive(name: &str) -> Option<usize> {
    KERNEL.iter().position(|&(own, _)| own == name)
}

impl Js<'_, '_> {
    pub(super) fn call_primitive(&mut self, place: usize, arguments: &[Value]) -> Step {
        KERNEL[place].1(self, arguments)
    }

    fn own_place(&self) -> Option<u32> {
        let code = &self.system.code;
        self.top.stack.own_pc(code).filter(|&pc| !code.span_before(pc).is_in_library())
    }

    fn kernel_task(&self, task: Value) -> Step<Ref> {
        self.as_task(task).map_or_else(|| unfit("a task"), Ok)
    }

    fn table(&self, table: Value) -> Step<&Map> {
        if let Some(Object::Map(map)) = self.objects().view(table) { Ok(map) } else { unfit("a table") }
    }

    fn table_mut(&mut self, table: Value) -> Step<&mut Map> {
        if let Object::Map(map) = self.changing(table)? { Ok(map) } else { unfit("a table") }
    }

    fn table_key(&self, key: Value) -> MapKey {
        match (key, self.objects().text(key)) {
            (_, Some(text)) => MapKey::Text(text.into()),
            // As a key of its own, it would equal a number.
            (Value::Bool(_), _) => MapKey::Compound(key, Box::new(vec![MapKey::Other(key); 2])),
            _ if let Some(number) = self.objects().bigint(key) => {
                MapKey::Compound(Value::Void, Box::new(vec![MapKey::Text(number.to_string().into()); 2]))
            }
            _ => MapKey::Other(key),
        }
    }
}
