//! Making a pack in the workshop, by clicks, drags and keys.

use std::fs;

use bevy::input::ButtonState::{Pressed, Released};
use bevy::prelude::{KeyCode, MouseButton};
use egui::{Pos2, vec2};
use pentacade::scenes::meteor::packs;
use pentacade::scenes::meteor::sim::{self, Rules, Snapshot};
use pentacade::scenes::meteor::state::SCENE;

use crate::harness::Game;

const LEVEL: &str = "levels/meteor/packs/mine/levels/01-first-contact.ron";
const THINGS: &str = "levels/meteor/packs/mine/things.ron";

fn new_pack() -> Game {
    let mut game = Game::in_scene(SCENE);
    game.click("Workshop");
    game.click("New pack…");
    game.fill("Pack name", "Mine");
    game.click("Create");
    game
}

fn saved(game: &mut Game, file: &str) -> String {
    game.frames(40);
    fs::read_to_string(game.path(file)).unwrap()
}

fn drag(game: &mut Game, name: &str, to: impl FnOnce(Pos2) -> Pos2) {
    let from = game.rect_of(name).center();
    let to = to(from);
    game.move_pointer(from);
    game.set_button(MouseButton::Left, Pressed);
    for part in [0.3, 0.6, 1.0] {
        game.move_pointer(from.lerp(to, part));
        game.settle();
    }
    game.set_button(MouseButton::Left, Released);
    game.settle();
}

fn count(game: &mut Game, name: &str) -> usize {
    Snapshot::take(game.app.world_mut()).all(name).count()
}

/// The lines of `after` that `before` lacks.
fn new_lines(before: &str, after: &str) -> Vec<String> {
    let new = after
        .lines()
        .filter(|line| before.lines().all(|old| old != *line));
    new.map(|line| line.trim().to_owned()).collect()
}

#[test]
fn a_thing_is_dragged_onto_the_field_turned_given_a_path_and_deleted() {
    let mut game = new_pack();
    let (before, middle) = (saved(&mut game, LEVEL), game.rect_of("Field").center());
    let assert_added = |game: &mut Game, fields: &str| {
        let after = saved(game, LEVEL);
        assert_eq!(
            new_lines(&before, &after),
            [format!("(thing: \"gunner\", {fields}),")]
        );
        assert_eq!(after.lines().count(), before.lines().count() + 1);
    };
    drag(&mut game, "gunner", |_| middle);
    assert_added(&mut game, "at: (0, 0)");
    assert_eq!(count(&mut game, "gunner"), 1);
    game.press(&[KeyCode::ArrowUp]);
    drag(&mut game, "Turn", |_| middle + vec2(-200.0, -6.0));
    assert_added(&mut game, "at: (0, 10), heading: 180");

    game.click("Draw a path");
    game.click_at(middle, MouseButton::Left);
    assert!(saved(&mut game, LEVEL).contains("path: (points: [(0, -10)]"));
    game.click("Finish the path");
    game.press(&[KeyCode::Delete]);
    assert_eq!(saved(&mut game, LEVEL), before);
}

#[test]
fn a_wave_is_dragged_along_the_timeline_and_the_level_scrubs() {
    let mut game = new_pack();
    let ruler = game.rect_of("Time").shrink(8.0);
    drag(&mut game, "Wave 1", |from| {
        from + vec2(ruler.width() / 6.0, 0.0)
    });
    assert!(saved(&mut game, LEVEL).contains("formation: V, time: 960)"));
    for (share, drones) in [(0.3, 10), (0.2, 5)] {
        game.click_at(ruler.lerp_inside(vec2(share, 0.0)), MouseButton::Left);
        game.wait_until(|game| {
            game.resource::<sim::Game>()
                .tick
                .abs_diff((share * 3600.0) as u64)
                < 9
        });
        let kind = game.resource::<Rules>().stage.kind_named("drone").unwrap();
        assert_eq!(
            game.resource::<sim::Game>().round.tallies[kind.index()].appeared,
            drones
        );
    }
}

#[test]
fn a_things_editor_shows_it_firing_and_keeps_the_files_comments_and_line_ends() {
    let mut game = new_pack();
    let before = saved(&mut game, THINGS).replace('\n', "\r\n");
    fs::write(game.path(THINGS), &before).unwrap();
    game.click("Things");
    game.click("mothership");
    game.fill("Count", "17");
    game.press(&[KeyCode::Enter]);
    assert_eq!(
        saved(&mut game, THINGS),
        before.replace("count: 10", "count: 17")
    );
    game.wait_until(|game| count(game, "bullet") == 17);

    game.fill("Thing's name", "queen");
    game.press(&[KeyCode::Enter]);
    assert!(saved(&mut game, THINGS).contains("\"queen\": ("));
    assert!(
        packs::sources(&game.path("levels/meteor/packs/mine"))
            .unwrap()
            .load()
            .is_ok()
    );
}

#[test]
fn the_text_marks_a_mistake_as_it_is_typed_and_a_pack_with_one_is_not_exported() {
    let mut game = new_pack();
    let (zip, level) = (game.path("out.zip"), r#"(version: 2, place: "dorne")"#);
    game.click("Text");
    game.fill("File text", level);
    game.assert_shows("Line 1: ");
    game.assert_shows("\"drone\"");
    assert_eq!(saved(&mut game, LEVEL), level);
    game.click("Export…");
    game.pick(&zip);
    game.assert_shows("Cannot export the pack");
    game.press(&[KeyCode::Escape]);

    game.fill("File text", &level.replace("dorne", "drone"));
    assert_eq!(count(&mut game, "drone"), 1);
    game.click("Export…");
    game.pick(&zip);
    let exported = packs::sources(&zip).unwrap();
    assert_eq!(exported.files[0].text, level.replace("dorne", "drone"));
}

#[test]
fn the_first_edit_of_one_of_our_packs_copies_it_whole() {
    let mut game = Game::in_scene(SCENE);
    game.click("Gravity");
    game.click("Workshop");
    let folder = game.path("levels/meteor/packs/gravity");
    assert!(!folder.exists());
    game.click("mine");
    game.wait_until(|_| folder.join("pack.ron").exists());
    game.press(&[KeyCode::ControlLeft, KeyCode::KeyZ]);
    let files = |sources: rules::meteor::Sources| sources.pack.unwrap().files;
    assert_eq!(
        files(packs::sources(&folder).unwrap()),
        files(packs::shipped("gravity").unwrap())
    );
}
