use pentacade::scenes::meteor::sim::Rules;

use super::*;

#[test]
fn saving_a_level_restarts_it_even_while_paused_and_sets_no_record() {
    let mut game = quiet_game(3);
    game.shoot_a_meteor();
    game.press(&[KeyCode::Escape]);
    game.write_level(&small_meteors(9));
    game.wait_for("no record");
    assert_eq!((game.state().meteors, game.craft(0).score), (9, 0));
    game.assert_shows("Paused");

    game.click("Resume");
    game.shoot_a_meteor();
    game.click("Menu");
    assert_eq!(game.profile().meteor, default());
}

#[test]
fn a_mistake_shows_its_place_and_play_goes_on_until_it_is_mended() {
    let mut game = quiet_game(3);
    game.write_level(&small_meteors(9).replace("count", "cuont"));
    game.wait_for("all.ron:6:15: ");
    game.assert_shows("`count`");
    let before = game.state();
    game.frames(3);
    assert_eq!(
        (game.state().meteors, game.state().tick, before.reloaded),
        (3, before.tick + 3, false)
    );

    game.write_level(&small_meteors(9));
    game.wait_for("no record");
    assert!(!game.shows("all.ron"));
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
    let mut sprites = world.query::<(&Sheet, &Sprite)>();
    let (_, sprite) = sprites
        .iter(world)
        .find(|(sheet, _)| **sheet == Sheet::Meteors)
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
    let mut game = Game::in_scene(Scene::Meteor);
    game.click("File");
    game.click("Customise levels");
    let copied = rules::meteor::Sources::in_folder(&game.path("levels/meteor"))
        .unwrap()
        .unwrap();
    assert_eq!(
        copied.load().unwrap().ranges(),
        game.resource::<Rules>().campaign.ranges()
    );
}

#[test]
fn a_level_file_dropped_on_the_window_is_tried_out() {
    let mut game = Cockpit::new();
    let file = game.path("idea.ron");
    fs::write(&file, level(&small_meteors(7))).unwrap();
    game.drop_file(&file);
    game.assert_shows("no record");
    game.press(&[KeyCode::F2]);
    assert_eq!((game.is_playing(), game.state().meteors), (true, 7));

    fs::write(&file, level(&small_meteors(8))).unwrap();
    game.wait_for("Levels reloaded");
    assert_eq!(game.state().meteors, 8);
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
    let mut game = Cockpit::new();
    let file = game.path("levels/meteor/arcade/all.ron");
    rules::files::save_with_folders(&file, level(&small_meteors(7))).unwrap();
    game.drop_file(&file);
    game.assert_shows("Arcade  ·  Level 1");
    fs::write(&file, level(&small_meteors(8))).unwrap();
    game.wait_for("Levels reloaded");
    assert_eq!(game.state().meteors, 8);
}

#[test]
fn the_workshop_previews_its_level_and_is_there_again_after_a_trial() {
    let mut game = Cockpit::new();
    game.write_level(&small_meteors(7));
    game.go_to(Scene::Meteor);
    game.click("Workshop");
    assert_eq!((game.state().level, game.state().meteors_at_start), (1, 7));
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
    let mut game = Cockpit::new();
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
