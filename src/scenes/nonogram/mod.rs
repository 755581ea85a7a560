//! Nonograms: three tabs over one library. Each tab's `view` draws it and sends [`Action`]s, and
//! [`apply`] hands each action to the tab that owns it.

mod board;
mod card;
mod editor;
mod export;

mod help;
mod library;
mod menus;
mod play;
mod sliders;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use rules::nonogram::{Format, Source};
use rules::profile::PlayerKey;

use crate::app::{Editor, RegisterScene, Scene, SceneInfo, Shell};
use crate::ui::zoom::Zoom;
use crate::ui::{Pick, UiSet, frame, keys, widgets};
use editor::Studio;
use export::Exports;
use library::Browser;
use play::Table;

/// The scene's name in the list of recent files and among the drafts.
const NAME: &str = "nonogram";

const OPENED_EXTENSIONS: [&str; 9] = ["txt", "non", "xml", "g", "cwd", "id", "png", "jpg", "jpeg"];

pub fn plugin(app: &mut App) {
    app.register_scene(SceneInfo {
        scene: Scene::Nonogram,
        title: "Nonograms",
        tagline: "Find the picture in the clues",
        picture: card::paint,
        best: card::best,
        records: card::records,
        help: help::show,
        open: |world, path| _ = world.write_message(Action::Open(path)),
        editor: Some(Editor {
            unsaved: |world| world.resource::<Nonograms>().studio.unsaved_name(),
            save: |world| _ = world.write_message(Action::from(editor::Action::Save)),
            discard: |world| world.resource_mut::<Nonograms>().studio.give_up(),
        }),
    })
    .add_message::<Action>()
    .init_resource::<Nonograms>()
    .add_systems(OnEnter(Scene::Nonogram), enter)
    .add_systems(OnExit(Scene::Nonogram), keep_game)
    .add_systems(
        Last,
        (keep_game, finish_export)
            .chain()
            .run_if(on_message::<AppExit>),
    )
    .add_systems(
        EguiPrimaryContextPass,
        (
            (
                show.in_set(UiSet::Scene),
                (apply, advance).chain().in_set(UiSet::Actions),
            )
                .run_if(in_state(Scene::Nonogram)),
            autosave.after(advance).in_set(UiSet::Actions),
        ),
    );
}

#[derive(Resource, Default)]
struct Nonograms {
    tab: Tab,
    table: Table,
    browser: Browser,
    studio: Studio,
    exports: Exports,
    /// Whose game and folders these are; nobody's until the scene first opens.
    player: Option<PlayerKey>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Play,
    Library,
    Editor,
}

#[derive(Message, Clone)]
enum Action {
    Show(Tab),
    Zoom(Zoom),
    ChooseFile,
    /// Opens a puzzle in the editor if that is showing, and else plays it. Imports a picture.
    Open(PathBuf),
    /// Opens the puzzle in play in the editor.
    EditPlayed,
    /// Plays the editor's picture.
    PlayDraft,
    CopyId,
    Export(export::Action),
    Play(play::Action),
    Library(library::Action),
    Editor(editor::Action),
}

/// Where the views put their actions.
#[derive(Default)]
struct Outbox(Vec<Action>);

impl Outbox {
    fn send(&mut self, action: impl Into<Action>) {
        self.0.push(action.into());
    }

    fn send_if(&mut self, chosen: bool, action: impl Into<Action>) {
        if chosen {
            self.send(action);
        }
    }
}

fn enter(mut shell: Shell, mut scene: ResMut<Nonograms>) {
    let player = Some(shell.players.key().clone());
    // A file named on the command line is to be played, even after a crash in the editor.
    if scene.player.is_none() && scene.studio.recover(&mut shell) && shell.launch.file.is_none() {
        scene.tab = Tab::Editor;
    }
    if scene.player != player {
        (scene.player, scene.table, scene.browser) = (player, Table::default(), Browser::default());
        scene.browser.scan(&shell);
    }
}

fn show(mut shell: Shell, mut scene: ResMut<Nonograms>, mut actions: MessageWriter<Action>) {
    let ctx = shell.ctx();
    let (scene, out) = (&mut *scene, &mut Outbox::default());
    let ui = &mut frame::root(&ctx);
    menus::show(ui, &mut shell, scene, out);
    let record = &shell.players.profile().nonogram;
    match scene.tab {
        Tab::Play => play::view::show(ui, &mut scene.table, &scene.browser, record, out),
        Tab::Library => library::view::show(ui, &mut scene.browser, record, out),
        Tab::Editor => editor::view::show(ui, &mut scene.studio, out),
    }
    scene.table.show_forms(&ctx, out);
    scene.exports.show(&ctx, out);
    out.send_if(
        scene.tab != Tab::Play && keys::escape(&ctx),
        Action::Show(Tab::Play),
    );
    if !out.0.is_empty() {
        ctx.request_repaint();
    }
    actions.write_batch(out.0.drain(..));
}

/// The first thing in each tab's side panel.
fn tab_bar(ui: &mut egui::Ui, mut tab: Tab, out: &mut Outbox) {
    let changed = widgets::segmented(
        ui,
        &mut tab,
        &menus::TABS.map(|(tab, command)| (tab, command.label)),
    );
    out.send_if(changed, Action::Show(tab));
}

fn apply(mut shell: Shell, mut scene: ResMut<Nonograms>, mut actions: MessageReader<Action>) {
    for action in actions.read() {
        scene.apply(action.clone(), &mut shell);
    }
}

/// Runs the clock, and takes in the results of background work.
fn advance(mut shell: Shell, mut scene: ResMut<Nonograms>, time: Res<Time<Real>>) {
    let Nonograms {
        tab,
        table,
        browser,
        studio,
        exports,
        ..
    } = &mut *scene;
    browser.advance(&shell);
    table.advance(&mut shell, browser, time.delta(), *tab == Tab::Play);
    studio.advance(&mut shell, *tab == Tab::Editor);
    let exported = exports.exporter.collect(&mut shell, "puzzle");
    if exported.is_some_and(|path| Format::of_path(&path).is_some()) {
        browser.scan(&shell);
    }
}

fn keep_game(mut shell: Shell, mut scene: ResMut<Nonograms>) {
    let Nonograms { table, browser, .. } = &mut *scene;
    table.put_down(&mut shell, browser);
}

fn finish_export(mut scene: ResMut<Nonograms>) {
    scene.exports.exporter.finish();
}

fn autosave(mut shell: Shell, mut scene: ResMut<Nonograms>) {
    scene.studio.autosave(&mut shell);
}

impl Nonograms {
    fn apply(&mut self, action: Action, shell: &mut Shell) {
        match action {
            Action::Show(tab) => self.turn_to(tab, shell),
            Action::Zoom(zoom) => match self.tab {
                Tab::Play => self.table.zoom(zoom),
                Tab::Library => {}
                Tab::Editor => self.studio.zoom(zoom),
            },
            Action::ChooseFile => {
                let pick = Pick::open(
                    "Open a nonogram or a picture",
                    "Nonograms and pictures",
                    &OPENED_EXTENSIONS,
                );
                shell.picker.ask(pick, Action::Open);
            }
            Action::Open(path) => {
                shell.settings.add_recent(NAME, &path);
                let action = if is_picture(&path) {
                    editor::Action::Import(path).into()
                } else if self.tab == Tab::Editor {
                    editor::Action::Open(Source::File(path)).into()
                } else {
                    play::Action::Open(play::Pick::Filed(Source::File(path))).into()
                };
                self.apply(action, shell);
            }
            Action::EditPlayed => {
                if let Some(session) = self.table.session() {
                    let action = editor::Action::Edit(
                        session.puzzle_as_solved().into(),
                        session.source.clone(),
                    );
                    self.apply(action.into(), shell);
                }
            }
            Action::PlayDraft => {
                let pick = play::Pick::Unfiled(self.studio.name(), self.studio.puzzle().into());
                self.apply(play::Action::Open(pick).into(), shell);
            }
            Action::CopyId => {
                if let Some(id) = self
                    .puzzle_on_show()
                    .and_then(|(_, puzzle)| Format::Pattern.write(&puzzle))
                {
                    shell.ctx().copy_text(id.trim_end().to_owned());
                    shell.toasts.success("Copied the game ID.");
                }
            }
            Action::Export(action) => {
                if let Some((name, puzzle)) = self.puzzle_on_show() {
                    self.exports.apply(action, &name, puzzle, shell);
                }
            }
            Action::Play(action) => {
                if matches!(action, play::Action::Open(_) | play::Action::Next) {
                    self.tab = Tab::Play;
                }
                self.table.apply(action, shell, &self.browser);
            }
            Action::Library(action) => {
                self.browser.apply(action, shell);
                // An empty table gets another chance with each reading of the library.
                if self.browser.is_scanning() && self.table.session().is_none() {
                    self.table.apply(play::Action::Next, shell, &self.browser);
                }
            }
            Action::Editor(action) => {
                self.turn_to(Tab::Editor, shell);
                if self.studio.apply(action, shell) == editor::Outcome::Saved {
                    self.browser.scan(shell);
                }
            }
        }
    }

    fn turn_to(&mut self, tab: Tab, shell: &mut Shell) {
        if tab != self.tab {
            self.table.put_down(shell, &self.browser);
            self.browser.refresh_listing();
            self.tab = tab;
        }
    }

    /// The puzzle that Export and Copy are about, and a name for it.
    fn puzzle_on_show(&self) -> Option<(String, rules::nonogram::Puzzle)> {
        match self.tab {
            Tab::Play => self
                .table
                .session()
                .map(|session| (session.label.clone(), session.puzzle_as_solved())),
            Tab::Library => None,
            Tab::Editor => Some((self.studio.name(), self.studio.puzzle())),
        }
    }
}

fn is_picture(path: &Path) -> bool {
    let mut start = [0; 16];
    // Opening a pipe could wait for ever.
    path.is_file()
        && File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok()
        && rules::picture::recognises(&start)
}
