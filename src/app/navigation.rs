//! Moving between scenes, opening files, and leaving without losing work.

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::EguiPrimaryContextPass;

use super::dialogs::{Callback, Dialogs, send};
use super::file_picker::FilePicker;
use super::launch::Launch;
use super::registry::SceneRegistry;
use super::scene::Scene;
use super::schedule::ServiceSet;
use crate::platform::{embedded, storage};
use crate::ui::UiContext;

/// How many frames a scene gets to act on a request to save.
const FRAMES_TO_SAVE: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Navigation>()
        .add_systems(PreStartup, follow_command_line)
        .add_systems(
            EguiPrimaryContextPass,
            (read_window_requests, advance)
                .chain()
                .in_set(ServiceSet::Navigation),
        );
}

/// For a scene whose work can be unsaved. `DocumentPlugin` adds one.
#[derive(Clone, Copy)]
pub struct Editor {
    /// The name of the work, if the user should be asked about it.
    pub unsaved: fn(&World, Leaving) -> Option<String>,
    /// Shows the work, as the user is about to be asked.
    pub reveal: fn(&mut World),
    /// Does what Ctrl+S does, which may open the file picker. If the work is still unsaved once
    /// every dialog has closed, whatever waited for the save is called off.
    pub save: fn(&mut World),
    /// The program is exiting, and the user gave the work up: drop its draft.
    pub discard: fn(&mut World),
}

/// Why unsaved work is about to be closed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Leaving {
    ForOtherWork,
    ForExit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SaveChoice {
    Save,
    Discard,
    Cancel,
}

/// A queue of steps. Cancelling one cancels those behind it.
#[derive(Resource, Default)]
pub struct Navigation {
    steps: VecDeque<Step>,
    editors: HashMap<Scene, Editor>,
    /// Editors whose work the user chose to give up, should the exit go through.
    given_up: Vec<Editor>,
}

enum Step {
    Enter(Scene),
    Open(PathBuf, Scene),
    /// Asks Save, Discard or Cancel if the scene has unsaved work.
    Guard(Guarded),
    AwaitAnswer(Guarded, String, Option<SaveChoice>),
    AwaitSave(Guarded, u8),
    Call(Callback),
    GuardAllAndExit,
    Exit,
}

type Guarded = (Scene, Leaving);

impl Navigation {
    pub fn add_editor(&mut self, scene: Scene, editor: Editor) {
        self.editors.insert(scene, editor);
    }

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
        let guard = Step::Guard((scene, Leaving::ForOtherWork));
        self.steps.extend([guard, Step::Call(send(action))]);
    }

    /// Whether a prompt, a save or a change of scene is under way.
    pub fn is_busy(&self) -> bool {
        !self.steps.is_empty()
    }

    /// Whether a file from the command line or a drop is on its way to this scene.
    pub fn is_opening_in(&self, scene: Scene) -> bool {
        self.steps
            .iter()
            .any(|step| matches!(step, Step::Open(_, to) if *to == scene))
    }

    /// The name of the work that the user must choose to save or not.
    pub fn work_in_question(&self) -> Option<&str> {
        match self.steps.front()? {
            Step::AwaitAnswer(_, name, None) => Some(name),
            _ => None,
        }
    }

    pub fn answer(&mut self, choice: SaveChoice) {
        if let Some(Step::AwaitAnswer(_, _, answer)) = self.steps.front_mut() {
            *answer = Some(choice);
        }
    }

    pub(super) fn open(&mut self, path: &Path, scene: Scene) {
        let path = storage::absolute(path);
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
    scenes: Res<SceneRegistry>,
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
            match scenes.scene_for_file(path_buf, Some(**scene)) {
                Ok(scene) => navigation.open(path_buf, scene),
                Err(problem) => dialogs.alert("Cannot open the file", problem),
            }
        }
    }
}

/// What became of a step this frame.
enum Outcome {
    /// The next step may follow in this frame.
    Passed,
    /// These steps take its place, from the next frame.
    Became(Vec<Step>),
    /// It waits for the user.
    Waiting(Step),
    Cancelled,
}

const DONE: Outcome = Outcome::Became(Vec::new());

fn advance(world: &mut World) {
    while let Some(step) = world.resource_mut::<Navigation>().steps.pop_front() {
        let outcome = take_step(world, step);
        if !matches!(outcome, Outcome::Waiting(_)) {
            world.resource::<UiContext>().request_repaint();
        }
        let steps = &mut world.resource_mut::<Navigation>().steps;
        match outcome {
            Outcome::Passed => continue,
            Outcome::Became(next) => next
                .into_iter()
                .rev()
                .for_each(|step| steps.push_front(step)),
            Outcome::Waiting(step) => steps.push_front(step),
            Outcome::Cancelled => steps.clear(),
        }
        return;
    }
}

fn take_step(world: &mut World, step: Step) -> Outcome {
    match step {
        Step::Enter(_) if !embedded::has_all_assets() => return Outcome::Waiting(step),
        Step::Enter(scene) => {
            NextState::set_if_neq(&mut world.resource_mut::<NextState<Scene>>(), scene)
        }
        Step::Open(path, scene) => {
            if let Some(info) = world.resource::<SceneRegistry>().info(scene) {
                (info.open)(world, path);
            }
        }
        Step::Guard(guarded) => return guard(world, guarded),
        Step::AwaitAnswer(_, _, None) => return Outcome::Waiting(step),
        Step::AwaitAnswer(guarded, _, Some(choice)) => {
            return follow_choice(world, guarded, choice);
        }
        Step::AwaitSave(guarded, frames_left) => return await_save(world, guarded, frames_left),
        Step::Call(callback) => callback(world),
        Step::GuardAllAndExit => {
            world.resource_mut::<Navigation>().given_up.clear();
            world.resource_mut::<FilePicker>().close();
            let scenes = world.resource::<SceneRegistry>().iter();
            let guards = scenes.map(|info| Step::Guard((info.scene, Leaving::ForExit)));
            return Outcome::Became(guards.chain([Step::Exit]).collect());
        }
        Step::Exit => {
            for editor in std::mem::take(&mut world.resource_mut::<Navigation>().given_up) {
                (editor.discard)(world);
            }
            world.write_message(AppExit::Success);
        }
    }
    DONE
}

fn unsaved_work(world: &World, (scene, leaving): Guarded) -> Option<(Editor, String)> {
    let editor = *world.resource::<Navigation>().editors.get(&scene)?;
    Some((editor, (editor.unsaved)(world, leaving)?))
}

fn guard(world: &mut World, guarded @ (scene, _): Guarded) -> Outcome {
    let Some((editor, name)) = unsaved_work(world, guarded) else {
        return Outcome::Passed;
    };
    // The user should see the work that they are asked about.
    if **world.resource::<State<Scene>>() != scene {
        return Outcome::Became(vec![Step::Enter(scene), Step::Guard(guarded)]);
    }
    (editor.reveal)(world);
    Outcome::Became(vec![Step::AwaitAnswer(guarded, name, None)])
}

fn follow_choice(world: &mut World, guarded: Guarded, choice: SaveChoice) -> Outcome {
    match (choice, unsaved_work(world, guarded)) {
        (SaveChoice::Cancel, _) => Outcome::Cancelled,
        (_, None) => Outcome::Passed,
        (SaveChoice::Discard, Some((editor, _))) => {
            world.resource_mut::<Navigation>().given_up.push(editor);
            Outcome::Passed
        }
        (SaveChoice::Save, Some((editor, _))) => {
            (editor.save)(world);
            Outcome::Became(vec![Step::AwaitSave(guarded, FRAMES_TO_SAVE)])
        }
    }
}

fn await_save(world: &World, guarded: Guarded, frames_left: u8) -> Outcome {
    if unsaved_work(world, guarded).is_none() {
        Outcome::Passed
    } else if world.resource::<FilePicker>().is_open() || world.resource::<Dialogs>().is_open() {
        Outcome::Waiting(Step::AwaitSave(guarded, FRAMES_TO_SAVE))
    } else if frames_left > 0 {
        Outcome::Became(vec![Step::AwaitSave(guarded, frames_left - 1)])
    } else {
        Outcome::Cancelled
    }
}
