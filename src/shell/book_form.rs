//! The fields that every kind of puzzle book has.

use egui::Ui;
use rules::pdf::book::Wishes;

use crate::ui::{Command, icon, widgets};

pub const BOOK: Command = Command::new("Make a book…", icon::BOOK_OPEN)
    .hint("A PDF with a cover, numbered puzzles from easy to hard, and their solutions.");

pub fn fields(ui: &mut Ui, wishes: &mut Wishes) {
    widgets::text_field(ui, wishes.title.get_or_insert_default(), "Title");
    ui.weak("Puzzles to a page");
    let choices = [
        (None, "To suit"),
        (Some(1), "1"),
        (Some(2), "2"),
        (Some(4), "4"),
        (Some(6), "6"),
        (Some(12), "12"),
    ];
    widgets::segmented(ui, &mut wishes.per_page, &choices);
}
