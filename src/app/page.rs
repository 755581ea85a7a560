//! In a browser: follows the page's address, its drops and its keyboard, and keeps it in step.

use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::{EguiInput, EguiPreUpdateSet};
use egui::{Event, Key, Modifiers};

use super::dialogs::Dialogs;
use super::file_picker::FilePicker;
use super::navigation::Navigation;
use super::registry::SceneRegistry;
use super::scene::Scene;
use super::schedule::Exiting;
use crate::platform::page;
use crate::ui::UiContext;

pub(super) fn plugin(app: &mut App) {
    let follow = (follow_events, offer_keyboard).chain().after(InputSystems);
    app.add_systems(
        PreUpdate,
        follow
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    )
    .add_systems(Last, show_scene.run_if(state_changed::<Scene>))
    .add_systems(Exiting, || page::exited());
}

fn follow_events(
    window: Single<(Entity, &mut Window), With<PrimaryWindow>>,
    mut input: Single<&mut EguiInput>,
    (scenes, ctx): (Res<SceneRegistry>, Res<UiContext>),
    (mut navigation, mut picker, mut dialogs): (
        ResMut<Navigation>,
        ResMut<FilePicker>,
        ResMut<Dialogs>,
    ),
    (mut drops, mut exit): (MessageWriter<FileDragAndDrop>, MessageWriter<AppExit>),
) {
    let (entity, mut window) = window.into_inner();
    // A hidden page gets no frames from the browser. Bevy runs without them if no window is
    // visible, so drafts are still written.
    if window.visible == page::is_hidden() {
        window.visible ^= true;
    }
    let modifiers = Modifiers::NONE;
    let tap = |key| {
        [true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        })
    };
    for event in page::events() {
        match event {
            page::Event::Visit { scene, file } => {
                picker.close();
                dialogs.close_page();
                match (scenes.named(&scene), file) {
                    (Some(scene), Some(file)) => navigation.open(&file, scene),
                    (scene, _) => navigation.go_to(scene.unwrap_or(Scene::MENU)),
                }
            }
            page::Event::File(path_buf) => {
                drops.write(FileDragAndDrop::DroppedFile {
                    window: entity,
                    path_buf,
                });
            }
            page::Event::ChooserClosed => picker.close(),
            page::Event::Typed { erased, text } => {
                input
                    .events
                    .extend((0..erased).flat_map(|_| tap(Key::Backspace)));
                input
                    .events
                    .extend((!text.is_empty()).then_some(Event::Text(text)));
            }
            page::Event::Enter => input.events.extend(tap(Key::Enter)),
            page::Event::Problem(message) => dialogs.alert("Something went wrong", message),
            page::Event::Exit => _ = exit.write(AppExit::Success),
        }
        ctx.request_repaint();
    }
}

fn offer_keyboard(ctx: Res<UiContext>, mut input: Single<&mut EguiInput>, mut is_up: Local<bool>) {
    let is_wanted = ctx.text_edit_focused() && ctx.input(|input| input.has_touch_screen());
    if std::mem::replace(&mut *is_up, is_wanted) != is_wanted {
        page::show_keyboard(is_wanted);
    }
    // The page's own field has the focus meanwhile.
    input.focused |= is_wanted;
}

fn show_scene(scene: Res<State<Scene>>, window: Single<&Window, With<PrimaryWindow>>) {
    page::show_scene(scene.0, &window.title);
}
