//! Puzzles on paper: a PDF, a PNG and a book.

mod book;
mod raster;
mod sheet;

use super::puzzle::Puzzle;
use crate::pdf::{Document, Orientation};
pub use book::{BookFile, MakeBook};
pub use raster::png;
use sheet::Sheet;

/// The puzzle on one page, and on the next its solution, if it has a picture. The title would
/// give the picture away, so it waits for the second page.
pub fn pdf(puzzle: &Puzzle) -> Vec<u8> {
    let Puzzle { credits, clues, .. } = puzzle;
    let size = format!("{} rows × {} columns", clues.height(), clues.width());
    let credit = [&size, &credits.author, &credits.copyright, &credits.license];
    let subtitle = credit
        .into_iter()
        .filter(|part| !part.is_empty())
        .cloned()
        .collect::<Vec<_>>()
        .join("  ·  ");
    let solved_heading = match credits.title.as_str() {
        "" => "Solution".to_owned(),
        title => format!("Solution: {title}"),
    };

    let mut document = Document::new("Nonogram");
    let solution = puzzle
        .picture
        .as_ref()
        .map(|_| (solved_heading.as_str(), true));
    for (heading, is_solved) in [("Nonogram", false)].into_iter().chain(solution) {
        let sheet = Sheet::new(puzzle, is_solved);
        let mut page = document.page(Orientation::for_shape(sheet.width, sheet.height));
        let area = page.heading(heading, &subtitle);
        sheet.draw(&mut page, area);
    }
    document.finish()
}
