//! All that the plain app shows, in a window or on a page.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass};

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        .add_systems(Startup, spawn)
        .add_systems(EguiPrimaryContextPass, show_panel);
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Msaa::Off));
    commands.spawn(Sprite::from_image(
        assets.load("backgrounds/nebula-blue.png"),
    ));
}

fn show_panel(mut contexts: EguiContexts) -> Result {
    let ctx = contexts.ctx_mut()?;
    let whole_window = egui::UiBuilder::new().max_rect(ctx.viewport_rect());
    let mut ui = egui::Ui::new(ctx.clone(), "root".into(), whole_window);
    egui::Panel::left("panel")
        .exact_size(200.0)
        .show(&mut ui, |_| {});
    Ok(())
}
