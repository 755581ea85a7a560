//! Strokes so heavy that the editor keeps the old board in place of a list of changes.

use rules::maze::*;

use crate::generated;

fn original() -> Maze {
    generated(Algorithm::Kruskal, 301, 301, 1)
}

#[test]
fn a_huge_paste_lands_where_asked_and_is_one_step_of_undo() {
    let piece = generated(Algorithm::Prim, 301, 301, 2);
    let mut editor = Editor::new(original());
    editor.take_changed();
    editor.paste(&piece, Spot::new(2, 5));
    editor.end_stroke();

    let (before, changed) = (original(), editor.take_changed().unwrap());
    for spot in before.area().spots() {
        let expected = match (spot.row().checked_sub(2), spot.col().checked_sub(5)) {
            (Some(row), Some(col)) => piece.get(Spot::new(row, col)),
            _ => before.get(spot),
        };
        assert_eq!(editor.maze().get(spot), expected, "{spot}");
        assert!(expected == before.get(spot) || changed.contains(spot));
    }
    let pasted = editor.maze().clone();
    editor.undo();
    assert!(**editor.maze() == before && editor.is_saved());
    editor.redo();
    assert_eq!(*editor.maze(), pasted);
}

#[test]
fn a_huge_stroke_that_is_cancelled_leaves_no_trace() {
    let mut editor = Editor::new(original());
    editor.paint_area(&original().area(), Tile::Path);
    editor.paste(&original(), Spot::new(0, 400));
    editor.take_changed();
    editor.cancel_stroke();
    assert_eq!(**editor.maze(), original());
    assert_eq!(editor.take_changed(), Some(original().area()));
    assert!(editor.is_saved() && !editor.can_undo());
}

#[test]
fn a_fill_too_long_for_a_frame_changes_nothing_and_is_done_on_a_copy() {
    let (maze, start) = (generated(Algorithm::Eller, 1301, 1301, 1), Spot::new(1, 1));
    let mut editor = Editor::new(maze.clone());
    assert!(!editor.fill(start, Tile::Wall));
    assert!(**editor.maze() == maze && editor.is_saved());
    assert_eq!(
        maze.flooded(start, Tile::Wall).spots_of(Tile::Path).count(),
        0
    );
}
