//! Lays out the window.

use bevy::prelude::*;
use rules::slider::Record;

use super::board::BoardView;
use super::code_dialog::CodeDialog;
use super::model::Model;
use super::records::RecordsDialog;
use super::side_panels::SidePanels;
use super::{bottom_panel, input, menu_bar};
use crate::app::{Players, Settings};
use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::dialog::OpenDialog;
use crate::scenes::slider::state::session::Session;
use crate::shell::{MenuBar, frame};
use crate::ui::{UiContext, keys};

pub fn show(
    ctx: Res<UiContext>,
    mut bar: MenuBar,
    model: Model,
    players: Res<Players>,
    settings: Res<Settings>,
    (mut panels, mut board): (Local<SidePanels>, Local<BoardView>),
    mut writer: MessageWriter<Action>,
) {
    let (mut ui, mut actions) = (frame::root(&ctx), Vec::new());
    let animated = !settings.reduced_motion;
    bar.show(&mut ui, |ui| {
        menu_bar::show(ui, &model.session, &mut actions)
    });
    panels.show(&mut ui, &model, &players.record(), &mut actions);
    bottom_panel::show(&mut ui, &model, animated, &mut actions);
    frame::board(&mut ui, |ui| board.show(ui, &model, animated));

    input::read(&ctx, &model.session, &mut board, &mut actions);
    actions.extend(keys::pasted(&ctx).map(Action::Paste));
    writer.write_batch(actions);
}

pub fn show_dialog(
    ctx: Res<UiContext>,
    open: Res<OpenDialog>,
    session: Res<Session>,
    players: Res<Players>,
    (mut code, mut results): (Local<CodeDialog>, Local<Option<RecordsDialog>>),
    mut writer: MessageWriter<Action>,
) {
    if open.is_changed() {
        (*code, *results) = default();
    }
    let mut actions = Vec::new();
    let has_closed = match *open {
        OpenDialog::None => false,
        OpenDialog::Code => code.show(&ctx, session.shown_game().start(), &mut actions),
        OpenDialog::Results => {
            let record = players.record::<Record>();
            let dialog = results.get_or_insert_with(|| RecordsDialog::new(&session, &record));
            dialog.show(&ctx, &record, &mut actions)
        }
    };
    actions.extend(has_closed.then_some(Action::ShowDialog(OpenDialog::None)));
    writer.write_batch(actions);
}
