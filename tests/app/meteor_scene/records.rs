use pentacade::app::FilePicker;
use rules::meteor::{Checkpoint, Replay};

use super::*;

#[test]
fn the_status_area_shows_the_player_rank_scores_and_level() {
    let mut game = MeteorGame::new();
    for (gamer_id, kills) in [("Rival", 3), ("Ace", 2)] {
        game.register(gamer_id);
        game.write_level(&small_meteors(5));
        game.start_playing();
        (0..kills).for_each(|_| game.shoot_a_meteor());
        game.click("Menu");
    }
    game.go_to(SCENE);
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
    let mut game = MeteorGame::new();
    let table =
        r#"(version: 1, ranks: [(name: "Pebble", score: 0), (name: "Boulder", score: 200)])"#;
    storage::save_with_folders(&game.path("levels/ranks.ron"), table).unwrap();
    game.start_playing();
    game.assert_shows("Pebble");
    while game.craft(0).score < 200 {
        game.shoot_a_meteor();
    }
    game.assert_shows("Boulder");
}

#[test]
fn changed_levels_have_a_board_of_their_own_and_earn_no_rank() {
    let mut game = playing(&format!("{}, points: 1000000", small_meteors(5)));
    game.shoot_a_meteor();
    game.assert_shows("Space Cadet");
    game.press(&[KeyCode::Escape]);
    game.click("End game");
    game.assert_shows("1. Guest 1,000,000");
    let ours = game.resource::<Players>().profile().record::<Record>();
    assert_eq!(
        (ours.total_score, ours.high_score, ours.best.len()),
        (0, 0, 0)
    );

    fs::remove_file(game.path(LEVEL_FILE)).unwrap();
    game.wait_until(|game| !game.shows("1. Guest"));
}

#[test]
fn game_over_shows_the_result_and_puts_it_in_the_profile() {
    let mut game = MeteorGame::new();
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

    let record = game.restart().record();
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
        (game.record().games_played, game.record().total_score),
        (1, 100)
    );
    assert!(game.sprites(Layer::Enemies).is_empty());

    game.go_to(SCENE);
    assert_eq!(game.hash(), hash);
    game.click("Resume");
    game.shoot_a_meteor();
    game.press(&[KeyCode::Escape]);
    game.click("End game");
    let record = game.record();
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
    assert_eq!(game.restart().record().high_score, 100);
}

#[test]
fn only_the_ten_best_replays_are_kept() {
    let mut game = quiet_game(5);
    for _ in 0..11 {
        game.shoot_a_meteor();
        game.press(&[KeyCode::F2]);
    }
    assert_eq!(
        (game.record().games_played, game.replay_files().len()),
        (11, 10)
    );
}

#[test]
fn a_game_counts_once_even_if_saving_it_fails_for_a_while() {
    let mut game = quiet_game(9);
    let players = game.resource::<Players>();
    let file = players.folder(players.key()).join("profile.ron");
    let play_on = |game: &mut MeteorGame| {
        game.shoot_a_meteor();
        game.click("Menu");
        game.go_to(SCENE);
        game.click("Resume");
        let record = game.record();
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
    game.go_to(SCENE);
    assert!(!game.is_playing());
}

#[test]
fn a_result_that_the_disk_refused_is_saved_with_its_replay_once_it_can_be() {
    let mut game = playing(DEADLY);
    let file = game.path("profiles/guest/profile.ron");
    storage::save_with_folders(&file, "(version: 999, content: ())").unwrap();
    game.fire_until_game_over();
    let score = game.craft(0).score;
    fs::remove_file(&file).unwrap();
    game.click("Modes");

    let mut game = game.restart();
    let record = game.record();
    assert_eq!((record.games_played, record.total_score), (1, score));
    assert_eq!(game.replay_files().len(), 1);
}

fn checkpoint(game: &Game) -> Option<Checkpoint> {
    storage::stored::load(&game.path("profiles/meteor/checkpoint-1.ron")).unwrap()
}

fn wait_for_checkpoint(game: &mut MeteorGame, score: u64) {
    game.wait_until(|game| checkpoint(game).is_some_and(|saved| saved.replay.scores[0] == score));
}

#[test]
fn a_game_that_dies_with_the_program_is_on_record_once_at_the_next_start() {
    let mut game = quiet_game(5);
    game.shoot_a_meteor();
    game.click("Menu");
    game.go_to(SCENE);
    game.click("Resume");
    game.shoot_a_meteor();
    wait_for_checkpoint(&mut game, 200);

    let mut game = game.restart();
    game.assert_shows("200 points");
    for _this_start_and_the_next in 0..2 {
        let record = game.record();
        assert_eq!((record.games_played, record.total_score), (1, 200));
        let [file] = &game.replay_files()[..] else {
            panic!("there must be one replay");
        };
        assert_eq!(replay_files::load(file).unwrap().scores, [200, 0]);
        assert_eq!(checkpoint(&game), None);
        game = game.restart();
    }
}

#[test]
fn a_second_copy_leaves_a_running_game_alone_and_an_exit_leaves_no_checkpoint() {
    let mut game = quiet_game(5);
    game.shoot_a_meteor();
    wait_for_checkpoint(&mut game, 100);
    assert_eq!(game.second_copy().record().games_played, 0);

    game.terminate();
    assert_eq!(checkpoint(&game), None);
    let mut game = game.restart();
    let record = game.record();
    assert_eq!((record.games_played, record.total_score), (1, 100));
    assert_eq!(game.replay_files().len(), 1);
}

#[test]
fn a_game_that_dies_is_not_replaced_by_one_in_another_copy() {
    let mut game = MeteorGame::new();
    game.write_level(&small_meteors(5));
    let mut dying = game.second_copy();
    dying.start_playing();
    dying.shoot_a_meteor();
    wait_for_checkpoint(&mut dying, 100);
    drop(dying);

    game.start_playing();
    game.shoot_a_meteor();
    let file = game.path("profiles/meteor/checkpoint-2.ron");
    game.wait_until(|_| file.exists());
    let record = game.restart().record();
    assert_eq!((record.games_played, record.total_score), (2, 200));
}

#[test]
fn a_game_whose_levels_change_is_not_recovered() {
    let mut game = quiet_game(5);
    game.shoot_a_meteor();
    wait_for_checkpoint(&mut game, 100);
    game.write_level(&small_meteors(6));
    game.wait_for("Levels changed: no record");
    game.settle();
    assert_eq!(game.restart().record().games_played, 0);
}

/// A game of 100 points has ended, and a file stands where its replay's folder should be.
fn with_a_refused_replay() -> (MeteorGame, std::path::PathBuf) {
    let mut game = quiet_game(5);
    let obstacle = game.path("profiles/guest/replays");
    storage::save_with_folders(&obstacle, "").unwrap();
    game.shoot_a_meteor();
    game.press(&[KeyCode::Escape]);
    game.click("End game");
    game.assert_shows("The replay of a game of 100 points is not saved");
    (game, obstacle)
}

#[test]
fn a_replay_that_the_disk_refuses_can_be_watched_and_saved_again() {
    let (mut game, obstacle) = with_a_refused_replay();
    game.click("1. Guest 100");
    assert_eq!(game.screen(), Screen::Viewer);
    game.click("Back");
    game.click("Try again");
    game.assert_shows("is not saved");
    fs::remove_file(obstacle).unwrap();
    game.click("Try again");
    assert!(!game.shows("is not saved"));
    assert_eq!(
        replay_files::load(&game.replay_files()[0]).unwrap().scores,
        [100, 0]
    );
}

#[test]
fn a_signal_tries_a_refused_replay_once_more() {
    let (mut game, obstacle) = with_a_refused_replay();
    fs::remove_file(obstacle).unwrap();
    game.terminate();
    let replay = replay_files::load(&game.replay_files()[0]).unwrap();
    assert_eq!(replay.scores, [100, 0]);
}

#[test]
fn quitting_offers_to_save_a_refused_replay_elsewhere() {
    let (mut game, _) = with_a_refused_replay();
    let (window, file) = (game.window(), game.path("kept.replay"));
    let world = game.app.world_mut();
    world.write_message(bevy::window::WindowCloseRequested { window });
    game.settle();
    game.click("Save");
    let world = game.app.world_mut();
    let answer = world.resource_mut::<FilePicker>().answer(file.clone());
    answer.expect("the file picker is open")(world);
    game.wait_until(|game| game.has_exited());
    assert_eq!(replay_files::load(&file).unwrap().scores, [100, 0]);
}

#[test]
fn the_first_version_of_a_checkpoint_opens_whole() {
    let game = MeteorGame::new();
    let file = game.path("profiles/meteor/checkpoint-1.ron");
    let text = include_str!("../../fixtures/meteor-checkpoint-v1.ron");
    storage::save_with_folders(&file, text).unwrap();

    let mut game = game.restart();
    let record = Record::clone(&game.resource::<Players>().profile().record());
    assert_eq!((record.total_score, record.best_level), (966, 2));
    assert_eq!((record.torpedoes_fired, record.meteors_hit), (134, 13));
    let replay = replay_files::load(&game.replay_files()[0]).unwrap();
    assert_eq!((replay.ticks(), &replay.names[0][..]), (1442, "Guest"));
    let same_game = Replay::decode(include_bytes!("../../fixtures/meteor-v2.replay"));
    assert_eq!(Ok(replay), same_game);
}
