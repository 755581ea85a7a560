//! A pattern database: how many moves of their own a pattern's tiles need to get home.
//!
//! It knows where the gap is, so a move changes a distance by exactly one. The lowest bit of a
//! distance therefore alternates, and storing the next bit is enough to tell one up from one
//! down: 17 MB for the 140 million states of seven tiles on 4x4. (Clausecker and Reinefeld call
//! this a zero-aware database.)

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::layout::Layout;
use crate::parallel::on_every_core;
use crate::progress::Stopped;

/// How many zones a thread takes at a time.
const CHUNK: usize = 256;

pub fn byte_count(layout: &Layout) -> usize {
    layout.zones.len() * layout.words * 8
}

/// The byte that holds a state's bit.
#[inline]
pub fn byte_of(layout: &Layout, zone: usize, order: u16) -> usize {
    zone * layout.words * 8 + usize::from(order / 8)
}

/// The distance of a state next to one at `distance`, given the state's byte.
#[inline]
pub fn next_distance(distance: u8, byte: u8, order: u16) -> u8 {
    let further = distance.wrapping_add(1);
    let is_nearer = ((byte >> (order % 8)) ^ (further >> 1)) & 1;
    further.wrapping_sub(2 * is_nearer)
}

/// A state's whole distance, found by walking home.
pub fn distance(layout: &Layout, bits: &[u8], home: usize, mut zone: usize, mut order: u16) -> u8 {
    let is_odd = (zone < layout.first_odd) != (home < layout.first_odd);
    let stored = (bits[byte_of(layout, zone, order)] >> (order % 8)) & 1;
    let low_bits = 2 * stored + u8::from(is_odd);
    for walked in 0..u8::MAX {
        let here = low_bits.wrapping_sub(walked);
        let mut around = layout.links(zone).map(|link| {
            let order = layout.reorder(link.slots)[usize::from(order)];
            (link.zone, order)
        });
        let nearer = around.find(|&(zone, order)| {
            next_distance(here, bits[byte_of(layout, zone, order)], order) == here.wrapping_sub(1)
        });
        match nearer {
            Some(state) => (zone, order) = state,
            None => return walked,
        }
    }
    u8::MAX
}

/// Fills the zeroed `bits` by breadth-first search from the zone `home`. Reports its share done.
pub fn build(
    layout: &Layout,
    home: usize,
    bits: &mut [u8],
    report: impl Fn(f32) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    let (zones, words) = (layout.zones.len(), layout.words);
    // Sets of states, with `words` words for each zone's orders.
    let mut seen = vec![0; zones * words];
    let mut frontier = vec![0; zones * words];
    (seen[home * words], frontier[home * words]) = (1, 1);
    let (bits, _) = bits.as_chunks_mut();

    let mut total = 1;
    for depth in 1_usize.. {
        // One half of the zones is written while the other is read, so threads share no state.
        let (even, odd) = frontier.split_at_mut(layout.first_odd * words);
        let (next, first, last, first_of_last) = if (home < layout.first_odd) == (depth % 2 == 0) {
            (even, 0, &*odd, layout.first_odd)
        } else {
            (odd, layout.first_odd, &*even, 0)
        };
        let by_zone = seen.chunks_mut(words).zip(bits.chunks_mut(words));
        let mut work: Vec<_> = (first..)
            .zip(next.chunks_mut(words))
            .zip(by_zone.skip(first))
            .collect();
        let last = |zone: usize| &last[(zone - first_of_last) * words..][..words];
        let chunks = Mutex::new(work.chunks_mut(CHUNK));
        let found = AtomicUsize::new(0);
        on_every_core(|| {
            while let Some(chunk) = chunks.lock().ok().and_then(|mut chunks| chunks.next()) {
                for ((zone, next), (seen, bits)) in chunk {
                    reach(layout, *zone, last, next);
                    found.fetch_add(keep_new(next, seen, bits, depth), Relaxed);
                }
            }
        });
        match found.into_inner() {
            0 => break,
            found => total += found,
        }
        report(total as f32 / (zones * layout.orders) as f32)?;
    }
    Ok(())
}

/// Makes `reached` the orders of `zone` that lie one move from the frontier.
fn reach<'a>(
    layout: &Layout,
    zone: usize,
    frontier: impl Fn(usize) -> &'a [u64],
    reached: &mut [u64],
) {
    reached.fill(0);
    for link in layout.links(zone) {
        let (here, there) = link.slots;
        let words = frontier(link.zone);
        if here == there {
            for (reached, word) in reached.iter_mut().zip(words) {
                *reached |= word;
            }
            continue;
        }
        let reorder = layout.reorder((there, here));
        for (index, mut word) in words.iter().copied().enumerate() {
            while word != 0 {
                let order = usize::from(reorder[index * 64 + word.trailing_zeros() as usize]);
                reached[order / 64] |= 1 << (order % 64);
                word &= word - 1;
            }
        }
    }
}

/// Drops from `reached` what was seen before, stores the depth of the rest, and counts them.
fn keep_new(reached: &mut [u64], seen: &mut [u64], bits: &mut [[u8; 8]], depth: usize) -> usize {
    for (reached, seen) in reached.iter_mut().zip(seen) {
        *reached &= !*seen;
        *seen |= *reached;
    }
    if depth & 2 != 0 {
        for (bytes, word) in bits.iter_mut().zip(reached.iter()) {
            *bytes = (u64::from_le_bytes(*bytes) | word).to_le_bytes();
        }
    }
    reached.iter().map(|word| word.count_ones() as usize).sum()
}
