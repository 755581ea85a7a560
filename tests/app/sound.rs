//! Sound as it leaves the program: through ALSA to a sound server of the test's own.

#![cfg(target_os = "linux")]

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use bevy::prelude::*;
use bevy_kira_audio::AudioSource;
use bevy_kira_audio::prelude::{Audio, AudioControl, AudioInstance, PlaybackState};
use pentacade::app::{Home, Launch, Loop, MAX_VOICES, PlayEffect, Settings, Sound, Toasts};
use pentacade::ui::Minimised;
use pentacade::{scenes, startup};

use crate::child;
use crate::harness::{Game, HomeFolder};

/// The app with sound, whose only device is the server in `folder`. Call it in a child.
fn audible_game(folder: &Path) -> Game {
    let device = format!(
        "pcm.default {{ type pulse server \"unix:{}/socket\" }}",
        folder.display()
    );
    fs::write(folder.join("alsa.conf"), device).unwrap();
    // SAFETY: a child runs one test, and has started no thread of its own yet.
    unsafe { std::env::set_var("ALSA_CONFIG_PATH", folder.join("alsa.conf")) };
    let home = Home::new(Some(folder.to_owned()));
    let app = startup::headless_with_sound(home, Launch::default(), scenes::registry());
    let mut game = Game::of(app, HomeFolder::Borrowed(folder.to_owned()));
    let mut settings = game.app.world_mut().resource_mut::<Settings>();
    (settings.master_volume, settings.music_volume) = (1.0, 1.0);
    game
}

struct Server<'a> {
    folder: &'a Path,
    process: Child,
}

impl<'a> Server<'a> {
    fn start(folder: &'a Path) -> Self {
        let _ = fs::remove_file(folder.join("socket"));
        let socket = format!(
            "module-native-protocol-unix auth-anonymous=1 socket={}/socket",
            folder.display()
        );
        let process = pulse_tool("pulseaudio", folder)
            .args(["-n", "--use-pid-file=no", "--exit-idle-time=120"])
            .args(["-L", "module-null-sink norewinds=1", "-L", &socket])
            .spawn();
        let mut process = process.expect("this test needs pulseaudio");
        while !folder.join("socket").exists() {
            assert_eq!(process.try_wait().unwrap(), None, "pulseaudio ended");
            std::thread::sleep(Duration::from_millis(10));
        }
        Self { folder, process }
    }

    /// The loudest sample of the next quarter of a second, on the left and on the right.
    fn peaks(&self) -> Vec2 {
        let mut recorder = pulse_tool("parec", self.folder)
            .arg(format!("--server=unix:{}/socket", self.folder.display()))
            .args(["-d", "null.monitor", "--format=float32le"])
            .args(["--rate=44100", "--channels=2", "--latency-msec=20"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut bytes = vec![0; 44100 / 4 * 8];
        let read = recorder.stdout.take().unwrap().read_exact(&mut bytes);
        let _ = (recorder.kill(), recorder.wait());
        read.unwrap();
        let samples = bytes.as_chunks().0.iter();
        let samples: Vec<_> = samples.map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let frames = samples.chunks(2).map(|frame| Vec2::from_slice(frame).abs());
        frames.fold(Vec2::ZERO, Vec2::max)
    }
}

impl Drop for Server<'_> {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

fn pulse_tool(name: &str, folder: &Path) -> Command {
    let mut command = Command::new(name);
    command
        .env_clear()
        .env("HOME", folder)
        .stderr(Stdio::null());
    command
}

fn load(game: &mut Game, path: &str) -> Handle<AudioSource> {
    let source = game.resource::<AssetServer>().load(path.to_owned());
    game.wait_until(|game| game.resource::<Assets<AudioSource>>().contains(&source));
    source
}

fn start_music(game: &mut Game) -> Entity {
    let music = Loop {
        source: load(game, "sounds/thrust.wav"),
        is_music: true,
        volume: 1.0,
        fade: Duration::ZERO,
    };
    game.app.world_mut().spawn(music).id()
}

fn instances(game: &Game) -> usize {
    game.resource::<Assets<AudioInstance>>().len()
}

fn toasts(game: &Game) -> Vec<&str> {
    let toasts = game.resource::<Toasts>().iter();
    toasts.map(|toast| &*toast.message).collect()
}

#[test]
fn with_no_device_nothing_is_said_and_nothing_piles_up() {
    child::isolated(|folder| {
        let mut game = audible_game(folder);
        game.set_frame_length(Duration::from_secs(1));
        start_music(&mut game);
        let click = load(&mut game, "sounds/click.wav");
        for _ in 0..10 {
            let request = game.resource::<Audio>().play(click.clone()).handle();
            game.app.world_mut().trigger(Sound::Click);
            game.frames(1);
            let state = game.resource::<Audio>().state(&request);
            assert_eq!((state, instances(&game)), (PlaybackState::Stopped, 0));
            assert_eq!(toasts(&game), [""; 0]);
        }
    });
}

#[test]
#[ignore = "needs pulseaudio"]
fn pulse_a_server_that_goes_away_is_reported_once_and_taken_up_again() {
    child::isolated(|folder| {
        let server = Server::start(folder);
        let mut game = audible_game(folder);
        start_music(&mut game);
        game.wait_until(|_| server.peaks().min_element() > 0.1);

        drop(server);
        game.wait_until(|game| !toasts(game).is_empty());
        let said = "The sound device has gone away. Sound will come back with it.";
        assert_eq!(toasts(&game), [said]);
        game.set_frame_length(Duration::from_secs(1));
        game.wait_until(|game| toasts(game).is_empty());
        for _ in 0..10 {
            game.frames(1);
            assert_eq!(toasts(&game), [""; 0]);
        }

        let server = Server::start(folder);
        game.wait_until(|_| server.peaks().min_element() > 0.1);
        assert_eq!(instances(&game), 1);
    });
}

#[test]
#[ignore = "needs pulseaudio"]
fn pulse_a_server_that_starts_late_is_taken_up_and_mute_waits_for_no_fade() {
    child::isolated(|folder| {
        let mut game = audible_game(folder);
        game.set_frame_length(Duration::from_secs(1));
        let music = start_music(&mut game);
        let server = Server::start(folder);
        game.wait_until(|_| server.peaks().min_element() > 0.1);

        let effect = PlayEffect {
            source: load(&mut game, "music/harbour.ogg"),
            volume: 1.0,
            pitch: 0.1,
            pan: 0.0,
        };
        game.app.world_mut().trigger(effect);
        game.frames(1);
        let world = game.app.world_mut();
        world.get_mut::<Loop>(music).unwrap().fade = Duration::from_secs(3600);
        world.resource_mut::<Settings>().muted = true;
        game.wait_until(|_| server.peaks() == Vec2::ZERO);
        assert_eq!(instances(&game), 2, "the effect had ended anyway");
    });
}

#[test]
#[ignore = "needs pulseaudio"]
fn pulse_loops_are_silent_while_the_window_is_minimised() {
    child::isolated(|folder| {
        let server = Server::start(folder);
        let mut game = audible_game(folder);
        start_music(&mut game);
        for is_minimised in [false, true, false] {
            game.resource::<Minimised>().replace(is_minimised);
            game.wait_until(|_| (server.peaks() == Vec2::ZERO) == is_minimised);
        }
    });
}

#[test]
#[ignore = "needs pulseaudio"]
fn pulse_effects_pan_and_are_capped_and_released() {
    child::isolated(|folder| {
        let server = Server::start(folder);
        let mut game = audible_game(folder);
        let on_the_right = PlayEffect {
            source: load(&mut game, "music/harbour.ogg"),
            volume: 0.1,
            pitch: 0.1,
            pan: 1.0,
        };
        (0..50).for_each(|_| game.app.world_mut().trigger(on_the_right.clone()));
        game.frames(1);
        assert_eq!(instances(&game), MAX_VOICES);
        game.wait_until(|_| server.peaks().y > 0.1);
        assert_eq!(server.peaks().x, 0.0);

        load(&mut game, "sounds/click.wav");
        (0..MAX_VOICES).for_each(|_| game.app.world_mut().trigger(Sound::Click));
        game.wait_until(|game| instances(game) == 0);
        game.wait_until(|_| server.peaks() == Vec2::ZERO);
    });
}

#[test]
fn every_sound_decodes_with_headroom_and_no_click_at_its_ends() {
    let mut game = Game::new();
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sounds")).unwrap();
    let names: Vec<_> = files.map(|file| file.unwrap().file_name()).collect();
    assert!(names.len() > 15);
    for name in names {
        let source = load(&mut game, &format!("sounds/{}", name.display()));
        let sources = game.resource::<Assets<AudioSource>>();
        let frames = &sources.get(&source).unwrap().sound.frames;
        let peak = (frames.iter().map(|frame| frame.left.abs())).fold(0.0, f32::max);
        assert!((0.2..0.7).contains(&peak), "{name:?} peaks at {peak}");
        let step = frames[0].left - frames[frames.len() - 1].left;
        assert!(step.abs() < 0.05, "{name:?} clicks at its ends");
    }
}

#[test]
fn each_theme_is_two_minutes_of_stereo_that_loops_unheard_and_does_not_clip() {
    let mut game = Game::new();
    for name in rules::meteor::assets::MUSIC {
        let source = load(&mut game, &format!("music/{name}"));
        let sound = &game
            .resource::<Assets<AudioSource>>()
            .get(&source)
            .unwrap()
            .sound;
        let frames = &sound.frames;
        assert!(
            sound.sample_rate == 44_100 && frames.len() >= 120 * 44_100,
            "{name}"
        );
        assert!(
            frames.iter().any(|it| (it.left - it.right).abs() > 0.02),
            "{name}"
        );
        assert!(
            frames
                .iter()
                .all(|it| it.left.abs().max(it.right.abs()) < 0.9),
            "{name}"
        );
        let step = frames[0].left - frames[frames.len() - 1].left;
        assert!(step.abs() < 0.05, "{name} clicks as it repeats: {step}");
    }
}

#[test]
fn the_assets_stay_under_20_megabytes() {
    let folder = crate::harness::in_checkout("assets");
    let files = pentacade::platform::storage::walk(&folder).map(Result::unwrap);
    let bytes: u64 = files.map(|it| fs::metadata(it.path).unwrap().len()).sum();
    assert!((1_000_000..20_000_000).contains(&bytes), "{bytes}");
}
