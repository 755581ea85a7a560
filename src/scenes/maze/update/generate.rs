//! Generating a maze or a book of them, and reading the picture that shapes them.

use std::path::PathBuf;

use bevy::prelude::*;
use rules::files::{file_name, stem_for};
use rules::maze::jobs::{BoardJob, ShapeJob};
use rules::maze::{Book, GenerateError, Maze, Recipe, SILHOUETTES, Shape, Tile};
use rules::picture;
use rules::problem::Problem;
use rules::text::sentence;

use crate::app::{Dialogs, Document, Exports, FilePicker, Launch, Navigation, Pick, Sound};
use crate::platform::jobs::Jobs;
use crate::platform::storage;
use crate::scenes::maze::action::{Action, BookRequest, Generate};
use crate::scenes::maze::state::{
    BoardWork, Fill, GenerateRequest, Generator, Mode, OpenMaze, Outline, Purpose, SCENE, Tab,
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
    let mut choose_shape = |then: Option<GenerateRequest>| {
        let load = move |path| Action::Generate(Generate::LoadShape(path, then.clone()));
        picker.ask(Pick::picture("Choose a shape"), load);
    };
    match step {
        Generate::Ask(request) if would_replace_drawing(&request, &open, &generator) => {
            navigation.after_saving(SCENE, Action::Generate(Generate::Start(request)));
        }
        Generate::Ask(request) | Generate::Start(request) => {
            if request.watch {
                mode.open_tab(Tab::Generate, &mut open);
            }
            if generator.lacks_picture(&request) {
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
        Generate::Book(request, _) if generator.lacks_picture(&request.like) => choose_shape(None),
        Generate::Book(request, None) => {
            let stem = stem_for(request.wishes.title.as_deref().unwrap_or_default(), "mazes");
            let make = move |path| Action::Generate(Generate::Book(request.clone(), Some(path)));
            picker.ask(Pick::save("Save the book", &format!("{stem}.pdf")), make);
        }
        Generate::Book(request, Some(path)) => {
            commands.run_system_cached_with(make_book, (request, path))
        }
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
fn would_replace_drawing(
    request: &GenerateRequest,
    open: &OpenMaze,
    generator: &Generator,
) -> bool {
    request.fill != Fill::Drawing
        && open.has_changes()
        && generator.last_revision != Some(open.revision())
        && is_drawn_on(open.maze())
}

fn is_drawn_on(maze: &Maze) -> bool {
    match maze.has_thin_walls() {
        true => *maze != Maze::walled(maze.tiling()),
        false => maze.spots_of(Tile::Path).next().is_some(),
    }
}

impl Generator {
    fn lacks_picture(&self, request: &GenerateRequest) -> bool {
        request.fill == Fill::Shape && request.outline == Outline::Picture && self.shape.is_none()
    }

    fn recipe(
        &mut self,
        request: &GenerateRequest,
        launch: &Launch,
    ) -> Result<Recipe, GenerateError> {
        let seed = request.seed.unwrap_or_else(|| match launch.seed {
            Some(given) => given.wrapping_add(self.mazes_made),
            None => rules::random::fresh_seed() % SHORT_SEEDS,
        });
        self.mazes_made += 1;
        let shape = match &request.outline {
            _ if request.fill != Fill::Shape => None,
            Outline::Silhouette(index) => Some(Shape::from_silhouette(SILHOUETTES[*index])?),
            Outline::Word(text) => Some(Shape::from_word(text)?),
            Outline::Picture => self.shape.as_ref().map(|(_, shape)| shape.clone()),
        };
        Ok(Recipe {
            algorithm: request.algorithm,
            braid: request.braid,
            difficulty: request.difficulty,
            shape,
            ..Recipe::new(request.tiling, seed)
        })
    }
}

fn start(
    In(request): In<GenerateRequest>,
    mut open: ResMut<OpenMaze>,
    (mut generator, mut work): (ResMut<Generator>, ResMut<BoardWork>),
    mut dialogs: ResMut<Dialogs>,
    launch: Res<Launch>,
    jobs: Res<Jobs>,
) {
    let mut recipe = match generator.recipe(&request, &launch) {
        Ok(recipe) => recipe,
        Err(cause) => return dialogs.alert("Cannot generate the maze", sentence(cause)),
    };
    open.end_gesture();
    let is_whole = request.fill != Fill::Drawing;
    recipe.drawing = (!is_whole).then(|| open.content());
    let kind = match request.difficulty {
        Some(difficulty) => format!("{}, {}", request.algorithm.label(), difficulty.name()),
        None => request.algorithm.label().to_owned(),
    };
    let title = is_whole.then(|| format!("{kind}, seed {}", recipe.seed));
    let job = if request.watch {
        BoardJob::Watch(recipe)
    } else {
        BoardJob::Generate(recipe)
    };
    work.start(&jobs, Purpose::Generate(title), job);
}

fn make_book(
    In((request, path)): In<(BookRequest, PathBuf)>,
    mut generator: ResMut<Generator>,
    mut exports: ResMut<Exports>,
    mut dialogs: ResMut<Dialogs>,
    launch: Res<Launch>,
) {
    let BookRequest {
        like,
        grids,
        grows,
        count,
        wishes,
    } = request;
    // The Generate tab's size is one of its own grid.
    let (grids, size) = match grows {
        true => (grids, None),
        false => (
            vec![like.tiling.grid()],
            Some((like.tiling.rows(), like.tiling.cols())),
        ),
    };
    match generator.recipe(&like, &launch) {
        Ok(recipe) => exports.start(
            "book",
            path,
            Book {
                recipe,
                grids,
                size,
                count,
                wishes,
            },
        ),
        Err(cause) => dialogs.alert("Cannot make the book", sentence(cause)),
    }
}
