//! Draws the picker.

use std::path::Path;

use egui::{
    Align, Align2, ComboBox, Context, Frame, Key, Layout, Modifiers, Rect, ScrollArea, Sense, Ui,
    UiBuilder, WidgetInfo, WidgetType, vec2,
};
use rules::files::file_name;

use super::browser::{Answer, Browser, name_of};
use crate::app::{FilePicker, PickMode};
use crate::ui::theme::{self, CONTROL_HEIGHT, RADIUS, palette};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, dialogs, form, icon, paint};

const UP: Command =
    Command::new("Parent folder", icon::ARROW_UP).keys(Modifiers::ALT, Key::ArrowUp);
const NEW_FOLDER: Command = Command::new("New folder", icon::FOLDER_PLUS);
const SHOW_ALL: Command = Command::new("Show all files", icon::EYE).hint("Hidden ones too");

const ROW_HEIGHT: f32 = 26.0;
const PLACES_WIDTH: f32 = 156.0;
/// How many of the folders above this one are named in the path.
const MOST_CRUMBS: usize = 4;

pub fn show(ctx: &Context, browser: &mut Browser, picker: &FilePicker) -> Option<Answer> {
    if browser.to_replace.is_some() {
        return ask_to_replace(ctx, browser);
    }
    let shown = dialogs::modal(ctx, &browser.pick.title.clone(), 700.0, |ui| {
        read_keys(ui, browser);
        path_bar(ui, browser);
        let room_for_problem = if browser.problem.is_some() { 58.0 } else { 0.0 };
        let height = (ui.ctx().content_rect().height() - 270.0).min(340.0) - room_for_problem;
        let size = vec2(ui.available_width(), height.max(2.0 * ROW_HEIGHT));
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        let (left, right) = area.split_left_right_at_x(area.left() + PLACES_WIDTH);
        places(
            &mut ui.new_child(UiBuilder::new().max_rect(left.shrink2(vec2(0.0, 4.0)))),
            browser,
        );
        let right = right.with_min_x(right.left() + 8.0);
        let is_picked = list(&mut ui.new_child(UiBuilder::new().max_rect(right)), browser);
        let is_entered = name_field(ui, browser);
        if let Some(problem) = &browser.problem {
            widgets::notice(ui, Tone::Danger, problem);
        }
        let verb = match browser.pick.mode {
            _ if browser.new_folder.is_some() => "Make folder",
            PickMode::Open(..) => "Open",
            PickMode::Save(_) => "Save",
            PickMode::Folder => "Choose",
        };
        dialogs::buttons(ui, |ui| {
            let is_accepted =
                ui.add(widgets::primary_button(verb)).clicked() || is_entered || is_picked;
            let is_cancelled = ui.add(widgets::button("Cancel")).clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                formats(ui, browser)
            });
            (is_accepted || is_cancelled).then_some(is_accepted)
        })
    });
    let is_accepted = shown.inner.or(shown.dismissed.then_some(false))?;
    ctx.request_repaint();
    match (is_accepted, browser.new_folder.is_some()) {
        (true, false) => return browser.accept(picker),
        (false, false) => return Some(Answer::Cancelled),
        (true, true) => browser.make_folder(),
        (false, true) => (browser.new_folder, browser.wants_keyboard) = (None, true),
    }
    None
}

fn ask_to_replace(ctx: &Context, browser: &mut Browser) -> Option<Answer> {
    let name = file_name(browser.to_replace.as_deref()?);
    let shown = dialogs::modal(ctx, "Replace the file?", 420.0, |ui| {
        ui.label(format!(
            "{name} is already there. Replacing it loses what it holds."
        ));
        dialogs::buttons(ui, |ui| {
            let replace = ui.add(widgets::danger_button("Replace")).clicked();
            let cancel = dialogs::default_focus(ui.add(widgets::button("Cancel"))).clicked();
            (replace || cancel).then_some(replace)
        })
    });
    let replace = shown.inner.or(shown.dismissed.then_some(false))?;
    ctx.request_repaint();
    browser
        .to_replace
        .take()
        .filter(|_| replace)
        .map(Answer::Chosen)
}

/// The name field keeps the keyboard, and the arrows move the list's selection.
fn read_keys(ui: &Ui, browser: &mut Browser) {
    if UP.take_key(ui.ctx()) {
        go_up(browser);
    }
    let page = 10;
    for (key, step) in [
        (Key::ArrowDown, 1),
        (Key::ArrowUp, -1),
        (Key::PageDown, page),
        (Key::PageUp, -page),
    ] {
        let presses = ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        for _ in 0..presses {
            let next = browser
                .selected
                .map_or(0, |index| index.saturating_add_signed(step));
            browser.select(next.min(browser.entries.len().saturating_sub(1)));
            browser.wants_scroll = true;
        }
    }
}

fn go_up(browser: &mut Browser) {
    if let Some(parent) = browser.folder.parent() {
        browser.enter(parent.to_owned());
    }
}

fn path_bar(ui: &mut Ui, browser: &mut Browser) {
    let size = vec2(ui.available_width(), CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if SHOW_ALL.toggle_button(ui, browser.shows_all) {
            browser.shows_all ^= true;
            browser.list();
        }
        if !matches!(browser.pick.mode, PickMode::Open(..)) && NEW_FOLDER.icon_button(ui, true) {
            (browser.new_folder, browser.wants_keyboard) = (Some(String::new()), true);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if UP.icon_button(ui, browser.folder.parent().is_some()) {
                go_up(browser);
            }
            let crumbs: Vec<_> = browser
                .folder
                .ancestors()
                .take(MOST_CRUMBS)
                .map(Path::to_owned)
                .collect();
            let widest = (ui.available_width() / crumbs.len() as f32 - 20.0).max(0.0);
            for (depth, folder) in crumbs.into_iter().enumerate().rev() {
                let name = folder
                    .file_name()
                    .unwrap_or(folder.as_os_str())
                    .to_string_lossy();
                let crumb = ui.scope(|ui| {
                    ui.set_max_width(if depth == 0 {
                        ui.available_width()
                    } else {
                        widest
                    });
                    ui.add(
                        egui::Button::new(name)
                            .frame_when_inactive(false)
                            .truncate(),
                    )
                });
                if crumb
                    .inner
                    .on_hover_text(folder.display().to_string())
                    .clicked()
                {
                    browser.enter(folder);
                }
                if depth > 0 {
                    ui.weak(icon::CARET_RIGHT);
                }
            }
        });
    });
}

fn places(ui: &mut Ui, browser: &mut Browser) {
    let mut chosen = None;
    ScrollArea::vertical().id_salt("places").show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (title, shortcuts) in [("Places", &browser.places), ("Recent", &browser.recent)] {
            if !shortcuts.is_empty() {
                widgets::section(ui, title);
                ui.add_space(4.0);
            }
            for shortcut in shortcuts {
                let row = row(
                    ui,
                    shortcut.icon,
                    &shortcut.name,
                    shortcut.folder == browser.folder,
                    Sense::click(),
                );
                if row
                    .on_hover_text(shortcut.folder.display().to_string())
                    .clicked()
                {
                    chosen = Some(shortcut.folder.clone());
                }
            }
        }
    });
    chosen.into_iter().for_each(|folder| browser.enter(folder));
}

/// Returns whether a file was picked by a double click.
fn list(ui: &mut Ui, browser: &mut Browser) -> bool {
    let (mut clicked, mut is_double) = (None, false);
    let inset = Frame::new()
        .fill(palette(ui.ctx()).sunken)
        .corner_radius(RADIUS)
        .inner_margin(4);
    inset.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if browser.entries.is_empty() {
            let what = match browser.pick.mode {
                PickMode::Open(kind, _) => format!("{kind}: none in this folder"),
                _ => "Nothing is in this folder yet".to_owned(),
            };
            ui.centered_and_justified(|ui| ui.weak(what));
            return;
        }
        let mut area = ScrollArea::vertical().id_salt("files").auto_shrink(false);
        if std::mem::take(&mut browser.wants_scroll) {
            let middle = browser.selected.unwrap_or(0) as f32 * ROW_HEIGHT;
            area = area.vertical_scroll_offset((middle - ui.available_height() / 2.0).max(0.0));
        }
        area.show_rows(ui, ROW_HEIGHT, browser.entries.len(), |ui, rows| {
            for index in rows {
                let entry = &browser.entries[index];
                let icon = if entry.is_folder {
                    icon::FOLDER
                } else {
                    icon::FILE
                };
                let is_selected = browser.selected == Some(index);
                let row = row(ui, icon, &name_of(&entry.path), is_selected, Sense::CLICK);
                if row.clicked() {
                    (clicked, is_double) = (Some(index), row.double_clicked() && is_selected);
                }
            }
        });
    });
    let Some(index) = clicked else {
        return false;
    };
    let entry = browser.entries[index].clone();
    match (entry.is_folder, is_double) {
        (true, true) => browser.enter(entry.path),
        _ => browser.select(index),
    }
    is_double && !entry.is_folder
}

fn row(ui: &mut Ui, icon: &str, name: &str, is_selected: bool, sense: Sense) -> egui::Response {
    let palette = palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), sense);
    response
        .widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, is_selected, name));
    let painter = ui.painter();
    if is_selected || response.hovered() {
        painter.rect_filled(
            rect,
            RADIUS - 2,
            if is_selected {
                palette.selected
            } else {
                palette.hover
            },
        );
    }
    let tint = if icon == icon::FILE {
        palette.muted
    } else {
        palette.accent
    };
    painter.text(
        rect.left_center() + vec2(8.0, 0.0),
        Align2::LEFT_CENTER,
        icon,
        theme::regular(16.0),
        tint,
    );
    let room = Rect::from_min_max(rect.min + vec2(32.0, 0.0), rect.max - vec2(8.0, 0.0));
    let name = paint::elided(
        painter,
        name,
        theme::regular(14.0),
        palette.text,
        room.width(),
        1,
    );
    painter.galley(
        Align2::LEFT_CENTER
            .align_size_within_rect(name.size(), room)
            .min,
        name,
        palette.text,
    );
    widgets::focus_ring(ui, &response, RADIUS - 2);
    response
}

/// Returns whether Enter was pressed in it.
fn name_field(ui: &mut Ui, browser: &mut Browser) -> bool {
    let (text, name) = match &mut browser.new_folder {
        Some(folder) => (folder, "Name of the new folder"),
        None => (&mut browser.typed, "Name or path"),
    };
    let field = widgets::text_field(ui, text, name);
    let is_entered = widgets::submitted(&field);
    if !ui.is_sizing_pass() && std::mem::take(&mut browser.wants_keyboard) {
        form::start_typing(&field, text);
    }
    if field.changed() {
        (browser.selected, browser.problem) = (None, None);
    }
    is_entered
}

fn formats(ui: &mut Ui, browser: &mut Browser) {
    let PickMode::Save(formats) = &browser.pick.mode else {
        return;
    };
    let Some(&(current, _)) = formats
        .iter()
        .find(|(_, extension)| *extension == browser.extension)
    else {
        return;
    };
    let mut chosen = None;
    let list = ComboBox::from_id_salt("format")
        .selected_text(current)
        .width(220.0)
        .show_ui(ui, |ui| {
            for &(name, extension) in formats {
                if ui.selectable_label(name == current, name).clicked() {
                    chosen = Some(extension);
                }
            }
        });
    widgets::named(list.response, current);
    chosen
        .into_iter()
        .for_each(|extension| browser.set_format(extension));
}
