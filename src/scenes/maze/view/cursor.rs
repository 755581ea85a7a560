//! The cursor on the board, and the keys that move it.

use egui::{Key, Modifiers};
use rules::maze::{Direction, Grid, Side, Spot, Tiling};

use super::board_view::BoardView;
use crate::scenes::maze::action::{Action, Edit};
use crate::scenes::maze::state::{Heading, OpenMaze, PressSource};

/// Page Up and Page Down, and Alt with an arrow, move the cursor this many tiles.
const LEAP: usize = 10;

/// Each heading, its key on the cursor block, and its letter.
const HEADINGS: [(Heading, Key, Key); 8] = [
    (Heading(0, -1), Key::ArrowUp, Key::W),
    (Heading(1, 0), Key::ArrowRight, Key::D),
    (Heading(0, 1), Key::ArrowDown, Key::S),
    (Heading(-1, 0), Key::ArrowLeft, Key::A),
    (Heading(-1, -1), Key::Home, Key::Q),
    (Heading(1, -1), Key::PageUp, Key::E),
    (Heading(-1, 1), Key::End, Key::Z),
    (Heading(1, 1), Key::PageDown, Key::C),
];

fn arrow(key: Key) -> Option<Direction> {
    let mut straight = Direction::ALL.into_iter().zip(HEADINGS);
    straight
        .find(|(_, (_, arrow, _))| *arrow == key)
        .map(|(way, _)| way)
}

/// Squares have no slanting ways.
pub fn headings_on(grid: Grid) -> impl Iterator<Item = (Heading, Key, Key)> {
    let count = if matches!(grid, Grid::Tiles | Grid::Square) {
        4
    } else {
        8
    };
    HEADINGS.into_iter().take(count)
}

/// The pen as it will be once the actions read so far are applied.
pub struct Cursor {
    pub spot: Spot,
    pub held_by: Option<PressSource>,
    pub keyed: bool,
    needs_two_ends: bool,
    pub tiling: Tiling,
    pub side: Option<Side>,
}

impl Cursor {
    pub fn of(open: &OpenMaze) -> Self {
        // The board may have shrunk under it.
        let (pen, tiling) = (&open.pen, open.maze().tiling());
        let row = pen.cursor.row().min(tiling.rows() - 1);
        Self {
            spot: Spot::new(row, pen.cursor.col().min(tiling.row_len(row) - 1)),
            held_by: pen.gesture.map(|gesture| gesture.by),
            keyed: pen.keyed,
            needs_two_ends: pen.needs_two_ends(),
            tiling,
            side: pen.side,
        }
    }

    pub fn key(
        &mut self,
        view: &mut BoardView,
        key: Key,
        modifiers: Modifiers,
        actions: &mut Vec<Action>,
    ) {
        if self.tiling.grid().has_thin_walls()
            && self.held_by.is_none()
            && let Some((heading, ..)) =
                headings_on(self.tiling.grid()).find(|&(_, block, _)| block == key)
        {
            self.step_between_walls(heading, modifiers, &mut |edit| {
                actions.push(Action::Edit(edit))
            });
            return view.reveal(self.spot);
        }
        let is_press = matches!(key, Key::Space | Key::Enter);
        let Some(target) = self
            .target(key, modifiers)
            .or(is_press.then_some(self.spot))
        else {
            return;
        };
        let mut send = |edit| actions.push(Action::Edit(edit));
        if self.held_by == Some(PressSource::Shift) && !modifiers.shift {
            self.lift(&mut send);
        }
        match self.held_by {
            Some(PressSource::Mouse) => return,
            Some(_) if is_press => self.lift(&mut send),
            None if is_press => {
                self.use_keyboard(true, &mut send);
                self.press(PressSource::Space, modifiers.shift, &mut send);
                if !self.needs_two_ends {
                    self.lift(&mut send);
                }
            }
            None if modifiers.shift => self.press(PressSource::Shift, false, &mut send),
            _ => {}
        }
        self.move_to(target, &mut send);
        self.use_keyboard(true, &mut send);
        view.reveal(target);
    }

    /// With Shift, it opens or closes the wall that it steps through.
    fn step_between_walls(
        &mut self,
        heading: Heading,
        modifiers: Modifiers,
        send: &mut impl FnMut(Edit),
    ) {
        let tiling = self.tiling;
        self.use_keyboard(true, send);
        for _ in 0..if modifiers.alt { LEAP } else { 1 } {
            let spot = self.spot;
            // Of two sides that are as near the heading, the one that keeps to the column.
            let liking = |side| {
                let keeps_column = tiling.beyond(spot, side).col() == spot.col();
                tiling.heading(spot, side).dot(heading.vector())
                    + 0.01 * f32::from(u8::from(keeps_column))
            };
            let Some(side) = tiling
                .sides(spot)
                .max_by(|&one, &other| liking(one).total_cmp(&liking(other)))
            else {
                return;
            };
            if modifiers.shift {
                send(Edit::MoveTo(spot));
                send(Edit::ToggleWall(side));
            }
            if tiling.holds(tiling.beyond(spot, side)) {
                self.move_to(tiling.beyond(spot, side), send);
            }
        }
    }

    fn target(&self, key: Key, modifiers: Modifiers) -> Option<Spot> {
        let (way, tiles) = match key {
            Key::PageUp => (Direction::Up, LEAP),
            Key::PageDown => (Direction::Down, LEAP),
            Key::Home => (Direction::Left, self.tiling.cols()),
            Key::End => (Direction::Right, self.tiling.cols()),
            _ => (arrow(key)?, if modifiers.alt { LEAP } else { 1 }),
        };
        let steps = std::iter::successors(Some(self.spot), |spot| Some(spot.toward(way)));
        steps
            .take(tiles + 1)
            .take_while(|&spot| self.tiling.holds(spot))
            .last()
    }

    pub fn press(&mut self, by: PressSource, erase: bool, send: &mut impl FnMut(Edit)) {
        send(Edit::MoveTo(self.spot));
        if self.side.is_some() {
            send(Edit::Aim(self.side));
        }
        send(Edit::Press { by, erase });
        self.held_by = Some(by);
    }

    pub fn move_to(&mut self, spot: Spot, send: &mut impl FnMut(Edit)) {
        if std::mem::replace(&mut self.spot, spot) != spot {
            self.side = None;
            send(Edit::MoveTo(spot));
        }
    }

    pub fn use_keyboard(&mut self, keyed: bool, send: &mut impl FnMut(Edit)) {
        if std::mem::replace(&mut self.keyed, keyed) != keyed {
            send(Edit::UseKeyboard(keyed));
        }
    }

    pub fn lift(&mut self, send: &mut impl FnMut(Edit)) {
        self.held_by = None;
        send(Edit::Release);
    }
}
