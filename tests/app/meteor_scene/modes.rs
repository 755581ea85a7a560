use pentacade::app::Launch;
use pentacade::scenes::meteor::levels;
use pentacade::scenes::meteor::sim::Rules;
use rules::meteor::Mode;

use super::*;

fn in_mode(game: Game, mode: Mode) -> MeteorGame {
    let mut game = MeteorGame(game);
    game.go_to(SCENE);
    game.click(mode.name());
    game.click("Play");
    game
}

#[test]
fn each_mode_plays_its_campaign_and_has_its_leaderboard() {
    for mode in Mode::ALL {
        let mut game = in_mode(Game::new(), mode);
        assert_eq!(game.resource::<Rules>().campaign, levels::shipped(mode));
        game.shoot_a_meteor();
        game.press(&[KeyCode::Escape]);
        game.click("End game");
        for other in Mode::ALL {
            game.click(other.name());
            assert_eq!(game.shows("1. Guest"), other == mode);
        }
    }
}

#[test]
fn daily_takes_its_seed_from_the_date_unless_one_is_given() {
    let unseeded = Game::launch(tempfile::tempdir().unwrap(), Launch::default());
    let (before, game) = (levels::todays_seed(), in_mode(unseeded, Mode::Daily));
    assert!([before, levels::todays_seed()].contains(&game.resource::<Rules>().seed));
    assert_eq!(
        in_mode(Game::new(), Mode::Daily).resource::<Rules>().seed,
        1
    );
}

#[test]
fn swarm_follows_the_craft_and_draws_only_what_is_in_view() {
    let mut game = in_mode(Game::new(), Mode::Swarm);
    let edge = game.resource::<Rules>().field.size.y / 2.0;
    let world = game.app.world_mut();
    world
        .query_filtered::<&mut Body, With<Craft>>()
        .single_mut(world)
        .unwrap()
        .position
        .y = edge - 60.0;
    game.hold(KeyCode::KeyW);
    for _ in 0..50 {
        game.frames(1);
        assert!(game.sprites(Layer::Ships)[0].0.length() < 100.0);
    }
    let (drawn, meteors) = (
        game.sprites(Layer::Enemies).len() as u32,
        game.meteors().len() as u32,
    );
    assert!((1..meteors / 4).contains(&drawn), "{drawn} of {meteors}");
    game.assert_shows(&format!(
        "{} meteors",
        rules::text::thousands(meteors.into())
    ));
}

#[test]
fn two_players_have_their_own_keys_shields_and_profiles() {
    let mut game = MeteorGame::new();
    game.register("Wing");
    game.register("Ace");
    game.write_level(&small_meteors(4));
    game.go_to(SCENE);
    game.click("Two players");
    game.click("Player 2");
    game.click("Play");

    game.put_one_meteor(Vec2::new(48.0, 100.0));
    game.press(&[KeyCode::Enter, KeyCode::KeyA]);
    game.frames(10);
    game.put_one_meteor(Vec2::new(-48.0, 0.0));
    game.settle();
    let (one, two) = (game.craft(0), game.craft(1));
    assert_eq!(
        [(one.score, one.shield), (two.score, two.shield)],
        [(0, 90), (100, 100)]
    );
    assert!(game.part::<Heading>(0).angle > game.part::<Heading>(1).angle);
    assert_eq!(game.sprites(Layer::Ships).len(), 2);

    game.click("Menu");
    let records = game
        .resource::<Players>()
        .registered()
        .iter()
        .map(|(_, profile)| changed_levels(profile))
        .map(|record| (record.games_played, record.high_score));
    assert_eq!(records.collect::<Vec<_>>(), [(1, 0), (1, 100)]);
}

#[test]
fn the_idle_menu_plays_a_demo_that_leaves_a_waiting_game_alone() {
    let mut game = quiet_game(3);
    game.press(&[KeyCode::Escape]);
    let hash = game.hash();
    game.click("Menu");
    game.set_frame_rate(4);
    game.wait_until(|game| {
        game.app
            .world()
            .get_resource::<sim::Game>()
            .is_some_and(|demo| demo.tick > 120)
    });
    assert!(game.craft(0).torpedoes_fired > 0 && !game.sprites(Layer::Ships).is_empty());

    game.press(&[KeyCode::KeyX]);
    assert!(game.sprites(Layer::Ships).is_empty());
    game.go_to(SCENE);
    assert_eq!((game.hash(), game.record().games_played), (hash, 1));
}

#[test]
fn the_field_guide_names_each_power_up_with_no_pointer() {
    let mut game = Game::in_scene(SCENE);
    game.press(&[KeyCode::Digit2]);
    for key in [KeyCode::ArrowDown, KeyCode::ArrowDown, KeyCode::Enter] {
        game.press(&[key]);
    }
    for name in ["Shield repair", "Spread", "Rapid fire", "Piercing", "Bomb"] {
        game.assert_shows(&format!("{name}: "));
    }
}

#[test]
fn the_guide_has_only_what_can_come() {
    let mut game = Game::in_scene(SCENE);
    game.click("Voyage");
    game.click("Guide");
    assert!(game.shows("Mite: ") && game.shows("Stardust: "));
    assert!(!game.shows("Boss: ") && !game.shows("Spread: "));
}
