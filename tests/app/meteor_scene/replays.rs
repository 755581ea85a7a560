use rules::profile::PlayerKey;

use super::*;

/// A game that has ended, and its hash.
fn finished() -> (MeteorGame, u64) {
    let mut game = playing(&DEADLY.replace("damage_per_hit: 50", "damage_per_hit: 10"));
    game.fire_until_game_over();
    let hash = game.hash();
    (game, hash)
}

#[test]
fn a_leaderboard_line_replays_to_the_same_hash_after_the_levels_have_changed() {
    let (mut game, hash) = finished();
    let line = format!("1. Guest {}", rules::text::thousands(game.craft(0).score));
    game.write_level(&small_meteors(1));
    let mut game = game.restart();
    game.go_to(SCENE);
    game.click(&line);
    game.click("8×");
    game.set_frame_rate(23);
    game.wait_until(|game| game.resource::<sim::Game>().is_over());
    assert_eq!(game.hash(), hash);
    assert_eq!(game.record().games_played, 1);
}

#[test]
fn the_viewer_pauses_changes_speed_and_scrubs() {
    let (mut game, _) = finished();
    let length = game.state().tick;
    game.click("Replay");
    game.press(&[KeyCode::ArrowUp]);
    let tick = game.state().tick;
    game.frames(5);
    assert_eq!(game.state().tick, tick + 10);
    game.press(&[KeyCode::Space]);
    let tick = game.state().tick;
    game.frames(5);
    assert_eq!(game.state().tick, tick);

    let bar = game.rect_of("Scrub");
    let mut scrub = |part: f32| {
        game.click_at(bar.lerp_inside(egui::vec2(part, 0.5)), MouseButton::Left);
        game.wait_until(|game| {
            (game.resource::<sim::Game>().tick as f32 / length as f32 - part).abs() < 0.02
        });
        game.frames(20);
        game.hash()
    };
    let [middle, later, middle_again] = [0.5, 0.9, 0.5].map(&mut scrub);
    assert!(middle == middle_again && middle != later);
}

#[test]
fn take_over_goes_on_from_that_moment_and_sets_no_record() {
    let (mut game, _) = finished();
    let record = game.record();
    game.click("Replay");
    game.frames(20);
    game.press(&[KeyCode::Space]);
    let hash = game.hash();
    game.click("Take over");
    assert_eq!(game.hash(), hash, "it waits for the player");

    game.fire_until_game_over();
    game.assert_shows("Practice: no record");
    game.click("Play again");
    assert_eq!(game.hash(), hash, "practice starts again where it began");
    game.click("Menu");
    assert_eq!(game.record(), record);
}

#[test]
fn a_saved_replay_opens_and_a_cut_one_is_refused() {
    let (mut game, _) = finished();
    let file = game.path("mine.replay");
    game.click("Replay");
    game.click("Save replay…");
    game.pick(&file);
    game.click("Back");
    game.drop_file(&file);
    game.assert_shows("Take over");

    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..bytes.len() - 9]).unwrap();
    let cause = replay_files::load(&file).unwrap_err().to_string();
    game.drop_file(&file);
    game.assert_shows(&cause);
}

#[test]
fn a_replay_shows_its_own_sheet_from_the_levels_or_beside_it_and_else_ours() {
    let mut game = MeteorGame::new();
    game.write_level(&format!(
        r#"{}, sprite_sheet: (image: "mine.png", rows: 8, columns: 8)"#,
        small_meteors(20)
    ));
    image::RgbaImage::new(64, 64)
        .save(game.path("levels/meteor/mine.png"))
        .unwrap();
    game.start_playing();
    assert!(
        game.sprites(Layer::Enemies)
            .iter()
            .any(|&(_, cell)| cell >= 16)
    );
    let file = game.path("mine.replay");
    game.save_replay(&file);
    let mut place = game.path("levels/meteor/mine.png");
    for (name, is_found) in [
        ("levels/meteor/mine.png", true),
        ("mine.png", true),
        ("other.png", false),
    ] {
        fs::rename(&place, game.path(name)).unwrap();
        place = game.path(name);
        game.drop_file(&file);
        let sprites = game.sprites(Layer::Enemies);
        assert!(sprites.len() >= 20);
        assert_eq!(
            sprites.iter().any(|&(_, cell)| cell >= 16),
            is_found,
            "{name}"
        );
        assert_eq!(game.shows("mine.png cannot be found or read"), !is_found);
    }
}

#[test]
fn home_and_end_go_to_the_ends_of_a_replay() {
    let (mut game, hash) = finished();
    game.click("Replay");
    game.press(&[KeyCode::Space, KeyCode::End]);
    game.wait_until(|game| game.resource::<sim::Game>().is_over());
    assert_eq!(game.hash(), hash);
    game.press(&[KeyCode::Home]);
    assert_eq!(game.state().tick, 0);
}

#[test]
fn the_status_area_never_straddles_the_edge_of_the_field() {
    let mut game = MeteorGame::new();
    game.write_level(&format!(
        "{}, hyperspace: (enabled: true)",
        small_meteors(1)
    ));
    game.start_playing();
    let file = game.path("mine.replay");
    game.save_replay(&file);
    for is_replay in [false, true] {
        if is_replay {
            game.drop_file(&file);
        }
        for height in (600..=760).step_by(20) {
            for width in [800, 1100] {
                game.resize(width, height);
                game.settle();
                let middle = height as f32 / 2.0 - game.sprites(Layer::Background)[0].0.y;
                let world = game.app.world_mut();
                let mut sprites = world.query::<(&Layer, &Sprite)>();
                let (_, sky) = sprites
                    .iter(world)
                    .find(|found| *found.0 == Layer::Background)
                    .unwrap();
                // The background has a pixel to spare.
                let reach = sky.custom_size.unwrap().y / 2.0 - 1.0;
                for text in ["0", "Classic  ·  Level 1", "Shield 100%", "Hyperspace"] {
                    let span = game.rect_of(text).y_range();
                    assert!(
                        !span.contains(middle - reach) && !span.contains(middle + reach),
                        "{text} at {width}x{height}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_replay_of_two_players_names_each_on_their_own_side() {
    let mut game = MeteorGame::new();
    game.register("Wing");
    game.register("Ace");
    game.write_level(&small_meteors(4));
    game.go_to(SCENE);
    for button in ["Two players", "Player 2", "Play"] {
        game.click(button);
    }
    game.put_one_meteor(Vec2::new(48.0, 100.0));
    game.press(&[KeyCode::Enter]);
    game.frames(10);
    let nameless = game.path("nameless.replay");
    game.save_replay(&nameless);
    game.press(&[KeyCode::Escape]);
    game.click("End game");

    // The menu bar has the current player's name too.
    let mut players = game.app.world_mut().resource_mut::<Players>();
    players.choose(PlayerKey::Guest);
    let assert_sides = |game: &mut MeteorGame, left: &str, right: &str| {
        assert_eq!(game.screen(), Screen::Viewer);
        assert!(game.rect_of(left).right() < 400.0 && game.rect_of(right).left() > 880.0);
    };
    game.click("1. Wing 100");
    assert_sides(&mut game, "Ace", "Wing");
    let file = game.path("ours.replay");
    game.click("Save replay…");
    game.pick(&file);
    game.click("Back");
    game.drop_file(&file);
    assert_sides(&mut game, "Ace", "Wing");

    // The first version of the file has no names, but its scores show which side the line is for.
    let players = game.resource::<Players>();
    let replays = players.folder(&players.registered()[1].0).join("replays");
    fs::rename(nameless, &storage::list(&replays).unwrap()[0].path).unwrap();
    game.click("Back");
    game.click("1. Wing 100");
    assert_sides(&mut game, "Player 1", "Wing");
}

#[test]
fn a_replay_waits_paused_while_another_scene_is_open() {
    let (mut game, _) = finished();
    game.click("Replay");
    game.press(&[KeyCode::Space]);
    let hash = game.hash();
    game.go_to(Scene::MENU);
    game.go_to(SCENE);
    game.frames(5);
    assert_eq!((game.screen(), game.hash()), (Screen::Viewer, hash));
}
