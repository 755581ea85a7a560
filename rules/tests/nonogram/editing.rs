use rand::RngExt;
use rules::nonogram::review::{ambiguity, fix};
use rules::nonogram::{Clues, Credits, Drawing, EditedDrawing, Grid, Palette, Verdict, search};
use rules::progress::Progress;
use rules::random::seeded;

use crate::{cell, picture, random_picture, solutions};

#[test]
fn the_ambiguous_cells_are_those_where_solutions_differ() {
    let mut random = seeded(8);
    let mut ambiguous_pictures = 0;
    for _ in 0..300 {
        let drawn = random_picture(&mut random, 5);
        let solutions = solutions(&Clues::of(&drawn));
        let differing: Vec<_> = drawn
            .cells()
            .filter(|&cell| solutions.iter().any(|other| other[cell] != drawn[cell]))
            .collect();
        let found = ambiguity(&drawn, &Progress::default());
        assert!(found.is_complete);
        assert_eq!(found.cells, differing);
        ambiguous_pictures += usize::from(solutions.len() > 1);
    }
    assert!(ambiguous_pictures > 20);
}

#[test]
fn a_fix_makes_the_picture_the_only_solution() {
    let mut random = seeded(9);
    let progress = Progress::default();
    assert_eq!(fix(&picture("#. .#"), &progress).unwrap().len(), 1);
    for _ in 0..25 {
        let mut drawn = Grid::from_fn(9, 11, |_| random.random_bool(0.35).into());
        let changes = fix(&drawn, &progress).unwrap();
        assert!(changes.len() <= 10, "{changes:?}");
        changes
            .into_iter()
            .for_each(|(cell, ink)| drawn[cell] = ink);
        assert_eq!(
            search::solve(&Clues::of(&drawn), &progress),
            Ok(Verdict::Unique(drawn))
        );
    }
}

#[test]
fn the_tools_draw_what_they_say() {
    let mut drawn = picture(".... .... ....");
    drawn.draw_line(cell(2, 2), cell(0, 0), 1);
    assert_eq!(drawn, picture("#... .#.. ..#."));
    drawn.flood(cell(2, 0), 1);
    assert_eq!(drawn, picture("#... ##.. ###."));
    assert_eq!(
        picture("...## ..... .....").centred(),
        picture("..... ..##. .....")
    );
    assert_eq!(drawn.mirrored(), picture("...# ..## .###"));
    assert_eq!(drawn.turned(), picture("### ##. #.. ..."));
    assert_eq!(drawn.shifted(1, -1), picture("##.# ...# #..#"));
    assert_eq!(drawn.resized(4, 2), picture("#. ## ## .."));
}

#[test]
fn a_drawing_knows_whether_it_is_saved() {
    let mut edited = EditedDrawing::new(Drawing::new(picture("#."), Palette::default()));
    edited.set(picture("## .."));
    assert!(!edited.is_saved());
    edited.undo();
    assert!(edited.is_saved() && *edited.picture() == picture("#."));
    edited.redo();
    edited.mark_saved();
    edited.set_credits(Credits::titled("Bar"));
    assert!(!edited.is_saved() && *edited.picture() == picture("## .."));
}
