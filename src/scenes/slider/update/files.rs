//! What comes in and goes out: results, share codes, boards from files, and printed pages.

use std::path::Path;

use bevy::prelude::Resource;
use chrono::Local;
use rules::files::{self, MIB};
use rules::slider::{self, Deal, Game, Report, TileStyle};
use rules::{picture, text};

use super::action::{Action, Parts};
use super::table::{Mode, Table};
use crate::app::{Shell, Task};
use crate::ui::Pick;

/// Room for a large photograph.
const FILE_LIMIT: u64 = 64 * MIB;

/// The game that is to be saved or shared.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Subject {
    Current,
    LastWin,
}

impl Subject {
    pub fn shown(table: &Table) -> Self {
        match table.mode {
            Mode::Won { .. } | Mode::Replaying { .. } => Self::LastWin,
            _ => Self::Current,
        }
    }

    /// A fresh deal has no result, so the one before it must be meant.
    pub fn to_save(table: &Table) -> Self {
        if table.game.is_under_way() {
            Self::shown(table)
        } else {
            Self::LastWin
        }
    }
}

fn write_report(parts: &Parts, subject: Subject, write: impl FnOnce(&Report) -> String) -> String {
    let win = parts
        .table
        .last_win
        .as_ref()
        .filter(|_| subject == Subject::LastWin);
    let date = win.map_or_else(Local::now, |win| win.date);
    write(&Report {
        game: win.map_or(&parts.table.game, |win| &win.game),
        player: &parts.shell.players.profile().identity.gamer_id,
        date: &date.format("%Y-%m-%d %H:%M:%S %:z").to_string(),
        optimum: win.and_then(|win| win.optimum()),
    })
}

/// The next deal must not come while the player is busy with a result.
fn linger(table: &mut Table) {
    if matches!(table.mode, Mode::Won { .. }) {
        table.return_to_game();
    }
}

pub fn ask_where_to_save(parts: &mut Parts, subject: Subject) {
    linger(&mut parts.table);
    let name = write_report(parts, subject, |report| {
        let size = report.game.board().size();
        format!(
            "slider-{size}x{size}-{}.txt",
            Local::now().format("%Y-%m-%d-%H%M")
        )
    });
    let pick = Pick::save("Save the result", &name)
        .format("Text", "txt")
        .format("CSV", "csv");
    parts
        .shell
        .picker
        .ask(pick, move |path| Action::SaveTo(subject, path));
}

pub fn save(parts: &mut Parts, subject: Subject, path: &Path) {
    let result = write_report(parts, subject, |report| {
        match files::extension(path).as_str() {
            "csv" => report.csv(),
            _ => report.text(),
        }
    });
    parts
        .shell
        .report_save("result", path, files::save(path, result));
}

pub fn share(parts: &mut Parts, subject: Subject) {
    linger(&mut parts.table);
    let message = write_report(parts, subject, |report| report.message());
    parts.shell.ctx().copy_text(message);
    parts
        .shell
        .toasts
        .success("Copied, with a code that deals this board");
}

pub fn paste(parts: &mut Parts, pasted: &str) {
    match slider::find_board(&text::decode(pasted.as_bytes())) {
        Ok(board) => parts.table.start(Game::new(board, Deal::Given)),
        Err(problem) => {
            parts.shell.play("error");
            parts
                .shell
                .toasts
                .error(format!("Nothing was dealt: {problem}"));
        }
    }
}

pub fn ask_for_file(shell: &mut Shell) {
    let pick = Pick::open("Open a board", "Boards and results", &["txt", "csv", "tsv"]);
    shell.picker.ask(pick, Action::Open);
}

pub fn ask_for_picture(shell: &mut Shell) {
    shell
        .picker
        .ask(Pick::picture("Choose a picture"), Action::Open);
}

/// Deals the board in a file, or puts a picture on the tiles.
pub fn open(parts: &mut Parts, path: &Path) {
    let Parts {
        shell,
        table,
        gallery,
        ..
    } = parts;
    let problem = match files::read_bytes(path, FILE_LIMIT) {
        Ok(bytes) if picture::recognises(&bytes) => return gallery.adopt(path, bytes, shell),
        Ok(bytes) => match slider::find_board(&text::decode(&bytes)) {
            Ok(board) => return table.start(Game::new(board, Deal::Given)),
            Err(problem) => problem.in_file(path).erase(),
        },
        Err(problem) => problem.erase(),
    };
    shell.dialogs.alert("Cannot open the file", problem);
}

fn pdf(parts: &Parts) -> Vec<u8> {
    let (game, options) = (parts.table.shown_game(), &parts.table.options);
    let board = if game.is_won() {
        game.start()
    } else {
        game.board()
    };
    let picture = parts
        .gallery
        .get(options.picture)
        .filter(|_| options.tiles == TileStyle::Picture);
    slider::print(board, picture.map(|picture| &picture.pixels))
}

pub fn ask_where_to_print(parts: &mut Parts) {
    linger(&mut parts.table);
    let name = format!("slider-{0}x{0}.pdf", parts.table.size());
    let pick = Pick::save("Print the puzzle to a file", &name).format("PDF", "pdf");
    parts.shell.picker.ask(pick, Action::PrintTo);
}

pub fn print_to_file(parts: &mut Parts, path: &Path) {
    let pdf = pdf(parts);
    parts
        .shell
        .report_save("page", path, files::save(path, pdf));
}

/// The system's PDF viewer, starting up. Some launchers return only when the viewer closes.
#[derive(Resource, Default)]
pub struct Viewer(Option<Task<Result<(), String>>>);

impl Viewer {
    pub fn update(&mut self, shell: &mut Shell) {
        if let Some(Err(message)) = Task::finished(&mut self.0) {
            shell.dialogs.alert("Cannot open a PDF viewer", message);
        }
    }
}

pub fn print_to_viewer(parts: &mut Parts) {
    linger(&mut parts.table);
    let folder = parts
        .cache
        .0
        .clone()
        .unwrap_or_else(|| parts.shell.home.profiles());
    let (path, pdf) = (folder.join("slider-puzzle.pdf"), pdf(parts));
    parts.viewer.0 = Some(Task::spawn(&parts.shell.ctx(), move |_| {
        files::save_with_folders(&path, pdf).map_err(|problem| problem.to_string())?;
        open::that(&path).map_err(|_| {
            format!(
                "No program would open the page. It is saved as {}",
                path.display()
            )
        })
    }));
}
