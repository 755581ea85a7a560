use bevy::input::ButtonState;
use bevy::prelude::KeyCode::{self, *};
use bevy::prelude::MouseButton;
use egui::{Pos2, vec2};
use pentacade::app::Scene;
use pentacade::scenes::tree::{SCENE, Workspace};
use pentacade::ui::UiContext;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rules::tree::text_file;
use winit::keyboard::ModifiersState;

use super::{KENNEL, cursor, kennel, written};
use crate::harness::Game;

pub fn drag(game: &mut Game, from: Pos2, to: Pos2) {
    game.move_pointer(from);
    game.set_button(MouseButton::Left, ButtonState::Pressed);
    for share in [0.5, 1.0, 1.0] {
        game.move_pointer(from.lerp(to, share));
    }
    game.set_button(MouseButton::Left, ButtonState::Released);
    game.settle();
}

/// The outline's row for a node: the inspector's tabs share some of their names.
fn row(game: &mut Game, name: &str) -> egui::Rect {
    let below_root = [
        "VBox",
        "HBox",
        "Button: Bark",
        "Button: Roll",
        "TextArea: Name?",
    ]
    .iter()
    .position(|row| *row == name)
    .unwrap();
    let bark = game.rect_of("Button: Bark");
    bark.translate(vec2(0.0, (below_root as f32 - 2.0) * bark.height()))
}

#[test]
fn the_shells_letters_build_a_tree() {
    let mut game = Game::in_scene(SCENE);
    for key in [KeyA, KeyV, Enter, KeyA, KeyB] {
        game.press(&[key]);
    }
    game.type_text("Quads");
    for key in [Enter, Enter, KeyU, KeyA, KeyL, Enter, Digit1, Enter, KeyE] {
        game.press(&[key]);
    }
    game.type_text("Rex");
    game.press(&[Enter]);
    assert_eq!(
        written(&game),
        "0 AnchorPane\n0-0 VBox\n0-0-0 Label Rex\n0-0-1 Button Quads\n"
    );

    for key in [KeyR, KeyC, Digit1, KeyD, Digit1, KeyC, Digit1] {
        game.press(&[key]);
    }
    assert_eq!(cursor(&game), "0-0-0 Button: Quads");
    game.press(&[KeyQ]);
    assert_eq!(game.scene(), Scene::MENU);
    game.go_to(SCENE);
    assert_eq!(cursor(&game), "0-0-0 Button: Quads");
}

#[test]
fn keys_typed_within_one_frame_each_reach_their_place() {
    let mut game = kennel();
    let keys = [
        KeyC, Digit1, KeyA, KeyL, KeyD, KeyO, KeyG, Enter, Digit1, Enter, KeyE, KeyQ, KeyS, Enter,
        KeyU,
    ];
    type_at_once(&mut game, &keys);
    assert_eq!(cursor(&game), "0-0 VBox");
    game.press(&[ArrowDown]);
    assert_eq!(cursor(&game), "0-0-0 Label: qs");
    game.press(&[ControlLeft, KeyZ]);
    assert_eq!(cursor(&game), "0-0-0 Label: dog");
}

#[test]
fn the_palette_adds_at_the_cursor_and_undo_takes_typing_whole() {
    let mut game = kennel();
    game.click("Button: Bark");
    game.click("Add Label");
    game.fill("Text", "Dogs");
    game.press(&[Escape]);
    assert_eq!(
        (game.scene(), cursor(&game)),
        (SCENE, "0-0-0-1 Label: Dogs".into())
    );
    game.press(&[ControlLeft, KeyZ]);
    assert_eq!(cursor(&game), "0-0-0-1 Label: Label");
    game.press(&[ControlLeft, KeyZ]);
    assert_eq!(written(&game), KENNEL);
    game.press(&[ControlLeft, KeyY]);
    assert_eq!(cursor(&game), "0-0-0-1 Label: Label");
}

/// Presses keys with no frame between them, nor before the first.
fn type_at_once(game: &mut Game, keys: &[KeyCode]) {
    for &key in keys {
        game.set_key(key, ButtonState::Pressed);
        game.set_key(key, ButtonState::Released);
    }
    game.frames(40);
}

#[test]
fn typing_after_a_click_on_the_palette_is_the_new_controls_text() {
    let mut game = kennel();
    game.click("Button: Bark");
    game.click("Add Button");
    type_at_once(&mut game, &[KeyD, KeyU, KeyD]);
    assert_eq!(cursor(&game), "0-0-0-1 Button: dud");

    game.click("Add Label");
    type_at_once(&mut game, &[KeyQ, KeyS, Enter]);
    assert_eq!(cursor(&game), "0-0-0-2 Label: qs");

    let tile = game.rect_of("Add TextArea").center();
    game.move_pointer(tile);
    game.set_button(MouseButton::Left, ButtonState::Pressed);
    game.send_button(MouseButton::Left, ButtonState::Released);
    type_at_once(&mut game, &[KeyD, KeyR, Enter]);
    assert_eq!(cursor(&game), "0-0-0-3 TextArea: dr");

    let bark = game.rect_of("Button: Bark").center_top();
    drag(&mut game, tile, bark + vec2(0.0, 3.0));
    type_at_once(&mut game, &[KeyD, KeyX]);
    assert_eq!(cursor(&game), "0-0-0-0 TextArea: dx");
}

#[test]
fn typing_after_a_refused_click_on_the_palette_does_nothing() {
    let mut game = kennel();
    game.click("Add Button");
    type_at_once(&mut game, &[KeyD, Digit1, KeyQ]);
    assert_eq!((game.scene(), written(&game)), (SCENE, KENNEL.into()));
    game.press(&[Escape]);
    game.press(&[ArrowDown]);
    assert_eq!(cursor(&game), "0-0 VBox");
}

#[test]
fn typing_after_a_click_on_a_box_in_the_palette_does_nothing() {
    let mut game = kennel();
    game.click("Button: Bark");
    game.click("Add VBox");
    let with_the_box = written(&game);
    type_at_once(&mut game, &[KeyD, KeyD, KeyQ]);
    assert_ne!(with_the_box, KENNEL);
    assert_eq!((game.scene(), written(&game)), (SCENE, with_the_box));
}

#[test]
fn undo_takes_back_a_click_on_the_palette() {
    let mut game = kennel();
    game.click("Button: Bark");
    game.click("Add Label");
    game.press(&[ControlLeft, KeyZ]);
    assert_eq!(written(&game), KENNEL);
}

#[test]
fn a_click_in_the_preview_selects_and_unfolds() {
    let mut game = kennel();
    game.press(&[ArrowLeft]);
    assert!(!game.shows("Button: Bark"));
    let window = game.rect_of("Preview window");
    game.click_at(window.min + vec2(12.0, 12.0), MouseButton::Left);
    assert_eq!(cursor(&game), "0-0-0-0 Button: Bark");
    game.assert_shows("Button: Roll");
}

#[test]
fn dragging_reorders_reparents_and_adds() {
    let mut game = kennel();
    let (area, bark) = (
        row(&mut game, "TextArea: Name?"),
        row(&mut game, "Button: Bark"),
    );
    drag(&mut game, area.center(), bark.center_top() + vec2(0.0, 3.0));
    assert_eq!(cursor(&game), "0-0-0-0 TextArea: Name?");
    game.press(&[ControlLeft, KeyZ]);

    let window = game.rect_of("Preview window");
    drag(
        &mut game,
        window.min + vec2(12.0, 12.0),
        window.center_bottom() - vec2(0.0, 5.0),
    );
    assert_eq!(cursor(&game), "0-0-2 Button: Bark");
    let (tile, window) = (game.rect_of("Add Label"), game.rect_of("Preview window"));
    drag(&mut game, tile.center(), window.min + vec2(4.0, 12.0));
    assert_eq!(cursor(&game), "0-0-0-0 Label: Label");
}

#[test]
fn a_move_that_breaks_a_rule_is_refused_with_the_reason() {
    let mut game = kennel();
    game.click("Add Button");
    game.assert_shows("The root is full");
    game.click("Cancel");
    let (outer, inner) = (row(&mut game, "VBox"), row(&mut game, "HBox"));
    drag(&mut game, outer.center(), inner.center());
    game.assert_shows("A box cannot move into itself.");
    assert_eq!(written(&game), KENNEL);
}

#[test]
fn cut_paste_duplicate_wrap_and_nudge() {
    let mut game = kennel();
    game.click("Button: Roll");
    for chord in [
        &[ControlLeft, KeyX][..],
        &[End],
        &[ControlLeft, KeyV],
        &[ShiftLeft, KeyH],
        &[ControlLeft, KeyD],
        &[AltLeft, ArrowRight],
    ] {
        game.press(chord);
    }
    let expected = "0 AnchorPane\n0-0 VBox\n0-0-0 HBox\n0-0-0-0 Button Bark\n0-0-1 TextArea Name?\n\
        0-0-2 HBox\n0-0-2-0 Button Roll\n0-0-2-1 HBox\n0-0-2-1-0 Button Roll\n";
    assert_eq!(written(&game), expected);
}

#[test]
fn a_latched_ctrl_makes_d_duplicate_and_not_delete() {
    let mut game = kennel();
    game.click("Button: Roll");
    // Sticky Keys: Ctrl is let go before D, and the window system reports it held until D is up.
    game.press(&[ControlLeft]);
    game.set_modifiers(ModifiersState::CONTROL);
    game.set_key(KeyD, ButtonState::Pressed);
    game.set_key(KeyD, ButtonState::Released);
    game.set_modifiers(ModifiersState::empty());
    game.settle();
    let expected = KENNEL.replace("Roll\n", "Roll\n0-0-0-2 Button Roll\n");
    assert_eq!(written(&game), expected);
}

#[test]
fn search_walks_the_matches() {
    let mut game = kennel();
    game.press(&[ControlLeft, KeyF]);
    game.type_text("button");
    assert_eq!(cursor(&game), "0-0-0-0 Button: Bark");
    game.press(&[Enter]);
    assert_eq!(cursor(&game), "0-0-0-1 Button: Roll");
    game.assert_shows("2 of 2");
    game.press(&[Enter]);
    assert_eq!(cursor(&game), "0-0-0-0 Button: Bark");
}

#[test]
fn the_preview_resizes_and_returns_to_its_natural_size() {
    let mut game = kennel();
    let natural = game.rect_of("Preview window").size();
    let corner = game.rect_of("Resize").center();
    drag(&mut game, corner, corner + vec2(-200.0, 50.0));
    assert_eq!(
        game.rect_of("Preview window").size(),
        natural + vec2(-200.0, 50.0)
    );
    game.click("Natural size");
    assert_eq!(game.rect_of("Preview window").size(), natural);
}

#[test]
fn the_tabs_show_both_files_and_select_by_line() {
    let mut game = kennel();
    game.press(&[KeyP]);
    game.click("0-0-0-1 Button Roll");
    assert_eq!(cursor(&game), "0-0-0-1 Button: Roll");
    game.click("FXML");
    game.click(r#"<TextArea promptText="Name?" />"#);
    assert_eq!(cursor(&game), "0-0-1 TextArea: Name?");
}

#[test]
fn random_keys_and_drags_keep_a_sound_tree_that_undo_takes_back() {
    let mut game = kennel();
    let mut random = rules::random::seeded(1);
    let keys = [
        KeyA, KeyB, KeyC, KeyD, KeyH, KeyP, KeyU, KeyV, KeyZ, Digit1, Enter, Delete, ArrowUp,
        ArrowDown, ArrowLeft, ArrowRight,
    ];
    for _ in 0..150 {
        let mut point = || {
            egui::pos2(
                random.random_range(0.0..1280.0),
                random.random_range(100.0..450.0),
            )
        };
        let (from, to, key) = (point(), point(), *keys.choose(&mut random).unwrap());
        match random.random_range(0..8) {
            0 => drag(&mut game, from, to),
            1 => game.press(&[
                *[ControlLeft, ShiftLeft, AltLeft]
                    .choose(&mut random)
                    .unwrap(),
                key,
            ]),
            _ => game.press(&[key]),
        }
        assert_eq!(
            text_file::parse(&written(&game)).as_ref(),
            Ok(game.resource::<Workspace>().editor.tree())
        );
    }
    assert_ne!(written(&game), KENNEL);
    (0..3).for_each(|_| game.press(&[Escape]));
    game.go_to(SCENE);
    let revision = |game: &Game| game.resource::<Workspace>().editor.revision();
    while game.resource::<Workspace>().editor.can_undo() {
        let before = revision(&game);
        game.press(&[ControlLeft, KeyZ]);
        assert_ne!(revision(&game), before);
    }
    assert_eq!(written(&game), KENNEL);
}

#[test]
fn escape_calls_off_a_drag_and_nothing_more() {
    let mut game = kennel();
    let (from, to) = (row(&mut game, "TextArea: Name?"), row(&mut game, "HBox"));
    game.move_pointer(from.center());
    game.set_button(MouseButton::Left, ButtonState::Pressed);
    game.move_pointer(to.center());
    game.press(&[Escape]);
    game.set_button(MouseButton::Left, ButtonState::Released);
    game.settle();
    assert_eq!((game.scene(), written(&game)), (SCENE, KENNEL.into()));
}

#[test]
fn adding_at_a_control_offers_the_place_after_it() {
    let mut game = kennel();
    game.click("Button: Bark");
    for key in [KeyA, Escape, KeyA, Enter, KeyO, Enter, Enter] {
        game.press(&[key]);
    }
    assert_eq!(cursor(&game), "0-0-0-1 Button: o");
}

#[test]
fn a_still_scene_asks_for_no_frames() {
    let mut game = kennel();
    for key in [End, KeyP, KeyP, KeyE] {
        game.press(&[key]);
        game.frames(60);
        let ctx = game.resource::<UiContext>();
        assert!(!ctx.has_requested_repaint(), "{:?}", ctx.repaint_causes());
    }
}

#[test]
fn the_preview_zooms_by_the_keys_of_the_other_editors() {
    let mut game = kennel();
    let width = |game: &mut Game| game.rect_of("Preview window").width();
    let fitted = width(&mut game);
    game.press(&[ControlLeft, Minus]);
    assert!(width(&mut game) < fitted);
    game.press(&[ControlLeft, Digit0]);
    assert_eq!(width(&mut game), fitted);
    game.press(&[ControlLeft, Digit2]);
    game.assert_shows("0-0-0-1 Button Roll");
}
