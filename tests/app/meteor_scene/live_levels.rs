use std::path::Path;

use pentacade::app::Home;
use pentacade::scenes::meteor::levels;
use pentacade::scenes::meteor::sim::Rules;
use rules::meteor::Mode;

use super::*;

#[test]
fn saving_a_level_restarts_it_even_while_paused_and_sets_no_record() {
    let mut game = quiet_game(3);
    game.shoot_a_meteor();
    game.press(&[KeyCode::Escape]);
    game.write_level(&small_meteors(9));
    game.wait_for("no record");
    assert_eq!((game.meteors().len(), game.craft(0).score), (9, 0));
    game.assert_shows("Paused");

    game.click("Resume");
    game.shoot_a_meteor();
    game.click("Menu");
    assert_eq!(game.record(), Record::default());
}

#[test]
fn a_mistake_shows_its_place_and_play_goes_on_until_it_is_mended() {
    let mut game = quiet_game(3);
    game.write_level(&small_meteors(9).replace("count", "cuont"));
    game.wait_for("all.ron:6:15: ");
    game.assert_shows("`count`");
    game.assert_shows("6 |     meteors: (cuont: 9,");
    game.assert_shows("|               ^^^^^");
    game.assert_shows("try |     meteors: (count: 9,");
    let before = game.state();
    game.frames(3);
    assert_eq!(
        (game.meteors().len(), game.state().tick, before.reloaded),
        (3, before.tick + 3, false)
    );

    game.write_level(&small_meteors(9));
    game.wait_for("no record");
    assert!(!game.shows("all.ron"));
}

#[test]
fn mistakes_leave_the_pause_cards_buttons_in_sight_in_the_smallest_window() {
    let mut game = quiet_game(3);
    game.resize(800, 600);
    game.press(&[KeyCode::Escape]);
    game.write_level(&format!("{}, pionts: 1, a: 1, b: 1", small_meteors(3)));
    game.wait_for("…and 2 more.");
    game.settle();
    let mut texts = game.texts().into_iter();
    let message = texts.find(|text| text.contains("`pionts`")).unwrap();
    assert!(game.rect_of(&message).top() > game.rect_of("Help").bottom());
}

fn wait_for_meteors(game: &mut MeteorGame, count: u32) {
    game.wait_until(|game| game.resource::<Rules>().stage.level.meteors.count == count);
}

/// As editors that save safely do.
fn save_by_rename(path: &Path, count: u32) {
    let temporary = path.with_extension("tmp");
    fs::write(&temporary, level(&small_meteors(count))).unwrap();
    fs::rename(temporary, path).unwrap();
}

#[test]
fn a_level_that_is_saved_by_rename_reloads_each_time() {
    let mut game = quiet_game(3);
    for count in [4, 5] {
        save_by_rename(&game.path(LEVEL_FILE), count);
        wait_for_meteors(&mut game, count);
    }
}

#[test]
fn a_level_that_is_deleted_and_written_again_reloads() {
    let mut game = quiet_game(3);
    fs::remove_dir_all(game.path("levels")).unwrap();
    game.wait_until(|game| game.resource::<Rules>().campaign == levels::shipped(Mode::Classic));
    game.write_level(&small_meteors(4));
    wait_for_meteors(&mut game, 4);
}

#[cfg(unix)]
#[test]
fn a_level_that_is_reached_through_a_link_reloads() {
    for (link, target) in [
        (LEVEL_FILE, "elsewhere/all.ron"),
        ("levels/meteor", "elsewhere"),
    ] {
        let mut game = MeteorGame::new();
        let (link, file) = (game.path(link), game.path("elsewhere/all.ron"));
        storage::save_with_folders(&file, level(&small_meteors(3))).unwrap();
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(game.path(target), link).unwrap();
        game.start_playing();
        fs::write(&file, level(&small_meteors(4))).unwrap();
        wait_for_meteors(&mut game, 4);
        save_by_rename(&file, 5);
        wait_for_meteors(&mut game, 5);
    }
}

#[test]
fn a_level_that_is_saved_while_another_scene_shows_reloads_on_return() {
    let mut game = quiet_game(3);
    game.go_to(Scene::MENU);
    game.write_level(&small_meteors(4));
    game.go_to(SCENE);
    wait_for_meteors(&mut game, 4);
}

#[test]
fn a_save_that_changes_no_level_restarts_nothing_and_a_slip_in_the_ranks_shows() {
    let mut game = quiet_game(3);
    save_by_rename(&game.path(LEVEL_FILE), 3);
    fs::write(game.path("levels/meteor/all.ron~"), "a backup").unwrap();
    let ranks = "(version: 1, ranks: [(name: 'Cadet', score: 0)])";
    fs::write(game.path("levels/ranks.ron"), ranks).unwrap();
    game.wait_for("ranks.ron:1:29: text goes in");
    fs::write(game.path("levels/ranks.ron"), ranks.replace('\'', "\"")).unwrap();
    game.wait_until(|game| !game.shows("ranks.ron"));
    assert!(!game.state().reloaded);
}

#[test]
fn a_picture_in_another_folder_is_followed_too() {
    let mut game = quiet_game(3);
    let sheet = r#"sprite_sheet: (image: "art/mine.png")"#;
    game.write_level(&format!("{}, {sheet}", small_meteors(4)));
    fs::create_dir(game.path("levels/meteor/art")).unwrap();
    let path = game.path("levels/meteor/art/mine.png");
    image::RgbaImage::new(2, 2).save(&path).unwrap();
    game.wait_for("too small");
    image::RgbaImage::new(8, 8).save(&path).unwrap();
    wait_for_meteors(&mut game, 4);
}

#[test]
fn a_dropped_file_with_a_slip_is_refused_with_its_line() {
    let mut game = MeteorGame::new();
    let file = game.path("idea.ron");
    fs::write(&file, level(&small_meteors(7)).replace("last:", "last =")).unwrap();
    game.drop_file(&file);
    game.assert_shows("idea.ron:4:10: write a colon");
    game.assert_shows("try |     last: 1,");
}

#[test]
fn a_campaign_is_copied_whole_or_not_at_all_and_never_over_another() {
    let root = tempfile::tempdir().unwrap();
    let home = Home::new(Some(root.path().into()));
    let folder = levels::folder(&home, Mode::Classic);
    let count = || levels::in_folder(&folder).unwrap().files.len();
    let shipped = levels::shipped_sources(Mode::Classic).files;
    let second = folder.join(&shipped[1].name);
    assert_eq!(count(), 0);

    storage::save_with_folders(&second.join("inner.ron"), "nonsense").unwrap();
    assert!(levels::customise(&home, Mode::Classic).is_err());
    assert_eq!(count(), 0);

    fs::remove_dir_all(&second).unwrap();
    levels::customise(&home, Mode::Classic).unwrap();
    assert_eq!(count(), shipped.len());

    fs::remove_file(&second).unwrap();
    levels::customise(&home, Mode::Classic).unwrap();
    assert_eq!(count(), shipped.len() - 1);
}

#[test]
fn check_prints_each_problem_on_a_line_and_its_excerpt_as_a_message() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/cases");
    let ran = crate::harness::run(&cases, &["check", "equals.ron"], "");
    assert!(
        ran.stdout.starts_with("equals.ron:7:") && ran.stdout.ends_with("write a colon, not `=`\n")
    );
    assert_eq!(ran.stdout.lines().count(), 1);
    let starts = Vec::from_iter(ran.stderr.lines().map(|line| &line[..5]).take(3));
    assert_eq!(starts, ["  7 |", "    |", "try |"]);
}

#[test]
fn levels_that_are_broken_from_the_start_give_way_to_the_shipped_ones() {
    let mut game = playing("meteors: (");
    game.assert_shows("all.ron:");
    assert!(game.resource::<Rules>().campaign.ranges().len() > 1);
}

#[test]
fn a_missing_picture_is_used_as_soon_as_it_is_there() {
    let mut game = quiet_game(3);
    game.write_level(&format!(
        r#"{}, sprite_sheet: (image: "mine.png", rows: 1, columns: 2)"#,
        small_meteors(9)
    ));
    game.wait_for("mine.png");
    image::RgbaImage::new(64, 32)
        .save(game.path("levels/meteor/mine.png"))
        .unwrap();
    game.wait_for("no record");
    let world = game.app.world_mut();
    let mut sprites = world.query::<(&Layer, &Sprite)>();
    let (_, sprite) = sprites
        .iter(world)
        .find(|(layer, _)| **layer == Layer::Enemies)
        .unwrap();
    assert_eq!(
        world
            .resource::<Assets<Image>>()
            .get(&sprite.image)
            .unwrap()
            .size(),
        UVec2::new(64, 32)
    );
}

#[test]
fn customise_copies_the_campaign_out_whole() {
    let mut game = Game::in_scene(SCENE);
    game.click("Customise levels");
    let copied = levels::in_folder(&game.path("levels/meteor")).unwrap();
    assert_eq!(
        copied.load().unwrap().ranges(),
        game.resource::<Rules>().campaign.ranges()
    );
}

#[test]
fn a_level_file_dropped_on_the_window_is_tried_out() {
    let mut game = MeteorGame::new();
    let file = game.path("idea.ron");
    fs::write(&file, level(&small_meteors(7))).unwrap();
    game.drop_file(&file);
    game.assert_shows("no record");
    game.press(&[KeyCode::F2]);
    assert_eq!((game.is_playing(), game.meteors().len()), (true, 7));

    fs::write(&file, level(&small_meteors(8))).unwrap();
    game.wait_for("Levels reloaded");
    assert_eq!(game.meteors().len(), 8);
    game.press(&[KeyCode::Escape]);
    game.click("End game");
    game.click("Play");
    assert!(
        game.resource::<Rules>().campaign.ranges().len() > 1,
        "the lobby has its own levels again"
    );
}

#[test]
fn a_file_of_another_modes_campaign_is_followed_once_it_is_opened() {
    let mut game = MeteorGame::new();
    let file = game.path("levels/meteor/arcade/all.ron");
    storage::save_with_folders(&file, level(&small_meteors(7))).unwrap();
    game.drop_file(&file);
    game.assert_shows("Arcade  ·  Level 1");
    fs::write(&file, level(&small_meteors(8))).unwrap();
    game.wait_for("Levels reloaded");
    assert_eq!(game.meteors().len(), 8);
}

#[test]
fn the_workshop_previews_its_level_and_is_there_again_after_a_trial() {
    let mut game = MeteorGame::new();
    game.write_level(&small_meteors(7));
    game.go_to(SCENE);
    game.click("Workshop");
    assert_eq!(
        (game.state().level, game.state().round.meteors_at_start),
        (1, 7)
    );
    game.click("Play from here");
    game.assert_shows("no record");
    game.press(&[KeyCode::Escape]);
    game.click("Workshop");
    game.assert_shows("Play from here");
    game.press(&[KeyCode::Escape]);
    game.assert_shows("Two players");
}

#[test]
fn a_picture_that_has_grown_too_large_for_a_texture_is_never_loaded() {
    let mut game = MeteorGame::new();
    game.write_level(&format!(
        r#"{}, sprite_sheet: (image: "mine.png")"#,
        small_meteors(1)
    ));
    let path = game.path("levels/meteor/mine.png");
    image::RgbaImage::new(64, 64).save(&path).unwrap();
    game.start_playing();
    image::RgbaImage::new(9000, 8).save(&path).unwrap();
    game.press(&[KeyCode::Escape]);
    game.click("End game");
    game.assert_shows("pixels on a side");
    let mut images = game.resource::<Assets<Image>>().iter();
    assert!(images.all(|(_, image)| image.width() < 9000));
}
