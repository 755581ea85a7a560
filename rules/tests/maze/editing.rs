use rand::RngExt;
use rules::maze::*;
use rules::random::seeded;

use crate::{generated, maze, noise};

#[test]
fn sizes_outside_the_limits_get_a_message() {
    assert_eq!(Size::parse(" 2 ", "4,096"), Size::new(2, 4096));
    for wrong in [
        "1",
        "4097",
        "0",
        "-3",
        "2.5",
        "2,5",
        "ten",
        "99999999999999999999999",
    ] {
        let message = Size::parse("9", wrong).unwrap_err().to_string();
        assert_eq!(
            message,
            format!("columns must be a whole number from 2 to 4,096, not {wrong}")
        );
    }
}

#[test]
fn flips_and_turns() {
    let piece = maze("S10 00E");
    for (transform, expected) in [
        (Transform::FlipHorizontally, "01S E00"),
        (Transform::FlipVertically, "00E S10"),
        (Transform::RotateRight, "0S 01 E0"),
        (Transform::RotateLeft, "0E 10 S0"),
        (Transform::Invert, "S01 11E"),
    ] {
        assert_eq!(piece.transformed(transform), maze(expected));
    }
    let large = generated(Algorithm::Prim, 21, 38, 1);
    assert_eq!(
        large
            .transformed(Transform::RotateLeft)
            .transformed(Transform::RotateRight),
        large
    );
    assert_eq!(
        piece.resized(Tiling::clamped(Grid::Tiles, 3, 2)),
        maze("S1 00 00")
    );
}

#[test]
fn a_line_can_be_walked() {
    let area = Area::around(Spot::new(4, 4), 4);
    for (start, end) in area
        .spots()
        .flat_map(|start| area.spots().map(move |end| (start, end)))
    {
        let line: Vec<_> = start.line_to(end).take(99).collect();
        assert_eq!(
            (line.len(), line.last()),
            (start.distance(end) + 1, Some(&end))
        );
        assert!(line.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
    }
}

#[test]
fn tools_paint_what_they_should() {
    let mut editor = Editor::new(maze("00000 00000 00000 00000"));
    editor.paint(
        Area::between(Spot::new(2, 3), Spot::new(0, 0)).outline(),
        Tile::Path,
    );
    editor.fill(Spot::new(1, 1), Tile::Exit);
    editor.paste(&maze("S1 1S"), Spot::new(3, 4));
    assert_eq!(**editor.maze(), maze("11110 1EE10 11110 0000S"));
    editor.cancel_stroke();
    assert!(
        editor.is_saved() && !editor.can_undo() && !editor.maze().tiles().contains(&Tile::Path)
    );
}

#[test]
fn undo_and_redo_retrace_any_strokes_and_report_what_changed() {
    let mut random = seeded(5);
    for _ in 0..60 {
        let mut editor = Editor::new(noise(&mut random));
        let mut states = vec![Maze::clone(editor.maze())];
        for _ in 0..20 {
            editor.take_changed();
            let (before, revision) = (editor.maze().clone(), editor.revision());
            let [one, other] =
                [(); 2].map(|()| Spot::new(random.random_range(0..16), random.random_range(0..72)));
            let tile = Tile::ALL[random.random_range(0..4)];
            match random.random_range(0..5) {
                0 => editor.paint(one.line_to(other), tile),
                1 => editor.paint_area(&Area::between(one, other), tile),
                2 => assert!(editor.fill(one, tile)),
                3 => editor.paste(&noise(&mut random), one),
                _ => editor.replace(before.transformed(Transform::RotateLeft), None),
            }
            editor.end_stroke();
            let (changed, after) = (editor.take_changed(), editor.maze());
            let mut different = after
                .area()
                .spots()
                .filter(|&spot| after.get(spot) != before.get(spot));
            assert!(different.all(|spot| changed.as_ref().unwrap().contains(spot)));
            assert_eq!(editor.revision() != revision, *after != before);
            states.extend((*after != before).then(|| Maze::clone(after)));
        }
        for state in states.iter().rev().skip(1) {
            assert!(!editor.is_saved() && editor.undo().is_some());
            assert_eq!(**editor.maze(), *state);
        }
        assert!(editor.is_saved() && editor.undo().is_none());
        for state in &states[1..] {
            editor.redo();
            assert_eq!(**editor.maze(), *state);
        }
    }
}

#[test]
fn a_stroke_over_a_whole_large_maze_is_undone_too() {
    let original = generated(Algorithm::Kruskal, 301, 301, 1);
    let mut editor = Editor::new(original.clone());
    editor.fill(Spot::new(1, 1), Tile::Wall);
    editor.undo();
    assert_eq!(**editor.maze(), original);
    editor.redo();
    assert_eq!(editor.maze().spots_of(Tile::Path).count(), 0);
}
