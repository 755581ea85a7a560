//! Help for a player who is stuck: mistakes, and the easiest next step with its reason.

mod elimination;
mod technique;

use std::time::Duration;

use super::clues::{Clues, Verdict};
use super::game::Mark;
use super::grid::{Cell, Grid, Line};
use super::ink::{EMPTY, Ink, Options, Palette};
use super::logic::Logic;
use super::puzzle::Puzzle;
use super::search;
use crate::progress::{Progress, Stopped};
pub use technique::{Hint, Technique};

/// How long to go on looking for a shorter contradiction once there is one.
const COMPARING_EFFORT: usize = 50_000;
/// How long to look for one at all, before simply giving a cell.
const LOOK_AHEAD_TIME: Duration = Duration::from_secs(3);

/// The marks that stand between the player and a solution; `None` if the clues have no solution.
///
/// `picture` is any solution, if one is known. Where a puzzle has several, marks that fit any one
/// of them are right.
pub fn mistakes(
    clues: &Clues,
    picture: Option<&Grid>,
    marks: &Grid<Mark>,
    progress: &Progress,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let solution = nearest_solution(clues, picture, marks, progress)?;
    Ok(solution.map(|solution| disagreements(marks, &solution)))
}

/// The easiest next step from the player's own marks, or their mistakes if they hold any. `None`
/// if the clues have no solution or nothing is left to decide.
pub fn hint(
    puzzle: &Puzzle,
    marks: &Grid<Mark>,
    progress: &Progress,
) -> Result<Option<Hint>, Stopped> {
    let (clues, palette) = (&puzzle.clues, &puzzle.palette);
    let Some(solution) = nearest_solution(clues, puzzle.picture.as_ref(), marks, progress)? else {
        return Ok(None);
    };
    if let Some(hint) = about_mistakes(&disagreements(marks, &solution)) {
        return Ok(Some(hint));
    }
    let open = clues.inks_used() | Options::only(EMPTY) | Options::only(1);
    let known = marks.map(|mark| mark.options(open));
    let mut steps = Vec::new();
    for line in clues.lines() {
        progress.check()?;
        let cells: Vec<_> = known.line(line).collect();
        steps.extend(technique::easiest_step(
            line,
            clues.clue(line),
            &cells,
            palette,
        ));
    }
    // Among steps of one kind, the one that gives most is the easiest to see.
    let easiest = steps
        .into_iter()
        .min_by_key(|step| (step.technique, usize::MAX - step.marks.len()));
    if easiest.is_some() {
        return Ok(easiest);
    }
    if let Some(hint) = elimination::first_step(clues, palette, &known, progress)? {
        return Ok(Some(hint));
    }
    let timed = progress.with_timeout(LOOK_AHEAD_TIME);
    let contradiction = shortest_contradiction(clues, palette, &known, &timed);
    progress.check()?;
    Ok(contradiction.or_else(|| given_cell(&known, &solution)))
}

/// A solution that agrees with the marks if any does, and otherwise one that leaves no mark
/// wrong that it could as well have made right.
fn nearest_solution(
    clues: &Clues,
    picture: Option<&Grid>,
    marks: &Grid<Mark>,
    progress: &Progress,
) -> Result<Option<Grid>, Stopped> {
    if let Some(picture) = picture.filter(|picture| disagreements(marks, picture).is_empty()) {
        return Ok(Some(picture.clone()));
    }
    let solve_keeping = |is_kept: &dyn Fn(Cell, Ink) -> bool| {
        let mut clues = clues.clone();
        let marked = marks
            .cells()
            .filter_map(|cell| Some((cell, marks[cell].claim()?)));
        clues
            .givens
            .extend(marked.filter(|&(cell, ink)| is_kept(cell, ink)));
        search::solve(&clues, progress).map(|verdict| verdict.solution().cloned())
    };
    if let Some(solution) = solve_keeping(&|_, _| true)? {
        return Ok(Some(solution));
    }
    let mut solution = match search::solve(clues, progress)? {
        Verdict::Multiple(solution, _) => solution,
        verdict => return Ok(verdict.solution().cloned()),
    };
    for doubted in disagreements(marks, &solution) {
        if let Some(better) = solve_keeping(&|cell, ink| cell == doubted || solution[cell] == ink)?
        {
            solution = better;
        }
    }
    Ok(Some(solution))
}

fn disagreements(marks: &Grid<Mark>, solution: &Grid) -> Vec<Cell> {
    marks
        .cells()
        .filter(|&cell| marks[cell].claim().is_some_and(|ink| ink != solution[cell]))
        .collect()
}

fn about_mistakes(mistakes: &[Cell]) -> Option<Hint> {
    let line = Line::Row(mistakes.first()?.row);
    let reason = match mistakes.len() {
        1 => format!(
            "There is a mistake in {line}, and whatever you deduce from it may be wrong too."
        ),
        count => format!(
            "The grid holds {count} mistakes, the first in {line}. Put them right before you go on."
        ),
    };
    let marks = mistakes.iter().map(|&cell| (cell, Mark::Blank)).collect();
    Some(Hint {
        technique: Technique::Mistake,
        line,
        run: None,
        reason,
        marks,
    })
}

fn shortest_contradiction(
    clues: &Clues,
    palette: &Palette,
    known: &Grid<Options>,
    progress: &Progress,
) -> Option<Hint> {
    let mut logic = Logic::from_known(clues, known.clone());
    logic.settle(progress).ok()?;
    let mut found = Vec::new();
    for cell in logic.undecided() {
        // Only where ruling out one option leaves another is there a mark to make.
        if logic.known[cell].iter().count() > 2 {
            continue;
        }
        match logic.try_cell(cell, progress) {
            Ok(contradiction) => found.extend(contradiction),
            Err(Stopped) => break,
        }
        if !found.is_empty() && logic.effort > COMPARING_EFFORT {
            break;
        }
    }
    let shortest = found
        .into_iter()
        .min_by_key(|contradiction| contradiction.effort)?;
    let (row, column) = (
        Line::Row(shortest.cell.row),
        Line::Column(shortest.cell.column),
    );
    let supposed = match shortest.supposed {
        1 if palette.count() == 1 => "filled".to_owned(),
        ink => palette.name(ink),
    };
    let other = logic.known[shortest.cell]
        .without(shortest.supposed)
        .decided()?;
    Some(Hint {
        technique: Technique::LookAhead,
        line: shortest.broken,
        run: None,
        reason: format!(
            "No single line gives more, but suppose the cell at {row}, {column} were {supposed}: \
             following the lines from there leaves no way to meet the clue of {}.",
            shortest.broken
        ),
        marks: vec![(shortest.cell, Mark::of(other))],
    })
}

fn given_cell(known: &Grid<Options>, solution: &Grid) -> Option<Hint> {
    let cell = known
        .cells()
        .find(|&cell| known[cell].decided().is_none() && solution[cell] != EMPTY)?;
    let line = Line::Row(cell.row);
    Some(Hint {
        technique: Technique::Reveal,
        line,
        run: None,
        reason: format!(
            "No line gives more, and no single trial settles a cell: there is either a choice of \
             solutions or a long search ahead. One solution fills a cell in {line}."
        ),
        marks: vec![(cell, Mark::Filled(solution[cell]))],
    })
}
