//! A set of positions along a line, a bit each.

use std::array;
use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

/// Position 0 is the lowest bit of the first word. `<<` moves positions up, and `>>` down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    pub fn only(position: usize) -> Self {
        let mut bits = Self::NONE;
        bits.insert(position);
        bits
    }

    /// The positions `0..end`.
    pub fn below(end: usize) -> Self {
        !(!Self::NONE << end)
    }

    pub fn contains(&self, position: usize) -> bool {
        self.0[position / 64] >> (position % 64) & 1 == 1
    }

    pub fn insert(&mut self, position: usize) {
        self.0[position / 64] |= 1 << (position % 64);
    }

    pub fn remove(&mut self, position: usize) {
        self.0[position / 64] &= !(1 << (position % 64));
    }

    /// From the lowest up.
    pub fn positions(mut self) -> impl Iterator<Item = usize> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let word = self.0[index];
            self.0[index] &= word - 1;
            Some(index * 64 + word.trailing_zeros() as usize)
        })
    }

    /// Spreads each position upwards for as long as `path`, which must contain it, is unbroken.
    pub fn flood_up(self, path: Self) -> Self {
        let mut carry = 0;
        Self(array::from_fn(|index| {
            flood_word(self.0[index], path.0[index], &mut carry)
        }))
    }

    /// Like [`Bits::flood_up`], downwards.
    pub fn flood_down(mut self, path: Self) -> Self {
        let mut carry = 0;
        for (word, path) in self.0.iter_mut().zip(path.0).rev() {
            *word = flood_word(word.reverse_bits(), path.reverse_bits(), &mut carry).reverse_bits();
        }
        self
    }

    /// The positions at which `length` members in a row begin.
    pub fn starts_of_runs(mut self, length: usize) -> Self {
        for step in doubling_steps(length) {
            self = self & (self >> step);
        }
        self
    }

    /// The positions covered by runs of `length` that begin at the members.
    pub fn runs_from_starts(mut self, length: usize) -> Self {
        for step in doubling_steps(length) {
            self = self | (self << step);
        }
        self
    }

    /// 0 for an index out of range, as one that wrapped below zero is.
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

/// Adding a seed to a run of ones sends a carry to the run's end, flipping each bit on the way.
fn flood_word(seeds: u64, path: u64, carry: &mut u64) -> u64 {
    let seeds = seeds | (*carry & path);
    let flooded = (path.wrapping_add(seeds) ^ path) & path | seeds;
    *carry = flooded >> 63;
    flooded
}

/// The steps that grow a span of 1 to `length`, each at most doubling it.
fn doubling_steps(length: usize) -> impl Iterator<Item = usize> {
    let mut span = 1;
    std::iter::from_fn(move || {
        let step = span.min(length - span);
        span += step;
        (step > 0).then_some(step)
    })
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

impl<const WORDS: usize> Shl<usize> for Bits<WORDS> {
    type Output = Self;

    fn shl(self, distance: usize) -> Self {
        Self(array::from_fn(|index| {
            let source = index.wrapping_sub(distance / 64);
            let pair = join(self.word(source), self.word(source.wrapping_sub(1)));
            (pair << (distance % 64) >> 64) as u64
        }))
    }
}

impl<const WORDS: usize> Shr<usize> for Bits<WORDS> {
    type Output = Self;

    fn shr(self, distance: usize) -> Self {
        Self(array::from_fn(|index| {
            let source = index + distance / 64;
            (join(self.word(source + 1), self.word(source)) >> (distance % 64)) as u64
        }))
    }
}

fn join(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}
