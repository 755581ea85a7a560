//! The Library tab's folders and its list of problems.

use std::sync::Arc;

use egui::{Frame, Label, Margin, RichText, ScrollArea, Ui};
use rules::nonogram::{Library, Record, Source};
use rules::problem::Problem;
use rules::text;

use super::cards;
use super::listing::{Folder, Listing, Page, folder_name};
use super::outbox::{Outbox, tab_bar};
use super::selection::{STATES, Selection};
use crate::scenes::nonogram::action::{Action, Form, PuzzleChoice};
use crate::scenes::nonogram::commands::{ADD_FOLDER, REMOVE_FOLDER, RESCAN};
use crate::scenes::nonogram::state::{Pool, Tab};
use crate::shell::book_form::BOOK;
use crate::shell::frame;
use crate::ui::theme::{self, CONTROL_HEIGHT};
use crate::ui::{icon, widgets};

const ROW_HEIGHT: f32 = CONTROL_HEIGHT + 2.0;

#[derive(Default)]
pub struct LibraryView {
    page: Page,
    selection: Selection,
    /// Not built on every frame, as the pool may hold thousands.
    listing: Listing,
    /// What `listing` was built from.
    library: Arc<Library>,
    record: Arc<Record>,
    /// The card that Enter opens, once the arrows have been used.
    chosen_card: Option<usize>,
}

impl LibraryView {
    pub fn show(&mut self, ui: &mut Ui, pool: &Pool, record: &Arc<Record>, out: &mut Outbox) {
        if !Arc::ptr_eq(&self.library, &pool.library) || !Arc::ptr_eq(&self.record, record) {
            (self.library, self.record) = (pool.library.clone(), record.clone());
            self.list();
            if !self.listing.has(&self.page) {
                let has_only_problems =
                    self.listing.folders.is_empty() && self.listing.problem_count > 0;
                self.page = if has_only_problems {
                    Page::Problems
                } else {
                    Page::default()
                };
                self.list();
            }
        }
        let before = (self.page.clone(), self.selection);
        frame::side_panel(ui, |ui| self.side_panel(ui, out));
        frame::board(ui, |ui| {
            if pool.is_scanning() {
                return scanning(ui, pool, out);
            }
            let margin = Margin {
                left: 20,
                right: 8,
                top: 16,
                bottom: 0,
            };
            Frame::new()
                .inner_margin(margin)
                .show(ui, |ui| self.page(ui, out));
        });
        if before != (self.page.clone(), self.selection) {
            self.chosen_card = None;
            self.list();
            ui.ctx().request_repaint();
        }
    }

    /// The puzzles on the page.
    pub fn shown(&self) -> impl Iterator<Item = Source> {
        (self.listing.cards.iter()).map(|&place| self.library.entries[place].source.clone())
    }

    fn list(&mut self) {
        self.listing = Listing::of(&self.library, &self.record, &self.page, self.selection);
    }

    fn side_panel(&mut self, ui: &mut Ui, out: &mut Outbox) {
        tab_bar(ui, Tab::Library, out);
        ui.horizontal(|ui| {
            out.send_if(RESCAN.icon_button(ui, true), Action::Rescan);
            ui.vertical_centered_justified(|ui| {
                out.send_if(ADD_FOLDER.button(ui, true), Action::ChooseFolder)
            });
        });
        let count = text::thousands(self.listing.problem_count as u64);
        if self.listing.has(&Page::Problems)
            && widgets::list_row(ui, self.page == Page::Problems, "Problems", &count).clicked()
        {
            self.page = Page::Problems;
        }
        unfiled_games(ui, &self.record, out);
        added_folders(ui, &self.record, out);
        widgets::section(ui, "Folders");
        folders(ui, &self.listing.folders, &mut self.page);
    }

    fn page(&mut self, ui: &mut Ui, out: &mut Outbox) {
        let Page::Folder(folder) = &self.page else {
            return problems(ui, &self.library, out);
        };
        let title = folder_name(folder).unwrap_or("All puzzles".into());
        title_row(ui, &title, |ui| {
            _ = widgets::segmented(ui, &mut self.selection.state, &STATES)
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = CONTROL_HEIGHT;
            self.selection.lists(ui);
            out.send_if(
                BOOK.icon_button(ui, !self.listing.cards.is_empty()),
                Form::Book,
            );
        });
        ui.add_space(6.0);
        ui.push_id((title, self.selection), |ui| {
            let (cards, chosen) = (&self.listing.cards, &mut self.chosen_card);
            cards::show(ui, &self.library, cards, chosen, &self.record, out);
        });
    }
}

pub fn scanning(ui: &mut Ui, pool: &Pool, out: &mut Outbox) {
    if let Some(scan) = &pool.scan {
        widgets::empty_state(ui, icon::BOOKS, "Reading the library", "", |ui| {
            ui.set_max_width(280.0);
            let is_cancelled = widgets::task_progress(ui, "Rating each puzzle…", scan.progress());
            out.send_if(is_cancelled, Action::CancelScan);
        });
    }
}

fn title_row(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    egui::Sides::new()
        .shrink_left()
        .truncate()
        .height(CONTROL_HEIGHT)
        .show(
            ui,
            |ui| ui.label(RichText::new(title).font(theme::display(24.0))),
            |ui| {
                ui.add_space(12.0);
                ui.allocate_ui_with_layout(
                    egui::vec2(270.0, CONTROL_HEIGHT),
                    egui::Layout::top_down(egui::Align::Min),
                    controls,
                );
            },
        );
    ui.add_space(6.0);
}

fn folders(ui: &mut Ui, folders: &[Folder], page: &mut Page) {
    ui.spacing_mut().item_spacing.y = 0.0;
    // Rows far out of sight are only counted. A few are kept, for Tab to reach.
    let top = ui.cursor().top();
    let row_at = |y: f32| (((y - top) / ROW_HEIGHT).max(0.0) as usize).min(folders.len());
    let near = ui.clip_rect().expand(3.0 * ROW_HEIGHT);
    let (first, end) = (row_at(near.top()), row_at(near.bottom()));
    ui.add_space(first as f32 * ROW_HEIGHT);
    for folder in &folders[first..end.max(first)] {
        let indent = folder.path.iter().count().saturating_sub(1).min(5) as i8 * 14;
        let name = folder_name(&folder.path).unwrap_or("All puzzles".into());
        let [solved, total] = [folder.solved, folder.total].map(|n| text::thousands(n as u64));
        let count = format!("{solved} / {total}");
        let this_page = Page::Folder(folder.path.clone());
        let row = |ui: &mut Ui| widgets::list_row(ui, *page == this_page, &name, &count);
        let margin = Margin {
            left: indent,
            ..Margin::ZERO
        };
        let indented = |ui: &mut Ui| Frame::new().inner_margin(margin).show(ui, row).inner;
        let scope = egui::UiBuilder::new().id(egui::Id::new(("nonogram folder", &folder.path)));
        if ui.scope_builder(scope, indented).inner.clicked() {
            *page = this_page;
        }
    }
    ui.add_space((folders.len() - end) as f32 * ROW_HEIGHT);
}

/// Games that would otherwise be lost: random, pasted, or from a file outside the library.
fn unfiled_games(ui: &mut Ui, record: &Record, out: &mut Outbox) {
    let games = record
        .started
        .values()
        .filter_map(|attempt| Some((attempt, attempt.unfiled.as_ref()?)));
    for (index, (attempt, unfiled)) in games.enumerate() {
        if index == 0 {
            widgets::section(ui, "Other games in progress");
        }
        let detail = format!("{}%  ·  {}", attempt.percent, text::clock(attempt.seconds));
        if widgets::list_row(ui, false, &unfiled.label, &detail).clicked() {
            out.send(Action::Play(PuzzleChoice::Text(unfiled.clone())));
        }
    }
}

fn added_folders(ui: &mut Ui, record: &Record, out: &mut Outbox) {
    if !record.folders.is_empty() {
        widgets::section(ui, "Added folders");
    }
    for folder in &record.folders {
        ui.horizontal(|ui| {
            let remove = REMOVE_FOLDER.icon_button(ui, true);
            out.send_if(remove, Action::RemoveFolder(folder.clone()));
            let name = folder
                .file_name()
                .unwrap_or(folder.as_os_str())
                .to_string_lossy();
            ui.add(Label::new(name).truncate())
                .on_hover_text(folder.display().to_string());
        });
    }
}

fn problems(ui: &mut Ui, library: &Library, out: &mut Outbox) {
    title_row(ui, "Problems", |_| {});
    ui.weak("These files and folders were left out. Choose one to try it again.");
    let of_folders = library
        .unreadable_folders
        .iter()
        .map(|problem| (problem, None));
    let of_files = (library.entries.iter())
        .filter_map(|entry| Some((entry.content.as_ref().err()?, Some(&entry.source))));
    let problems = Vec::from_iter(of_folders.chain(of_files));
    let list = ScrollArea::vertical().auto_shrink(false);
    list.show_rows(ui, ROW_HEIGHT, problems.len(), |ui, rows| {
        for &(problem, source) in &problems[rows] {
            let name = problem.file.as_deref().map(rules::files::file_name);
            let cause = Problem {
                file: None,
                ..problem.clone()
            };
            let row = widgets::list_row(ui, false, &name.unwrap_or_default(), &cause.to_string());
            if row.on_hover_text(problem.to_string()).clicked() {
                let file = source.cloned().map(PuzzleChoice::Filed);
                out.send(file.map_or(Action::Rescan, Action::Play));
            }
        }
    });
}
