//! The adapters that give one item for each of another iterator's.

use super::{DoubleEndedIterator, ExactSizeIterator, Iterator};

#[derive(Clone)]
pub struct Map<I, F> {
    pub iter: I,
    pub f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> B> Iterator for Map<I, F> {
    type Item = B;

    fn next(&mut self) -> Option<B> {
        let item = Iterator::next(&mut self.iter)?;
        Some((self.f)(item))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        Iterator::size_hint(&self.iter)
    }
}

impl<B, I: DoubleEndedIterator, F: FnMut(I::Item) -> B> DoubleEndedIterator for Map<I, F> {
    fn next_back(&mut self) -> Option<B> {
        let item = DoubleEndedIterator::next_back(&mut self.iter)?;
        Some((self.f)(item))
    }
}

impl<B, I: Iterator, F: FnMut(I::Item) -> B> ExactSizeIterator for Map<I, F> {}

#[derive(Clone)]
pub struct Enumerate<I> {
    pub iter: I,
    pub count: usize,
}

impl<I: Iterator> Iterator for Enumerate<I> {
    type Item = (usize, I::Item);

    fn next(&mut self) -> Option<(usize, I::Item)> {
        let item = Iterator::next(&mut self.iter)?;
        self.count += 1;
        Some((self.count - 1, item))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        Iterator::size_hint(&self.iter)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Enumerate<I> {
    fn next_back(&mut self) -> Option<(usize, I::Item)> {
        let item = DoubleEndedIterator::next_back(&mut self.iter)?;
        Some((self.count + Iterator::size_hint(&self.iter).0, item))
    }
}

impl<I: Iterator> ExactSizeIterator for Enumerate<I> {}

#[derive(Clone)]
pub struct Rev<I> {
    pub iter: I,
}

impl<I: DoubleEndedIterator> Iterator for Rev<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        DoubleEndedIterator::next_back(&mut self.iter)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        Iterator::size_hint(&self.iter)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Rev<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        Iterator::next(&mut self.iter)
    }
}

impl<I: DoubleEndedIterator> ExactSizeIterator for Rev<I> {}
