use KeyCode::*;
use MouseButton::{Left, Middle, Right};
use bevy::prelude::*;

use super::*;

const BLANK: &str = "S0000 00000 00000 00000";

#[test]
fn new_asks_for_a_size_and_gives_all_wall() {
    let mut game = editing(BLANK);
    ctrl(&mut game, KeyN);
    game.settle();
    game.fill("Rows", "1");
    game.fill("Columns", "3");
    game.click("Create");
    game.assert_shows("Rows must be a whole number from 2 to 4,096, not 1.");
    game.fill("Rows", "2");
    keys(&mut game, &[Tab]);
    game.type_text("4");
    keys(&mut game, &[Enter]);
    assert_eq!(board(&game), "0000 0000");
}

#[test]
fn a_click_cycles_a_tile_and_a_drag_is_one_stroke() {
    let mut game = editing(BLANK);
    for symbol in ['1', 'S', 'E', '0'] {
        click_tile(&mut game, (1, 3));
        assert_eq!(board(&game), format!("S0000 000{symbol}0 00000 00000"));
    }
    drag(&mut game, Left, &[(0, 0), (2, 0), (2, 4)]);
    assert_eq!(board(&game), "S0000 10000 11111 00000");
    drag(&mut game, Right, &[(2, 2), (2, 3)]);
    assert_eq!(board(&game), "S0000 10000 11001 00000");
    ctrl(&mut game, KeyZ);
    ctrl(&mut game, KeyZ);
    assert_eq!(board(&game), BLANK);
    ctrl(&mut game, KeyY);
    assert_eq!(board(&game), "S0000 10000 11111 00000");
}

#[test]
fn lines_rectangles_and_fills() {
    let mut game = editing(BLANK);
    game.click("Rectangle");
    drag(&mut game, Left, &[(3, 4), (0, 0), (1, 1)]);
    assert_eq!(board(&game), "S0000 01111 01001 01111");
    game.click("Fill");
    game.click("Exit tile");
    click_tile(&mut game, (2, 2));
    game.click("Line");
    drag(&mut game, Right, &[(1, 4), (3, 4)]);
    assert_eq!(board(&game), "S0000 01110 01EE0 01110");
}

#[test]
fn a_selection_is_flipped_moved_copied_and_pasted() {
    let mut game = editing("S1000 00000 00000 00000");
    keys(&mut game, &[KeyM]);
    drag(&mut game, Left, &[(0, 0), (0, 1)]);
    keys(&mut game, &[KeyH]);
    drag(&mut game, Left, &[(0, 1), (1, 2)]);
    assert_eq!(board(&game), "00000 01S00 00000 00000");
    ctrl(&mut game, KeyC);
    ctrl(&mut game, KeyV);
    keys(&mut game, &[KeyT]);
    click_tile(&mut game, (3, 4));
    assert_eq!(board(&game), "00000 01S00 00001 0000S");
    keys(&mut game, &[Escape, KeyT]);
    assert_eq!(
        (board(&game).as_str(), game.scene()),
        ("0000 0010 00S0 0000 S100", SCENE)
    );
}

#[test]
fn the_keyboard_alone_draws_a_maze() {
    let mut game = editing(BLANK);
    game.press(&[ShiftLeft, ArrowDown]);
    keys(
        &mut game,
        &[
            ArrowRight, Space, ArrowRight, Digit1, KeyL, Space, End, Space, ArrowDown, KeyE,
        ],
    );
    assert_eq!(board(&game), "S0000 11111 0000E 00000");
    keys(&mut game, &[Space, ArrowDown, Escape]);
    assert_eq!(
        (board(&game).as_str(), game.scene()),
        ("S0000 11111 0000E 00000", SCENE)
    );
}

#[test]
fn resizing_keeps_the_corner_and_can_be_undone() {
    let mut game = editing("S10 01E");
    game.click("Resize…");
    game.fill("Rows", "3");
    game.fill("Columns", "2");
    game.click("Resize");
    assert_eq!(board(&game), "S1 01 00");
    ctrl(&mut game, KeyZ);
    assert_eq!(board(&game), "S10 01E");
}

#[test]
fn the_checklist_follows_the_board_and_fixes_it() {
    let mut game = editing("0S000 01011 00010 000E0");
    wait_to_see(&mut game, "1 gap in the edge");
    game.click("1 gap in the edge");
    game.assert_shows("row 2, column 5");
    game.click("Wall up the gaps in the edge");
    wait_to_see(&mut game, "Edge closed");
    game.click("Dig through as few walls as possible");
    wait_to_see(&mut game, "Exit reachable");
    assert_eq!(board(&game), "0S000 01110 00010 000E0");
}

#[test]
fn the_largest_board_zooms_pans_and_paints_where_the_pointer_is() {
    let mut game = Game::in_scene(SCENE);
    game.fill("Rows", "4096");
    game.fill("Columns", "4096");
    game.click("Create");
    let grid = |game: &Game| game.resource::<BoardView>().grid();
    assert_eq!(grid(&game).visible_rows(), 0..4096);
    keys(&mut game, &[Equal; 22]);
    let before = grid(&game);
    assert!(before.visible_rows().len() < 40 && before.visible_rows().contains(&2048));
    drag(
        &mut game,
        Middle,
        &[(2048, 2048), (2048, 2044), (2048, 2044)],
    );
    assert!(grid(&game).visible_cols().start > before.visible_cols().start);
    click_tile(&mut game, (2050, 2055));
    let painted: Vec<_> = game
        .resource::<OpenMaze>()
        .maze()
        .spots_of(rules::maze::Tile::Path)
        .collect();
    assert_eq!(painted, [rules::maze::Spot::new(2050, 2055)]);
    ctrl(&mut game, Digit0);
    assert_eq!(grid(&game).visible_cols(), 0..4096);
}

#[test]
fn a_huge_fill_runs_in_the_background_as_one_step_of_undo() {
    let mut game = editing(BLANK);
    ctrl(&mut game, Digit2);
    game.fill("Rows", "1301");
    game.fill("Columns", "1301");
    keys(&mut game, &[Enter]);
    wait_to_see(&mut game, "1,301 × 1,301");
    let generated = game.resource::<OpenMaze>().maze().clone();
    keys(&mut game, &[ArrowDown, ArrowRight, KeyF]);
    game.press(&[ShiftLeft, Space]);
    game.wait_until(|game| {
        !game
            .resource::<OpenMaze>()
            .maze()
            .tiles()
            .contains(&rules::maze::Tile::Path)
    });
    ctrl(&mut game, KeyZ);
    assert!(*game.resource::<OpenMaze>().maze() == generated);
}
