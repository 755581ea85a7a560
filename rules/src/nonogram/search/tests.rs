//! The later stages on their own. Puzzles small enough to check rarely get as far as them.

use std::collections::{HashMap, HashSet};

use rand::RngExt;

use super::sat::{Formula, Literal, Outcome, Solver};
use super::*;
use crate::nonogram::grid::{Cell, Grid};
use crate::random;

#[test]
fn clause_learning_and_backtracking_agree_without_probing() {
    let mut random = random::seeded(1);
    let progress = Progress::default();
    let mut seen = HashMap::<_, usize>::new();
    for round in 0..4000 {
        let inks = [1, 1, 1, 2, 3][round % 5];
        let density = if inks == 1 { 0.38 } else { 0.3 };
        let ink = |_| u8::from(random.random_bool(density)) * random.random_range(1..=inks);
        let mut clues = Clues::of(&Grid::from_fn(10, 11, ink));
        clues.rows.swap(0, round % 2);
        let Ok(mut board) = Board::<1>::new(&clues, &progress) else {
            continue;
        };
        let Ok(Some((formula, encoding))) = Encoding::of(&mut board) else {
            panic!("a small, consistent board has an encoding");
        };
        let was_open = !board.is_complete();
        let expected = solve(&clues, &progress).unwrap().word();
        for verdict in [
            learn::search(formula, &encoding, &progress),
            backtrack::search(&mut board),
        ] {
            let verdict = verdict.unwrap();
            assert_eq!(verdict.word(), expected, "{clues:?}");
            assert!(
                verdict
                    .solution()
                    .is_none_or(|picture| clues.are_met_by(picture))
            );
        }
        *seen.entry(expected).or_default() += usize::from(was_open);
    }
    assert!(
        seen.len() == 3 && seen.values().all(|&count| count > 50),
        "{seen:?}"
    );
}

/// Every way to give each pigeon a hole of its own. There is a conflict at every turn, so learnt
/// clauses pile up and are forgotten.
fn assignments(pigeons: usize, holes: usize) -> usize {
    let mut formula = Formula::default();
    let seats = Grid::from_fn(pigeons, holes, |_| formula.new_variable());
    for seat in seats.cells() {
        let in_line =
            |other: &Cell| seat < *other && (other.row == seat.row || other.column == seat.column);
        for other in seats.cells().filter(in_line) {
            formula.add([!seats[seat], !seats[other], Literal::FALSE]);
        }
    }
    for pigeon in seats.values().chunks(holes) {
        let seated = pigeon.iter().fold(Literal::FALSE, |earlier, &here| {
            let by_now = formula.new_variable();
            formula.add([!by_now, earlier, here]);
            formula.add([by_now, !earlier, Literal::FALSE]);
            formula.add([by_now, !here, Literal::FALSE]);
            by_now
        });
        formula.add([seated, Literal::FALSE, Literal::FALSE]);
    }

    let mut solver = Solver::new(formula);
    let mut found = HashSet::new();
    loop {
        match solver.search(2, &Progress::default()).unwrap() {
            Outcome::Satisfied => {
                assert!(found.insert(seats.map(|seat| solver.value(seat))));
                solver.exclude_solution();
            }
            Outcome::Impossible => return found.len(),
            Outcome::Undecided => {}
        }
    }
}

#[test]
fn the_clause_solver_finds_every_solution_once() {
    assert_eq!(assignments(1, 1), 1);
    assert_eq!(assignments(7, 7), 5040);
    assert_eq!(assignments(8, 7), 0);
}
