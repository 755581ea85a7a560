//! Mazes with thin walls in the window, the ladder, and books.

use KeyCode::*;
use bevy::prelude::*;
use pentacade::app::Document;
use rules::maze::{self, Grid, Maze, Record, Side, Spot, Tile, Tiling};
use rules::progress::Progress;

use super::*;
use crate::harness::run;

fn open_maze(game: &Game) -> Maze {
    Maze::clone(game.resource::<OpenMaze>().maze())
}

fn centre(game: &Game, spot: Spot) -> egui::Pos2 {
    game.resource::<BoardView>()
        .position(open_maze(game).tiling().centre(spot))
}

fn wall(game: &Game, spot: Spot, side: Side) -> egui::Pos2 {
    game.resource::<BoardView>()
        .position(open_maze(game).tiling().on_side(spot, side, 0.45))
}

fn stroke(game: &mut Game, button: MouseButton, from: egui::Pos2, to: egui::Pos2) {
    game.move_pointer(from);
    game.set_button(button, ButtonState::Pressed);
    game.move_pointer(to);
    game.set_button(button, ButtonState::Released);
    game.settle();
}

fn new_board(grid: Grid) -> Game {
    let mut game = editing("S1 0E");
    ctrl(&mut game, KeyN);
    game.click(grid.label());
    game.click("Create");
    game.wait_until(|game| open_maze(game).grid() == grid);
    game.settle();
    game
}

#[test]
fn a_click_or_a_drag_opens_and_closes_walls_on_every_grid() {
    for grid in [Grid::Square, Grid::Hex, Grid::Triangle, Grid::Round] {
        let mut game = new_board(grid);
        let (blank, spot) = (open_maze(&game), Spot::new(4, 4));
        let tiling = blank.tiling();
        for side in tiling.sides(spot) {
            game.click_at(wall(&game, spot, side), MouseButton::Left);
            assert_eq!(
                Vec::from_iter(open_maze(&game).ways_from(spot)),
                [(side, tiling.beyond(spot, side))]
            );
            game.click_at(wall(&game, spot, side), MouseButton::Left);
            assert_eq!(open_maze(&game), blank);
        }

        let (entry, exit) = (Spot::new(tiling.rows() - 1, 1), Spot::new(3, 9));
        let (from, to) = (centre(&game, entry), centre(&game, exit));
        stroke(&mut game, MouseButton::Left, from, to);
        let dug = open_maze(&game);
        stroke(&mut game, MouseButton::Right, from, to);
        assert_eq!(open_maze(&game), blank, "{grid:?}");
        ctrl(&mut game, KeyZ);
        assert_eq!(open_maze(&game), dug);

        for place in [from, to, to] {
            game.click_at(place, MouseButton::Left);
        }
        let marked = open_maze(&game);
        assert_eq!(
            (marked.get(entry), marked.get(exit)),
            (Tile::Entry, Tile::Exit)
        );
        wait_to_see(&mut game, "Exit reachable");
    }
}

#[test]
fn a_typed_size_stays_when_another_grid_is_chosen() {
    let mut game = editing("S1 0E");
    ctrl(&mut game, KeyN);
    game.fill("Rows", "6");
    game.fill("Columns", "8");
    game.click("Hexagonal");
    game.click("Create");
    game.wait_until(|game| open_maze(game).tiling() == Tiling::clamped(Grid::Hex, 6, 8));
}

#[test]
fn a_drag_along_a_wall_opens_that_and_none_that_cross_it() {
    let mut game = new_board(Grid::Square);
    let (from, to) = (
        wall(&game, Spot::new(2, 1), 2),
        wall(&game, Spot::new(2, 5), 2),
    );
    stroke(&mut game, MouseButton::Left, from, to);
    let mut expected = Maze::walled(open_maze(&game).tiling());
    (1..=5).for_each(|col| expected.set_passage(Spot::new(2, col), 2, true));
    assert_eq!(open_maze(&game), expected);
}

#[test]
fn the_keyboard_draws_between_thin_walls_and_save_offers_ron() {
    let mut game = new_board(Grid::Hex);
    keys(&mut game, &[ArrowLeft, KeyS]);
    for key in [ArrowRight, PageDown, End] {
        game.press(&[ShiftLeft, key]);
    }
    keys(&mut game, &[KeyE, KeyH, KeyF, KeyM]);
    let drawn = open_maze(&game);
    assert_eq!(
        maze::shortest_path(&drawn, &Progress::default()).map(|route| route.len()),
        Ok(4)
    );
    ctrl(&mut game, KeyS);
    assert_eq!(game.resource::<OpenMaze>().extension(), "ron");
    game.pick(game.path("hive.ron"));
    wait_to_see(&mut game, "Saved hive.ron");
    assert_eq!(
        run(game.home.path(), &["maze", "solve", "hive.ron"], "").stdout,
        "steps 3\n"
    );
}

#[test]
fn unsaved_thin_walls_come_back_after_a_crash() {
    let mut game = new_board(Grid::Round);
    game.click_at(wall(&game, Spot::new(0, 0), 2), MouseButton::Left);
    let drawn = open_maze(&game);
    game.terminate();
    let mut game = game.restart();
    game.go_to(SCENE);
    game.wait_until(|game| open_maze(game) == drawn);
}

#[test]
fn the_window_generates_a_hard_shaped_maze_as_the_command_does() {
    let mut game = editing("S1 0E");
    ctrl(&mut game, Digit2);
    for name in ["Round", "Hard", "Shape", "Star"] {
        game.click(name);
    }
    keys(&mut game, &[KeyG]);
    wait_to_see(&mut game, "Backtracker, hard, seed 1");
    let command = "maze generate 12 --grid round --difficulty hard --shape star --seed 1";
    assert_eq!(
        open_maze(&game).to_text(),
        run(game.home.path(), &Vec::from_iter(command.split(' ')), "").stdout
    );
}

#[test]
fn a_converted_maze_is_never_saved_over_its_old_file() {
    let rows = "0S000 01110 00010 01110 0E000";
    let mut game = editing(rows);
    wait_to_see(&mut game, "Show thin walls");
    game.click("Edit");
    game.click("Convert to thin walls");
    assert_eq!(
        open_maze(&game).tiling(),
        Tiling::clamped(Grid::Square, 2, 2)
    );
    ctrl(&mut game, KeyS);
    game.assert_shows("Save the maze");
    keys(&mut game, &[Escape]);
    ctrl(&mut game, KeyZ);
    assert_eq!(board(&game), rows);
}

/// Walks the shortest path by the eight keys.
fn walk_through(game: &mut Game) {
    let maze = open_maze(game);
    for pair in maze::shortest_path(&maze, &Progress::default())
        .unwrap()
        .windows(2)
    {
        let heading = maze.tiling().heading(
            pair[0],
            maze.tiling().side_between(pair[0], pair[1]).unwrap(),
        );
        let eighth = (heading.to_angle().to_degrees() / 45.0).round() as i32;
        game.press(&[
            [KeyD, KeyC, KeyS, KeyZ, KeyA, KeyQ, KeyW, KeyE][eighth.rem_euclid(8) as usize]
        ]);
    }
}

#[test]
fn the_ladder_gives_stars_keeps_a_ghost_and_leads_on() {
    let mut game = editing("S1 0E");
    game.click("Play");
    game.click("Front door, 0 stars");
    for (rung, title) in ["Front door", "Small hive", "The pond"]
        .into_iter()
        .enumerate()
    {
        game.wait_until(|game| {
            game.resource::<OpenMaze>().name().title == title && !game.shows("Next maze")
        });
        wait_to_see(&mut game, "For three stars");
        walk_through(&mut game);
        wait_to_see(&mut game, "A perfect walk!");
        let record = game.profile().record::<Record>();
        assert_eq!(
            Vec::from_iter(record.stars.values().copied()),
            vec![3; rung + 1]
        );
        let (maze, best) = (open_maze(&game), &record.best[0]);
        let route = maze::shortest_path(&maze, &Progress::default()).unwrap();
        assert_eq!(best.ghost.route(&maze, route[0]), route);
        keys(&mut game, &[Enter]);
    }
    wait_to_see(&mut game, "9 OF 60 STARS");
}

#[test]
fn the_window_makes_a_book_and_a_map_with_its_tile_set() {
    let mut game = editing("0S000 01110 00010 01110 0E000");
    game.click("File");
    game.click("Make a book…");
    game.fill("Mazes", "2");
    game.click("Make");
    game.pick(game.path("book.pdf"));
    wait_to_see(&mut game, "Exported book.pdf");
    assert!(
        String::from_utf8_lossy(&fs::read(game.path("book.pdf")).unwrap()).contains("/Count 4")
    );

    ctrl(&mut game, KeyE);
    game.click("TMX");
    game.click("Export");
    game.pick(game.path("level.tmx"));
    game.wait_until(|game| {
        game.path("level.tmx").exists() && game.path(maze::tiled::TILE_SET).exists()
    });
    assert_eq!(
        maze::read(&fs::read(game.path("level.tmx")).unwrap())
            .unwrap()
            .maze,
        open_maze(&game)
    );
}
