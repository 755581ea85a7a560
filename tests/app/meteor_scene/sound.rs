use pentacade::app::{Loop, PlayEffect};
use pentacade::scenes::meteor::sound::Track;

use super::*;

#[derive(Resource, Default)]
struct Played(Vec<PlayEffect>);

/// The effects played while `act` runs and a moment after.
fn effects_of(game: &mut MeteorGame, act: impl FnOnce(&mut MeteorGame)) -> Vec<PlayEffect> {
    let world = game.app.world_mut();
    world.init_resource::<Played>();
    let note = |effect: On<PlayEffect>, mut played: ResMut<Played>| played.0.push(effect.clone());
    let observer = world.add_observer(note).id();
    act(game);
    game.frames(15);
    let world = game.app.world_mut();
    world.despawn(observer);
    world.remove_resource::<Played>().unwrap().0
}

fn names(effects: &[PlayEffect]) -> Vec<String> {
    let name = |effect: &PlayEffect| {
        let path = effect.source.path().unwrap().path();
        path.file_stem().unwrap().display().to_string()
    };
    effects.iter().map(name).collect()
}

fn volume(game: &mut MeteorGame, wanted: Track) -> f32 {
    let world = game.app.world_mut();
    let mut loops = world.query::<(&Track, &Loop)>();
    let found: Vec<_> = (loops.iter(world).filter(|(track, _)| **track == wanted)).collect();
    assert_eq!(found.len(), 1);
    found[0].1.volume
}

fn tap_fire(game: &mut MeteorGame) {
    game.hold(KeyCode::Space);
    game.release(KeyCode::Space);
}

#[test]
fn firing_and_hitting_each_have_a_sound() {
    let mut game = quiet_game(2);
    let effects = effects_of(&mut game, |game| {
        game.put_one_meteor(Vec2::new(0.0, 100.0));
        tap_fire(game);
    });
    assert_eq!(names(&effects), ["fire", "meteor-hit"]);
}

#[test]
fn every_hit_sounds_but_the_warning_comes_once() {
    let mut game = quiet_game(12);
    for hit in 1..=10 {
        let effects = effects_of(&mut game, |game| game.put_one_meteor(Vec2::ZERO));
        let expected: &[_] = if hit == 8 {
            &["craft-hit", "warning"]
        } else {
            &["craft-hit"]
        };
        assert_eq!(names(&effects), expected, "hit {hit}");
    }
}

#[test]
fn hits_in_one_frame_share_a_sound() {
    let mut game = quiet_game(3);
    let effects = effects_of(&mut game, |game| game.put_meteors(Vec2::ZERO, Vec2::ZERO));
    assert_eq!(game.meteors().len(), 0);
    assert_eq!(names(&effects), ["craft-hit", "level"]);
}

#[test]
fn sounds_pan_with_their_place_and_vary_in_pitch() {
    let mut game = quiet_game(1);
    let shots = [-600.0, -300.0, 0.0, 600.0].map(|x| {
        let world = game.app.world_mut();
        let mut crafts = world.query_filtered::<&mut Body, With<Craft>>();
        crafts.single_mut(world).unwrap().position.x = x;
        effects_of(&mut game, tap_fire).remove(0)
    });
    assert!(
        shots[0].pan < -0.5 && shots[2].pan.abs() < 0.01 && shots[3].pan > 0.5,
        "{shots:?}"
    );
    assert!(shots.iter().any(|shot| shot.pitch != shots[0].pitch));
}

#[test]
fn the_engine_sounds_only_while_thrust_is_held_in_flight() {
    let mut game = quiet_game(1);
    let engine = |game: &mut MeteorGame| {
        game.settle();
        volume(game, Track::Engine)
    };
    game.hold(KeyCode::KeyW);
    assert_eq!(engine(&mut game), 1.0);
    game.release(KeyCode::KeyW);
    assert_eq!(engine(&mut game), 0.0);
    game.hold(KeyCode::KeyW);
    game.settle();
    game.press(&[KeyCode::KeyP]);
    assert_eq!(engine(&mut game), 0.0);
}

/// The themes that can be heard.
fn themes(game: &mut MeteorGame) -> Vec<String> {
    let world = game.app.world_mut();
    let mut tracks = world.query::<(&Track, &Loop)>();
    let heard = tracks.iter(world).filter(|it| it.1.volume > 0.0);
    let name = |(track, _): (&Track, _)| match track {
        Track::Theme(name, _) => Some(name.clone()),
        Track::Engine => None,
    };
    heard.filter_map(name).collect()
}

#[test]
fn a_game_has_another_theme_than_the_menus() {
    assert_eq!(themes(&mut quiet_game(4)), ["shoals.ogg"]);
}

#[test]
fn the_title_screen_has_only_its_theme_and_other_scenes_none() {
    let mut game = MeteorGame::new();
    game.write_level(DEADLY);
    for _ in 0..2 {
        game.go_to(SCENE);
        assert_eq!(effects_of(&mut game, |game| game.frames(60)), []);
        assert_eq!(themes(&mut game), ["harbour.ogg"]);
        game.go_to(Scene::MENU);
        assert!(themes(&mut game).is_empty());
    }
}
