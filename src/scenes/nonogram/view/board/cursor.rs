//! Turns the pointer and the keys into gestures on cells.

use egui::{Event, Key, PointerButton, Response};
use rules::nonogram::Cell;

use super::canvas::Canvas;
use crate::scenes::nonogram::action::{Brush, Gesture};
use crate::ui::keys;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Input {
    Button(PointerButton),
    Key(Key),
}

/// The pointer and the arrows move one cursor.
#[derive(Default)]
pub struct Cursor {
    pub cell: Cell,
    /// The keys moved it last, so it shows wherever the pointer is.
    pub by_keys: bool,
    is_hovering: bool,
    held: Option<Input>,
}

impl Cursor {
    pub fn shown(&self) -> Option<Cell> {
        (self.by_keys || self.is_hovering || self.held.is_some()).then_some(self.cell)
    }

    pub(super) fn is_dragging(&self) -> bool {
        matches!(self.held, Some(Input::Button(_)))
    }

    /// Reads events one by one: a slow frame may hold a whole click, or several.
    pub(super) fn read(&mut self, board: &Response, canvas: &Canvas) -> Vec<Gesture> {
        let ctx = &board.ctx;
        self.cell = Cell {
            row: self.cell.row.min(canvas.size.0 - 1),
            column: self.cell.column.min(canvas.size.1 - 1),
        };
        let has_pointer = !keys::covered(ctx) && !egui::Popup::is_any_open(ctx);
        let is_over = |point| {
            has_pointer
                && canvas.shown.contains(point)
                && ctx.layer_id_at(point) == Some(board.layer_id)
        };
        self.is_hovering = ctx.pointer_hover_pos().is_some_and(is_over);

        let mut gestures = Vec::new();
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(point)
                    if self.is_dragging() || (self.held.is_none() && is_over(point)) =>
                {
                    self.by_keys = false;
                    gestures.extend(self.move_to(canvas.cell_at(canvas.shown.clamp(point))));
                }
                Event::PointerButton {
                    button,
                    pressed: false,
                    ..
                } => gestures.extend(self.release(Input::Button(button))),
                Event::PointerButton {
                    pos,
                    button,
                    modifiers,
                    ..
                } if is_over(pos) && self.held.is_none() => {
                    let brush = match button {
                        PointerButton::Primary if modifiers.shift => Brush::Note,
                        PointerButton::Primary => Brush::Primary,
                        PointerButton::Secondary => Brush::Secondary,
                        _ => continue,
                    };
                    (self.cell, self.by_keys, self.held) =
                        (canvas.cell_at(pos), false, Some(Input::Button(button)));
                    gestures.push(Gesture::Begin(self.cell, brush));
                }
                Event::Key {
                    key,
                    pressed: false,
                    ..
                } => gestures.extend(self.release(Input::Key(key))),
                Event::Key {
                    key,
                    modifiers,
                    repeat,
                    ..
                } if keys::board_has_keys(ctx) && !modifiers.command && !modifiers.alt => {
                    gestures.extend(self.press(key, modifiers.shift, repeat, canvas.size));
                }
                _ => {}
            }
        }
        // The grid may have moved under a pointer that has not.
        if let Some(point) = ctx
            .pointer_latest_pos()
            .filter(|_| self.is_dragging() || (self.is_hovering && !self.by_keys))
        {
            gestures.extend(self.move_to(canvas.cell_at(canvas.shown.clamp(point))));
        }
        if self.held.is_some() && keys::escape(ctx) {
            self.held = None;
            gestures.push(Gesture::Cancel);
        }
        // The release may have gone to another tab, scene or window.
        let is_down = |held: &mut Input| match *held {
            Input::Button(button) => ctx.input(|input| input.pointer.button_down(button)),
            Input::Key(key) => ctx.input(|input| input.key_down(key)),
        };
        gestures.extend(
            self.held
                .take_if(|held| !is_down(held))
                .map(|_| Gesture::End),
        );
        gestures
    }

    fn press(
        &mut self,
        key: Key,
        shift: bool,
        repeat: bool,
        (height, width): (usize, usize),
    ) -> Option<Gesture> {
        let (Cell { row, column }, step) = (self.cell, if shift { 5 } else { 1 });
        let (row, column) = match key {
            Key::ArrowUp => (row.saturating_sub(step), column),
            Key::ArrowDown => (row + step, column),
            Key::ArrowLeft => (row, column.saturating_sub(step)),
            Key::ArrowRight => (row, column + step),
            Key::Home => (row, 0),
            Key::End => (row, width),
            Key::PageUp => (0, column),
            Key::PageDown => (height, column),
            _ if repeat || self.held.is_some() => return None,
            _ => {
                let brush = match key {
                    Key::Space | Key::Enter => Brush::Primary,
                    Key::X => Brush::Secondary,
                    Key::M => Brush::Note,
                    Key::Delete | Key::Backspace => Brush::Eraser,
                    _ => return None,
                };
                (self.held, self.by_keys) = (Some(Input::Key(key)), true);
                return Some(Gesture::Begin(self.cell, brush));
            }
        };
        self.by_keys = true;
        self.move_to(Cell {
            row: row.min(height - 1),
            column: column.min(width - 1),
        })
    }

    fn move_to(&mut self, cell: Cell) -> Option<Gesture> {
        let has_moved = std::mem::replace(&mut self.cell, cell) != cell;
        (has_moved && self.held.is_some()).then_some(Gesture::Move(cell))
    }

    fn release(&mut self, released: Input) -> Option<Gesture> {
        self.held
            .take_if(|held| *held == released)
            .map(|_| Gesture::End)
    }
}
