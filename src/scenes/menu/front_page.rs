//! The page that opens first: the title, the cards and a row of buttons.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use egui::epaint::text::{LayoutJob, TextFormat};
use egui::{Align2, Key, Painter, Pos2, Rect, Ui, UiBuilder, vec2};

use super::{Attract, Page, cards};
use crate::app::{Scene, Shell};
use crate::ui::dialogs::{self, Page as Dialog};
use crate::ui::theme::{self, DARK};
use crate::ui::{Command, UiSet, command, frame, icon, keys, paint, widgets};

const PLAYERS: Command = Command::new("Players", icon::USERS)
    .key(Key::P)
    .hint("Register, switch player and see records");
const ABOUT: Command = Command::new("About", icon::INFO);
const QUIT: Command = Command::new("Quit", icon::POWER).ctrl(Key::Q);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSet::Scene)
            .run_if(in_state(Page::Front).and_then(in_state(Attract::Menu))),
    );
}

fn show(mut shell: Shell, mut page: ResMut<NextState<Page>>, mut marked_card: Local<usize>) {
    let ctx = shell.ctx();
    let mut ui = frame::root(&ctx);
    let window = ui.max_rect();
    let (title_height, footer_height) = if frame::is_compact(&ctx) {
        (88.0, 66.0)
    } else {
        (window.height() * 0.29, window.height() * 0.18)
    };
    let (title, rest) = window.split_top_bottom_at_y(window.top() + title_height);
    let (middle, footer) = rest.split_top_bottom_at_y(window.bottom() - footer_height);

    show_title(ui.painter(), title, &shell);
    if let Some(scene) = show_cards(
        &mut ui,
        middle.shrink2(vec2(32.0, 4.0)),
        &shell,
        &mut marked_card,
    ) {
        shell.play("click");
        shell.navigation.go_to(scene);
    }
    let buttons = Rect::from_center_size(footer.center(), vec2(620.0, theme::CONTROL_HEIGHT));
    let open_players = ui
        .scope_builder(UiBuilder::new().max_rect(buttons), |ui| {
            show_buttons(ui, &mut shell)
        })
        .inner;
    if open_players || PLAYERS.pressed(&ctx) {
        page.set(Page::Players);
    }
}

/// The logo and the name, centred on `centre`.
pub(super) fn wordmark(painter: &Painter, centre: Pos2, size: f32) {
    let format = TextFormat {
        extra_letter_spacing: size * 0.09,
        ..TextFormat::simple(theme::display(size), DARK.text)
    };
    let name = painter.layout_job(LayoutJob::single_section("PENTACADE".to_owned(), format));
    let logo_width = size * 1.45;
    let left = centre.x - (name.size().x + logo_width) / 2.0;
    paint::logo(
        painter,
        egui::pos2(left + size * 0.55, centre.y + size * 0.08),
        size * 0.58,
    );
    painter.galley(
        egui::pos2(left + logo_width, centre.y - name.size().y / 2.0),
        name,
        DARK.text,
    );
}

fn show_title(painter: &Painter, area: Rect, shell: &Shell) {
    let size = (area.height() * 0.34).clamp(38.0, 72.0).round();
    let centre = area.center() - vec2(0.0, 8.0);
    wordmark(painter, centre, size);
    let greeting = format!("Playing as {}", shell.players.profile().identity.gamer_id);
    let font = theme::regular((size * 0.26).max(14.0).round());
    painter.text(
        centre + vec2(0.0, size * 0.62),
        Align2::CENTER_TOP,
        greeting,
        font,
        DARK.text.lerp_to_gamma(DARK.muted, 0.5),
    );
}

/// Returns the scene that the user chose. `marked` is the card that had the keyboard last.
fn show_cards(ui: &mut Ui, area: Rect, shell: &Shell, marked: &mut usize) -> Option<Scene> {
    let mut chosen = None;
    for (index, (info, rect)) in shell
        .scenes
        .iter()
        .zip(cards::arrange(area, shell.scenes.len()))
        .enumerate()
    {
        let card = cards::show(ui, rect, info, shell.players.profile());
        if card.has_focus() {
            *marked = index;
        }
        let by_number = keys::DIGITS
            .get(index)
            .is_some_and(|&key| Command::new(info.title, "").key(key).pressed(ui.ctx()));
        if card.clicked() || by_number {
            *marked = index;
            chosen = Some(info.scene);
        }
    }
    // Something always has the keyboard, so arrows and Enter work from the start.
    if let Some(info) = shell
        .scenes
        .get(*marked)
        .filter(|_| !keys::covered(ui.ctx()) && dialogs::focus_is_free(ui.ctx(), ui.layer_id()))
    {
        ui.memory_mut(|memory| memory.request_focus(cards::id(info)));
    }
    chosen
}

/// Returns whether Players was chosen.
fn show_buttons(ui: &mut Ui, shell: &mut Shell) -> bool {
    widgets::row(ui, 5, |cells| {
        let players = PLAYERS.button(&mut cells[0], true);
        let dialogs = [
            (command::SETTINGS, Dialog::Settings),
            (command::HELP, Dialog::Help),
            (ABOUT, Dialog::About),
        ];
        for ((command, dialog), cell) in dialogs.into_iter().zip(&mut cells[1..]) {
            if command.button(cell, true) {
                shell.dialogs.show(dialog);
            }
        }
        if QUIT.button(&mut cells[4], true) {
            shell.navigation.exit();
        }
        players
    })
}
