//! The moves that led to each board of a beam, in little memory: a board carries its latest moves
//! itself, and hands them in whenever it has no room for more.

use crate::slider::moves::Move;

/// How many moves fit in [`Trail::latest`].
const STRETCH: usize = 16;

#[derive(Clone, Copy, Default)]
pub struct Trail {
    /// Two bits a move, the last lowest.
    latest: u32,
    /// The index in [`Trails`] of the moves before those.
    earlier: u32,
}

impl Trail {
    /// With one more move, given by its index in [`Move::ALL`].
    pub fn then(self, way: usize) -> Self {
        let latest = self.latest << 2 | way as u32;
        Self { latest, ..self }
    }
}

#[derive(Default)]
pub struct Trails(Vec<Trail>);

impl Trails {
    /// Call this before adding to trails of `length` moves.
    pub fn make_room<'a>(&mut self, trails: impl Iterator<Item = &'a mut Trail>, length: usize) {
        if length.is_multiple_of(STRETCH) {
            for trail in trails {
                self.0.push(*trail);
                trail.earlier = self.0.len() as u32 - 1;
            }
        }
    }

    pub fn moves(&self, mut trail: Trail, length: usize) -> Vec<Move> {
        let mut moves = Vec::with_capacity(length);
        for index in (0..length).rev() {
            moves.push(Move::ALL[trail.latest as usize % 4]);
            trail.latest >>= 2;
            if index.is_multiple_of(STRETCH) {
                trail = self.0[trail.earlier as usize];
            }
        }
        moves.reverse();
        moves
    }
}
