//! The Play tab's board.

use std::collections::HashMap;

use egui::{Align, Align2, Label, Layout, RichText, Ui, Vec2, vec2};
use rules::nonogram::{Advice, Cell, Clue, Game, Line, Mark, Record, Stroke, Technique};

use super::board::{Board, Canvas, ClueLooks};
use super::outbox::{Outbox, tab_bar};
use super::{library, play_panel};
use crate::scenes::nonogram::action::{Action, Form, Move};
use crate::scenes::nonogram::commands::{LIBRARY_TAB, RANDOM, RESUME, TICK_COLUMN, TICK_ROW};
use crate::scenes::nonogram::state::{Helps, Play, Pool, Session, Tab};
use crate::shell::frame;
use crate::ui::{icon, keys, paint, theme, widgets};

const REVEAL_SECONDS: f32 = 0.9;
/// The room under a revealed picture for its name.
const CAPTION_HEIGHT: f32 = 64.0;

#[derive(Default)]
pub struct PlayView {
    pub board: Board,
    /// The [`Session::first_revision`] that the board is for.
    session: Option<u64>,
    /// The hint that the board last panned to: its line, and whether its cells showed.
    hint: Option<(Line, bool)>,
    /// How far a solved picture has been revealed, from 0 to 1.
    reveal: Option<f32>,
}

impl PlayView {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        play: &Play,
        pool: &Pool,
        record: &Record,
        (helps, reduced_motion): (Helps, bool),
        out: &mut Outbox,
    ) {
        frame::side_panel(ui, |ui| {
            tab_bar(ui, Tab::Play, out);
            if let Some(session) = &play.session {
                play_panel::show(ui, session, (play.tool, helps), &pool.library, record, out);
            }
        });
        let Some(session) = &play.session else {
            self.session = None;
            let is_waiting = play.seek.is_some() || play.loading.is_some();
            return frame::board(ui, |ui| no_puzzle(ui, is_waiting, pool, out));
        };
        self.follow(session, reduced_motion);
        if !frame::is_narrow(ui.ctx()) {
            status_bar(ui, session, &mut self.board);
        } else if session.win.is_none() {
            // The sheet hides most of itself, and these are needed at every move.
            let margin = egui::Frame::side_top_panel(ui.style()).inner_margin(8);
            egui::Panel::bottom("tools")
                .frame(margin)
                .show(ui, |ui| play_panel::tools(ui, session, play.tool, out));
        }
        frame::board(ui, |ui| match &mut self.reveal {
            Some(reveal) => revealed(ui, session, &mut self.board, reveal),
            None if session.is_paused => {
                let message = "The clock has stopped, and the puzzle is covered.";
                widgets::empty_state(ui, icon::PAUSE_CIRCLE, "Paused", message, |ui| {
                    out.send_if(RESUME.primary_button(ui, true), Move::TogglePause);
                });
            }
            None => in_play(ui, session, helps, &mut self.board, out),
        });
        let has_advice = session.advice.is_some() || session.thinking.is_some();
        out.send_if(has_advice && keys::escape(ui.ctx()), Move::DismissAdvice);
    }

    /// Starts afresh for another puzzle, pans to a new hint, and fits a solved picture.
    fn follow(&mut self, session: &Session, reduced_motion: bool) {
        let shown = Some(session.first_revision);
        if self.session != shown {
            *self = Self {
                session: shown,
                ..Self::default()
            };
        }
        let before = self.hint.take();
        if let Some(Advice::Hint { hint, shows_cells }) = &session.advice {
            self.hint = Some((hint.line, *shows_cells));
            if self.hint != before {
                self.board.bring_into_view(hint.marks[0].0);
            }
        }
        if session.win.is_some() != self.reveal.is_some() {
            self.reveal = session.win.is_some().then_some(f32::from(reduced_motion));
            self.board.view.fit();
        }
    }
}

fn status_bar(ui: &mut Ui, session: &Session, board: &mut Board) {
    let place = board
        .place(session.game.clues())
        .filter(|_| session.is_live());
    let advice = match ui.input(|input| input.has_touch_screen()) {
        true => "Two fingers zoom and pan.",
        false => "The wheel zooms, and the middle button pans. F1 lists the keys.",
    };
    let text = place.unwrap_or(advice.into());
    frame::status_bar(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            board.view.zoom_buttons(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(text).weak()).truncate());
            });
        });
    });
}

fn no_puzzle(ui: &mut Ui, is_waiting: bool, pool: &Pool, out: &mut Outbox) {
    if is_waiting {
        return library::scanning(ui, pool, out);
    }
    let message = match pool.library.problems().count() {
        // Some puzzles are built in, so an empty library with no problem was never read.
        0 => "The library has not been read. F5 reads it.".to_owned(),
        count => format!(
            "No file in the library can be read. It lists {}.",
            rules::text::count(count, "problem")
        ),
    };
    widgets::empty_state(ui, icon::GRID_NINE, "No puzzle to play", &message, |ui| {
        out.send_if(RANDOM.primary_button(ui, true), Form::RandomPuzzle);
        out.send_if(LIBRARY_TAB.button(ui, true), Action::Show(Tab::Library));
    });
}

/// How many numbers the longest row clue and the longest column clue have.
fn clue_depth(game: &Game) -> Vec2 {
    let longest = |clues: &[Clue]| clues.iter().map(Vec::len).max().unwrap_or(0).max(1) as f32;
    vec2(longest(&game.clues().rows), longest(&game.clues().columns))
}

fn in_play(ui: &mut Ui, session: &Session, helps: Helps, board: &mut Board, out: &mut Outbox) {
    let (game, stroke, advice) = (&session.game, session.stroke, &session.advice);
    let (canvas, grid) = board.lay_out(ui, ui.max_rect(), game.clues(), clue_depth(game));
    let mut canvas = canvas.in_colours(&session.puzzle.palette);
    canvas.has_symbols = helps.shows_symbols;
    let Cell { row, column } = board.cursor.cell;
    for (command, line) in [
        (TICK_ROW, Line::Row(row)),
        (TICK_COLUMN, Line::Column(column)),
    ] {
        out.send_if(
            helps.ticks_by_hand && command.pressed(ui.ctx()),
            Move::TickNext(line),
        );
    }
    for gesture in board.gestures(&grid, &canvas) {
        out.send(Move::Gesture(gesture));
    }
    let palette = canvas.palette;
    let cursor = stroke.map(|stroke| stroke.end()).or(board.cursor.shown());
    let hint = match advice {
        Some(Advice::Hint { hint, .. }) => Some(hint),
        _ => None,
    };

    canvas.background();
    cursor.into_iter().for_each(|cell| canvas.crosshair(cell));
    if let Some(hint) = hint {
        canvas.tint(hint.line, palette.warning);
    }
    let changes = stroke.map(|stroke| game.changes(stroke));
    let pending: HashMap<Cell, Mark> = changes.into_iter().flatten().collect();
    let mark_at = |cell| pending.get(&cell).copied().unwrap_or(game.marks()[cell]);
    canvas.marks(mark_at);
    canvas.trial_corners(|cell| game.is_on_trial(cell));
    canvas.lines();
    let givens = game.clues().givens.iter().map(|&(cell, _)| cell);
    canvas.flag(givens, icon::LOCK_SIMPLE, palette.muted);
    let looks = ClueLooks {
        cursor,
        hinted: hint.map(|hint| (hint.line, hint.run)),
        highlights_lines: helps.highlights_lines,
        click: grid.interact_pointer_pos().filter(|_| grid.clicked()),
        ..ClueLooks::of(game)
    };
    if let Some((line, run)) = canvas.clues(game.clues(), looks) {
        out.send(Move::PressNumber(line, run));
    }
    if let Some(advice) = advice {
        draw_advice(&canvas, game, advice);
    }
    board.draw_cursor(&canvas);
    if let Some(stroke) = stroke.filter(|stroke| stroke.from != stroke.end()) {
        canvas.frame(stroke.from, stroke.end(), palette.text);
        let is_filled =
            |cell| matches!(stroke.mark, Mark::Filled(_)) && mark_at(cell) == stroke.mark;
        let (length, run) = (stroke.cells().count(), run_through(game, stroke, is_filled));
        let label = match run > length {
            true => format!("{length} of {run}"),
            false => length.to_string(),
        };
        canvas.badge(stroke.end(), label);
    }
}

/// The length of the filled run in which a stroke ends, along its line.
fn run_through(game: &Game, stroke: Stroke, is_filled: impl Fn(Cell) -> bool) -> usize {
    let Cell { row, column } = stroke.end();
    let (line, end) = if stroke.from.row == row {
        (Line::Row(row), column)
    } else {
        (Line::Column(column), row)
    };
    let in_run = |&position: &usize| is_filled(line.cell(position));
    let before = (0..=end).rev().take_while(in_run).count();
    let after = (end + 1..game.clues().length(line)).take_while(in_run);
    if before == 0 {
        0
    } else {
        before + after.count()
    }
}

fn draw_advice(canvas: &Canvas, game: &Game, advice: &Advice) {
    let palette = canvas.palette;
    match advice {
        Advice::Mistakes(cells) => canvas.flag(cells.iter().copied(), "!", palette.danger),
        Advice::Hint { hint, shows_cells } => {
            let last = game.clues().length(hint.line) - 1;
            canvas.frame(hint.line.cell(0), hint.line.cell(last), palette.warning);
            let cells = hint.marks.iter().map(|&(cell, _)| cell);
            match (hint.technique, shows_cells) {
                (Technique::Mistake, true) => canvas.flag(cells, "!", palette.danger),
                (Technique::LookAhead, false) => canvas.flag(cells, "?", palette.warning),
                (_, false) => {}
                (_, true) => hint
                    .marks
                    .iter()
                    .for_each(|&(cell, mark)| canvas.proposed_mark(cell, mark)),
            }
        }
        Advice::NoSolution => {}
    }
}

/// The grid and the clues fade out, and the picture takes on its colours and its name.
fn revealed(ui: &mut Ui, session: &Session, board: &mut Board, reveal: &mut f32) {
    let (game, puzzle) = (&session.game, &session.puzzle);
    if *reveal < 1.0 {
        *reveal = (*reveal + ui.input(|input| input.stable_dt).min(0.1) / REVEAL_SECONDS).min(1.0);
        ui.ctx().request_repaint();
    }
    let shown = egui::emath::easing::cubic_in_out(*reveal);
    let area = ui.max_rect().shrink(16.0 * shown);
    let area = area.with_max_y(area.bottom() - CAPTION_HEIGHT * shown);
    let (canvas, _) = board.lay_out(ui, area, game.clues(), clue_depth(game) * (1.0 - shown));
    let canvas = canvas.in_colours(&puzzle.palette);

    let backing = canvas.shown.expand(12.0 * shown);
    ui.painter()
        .rect_filled(backing, 12.0 * shown, canvas.palette.surface);
    if shown < 1.0 {
        let fading = canvas.faded(1.0 - shown);
        fading.marks(|cell| game.marks()[cell]);
        fading.lines();
    }
    if shown < 0.3 {
        canvas
            .faded(1.0 - shown / 0.3)
            .clues(game.clues(), ClueLooks::of(game));
    }
    // Another solution than the author's does not fit the author's colours.
    match puzzle
        .reveal
        .as_ref()
        .filter(|it| it.picture.mask() == game.picture())
    {
        Some(it) => canvas
            .faded(shown)
            .in_colours(&it.palette)
            .picture(|cell| it.picture[cell]),
        None => canvas.faded(shown).picture(|cell| game.marks()[cell].ink()),
    }

    let name = Some(puzzle.credits.title.as_str())
        .filter(|title| !title.is_empty())
        .unwrap_or("Solved");
    let colour = canvas.palette.text.gamma_multiply(shown);
    let font = theme::display(32.0);
    let caption = paint::elided(ui.painter(), name, font, colour, area.width(), 1);
    let place =
        Align2::CENTER_TOP.anchor_size(backing.center_bottom() + vec2(0.0, 14.0), caption.size());
    ui.painter().galley(place.min, caption, colour);
}
