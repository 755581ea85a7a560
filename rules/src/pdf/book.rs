//! A book of puzzles: a cover, the numbered puzzles, and their solutions at the back.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::page::Page;
use super::paper::Orientation;
use super::style::{Colour, GREY, Rect, Stroke, TextStyle, WHITE};
use crate::progress::{Progress, Stopped};

pub const PER_PAGE: RangeInclusive<usize> = 1..=12;
pub const MAX_ENTRIES: usize = 1000;

const COVER_COLOUR: Colour = [24, 33, 74];
const GUTTER: f32 = 22.0;
const CAPTION_HEIGHT: f32 = 24.0;

/// What the reader chooses. What they leave out is chosen to suit the puzzles.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Wishes {
    pub title: Option<String>,
    pub per_page: Option<usize>,
}

/// One kind of puzzle's part in a book.
pub trait Contents {
    fn count(&self) -> usize;
    fn title(&self) -> String;
    fn subtitle(&self) -> String;
    /// For the cover, a line each.
    fn instructions(&self) -> Vec<&'static str>;
    /// How many puzzles suit a page, and how many solutions.
    fn per_page(&self) -> (usize, usize);
    /// Whether the puzzles are so wide that none should stand beside another.
    fn is_wide(&self) -> bool {
        false
    }
    fn draw_cover(&self, page: &mut Page, area: Rect);
    fn caption(&self, index: usize, is_solved: bool) -> String;
    fn draw(
        &self,
        index: usize,
        is_solved: bool,
        page: &mut Page,
        area: Rect,
    ) -> Result<(), Stopped>;
}

pub fn write(
    contents: &impl Contents,
    wishes: &Wishes,
    progress: &Progress,
) -> Result<Vec<u8>, Stopped> {
    let title = wishes
        .title
        .clone()
        .filter(|title| !title.trim().is_empty());
    let title = title.unwrap_or_else(|| contents.title());
    let mut document = Document::new(&title);
    cover(&mut document.page(Orientation::Portrait), &title, contents);

    let (suited, solutions) = contents.per_page();
    let puzzles = wishes
        .per_page
        .unwrap_or(suited)
        .clamp(*PER_PAGE.start(), *PER_PAGE.end());
    let (count, mut number) = (contents.count(), 1);
    for (is_solved, per_page) in [(false, puzzles), (true, solutions.max(puzzles))] {
        for first in (0..count).step_by(per_page) {
            progress.check()?;
            progress.report((first + count * usize::from(is_solved)) as f32 / (2 * count) as f32);
            number += 1;
            let page = &mut document.page(Orientation::Portrait);
            let area = frame(page, if is_solved { "Solutions" } else { &title }, number);
            for (index, place) in (first..count).zip(places(area, per_page, contents.is_wide())) {
                let below = caption(page, place, index + 1, &contents.caption(index, is_solved));
                contents.draw(index, is_solved, page, below)?;
            }
        }
    }
    Ok(document.finish())
}

fn cover(page: &mut Page, title: &str, contents: &impl Contents) {
    let area = page.area();
    let band = Rect::new(area.x, area.y, area.width, 170.0);
    page.fill_rounded(band, 14.0, COVER_COLOUR);
    let (room, large) = (
        band.width - 56.0,
        TextStyle::new(46.0).bold().centred().colour(WHITE),
    );
    let size = (large.size * room / large.width(title))
        .clamp(16.0, large.size)
        .floor();
    let (middle, style) = (band.x + band.width / 2.0, TextStyle { size, ..large });
    page.text((middle, band.y + 88.0), &style.clip(title, room), style);
    let small = TextStyle::new(15.0).centred().colour([190, 204, 240]);
    page.text((middle, band.y + 124.0), &contents.subtitle(), small);

    let lines = contents.instructions();
    let top = area.bottom() - 17.0 * lines.len() as f32 - 30.0;
    let art = Rect::new(area.x, band.bottom(), area.width, top - band.bottom());
    contents.draw_cover(page, art.inset(40.0));
    for (index, line) in lines.into_iter().enumerate() {
        page.text(
            (middle, top + 17.0 * index as f32),
            line,
            TextStyle::new(11.0).centred(),
        );
    }
    page.text(
        (middle, area.bottom()),
        "Made with Pentacade",
        TextStyle::new(9.0).centred().colour(GREY),
    );
}

/// Draws the running head and the page's number, and returns the room between them.
fn frame(page: &mut Page, heading: &str, number: usize) -> Rect {
    let (area, style) = (page.area(), TextStyle::new(10.0).colour(GREY));
    page.text(
        (area.x, area.y + 8.0),
        &style.bold().clip(heading, area.width),
        style.bold(),
    );
    page.line(
        (area.x, area.y + 15.0),
        (area.right(), area.y + 15.0),
        Stroke::square(0.5, GREY),
    );
    page.text(
        (area.x + area.width / 2.0, area.bottom()),
        &number.to_string(),
        style.centred(),
    );
    Rect::new(area.x, area.y + 30.0, area.width, area.height - 50.0)
}

fn places(area: Rect, count: usize, is_wide: bool) -> impl Iterator<Item = Rect> {
    let across = match count {
        _ if is_wide => 1,
        ..=2 => 1,
        3..=8 => 2,
        _ => 3,
    };
    let width = (area.width + GUTTER) / across as f32;
    let height = (area.height + GUTTER) / count.div_ceil(across) as f32;
    (0..count).map(move |index| {
        let (x, y) = (
            (index % across) as f32 * width,
            (index / across) as f32 * height,
        );
        Rect::new(area.x + x, area.y + y, width - GUTTER, height - GUTTER)
    })
}

/// Returns the room below it.
fn caption(page: &mut Page, place: Rect, number: usize, text: &str) -> Rect {
    let (number, bold) = (
        number.to_string(),
        TextStyle::new(10.0).bold().centred().colour(WHITE),
    );
    let badge = Rect::new(
        place.x,
        place.y,
        (bold.width(&number) + 10.0).max(17.0),
        17.0,
    );
    page.fill_rounded(badge, 8.5, COVER_COLOUR);
    page.text_in(badge, &number, bold);
    let (style, room) = (TextStyle::new(10.0), place.width - badge.width - 7.0);
    let beside = Rect::new(badge.right() + 7.0, badge.y, room, badge.height);
    page.text_in(beside, &style.clip(text, room), style);
    Rect::new(
        place.x,
        place.y + CAPTION_HEIGHT,
        place.width,
        place.height - CAPTION_HEIGHT,
    )
}
