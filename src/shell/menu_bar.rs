//! The bar along the top of every scene.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res, State};
use egui::containers::menu::{self, MenuConfig, menu_style};
use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui, vec2};

use super::action::ShellAction;
use super::frame;
use super::menu::{Menu, items_of};
use crate::app::{Page, Players, Scene, SceneRegistry};
use crate::platform::IS_BROWSER;
use crate::ui::theme::{self, palette};
use crate::ui::{Command, command, icon};

const MAIN_MENU: Command = Command::new("Main menu", icon::CARET_LEFT)
    .hint("Esc also leads back. The scene waits as you leave it.");

#[derive(SystemParam)]
pub struct MenuBar<'w> {
    scene: Res<'w, State<Scene>>,
    scenes: Res<'w, SceneRegistry>,
    players: Res<'w, Players>,
    /// For a scene that has a button of its own for help, settings or the main menu.
    pub actions: MessageWriter<'w, ShellAction>,
}

impl MenuBar<'_> {
    /// Shows a scene's menus, and returns the action chosen. The items that `buttons` names also
    /// get an icon button beside the menus.
    pub fn show_menus<Action: Clone>(
        &mut self,
        ui: &mut Ui,
        menus: &[Menu<Action>],
        buttons: &[Command],
    ) -> Option<Action> {
        let (mut chosen, mut for_app) = (Vec::new(), None);
        self.show(ui, |ui| {
            let mut add_menus = |ui: &mut Ui| {
                for menu in menus {
                    ui.menu_button(menu.title, |ui| {
                        chosen.extend(menu.show_entries(ui, &mut for_app));
                    });
                }
            };
            match frame::is_narrow(ui.ctx()) {
                true => _ = ui.menu_button(format!("{}  Menu", icon::LIST), add_menus),
                false => add_menus(ui),
            }
            ui.add_space(8.0);
            for item in items_of(menus).filter(|item| buttons.contains(&item.command)) {
                if item.command.icon_button(ui, item.enabled) {
                    chosen.push(item.action.clone());
                }
            }
        });
        self.actions.write_batch(for_app);
        chosen.pop()
    }

    /// `add` puts what it likes between the scene's title and the app's own buttons; about 440
    /// points are free in the smallest window.
    pub fn show(&mut self, ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
        let frame = Frame::new()
            .fill(palette(ui.ctx()).surface)
            .inner_margin(Margin::symmetric(8, 6));
        let title = self.scenes.info(**self.scene).map_or("", |info| info.title);
        Panel::top("menu bar").frame(frame).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = theme::CONTROL_HEIGHT;
            let bar = menu::MenuBar::new()
                .style(roomy_menu)
                .config(MenuConfig::new().style(roomy_menu));
            bar.ui(ui, |ui| {
                if MAIN_MENU.icon_button(ui, true) {
                    self.actions.write(ShellAction::GoTo(Scene::MENU));
                }
                if frame::is_phone(ui.ctx()) {
                    let room = (ui.available_width() - 3.0 * theme::CONTROL_HEIGHT - 20.0).max(1.0);
                    let hidden = egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
                    egui::ScrollArea::horizontal()
                        .max_width(room)
                        .scroll_bar_visibility(hidden)
                        .show(ui, add);
                } else {
                    ui.label(RichText::new(title).font(theme::display(17.0)));
                    ui.add_space(12.0);
                    add(ui);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.app_buttons(ui)
                });
            });
        });
    }

    fn app_buttons(&mut self, ui: &mut Ui) {
        for (command, page) in [
            (command::SETTINGS, Page::Settings),
            (command::HELP, Page::Help),
        ] {
            if command.icon_button(ui, true) {
                self.actions.write(ShellAction::Show(page));
            }
        }
        if IS_BROWSER && command::LINK.icon_button(ui, true) {
            self.actions.write(ShellAction::Share);
        }
        if ui.available_width() > 90.0 {
            ui.add_space(8.0);
            let player = format!(
                "{}  {}",
                icon::USER,
                self.players.profile().identity.gamer_id
            );
            ui.add(Label::new(RichText::new(player).weak()).truncate());
        }
    }
}

fn roomy_menu(style: &mut egui::Style) {
    menu_style(style);
    style.spacing.button_padding = vec2(9.0, 4.0);
    style.spacing.item_spacing = vec2(3.0, 2.0);
    style.wrap_mode = Some(egui::TextWrapMode::Extend);
}
