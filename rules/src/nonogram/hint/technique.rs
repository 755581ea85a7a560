//! The ways to make progress in one line, as a person would explain them.

use serde::{Deserialize, Serialize};

use crate::nonogram::clues::{Run, shortest_fit};
use crate::nonogram::game::Mark;
use crate::nonogram::grid::{Cell, Line};
use crate::nonogram::ink::{EMPTY, MAX_INKS, Options, Palette};
use crate::nonogram::line::Placements;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    pub technique: Technique,
    /// The line to look at.
    pub line: Line,
    /// The run of that line's clue that the reason is about.
    pub run: Option<usize>,
    /// Why, in words that do not give the cells away.
    pub reason: String,
    /// The marks that follow. For mistakes, blanks.
    pub marks: Vec<(Cell, Mark)>,
}

/// In the order in which hints offer them: the easiest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Technique {
    Mistake,
    EmptyLine,
    ExactFit,
    FinishedLine,
    LastCells,
    Overlap,
    FinishedRun,
    NarrowGap,
    Anchor,
    OutOfReach,
    EveryWay,
    SharedColour,
    Elimination,
    LookAhead,
    Reveal,
}

impl Technique {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mistake => "A mistake first",
            Self::EmptyLine => "Empty line",
            Self::ExactFit => "Exact fit",
            Self::FinishedLine => "Finished line",
            Self::LastCells => "Last cells",
            Self::Overlap => "Overlap",
            Self::FinishedRun => "Finished run",
            Self::NarrowGap => "Narrow gap",
            Self::Anchor => "Anchored run",
            Self::OutOfReach => "Out of reach",
            Self::EveryWay => "Every way agrees",
            Self::SharedColour => "Colours in common",
            Self::Elimination => "Ruling out colours",
            Self::LookAhead => "Look ahead",
            Self::Reveal => "A free cell",
        }
    }
}

/// The easiest step that decides a cell of this line, if any does.
pub fn easiest_step(
    line: Line,
    clue: &[Run],
    cells: &[Options],
    palette: &Palette,
) -> Option<Hint> {
    let placements = Placements::of(clue, cells).filter(|placements| placements.add_to(cells))?;
    let view = LineView {
        line,
        clue,
        cells,
        placements,
        palette,
    };
    (view.whole_line())
        .or_else(|| view.overlap())
        .or_else(|| view.finished_run())
        .or_else(|| view.narrow_gap())
        .or_else(|| view.anchor())
        .or_else(|| view.out_of_reach())
        .or_else(|| view.every_way())
}

struct LineView<'a> {
    line: Line,
    clue: &'a [Run],
    cells: &'a [Options],
    placements: Placements,
    palette: &'a Palette,
}

impl LineView<'_> {
    /// The steps that only take counting, and finish the line.
    fn whole_line(&self) -> Option<Hint> {
        let Self {
            line, clue, cells, ..
        } = *self;
        let open = cells.iter().filter(|cell| cell.decided().is_none()).count();
        let filled = cells.iter().filter(|cell| !cell.allows(EMPTY)).count();
        let missing = clue.iter().map(|run| run.length).sum::<usize>() - filled;
        let is_crossed = |cell: &&Options| cell.decided() == Some(EMPTY);
        let crossed_ends = cells.iter().take_while(is_crossed).count()
            + cells.iter().rev().take_while(is_crossed).count();
        let needed = shortest_fit(clue);

        let (technique, reason) = if clue.is_empty() {
            (
                Technique::EmptyLine,
                format!("The clue of {line} is 0, so none of its cells is filled."),
            )
        } else if missing == 0 {
            (
                Technique::FinishedLine,
                format!("Every run of {line} is in place, so its other cells are empty."),
            )
        } else if needed + crossed_ends == cells.len() {
            let subject = match clue {
                [run] => format!("The {} in {line} takes", self.number(*run)),
                _ if self.palette.count() > 1 => format!(
                    "With a gap only between two of one colour, the runs of {line} take {needed} cells, which is"
                ),
                _ => format!(
                    "With one gap between each two, the runs of {line} take {needed} cells, which is"
                ),
            };
            let room = if crossed_ends == 0 {
                "the whole line"
            } else {
                "all the room that the crosses leave"
            };
            (
                Technique::ExactFit,
                format!("{subject} {room}, so there is only one way to lay the clue."),
            )
        } else if missing == open {
            let reason = format!(
                "The clue of {line} needs {missing} more filled, and the line has just {missing} left open."
            );
            (Technique::LastCells, reason)
        } else {
            return None;
        };
        self.step(technique, None, 0..cells.len(), reason)
    }

    /// A run whose two extreme places share cells, going by the crosses alone.
    fn overlap(&self) -> Option<Hint> {
        let crosses: Vec<_> = self
            .cells
            .iter()
            .map(|&cell| match cell.decided() {
                Some(EMPTY) => cell,
                _ => Options::up_to(MAX_INKS as u8),
            })
            .collect();
        let loose = Placements::of(self.clue, &crosses)?;
        self.best_run(|run| {
            let (name, (earliest, latest)) = (self.run_name(run), loose.starts[run]);
            let (start, end) = self.ends();
            let reason = match earliest == latest {
                true => format!("The crosses leave {name} only one place where it fits."),
                false => format!(
                    "Push {name} as far {start} as the crosses and other runs allow, then as far \
                     {end}: the cells that it covers both times must be filled."
                ),
            } + self.touching_note();
            self.step(
                Technique::Overlap,
                Some(run),
                latest..earliest + self.clue[run].length,
                reason,
            )
        })
    }

    fn finished_run(&self) -> Option<Hint> {
        self.best_run(|run| {
            if !self.placements.is_met(run, self.clue, self.cells) {
                return None;
            }
            let (name, start) = (self.run_name(run), self.placements.starts[run].0);
            let reason = match self.palette.count() {
                1 => format!("You have all of {name}, so it cannot grow: a cell that touches either end is empty."),
                _ => format!("You have all of {name}, so it cannot grow. Beside it comes a gap, unless the next run has another colour and can touch it."),
            };
            let with_ends = start.saturating_sub(1)..(start + self.clue[run].length + 1).min(self.cells.len());
            self.step(Technique::FinishedRun, Some(run), with_ends, reason)
        })
    }

    /// A gap between crosses that is shorter than every run that is not yet in place.
    fn narrow_gap(&self) -> Option<Hint> {
        let unmet =
            (0..self.clue.len()).filter(|&run| !self.placements.is_met(run, self.clue, self.cells));
        let shortest = unmet.map(|run| self.clue[run].length).min()?;
        let mut narrow = Vec::new();
        let mut start = 0;
        for gap in self.cells.split(|cell| cell.decided() == Some(EMPTY)) {
            if gap.len() < shortest {
                narrow.extend(start..start + gap.len());
            }
            start += gap.len() + 1;
        }
        let reason = format!(
            "The shortest run still to place in {} is a {shortest}, so any gap narrower than that is empty.",
            self.line
        );
        self.step(Technique::NarrowGap, None, narrow, reason)
    }

    /// An overlap that the filled cells bring about.
    fn anchor(&self) -> Option<Hint> {
        self.best_run(|run| {
            let (name, (earliest, latest)) = (self.run_name(run), self.placements.starts[run]);
            let reason = match latest - earliest {
                0 => format!("The cells that you have filled leave {name} only one place."),
                play => format!(
                    "The cells that you have filled hold {name} so that it can slide by only \
                     {play}: the cells that it covers at both extremes must be filled."
                ),
            };
            self.step(
                Technique::Anchor,
                Some(run),
                latest..earliest + self.clue[run].length,
                reason,
            )
        })
    }

    fn out_of_reach(&self) -> Option<Hint> {
        let mut reached = vec![false; self.cells.len()];
        for (&(earliest, latest), run) in self.placements.starts.iter().zip(self.clue) {
            reached[earliest..latest + run.length].fill(true);
        }
        let (start, end) = self.ends();
        let reason = format!(
            "Slide each run of {} as far {start} and {end} as your marks allow: a cell that none of them reaches is empty.",
            self.line
        );
        let unreached = (0..reached.len()).filter(|&position| !reached[position]);
        self.step(Technique::OutOfReach, None, unreached, reason)
    }

    fn every_way(&self) -> Option<Hint> {
        let reason = format!(
            "Ask which runs each filled stretch and each gap of {} could hold: whichever way they \
             fall, some cells come out the same.",
            self.line
        );
        self.step(Technique::EveryWay, None, 0..self.cells.len(), reason)
    }

    fn best_run(&self, step: impl Fn(usize) -> Option<Hint>) -> Option<Hint> {
        let runs = 0..self.clue.len();
        runs.rev()
            .filter_map(step)
            .max_by_key(|hint| hint.marks.len())
    }

    /// A hint that gives the open cells among `positions`, if there are any. The values come from
    /// the exact solver, so no explanation can lead to a wrong mark.
    fn step(
        &self,
        technique: Technique,
        run: Option<usize>,
        positions: impl IntoIterator<Item = usize>,
        reason: String,
    ) -> Option<Hint> {
        let open = positions
            .into_iter()
            .filter(|&position| self.cells[position].decided().is_none());
        let mark = |position| {
            Some((
                self.line.cell(position),
                Mark::of(self.placements.cells[position].decided()?),
            ))
        };
        let marks: Vec<_> = open.filter_map(mark).collect();
        (!marks.is_empty()).then_some(Hint {
            technique,
            line: self.line,
            run,
            reason,
            marks,
        })
    }

    /// `the 3 in row 2`, or `the second 3 in row 2` where the clue has several.
    fn run_name(&self, run: usize) -> String {
        let count = |runs: &[Run]| {
            runs.iter()
                .filter(|&&other| other == self.clue[run])
                .count()
        };
        let which = match (count(&self.clue[..run]), count(&self.clue[run + 1..])) {
            (0, 0) => "",
            (0, _) => "first ",
            (1, _) => "second ",
            (2, _) => "third ",
            (_, 0) => "last ",
            _ => "highlighted ",
        };
        format!(
            "the {which}{} in {}",
            self.number(self.clue[run]),
            self.line
        )
    }

    /// `3`, or in colour `red 3`.
    fn number(&self, run: Run) -> String {
        match self.palette.count() {
            1 => run.length.to_string(),
            _ => format!("{} {}", self.palette.name(run.ink), run.length),
        }
    }

    fn touching_note(&self) -> &'static str {
        match self.clue.windows(2).any(|pair| pair[0].ink != pair[1].ink) {
            true => " Runs of different colours need no gap.",
            false => "",
        }
    }

    fn ends(&self) -> (&'static str, &'static str) {
        match self.line {
            Line::Row(_) => ("left", "right"),
            Line::Column(_) => ("up", "down"),
        }
    }
}
