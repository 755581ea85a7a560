//! Generating a maze, and reading the picture that shapes it.

use bevy::prelude::*;
use rules::files::file_name;
use rules::maze::Tile;
use rules::maze::jobs::{BoardJob, Generation, ShapeJob};
use rules::picture;
use rules::problem::Problem;
use rules::text::sentence;

use crate::app::{Dialogs, Document, FilePicker, Launch, Navigation, Pick, Sound};
use crate::platform::jobs::Jobs;
use crate::platform::storage;
use crate::scenes::maze::action::{Action, Generate};
use crate::scenes::maze::state::{
    BoardWork, Fill, GenerateRequest, Generator, Mode, OpenMaze, Purpose, SCENE, Tab,
};
use crate::ui::UiContext;

/// A seed of our choosing stays below this, so that it is easy to note down.
const SHORT_SEEDS: u64 = 1_000_000;

pub fn apply(
    In(step): In<Generate>,
    (mut open, mut mode, mut generator): (ResMut<OpenMaze>, ResMut<Mode>, ResMut<Generator>),
    mut navigation: ResMut<Navigation>,
    mut picker: ResMut<FilePicker>,
    jobs: Res<Jobs>,
    mut commands: Commands,
) {
    let mut choose_shape = |then| {
        let load = move |path| Action::Generate(Generate::LoadShape(path, then));
        picker.ask(Pick::picture("Choose a shape"), load);
    };
    match step {
        Generate::Ask(request) if would_replace_drawing(request, &open, &generator) => {
            navigation.after_saving(SCENE, Action::Generate(Generate::Start(request)));
        }
        Generate::Ask(request) | Generate::Start(request) => {
            if request.watch {
                mode.open_tab(Tab::Generate, &mut open);
            }
            if request.fill == Fill::Shape && generator.shape.is_none() {
                choose_shape(Some(request));
            } else {
                commands.run_system_cached_with(start, request);
            }
        }
        Generate::Refuse => {
            mode.open_tab(Tab::Generate, &mut open);
            commands.trigger(Sound::Error);
        }
        Generate::ChooseShape => choose_shape(None),
        Generate::LoadShape(path, then) => {
            generator.awaited = (file_name(&path), then);
            let read = move |_: &_| {
                let bytes =
                    storage::read(&path, picture::MAX_FILE_BYTES).map_err(Problem::erase)?;
                Ok(ShapeJob { path, bytes })
            };
            generator.reading = Some(jobs.spawn_between(read, |shape, _| shape));
        }
    }
}

pub fn collect_shape(
    mut generator: ResMut<Generator>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
    ctx: Res<UiContext>,
) {
    match dialogs.wait_for("Reading the picture", &mut generator.reading) {
        Some(Ok(shape)) => {
            let (name, request) = std::mem::take(&mut generator.awaited);
            generator.shape = Some((name, shape));
            if let Some(request) = request {
                commands.run_system_cached_with(start, request);
            }
        }
        Some(Err(problem)) => {
            commands.trigger(Sound::Error);
            dialogs.alert("Cannot use the picture", sentence(problem));
        }
        None => return,
    }
    ctx.request_repaint();
}

/// Trying one maze after another asks nothing, but unsaved drawing is worth a question.
fn would_replace_drawing(request: GenerateRequest, open: &OpenMaze, generator: &Generator) -> bool {
    request.fill != Fill::Drawing
        && open.has_changes()
        && generator.last_revision != Some(open.revision())
        && open.maze().spots_of(Tile::Path).next().is_some()
}

fn start(
    In(request): In<GenerateRequest>,
    mut open: ResMut<OpenMaze>,
    mut generator: ResMut<Generator>,
    mut work: ResMut<BoardWork>,
    launch: Res<Launch>,
    jobs: Res<Jobs>,
) {
    let GenerateRequest {
        algorithm, fill, ..
    } = request;
    let seed = request.seed.unwrap_or_else(|| match launch.seed {
        Some(given) => given.wrapping_add(generator.mazes_made),
        None => rules::random::fresh_seed() % SHORT_SEEDS,
    });
    generator.mazes_made += 1;
    open.end_gesture();
    let shape = generator.shape.as_ref().filter(|_| fill == Fill::Shape);
    let generation = Generation {
        algorithm,
        seed,
        size: request.size,
        braid: request.braid,
        shape: shape.map(|(_, shape)| shape.clone()),
        drawing: (fill == Fill::Drawing).then(|| open.content()),
        traced: request.watch,
    };
    let title = (fill != Fill::Drawing).then(|| format!("{}, seed {seed}", algorithm.label()));
    work.start(
        &jobs,
        Purpose::Generate(title),
        BoardJob::Generate(generation),
    );
}
