//! What all scenes share: the menu, settings, keys and dialogs.

use std::fs;

use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};
use bevy::prelude::*;
use pentacade::app::{Dialogs, FilePicker, Launch, Scene, SceneRegistry, Settings};
use pentacade::platform::storage;
use pentacade::scenes::{self, maze, meteor, slider, tree};
use pentacade::ui::{UiContext, theme};

use crate::harness::{Game, run};

#[test]
fn each_card_opens_its_scene_by_mouse_and_by_keyboard() {
    let mut game = Game::new();
    for (index, info) in game
        .resource::<SceneRegistry>()
        .to_vec()
        .into_iter()
        .enumerate()
    {
        if index > 0 {
            game.press(&[KeyCode::ArrowRight]);
        }
        game.press(&[KeyCode::Enter]);
        assert_eq!(game.scene(), info.scene);
        game.go_to(Scene::MENU);
        game.click(info.title);
        assert_eq!(game.scene(), info.scene);
        if info.scene == maze::SCENE {
            game.assert_shows("Rows");
            game.press(&[KeyCode::Enter]);
        }
        game.press(&[KeyCode::F1]);
        game.assert_shows(&format!("{} help", info.title));
        game.press(&[KeyCode::Escape]);
        assert_eq!(game.scene(), info.scene, "one Esc backs out one step");
        game.click("Main menu");
        assert_eq!(game.scene(), Scene::MENU);
    }
}

#[test]
fn switching_scenes_200_times_leaks_no_entity() {
    let mut game = Game::new();
    let scenes: Vec<_> = game
        .resource::<SceneRegistry>()
        .iter()
        .map(|info| info.scene)
        .collect();
    let visit = |game: &mut Game, times| {
        for &scene in scenes.iter().cycle().take(times) {
            game.go_to(scene);
            game.go_to(Scene::MENU);
        }
        let world = game.app.world_mut();
        world.query::<Entity>().iter(world).count()
    };
    // A game under way has the most to leak.
    game.go_to(meteor::SCENE);
    game.press(&[KeyCode::Enter]);
    game.press(&[KeyCode::Space]);
    let after_one_round = visit(&mut game, scenes.len());
    assert_eq!(visit(&mut game, 200), after_one_round);
}

#[test]
fn settings_are_remembered_but_the_mute_flag_is_not() {
    let mut game = Game::launch(
        tempfile::tempdir().unwrap(),
        Launch {
            mute: true,
            ..default()
        },
    );
    assert_eq!(game.resource::<Settings>().effects_gain(), 0.0);
    game.click("Settings");
    for choice in ["Full screen", "115%", "Master volume"] {
        game.click(choice);
    }
    let chosen = game.resource::<Settings>().master_volume;
    assert_ne!(chosen, Settings::default().master_volume);

    let game = game.restart();
    let settings = game.resource::<Settings>();
    assert_eq!(
        (
            settings.full_screen,
            settings.ui_scale,
            settings.master_volume
        ),
        (true, 1.15, chosen)
    );
    assert!(settings.effects_gain() > 0.0);
}

#[test]
fn settings_from_a_newer_version_are_reported_and_left_untouched() {
    let (home, newer) = (
        tempfile::tempdir().unwrap(),
        "(version: 2, content: (surround: true))",
    );
    let file = home.path().join("profiles/settings.ron");
    storage::save_with_folders(&file, newer).unwrap();
    let mut game = Game::launch(home, Launch::default());
    game.assert_shows("a newer Pentacade");
    game.press(&[KeyCode::F11]);
    assert!(game.resource::<Settings>().full_screen);
    assert_eq!(fs::read_to_string(file).unwrap(), newer);
}

#[test]
fn a_shortcut_pressed_and_released_within_one_frame_works() {
    let mut game = Game::new();
    game.set_key(KeyCode::ControlLeft, Pressed);
    game.set_key(KeyCode::KeyQ, Pressed);
    game.set_key(KeyCode::ControlLeft, Released);
    game.wait_until(|game| game.has_exited());
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_program_says_how_to_get_one() {
    let ran = run(tempfile::tempdir().unwrap().path(), &[], "");
    assert_eq!(ran.status, 1);
    assert!(
        ran.stderr.contains("no display") && ran.stderr.contains("xvfb-run"),
        "{}",
        ran.stderr
    );
    assert!(!ran.stderr.contains("panicked"));
}

#[test]
fn settings_of_version_1_open_whole() {
    let settings: Settings =
        rules::store::parse(include_str!("../fixtures/settings-v1.ron")).unwrap();
    assert_eq!(
        (
            settings.master_volume,
            settings.effects_volume,
            settings.music_volume,
            settings.ui_scale
        ),
        (0.5, 0.75, 0.25, 1.5)
    );
    assert!(
        settings.muted && settings.full_screen && settings.light_theme && settings.reduced_motion
    );
    assert_eq!(
        settings.recent("maze"),
        [std::path::Path::new("/mazes/garden.txt")]
    );
}

#[test]
fn a_gamepad_plugged_in_at_the_menu_opens_a_scene_and_leaves_it() {
    let mut game = Game::new();
    let pad = game.app.world_mut().spawn(Gamepad::default()).id();
    let mut tap = |button| {
        for value in [1.0, 0.0] {
            let change = RawGamepadButtonChangedEvent::new(pad, button, value);
            game.app
                .world_mut()
                .write_message(RawGamepadEvent::Button(change));
            game.settle();
        }
        game.scene()
    };
    tap(GamepadButton::DPadRight);
    assert_eq!(tap(GamepadButton::South), slider::SCENE);
    assert_eq!(tap(GamepadButton::East), Scene::MENU);
}

#[test]
fn the_living_backdrop_keeps_asking_for_frames() {
    let mut game = Game::new();
    game.frames(120);
    let (sender, delays) = std::sync::mpsc::channel();
    game.resource::<UiContext>()
        .set_request_repaint_callback(move |request| _ = sender.send(request.delay));
    game.frames(1);
    assert!(delays.try_iter().any(|delay| delay.as_millis() < 50));
}

#[test]
fn a_sleeping_scene_is_laid_out_again_after_a_resize() {
    let mut game = Game::in_scene(tree::SCENE);
    game.frames(120);
    let ctx = game.resource::<UiContext>().clone();
    game.resize(800, 600);
    game.frames(1);
    assert!(ctx.has_requested_repaint());
    game.frames(1);
    assert_eq!(ctx.viewport_rect().width(), 800.0);
}

#[test]
fn check_passes_all_that_we_ship_and_names_each_fault() {
    let folder = tempfile::tempdir().unwrap();
    let shipped = run(
        folder.path(),
        &["check", concat!(env!("CARGO_MANIFEST_DIR"), "/levels")],
        "",
    );
    assert_eq!((shipped.status, shipped.stdout.as_str()), (0, ""));

    for (name, text) in [
        ("home/a.txt", "2 3\nS11\n0?E\n"),
        ("home/b.dat", "0 AnchorPane\n0-0 Slider\n"),
        ("home/meteor.ron", "(version: 1, content: (\nmode: Nope))"),
        ("home/notes.md", "Not ours."),
    ] {
        storage::save_with_folders(&folder.path().join(name), text).unwrap();
    }
    let faulty = run(folder.path(), &["check", "home", "missing"], "");
    let places: Vec<_> = faulty
        .stdout
        .lines()
        .map(|line| line.split(':').take(2).collect::<Vec<_>>().join(":"))
        .collect();
    assert_eq!(
        places,
        [
            "home/a.txt:3",
            "home/b.dat:2",
            "home/meteor.ron:2",
            "missing: no such file"
        ]
    );
    assert_eq!(faulty.status, 1);
    assert_eq!(run(folder.path(), &["check"], "").status, 2);
}

#[test]
fn a_key_pressed_as_a_dialog_closes_is_not_lost() {
    let by_key = |game: &mut Game| {
        game.set_key(KeyCode::Escape, Pressed);
        game.set_key(KeyCode::Escape, Released);
    };
    let by_mouse = |game: &mut Game| {
        let close = game.rect_of("Close").center();
        game.move_pointer(close);
        game.set_button(MouseButton::Left, Pressed);
        game.set_button(MouseButton::Left, Released);
    };
    let mut game = Game::new();
    for close in [by_key, by_mouse] {
        for frames_later in 0..4 {
            game.press(&[KeyCode::F1]);
            // A quicker click on the same spot would be half of a double click.
            game.frames(25);
            close(&mut game);
            game.frames(frames_later);
            game.press(&[KeyCode::Enter]);
            assert!(!game.resource::<Dialogs>().is_open());
            assert_eq!(game.scene(), meteor::SCENE, "{frames_later} frames later");
            game.go_to(Scene::MENU);
        }
    }
}

#[test]
fn one_esc_closes_the_file_picker_and_nothing_else() {
    let mut game = Game::in_scene(tree::SCENE);
    for key in [KeyCode::KeyS, KeyCode::KeyO] {
        game.press(&[KeyCode::ControlLeft, key]);
        assert!(game.resource::<FilePicker>().is_open());
        game.press(&[KeyCode::Escape]);
        assert!(!game.resource::<FilePicker>().is_open());
        assert_eq!(game.scene(), tree::SCENE);
    }
}

#[test]
fn each_cards_tagline_fits_on_one_line() {
    let mut game = Game::new();
    let ctx = game.resource::<UiContext>().clone();
    for info in game.resource::<SceneRegistry>().to_vec() {
        let line = ctx.fonts_mut(|fonts| {
            fonts.layout_no_wrap(info.tagline.into(), theme::regular(13.0), theme::DARK.text)
        });
        let room = game.rect_of(info.title).width() - 28.0;
        assert!(line.size().x <= room, "{}", info.tagline);
    }
}

#[test]
fn a_file_on_the_command_line_opens_in_the_scene_that_its_content_names() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("garden.png");
    fs::write(&file, "2 3\nS10\n01E\n").unwrap();
    let scene = scenes::registry()
        .scene_for_file(&file, Some(tree::SCENE))
        .ok();
    let mut game = Game::launch(
        home,
        Launch {
            scene,
            file: Some(file),
            ..default()
        },
    );
    assert_eq!(game.scene(), maze::SCENE);
    game.wait_until(|game| game.shows("Garden"));
}

#[test]
fn a_dialogs_scroll_bar_takes_a_click_in_the_lowest_window() {
    let mut game = Game::new();
    game.resize(300, 40);
    game.press(&[KeyCode::F1]);
    game.frames(20);
    let ctx = game.resource::<UiContext>().clone();
    let style = ctx.global_style().spacing.scroll;
    let mut widgets = ctx.interactive_rects_last_pass().into_iter();
    let bar = widgets
        .rfind(|rect| rect.width() <= style.bar_width)
        .unwrap();
    assert!(bar.height() > style.handle_min_length);
    game.click_at(bar.center_bottom(), MouseButton::Left);
    assert!(game.resource::<Dialogs>().is_open());
}

#[test]
fn a_phones_sheet_opens_and_closes_by_its_handle() {
    let mut game = Game::in_scene(pentacade::scenes::slider::SCENE);
    game.resize(390, 844);
    game.frames(5);
    let closed = game.rect_of("More controls").top();
    for is_open in [true, false] {
        game.click("More controls");
        game.frames(30);
        assert_eq!(
            game.rect_of("More controls").top() < closed - 100.0,
            is_open
        );
    }
}
