//! The one pass of a tick that visits every meteor.
//!
//! With 100,000 of them, fetching costs as much as the sums. So this runs over plain slices, and
//! both looks a meteor up and moves it while it has it at hand.

use std::iter::zip;

use bevy::math::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

use super::broad_phase::BroadPhase;
use super::cell_set::BATCH;
use super::components::Body;
use super::space::Field;

/// Moves the bodies. `near` gets the rows of those that may be near an item of the grid, with their
/// bodies as they were.
pub(super) fn move_and_select(
    bodies: &mut [Body],
    grid: &BroadPhase,
    field: Field,
    near: &mut Vec<(usize, Body)>,
) {
    near.clear();
    let (batches, rest) = bodies.as_chunks_mut::<BATCH>();
    let (mut cells, mut starts) = ([0; BATCH], [Vec4::ZERO; BATCH / 2]);
    let mut first_row = 0;
    for batch in batches {
        let mut farthest = Vec4::ZERO;
        let notes = zip(cells.as_chunks_mut().0, starts.as_chunks_mut().0);
        for ([a, b, c, d], (cells, starts)) in zip(batch.as_chunks_mut().0, notes) {
            let (first, second) = (move_two(a, b), move_two(c, d));
            *starts = [first.from, second.from];
            *cells = grid.cells_at(*starts);
            farthest = farthest.max(first.to.abs().max(second.to.abs()));
        }
        // Hardly any cross an edge, so one test serves for the batch.
        if farthest.cmpge(field.size.xyxy() / 2.0).any() {
            batch
                .iter_mut()
                .for_each(|body| body.position = field.wrap(body.position));
        }
        near.extend(grid.occupied.select(&cells).iter().map(|row| {
            let position = Vec2::from_slice(&starts[row / 2].as_ref()[row % 2 * 2..]);
            (
                first_row + row,
                Body {
                    position,
                    ..batch[row]
                },
            )
        }));
        first_row += BATCH;
    }
    near.extend(zip(first_row.., rest.iter().copied()));
    rest.iter_mut().for_each(|body| field.carry(body));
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
