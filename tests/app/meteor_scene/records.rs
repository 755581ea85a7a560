use super::*;

#[test]
fn the_status_area_shows_the_player_rank_scores_and_level() {
    let mut game = Cockpit::new();
    for (gamer_id, kills) in [("Rival", 3), ("Ace", 2)] {
        game.register(gamer_id);
        game.write_level(&small_meteors(5));
        game.start_playing();
        (0..kills).for_each(|_| game.shoot_a_meteor());
        game.click("Menu");
    }
    game.go_to(Scene::Meteor);
    game.click("Restart");
    game.shoot_a_meteor();
    let texts = game.texts();
    for text in [
        "Ace  ·  Space Cadet",
        "100",
        "Your best  200",
        "High score  300",
        "Classic  ·  Level 1",
    ] {
        assert!(
            texts.contains(&text.to_owned()),
            "{text:?} is not among {texts:#?}"
        );
    }
}

#[test]
fn rank_follows_the_total_score_by_the_homes_table() {
    let mut game = Cockpit::new();
    game.write_level(&small_meteors(5));
    let table =
        r#"(version: 1, ranks: [(name: "Pebble", score: 0), (name: "Boulder", score: 200)])"#;
    fs::write(game.path("levels/ranks.ron"), table).unwrap();
    game.start_playing();
    game.shoot_a_meteor();
    game.click("Restart");
    game.assert_shows("Pebble");
    game.shoot_a_meteor();
    game.assert_shows("Boulder");
}

#[test]
fn game_over_shows_the_result_and_puts_it_in_the_profile() {
    let mut game = Cockpit::new();
    game.register("Ace");
    game.write_level(DEADLY);
    game.start_playing();
    game.fire_until_game_over();
    let (craft, state) = (game.craft(0), game.state());
    assert!(craft.score > 0);
    game.assert_shows(&format!("1. Ace {}", rules::text::thousands(craft.score)));
    game.assert_shows("New best");
    game.click("Play again");
    assert_eq!((game.craft(0).shield, game.state().is_over()), (100, false));

    let record = game.0.restart().profile().meteor.clone();
    assert_eq!(
        (
            record.games_played,
            record.high_score,
            record.total_score,
            record.best_level
        ),
        (1, craft.score, craft.score, 1)
    );
    assert_eq!(
        (
            record.torpedoes_fired,
            record.meteors_hit,
            record.play_seconds
        ),
        (
            craft.torpedoes_fired,
            craft.meteors_hit,
            state.tick.div_ceil(60)
        )
    );
}

#[test]
fn a_game_left_for_the_menu_is_on_record_waits_and_counts_once() {
    let mut game = quiet_game(5);
    game.shoot_a_meteor();
    game.press(&[KeyCode::Escape]);
    let hash = game.hash();
    game.click("Menu");
    assert_eq!(
        (
            game.profile().meteor.games_played,
            game.profile().meteor.total_score
        ),
        (1, 100)
    );
    assert!(game.sprites(Sheet::Meteors).is_empty());

    game.go_to(Scene::Meteor);
    assert_eq!(game.hash(), hash);
    game.click("Resume");
    game.shoot_a_meteor();
    game.press(&[KeyCode::Escape]);
    game.click("End game");
    let record = game.profile().meteor.clone();
    assert_eq!(
        (
            record.games_played,
            record.total_score,
            record.torpedoes_fired
        ),
        (1, 200, 2)
    );
    assert_eq!(
        (
            record.best.values().flatten().count(),
            game.replay_files().len()
        ),
        (1, 1)
    );
}

#[test]
fn quitting_the_program_keeps_the_score() {
    let mut game = quiet_game(5);
    game.shoot_a_meteor();
    let window = game.window();
    game.app
        .world_mut()
        .write_message(bevy::window::WindowCloseRequested { window });
    game.wait_until(|game| game.has_exited());
    assert_eq!(game.0.restart().profile().meteor.high_score, 100);
}

#[test]
fn only_the_ten_best_replays_are_kept() {
    let mut game = quiet_game(5);
    for _ in 0..11 {
        game.shoot_a_meteor();
        game.press(&[KeyCode::F2]);
    }
    assert_eq!(
        (
            game.profile().meteor.games_played,
            game.replay_files().len()
        ),
        (11, 10)
    );
}

#[test]
fn a_game_counts_once_even_if_saving_it_fails_for_a_while() {
    let mut game = quiet_game(9);
    let players = game.resource::<Players>();
    let file = players.folder(players.key()).join("profile.ron");
    let play_on = |game: &mut Cockpit| {
        game.shoot_a_meteor();
        game.click("Menu");
        game.go_to(Scene::Meteor);
        game.click("Resume");
        let record = &game.profile().meteor;
        (record.games_played, record.total_score)
    };
    assert_eq!(play_on(&mut game), (1, 100));
    let good = fs::read(&file).unwrap();
    fs::write(&file, "(version: 999, content: ())").unwrap();
    assert_eq!(play_on(&mut game), (1, 200));
    game.assert_shows("newer");
    assert_eq!(play_on(&mut game), (1, 300));
    fs::write(&file, good).unwrap();
    assert_eq!(play_on(&mut game), (1, 400));
    assert_eq!(game.replay_files().len(), 1);
}

#[test]
fn a_waiting_game_is_not_handed_to_the_next_player() {
    let mut game = quiet_game(3);
    game.click("Menu");
    game.register("Ace");
    game.go_to(Scene::Meteor);
    assert!(!game.is_playing());
}

#[test]
fn a_result_that_the_disk_refused_is_saved_with_its_replay_once_it_can_be() {
    let mut game = playing(DEADLY);
    let file = game.path("profiles/guest/profile.ron");
    rules::files::save_with_folders(&file, "(version: 999, content: ())").unwrap();
    game.fire_until_game_over();
    let score = game.craft(0).score;
    fs::remove_file(&file).unwrap();
    game.click("Modes");

    let mut game = Cockpit(game.0.restart());
    let record = &game.profile().meteor;
    assert_eq!((record.games_played, record.total_score), (1, score));
    assert_eq!(game.replay_files().len(), 1);
}
