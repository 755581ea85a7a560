//! What can be asked of the app in any scene, and the keys that ask it.

use bevy::prelude::*;

use crate::app::{Dialogs, Navigation, Page, Scene, SceneRegistry, Settings};
use crate::ui::{UiContext, command, keys};

#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShellAction {
    GoTo(Scene),
    Show(Page),
    ToggleFullScreen,
    /// Offers a link to what is showing. Only a page has an address.
    Share,
    Exit,
}

/// Reads the shortcuts that work in every scene, after the scene has taken its own keys.
pub(super) fn read_keys(
    ctx: Res<UiContext>,
    scene: Res<State<Scene>>,
    mut actions: MessageWriter<ShellAction>,
) {
    // Function keys type nothing, so they work in a text field too.
    if command::FULL_SCREEN.take_key(&ctx) {
        actions.write(ShellAction::ToggleFullScreen);
    }
    if !keys::covered(&ctx) && command::HELP.take_key(&ctx) {
        actions.write(ShellAction::Show(Page::Help));
    }
    if command::SETTINGS.pressed(&ctx) {
        actions.write(ShellAction::Show(Page::Settings));
    }
    if command::EXIT.pressed(&ctx) {
        actions.write(ShellAction::Exit);
    }
    if **scene != Scene::MENU && keys::escape(&ctx) {
        actions.write(ShellAction::GoTo(Scene::MENU));
    }
}

pub(super) fn apply(
    mut actions: MessageReader<ShellAction>,
    mut navigation: ResMut<Navigation>,
    mut dialogs: ResMut<Dialogs>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    for &action in actions.read() {
        match action {
            ShellAction::GoTo(scene) => navigation.go_to(scene),
            ShellAction::Show(page) => dialogs.show(page),
            ShellAction::ToggleFullScreen => settings.full_screen ^= true,
            ShellAction::Share => commands.queue(share),
            ShellAction::Exit => navigation.exit(),
        }
    }
}

#[cfg_attr(not(target_family = "wasm"), expect(unused_variables))]
fn share(world: &mut World) {
    let scene = **world.resource::<State<Scene>>();
    let info = world.resource::<SceneRegistry>().info(scene);
    let (name, bytes) = info
        .and_then(|info| (info.share)(world))
        .unwrap_or_default();
    #[cfg(target_family = "wasm")]
    crate::platform::page::share(scene.0, &name, &bytes);
}
