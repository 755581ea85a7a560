//! Gives the level workshop the window, and runs the games that it asks for.

use bevy::prelude::{MessageWriter, ResMut};

use super::give_board;
use crate::app::{Scene, Shell};
use crate::meteor::draw::View;
use crate::meteor::flow::Request;
use crate::meteor::stage::OpenWorkshop;
use crate::meteor::workshop::Action;
use crate::ui::frame;

pub(super) fn show(
    mut shell: Shell,
    mut open: ResMut<OpenWorkshop>,
    mut view: ResMut<View>,
    mut requests: MessageWriter<Request>,
) {
    let ctx = shell.ctx();
    let mut root = frame::root(&ctx);
    frame::menu_bar(&mut root, &mut shell, Scene::Meteor, |ui| {
        _ = ui.weak("Level workshop")
    });
    let shown = open.workshop.show(&mut root, &mut shell);
    give_board(&mut view, &ctx, shown.view);
    requests.write_batch(shown.action.map(|action| match action {
        Action::Preview(setup) => Request::Preview(setup),
        Action::PlayFrom(setup) => Request::TryOut(setup),
        Action::Close => Request::CloseWorkshop,
    }));
}
