//! Drives the whole app with no window, through the input messages that a window would send.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKeyCode};
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{PrimaryWindow, WindowEvent, WindowResized};
use bevy_egui::EguiOutput;
use egui::accesskit::Role;
use pentacade::app::{
    Dialogs, Exiting, FilePicker, Home, Launch, Navigation, Players, Roster, Scene, SceneRegistry,
};
use pentacade::scenes::slider::CacheFolder;
use pentacade::ui::{KeyboardEvent, UiContext, icon, keys};
use pentacade::{scenes, startup};
use rules::profile::{PlayerKey, Profile, Record};
use tempfile::TempDir;
use winit::keyboard::ModifiersState;

pub struct Game {
    pub app: App,
    pub home: HomeFolder,
    modifiers: ModifiersState,
    /// Where the last click was, and `keys::handovers` before it.
    last_click: (egui::Pos2, u64),
}

/// Stays, where `AppExit` is gone after two frames.
#[derive(Resource)]
struct Exited;

pub enum HomeFolder {
    /// Removed when the test ends.
    Own(TempDir),
    /// Another process's.
    Borrowed(PathBuf),
}

impl HomeFolder {
    pub fn path(&self) -> &Path {
        match self {
            Self::Own(folder) => folder.path(),
            Self::Borrowed(path) => path,
        }
    }
}

impl From<TempDir> for HomeFolder {
    fn from(folder: TempDir) -> Self {
        Self::Own(folder)
    }
}

impl Game {
    /// The app in a new, empty home, at the menu. Each frame lasts one sixtieth of a second.
    pub fn new() -> Self {
        Self::launch(
            tempfile::tempdir().unwrap(),
            Launch {
                seed: Some(1),
                ..default()
            },
        )
    }

    pub fn in_scene(scene: Scene) -> Self {
        let mut game = Self::new();
        game.go_to(scene);
        game
    }

    pub fn launch(home: impl Into<HomeFolder>, launch: Launch) -> Self {
        Self::with_scenes(home, launch, scenes::registry())
    }

    pub fn with_scenes(home: impl Into<HomeFolder>, launch: Launch, scenes: SceneRegistry) -> Self {
        let home = home.into();
        let app = startup::headless(Home::new(Some(home.path().to_owned())), launch, scenes);
        Self::of(app, home)
    }

    pub fn of(mut app: App, home: HomeFolder) -> Self {
        app.add_systems(Exiting, |mut commands: Commands| {
            commands.insert_resource(Exited)
        });
        app.insert_resource(CacheFolder(Some(home.path().join("cache"))));
        app.world().resource::<UiContext>().enable_accesskit();
        let mut game = Self {
            app,
            home,
            modifiers: default(),
            last_click: default(),
        };
        game.set_frame_length(Duration::from_nanos(16_666_667));
        game.settle();
        game
    }

    /// Starts the app again on the same home, with no goodbye: as after a crash.
    pub fn restart(self) -> Self {
        drop(self.app);
        Self::launch(
            self.home,
            Launch {
                seed: Some(1),
                ..default()
            },
        )
    }

    pub fn path(&self, in_home: &str) -> PathBuf {
        self.home.path().join(in_home)
    }

    pub fn set_frame_length(&mut self, length: Duration) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(length));
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.app.update());
    }

    /// Runs enough frames for an action to take effect and be drawn, and for a file to open or be
    /// exported.
    pub fn settle(&mut self) {
        let mut quiet_frames = 0;
        self.wait_for_frames(|game| {
            let is_waiting = game.resource::<Dialogs>().wait().is_some();
            quiet_frames = if is_waiting { 0 } else { quiet_frames + 1 };
            quiet_frames == 5
        });
    }

    /// Like `wait_until`, but runs a frame first, and sleeps only while a job is waited for.
    fn wait_for_frames(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        self.frames(1);
        while !done(self) {
            assert!(
                started.elapsed() < Duration::from_secs(120),
                "a job never ended"
            );
            if self.resource::<Dialogs>().wait().is_some() {
                std::thread::sleep(Duration::from_millis(10));
            }
            self.frames(1);
        }
    }

    /// Ends the program as a signal does, asking nothing.
    pub fn terminate(&mut self) {
        self.app.world_mut().write_message(AppExit::Success);
        self.frames(1);
    }

    /// Runs frames until background work has made `done` true.
    #[track_caller]
    pub fn wait_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(
                started.elapsed() < Duration::from_secs(120),
                "gave up waiting; the window shows {:#?}",
                self.texts()
            );
            std::thread::sleep(Duration::from_millis(5));
            self.frames(1);
        }
    }

    pub fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn profile(&self) -> &Profile {
        self.resource::<Players>().profile()
    }

    pub fn guest_on_disk(&self) -> Profile {
        roster(self.home.path()).load(&PlayerKey::Guest).unwrap()
    }

    /// Changes the current player's record, as a scene would.
    pub fn change_record<R: Record>(&mut self, change: impl Fn(&mut R) + Send + Sync + 'static) {
        let mut players = self.app.world_mut().resource_mut::<Players>();
        let key = players.key().clone();
        players.change(&key, change);
        self.settle();
    }

    pub fn scene(&self) -> Scene {
        *self.resource::<State<Scene>>().get()
    }

    pub fn go_to(&mut self, scene: Scene) {
        self.app
            .world_mut()
            .resource_mut::<Navigation>()
            .go_to(scene);
        self.settle();
    }

    pub fn has_exited(&self) -> bool {
        self.app.world().contains_resource::<Exited>()
    }

    pub fn window(&mut self) -> Entity {
        let world = self.app.world_mut();
        world
            .query_filtered::<Entity, With<PrimaryWindow>>()
            .single(world)
            .unwrap()
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let window = self.window();
        let world = self.app.world_mut();
        world
            .get_mut::<Window>(window)
            .unwrap()
            .resolution
            .set_physical_resolution(width, height);
        world.write_message(WindowResized {
            window,
            width: width as f32,
            height: height as f32,
        });
    }

    /// Sends one key event, and runs no frame.
    pub fn set_key(&mut self, code: KeyCode, state: ButtonState) {
        self.key_event(code, state, false);
    }

    /// Sends what a held key does, and runs no frame.
    pub fn repeat_key(&mut self, code: KeyCode) {
        self.key_event(code, ButtonState::Pressed, true);
    }

    fn key_event(&mut self, code: KeyCode, state: ButtonState, repeat: bool) {
        let name = format!("{code:?}");
        let text = name
            .strip_prefix("Key")
            .or(name.strip_prefix("Digit"))
            .map(str::to_lowercase);
        let logical = match (code, &text) {
            (KeyCode::ControlLeft, _) => Key::Control,
            (KeyCode::ShiftLeft, _) => Key::Shift,
            (KeyCode::AltLeft, _) => Key::Alt,
            (_, Some(text)) => Key::Character(text.into()),
            _ => Key::Unidentified(bevy::input::keyboard::NativeKey::Unidentified),
        };
        self.send_key(code, logical, text.as_deref(), state, repeat);
        let modifier = match code {
            KeyCode::ControlLeft => ModifiersState::CONTROL,
            KeyCode::ShiftLeft => ModifiersState::SHIFT,
            KeyCode::AltLeft => ModifiersState::ALT,
            _ => return,
        };
        let mut modifiers = self.modifiers;
        modifiers.set(modifier, state.is_pressed());
        self.set_modifiers(modifiers);
    }

    /// What the window system reports, with or without a key being down.
    pub fn set_modifiers(&mut self, modifiers: ModifiersState) {
        self.modifiers = modifiers;
        self.app
            .world_mut()
            .write_message(KeyboardEvent::Modifiers(modifiers));
    }

    /// Presses the keys in order and lets them go within one frame, as in `[ControlLeft, KeyZ]`.
    pub fn press(&mut self, chord: &[KeyCode]) {
        chord
            .iter()
            .for_each(|&code| self.set_key(code, ButtonState::Pressed));
        chord
            .iter()
            .rev()
            .for_each(|&code| self.set_key(code, ButtonState::Released));
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        self.send_text(text);
        self.settle();
    }

    /// Types, and runs no frame.
    pub fn send_text(&mut self, text: &str) {
        let code = KeyCode::Unidentified(NativeKeyCode::Unidentified);
        for character in text.chars().map(String::from) {
            for state in [ButtonState::Pressed, ButtonState::Released] {
                self.send_key(
                    code,
                    Key::Character(character.as_str().into()),
                    Some(&character),
                    state,
                    false,
                );
            }
        }
    }

    /// Replaces the text of the field called `name`.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.press(&[KeyCode::ControlLeft, KeyCode::KeyA]);
        self.press(&[KeyCode::Backspace]);
        self.type_text(text);
    }

    pub fn move_pointer(&mut self, to: egui::Pos2) {
        self.send_pointer(to);
        self.frames(1);
    }

    /// Moves the pointer, and runs no frame.
    pub fn send_pointer(&mut self, to: egui::Pos2) {
        let position = Vec2::new(to.x, to.y) * self.resource::<UiContext>().zoom_factor();
        let moved = CursorMoved {
            window: self.window(),
            position,
            delta: None,
        };
        self.app
            .world_mut()
            .write_message(WindowEvent::CursorMoved(moved));
    }

    pub fn set_button(&mut self, button: MouseButton, state: ButtonState) {
        self.send_button(button, state);
        self.frames(1);
    }

    /// Presses or releases a button, and runs no frame.
    pub fn send_button(&mut self, button: MouseButton, state: ButtonState) {
        let input = MouseButtonInput {
            button,
            state,
            window: self.window(),
        };
        self.app.world_mut().write_message(input);
        self.app
            .world_mut()
            .write_message(WindowEvent::MouseButtonInput(input));
    }

    pub fn click_at(&mut self, place: egui::Pos2, button: MouseButton) {
        let handovers = keys::handovers(self.resource::<UiContext>());
        let (last_place, before) = std::mem::replace(&mut self.last_click, (place, handovers));
        // A person takes a moment to read a new dialog, and a quicker click is half of a double one.
        if last_place.distance(place) < 8.0 && before != handovers {
            self.frames(25);
        }
        self.move_pointer(place);
        self.set_button(button, ButtonState::Pressed);
        self.set_button(button, ButtonState::Released);
        self.settle();
    }

    /// Clicks the widget called `name`.
    #[track_caller]
    pub fn click(&mut self, name: &str) {
        let place = self.rect_of(name).center();
        self.click_at(place, MouseButton::Left);
    }

    /// Where the widget called `name` is; a leading icon does not count. Of several, it prefers
    /// one that can be clicked, one that nothing covers, and a control to its label.
    #[track_caller]
    pub fn rect_of(&mut self, name: &str) -> egui::Rect {
        let ctx = self.resource::<UiContext>().0.clone();
        let named = self
            .widgets()
            .into_iter()
            .filter(|widget| widget.text == name);
        let found = named.max_by_key(|widget| {
            (
                widget.clickable,
                ctx.layer_id_at(widget.rect.center()) == Some(widget.layer),
                widget.layer.order,
                !widget.is_label,
            )
        });
        found
            .unwrap_or_else(|| panic!("nothing is called {name:?} among {:#?}", self.texts()))
            .rect
    }

    /// The text of every label, button and field. Text that is only painted is not among them.
    pub fn texts(&mut self) -> Vec<String> {
        self.widgets()
            .into_iter()
            .map(|widget| widget.text)
            .collect()
    }

    pub fn shows(&mut self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    #[track_caller]
    pub fn assert_shows(&mut self, part: &str) {
        assert!(
            self.shows(part),
            "{part:?} is not among {:#?}",
            self.texts()
        );
    }

    /// Answers the open file picker with exactly this path, as if its questions had been answered.
    #[track_caller]
    pub fn pick(&mut self, path: impl Into<PathBuf>) {
        let world = self.app.world_mut();
        let then = world.resource_mut::<FilePicker>().answer(path.into());
        then.expect("no file picker is open")(world);
        self.settle();
    }

    pub fn drop_file(&mut self, path: impl Into<PathBuf>) {
        let drop = FileDragAndDrop::DroppedFile {
            window: self.window(),
            path_buf: path.into(),
        };
        self.app.world_mut().write_message(drop);
        self.frames(5);
        self.settle();
    }

    fn send_key(
        &mut self,
        key_code: KeyCode,
        logical_key: Key,
        text: Option<&str>,
        state: ButtonState,
        repeat: bool,
    ) {
        let text = text.filter(|_| state.is_pressed()).map(Into::into);
        let input = KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat,
            window: self.window(),
        };
        self.app
            .world_mut()
            .write_message(KeyboardEvent::Key(input.clone()));
        self.app.world_mut().write_message(input);
    }

    /// Each control that a screen reader could not name, by its kind and the nearest text.
    pub fn nameless_controls(&mut self) -> Vec<String> {
        let ctx = self.resource::<UiContext>().0.clone();
        // egui's own: the colour picker, the backs of floating layers, scroll bars and panels' edges.
        if egui::Popup::is_any_open(&ctx) {
            return Vec::new();
        }
        let backs = ctx.memory(|it| {
            Vec::from_iter(
                it.layer_ids()
                    .map(|layer| layer.id.with("move").accesskit_id()),
            )
        });
        let is_ours = |(id, node): &&(_, egui::accesskit::Node)| {
            let is_thin = node
                .bounds()
                .is_none_or(|it| it.width().min(it.height()) <= 12.0);
            !backs.contains(id) && (node.role() != Role::Unknown || !is_thin)
        };
        let world = self.app.world_mut();
        let output = world.query::<&EguiOutput>().single(world).unwrap();
        let update = output.platform_output.accesskit_update.as_ref().unwrap();
        let is_nameless = |node: &&egui::accesskit::Node| {
            let is_text = [Role::Label, Role::Link].contains(&node.role());
            let name = node.label().or(node.value().filter(|_| is_text));
            node.supports_action(egui::accesskit::Action::Focus)
                && node.labelled_by().is_empty()
                && icon::without(name.unwrap_or_default()).is_empty()
        };
        let nodes = update.nodes.iter().filter(is_ours).map(|(_, node)| node);
        let nameless: Vec<_> = nodes.filter(is_nameless).cloned().collect();
        let widgets = self.widgets();
        let describe = |node: egui::accesskit::Node| {
            let bounds = node.bounds().unwrap_or_default();
            let place = egui::pos2(bounds.x0 as f32, bounds.y0 as f32);
            let named = widgets.iter().filter(|widget| !widget.text.is_empty());
            let nearest = named.min_by_key(|widget| widget.rect.distance_to_pos(place) as u32);
            let nearest = nearest.map(|widget| &widget.text);
            format!(
                "{:?} of {:.0?} near {nearest:?}",
                node.role(),
                bounds.size()
            )
        };
        nameless.into_iter().map(describe).collect()
    }

    fn widgets(&mut self) -> Vec<Widget> {
        let ctx = self.resource::<UiContext>().0.clone();
        let layers: std::collections::HashMap<_, _> = ctx.viewport(|viewport| {
            let rects = viewport
                .prev_pass
                .widgets
                .layers()
                .flat_map(|(_, rects)| rects);
            rects
                .map(|widget| (widget.id.accesskit_id(), widget.layer_id))
                .collect()
        });
        let world = self.app.world_mut();
        let output = world.query::<&EguiOutput>().single(world).unwrap();
        let nodes = output
            .platform_output
            .accesskit_update
            .iter()
            .flat_map(|update| &update.nodes);
        let describe = |(id, node): &(egui::accesskit::NodeId, egui::accesskit::Node)| {
            let bounds = node.bounds()?;
            Some(Widget {
                text: icon::without(node.label().or(node.value())?).to_owned(),
                rect: egui::Rect::from_x_y_ranges(
                    bounds.x0 as f32..=bounds.x1 as f32,
                    bounds.y0 as f32..=bounds.y1 as f32,
                ),
                clickable: node.supports_action(egui::accesskit::Action::Click),
                is_label: [Role::Label, Role::TextRun].contains(&node.role()),
                layer: *layers.get(id)?,
            })
        };
        nodes.filter_map(describe).collect()
    }
}

struct Widget {
    text: String,
    rect: egui::Rect,
    clickable: bool,
    is_label: bool,
    layer: egui::LayerId,
}

pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn roster(home: &Path) -> Roster {
    Roster::new(home.join("profiles"), scenes::registry().record_kinds())
}

/// What the real binary did.
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The real binary with no display, and with `folder` as its working folder, home and cache.
pub fn binary(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pentacade"));
    command
        .current_dir(folder)
        .env("PENTACADE_HOME", folder)
        .env("XDG_CACHE_HOME", folder.join("cache"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs the real binary in `folder`, with `stdin` as its input.
pub fn run(folder: &Path, arguments: &[&str], stdin: &str) -> Ran {
    let mut input = tempfile::tempfile().unwrap();
    std::io::Write::write_all(&mut input, stdin.as_bytes()).unwrap();
    std::io::Seek::rewind(&mut input).unwrap();
    let Output {
        status,
        stdout,
        stderr,
    } = binary(folder)
        .args(arguments)
        .stdin(Stdio::from(input))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: status.code().unwrap(),
        stdout: text(stdout),
        stderr: text(stderr),
    }
}
