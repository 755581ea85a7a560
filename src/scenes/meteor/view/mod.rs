//! Everything that egui draws for the scene: each screen, and the HUD over the field.

mod banners;
mod controls;
mod field_guide;
mod front;
mod goals;
pub mod help;
mod hud;
mod layout;
mod leaderboard;
mod level_problems;
mod minimap;
mod overlay;
mod play;
mod results;
mod sofa;
mod thumbs;
mod unsaved_replays;
mod upgrades;
mod viewer;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use egui::{Event, Key};

use super::sprites::viewport::Viewport;
use super::state::{ControlsOpen, Play, Run, SCENE, Screen, Viewer};
use super::workshop::state::{PreviewArea, Workshop, WorkshopSystems};
use crate::app::SceneSet;
use crate::ui::{UiContext, keys};

pub(super) fn plugin(app: &mut App) {
    let field = (
        banners::show_warnings,
        hud::cover_margins,
        banners::show_captions,
        minimap::show,
    );
    let has_hud = in_state(Screen::Play).or_else(in_state(Screen::Viewer));
    let is_flying = in_state(Play::Waiting).or_else(in_state(Play::Flying));
    let below_the_screen = (
        ignore_held_keys,
        controls::show.run_if(|is_open: Res<ControlsOpen>| is_open.0),
        field.chain().run_if(not(in_state(Screen::Lobby))),
        (hud::show, goals::show, banners::show)
            .chain()
            .run_if(has_hud),
    );
    let screens = (
        front::show.run_if(in_state(Screen::Lobby)),
        place_preview.run_if(in_state(Screen::Workshop)),
        play::fill_window.run_if(in_state(Screen::Play)),
        (thumbs::show, play::show_toolbar).chain().run_if(is_flying),
        upgrades::show.run_if(in_state(Play::Choosing)),
        play::show_pause_card.run_if(in_state(Play::Paused)),
        results::go_back_on_escape
            .run_if(in_state(Play::GameOver).or_else(in_state(Play::Results))),
        // egui may take a second pass, after an action and before the state has followed it.
        results::show.run_if(in_state(Play::Results).and_then(resource_exists::<Run>)),
        viewer::show.run_if(in_state(Screen::Viewer).and_then(resource_exists::<Viewer>)),
        level_problems::show,
        unsaved_replays::show.run_if(
            in_state(Screen::Lobby)
                .or_else(in_state(Play::Paused))
                .or_else(in_state(Play::Results)),
        ),
    );
    app.configure_sets(
        EguiPrimaryContextPass,
        WorkshopSystems.run_if(in_state(Screen::Workshop)),
    )
    .add_systems(
        EguiPrimaryContextPass,
        (
            below_the_screen.chain().before(WorkshopSystems),
            screens.chain().after(WorkshopSystems),
        )
            .in_set(SceneSet::View(SCENE)),
    );
}

/// A key that is still down from flying, or from choosing a button, must not press whichever
/// button comes up next.
fn ignore_held_keys(ctx: Res<UiContext>, screen: Res<State<Screen>>) {
    let is_stale = |event: &Event| match event {
        Event::Key {
            key, repeat: true, ..
        } => **screen == Screen::Play || matches!(key, Key::Enter | Key::Space | Key::Escape),
        _ => false,
    };
    if !keys::covered(&ctx) {
        ctx.input_mut(|input| input.events.retain(|event| !is_stale(event)));
    }
}

fn place_preview(
    ctx: Res<UiContext>,
    (area, workshop): (Res<PreviewArea>, Option<Res<Workshop>>),
    mut viewport: ResMut<Viewport>,
) {
    viewport.is_preview_held = workshop.is_some_and(|it| it.held_tick().is_some());
    layout::set_board(&mut viewport, &ctx, area.0);
}
