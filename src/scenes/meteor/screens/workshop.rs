//! Gives the level workshop the window, and runs the games that it asks for.

use bevy::prelude::{MessageReader, MessageWriter, ResMut};

use super::{give_board, menu_bar};
use crate::app::Shell;
use crate::scenes::meteor::draw::View;
use crate::scenes::meteor::flow::Request;
use crate::scenes::meteor::stage::OpenWorkshop;
use crate::scenes::meteor::workshop::{self, Action};
use crate::ui::{command, frame};

pub(super) fn show(
    mut shell: Shell,
    mut open: ResMut<OpenWorkshop>,
    mut view: ResMut<View>,
    mut answers: MessageReader<workshop::Request>,
    mut requests: MessageWriter<Request>,
) {
    let ctx = shell.ctx();
    let mut root = frame::root(&ctx);
    let menus = workshop::menus(&open.workshop);
    let mut asked = menu_bar(
        &mut root,
        &mut shell,
        &menus,
        &[command::UNDO, command::REDO],
    );
    asked.extend(answers.read().cloned());
    let shown = open.workshop.show(&mut root, &mut shell, asked);
    give_board(&mut view, &ctx, shown.view);
    requests.write_batch(shown.action.map(|action| match action {
        Action::Preview(setup) => Request::Preview(setup),
        Action::PlayFrom(setup) => Request::TryOut(setup),
        Action::Close => Request::CloseWorkshop,
    }));
}
