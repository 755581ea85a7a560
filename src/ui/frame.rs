//! The frame that every scene wears: menu bar, side panel, status bar and board.

use egui::containers::menu::{MenuBar, MenuConfig, menu_style};
use egui::{
    Align, CentralPanel, Frame, Label, LayerId, Layout, Margin, Panel, RichText, ScrollArea, Ui,
    UiBuilder, vec2,
};

use super::dialogs::Page;
use super::theme::{self, palette};
use super::{Command, command, icon, widgets};
use crate::app::{Scene, Shell};

const MAIN_MENU: Command = Command::new("Main menu", icon::CARET_LEFT)
    .hint("Esc also leads back. The scene waits as you leave it.");

/// The `Ui` that covers the window. Add the panels to it from the outside in, the board last.
pub fn root(ctx: &egui::Context) -> Ui {
    let whole_window = UiBuilder::new()
        .layer_id(LayerId::background())
        .max_rect(ctx.viewport_rect());
    Ui::new(ctx.clone(), "root".into(), whole_window)
}

/// Whether the window is narrow enough that a scene should tighten its layout.
pub fn is_compact(ctx: &egui::Context) -> bool {
    ctx.viewport_rect().width() < 1000.0
}

/// The top bar. `add` puts the scene's `ui.menu_button`s and toolbar between its title and the
/// app's own buttons; about 440 points are free in the smallest window.
pub fn menu_bar(ui: &mut Ui, shell: &mut Shell, scene: Scene, add: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .fill(palette(ui.ctx()).surface)
        .inner_margin(Margin::symmetric(8, 6));
    Panel::top("menu bar").frame(frame).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = theme::CONTROL_HEIGHT;
        MenuBar::new()
            .style(roomy_menu)
            .config(MenuConfig::new().style(roomy_menu))
            .ui(ui, |ui| {
                if MAIN_MENU.icon_button(ui, true) {
                    shell.navigation.go_to(Scene::Menu);
                }
                let title = shell.scenes.info(scene).map_or("", |info| info.title);
                ui.label(RichText::new(title).font(theme::display(17.0)));
                ui.add_space(12.0);
                add(ui);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    app_buttons(ui, shell)
                });
            });
    });
}

fn roomy_menu(style: &mut egui::Style) {
    menu_style(style);
    style.spacing.button_padding = vec2(9.0, 4.0);
    style.spacing.item_spacing = vec2(3.0, 2.0);
    style.wrap_mode = Some(egui::TextWrapMode::Extend);
}

fn app_buttons(ui: &mut Ui, shell: &mut Shell) {
    if command::SETTINGS.icon_button(ui, true) {
        shell.dialogs.show(Page::Settings);
    }
    if command::HELP.icon_button(ui, true) {
        shell.dialogs.show(Page::Help);
    }
    if ui.available_width() > 90.0 {
        ui.add_space(8.0);
        let player = format!(
            "{}  {}",
            icon::USER,
            shell.players.profile().identity.gamer_id
        );
        ui.add(Label::new(RichText::new(player).weak()).truncate());
    }
}

/// The scene's controls, on the left. It scrolls when it must.
pub fn side_panel<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    panel(ui, Panel::left("side panel"), add)
}

/// A second panel, on the right, for editors.
pub fn right_panel<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    panel(ui, Panel::right("right panel"), add)
}

fn panel<R>(ui: &mut Ui, panel: Panel, add: impl FnOnce(&mut Ui) -> R) -> R {
    let width = if is_compact(ui.ctx()) { 244.0 } else { 284.0 };
    let frame = Frame::new().fill(palette(ui.ctx()).surface);
    let content = |ui: &mut Ui| {
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                let inner = Frame::new().inner_margin(12).show(ui, add).inner;
                widgets::follow_focus(ui);
                inner
            })
            .inner
    };
    panel
        .resizable(false)
        .exact_size(width)
        .frame(frame)
        .show(ui, content)
        .inner
}

/// A slim row along the bottom of what is left.
pub fn status_bar<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new()
        .fill(palette(ui.ctx()).surface)
        .inner_margin(Margin::symmetric(12, 2));
    let content = |ui: &mut Ui| {
        ui.style_mut().override_font_id = Some(theme::regular(12.5));
        ui.horizontal(add).inner
    };
    Panel::bottom("status bar")
        .frame(frame)
        .show(ui, content)
        .inner
}

/// All the space that is left. It has no fill of its own, so sprites show through, and a software
/// renderer is spared a layer.
pub fn board<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    CentralPanel::no_frame().show(ui, add).inner
}
