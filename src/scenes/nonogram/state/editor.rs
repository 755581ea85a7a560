//! The picture in the editor, as a document.

use std::path::PathBuf;

use bevy::prelude::{Message, Resource};
use rules::document::Name;
use rules::nonogram::review::Review;
use rules::nonogram::{Cell, Clues, Drawing, EditedDrawing, Grid, Ink};
use rules::picture::RgbImage;
use rules::problem::Problem;

use super::tab::SCENE;
use crate::app::{Document, Home, Scene, Start};
use crate::platform::jobs::Task;
use crate::scenes::nonogram::files;

const FIRST_SIZE: usize = 15;
const UNTITLED: &str = "Untitled";
/// The folder of the library that Save offers.
const OWN_FOLDER: &str = "mine";

#[derive(Resource)]
pub struct Editor {
    pub work: EditedDrawing,
    pub name: Name,
    pub tool: Tool,
    pub ink: Ink,
    /// The ink that the last change gave another colour. A drag in the picker is one step of undo.
    pub recoloured: Option<Ink>,
    pub stroke: Option<PendingStroke>,
    /// The clues of the picture as it shows, the stroke included.
    pub clues: Clues,
    pub review: Review,
    pub reviewing: Option<Task<Review>>,
    /// Grows with each change, and from one picture to the next.
    pub revision: u64,
    /// Tells one picture from another.
    pub first_revision: u64,
    /// Solves the puzzle in play, to edit it.
    pub solving: Option<Task<Result<Start<Drawing>, Problem>>>,
    pub decoding: Option<Task<Result<DecodedImage, Problem>>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Fill,
}

/// It is drawn on a copy, so that it is one step of undo.
pub struct PendingStroke {
    pub picture: Grid,
    pub ink: Ink,
    pub last: Cell,
}

/// An image that has been read, for the form that makes a picture of it.
#[derive(Message)]
pub struct DecodedImage {
    pub title: String,
    pub image: RgbImage,
}

impl Default for Editor {
    fn default() -> Self {
        let drawing = Drawing::blank(FIRST_SIZE, FIRST_SIZE);
        Self {
            clues: Clues::of(&drawing.solution()),
            work: EditedDrawing::new(drawing),
            name: Name::unfiled(UNTITLED),
            tool: Tool::Brush,
            ink: 1,
            recoloured: None,
            stroke: None,
            review: Review::default(),
            reviewing: None,
            revision: 0,
            first_revision: 0,
            solving: None,
            decoding: None,
        }
    }
}

impl Editor {
    /// The picture as it shows.
    pub fn picture(&self) -> &Grid {
        let pending = self.stroke.as_ref().map(|stroke| &stroke.picture);
        pending.unwrap_or(self.work.picture())
    }

    /// The work goes by the picture's title, and without one by its file's name.
    pub fn update_title(&mut self) {
        self.name.title = match (self.work.drawing().credits.title.trim(), &self.name.path) {
            ("", None) => UNTITLED.to_owned(),
            ("", Some(path)) => Self::title_of(path),
            (title, _) => rules::text::clip(title),
        };
    }
}

impl Document for Editor {
    type Content = Drawing;

    const SCENE: Scene = SCENE;
    const NOUN: &'static str = "nonogram";
    const FILE_TYPES: (&'static str, &'static [&'static str]) = (
        "Nonograms and pictures",
        &[
            "txt", "non", "xml", "pbn", "g", "cwd", "id", "nin", "mk", "pbm", "json", "png", "jpg",
            "jpeg",
        ],
    );
    const EXPORT_EXTENSIONS: &'static [&'static str] = &[
        "non", "xml", "g", "cwd", "id", "nin", "mk", "pbm", "json", "pdf", "png",
    ];

    fn content(&self) -> Drawing {
        self.work.drawing().clone()
    }

    fn name(&self) -> &Name {
        &self.name
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn has_changes(&self) -> bool {
        !self.work.is_saved()
    }

    fn mark_saved(&mut self, name: Name) {
        self.work.mark_saved();
        self.name = name;
        self.update_title();
    }

    fn replace(&mut self, start: Start<Drawing>) {
        let drawing = start.content;
        *self = Self {
            clues: Clues::of(&drawing.solution()),
            work: EditedDrawing::new(drawing),
            name: start.name,
            tool: self.tool,
            revision: self.revision + 1,
            first_revision: self.revision + 1,
            ..Self::default()
        };
        if start.has_changes {
            self.work.mark_unsaved();
        }
        self.update_title();
    }

    fn is_mid_edit(&self) -> bool {
        self.stroke.is_some()
    }

    fn save_folder(home: &Home) -> Option<PathBuf> {
        Some(files::home_folder(home).join(OWN_FOLDER))
    }
}
