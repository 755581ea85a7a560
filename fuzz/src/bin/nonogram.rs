//! Nonograms: every format, plain and in colour.

#![no_main]

use std::path::{Path, PathBuf};

use pentacade_fuzz::{assert_all_sound, assert_sound, pick};
use rules::nonogram::{self, Format, Game, Puzzle, search};
use rules::progress::Progress;
use rules::text;

/// Larger puzzles are read, but cost too much to write and play on every run.
const MOST_CELLS_USED: usize = 400;
const MOST_CELLS_SOLVED: usize = 36;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (source, path) = (text::decode(bytes), name(*pick(&Format::ALL, bytes)));
    match nonogram::read(&path, bytes) {
        Ok(reading) => assert_usable(&reading.puzzle),
        Err(problem) => {
            assert_sound(&problem, &source);
            assert_all_sound(&nonogram::check(&path, bytes), &source);
        }
    }
});

fn name(format: Format) -> PathBuf {
    Path::new("puzzle").with_extension(format.extension())
}

fn assert_usable(puzzle: &Puzzle) {
    let Puzzle { clues, picture, .. } = puzzle;
    let sides = 1..=nonogram::MAX_SIDE;
    assert!(sides.contains(&clues.height()) && sides.contains(&clues.width()));
    assert!(picture.iter().all(|picture| clues.are_met_by(picture)));
    let cells = clues.height() * clues.width();
    if cells <= MOST_CELLS_USED {
        for format in Format::ALL {
            assert_survives(puzzle, format);
        }
        assert!(Game::new(clues.clone()).percent() <= 100);
    }
    if cells <= MOST_CELLS_SOLVED {
        match search::solve(clues, &Progress::default())
            .unwrap()
            .solution()
        {
            Some(solution) => assert!(clues.are_met_by(solution)),
            None => assert_eq!(*picture, None),
        }
    }
}

/// Each format must give back all that it has a place for.
fn assert_survives(puzzle: &Puzzle, format: Format) {
    let Some(written) = format.write(puzzle) else {
        return;
    };
    // Others number only the inks that are used.
    if puzzle.palette.count() > 1
        && puzzle.clues.inks_used().iter().count() < puzzle.palette.inks.len()
    {
        return;
    }
    let again = nonogram::read(&name(format), written.as_bytes())
        .expect(&written)
        .puzzle;
    assert_eq!(again.clues.rows, puzzle.clues.rows, "{written}");
    assert_eq!(again.clues.columns, puzzle.clues.columns, "{written}");
    if format == Format::Pattern {
        assert_eq!(again.clues.givens, puzzle.clues.givens, "{written}");
    }
    if matches!(format, Format::Txt | Format::Non | Format::Webpbn) {
        assert_eq!(again.picture, puzzle.picture, "{written}");
    }
    if format.holds_colour() {
        // In a grid file, a comma at the end of a comment is taken for a spreadsheet's padding.
        let names = |puzzle: &Puzzle| {
            [&puzzle.credits.title, &puzzle.credits.author]
                .map(|name| name.trim_end_matches([',', ';', ' ']).to_owned())
        };
        assert_eq!(names(&again), names(puzzle), "{written}");
    }
}
