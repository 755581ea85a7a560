//! The maze that is open: its edits, its name, and what is known about it.

use std::path::{Path, PathBuf};

use rules::maze::{Editor, Maze, Name, Overlays, Shading, Spot, Survey};
use rules::progress::Stopped;

use crate::app::Task;

/// Up to this many tiles, the checklist and the overlays keep up with the pen within a stroke.
const MOST_TILES_SURVEYED_LIVE: usize = 512 * 512;

pub struct Document {
    pub editor: Editor,
    /// The latest survey, which may be a few edits behind.
    pub survey: Option<Survey>,
    /// What the latest survey, finished or not, is of.
    surveyed: Option<(u64, Overlays)>,
    surveying: Option<Task<Result<Survey, Stopped>>>,
    findings_shown: usize,
}

impl Document {
    pub fn new(maze: Maze, title: String, path: Option<PathBuf>) -> Self {
        let mut editor = Editor::new(maze);
        editor.name = Name { title, path };
        Self {
            editor,
            survey: None,
            surveyed: None,
            surveying: None,
            findings_shown: 0,
        }
    }

    pub fn title(&self) -> &str {
        &self.editor.name.title
    }

    /// Where Ctrl+S writes.
    pub fn path(&self) -> Option<&Path> {
        self.editor.name.path.as_deref()
    }

    pub fn unsaved_name(&self) -> Option<String> {
        (!self.editor.is_saved()).then(|| self.title().to_owned())
    }

    pub fn shading(&self) -> Option<&Shading> {
        let shading = self.survey.as_ref()?.shading.as_ref();
        shading.filter(|shading| shading.fits(self.editor.maze()))
    }

    /// Each call gives another of the places that a line of the checklist points at.
    pub fn next_place_of(&mut self, item: usize) -> Option<Spot> {
        let places = &self.survey.as_ref()?.checklist.items.get(item)?.places;
        let next = self.findings_shown.checked_rem(places.len())?;
        self.findings_shown += 1;
        Some(places[next])
    }

    /// Keeps the survey fresh, one at a time. Returns whether the overlays have changed.
    pub fn keep_surveyed(
        &mut self,
        ctx: &egui::Context,
        overlays: Overlays,
        mid_stroke: bool,
    ) -> bool {
        let mut overlays_changed = false;
        if let Some(Ok(survey)) = Task::finished(&mut self.surveying) {
            overlays_changed = survey.shading.is_some() || self.shading().is_some();
            (self.survey, self.findings_shown) = (Some(survey), 0);
            ctx.request_repaint();
        }
        let wanted = Some((self.editor.revision(), overlays));
        let is_small = self.editor.maze().tiles().len() <= MOST_TILES_SURVEYED_LIVE;
        match &self.surveying {
            _ if self.surveyed == wanted => {}
            Some(outdated) if !is_small => {
                outdated.progress().cancel();
                self.surveyed = None;
            }
            None if is_small || !mid_stroke => {
                let maze = self.editor.maze().clone();
                self.surveying = Some(Task::spawn(ctx, move |progress| {
                    Survey::of(&maze, overlays, progress)
                }));
                self.surveyed = wanted;
            }
            _ => {}
        }
        overlays_changed
    }
}
