//! The level workshop, by clicks and keys, and the measuring behind its plot.

use std::fs;

use bevy::input::ButtonState::{Pressed, Released};
use bevy::prelude::{KeyCode, MouseButton};
use pentacade::platform::storage;
use pentacade::scenes::meteor::difficulty::MeasureDifficulty;
use pentacade::scenes::meteor::levels;
use pentacade::scenes::meteor::sim::{self, Rules};
use pentacade::scenes::meteor::state::SCENE;
use rules::job::Job;
use rules::meteor::{Campaign, FIELDS, Kind, Level, Mode};
use rules::progress::{Progress, Stopped};

use super::arena::level;
use crate::harness::{Game, in_checkout};

const FIRST_FILE: &str = "levels/meteor/01-outer-drift.ron";
const DRAFT_FILE: &str = "profiles/drafts/workshop/classic-1.ron";

/// The workshop on a home with these Classic files, or on the built-in campaign.
fn workshop(files: &[Level]) -> Game {
    let game = Game::new();
    for (range, name) in files.iter().zip('a'..) {
        let path = game.path(&format!("levels/meteor/{name}.ron"));
        storage::save_with_folders(&path, range.to_ron()).unwrap();
    }
    open(game)
}

fn open(mut game: Game) -> Game {
    game.go_to(SCENE);
    game.click("Workshop");
    game
}

fn range(first: u32, last: u32) -> Level {
    level(|level| (level.first, level.last, level.meteors.count) = (first, last, 1))
}

fn set(game: &mut Game, path: &str, value: &str) {
    game.fill(path, value);
    game.press(&[KeyCode::Enter]);
}

fn running(game: &Game) -> &Level {
    &game.resource::<Rules>().stage.level
}

/// Long enough for an edit to be saved.
fn wait_a_second(game: &mut Game) {
    game.frames(60);
}

#[test]
fn an_edit_changes_the_running_level_and_only_its_value_in_the_file() {
    let mut game = workshop(&[]);
    wait_a_second(&mut game);
    assert!(!game.path(FIRST_FILE).exists());

    set(&mut game, "meteors.count", "9");
    assert_eq!(game.resource::<sim::Game>().round.meteors_at_start, 9);
    wait_a_second(&mut game);
    let shipped = &levels::shipped_sources(Mode::Classic).files[0].text;
    let saved = |game: &Game| fs::read_to_string(game.path(FIRST_FILE)).unwrap();
    assert_eq!(saved(&game), shipped.replace("count: 6,", "count: 9,"));
    let copied = levels::in_folder(&game.path("levels/meteor")).unwrap();
    assert_eq!(
        copied.load().unwrap().ranges()[1..],
        levels::shipped(Mode::Classic).ranges()[1..]
    );

    game.press(&[KeyCode::ControlLeft, KeyCode::KeyZ]);
    assert_eq!((&saved(&game), running(&game).meteors.count), (shipped, 6));
}

#[test]
fn the_level_follows_a_slider_while_it_is_held() {
    let mut game = workshop(&[range(1, 1)]);
    let slider = game.rect_of("meteors.max_speed").left_bottom() + egui::vec2(-80.0, 11.0);
    game.move_pointer(slider);
    game.set_button(MouseButton::Left, Pressed);
    let speeds = [0.0, 30.0].map(|further| {
        game.move_pointer(slider + egui::vec2(further, 0.0));
        game.settle();
        running(&game).meteors.max_speed
    });
    assert!(2.0 < speeds[0] && speeds[0] < speeds[1], "{speeds:?}");

    game.set_button(MouseButton::Left, Released);
    game.click("Close workshop");
    let saved = fs::read_to_string(game.path("levels/meteor/a.ron")).unwrap();
    assert_eq!(Level::parse(&saved).unwrap().meteors.max_speed, speeds[1]);
}

#[test]
fn every_number_has_a_control_and_showing_it_changes_nothing() {
    let mut game = workshop(&[level(|level| level.craft.drag = 0.012_345_6)]);
    let before = fs::read(game.path("levels/meteor/a.ron")).unwrap();
    game.click("Meteors");
    for section in rules::meteor::sections()
        .into_iter()
        .filter(|&section| section != "meteors")
        .chain(["meteors"])
    {
        let title = match section {
            "" => "Range".to_owned(),
            "power_ups" => "Power-ups".to_owned(),
            _ => section[..1].to_uppercase() + &section[1..].replace('_', " "),
        };
        game.frames(15);
        game.click(&title);
        game.frames(15);
        let texts = game.texts();
        for field in FIELDS.iter().filter(|field| field.section() == section) {
            let is_number = matches!(field.kind, Kind::Whole(..) | Kind::Real(..));
            let has_control = texts.iter().any(|text| text == field.path);
            assert!(has_control || !is_number, "{}", field.path);
        }
        game.click(&title);
    }
    assert_eq!(fs::read(game.path("levels/meteor/a.ron")).unwrap(), before);
}

#[test]
fn edits_made_outside_appear_and_a_mistake_keeps_the_last_good_level_running() {
    let mut game = workshop(&[range(1, 2)]);
    let path = game.path("levels/meteor/a.ron");
    fs::write(
        &path,
        Level {
            points: 7,
            ..range(1, 2)
        }
        .to_ron(),
    )
    .unwrap();
    game.wait_until(|game| running(game).points == 7);

    fs::write(&path, range(1, 2).to_ron().replace("last", "lats")).unwrap();
    game.wait_until(|game| game.shows("a.ron:4:5: unknown field `lats`"));
    game.assert_shows("try |     last: 2,");
    assert_eq!(running(&game).points, 7);
}

#[test]
fn gaps_and_overlaps_show_and_ranges_are_added_copied_and_deleted() {
    let mut game = workshop(&[range(1, 3), range(3, 4), range(7, 8)]);
    game.assert_shows("a.ron also describes level 3");
    game.assert_shows("no file describes levels 5 to 6");

    game.click("New range");
    assert!(!game.shows("no file describes"));
    assert_eq!(game.resource::<sim::Game>().level, 5);
    game.click("Duplicate");
    game.assert_shows("Levels 9–10");

    game.click("Levels 3–4");
    game.press(&[KeyCode::Delete]);
    game.click("Delete");
    assert!(!game.path("levels/meteor/b.ron").exists());
    game.assert_shows("no file describes level 4");
}

#[test]
fn a_failed_save_keeps_the_edit_and_the_workshop_open() {
    let mut game = workshop(&[range(1, 1)]);
    let path = game.path("levels/meteor/a.ron");
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();

    set(&mut game, "meteors.count", "5");
    game.click("Close workshop");
    game.assert_shows("the file is read-only");
    assert_eq!(running(&game).meteors.count, 5);

    game.press(&[KeyCode::ControlLeft, KeyCode::KeyQ]);
    game.frames(10);
    game.assert_shows("The level workshop is not saved yet");
    game.click("Save");
    game.frames(20);
    assert!(!game.has_exited());

    fs::set_permissions(&path, writable).unwrap();
    game.click("Try again");
    assert!(fs::read_to_string(&path).unwrap().contains("count: 5"));
}

fn saved(game: &Game) -> Level {
    Level::parse(&fs::read_to_string(game.path("levels/meteor/a.ron")).unwrap()).unwrap()
}

/// The workshop has set the count to 5, and before it could save, another program has set it to 8.
fn in_conflict() -> Game {
    let mut game = workshop(&[range(1, 1)]);
    set(&mut game, "meteors.count", "5");
    let outside = level(|level| (level.meteors.count, level.points) = (8, 7));
    fs::write(game.path("levels/meteor/a.ron"), outside.to_ron()).unwrap();
    game
}

#[test]
fn a_field_that_was_changed_outside_too_is_asked_about() {
    for (answer, count) in [("Keep my changes", 5), ("Discard changes", 8)] {
        let mut game = in_conflict();
        wait_a_second(&mut game);
        game.click("Close workshop");
        game.assert_shows("another program has set `meteors.count` to 8");
        assert_eq!(
            (saved(&game).meteors.count, running(&game).meteors.count),
            (8, 5)
        );

        game.click(answer);
        for level in [&saved(&game), running(&game)] {
            assert_eq!((level.meteors.count, level.points), (count, 7));
        }
    }
}

#[test]
fn an_edit_that_is_still_waiting_is_saved_when_the_program_is_told_to_end() {
    let mut game = workshop(&[range(1, 1)]);
    set(&mut game, "meteors.count", "5");
    assert_eq!(saved(&game).meteors.count, 1);
    game.terminate();
    assert_eq!(saved(&game).meteors.count, 5);
}

#[test]
fn an_edit_that_its_file_cannot_take_outlasts_the_program_unless_it_is_given_up() {
    let mut game = in_conflict();
    game.terminate();
    assert_eq!(saved(&game).meteors.count, 8);
    let mut game = open(game.restart());
    assert_eq!(running(&game).meteors.count, 5);
    wait_a_second(&mut game);
    game.assert_shows("Keep my changes");

    game.press(&[KeyCode::ControlLeft, KeyCode::KeyQ]);
    game.frames(10);
    game.click("Discard");
    assert!(!game.path(DRAFT_FILE).exists());
    assert_eq!(running(&open(game.restart())).meteors.count, 8);
}

#[test]
fn a_stored_draft_of_version_1_opens_and_is_gone_once_it_is_saved() {
    let game = Game::new();
    let draft = game.path(DRAFT_FILE);
    let fixture = fs::read(in_checkout("tests/fixtures/workshop-draft-v1.ron")).unwrap();
    storage::save_with_folders(&draft, fixture).unwrap();
    storage::save_with_folders(&game.path("levels/meteor/a.ron"), range(1, 1).to_ron()).unwrap();
    let mut game = open(game);
    wait_a_second(&mut game);
    assert_eq!(saved(&game), level(|level| level.meteors.count = 5));
    assert!(!draft.exists());
}

#[test]
fn the_largest_count_is_saved_but_neither_previewed_whole_nor_measured() {
    let mut game = workshop(&[range(1, 1)]);
    set(&mut game, "meteors.count", "1000000");
    game.assert_shows("The preview has 5,000 of this level's 1,000,000 meteors.");
    assert_eq!(game.resource::<sim::Game>().round.meteors_at_start, 5_000);
    game.press(&[KeyCode::ControlLeft, KeyCode::KeyS]);
    assert_eq!(saved(&game).meteors.count, 1_000_000);
    assert!(!game.shows("Playing level"));
}

#[test]
fn play_from_here_starts_at_the_chosen_level_with_the_whole_campaign() {
    let mut game = workshop(&[range(1, 2), range(3, 4)]);
    // All in one frame, as when the measuring slows the window.
    (0..2).for_each(|_| {
        game.set_key(KeyCode::PageDown, Pressed);
        game.set_key(KeyCode::PageDown, Released);
    });
    game.press(&[KeyCode::F5]);
    assert!(!game.shows("Duplicate"));
    assert_eq!(
        (
            game.resource::<sim::Game>().level,
            game.resource::<Rules>().campaign.ranges().len()
        ),
        (3, 2)
    );
    (0..2).for_each(|_| game.press(&[KeyCode::Escape]));
    game.assert_shows("Duplicate");
}

#[test]
fn the_field_that_has_the_keyboard_is_explained() {
    let mut game = workshop(&[range(1, 1)]);
    let field = FIELDS.iter().find(|field| field.path == "meteors.count");
    let help = field.unwrap().help;
    assert!(!game.shows(help));
    game.click("meteors.count");
    game.assert_shows(help);
}

#[test]
fn passing_through_a_field_does_not_round_it() {
    let mut game = workshop(&[level(|level| level.meteors.max_speed = 2.345_678)]);
    game.click("meteors.max_speed");
    game.press(&[KeyCode::Tab]);
    assert_eq!(running(&game).meteors.max_speed, 2.345_678);
}

#[test]
fn delete_removes_only_the_file_that_it_asked_about() {
    let mut game = workshop(&[range(1, 1), range(2, 2), range(3, 3)]);
    game.press(&[KeyCode::Delete]);
    game.assert_shows("a.ron will be deleted");
    fs::remove_file(game.path("levels/meteor/a.ron")).unwrap();
    game.wait_until(|game| game.resource::<sim::Game>().level == 2);
    game.click("Delete");
    assert_eq!(fs::read_dir(game.path("levels/meteor")).unwrap().count(), 2);
}

#[test]
fn the_plot_fills_in_the_background() {
    let mut game = workshop(&[level(|level| {
        (level.meteors.count, level.meteors.max_multiple) = (1, 1)
    })]);
    game.wait_until(|game| game.shows("100 autopilot games"));
    game.assert_shows("100%");
}

#[test]
fn a_harder_level_measures_harder_and_measuring_can_be_cancelled() {
    let job = |level, games| MeasureDifficulty::new(Campaign::of_one(level), 1, games);
    let measure = |count, max_speed, damage| {
        let level = level(|level| {
            (level.meteors.count, level.meteors.max_speed) = (count, max_speed);
            level.craft.damage_per_hit = damage;
        });
        job(level, 3).run(&Progress::default()).unwrap()
    };
    let [easy, hard, deadly] = [
        measure(2, 2.0, 1),
        measure(40, 8.0, 1),
        measure(200, 8.0, 100),
    ];
    assert_eq!(
        (easy.cleared, easy.shield_lost, hard.cleared),
        (100.0, 0.0, 100.0)
    );
    assert!(hard.seconds > easy.seconds && hard.shield_lost > 1.0);
    assert_eq!((deadly.cleared, deadly.seconds), (0.0, None));

    let cancelled = Progress::default();
    cancelled.cancel();
    assert_eq!(job(Level::default(), 100).run(&cancelled), Err(Stopped));
}
