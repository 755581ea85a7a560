use bevy::audio::Decodable;
use bevy::ecs::message::MessageCursor;
use pentacade::scenes::meteor::audio::{Cue, Loops, MAX_VOICES, Mixer, Samples};

use super::*;

/// The cues given while `act` runs and a moment after.
fn cues_of(game: &mut Cockpit, act: impl FnOnce(&mut Cockpit)) -> Vec<Cue> {
    let mut cursor: MessageCursor<Cue> = game.resource::<Messages<Cue>>().get_cursor_current();
    act(game);
    let mut cues = Vec::new();
    for _ in 0..15 {
        game.frames(1);
        cues.extend(cursor.read(game.resource::<Messages<Cue>>()));
    }
    cues
}

fn names(cues: &[Cue]) -> Vec<&str> {
    cues.iter().map(|cue| cue.sound).collect()
}

#[test]
fn firing_and_hitting_each_have_a_sound() {
    let mut game = quiet_game(2);
    let cues = cues_of(&mut game, |game| {
        game.put_one_meteor(Vec2::new(0.0, 100.0));
        game.hold(KeyCode::Space);
        game.release(KeyCode::Space);
    });
    assert_eq!(names(&cues), ["fire", "meteor-hit"]);
}

#[test]
fn every_hit_sounds_but_the_warning_comes_once() {
    let mut game = quiet_game(12);
    for hit in 1..=10 {
        let cues = cues_of(&mut game, |game| game.put_one_meteor(Vec2::ZERO));
        let expected: &[_] = if hit == 8 {
            &["craft-hit", "warning"]
        } else {
            &["craft-hit"]
        };
        assert_eq!(names(&cues), expected, "hit {hit}");
    }
}

#[test]
fn sounds_pan_with_their_place_and_vary_in_pitch() {
    let mut game = quiet_game(1);
    let shots = [-600.0, -300.0, 0.0, 600.0].map(|x| {
        cues_of(&mut game, |game| {
            let world = game.app.world_mut();
            world
                .query_filtered::<&mut Body, With<Craft>>()
                .single_mut(world)
                .unwrap()
                .position
                .x = x;
            game.hold(KeyCode::Space);
            game.release(KeyCode::Space);
        })[0]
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
    let thrust = |game: &mut Cockpit| {
        game.settle();
        game.resource::<Loops>().thrust
    };
    game.hold(KeyCode::KeyW);
    assert_eq!(thrust(&mut game), 1.0);
    game.release(KeyCode::KeyW);
    assert_eq!(thrust(&mut game), 0.0);
    game.hold(KeyCode::KeyW);
    game.settle();
    game.press(&[KeyCode::KeyP]);
    assert_eq!(thrust(&mut game), 0.0);
}

#[test]
fn the_music_tightens_as_the_field_empties() {
    let mut game = quiet_game(4);
    let at_first = *game.resource::<Loops>();
    (0..3).for_each(|_| game.shoot_a_meteor());
    let at_last = *game.resource::<Loops>();
    assert!(
        at_first.pulse < 0.5 && at_first.drive == 0.0,
        "{at_first:?}"
    );
    assert_eq!((at_last.pulse, at_last.drive), (1.0, 1.0));
}

/// The first frames of the mix, left and right.
fn mixed(mixer: &Mixer, frames: usize) -> Vec<Vec2> {
    let samples: Vec<f32> = mixer.decoder().take(2 * frames).collect();
    samples.chunks(2).map(Vec2::from_slice).collect()
}

#[test]
fn the_mixer_pans_repitches_and_caps_its_voices() {
    let steady: Samples = vec![0.01; 1000].into();
    let mixer = Mixer::default();
    mixer.play(steady.clone(), 1.0, 1.0, 2.0);
    let frames = mixed(&mixer, 1024);
    assert!(
        frames[0].abs_diff_eq(Vec2::new(0.0, 0.01), 1e-5),
        "{}",
        frames[0]
    );
    assert_eq!(frames.iter().filter(|frame| frame.y > 0.0).count(), 500);

    (0..100).for_each(|_| mixer.play(steady.clone(), 1.0, -1.0, 1.0));
    assert!((mixed(&mixer, 1)[0].x - 0.01 * MAX_VOICES as f32).abs() < 0.001);
}

#[test]
fn loops_fade_in_without_a_step_and_never_clip() {
    let mixer = Mixer::default();
    (0..3).for_each(|_| mixer.add_loop(vec![1.0; 7].into(), 0.05));
    mixer.fade_loops([1.0; 3]);
    let frames = mixed(&mixer, 2000);
    assert!(
        frames
            .windows(2)
            .all(|pair| (0.0..0.003).contains(&(pair[1].x - pair[0].x)))
    );
    assert!((0.99..=1.0).contains(&frames[1999].x));
}

#[test]
fn every_sound_decodes_to_what_the_mixer_expects() {
    use bevy::audio::Source;
    let files: Vec<_> = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sounds"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(files.len() > 20);
    for file in files {
        let decoder = AudioSource {
            bytes: fs::read(&file).unwrap().into(),
        }
        .decoder();
        assert_eq!(
            (decoder.channels().get(), decoder.sample_rate()),
            (1, Mixer::default().decoder().sample_rate())
        );
        let samples: Vec<f32> = decoder.collect();
        let peak = samples
            .iter()
            .fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        assert!((0.2..0.7).contains(&peak), "{file:?} peaks at {peak}");
        assert!(
            (samples[0] - samples[samples.len() - 1]).abs() < 0.05,
            "{file:?} clicks at its ends"
        );
    }
}
