//! Moving between scenes, opening files, and leaving without losing work.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::EguiPrimaryContextPass;

use super::{Editor, Launch, Scene, SceneRegistry};
use crate::ui::dialogs::{self, Callback, SaveChoice};
use crate::ui::{Dialogs, FilePicker, UiContext, UiSet};

/// How many frames a scene gets to act on a request to save.
const FRAMES_TO_SAVE: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Navigation>()
        .add_systems(Startup, follow_command_line)
        .add_systems(Update, read_window_requests)
        .add_systems(EguiPrimaryContextPass, advance.in_set(UiSet::Navigation));
}

/// A queue of steps. Cancelling one cancels those behind it.
#[derive(Resource, Default)]
pub struct Navigation {
    steps: VecDeque<Step>,
    /// Editors whose work the user chose to give up, should the exit go through.
    given_up: Vec<Editor>,
}

enum Step {
    Enter(Scene),
    Open(PathBuf, Scene),
    /// Asks Save, Discard or Cancel if the scene has unsaved work.
    Guard(Scene),
    AwaitSave {
        scene: Scene,
        frames_left: u8,
    },
    Call(Callback),
    GuardAllAndExit,
    Exit,
}

impl Navigation {
    pub fn go_to(&mut self, scene: Scene) {
        self.steps.push_back(Step::Enter(scene));
    }

    /// Quits the program, after asking about every scene's unsaved work.
    pub fn exit(&mut self) {
        self.steps = [Step::GuardAllAndExit].into();
    }

    /// Sends `action` once the scene's work is safe: at once if it is saved, else after the user
    /// has saved it or chosen Discard. For New, Open and the like.
    pub fn after_saving(&mut self, scene: Scene, action: impl Message) {
        self.steps
            .extend([Step::Guard(scene), Step::Call(dialogs::send(action))]);
    }

    /// Whether a prompt, a save or a change of scene is under way.
    pub fn is_busy(&self) -> bool {
        !self.steps.is_empty()
    }

    fn open(&mut self, path: &Path, scene: Scene) {
        // A draft remembers the path, and may be recovered from another working folder.
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.steps
            .extend([Step::Enter(scene), Step::Open(path, scene)]);
    }
}

fn follow_command_line(
    launch: Res<Launch>,
    mut navigation: ResMut<Navigation>,
    mut next: ResMut<NextState<Scene>>,
) {
    if let Some(scene) = launch.scene {
        next.set(scene);
        if let Some(file) = &launch.file {
            navigation.open(file, scene);
        }
    }
}

fn read_window_requests(
    mut closes: MessageReader<WindowCloseRequested>,
    mut drops: MessageReader<FileDragAndDrop>,
    scene: Res<State<Scene>>,
    picker: Res<FilePicker>,
    mut dialogs: ResMut<Dialogs>,
    mut navigation: ResMut<Navigation>,
) {
    if closes.read().count() > 0 {
        navigation.exit();
    }
    for drop in drops.read() {
        // An open picker takes the drop itself, and of several files only the first opens.
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop
            && !picker.is_open()
            && !navigation.is_busy()
        {
            let here = Some(*scene.get()).filter(|&scene| scene != Scene::Menu);
            match Scene::for_file(path_buf, here) {
                Ok(scene) => navigation.open(path_buf, scene),
                Err(problem) => dialogs.alert("Cannot open the file", problem),
            }
        }
    }
}

/// What became of a step this frame.
enum Outcome {
    Done,
    /// These steps take its place.
    Became(Vec<Step>),
    /// It waits for the user.
    Waiting(Step),
    Cancelled,
}

fn advance(world: &mut World) {
    let Some(step) = world.resource_mut::<Navigation>().steps.pop_front() else {
        return;
    };
    let outcome = take_step(world, step);
    if !matches!(outcome, Outcome::Waiting(_)) {
        world.resource::<UiContext>().request_repaint();
    }
    let mut navigation = world.resource_mut::<Navigation>();
    match outcome {
        Outcome::Done => {}
        Outcome::Became(steps) => steps
            .into_iter()
            .rev()
            .for_each(|step| navigation.steps.push_front(step)),
        Outcome::Waiting(step) => navigation.steps.push_front(step),
        Outcome::Cancelled => navigation.steps.clear(),
    }
}

fn take_step(world: &mut World, step: Step) -> Outcome {
    match step {
        Step::Enter(scene) => {
            NextState::set_if_neq(&mut world.resource_mut::<NextState<Scene>>(), scene)
        }
        Step::Open(path, scene) => {
            if let Some(info) = world.resource::<SceneRegistry>().info(scene) {
                (info.open)(world, path);
            }
        }
        Step::Guard(scene) => return guard(world, scene),
        Step::AwaitSave { scene, frames_left } => return await_save(world, scene, frames_left),
        Step::Call(callback) => callback(world),
        Step::GuardAllAndExit => {
            world.resource_mut::<Navigation>().given_up.clear();
            world.resource_mut::<FilePicker>().close();
            let guards = world
                .resource::<SceneRegistry>()
                .iter()
                .map(|info| Step::Guard(info.scene));
            return Outcome::Became(guards.chain([Step::Exit]).collect());
        }
        Step::Exit => {
            for editor in std::mem::take(&mut world.resource_mut::<Navigation>().given_up) {
                (editor.discard)(world);
            }
            world.write_message(AppExit::Success);
        }
    }
    Outcome::Done
}

fn unsaved_work(world: &World, scene: Scene) -> Option<(Editor, String)> {
    let editor = world.resource::<SceneRegistry>().info(scene)?.editor?;
    Some((editor, (editor.unsaved)(world)?))
}

fn guard(world: &mut World, scene: Scene) -> Outcome {
    let Some((editor, name)) = unsaved_work(world, scene) else {
        return Outcome::Done;
    };
    // The user should see the work that they are asked about.
    if *world.resource::<State<Scene>>().get() != scene {
        return Outcome::Became(vec![Step::Enter(scene), Step::Guard(scene)]);
    }
    match dialogs::ask_to_save(world.resource::<UiContext>(), &name) {
        None => Outcome::Waiting(Step::Guard(scene)),
        Some(SaveChoice::Cancel) => Outcome::Cancelled,
        Some(SaveChoice::Discard) => {
            world.resource_mut::<Navigation>().given_up.push(editor);
            Outcome::Done
        }
        Some(SaveChoice::Save) => {
            (editor.save)(world);
            Outcome::Became(vec![Step::AwaitSave {
                scene,
                frames_left: FRAMES_TO_SAVE,
            }])
        }
    }
}

fn await_save(world: &World, scene: Scene, frames_left: u8) -> Outcome {
    if unsaved_work(world, scene).is_none() {
        Outcome::Done
    } else if world.resource::<FilePicker>().is_open() || world.resource::<Dialogs>().is_open() {
        Outcome::Waiting(Step::AwaitSave {
            scene,
            frames_left: FRAMES_TO_SAVE,
        })
    } else if frames_left > 0 {
        Outcome::Became(vec![Step::AwaitSave {
            scene,
            frames_left: frames_left - 1,
        }])
    } else {
        Outcome::Cancelled
    }
}
