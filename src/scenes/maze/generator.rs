//! What the Generate tab asks for, and the job that makes it.

use std::path::PathBuf;
use std::sync::Arc;

use rules::files::file_name;
use rules::maze::{Algorithm, Layout, Recipe, Shape, Size, Tile};
use rules::picture;
use rules::problem::Problem;
use rules::text::sentence;

use super::action::Action;
use super::studio::{Outcome, Studio, Tab};
use crate::app::Shell;
use crate::ui::Pick;

/// A seed of our choosing stays below this, so that it is easy to note down.
const SHORT_SEEDS: u64 = 1_000_000;

/// What the maze fills.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    Board,
    Shape,
    Drawing,
}

pub struct Generator {
    pub algorithm: Algorithm,
    pub fill: Fill,
    pub rows: String,
    pub cols: String,
    pub braid: u8,
    /// Blank for a new one each time.
    pub seed: String,
    /// The picture's name, and its shape.
    pub shape: Option<(String, Arc<Shape>)>,
    /// Whether to watch the maze that was asked for before there was a shape.
    pub awaiting_shape: Option<bool>,
    /// The revision that the last whole maze left the document at.
    pub last_revision: Option<u64>,
    made: u64,
}

impl Default for Generator {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            fill: Fill::Board,
            rows: "31".into(),
            cols: "41".into(),
            braid: 0,
            seed: String::new(),
            shape: None,
            awaiting_shape: None,
            last_revision: None,
            made: 0,
        }
    }
}

impl Generator {
    /// The size and any seed that were typed, or what is wrong with them.
    pub fn typed(&self) -> Result<(Size, Option<u64>), String> {
        let size = match Size::parse(&self.rows, &self.cols) {
            // A drawing has a size of its own, and hides these fields.
            Err(_) if self.fill == Fill::Drawing => Size::clamped(0, 0),
            size => size.map_err(|error| sentence(&error))?,
        };
        let seed = Some(self.seed.trim()).filter(|seed| !seed.is_empty());
        let seed = seed.map(str::parse).transpose();
        Ok((
            size,
            seed.map_err(|_| "The seed must be a whole number, or blank.")?,
        ))
    }
}

/// Trying one maze after another asks nothing, but unsaved drawing is worth a question.
pub fn would_replace_handiwork(studio: &Studio) -> bool {
    studio.generator.fill != Fill::Drawing
        && !studio.document.editor.is_saved()
        && studio.generator.last_revision != Some(studio.revision())
        && studio.maze().spots_of(Tile::Path).next().is_some()
}

pub fn start(shell: &mut Shell, studio: &mut Studio, watch: bool) {
    if watch || studio.generator.typed().is_err() {
        studio.open_tab(Tab::Generate);
    }
    let generator = &mut studio.generator;
    let Ok((size, typed_seed)) = generator.typed() else {
        return shell.play("error");
    };
    let Generator {
        algorithm,
        fill,
        braid,
        ..
    } = *generator;
    let shape = match (&generator.shape, fill) {
        (Some((_, shape)), Fill::Shape) => Some(shape.clone()),
        (None, Fill::Shape) => return ask_for_shape(shell, generator, Some(watch)),
        _ => None,
    };
    let seed = typed_seed.unwrap_or_else(|| match shell.launch.seed {
        Some(given) => given.wrapping_add(generator.made),
        None => rules::random::fresh_seed() % SHORT_SEEDS,
    });
    generator.made += 1;

    let drawing = (fill == Fill::Drawing).then(|| studio.document.editor.maze().clone());
    let words = ["Generating…", "Cannot generate the maze"];
    studio.start_job(&shell.ctx(), words, move |progress| {
        let layout = match &drawing {
            Some(drawing) => Layout::Around(drawing),
            None => Layout::Board {
                size,
                shape: shape.as_deref(),
                braid,
            },
        };
        let recipe = Recipe {
            algorithm,
            seed,
            layout,
        };
        let (maze, film) = if watch {
            recipe
                .film(progress)
                .map(|(maze, film)| (maze, Some(film.into())))?
        } else {
            (recipe.generate(progress)?, None)
        };
        let title = drawing
            .is_none()
            .then(|| format!("{}, seed {seed}", algorithm.label()));
        Ok(Outcome::Generated { maze, title, film })
    });
}

pub fn ask_for_shape(shell: &mut Shell, generator: &mut Generator, then_watch: Option<bool>) {
    generator.awaiting_shape = then_watch;
    shell
        .picker
        .ask(Pick::picture("Choose a shape"), Action::LoadShape);
}

pub fn load_shape(ctx: &egui::Context, studio: &mut Studio, path: PathBuf) {
    let words = ["Reading…", "Cannot use the picture"];
    studio.start_job(ctx, words, move |_| {
        let shape = Shape::from_picture(&picture::open(&path)?);
        let shape = shape.map_err(|cause| Problem::new(cause).in_file(&path))?;
        Ok(Outcome::Shape(file_name(&path), shape))
    });
}
