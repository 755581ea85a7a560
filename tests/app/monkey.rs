//! Seeded random clicks and keys, through resizes and scene switches. A panic fails the test.
//!
//! Each scene gets 2,000 steps. `MONKEY_STEPS` and `MONKEY_SEED` ask for another run.

use bevy::input::ButtonState::{Pressed, Released};
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use pentacade::app::{Navigation, Scene};
use pentacade::ui::{FilePicker, UiContext};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rules::random::Random;

use crate::harness::Game;

#[rustfmt::skip]
const KEYS: &[KeyCode] = &[
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP,
    KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ, Digit0, Digit1, Digit2, Digit3,
    Digit9, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Enter, Enter, Space, Space, Tab, Tab, Escape,
    Escape, Backspace, Delete, Home, End, PageUp, PageDown, Minus, Equal, F1, F2, F3, F5,
];
const TEXTS: [&str; 6] = ["7", "-1", "99999999999999999999", "é漢😀", "../x", "NaN"];
const SIZES: [(u32, u32); 7] = [
    (1280, 720),
    (1280, 720),
    (800, 600),
    (800, 600),
    (2560, 1440),
    (300, 40),
    (1, 1),
];
const FILES: [&str; 8] = [
    "a.txt",
    "b.txt",
    "a.png",
    "a.pdf",
    "a.fxml",
    "a.replay",
    "missing/a.txt",
    "levels",
];
/// It would start another program.
const PDF_VIEWER: &str = "PDF viewer";

struct Monkey {
    game: Game,
    random: Random,
}

impl Monkey {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.random).unwrap().clone()
    }

    fn anywhere(&mut self) -> egui::Pos2 {
        let window = self.game.resource::<UiContext>().viewport_rect();
        window.lerp_inside(egui::vec2(self.random.random(), self.random.random()))
    }

    fn step(&mut self, scene: Scene) {
        if self.game.resource::<FilePicker>().is_open() {
            // Left open, the picker would wander out of the temporary home.
            let name = self.pick(&FILES);
            let path = self.game.path(name);
            FilePicker::answer(self.game.app.world_mut(), path);
        } else if self.game.shows(PDF_VIEWER) {
            self.game.press(&[Escape]);
        } else if self.game.scene() != scene && self.random.random_ratio(1, 4) {
            self.game
                .app
                .world_mut()
                .resource_mut::<Navigation>()
                .go_to(scene);
        } else {
            match self.random.random_range(0..100) {
                0..40 => self.press_key(),
                40..68 => {
                    let place = self
                        .game
                        .clickable_rects()
                        .choose(&mut self.random)
                        .map(egui::Rect::center);
                    self.click(place, false);
                }
                68..84 => self.click(None, false),
                84..95 => self.click(None, true),
                95..97 => {
                    let text = self.pick(&TEXTS);
                    self.game.type_text(text);
                }
                97..99 => {
                    let (width, height) = self.pick(&SIZES);
                    self.game.resize(width, height);
                }
                _ => self.game.go_to(Scene::Menu),
            }
        }
        self.game.frames(1);
    }

    fn press_key(&mut self) {
        let modifiers = self.pick(&[
            &[][..],
            &[],
            &[],
            &[],
            &[ControlLeft],
            &[ShiftLeft],
            &[AltLeft],
            &[ControlLeft, ShiftLeft],
        ]);
        let key = self.pick(KEYS);
        // Ctrl+P opens the PDF viewer.
        if key != KeyP || modifiers.is_empty() {
            for state in [Pressed, Released] {
                modifiers
                    .iter()
                    .chain([&key])
                    .for_each(|&code| self.game.set_key(code, state));
            }
        }
    }

    fn click(&mut self, place: Option<egui::Pos2>, drag: bool) {
        let button = self.pick(&[
            MouseButton::Left,
            MouseButton::Left,
            MouseButton::Left,
            MouseButton::Right,
            MouseButton::Middle,
        ]);
        let (from, to) = (self.anywhere(), self.anywhere());
        self.game.move_pointer(place.unwrap_or(from));
        self.game.set_button(button, Pressed);
        if drag {
            self.game.move_pointer(to);
        }
        self.game.set_button(button, Released);
    }
}

fn survives(scene: Scene) {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let mut monkey = Monkey {
        game: Game::in_scene(scene),
        random: rules::random::seeded(setting("MONKEY_SEED", 1)),
    };
    (0..setting("MONKEY_STEPS", 2000)).for_each(|_| monkey.step(scene));

    let mut game = monkey.game;
    game.go_to(Scene::Menu);
    let pictures = game.resource::<Assets<Image>>().len();
    assert!(pictures < 200, "{pictures} pictures are still held");
}

#[test]
fn the_menu_survives() {
    survives(Scene::Menu);
}

#[test]
fn meteor_blaster_survives() {
    survives(Scene::Meteor);
}

#[test]
fn the_slider_puzzle_survives() {
    survives(Scene::Slider);
}

#[test]
fn the_maze_editor_survives() {
    survives(Scene::Maze);
}

#[test]
fn nonograms_survive() {
    survives(Scene::Nonogram);
}

#[test]
fn the_tree_editor_survives() {
    survives(Scene::Tree);
}
