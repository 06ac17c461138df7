//! The adapters that leave items out.

use super::{DoubleEndedIterator, ExactSizeIterator, Iterator};

#[derive(Clone)]
pub struct Filter<I, F> {
    pub iter: I,
    pub keep: F,
}

impl<I: Iterator, F: FnMut(&I::Item) -> bool> Iterator for Filter<I, F> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        loop {
            let item = Iterator::next(&mut self.iter)?;
            if (self.keep)(&item) {
                return Some(item);
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0usize, Iterator::size_hint(&self.iter).1)
    }
}

impl<I: DoubleEndedIterator, F: FnMut(&I::Item) -> bool> DoubleEndedIterator for Filter<I, F> {
    fn next_back(&mut self) -> Option<I::Item> {
        loop {
            let item = DoubleEndedIterator::next_back(&mut self.iter)?;
            if (self.keep)(&item) {
                return Some(item);
            }
        }
    }
}

#[derive(Clone)]
pub struct FilterMap<I, F> {
    pub iter: I,
    pub f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> Option<B>> Iterator for FilterMap<I, F> {
    type Item = B;

    fn next(&mut self) -> Option<B> {
        loop {
            if let Some(item) = (self.f)(Iterator::next(&mut self.iter)?) {
                return Some(item);
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0usize, Iterator::size_hint(&self.iter).1)
    }
}

impl<B, I: DoubleEndedIterator, F: FnMut(I::Item) -> Option<B>> DoubleEndedIterator for FilterMap<I, F> {
    fn next_back(&mut self) -> Option<B> {
        loop {
            if let Some(item) = (self.f)(DoubleEndedIterator::next_back(&mut self.iter)?) {
                return Some(item);
            }
        }
    }
}

#[derive(Clone)]
pub struct MapWhile<I, F> {
    pub iter: I,
    pub f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> Option<B>> Iterator for MapWhile<I, F> {
    type Item = B;

    fn next(&mut self) -> Option<B> {
        (self.f)(Iterator::next(&mut self.iter)?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0usize, Iterator::size_hint(&self.iter).1)
    }
}

#[derive(Clone)]
pub struct TakeWhile<I, F> {
    pub iter: I,
    pub ended: bool,
    pub keep: F,
}

impl<I: Iterator, F: FnMut(&I::Item) -> bool> Iterator for TakeWhile<I, F> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        if self.ended {
            return None;
        }
        let item = Iterator::next(&mut self.iter)?;
        self.ended = !(self.keep)(&item);
        if self.ended { None } else { Some(item) }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        if self.ended { (0usize, Some(0usize)) } else { (0usize, Iterator::size_hint(&self.iter).1) }
    }
}

#[derive(Clone)]
pub struct SkipWhile<I, F> {
    pub iter: I,
    pub begun: bool,
    pub skip: F,
}

impl<I: Iterator, F: FnMut(&I::Item) -> bool> Iterator for SkipWhile<I, F> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        loop {
            let item = Iterator::next(&mut self.iter)?;
            if self.begun || !(self.skip)(&item) {
                self.begun = true;
                return Some(item);
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0usize, Iterator::size_hint(&self.iter).1)
    }
}

#[derive(Clone)]
pub struct Take<I> {
    pub iter: I,
    pub count: usize,
}

impl<I: Iterator> Iterator for Take<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        if self.count == 0 {
            return None;
        }
        self.count -= 1;
        Iterator::next(&mut self.iter)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (low, high) = Iterator::size_hint(&self.iter);
        let high = match high {
            Some(high) if high < self.count => high,
            _ => self.count,
        };
        (if low < high { low } else { high }, Some(high))
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Take<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        if self.count == 0 {
            return None;
        }
        let excess = Iterator::size_hint(&self.iter).0.saturating_sub(self.count);
        self.count -= 1;
        DoubleEndedIterator::nth_back(&mut self.iter, excess)
    }
}

impl<I: Iterator> ExactSizeIterator for Take<I> {}

#[derive(Clone)]
pub struct Skip<I> {
    pub iter: I,
    pub count: usize,
}

impl<I: Iterator> Iterator for Skip<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        if self.count == 0 {
            return Iterator::next(&mut self.iter);
        }
        let count = self.count;
        self.count = 0usize;
        Iterator::nth(&mut self.iter, count)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (low, high) = Iterator::size_hint(&self.iter);
        (low.saturating_sub(self.count), high.map(|high| high.saturating_sub(self.count)))
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Skip<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        if Iterator::size_hint(&self.iter).0 > self.count {
            DoubleEndedIterator::next_back(&mut self.iter)
        } else {
            None
        }
    }
}

impl<I: Iterator> ExactSizeIterator for Skip<I> {}

#[derive(Clone)]
pub struct StepBy<I> {
    pub iter: I,
    pub step: usize,
    /// How many items come before the next that it gives.
    pub gap: usize,
}

impl<I: Iterator> Iterator for StepBy<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let gap = self.gap;
        self.gap = self.step - 1;
        Iterator::nth(&mut self.iter, gap)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (low, high) = Iterator::size_hint(&self.iter);
        let given = |len: usize| len.saturating_sub(self.gap).div_ceil(self.step);
        (given(low), high.map(given))
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for StepBy<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let excess = (Iterator::size_hint(&self.iter).0 + self.step - 1 - self.gap) % self.step;
        DoubleEndedIterator::nth_back(&mut self.iter, excess)
    }
}

impl<I: Iterator> ExactSizeIterator for StepBy<I> {}
