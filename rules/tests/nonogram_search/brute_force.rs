//! Small puzzles, against counts that share no code with the solver.

use std::collections::HashMap;

use rand::RngExt;
use rules::nonogram::{Cell, Clue, Clues, Grid, runs};
use rules::random;

use crate::{noise, verdict};

fn word(solutions: usize) -> &'static str {
    ["none", "unique", "multiple"][solutions.min(2)]
}

/// Tries every pattern for each row in turn, as long as each column so far begins its clue.
struct Counter<'a> {
    clues: &'a Clues,
    patterns: &'a HashMap<Clue, Vec<u32>>,
    rows: Vec<u32>,
}

impl Counter<'_> {
    /// Stops counting at two or more.
    fn count(&mut self) -> usize {
        let (height, width) = (self.clues.height(), self.clues.width());
        let Some(clue) = self.clues.rows.get(self.rows.len()) else {
            let filled = |cell: Cell| (self.rows[cell.row] >> cell.column & 1) as u8;
            return usize::from(self.clues.are_met_by(&Grid::from_fn(height, width, filled)));
        };
        let mut found = 0;
        for &pattern in &self.patterns[clue] {
            self.rows.push(pattern);
            if found < 2 && (0..width).all(|column| self.begins_its_clue(column)) {
                found += self.count();
            }
            self.rows.pop();
        }
        found
    }

    fn begins_its_clue(&self, column: usize) -> bool {
        let mut clue = self.clues.columns[column].iter().map(|run| run.length);
        // The cells that the current run still needs; 0 when it needs its closing gap.
        let mut needed = None;
        for filled in self.rows.iter().map(|row| row >> column & 1 == 1) {
            needed = match (needed, filled) {
                (None | Some(0), false) => None,
                (Some(cells @ 1..), true) => Some(cells - 1),
                (None, true) if let Some(run) = clue.next() => Some(run - 1),
                _ => return false,
            };
        }
        let room = needed.unwrap_or(0) + clue.map(|run| run + 1).sum::<usize>();
        room <= self.clues.height() - self.rows.len() + usize::from(needed.is_none())
    }
}

fn patterns_by_clue(width: usize) -> HashMap<Clue, Vec<u32>> {
    let mut patterns = HashMap::<_, Vec<_>>::new();
    for pattern in 0..1 << width {
        let clue = runs((0..width).map(|column| (pattern >> column & 1) as u8));
        patterns.entry(clue).or_default().push(pattern);
    }
    patterns
}

#[test]
fn every_picture_of_four_by_four() {
    let mut solutions = HashMap::<_, usize>::new();
    for bits in 0..1 << 16 {
        let picture = Grid::from_fn(4, 4, |cell| {
            (bits >> (cell.row * 4 + cell.column) & 1) as u8
        });
        *solutions.entry(Clues::of(&picture)).or_default() += 1;
    }
    for (clues, count) in solutions {
        assert_eq!(verdict(&clues), word(count), "{clues:?}");
    }
}

#[test]
fn seeded_clues_with_swapped_lines_and_given_cells() {
    let mut random = random::seeded(3);
    let patterns: Vec<_> = (0..=9).map(patterns_by_clue).collect();
    let mut seen = HashMap::<_, usize>::new();
    for _ in 0..3000 {
        let (height, width) = (random.random_range(1..=9), random.random_range(1..=9));
        let density = random.random_range(0.2..0.6);
        let mut clues = Clues::of(&noise(height, width, density, &mut random));
        if random.random_bool(0.4) {
            clues.rows.swap(0, random.random_range(0..height));
        }
        while random.random_bool(0.25) {
            let (row, column) = (
                random.random_range(0..height),
                random.random_range(0..width),
            );
            clues
                .givens
                .push((Cell { row, column }, random.random::<bool>().into()));
        }
        let mut counter = Counter {
            clues: &clues,
            patterns: &patterns[width],
            rows: Vec::new(),
        };
        let expected = word(counter.count());
        assert_eq!(verdict(&clues), expected, "{clues:?}");
        *seen.entry(expected).or_default() += 1;
    }
    assert!(
        seen.len() == 3 && seen.values().all(|&count| count > 300),
        "{seen:?}"
    );
}

#[test]
fn puzzles_that_need_clause_learning() {
    let mut random = random::seeded(4);
    for _ in 0..40 {
        let picture = noise(20, 22, 0.35, &mut random);
        let mut clues = Clues::of(&picture);
        let word = verdict(&clues);
        assert_ne!(word, "none");
        // A verdict holds however the puzzle is turned, though the search goes quite another way.
        std::mem::swap(&mut clues.rows, &mut clues.columns);
        assert_eq!(verdict(&clues), word);
    }
}
