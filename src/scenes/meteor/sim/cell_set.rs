//! A set of grid cells that answers for many cells at once. This is the game's hottest code, so
//! nothing in it branches on an answer.

use std::iter::zip;

/// How many cells are looked up at once: as many as a byte can number.
pub(super) const BATCH: usize = 256;
/// The most cells along a side, for the set to fit a processor's first-level cache. A cell's number
/// is its row times this, plus its column.
pub(super) const SIDE: u32 = 512;
const CELLS: u32 = SIDE * SIDE;
const ROW_WORDS: usize = SIDE as usize / 32;
const WORDS: usize = CELLS as usize / 32;

pub(super) struct CellSet {
    /// One bit for each cell.
    words: [u32; WORDS],
}

/// Places in a batch.
pub(super) struct Places {
    /// Answers are written before they are known to count, so there is room to spare.
    places: [u8; BATCH + 8],
    count: usize,
}

impl Places {
    const NONE: Self = Self {
        places: [0; _],
        count: 0,
    };

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.places[..self.count]
            .iter()
            .map(|&place| usize::from(place))
    }
}

impl Default for CellSet {
    fn default() -> Self {
        Self { words: [0; _] }
    }
}

impl CellSet {
    /// Adds each cell that is in one of the `columns` and one of the `rows`.
    pub fn insert(&mut self, columns: impl Iterator<Item = u32>, rows: impl Iterator<Item = u32>) {
        let mut pattern = [0; ROW_WORDS];
        columns.for_each(|column| pattern[word_of(column % SIDE)] |= 1 << (column % 32));
        for row in rows {
            let words = &mut self.words[word_of(row * SIDE)..][..ROW_WORDS];
            zip(words, pattern).for_each(|(word, bits)| *word |= bits);
        }
    }

    pub fn clear_rows(&mut self, count: u32) {
        self.words[..count as usize * ROW_WORDS].fill(0);
    }

    /// The places in `cells` of those that are in the set.
    pub fn select(&self, cells: &[u32; BATCH]) -> Places {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has just said that it has these instructions.
            return unsafe { self.select_by_eights(cells) };
        }
        self.select_one_by_one(cells)
    }

    fn select_one_by_one(&self, cells: &[u32; BATCH]) -> Places {
        let mut found = Places::NONE;
        for (place, &cell) in cells.iter().enumerate() {
            found.places[found.count % BATCH] = place as u8;
            found.count += (self.words[word_of(cell)] >> (cell % 32) & 1) as usize;
        }
        found
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,popcnt")]
    fn select_by_eights(&self, cells: &[u32; BATCH]) -> Places {
        use std::arch::x86_64::*;

        /// For each byte, the places of its set bits, packed one to a byte.
        static SET_BITS: [u64; 256] = {
            let (mut table, mut byte) = ([0; 256], 1_usize);
            while byte < 256 {
                table[byte] = table[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
                byte += 1;
            }
            table
        };
        let (last_word, last_bit) = (_mm256_set1_epi32(WORDS as i32 - 1), _mm256_set1_epi32(31));
        let mut found = Places::NONE;
        for (index, eight) in cells.as_chunks::<8>().0.iter().enumerate() {
            // SAFETY: `eight` fills the register, and `last_word` keeps the gather within `words`.
            let (cells, words) = unsafe {
                let cells = _mm256_loadu_si256(eight.as_ptr().cast());
                let indices = _mm256_and_si256(_mm256_srli_epi32(cells, 5), last_word);
                (
                    cells,
                    _mm256_i32gather_epi32(self.words.as_ptr().cast(), indices, 4),
                )
            };
            let signs = _mm256_sllv_epi32(words, _mm256_andnot_si256(cells, last_bit));
            let answers = _mm256_movemask_ps(_mm256_castsi256_ps(signs)) as u8;
            let places = SET_BITS[usize::from(answers)] + index as u64 * 0x0808_0808_0808_0808;
            found.places[found.count % BATCH..][..8].copy_from_slice(&places.to_le_bytes());
            found.count += answers.count_ones() as usize;
        }
        found
    }
}

/// Every cell is below `CELLS`. The remainder only lets the compiler drop the bounds check.
#[inline]
fn word_of(cell: u32) -> usize {
    (cell % CELLS / 32) as usize
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::iter::once;

    use rand::RngExt;

    use super::*;

    #[test]
    fn both_ways_select_exactly_the_cells_in_the_set() {
        let mut random = rules::random::seeded(1);
        for percent in (0..=100).step_by(2) {
            let cells = [(); BATCH].map(|()| random.random_range(0..CELLS));
            let chosen = cells.iter().filter(|_| random.random_ratio(percent, 100));
            let chosen = BTreeSet::from_iter(chosen.copied());
            let mut set = CellSet::default();
            chosen
                .iter()
                .for_each(|&cell| set.insert(once(cell % SIDE), once(cell / SIDE)));

            let expected = (0..BATCH).filter(|&place| chosen.contains(&cells[place]));
            for found in [set.select(&cells), set.select_one_by_one(&cells)] {
                assert_eq!(
                    Vec::from_iter(found.iter()),
                    Vec::from_iter(expected.clone())
                );
            }
        }
    }
}
