//! The Editor tab: a picture, the tools that change it, and its file.

mod import;
mod review;
mod transforms;
pub mod view;

use std::path::{Path, PathBuf};

use rules::files;
use rules::nonogram::{
    self, Cell, Clues, Credits, Draft, Format, Grid, Puzzle, PuzzleError, Source, search,
};
use rules::problem::Problem;
use rules::progress::Progress;

use super::board::{Board, Brush, Gesture};
use super::{NAME, library};
use crate::app::{Autosave, Scene, Shell, Task};
use crate::ui::Pick;
use crate::ui::form::SizeForm;
use crate::ui::zoom::Zoom;
use import::Import;
use review::Review;
pub use transforms::{ERASE_ALL, SHIFTS, TRANSFORMS};

const FIRST_SIZE: usize = 15;
/// The folder of the library that Save offers.
const OWN_FOLDER: &str = "mine";

#[derive(Clone)]
pub enum Action {
    Gesture(Gesture),
    Transform(transforms::Transform),
    Undo,
    Redo,
    ApplyFix,
    AskResize,
    Resize((usize, usize)),

    AskNew,
    ChoosePicture,
    Import(PathBuf),
    Open(Source),
    /// Starts on this puzzle, once the current picture is safe.
    Edit(Box<Puzzle>, Option<Source>),
    /// Starts on this puzzle now. With no source it counts as unsaved, unless it is blank.
    Replace(Box<Puzzle>, Option<Source>),
    Save,
    SaveAs,
    SaveTo(PathBuf),
}

impl From<Action> for super::Action {
    fn from(action: Action) -> Self {
        Self::Editor(action)
    }
}

#[derive(PartialEq, Eq)]
pub enum Outcome {
    Saved,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Brush,
    Fill,
}

/// A stroke in progress, drawn on a copy so that it is one step of undo.
struct Sketch {
    picture: Grid,
    filled: bool,
    last: Cell,
}

/// A puzzle that has a picture, and where it came from.
type Opened = Result<(Puzzle, Option<Source>), Problem>;

pub struct Studio {
    draft: Draft,
    /// The file that Save writes.
    path: Option<PathBuf>,
    sketch: Option<Sketch>,
    /// The clues of the picture as it shows, the sketch included.
    clues: Clues,
    review: Review,
    board: Board,
    tool: Tool,
    /// Grows with each change, for the autosave.
    revision: u64,
    autosave: Option<Autosave>,
    opening: Option<Task<Opened>>,
    import: Import,
    new_form: Option<SizeForm>,
    resize_form: Option<SizeForm>,
}

impl Default for Studio {
    fn default() -> Self {
        let picture = Grid::new(FIRST_SIZE, FIRST_SIZE, false);
        Self {
            clues: Clues::of(&picture),
            draft: Draft::new(picture, Credits::default()),
            path: None,
            sketch: None,
            review: Review::default(),
            board: Board::default(),
            tool: Tool::Brush,
            revision: 0,
            autosave: None,
            opening: None,
            import: Import::default(),
            new_form: None,
            resize_form: None,
        }
    }
}

impl Studio {
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn puzzle(&self) -> Puzzle {
        self.draft.puzzle()
    }

    pub fn name(&self) -> String {
        let stem = self.path.as_deref().and_then(Path::file_stem);
        match self.draft.credits.title.trim() {
            "" => stem.map_or("Untitled".into(), |stem| {
                stem.to_string_lossy().into_owned()
            }),
            title => rules::text::clip(title),
        }
    }

    pub fn unsaved_name(&self) -> Option<String> {
        (!self.draft.is_saved()).then(|| format!("The picture “{}”", self.name()))
    }

    pub fn zoom(&mut self, zoom: Zoom) {
        self.board.view.zoom(zoom);
    }

    fn picture(&self) -> &Grid {
        self.sketch
            .as_ref()
            .map_or(self.draft.picture(), |sketch| &sketch.picture)
    }

    pub fn apply(&mut self, action: Action, shell: &mut Shell) -> Outcome {
        let size_form = Some(SizeForm::new(self.clues.height(), self.clues.width()));
        match action {
            Action::Gesture(gesture) => self.follow(gesture),
            Action::Transform(transform) => {
                self.change(|draft| draft.set(transform(draft.picture())))
            }
            Action::Undo => self.change(Draft::undo),
            Action::Redo => self.change(Draft::redo),
            Action::ApplyFix => {
                if let Some(fixed) = self.review.fixed(self.draft.picture()) {
                    self.change(|draft| draft.set(fixed));
                }
            }
            Action::AskResize => self.resize_form = size_form,
            Action::Resize((height, width)) => {
                self.change(|draft| draft.set(draft.picture().resized(height, width)))
            }

            Action::AskNew => self.new_form = size_form,
            Action::ChoosePicture => {
                let pick = Pick::picture("Import a picture");
                shell
                    .picker
                    .ask(pick, |path| super::Action::from(Action::Import(path)));
            }
            Action::Import(path) => self.import.open(path, &shell.ctx()),
            Action::Open(source) => {
                self.opening = Some(Task::spawn(&shell.ctx(), move |progress| {
                    with_picture(
                        source.load().map_err(Problem::erase)?,
                        Some(source),
                        progress,
                    )
                }));
            }
            Action::Edit(puzzle, source) if puzzle.picture.is_none() => {
                self.opening = Some(Task::spawn(&shell.ctx(), move |progress| {
                    with_picture(*puzzle, source, progress)
                }));
            }
            Action::Edit(puzzle, source) => {
                shell.navigation.after_saving(
                    Scene::Nonogram,
                    super::Action::from(Action::Replace(puzzle, source)),
                );
            }
            Action::Replace(puzzle, source) => {
                // The question about unsaved work may have just saved it to this very file.
                let own = source
                    .as_ref()
                    .filter(|source| Some(source.path()) == self.path.as_deref());
                let saved = own.and_then(|source| source.load().ok());
                self.replace(
                    saved
                        .filter(|saved| saved.picture.is_some())
                        .unwrap_or(*puzzle),
                    source,
                );
            }
            Action::Save => match self.path.clone() {
                Some(path) => return self.save(path, shell),
                None => self.ask_where_to_save(shell),
            },
            Action::SaveAs => self.ask_where_to_save(shell),
            Action::SaveTo(path) => return self.save(path, shell),
        }
        Outcome::Other
    }

    /// An undo in the same frame may have shrunk the picture, so a cell may lie outside it.
    fn follow(&mut self, gesture: Gesture) {
        match (gesture, &mut self.sketch) {
            (Gesture::Begin(cell, brush), _) if self.draft.picture().contains(cell) => {
                let picture = self.draft.picture().clone();
                let filled = matches!(brush, Brush::Primary | Brush::Note) && !picture[cell];
                self.sketch = Some(Sketch {
                    picture,
                    filled,
                    last: cell,
                });
                self.follow(Gesture::Move(cell));
            }
            (Gesture::Move(cell), Some(sketch)) if sketch.picture.contains(cell) => {
                match self.tool {
                    Tool::Brush => sketch.picture.draw_line(sketch.last, cell, sketch.filled),
                    Tool::Fill => sketch.picture.flood(cell, sketch.filled),
                }
                sketch.last = cell;
                self.clues = Clues::of(&sketch.picture);
            }
            (Gesture::End, sketch) => {
                if let Some(sketch) = sketch.take() {
                    self.change(|draft| draft.set(sketch.picture));
                }
            }
            (Gesture::Cancel, _) => self.change(|_| {}),
            _ => {}
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Draft)) {
        change(&mut self.draft);
        self.sketch = None;
        self.clues = Clues::of(self.draft.picture());
        self.review.start_again();
        self.revision += 1;
    }

    fn replace(
        &mut self,
        Puzzle {
            picture, credits, ..
        }: Puzzle,
        source: Option<Source>,
    ) {
        let Some(picture) = picture else { return };
        let is_new_work = source.is_none() && picture.values().contains(&true);
        self.change(|draft| *draft = Draft::new(picture, credits));
        if is_new_work {
            self.draft.mark_unsaved();
        }
        // Saving over a file of another program's would drop whatever else it holds.
        let is_ours = |path: &Path| {
            [Format::of_path(path), Format::of_content(path)] == [Some(Format::Txt); 2]
        };
        self.path = match source {
            Some(Source::File(path)) if is_ours(&path) => Some(path),
            _ => None,
        };
        (self.board, self.review) = (Board::default(), Review::default());
    }

    fn ask_where_to_save(&self, shell: &mut Shell) {
        let folder = library::home_folder(&shell.home).join(OWN_FOLDER);
        // If the folder cannot be made, the picker starts elsewhere.
        let _ = std::fs::create_dir_all(&folder);
        let pick = Pick::save(
            "Save into the library",
            &format!("{}.txt", rules::files::stem_for(&self.name(), "nonogram")),
        );
        shell.picker.ask(pick.in_folder(folder), |path| {
            super::Action::from(Action::SaveTo(path))
        });
    }

    fn save(&mut self, path: PathBuf, shell: &mut Shell) -> Outcome {
        let saved = match Format::of_path(&path) {
            Some(Format::Txt) => {
                let text = Format::Txt.write(&self.puzzle()).unwrap_or_default();
                files::save(&path, text).map_err(Problem::erase)
            }
            _ => Err(Problem::new(
                "the name must end in .txt; Export writes the other formats".into(),
            )
            .in_file(&path)),
        };
        if !shell.report_save("puzzle", &path, saved) {
            return Outcome::Other;
        }
        shell.settings.add_recent(NAME, &path);
        self.path = Some(path);
        self.draft.mark_saved();
        Outcome::Saved
    }

    pub fn advance(&mut self, shell: &mut Shell, is_showing: bool) {
        match Task::finished(&mut self.opening) {
            Some(Ok((puzzle, source))) => {
                _ = self.apply(Action::Edit(puzzle.into(), source), shell)
            }
            Some(Err(problem)) => shell.dialogs.alert("Cannot open the puzzle", problem),
            None => {}
        }
        self.import.advance(shell);
        if is_showing {
            self.review.advance(self.draft.picture(), &shell.ctx());
        }
    }

    /// Starts the autosave, and returns whether it held a picture that a crash left behind.
    pub fn recover(&mut self, shell: &mut Shell) -> bool {
        let autosave = Autosave::new(&shell.home, NAME);
        let recovered = autosave.recover(shell, nonogram::parse);
        self.autosave = Some(autosave);
        let Some((puzzle, origin)) = recovered else {
            return false;
        };
        self.replace(puzzle, origin.map(Source::File));
        self.draft.mark_unsaved();

        true
    }

    pub fn autosave(&mut self, shell: &mut Shell) {
        match &mut self.autosave {
            Some(autosave) if self.draft.is_saved() => autosave.clear(),
            Some(autosave) => autosave.keep(shell, self.revision, || {
                let (origin, puzzle) = (self.path.clone(), self.draft.puzzle());
                move || rules::draft::Draft {
                    origin,
                    text: Format::Txt.write(&puzzle).unwrap_or_default(),
                }
            }),
            None => {}
        }
    }

    pub fn give_up(&mut self) {
        self.autosave.iter_mut().for_each(Autosave::give_up);
    }
}

/// Solves a puzzle that has only clues, since the editor works on a picture.
fn with_picture(mut puzzle: Puzzle, source: Option<Source>, progress: &Progress) -> Opened {
    if puzzle.picture.is_none() {
        let verdict = search::solve(&puzzle.clues, progress)
            .map_err(|stopped| Problem::new(stopped).erase())?;
        puzzle.picture = Some(
            verdict
                .solution()
                .ok_or(Problem::new(PuzzleError::NoSolution).erase())?
                .clone(),
        );
    }
    Ok((puzzle, source))
}
