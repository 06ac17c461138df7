//! What the machine gives the libraries. No function here has a body of its own.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::pin::Pin;
use std::task::{Context, Poll};

/// A reference that any number may hold, and write through. What it leads to is never dropped, unless by [`take`].
/// To the machine it is a plain reference, so it must not be cloned, compared or formatted by a method.
pub struct Shared<T: ?Sized>(PhantomData<T>);

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Shared<T> {}

impl<T: ?Sized> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        given()
    }
}

impl<T: ?Sized> DerefMut for Shared<T> {
    fn deref_mut(&mut self) -> &mut T {
        given()
    }
}

/// A value of any type, for a field that holds several. [`cast`] makes one, and takes it back.
pub struct Erased;

/// A type, or the lack of one where the file does not say.
#[derive(Clone, Copy)]
pub struct Type;

/// A field of this type is given the type `T`, whenever its struct meets an annotation that says what that is.
pub struct Witness<T>(PhantomData<T>);

/// One of the machine's tasks.
#[derive(Clone, Copy)]
pub struct Task;

/// What threads block at. It opens once.
#[derive(Clone, Copy)]
pub struct Gate;

/// A timer of the machine's.
#[derive(Clone, Copy)]
pub struct Timer;

/// The pattern of a branch of `select!`.
#[derive(Clone, Copy)]
pub struct Pattern;

fn given<T>() -> T {
    unreachable!("only the machine calls the kernel")
}

macro_rules! kernel {
    ($($(#[doc = $doc:literal])* fn $name:ident $(<$($generic:ident $(: ?$sized:ident)?),*>)?
        ($($parameter:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        $(#[doc = $doc])*
        pub fn $name $(<$($generic $(: ?$sized)?),*>)? ($(_: $type),*) $(-> $result)? { given() }
    )*};
}

/// The same reference, to write through. It costs nothing.
pub fn open<'a, T: ?Sized>(_: Shared<T>) -> &'a mut T {
    given()
}

/// A reference to an item of a `Vec`, an array or a slice. The index must be in range.
pub fn item<'a, L: ?Sized, T>(_: &L, _index: usize) -> &'a mut T {
    given()
}

/// A slice of a `Vec`, an array or a slice. The bounds must be in range.
pub fn slice<'a, L: ?Sized, T>(_: &L, _start: usize, _end: usize) -> &'a mut [T] {
    given()
}

/// What a `Pin` of a reference or of a box leads to.
pub fn unpin<T: ?Sized>(_: Pin<&mut T>) -> &mut T {
    given()
}

/// The same reference, to write through, and for as long as is wanted. It costs nothing.
pub fn unlock<'a, T: ?Sized>(_: &T) -> &'a mut T {
    given()
}

// Values and places.
kernel! {
    /// Ends the answer, with "`what` is not modelled" and the advice, which may be empty.
    fn refuse(what: &str, advice: &str) -> !;
    /// The same value, as rustc is to see it. It costs nothing.
    fn cast<A, B>(value: A) -> B;
    fn share<T>(value: T) -> Shared<T>;
    /// Whether two references lead to one place.
    fn same<A: ?Sized>(one: &A, other: &A) -> bool;
    /// Moves a value out of a place, which then holds nothing, and has nothing to drop.
    fn take<T>(place: &mut T) -> T;
    /// Writes to a place, and gives what it held.
    fn replace<T>(place: &mut T, value: T) -> T;
    /// Writes to a place that holds nothing.
    fn put<T>(place: &mut T, value: T);
    fn forget<T>(value: T);
    /// A copy of a value of a type that is `Copy`.
    fn copy<T>(place: &T) -> T;
    /// True only if no value of this one's type has a `Drop` in it, other than that of a plain container.
    fn is_inert<T: ?Sized>(value: &T) -> bool;
    /// Calls a function, and catches its panic.
    fn catch<F, T>(body: F) -> Result<T, Box<dyn Any + Send>>;
    /// Starts a panic that `audit` reports, with this message. The payload is a `&'static str` or a `String`.
    fn panic(payload: Box<dyn Any + Send>, message: &str) -> !;
    /// Goes on with one that was caught.
    fn resume(payload: Box<dyn Any + Send>) -> !;
    fn is_panicking() -> bool;
    /// Ends the process at once, in an error unless the cause is empty.
    fn exit(cause: &str) -> !;
    /// Any number below this. Other threads may run before it is given.
    fn choose(count: usize) -> usize;
    /// Says that a random choice has left some values out.
    fn sampled();
    /// Says that something is being written which differs from run to run, such as an address or a task's id.
    fn stand_in();
    /// Appends to standard output.
    fn write(text: &str);
    /// Whether standard output goes nowhere, and the program cannot hold its lock, so that no other thread could tell when it is written.
    fn is_muted() -> bool;
    /// Says that the program holds the lock on standard output while its own code runs.
    fn keeps_console();
}

// Types, and what `derive` and tuples need. A function may use its own or its `impl`'s type parameters as types here.
kernel! {
    /// The type `T`, which must be given as `named::<T>()`.
    fn named<T: ?Sized>() -> Type;
    fn type_of<T: ?Sized>(value: &T) -> Type;
    fn is_known(ty: Type) -> bool;
    /// Its name with no path or arguments: `Vec`, `u8`, `str`, `dyn`, `&`, `()` for any tuple, `[]` for an array or a
    /// slice, and `{integer}` or `{float}` for a number whose type the file does not state.
    fn type_name(ty: Type) -> &'static str;
    /// One of its arguments, or of a tuple's parts.
    fn argument(ty: Type, index: usize) -> Type;
    fn argument_count(ty: Type) -> usize;
    /// Whether a value is of a type, whatever its arguments.
    fn is_a<T: ?Sized>(value: &T, ty: Type) -> bool;
    /// Whether a value's type has an implementation of a trait with this name.
    fn implements<T: ?Sized>(value: &T, name: &str) -> bool;
    fn witness<T>() -> Witness<T>;
    fn witnessed<T>(witness: &Witness<T>) -> Type;
    /// `Default::default()` of a type. Of an unknown one it is a value that the next annotation decides.
    fn default_of<T>(ty: Type) -> T;
    /// `From::from(value)` of a type, which is the value itself if it has that type. Likewise for an unknown one.
    fn convert<A, B>(value: A, ty: Type) -> B;
    /// The name of a value's struct or variant.
    fn variant_name<T: ?Sized>(value: &T) -> &'static str;
    fn variant_index<T: ?Sized>(value: &T) -> usize;
    /// The name of a field, which is empty in a tuple or a tuple struct.
    fn field_name<T: ?Sized>(value: &T, index: usize) -> &'static str;
    /// A value of the same variant, or a tuple or an array, with these fields.
    fn rebuild<T, F>(like: &T, fields: Vec<F>) -> T;
    /// The declared types of the fields of a struct, or the parts of a tuple, or one for each item of an array.
    fn field_types(ty: Type) -> Vec<Type>;
    /// The struct, tuple or array with these fields, or an enum's `#[default]` variant.
    fn build<T, F>(ty: Type, fields: Vec<F>) -> T;
    fn fits<T>(value: &T, pattern: Pattern) -> bool;
}

// Lists. A `Vec` is its items, and so are an array and a tuple. `len` and `item` also see the fields of any struct.
kernel! {
    fn len<L: ?Sized>(list: &L) -> usize;
    fn push<T>(list: &mut Vec<T>, item: T);
    fn insert<T>(list: &mut Vec<T>, index: usize, item: T);
    fn remove<T>(list: &mut Vec<T>, index: usize) -> T;
    /// Moves these items to a new `Vec`.
    fn cut<T>(list: &mut Vec<T>, start: usize, end: usize) -> Vec<T>;
    /// The `Vec` of an array's items, or of a tuple's.
    fn to_vec<A, T>(array: A) -> Vec<T>;
    fn to_tuple<T, A>(items: Vec<T>) -> A;
}

// Numbers, characters and text. A `&str` is a value by itself. These look through any references to their operands.
kernel! {
    /// Calls the method of this name in Rust's own library, with the first of a tuple as its receiver.
    /// `src/tower/rust/plain` lists those that there are. A panic of the method's is the program's.
    fn plain<A, R>(method: &str, operands: A) -> R;
    /// The number of a type that a text is, or else the name of the `IntErrorKind`. A float's is `Empty` or `Invalid`.
    fn parse<T>(text: &str, ty: Type, radix: u32) -> Result<T, &'static str>;
    /// An integer as one of a type, if it fits.
    fn narrow<A, B>(number: A, ty: Type) -> Option<B>;
    /// `number as ty`.
    fn as_type<A, B>(number: A, ty: Type) -> B;
    /// A number, a `bool`, a `char` or a `str`, with no padding. The style is empty, `?`, `x`, `X`, `o`, `b` or `e`.
    fn show<T: ?Sized>(value: &T, style: &str, precision: Option<usize>) -> &'static str;
    fn concat(one: &str, other: &str) -> &'static str;
}

// Futures.
kernel! {
    /// Polls any future where it is.
    fn poll<F: ?Sized, T>(future: &mut F, cx: &mut Context<'_>) -> Poll<T>;
    /// The same, for a runtime that polls a task's outermost future.
    fn poll_task<F: ?Sized, T>(future: &mut F, cx: &mut Context<'_>) -> Poll<T>;
    /// Whether the search lets a task with a thread of its own pass over a wait: every future is only ever awaited.
    fn is_hasty() -> bool;
    /// Whether the program has a future of its own that could tell how often it is polled.
    fn counts_polls() -> bool;
}

// Tasks and threads. A library's code is atomic, except where one of these lets other threads in.
kernel! {
    /// Lets other threads in. Call it once before each operation on what they share.
    fn turn();
    /// Says that other threads have just been let in, so that the next turn is needless. Call it only where all that has
    /// been done since could as well be done later. To wake anything, or to set or withdraw a timer, takes it back.
    fn had_turn();
    /// Whether the program can ask for a task to be stopped.
    fn can_abort() -> bool;
    /// Whether it can, or can reach [`looks_at_ending`].
    fn sees_endings() -> bool;
    /// Says that the program tells whether a task has ended, without waiting for that.
    fn looks_at_ending();
    /// The same as [`turn`], and timers may fire too, even if there is no other thread.
    fn look_at_timers();
    /// Whether another thread is running or ready.
    fn others_run() -> bool;
    /// A task that will call `body`, which must not panic. Traces name it after `work`, a future or a closure.
    fn task<W: ?Sized, F>(work: &W, body: F) -> Task;
    /// Says that a task is one of a pool's, which [`wake`] gives a thread.
    fn in_pool(task: Task);
    /// Gives a parked or new task of a pool a thread.
    fn wake(task: Task);
    /// Runs a parked or new task on this thread, until it parks or ends.
    fn run_now(task: Task);
    /// Suspends the running task. Other threads may run before it goes on.
    fn park();
    /// Runs a new task to its end on a thread of its own. It must never park.
    fn start_thread(task: Task);
    /// The running task. On a timer's thread it is none of the program's.
    fn current() -> Task;
    /// The task at the bottom of this thread: the main thread's, a thread's, or a pool's. None on a timer's thread.
    fn thread() -> Option<Task>;
    fn is_same_task(one: Task, other: Task) -> bool;
    /// What a task keeps for a library, under a number: 0 for `std`, 1 for tokio, 2 for futures and 3 for smol.
    fn local<T>(task: Task, key: usize) -> Option<Shared<T>>;
    fn set_local<T>(task: Task, key: usize, value: Option<Shared<T>>);
    fn gate() -> Gate;
    fn open_gate(gate: Gate);
    /// Blocks this thread until a gate is open. Other threads may run, even if it is.
    fn block_at(gate: Gate);
    /// Blocks this thread for so many nanoseconds.
    fn block_for(nanos: u128);
}

// Time, in nanoseconds. The machine rounds a delay up to a microsecond, and one of a thousand years never ends.
kernel! {
    /// Calls `job`, which must not panic, on a thread of its own once the time has passed. Timers of one delay keep their order.
    fn set_timer<F>(nanos: u128, job: F) -> Timer;
    /// The same for a deadline that was fixed earlier, and is at most this far away. On a busy machine it may be past.
    fn set_deadline<F>(nanos: u128, job: F) -> Timer;
    /// Does nothing if it has fired.
    fn withdraw(timer: Timer);
    /// On the exact clock, how long a timer has left. None on the others, and if it has fired.
    fn time_left(timer: Timer) -> Option<u128>;
    /// Whether there is just one timer, and nothing could tell if it fired now.
    fn may_fire_at_once() -> bool;
    fn is_idle_machine() -> bool;
    /// Reads the clock. A program that can reach this has the clock in its states, and a caveat once it calls it.
    fn now() -> u128;
    /// The same if the program can reach [`now`], with no caveat, and otherwise 0.
    fn stamp() -> u128;
}

// What traces and findings are told. None of it changes a state.
kernel! {
    /// The running task is about to be pending, or to block, on an object. The kind is `lock`, `semaphore`, `senders`
    /// (for room), `receivers` (for an item), `notifier`, `event`, `barrier`, `future` (a oneshot) or `nothing`.
    fn waits_at<T: ?Sized>(kind: &str, object: &T);
    /// The same, for the end of a task or a thread.
    fn waits_for(task: Task);
    /// The same, for time to pass.
    fn waits_for_time();
    fn acquired<T: ?Sized>(lock: &T);
    fn released<T: ?Sized>(lock: &T);
    /// A waiter joins the line for a lock or for permits, is handed them, or leaves without them.
    fn lines_up<T: ?Sized, W>(lock: &T, waiter: &W);
    fn hands_to<W>(waiter: &W);
    fn gives_up<W>(waiter: &W);
    /// An item has been put into a channel.
    fn sent();
    /// An item has been taken from a channel, where it cannot be had again.
    fn received();
    /// The program has asked for a task to be stopped.
    fn cancels(task: Task);
    /// A task is about to be stopped unasked: because its handle is dropped, or else because its runtime ends.
    fn dooms(task: Task, by_drop: bool);
    /// The running task's future has given this.
    fn returns<T>(value: &T);
    /// It has panicked, or else been dropped.
    fn fails(by_panic: bool);
}
