//! The adapters that join iterators, or remember where one is.

use super::{DoubleEndedIterator, ExactSizeIterator, IntoIterator, Iterator};
use crate::kernel;

#[derive(Clone)]
pub struct Chain<A, B> {
    pub first: Option<A>,
    pub second: Option<B>,
}

impl<A: Iterator, B: Iterator<Item = A::Item>> Iterator for Chain<A, B> {
    type Item = A::Item;

    fn next(&mut self) -> Option<A::Item> {
        if let Some(item) = front_of(&mut self.first) {
            return Some(item);
        }
        Iterator::next(self.second.as_mut()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        added(hint_of(&self.first), hint_of(&self.second))
    }
}

impl<A: DoubleEndedIterator, B: DoubleEndedIterator<Item = A::Item>> DoubleEndedIterator for Chain<A, B> {
    fn next_back(&mut self) -> Option<A::Item> {
        if let Some(item) = back_of(&mut self.second) {
            return Some(item);
        }
        DoubleEndedIterator::next_back(self.first.as_mut()?)
    }
}

#[derive(Clone)]
pub struct Flatten<I, U> {
    pub outer: Fuse<I>,
    pub front: Option<U>,
    pub back: Option<U>,
}

impl<I: Iterator, U: Iterator> Iterator for Flatten<I, U>
where
    I::Item: IntoIterator<IntoIter = U>,
{
    type Item = U::Item;

    fn next(&mut self) -> Option<U::Item> {
        loop {
            if let Some(item) = front_of(&mut self.front) {
                return Some(item);
            }
            match Iterator::next(&mut self.outer) {
                Some(inner) => self.front = Some(IntoIterator::into_iter(inner)),
                None => return front_of(&mut self.back),
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (low, high) = added(hint_of(&self.front), hint_of(&self.back));
        (low, if let Some(0) = Iterator::size_hint(&self.outer).1 { high } else { None })
    }
}

impl<I: DoubleEndedIterator, U: DoubleEndedIterator> DoubleEndedIterator for Flatten<I, U>
where
    I::Item: IntoIterator<IntoIter = U>,
{
    fn next_back(&mut self) -> Option<U::Item> {
        loop {
            if let Some(item) = back_of(&mut self.back) {
                return Some(item);
            }
            match DoubleEndedIterator::next_back(&mut self.outer) {
                Some(inner) => self.back = Some(IntoIterator::into_iter(inner)),
                None => return back_of(&mut self.front),
            }
        }
    }
}

pub fn zip<A: IntoIterator, B: IntoIterator>(left: A, right: B) -> Zip<A::IntoIter, B::IntoIter> {
    Zip { left: IntoIterator::into_iter(left), right: IntoIterator::into_iter(right) }
}

#[derive(Clone)]
pub struct Zip<A, B> {
    pub left: A,
    pub right: B,
}

impl<A: Iterator, B: Iterator> Iterator for Zip<A, B> {
    type Item = (A::Item, B::Item);

    fn next(&mut self) -> Option<(A::Item, B::Item)> {
        let left = Iterator::next(&mut self.left)?;
        let right = Iterator::next(&mut self.right)?;
        Some((left, right))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (left, right) = (Iterator::size_hint(&self.left), Iterator::size_hint(&self.right));
        let high = match (left.1, right.1) {
            (Some(one), Some(other)) => Some(if one < other { one } else { other }),
            (one, other) => one.or(other),
        };
        (if left.0 < right.0 { left.0 } else { right.0 }, high)
    }
}

impl<A: DoubleEndedIterator, B: DoubleEndedIterator> DoubleEndedIterator for Zip<A, B> {
    fn next_back(&mut self) -> Option<(A::Item, B::Item)> {
        let (left, right) = (Iterator::size_hint(&self.left).0, Iterator::size_hint(&self.right).0);
        for _ in right..left {
            DoubleEndedIterator::next_back(&mut self.left);
        }
        for _ in left..right {
            DoubleEndedIterator::next_back(&mut self.right);
        }
        Some((DoubleEndedIterator::next_back(&mut self.left)?, DoubleEndedIterator::next_back(&mut self.right)?))
    }
}

impl<A: Iterator, B: Iterator> ExactSizeIterator for Zip<A, B> {}

#[derive(Clone)]
pub struct Peekable<I, T> {
    pub iter: I,
    pub peeked: Option<Option<T>>,
}

impl<I: Iterator> Iterator for Peekable<I, I::Item> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        match kernel::replace(&mut self.peeked, None) {
            Some(item) => item,
            None => Iterator::next(&mut self.iter),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.peeked {
            Some(None) => (0usize, Some(0usize)),
            Some(_) => added((1usize, Some(1usize)), Iterator::size_hint(&self.iter)),
            None => Iterator::size_hint(&self.iter),
        }
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Peekable<I, I::Item> {
    fn next_back(&mut self) -> Option<I::Item> {
        if let Some(None) = &self.peeked {
            return None;
        }
        match DoubleEndedIterator::next_back(&mut self.iter) {
            None => self.peeked.as_mut()?.take(),
            item => item,
        }
    }
}

impl<I: Iterator> ExactSizeIterator for Peekable<I, I::Item> {}

impl<I: Iterator> Peekable<I, I::Item> {
    pub fn peek(&mut self) -> Option<&I::Item> {
        if self.peeked.is_none() {
            self.peeked = Some(Iterator::next(&mut self.iter));
        }
        self.peeked.as_ref()?.as_ref()
    }

    pub fn peek_mut(&mut self) -> Option<&I::Item> {
        self.peek()
    }

    pub fn next_if(&mut self, wanted: impl FnOnce(&I::Item) -> bool) -> Option<I::Item> {
        if wanted(self.peek()?) { Iterator::next(self) } else { None }
    }

    pub fn next_if_eq(&mut self, wanted: &I::Item) -> Option<I::Item>
    where
        I::Item: PartialEq,
    {
        self.next_if(|item| PartialEq::eq(item, wanted))
    }
}

#[derive(Clone)]
pub struct Fuse<I> {
    pub iter: I,
    pub ended: bool,
}

impl<I: Iterator> Iterator for Fuse<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let item = if self.ended { None } else { Iterator::next(&mut self.iter) };
        self.ended = item.is_none();
        item
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        if self.ended { (0usize, Some(0usize)) } else { Iterator::size_hint(&self.iter) }
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Fuse<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let item = if self.ended { None } else { DoubleEndedIterator::next_back(&mut self.iter) };
        self.ended = item.is_none();
        item
    }
}

#[derive(Clone)]
pub struct Cycle<I> {
    pub original: I,
    pub iter: I,
}

impl<I: Iterator + Clone> Iterator for Cycle<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        if let Some(item) = Iterator::next(&mut self.iter) {
            return Some(item);
        }
        self.iter = Clone::clone(&self.original);
        Iterator::next(&mut self.iter)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match Iterator::size_hint(&self.original) {
            (0, Some(0)) => (0usize, Some(0usize)),
            (0, _) => (0usize, None),
            _ => (usize::MAX, None),
        }
    }
}

/// The next item of an iterator that is dropped when it ends.
fn front_of<I: Iterator>(slot: &mut Option<I>) -> Option<I::Item> {
    let item = Iterator::next(slot.as_mut()?);
    if item.is_none() {
        *slot = None;
    }
    item
}

fn back_of<I: DoubleEndedIterator>(slot: &mut Option<I>) -> Option<I::Item> {
    let item = DoubleEndedIterator::next_back(slot.as_mut()?);
    if item.is_none() {
        *slot = None;
    }
    item
}

fn hint_of<I: Iterator>(slot: &Option<I>) -> (usize, Option<usize>) {
    if let Some(iter) = slot { Iterator::size_hint(iter) } else { (0usize, Some(0usize)) }
}

fn added(one: (usize, Option<usize>), other: (usize, Option<usize>)) -> (usize, Option<usize>) {
    let high = if let (Some(one), Some(other)) = (one.1, other.1) { one.checked_add(other) } else { None };
    (one.0.saturating_add(other.0), high)
}
