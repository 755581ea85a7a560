//! Seeded random clicks and keys, through resizes and scene switches. A panic on any thread, a step
//! that never ends, a leak or a control with no name fails the test.
//!
//! `MONKEY_STEPS` and `MONKEY_SEED` ask for another run, and `--nocapture` shows the memory.

// Only here does a child's empty `PATH` keep a random click from starting a PDF viewer.
#![cfg(target_os = "linux")]

mod memory;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{panic, process, thread};

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use pentacade::app::{FilePicker, Navigation, Scene};
use pentacade::scenes::{maze, meteor, nonogram, slider, tree};
use pentacade::ui::UiContext;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rules::random::Random;

use crate::child;
use crate::harness::{Game, in_checkout};
use memory::Floors;

const DEFAULT_STEPS: u64 = 3000;
/// A step takes milliseconds, so one that takes this long is stuck, on any machine.
const HANG: Duration = Duration::from_secs(60);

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

struct Monkey {
    game: Game,
    random: Random,
}

impl Monkey {
    fn new(home: &Path, seed: u64) -> Self {
        let mut game = child::game_in(home);
        for (_, schedule) in game.app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        Self {
            game,
            random: rules::random::seeded(seed),
        }
    }

    /// Returns what leaked.
    fn run(&mut self, scene: Scene, steps: usize) -> Vec<&'static str> {
        let (watchdog, mut floors) = (start_watchdog(), Floors::new(steps));
        let mut nameless = BTreeSet::new();
        let mut slowest = (Duration::ZERO, 0);
        for step in 0..steps {
            watchdog.send(step).unwrap();
            let started = Instant::now();
            let ctx = self.game.resource::<UiContext>().clone();
            // Describing takes much of a frame's time.
            ctx.disable_accesskit();
            self.step(scene);
            if step % 8 == 0 {
                ctx.enable_accesskit();
                self.game.frames(1);
                nameless.extend(self.game.nameless_controls());
            }
            slowest = slowest.max((started.elapsed(), step));
            floors.read(self.game.app.world(), step);
        }
        eprintln!(
            "{scene:?}: {steps} steps; step {} was the slowest, at {:.0?}",
            slowest.1, slowest.0
        );
        let leaks = floors.leaks();
        assert!(nameless.is_empty(), "these have no name: {nameless:#?}");
        leaks
    }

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
            let world = self.game.app.world_mut();
            let then = world.resource_mut::<FilePicker>().answer(path);
            then.unwrap()(world);
        } else if self.game.scene() != scene && self.random.random_ratio(1, 4) {
            self.go_to(scene);
        } else {
            match self.random.random_range(0..200) {
                0..78 => self.press_key(),
                78..134 => {
                    let widgets = self
                        .game
                        .resource::<UiContext>()
                        .interactive_rects_last_pass();
                    let place = widgets.choose(&mut self.random).map(egui::Rect::center);
                    self.click(place, false);
                }
                134..162 => self.click(None, false),
                162..184 => self.click(None, true),
                184..189 => self.scroll(),
                189..193 => {
                    let text = self.pick(&TEXTS);
                    self.game.send_text(text);
                }
                193..197 => {
                    let (width, height) = self.pick(&SIZES);
                    self.game.resize(width, height);
                }
                197 => self.drop_file(),
                _ => self.go_to(Scene::MENU),
            }
        }
        self.game.frames(1);
    }

    fn go_to(&mut self, scene: Scene) {
        let mut navigation = self.game.app.world_mut().resource_mut::<Navigation>();
        // Behind a prompt that waits for its answer, these would pile up.
        if !navigation.is_busy() {
            navigation.go_to(scene);
        }
    }

    fn drop_file(&mut self) {
        let name = self.pick(&FILES);
        let dropped = FileDragAndDrop::DroppedFile {
            window: self.game.window(),
            path_buf: self.game.path(name),
        };
        self.game.app.world_mut().write_message(dropped);
    }

    fn scroll(&mut self) {
        let wheel = MouseWheel {
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y: self.random.random_range(-12.0..12.0),
            window: self.game.window(),
            phase: TouchPhase::Moved,
        };
        let world = self.game.app.world_mut();
        world.write_message(wheel);
        world.write_message(WindowEvent::MouseWheel(wheel));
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
        for state in [Pressed, Released] {
            for &code in modifiers.iter().chain([&key]) {
                self.game.set_key(code, state);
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
        self.game.send_pointer(place.unwrap_or(from));
        self.game.set_button(button, Pressed);
        if drag {
            self.game.move_pointer(to);
        }
        self.game.send_button(button, Released);
    }
}

/// Ends the process if a step's number is not followed by the next in time, or if any thread panics.
fn start_watchdog() -> Sender<usize> {
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        print_panic(panic);
        process::exit(101);
    }));
    let (sender, steps) = mpsc::channel();
    thread::spawn(move || {
        let mut step = 0;
        loop {
            match steps.recv_timeout(HANG) {
                Ok(next) => step = next,
                Err(RecvTimeoutError::Timeout) => panic!("step {step} hangs"),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    });
    sender
}

fn survives(scene: Scene) {
    survives_after(scene, |_| {});
}

/// In a child, so that the heap holds nothing of other tests.
fn survives_after(scene: Scene, prepare: fn(&mut Game)) {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    child::isolated(|home| {
        let steps = setting("MONKEY_STEPS", DEFAULT_STEPS) as usize;
        let mut monkey = Monkey::new(home, setting("MONKEY_SEED", 1));
        prepare(&mut monkey.game);
        let leaks = monkey.run(scene, steps);
        assert!(leaks.is_empty(), "{leaks:?} keep growing");
    });
}

#[test]
fn planted_leaks_are_found() {
    fn leak(mut commands: Commands, mut pictures: ResMut<Assets<Image>>, ctx: Res<UiContext>) {
        let leaked = commands
            .spawn(Sprite::from_image(pictures.add(Image::default())))
            .id();
        ctx.data_mut(|data| data.insert_temp(egui::Id::new(leaked), vec![0_u8; 200_000]));
    }
    child::isolated(|home| {
        let mut monkey = Monkey::new(home, 1);
        monkey.game.app.add_systems(Update, leak);
        let leaks = monkey.run(tree::SCENE, 400);
        assert_eq!(
            leaks,
            ["heap bytes", "entities", "pictures", "egui's states"]
        );
    });
}

#[test]
fn the_menu_survives() {
    survives(Scene::MENU);
}

#[test]
fn meteor_blaster_survives() {
    survives(meteor::SCENE);
}

#[test]
fn the_slider_puzzle_survives() {
    survives(slider::SCENE);
}

#[test]
fn the_maze_editor_survives() {
    survives(maze::SCENE);
}

#[test]
fn the_maze_editor_survives_with_thin_walls() {
    survives_after(maze::SCENE, |game| {
        for (name, rung) in [("a.txt", "03-the-pond"), ("b.txt", "06-honey-heart")] {
            std::fs::copy(
                in_checkout(&format!("levels/ladder/{rung}.ron")),
                game.path(name),
            )
            .unwrap();
        }
        game.drop_file(game.path("a.txt"));
        game.wait_until(|game| game.shows("5 rings"));
    });
}

#[test]
fn nonograms_survive() {
    survives(nonogram::SCENE);
}

#[test]
fn the_tree_editor_survives() {
    survives(tree::SCENE);
}
