//! What one clue says about one line.

/// A cell as far as it is known: filled, empty, or not yet decided.
pub type Known = Option<bool>;

/// What all the ways to lay a clue along a line have in common.
pub struct Placements {
    /// Each cell, decided if every way agrees on it.
    pub cells: Vec<Known>,
    /// Where each run can start at the earliest and at the latest.
    pub starts: Vec<(usize, usize)>,
}

impl Placements {
    /// `None` if the clue cannot be laid over these cells.
    ///
    /// Packed to the left, each run has a first possible start; a way of laying the clue shifts
    /// each run by at least as much as the run before it. Two tables over (run, shift) say whether
    /// the line can be completed before that point and after it.
    pub fn of(clue: &[usize], cells: &[Known]) -> Option<Self> {
        // Each run takes the gap after it too, so the line gets one empty cell past its end.
        let packed: usize = clue.iter().map(|run| run + 1).sum();
        let shifts = (cells.len() + 2)
            .checked_sub(packed)
            .filter(|&shifts| shifts > 0)?;
        let may_be_empty = |position: usize| cells.get(position) != Some(&Some(true));
        let mut room = vec![0; cells.len() + 1];
        for position in (0..cells.len()).rev() {
            if cells[position] != Some(false) {
                room[position] = room[position + 1] + 1;
            }
        }
        let fits =
            |start: usize, length: usize| room[start] >= length && may_be_empty(start + length);

        // An imaginary last run, shifted as far as it can go, stands for the end of the line.
        let mut before = vec![false; (clue.len() + 1) * shifts];
        let mut first_start = 0;
        for run in 0..=clue.len() {
            for shift in 0..shifts {
                let (index, start) = (run * shifts + shift, first_start + shift);
                let follows_a_run = match run.checked_sub(1) {
                    Some(last) => {
                        before[index - shifts] && fits(start - clue[last] - 1, clue[last])
                    }
                    None => shift == 0,
                };
                before[index] =
                    follows_a_run || (shift > 0 && before[index - 1] && may_be_empty(start - 1));
            }
            first_start += clue.get(run).map_or(0, |length| length + 1);
        }
        if before.last() != Some(&true) {
            return None;
        }

        let mut can_fill = vec![false; cells.len()];
        let mut can_empty = vec![false; cells.len() + 1];
        let mut starts = vec![(usize::MAX, 0); clue.len()];
        // Holds the next run's row of the second table, and is overwritten with this run's.
        let mut after = vec![false; shifts + 1];
        for run in (0..=clue.len()).rev() {
            let length = clue.get(run).copied();
            first_start -= length.map_or(0, |length| length + 1);
            for shift in (0..shifts).rev() {
                let start = first_start + shift;
                let starts_here = length.map_or(shift == shifts - 1, |length| {
                    after[shift] && fits(start, length)
                });
                after[shift] = starts_here || (after[shift + 1] && may_be_empty(start));
                if !(before[run * shifts + shift] && after[shift]) {
                    continue;
                }
                if let Some(gap) = start.checked_sub(1) {
                    can_empty[gap] = true;
                }
                if let Some(length) = length.filter(|_| starts_here) {
                    let (earliest, latest) = &mut starts[run];
                    can_fill[start..(start + length).min(*earliest)].fill(true);
                    (*earliest, *latest) = (start, start.max(*latest));
                }
            }
        }
        let decide = |(fill, empty): (bool, bool)| (fill != empty).then_some(fill);
        let cells = can_fill.into_iter().zip(can_empty).map(decide).collect();
        Some(Self { cells, starts })
    }

    /// Whether a run has only one place left, and `cells` has it filled in.
    pub fn is_met(&self, run: usize, clue: &[usize], cells: &[Known]) -> bool {
        let (earliest, latest) = self.starts[run];
        earliest == latest
            && cells[earliest..][..clue[run]]
                .iter()
                .all(|&cell| cell == Some(true))
    }
}
