//! The dialogs that ask for a size, an export's format or a book.

use bevy::prelude::{MessageWriter, On, Res, ResMut, Resource};
use egui::{Context, Ui};
use rules::maze::{Grid, MAX_RINGS, MAX_SIDE, MIN_SIDE, Output, Survey, Tiling, Walls};
use rules::pdf::book::{MAX_ENTRIES, Wishes};
use rules::text::thousands;

use super::generate::GenerateForm;
use super::tiling_form::{TilingForm, grid_buttons};
use crate::scenes::maze::action::{
    Action, BookRequest, Edit, ExportChoice, FileCommand, Generate, ViewEvent,
};
use crate::scenes::maze::state::{Inspection, OpenMaze};
use crate::shell::book_form;
use crate::ui::widgets::{self, Tone};
use crate::ui::{UiContext, dialogs, form};

/// Each is open while it is `Some`.
#[derive(Resource, Default)]
pub struct Forms {
    new: Option<BoardForm>,
    resize: Option<BoardForm>,
    export: Option<ExportChoice>,
    book: Option<BookForm>,
}

/// With what was wrong when it was last answered.
type BoardForm = (TilingForm, Option<String>);

struct BookForm {
    count: String,
    grids: Vec<Grid>,
    grows: bool,
    wishes: Wishes,
}

pub fn follow(event: On<ViewEvent>, mut forms: ResMut<Forms>, open: Res<OpenMaze>) {
    let board_form = || Some((TilingForm::of(open.maze().tiling()), None));
    match *event {
        ViewEvent::AskForNew => forms.new = board_form(),
        ViewEvent::AskToResize => forms.resize = board_form(),
        ViewEvent::AskToExport => forms.export = Some(ExportChoice::default()),
        ViewEvent::AskForBook => {
            forms.book = Some(BookForm {
                count: "20".into(),
                grids: Grid::ALL[1..].into(),
                grows: true,
                wishes: Wishes::default(),
            });
        }
        // A file may be dropped on the window while a form is open.
        ViewEvent::MazeOpened => *forms = Forms::default(),
        _ => {}
    }
}

pub fn show(
    mut forms: ResMut<Forms>,
    (open, inspection, generate): (Res<OpenMaze>, Res<Inspection>, Res<GenerateForm>),
    ctx: Res<UiContext>,
    mut actions: MessageWriter<Action>,
) {
    let new = ask_board(&ctx, &mut forms.new, true);
    actions.write_batch(new.map(|tiling| Action::File(FileCommand::New(tiling))));
    let resize = ask_board(&ctx, &mut forms.resize, false);
    actions.write_batch(resize.map(|tiling| Edit::Resize(tiling).into()));

    let export = form::ask(
        &ctx,
        &mut forms.export,
        ("Export the maze", "Export"),
        |ui, choice| {
            export_fields(ui, choice, open.maze().grid(), inspection.survey.as_ref());
            true
        },
    );
    actions
        .write_batch(export.map(|choice| Action::File(FileCommand::ChooseWhereToExport(choice))));

    let book = form::ask(
        &ctx,
        &mut forms.book,
        ("Make a book", "Make"),
        |ui, book| book.fields(ui, &generate),
    );
    let request = book.and_then(|book| book.request(&generate).ok());
    actions.write_batch(request.map(|request| Action::Generate(Generate::Book(request, None))));
}

/// A size that is refused keeps the form open, with the reason.
fn ask_board(ctx: &Context, slot: &mut Option<BoardForm>, is_new: bool) -> Option<Tiling> {
    let words = if is_new {
        ("New maze", "Create")
    } else {
        ("Resize the maze", "Resize")
    };
    let (board, _) = form::ask(ctx, slot, words, |ui, (board, problem)| {
        let first = board.size_fields(ui).swap_remove(0);
        dialogs::default_focus(first);
        if is_new {
            board.grid_buttons(ui);
        }
        let effect = match (is_new, board.grid) {
            (true, Grid::Tiles) => "The board starts as all wall.",
            (true, _) => "Every cell starts with all its walls.",
            (false, Grid::Round) => "The middle stays, and new cells have all their walls.",
            (false, Grid::Tiles) => "The top left corner stays, and new tiles are wall.",
            (false, _) => "The top left corner stays, and new cells have all their walls.",
        };
        let (most, unit) = if board.grid == Grid::Round {
            (MAX_RINGS, "rings")
        } else {
            (MAX_SIDE, "each")
        };
        match problem {
            Some(problem) => widgets::notice(ui, Tone::Danger, problem),
            None => form::hint(
                ui,
                &format!(
                    "From {MIN_SIDE} to {} {unit}. {effect}",
                    thousands(most as u64)
                ),
            ),
        }
        true
    })?;
    board
        .tiling()
        .map_err(|problem| *slot = Some((board, Some(problem))))
        .ok()
}

fn export_fields(ui: &mut Ui, choice: &mut ExportChoice, grid: Grid, survey: Option<&Survey>) {
    let outputs = [
        (Output::Pdf, "PDF"),
        (Output::Png, "PNG"),
        (Output::Svg, "SVG"),
        (Output::Json, "JSON"),
        (Output::Tmx, "TMX"),
        (Output::Tmj, "TMJ"),
        (Output::Csv, "CSV"),
    ];
    let has_tiles = matches!(grid, Grid::Tiles | Grid::Square);
    widgets::segmented(
        ui,
        &mut choice.output,
        &outputs[..if has_tiles { 7 } else { 4 }],
    );
    let is_solvable = survey.is_none_or(|survey| survey.figures.steps.is_some());
    let is_on_lattice = survey.is_some_and(|survey| survey.is_on_lattice);
    let usual = grid.has_thin_walls() || is_on_lattice && choice.output == Output::Pdf;
    let mut is_thin = choice.walls.map_or(usual, |walls| walls == Walls::Thin);
    choice.solution &= is_solvable;
    if choice.output.is_drawn() {
        ui.add_enabled_ui(is_solvable, |ui| {
            widgets::switch(ui, &mut choice.solution, "With the solution")
        });
        if (is_on_lattice || grid == Grid::Square)
            && widgets::switch(ui, &mut is_thin, "Thin walls").changed()
        {
            choice.walls = Some(if is_thin { Walls::Thin } else { Walls::Blocks });
        }
    }
    form::hint(
        ui,
        match choice.output {
            Output::Json => "For a game: where the cells are, and the passages between them.",
            Output::Tmx | Output::Tmj => {
                "A map for Tiled and the engines that read it. Its tile set goes beside it."
            }
            Output::Csv => "Rows of 0 for wall, 1 for path, S and E.",
            _ if !is_solvable => "This maze has no way through, so it has no solution to show.",
            Output::Pdf => "A page for A4 or Letter paper. The solution goes on a second page.",
            Output::Png if is_thin => "Line art under the maze's title.",
            Output::Png => "A black and white picture, which also opens here again as a maze.",
            _ => "A drawing that stays sharp at any size, for slides and design tools.",
        },
    );
}

impl BookForm {
    /// Returns whether the book can be made.
    fn fields(&mut self, ui: &mut Ui, generate: &GenerateForm) -> bool {
        book_form::fields(ui, &mut self.wishes);
        ui.scope(|ui| form::number_field(ui, &mut self.count, "Mazes"));
        widgets::segmented(
            ui,
            &mut self.grows,
            &[
                (true, "Growing, on these grids"),
                (false, "Sized as in Generate"),
            ],
        );
        ui.add_enabled_ui(self.grows, |ui| {
            if let Some(grid) = grid_buttons(ui, &self.grids) {
                let is_wanted = |other: &Grid| self.grids.contains(other) != (*other == grid);
                self.grids = Grid::ALL.into_iter().filter(is_wanted).collect();
            }
        });
        let problem = self.request(generate).err();
        match &problem {
            Some(problem) => widgets::notice(ui, Tone::Danger, problem),
            None => form::hint(
                ui,
                "The shape, difficulty, algorithm and seed are those of the Generate tab. With any difficulty, the mazes run from easy to expert.",
            ),
        }
        problem.is_none()
    }

    fn request(&self, generate: &GenerateForm) -> Result<BookRequest, String> {
        if self.grows && self.grids.is_empty() {
            return Err("Choose at least one grid.".into());
        }
        Ok(BookRequest {
            count: widgets::parse_number(&self.count, 1..=MAX_ENTRIES)?,
            like: generate.request(false)?,
            grids: self.grids.clone(),
            grows: self.grows,
            wishes: self.wishes.clone(),
        })
    }
}
