//! Draws the menu bar, the tab on show and any form, and turns input into actions.

pub mod board;
mod cards;
mod editor;
mod forms;
pub mod help;
mod import;
mod inks;
mod library;
mod listing;
mod outbox;
mod play;
mod play_panel;
mod selection;
mod sliders;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rules::nonogram::Record;

use super::action::Action;
use super::commands;
use super::state::{DecodedImage, Editor, Helps, Play, Pool, SCENE, Tab};
use crate::app::{Players, SceneSet, Settings};
use crate::shell::{MenuBar, frame, menu};
use crate::ui::{UiContext, command, keys};
use outbox::Outbox;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(SceneSet::View(SCENE)));
}

/// What the views keep for themselves: zoom, cursors, the library's page and half-filled forms.
#[derive(Default)]
struct Views {
    play: play::PlayView,
    library: library::LibraryView,
    editor: editor::EditorView,
    forms: forms::Forms,
}

fn show(
    (tab, play, pool, editor): (Res<Tab>, Res<Play>, Res<Pool>, Res<Editor>),
    (players, settings, helps): (Res<Players>, Res<Settings>, Res<Helps>),
    mut images: MessageReader<DecodedImage>,
    mut actions: MessageWriter<Action>,
    mut bar: MenuBar,
    mut views: Local<Views>,
    ctx: Res<UiContext>,
) {
    let (ui, out) = (&mut frame::root(&ctx), &mut Outbox::default());
    let recent = settings.recent(SCENE.0);
    let menus = commands::menus(*tab, play.session.as_ref(), &editor, recent);
    // In play, these two are beside the other controls.
    let buttons: &[_] = if *tab == Tab::Editor {
        &[command::UNDO, command::REDO]
    } else {
        &[]
    };
    out.0.extend(bar.show_menus(ui, &menus, buttons));
    for event in menu::live_events(&ctx) {
        let item = menu::triggered(&menus, &event).filter(|item| item.enabled);
        out.0.extend(item.map(|item| item.action.clone()));
    }
    let pasted = keys::pasted(&ctx).filter(|_| *tab != Tab::Editor);
    out.0.extend(pasted.map(Action::play_pasted));

    let record = players.record::<Record>();
    match *tab {
        Tab::Play => views.play.show(
            ui,
            &play,
            &pool,
            &record,
            (*helps, settings.reduced_motion),
            out,
        ),
        Tab::Library => views.library.show(ui, &pool, &record, out),
        Tab::Editor => views.editor.show(ui, &editor, *helps, out),
    }
    if let Some(image) = images.read().last() {
        views.forms.import(image);
    }
    views.forms.show(&ctx, *helps, out);
    let backs_out = *tab != Tab::Play && keys::escape(&ctx);
    out.send_if(backs_out, Action::Show(Tab::Play));

    let views = &mut *views;
    for action in &out.0 {
        match (action, *tab) {
            (Action::Zoom(zoom), Tab::Play) => views.play.board.view.zoom(*zoom),
            (Action::Zoom(zoom), _) => views.editor.board.view.zoom(*zoom),
            (Action::Ask(form), _) => {
                views
                    .forms
                    .open(*form, editor.work.picture(), &views.library)
            }
            _ => {}
        }
    }
    actions.write_batch(out.0.drain(..));
}
