//! Sets of squares, a bit each.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

/// A square's place in reading order, holes left out.
pub type Node = u32;

/// A set of nodes below `64 * W`. With one word it compiles to plain `u64` arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    /// The remainder changes nothing for a node in range, and spares a bounds check.
    #[inline]
    fn place(node: Node) -> (usize, u64) {
        (node as usize / 64 % W, 1 << (node % 64))
    }

    #[inline]
    pub fn insert(&mut self, node: Node) {
        let (word, bit) = Self::place(node);
        self.0[word] |= bit;
    }

    #[inline]
    pub fn remove(&mut self, node: Node) {
        let (word, bit) = Self::place(node);
        self.0[word] &= !bit;
    }

    #[inline]
    pub fn without(mut self, node: Node) -> Self {
        self.remove(node);
        self
    }

    #[inline]
    pub fn contains(&self, node: Node) -> bool {
        let (word, bit) = Self::place(node);
        self.0[word] & bit != 0
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Whether it has two members or more. Quicker than counting them.
    #[inline]
    pub fn has_several(mut self) -> bool {
        self.pop();
        !self.is_empty()
    }

    /// Takes out the least member.
    #[inline]
    pub fn pop(&mut self) -> Option<Node> {
        let index = self.0.iter().position(|&word| word != 0)?;
        let word = self.0[index];
        self.0[index] = word & (word - 1);
        Some(index as Node * 64 + word.trailing_zeros())
    }

    /// The greatest member that is less than `node`.
    #[inline]
    pub fn before(&self, node: Node) -> Option<Node> {
        let (mut index, bit) = Self::place(node);
        let mut word = self.0[index] & (bit - 1);
        while word == 0 {
            index = index.checked_sub(1)?;
            word = self.0[index];
        }
        Some(index as Node * 64 + word.ilog2())
    }

    /// The least member that is greater than `node`.
    #[inline]
    pub fn after(&self, node: Node) -> Option<Node> {
        let (mut index, bit) = Self::place(node);
        let mut word = self.0[index] & !(bit | (bit - 1));
        while word == 0 {
            index += 1;
            word = *self.0.get(index)?;
        }
        Some(index as Node * 64 + word.trailing_zeros())
    }

    /// Its members in rising order.
    #[inline]
    pub fn nodes(mut self) -> impl Iterator<Item = Node> {
        std::iter::from_fn(move || self.pop())
    }
}

impl<const W: usize> FromIterator<Node> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = Node>>(nodes: I) -> Self {
        let mut bits = Self::EMPTY;
        nodes.into_iter().for_each(|node| bits.insert(node));
        bits
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> Sub for Bits<W> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_span_words() {
        let bits: Bits<4> = [255, 0, 64, 63].into_iter().collect();
        assert_eq!(bits.nodes().collect::<Vec<_>>(), [0, 63, 64, 255]);
        let low: Bits<4> = (0..64).collect();
        assert!((bits - low).has_several() && (bits & low).len() == 2);
        assert!(!Bits::<4>::from_iter([200]).has_several());
    }
}
