//! A board on paper, with its goal and its code.

use image::{RgbImage, imageops};
use serde::{Deserialize, Serialize};

use super::board::{Board, GAP};
use super::code::share_code;
use super::size::Size;
use super::tile_picture::{Square, piece_of};
use crate::document::Exported;
use crate::job::Job;
use crate::pdf::{
    BLACK, Colour, Document, GREY, Orientation, Page, Rect, Stroke, TextStyle, WHITE,
};
use crate::problem::Problem;
use crate::progress::Progress;

const TRAY: Colour = [232, 235, 242];
const GOAL_SIDE: f32 = 130.0;
/// A code with more letters than fit beside the goal is set smaller.
const CODE_COLUMNS: f32 = 40.0;
const CODE_LINES: f32 = 4.0;

/// Replies with [`print`]'s file.
#[derive(Serialize, Deserialize)]
pub struct Print {
    pub board: Board,
    pub picture: Option<Square>,
}

impl Job for Print {
    type Reply = Result<Exported, Problem>;

    fn run(self, _: &Progress) -> Self::Reply {
        let picture = self.picture.and_then(Square::into_image);
        Ok(Exported {
            bytes: print(&self.board, picture.as_ref()),
            warnings: Vec::new(),
        })
    }
}

/// A PDF file. With a square `picture`, the tiles show their parts of it.
pub fn print(board: &Board, picture: Option<&RgbImage>) -> Vec<u8> {
    let title = format!("Slider puzzle, {:#}", board.size());
    let mut document = Document::new(&title);
    let mut page = document.page(Orientation::Portrait);
    let area = page.heading(
        &title,
        "Cut out the tiles, and slide them into order through the gap.",
    );

    let side = area.width.min(area.height - GOAL_SIDE - 24.0);
    let left = area.x + (area.width - side) / 2.0;
    draw(
        &mut page,
        Rect::new(left, area.y, side, side),
        board,
        picture,
    );
    let goal = Rect::new(left, area.y + side + 24.0, GOAL_SIDE, GOAL_SIDE);
    draw(&mut page, goal, &Board::solved(board.size()), picture);

    let (x, mut y) = (goal.right() + 20.0, goal.y + 14.0);
    let mut line = |text: &str, style: TextStyle, space_after: f32| {
        page.text((x, y), text, style);
        y += space_after;
    };
    let (heading, body) = (TextStyle::new(12.0).bold(), TextStyle::new(10.0));
    line("The goal", heading, 16.0);
    line(
        "Tiles in order, row by row, with the gap last.",
        body.colour(GREY),
        30.0,
    );
    line("The code of this board", heading, 16.0);
    let code = share_code(board);
    let shrink = (code.len() as f32 / (CODE_COLUMNS * CODE_LINES))
        .sqrt()
        .max(1.0);
    for part in code.as_bytes().chunks((CODE_COLUMNS * shrink) as usize) {
        let style = TextStyle::new(10.0 / shrink);
        line(&String::from_utf8_lossy(part), style, 14.0 / shrink);
    }
    document.finish()
}

/// In the middle of a square.
fn draw(page: &mut Page, square: Rect, board: &Board, picture: Option<&RgbImage>) {
    let (size, rim) = (board.size(), square.width * 0.015);
    let pitch = (square.width - 2.0 * rim) / size.width().max(size.height()) as f32;
    let (width, height) = (size.width() as f32 * pitch, size.height() as f32 * pitch);
    let (left, top) = ((square.width - width) / 2.0, (square.height - height) / 2.0);
    let inside = Rect::new(square.x + left, square.y + top, width, height);
    let radius = pitch * 0.09;
    page.fill_rounded(inside.inset(-rim), radius * 1.4, TRAY);
    for (cell, &tile) in board.tiles().iter().enumerate() {
        if tile == GAP {
            continue;
        }
        let (row, column) = size.place(cell);
        let face = Rect::new(
            inside.x + column as f32 * pitch,
            inside.y + row as f32 * pitch,
            pitch,
            pitch,
        );
        let face = face.inset(pitch * 0.03);
        let mut label = face;
        if let Some(picture) = picture {
            page.image(face, radius, &piece(picture, tile, size));
            let side = (pitch * 0.4).min(34.0);
            label = Rect::new(face.x, face.y, side, side).inset(side * 0.1);
        }
        page.fill_rounded(label, radius.min(label.width * 0.25), WHITE);
        page.outline(face, radius, Stroke::round(square.width / 450.0, BLACK));
        let share = if size.cells() > 100 { 0.42 } else { 0.48 };
        let style = TextStyle::new(label.height * share).bold().centred();
        page.text_in(label, &tile.to_string(), style);
    }
}

fn piece(picture: &RgbImage, tile: u16, size: Size) -> RgbImage {
    let pixels = |share: f32| (share * picture.width() as f32) as u32;
    let [left, top, side] = piece_of(size, usize::from(tile - 1)).map(pixels);
    imageops::crop_imm(picture, left, top, side, side).to_image()
}
