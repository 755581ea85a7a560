//! Hands the window to a demo when the menu has been left alone for a while.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use egui::{Align2, Event};

use super::{Page, front_page};
use crate::app::{Scene, Settings};
use crate::ui::{UiContext, UiSet, keys, theme};

const IDLE_SECONDS: f64 = 30.0;

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<Attract>().add_systems(
        EguiPrimaryContextPass,
        (
            watch_for_idleness.run_if(resource_exists::<DemoOffered>),
            invite.run_if(in_state(Attract::Demo)),
        )
            .chain()
            .in_set(UiSet::Scene),
    );
}

/// A scene inserts this to say that it plays a demo in [`Attract::Demo`].
#[derive(Resource)]
pub struct DemoOffered;

#[derive(SubStates, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[source(Scene = Scene::Menu)]
pub enum Attract {
    #[default]
    Menu,
    /// The backdrop and the cards are gone, until any input.
    Demo,
}

fn watch_for_idleness(
    ctx: Res<UiContext>,
    settings: Res<Settings>,
    page: Option<Res<State<Page>>>,
    mut next: ResMut<NextState<Attract>>,
    mut last_activity: Local<f64>,
) {
    let is_input = |event: &Event| {
        matches!(
            event,
            Event::Key { .. } | Event::PointerMoved(_) | Event::PointerButton { .. }
        )
    };
    let (now, active) = ctx.input(|input| {
        (
            input.time,
            !input.focused || input.events.iter().any(is_input),
        )
    });
    let on_front_page = page
        .as_ref()
        .is_some_and(|page| *page.get() == Page::Front && !page.is_changed());
    if active || !on_front_page || keys::covered(&ctx) || settings.reduced_motion {
        *last_activity = now;
    }
    if page.is_some() {
        let wanted = if now - *last_activity > IDLE_SECONDS {
            Attract::Demo
        } else {
            Attract::Menu
        };
        NextState::set_if_neq(&mut next, wanted);
    }
}

fn invite(ctx: Res<UiContext>) {
    ctx.request_repaint();
    let painter = ctx.layer_painter(egui::LayerId::background());
    let window = ctx.viewport_rect();
    front_page::wordmark(&painter, window.center_top() + egui::vec2(0.0, 70.0), 44.0);
    let foot = window.center_bottom() - egui::vec2(0.0, 48.0);
    painter.text(
        foot,
        Align2::CENTER_CENTER,
        "DEMO  ·  PRESS ANY KEY",
        theme::display(18.0),
        theme::DARK.text,
    );
}
