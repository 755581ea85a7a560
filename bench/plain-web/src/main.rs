//! The peer of the web benchmark: one full-screen sprite and an empty egui panel.

#[cfg(target_family = "wasm")]
#[path = "../../peers/plain-bevy/src/scene.rs"]
mod scene;

fn main() {
    #[cfg(target_family = "wasm")]
    {
        use bevy::prelude::*;
        let assets = AssetPlugin {
            meta_check: bevy::asset::AssetMetaCheck::Never,
            ..default()
        };
        App::new()
            .add_plugins((DefaultPlugins.set(assets), scene::plugin))
            .run();
    }
}
