//! Everything that the player can do, and the one system that does it.

use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rules::slider::{Board, Deal, Game, Move, Options, Run, SIZES};

use super::View;
use super::advisor::{Advisor, CacheFolder};
use super::exchange::{self, Subject, Viewer};
use super::gallery::Gallery;
use super::menu::CodeDialog;
use super::records::RecordsDialog;
use super::replay::SPEEDS;
use super::table::{Mode, PLAYING, Table};
use crate::app::Shell;
use crate::ui::dialogs::Page;
use crate::ui::transport::{self, Transport};

#[derive(Message, Debug, Clone, PartialEq)]
pub enum Action {
    Slide(Move),
    /// Slides the tiles from this cell to the gap.
    SlideFrom(usize),
    Undo,
    Redo,
    /// Shows the next move, or makes it if it is showing.
    Hint,
    Solve,
    CancelWork,

    Deal(usize),
    DealBoard(Board),
    Reshuffle,
    Restart,
    TryAgain,
    SetOptions(Options),

    TogglePause,
    /// What Space does: the next deal, play or pause.
    Proceed,
    /// What Esc does, while there is something to end.
    Back,
    Replay,
    /// Playback has come to its next moves.
    Advance(usize),
    Transport(Transport),
    Seek(usize),
    SetSpeed(f32),

    Save(Subject),
    SaveTo(Subject, PathBuf),
    Share(Subject),
    Paste(String),
    AskForCode,
    AskForFile,
    AskForPicture,
    Open(PathBuf),
    AskWhereToPrint,
    PrintTo(PathBuf),
    PrintToViewer,
    ShowRecords,
    Help,
    Exit,
}

/// Everything that an action may change.
#[derive(SystemParam)]
pub struct Parts<'w> {
    pub shell: Shell<'w>,
    pub table: ResMut<'w, Table>,
    pub advisor: ResMut<'w, Advisor>,
    pub gallery: ResMut<'w, Gallery>,
    pub viewer: ResMut<'w, Viewer>,
    pub cache: Res<'w, CacheFolder>,
    view: ResMut<'w, View>,
}

pub(super) fn apply(mut actions: MessageReader<Action>, mut parts: Parts) {
    if actions.is_empty() {
        return;
    }
    let (start, board) = (parts.table.game.start().clone(), parts.table.shown_board());
    for action in actions.read() {
        parts.apply(action.clone());
    }
    let Parts {
        shell,
        table,
        advisor,
        ..
    } = &mut parts;
    if *table.game.start() != start {
        advisor.forget_game();
    } else if table.shown_board() != board {
        shell.play("slide");
    }
    table.clock_is_running = table.can_pause() && table.game.is_under_way();
    table.keep();
    shell.ctx().request_repaint();
}

impl Parts<'_> {
    fn apply(&mut self, action: Action) {
        let table = &mut *self.table;
        match action {
            Action::Slide(step) if table.is_playing() => self.play(step.into()),
            Action::SlideFrom(cell) if table.is_playing() => {
                if let Some(run) = table.game.board().run_from(cell) {
                    self.play(run);
                }
            }
            Action::Undo if table.can_undo() => {
                if table.game.undo().is_none() {
                    table.bring_back();
                }
                table.mode = PLAYING;
            }
            Action::Redo if table.can_redo() => {
                table.game.redo();
                table.mode = PLAYING;
            }
            Action::Hint if table.mode == (Mode::Playing { hint: true }) => self.follow_advice(),
            Action::Hint if table.is_playing() => self.take_help(Mode::Playing { hint: true }),
            Action::Solve if table.is_playing() => self.take_help(Mode::Solving),
            Action::Slide(_)
            | Action::SlideFrom(_)
            | Action::Undo
            | Action::Redo
            | Action::Hint
            | Action::Solve => {}
            Action::CancelWork => self.advisor.cancel(table),

            Action::Deal(size) => table.deal(size),
            Action::DealBoard(board) => table.start(Game::new(board, Deal::Given)),
            Action::Reshuffle => table.deal(table.size()),
            Action::Restart => table.deal(*SIZES.start()),
            Action::TryAgain => table.start(table.game.again()),
            Action::SetOptions(options) => self.set_options(options),

            Action::TogglePause => toggle_pause(table),
            Action::Proceed => match table.mode {
                Mode::Won { .. } => table.deal_next(),
                Mode::Solving | Mode::Replaying { .. } => toggle_playback(table),
                Mode::Playing { .. } | Mode::Paused => toggle_pause(table),
            },
            Action::Back => table.return_to_game(),
            Action::Replay if table.last_win.is_some() => {
                table.mode = Mode::Replaying { position: 0 };
                table.playback.start();
            }
            Action::Replay => {}
            Action::Advance(moves) => self.advance(moves),
            Action::Transport(transport) if table.is_in_playback() => self.transport(transport),
            Action::Transport(_) => {}
            Action::Seek(position) => {
                table.playback.is_playing = false;
                seek(table, position);
            }
            Action::SetSpeed(speed) => table.playback.speed = speed,

            Action::Save(subject) => exchange::ask_where_to_save(self, subject),
            Action::SaveTo(subject, path) => exchange::save(self, subject, &path),
            Action::Share(subject) => exchange::share(self, subject),
            Action::Paste(text) => exchange::paste(self, &text),
            Action::AskForCode => self.view.code = Some(CodeDialog::default()),
            Action::AskForFile => exchange::ask_for_file(&mut self.shell),
            Action::AskForPicture => exchange::ask_for_picture(&mut self.shell),
            Action::Open(path) => exchange::open(self, &path),
            Action::AskWhereToPrint => exchange::ask_where_to_print(self),
            Action::PrintTo(path) => exchange::print_to_file(self, &path),
            Action::PrintToViewer => exchange::print_to_viewer(self),
            Action::ShowRecords => {
                let record = &self.shell.players.profile().slider;
                self.view.records = Some(RecordsDialog::new(table.size(), record));
            }
            Action::Help => self.shell.dialogs.show(Page::Help),
            Action::Exit => self.shell.navigation.exit(),
        }
    }

    fn play(&mut self, run: Run) {
        if !self.table.game.play(run) {
            return;
        }
        if self.table.game.is_won() {
            self.advisor.forget_win();
            self.table.finish(&mut self.shell);
            self.shell.play("win");
        } else if self.table.is_playing() {
            self.table.mode = PLAYING;
        }
    }

    fn take_help(&mut self, mode: Mode) {
        self.table.game.mark_assisted();
        self.table.mode = mode;
        self.table.playback.start();
    }

    fn follow_advice(&mut self) {
        if let Some(advice) = self.advisor.consult(self.table.game.board()) {
            self.play(advice.next.into());
        }
    }

    fn transport(&mut self, transport: Transport) {
        let table = &mut *self.table;
        let shifted = |notches| transport::shifted(&SPEEDS, table.playback.speed, notches);
        match transport {
            Transport::PlayOrPause => toggle_playback(table),
            Transport::Slower => table.playback.speed = shifted(-1),
            Transport::Faster => table.playback.speed = shifted(1),
            Transport::Back => rewind(table, 1),
            Transport::ToStart => rewind(table, usize::MAX),
            Transport::Forward | Transport::ToEnd => {
                table.playback.is_playing = false;
                self.advance(if transport == Transport::ToEnd {
                    usize::MAX
                } else {
                    1
                });
            }
        }
    }

    /// Takes a playback on by this many moves, or to its end.
    fn advance(&mut self, moves: usize) {
        match self.table.mode {
            Mode::Replaying { position } => seek(&mut self.table, position.saturating_add(moves)),
            Mode::Solving => {
                let advice = self.advisor.consult(self.table.game.board());
                let moves = advice.map_or(0, |advice| advice.length.min(moves));
                (0..moves).for_each(|_| self.follow_advice());
            }
            _ => {}
        }
    }

    fn set_options(&mut self, options: Options) {
        let table = &mut *self.table;
        let before = std::mem::replace(&mut table.options, options);
        if (before.shuffles, before.random_boards) != (options.shuffles, options.random_boards) {
            table.deal(table.size());
        }
        (self.shell).update_profile(&table.player, |profile| profile.slider.options = options);
    }
}

fn toggle_pause(table: &mut Table) {
    if table.mode == Mode::Paused {
        table.return_to_game();
    } else if table.can_pause() {
        table.mode = Mode::Paused;
    }
}

fn toggle_playback(table: &mut Table) {
    if table.playback.is_playing {
        table.playback.is_playing = false;
        return;
    }
    if table.mode
        == (Mode::Replaying {
            position: replay_length(table),
        })
    {
        seek(table, 0);
    }
    table.playback.start();
}

/// Takes a playback back by this many steps, or to its start.
fn rewind(table: &mut Table, steps: usize) {
    table.playback.is_playing = false;
    match table.mode {
        Mode::Replaying { position } => seek(table, position.saturating_sub(steps)),
        _ => _ = (0..steps).try_for_each(|_| table.game.undo().map(drop)),
    }
}

fn seek(table: &mut Table, target: usize) {
    let length = replay_length(table);
    if let Mode::Replaying { position } = &mut table.mode {
        *position = target.min(length);
        table.playback.is_playing &= target < length;
    }
}

fn replay_length(table: &Table) -> usize {
    table
        .last_win
        .as_ref()
        .map_or(0, |win| win.game.move_count())
}
