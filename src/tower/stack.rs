//! Stacks of frames. A running task, a suspended one, a coroutine and a continuation each are one.

use smallvec::SmallVec;

use super::{Operands, Rule, Value};

/// What remains to be done, innermost last.
#[derive(Clone, Debug, Default)]
pub struct Stack {
    pub(crate) frames: Vec<Frame>,
    pub(crate) values: Vec<Value>,
    /// The value or error on its way to the top frame.
    pub(crate) input: Option<Result<Value, Value>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub work: Work,
    /// Where its values start.
    pub base: u32,
    /// Where the slots of the innermost function start.
    pub slots: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Work {
    /// Run the program from this instruction.
    Code(u32),
    /// Apply a rule to the frame's values.
    Rule(&'static Rule),
}

impl Stack {
    /// A stack that applies one rule.
    pub fn of(rule: &'static Rule, operands: impl Operands) -> Self {
        let mut stack = Self::default();
        stack.push(rule, operands);
        stack
    }

    /// Adds a frame that applies a rule.
    pub fn push(&mut self, rule: &'static Rule, operands: impl Operands) {
        self.open(Work::Rule(rule), 0);
        operands.put(&mut self.values);
    }

    /// Adds a frame that owns the last `count` values, and uses the slots of the frame below.
    pub(crate) fn open(&mut self, work: Work, count: usize) {
        let slots = self.frames.last().map_or(0, |below| below.slots);
        self.frames.push(Frame { work, base: (self.values.len() - count) as u32, slots });
    }

    /// Removes the top frame, and gives its values.
    pub(crate) fn close(&mut self) -> SmallVec<[Value; 4]> {
        let base = self.frames.pop().map_or(0, |frame| frame.base as usize);
        let values = SmallVec::from_slice(&self.values[base..]);
        self.values.truncate(base);
        values
    }

    /// Has an error raised in the top frame when it goes on.
    pub fn raise(&mut self, error: Value) {
        self.input = Some(Err(error));
    }

    /// Puts another stack on top of this one. Its input goes on to its own top frame.
    pub fn append(&mut self, above: &Stack) {
        let offset = self.values.len() as u32;
        let moved = above.frames.iter().map(|f| Frame { base: f.base + offset, slots: f.slots + offset, ..*f });
        self.frames.extend(moved);
        self.values.extend_from_slice(&above.values);
        self.input = above.input;
    }

    /// Takes off the frames from this index up.
    pub(crate) fn split_off(&mut self, index: usize) -> Stack {
        let offset = self.frames.get(index).map_or(self.values.len() as u32, |frame| frame.base);
        let moved = |f: Frame| Frame { base: f.base - offset, slots: f.slots.saturating_sub(offset), ..f };
        let frames = self.frames.drain(index..).map(moved).collect();
        Stack { frames, values: self.values.split_off(offset as usize), input: None }
    }

    pub(crate) fn values_of(&self, index: usize) -> &[Value] {
        let end = self.frames.get(index + 1).map_or(self.values.len(), |above| above.base as usize);
        &self.values[self.frames[index].base as usize..end]
    }

    /// The frames that apply rules, with their operands, innermost first.
    pub fn rules(&self) -> impl Iterator<Item = (&'static Rule, &[Value])> {
        self.frames.iter().enumerate().rev().filter_map(|(index, frame)| match frame.work {
            Work::Rule(rule) => Some((rule, self.values_of(index))),
            Work::Code(_) => None,
        })
    }

    /// The first of [`Self::rules`]: those that come before the program's code goes on.
    pub fn innermost_rules(&self) -> impl Iterator<Item = (&'static Rule, &[Value])> {
        self.rules().take(self.frames.iter().rev().take_while(|frame| matches!(frame.work, Work::Rule(_))).count())
    }

    /// The next instruction of the innermost frame that runs the program.
    pub(crate) fn pc(&self) -> Option<u32> {
        self.frames.iter().rev().find_map(|frame| if let Work::Code(pc) = frame.work { Some(pc) } else { None })
    }
}
