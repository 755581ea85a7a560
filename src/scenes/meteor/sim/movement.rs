//! Moves the bodies.
//!
//! With 100,000 meteors, fetching them costs as much as the arithmetic. So the pass runs over
//! plain slices, and looks each one up in the broad phase as it moves it.

use std::iter::zip;

use bevy::math::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

use super::broad_phase::BroadPhase;
use super::cell_set::BATCH;
use super::components::Body;
use super::space::Field;

/// Calls `near` with the row of each body that is in the grid's cells, and that body before the move.
pub(super) fn move_bodies(
    bodies: &mut [Body],
    grid: &BroadPhase,
    (field, wraps): (Field, bool),
    mut near: impl FnMut(usize, Body),
) {
    let (batches, rest) = bodies.as_chunks_mut::<BATCH>();
    let (mut cells, mut starts) = ([0; BATCH], [Vec4::ZERO; BATCH / 2]);
    let edges = field.size.xyxy() / 2.0;
    let mut first_row = 0;
    for batch in batches {
        // One bit for each four bodies, set if any of them has left the field.
        let mut outside = 0_u64;
        let notes = zip(cells.as_chunks_mut().0, starts.as_chunks_mut().0);
        for ([a, b, c, d], (cells, starts)) in zip(batch.as_chunks_mut().0, notes) {
            let (first, second) = (move_two(a, b), move_two(c, d));
            *starts = [first.from, second.from];
            *cells = grid.cells_at(*starts);
            let is_outside = first.to.abs().max(second.to.abs()).cmpge(edges).any();
            outside = outside << 1 | u64::from(is_outside);
        }
        while wraps && outside != 0 {
            let four = &mut batch[BATCH - 4 - 4 * outside.trailing_zeros() as usize..][..4];
            for body in four {
                body.position = field.wrap(body.position);
            }
            outside &= outside - 1;
        }
        for row in grid.occupied.select(&cells).iter() {
            let mut body = batch[row];
            body.position = Vec2::from_slice(&starts[row / 2].as_ref()[row % 2 * 2..]);
            near(first_row + row, body);
        }
        first_row += BATCH;
    }
    for (row, body) in zip(first_row.., rest) {
        near(row, *body);
        body.position += body.velocity;
        if wraps {
            body.position = field.wrap(body.position);
        }
    }
}

/// Two positions share each vector register.
struct TwoMoves {
    from: Vec4,
    to: Vec4,
}

#[inline]
fn move_two(a: &mut Body, b: &mut Body) -> TwoMoves {
    let from = Vec4::from((a.position, b.position));
    let to = from + Vec4::from((a.velocity, b.velocity));
    (a.position, b.position) = (to.xy(), to.zw());
    TwoMoves { from, to }
}
