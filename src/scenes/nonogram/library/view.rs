//! The Library tab's folders and its list of problems.

use egui::{Frame, Label, Margin, RichText, ScrollArea, Ui};
use rules::nonogram::{PuzzleProblem, Record, Source};
use rules::problem::Problem;
use rules::text;

use super::{Action, Browser, Filter, Folder, Page, cards, folder_name};
use crate::scenes::nonogram::play::{self, Pick};
use crate::scenes::nonogram::{self, Outbox, Tab, menus};
use crate::ui::theme::{self, CONTROL_HEIGHT};
use crate::ui::{Command, frame, icon, widgets};

const REMOVE_FOLDER: Command = Command::new("Remove from the library", icon::X)
    .hint("The folder and its files stay where they are.");
const ROW_HEIGHT: f32 = CONTROL_HEIGHT + 2.0;

pub fn show(ui: &mut Ui, browser: &mut Browser, record: &Record, out: &mut Outbox) {
    let listing = browser
        .listing
        .take()
        .unwrap_or_else(|| browser.list(record));
    let before = (browser.page.clone(), browser.filter);
    frame::side_panel(ui, |ui| {
        nonogram::tab_bar(ui, Tab::Library, out);
        ui.horizontal(|ui| {
            out.send_if(menus::RESCAN.icon_button(ui, true), Action::Rescan);
            ui.vertical_centered_justified(|ui| {
                out.send_if(menus::ADD_FOLDER.button(ui, true), Action::ChooseFolder)
            });
        });
        let problems = browser.library.problems.len();
        if problems > 0
            && widgets::list_row(
                ui,
                browser.page == Page::Problems,
                "Problems",
                &text::thousands(problems as u64),
            )
            .clicked()
        {
            browser.page = Page::Problems;
        }
        unfiled_games(ui, record, out);
        added_folders(ui, record, out);
        widgets::section(ui, "Folders");
        folders(ui, &listing.folders, &mut browser.page);
    });
    frame::board(ui, |ui| {
        if browser.is_scanning() {
            return scanning(ui, browser, out);
        }
        let margin = Margin {
            left: 20,
            right: 8,
            top: 16,
            bottom: 0,
        };
        Frame::new()
            .inner_margin(margin)
            .show(ui, |ui| match &browser.page {
                Page::Problems => problems(ui, &browser.library.problems, out),
                Page::Folder(folder) => {
                    let title = folder_name(folder).unwrap_or("All puzzles".into());
                    title_row(ui, &title, |ui| {
                        let filters = [
                            (Filter::All, "All"),
                            (Filter::Unsolved, "Unsolved"),
                            (Filter::Solved, "Solved"),
                        ];
                        widgets::segmented(ui, &mut browser.filter, &filters);
                    });
                    ui.push_id((title, browser.filter as u8), |ui| {
                        cards::show(
                            ui,
                            &browser.library,
                            &listing.cards,
                            &mut browser.chosen_card,
                            record,
                            out,
                        );
                    });
                }
            });
    });
    if before == (browser.page.clone(), browser.filter) {
        browser.listing = Some(listing);
    } else {
        browser.chosen_card = None;
        ui.ctx().request_repaint();
    }
}

pub fn scanning(ui: &mut Ui, browser: &Browser, out: &mut Outbox) {
    if let Some(scan) = &browser.scan {
        widgets::empty_state(ui, icon::BOOKS, "Reading the library", "", |ui| {
            ui.set_max_width(280.0);
            out.send_if(
                widgets::task_progress(ui, "Rating each puzzle…", scan.progress()),
                Action::CancelScan,
            );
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
                    egui::vec2(250.0, CONTROL_HEIGHT),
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
        let count = format!(
            "{} / {}",
            text::thousands(folder.solved as u64),
            text::thousands(folder.total as u64)
        );
        let this_page = Page::Folder(folder.path.clone());
        let row = |ui: &mut Ui| widgets::list_row(ui, *page == this_page, &name, &count);
        let indented = |ui: &mut Ui| {
            Frame::new()
                .inner_margin(Margin {
                    left: indent,
                    ..Margin::ZERO
                })
                .show(ui, row)
                .inner
        };
        if ui
            .scope_builder(
                egui::UiBuilder::new().id(egui::Id::new(("nonogram folder", &folder.path))),
                indented,
            )
            .inner
            .clicked()
        {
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
            out.send(play::Action::Open(unfiled.clone().into()));
        }
    }
}

fn added_folders(ui: &mut Ui, record: &Record, out: &mut Outbox) {
    if !record.folders.is_empty() {
        widgets::section(ui, "Added folders");
    }
    for folder in &record.folders {
        ui.horizontal(|ui| {
            out.send_if(
                REMOVE_FOLDER.icon_button(ui, true),
                Action::RemoveFolder(folder.clone()),
            );
            let name = folder
                .file_name()
                .unwrap_or(folder.as_os_str())
                .to_string_lossy();
            ui.add(Label::new(name).truncate())
                .on_hover_text(folder.display().to_string());
        });
    }
}

fn problems(ui: &mut Ui, problems: &[PuzzleProblem], out: &mut Outbox) {
    title_row(ui, "Problems", |_| {});
    ui.weak("These files and folders were left out. Choose one to try it again.");
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        problems.len(),
        |ui, rows| {
            for problem in &problems[rows] {
                let path = problem.file.clone().unwrap_or_default();
                let name = rules::files::file_name(&path);
                let cause = Problem {
                    file: None,
                    ..problem.clone()
                }
                .to_string();
                if widgets::list_row(ui, false, &name, &cause)
                    .on_hover_text(problem.to_string())
                    .clicked()
                {
                    match path.is_file() {
                        true => out.send(play::Action::Open(Pick::Filed(Source::File(path)))),
                        false => out.send(Action::Rescan),
                    }
                }
            }
        },
    );
}
