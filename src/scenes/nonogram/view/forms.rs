//! The scene's forms. Each holds what is being typed, and sends an action once it is accepted.

use egui::{Context, Ui};
use rules::nonogram::{
    Difficulty, Drawing, Export, Format, Grid, MAX_RANDOM_SIDE, MAX_SIDE, RandomSettings,
};
use rules::text;

use super::import::ImportForm;
use super::outbox::Outbox;
use super::sliders;
use crate::app::FileAction;
use crate::scenes::nonogram::action::{Action, Edit, Form, PuzzleChoice, unfiled};
use crate::scenes::nonogram::state::DecodedImage;
use crate::ui::form::{self, SizeForm};
use crate::ui::{dialogs, widgets};

#[derive(Default)]
pub struct Forms {
    random: Option<RandomSettings>,
    /// Offered again the next time.
    last_random: RandomSettings,
    game_id: Option<String>,
    export: Option<Export>,
    new_picture: Option<SizeForm>,
    resize: Option<SizeForm>,
    import: Option<ImportForm>,
}

impl Forms {
    pub fn open(&mut self, form: Form, edited: &Grid) {
        let size = Some(SizeForm::new(edited.height(), edited.width()));
        match form {
            Form::RandomPuzzle => self.random = Some(self.last_random),
            Form::GameId => self.game_id = Some(String::new()),
            Form::Export => self.export = Some(Export::Pdf),
            Form::NewPicture => self.new_picture = size,
            Form::Resize => self.resize = size,
        }
    }

    pub fn import(&mut self, DecodedImage { title, image }: &DecodedImage) {
        self.import = Some(ImportForm::new(title.clone(), image.clone()));
    }

    pub fn show(&mut self, ctx: &Context, out: &mut Outbox) {
        let words = ("Random puzzle", "Play");
        if let Some(settings) = form::ask(ctx, &mut self.random, words, random_fields) {
            self.last_random = settings;
            out.send(Action::Play(PuzzleChoice::Random(settings)));
        }
        let words = ("Enter a game ID", "Play");
        if let Some(id) = form::ask(ctx, &mut self.game_id, words, id_field) {
            out.send(Action::play_pasted(id));
        }
        let words = ("Export the puzzle", "Export");
        if let Some(export) = form::ask(ctx, &mut self.export, words, export_fields) {
            out.send(Action::ChooseWhereToExport(export));
        }
        let words = ("Resize the picture", "Resize");
        if let Some(size) = ask_size(ctx, &mut self.resize, words, "The top left corner stays.") {
            out.send(Edit::Resize(size));
        }
        let words = ("New picture", "Create");
        let blank = ask_size(ctx, &mut self.new_picture, words, "The grid starts empty.");
        let words = ("Import a picture", "Import");
        let imported = form::ask(ctx, &mut self.import, words, |ui, form| {
            form.fields(ui);
            true
        });
        let blank = blank.map(|(height, width)| Drawing::blank(height, width));
        if let Some(drawing) = blank.or(imported.map(ImportForm::into_drawing)) {
            out.send(FileAction::Start(unfiled(drawing)));
        }
    }
}

fn random_fields(ui: &mut Ui, settings: &mut RandomSettings) -> bool {
    sliders::size(ui, &mut settings.size, MAX_RANDOM_SIDE);
    ui.weak("Difficulty");
    let levels = Difficulty::ALL.map(|level| (level, level.name()));
    widgets::segmented(ui, &mut settings.difficulty, &levels);
    form::hint(ui, settings.difficulty.description());
    true
}

fn id_field(ui: &mut Ui, id: &mut String) -> bool {
    ui.weak("An ID from Simon Tatham's Pattern, such as 3x2:1/2/1/3/1");
    dialogs::default_focus(widgets::text_field(ui, id, "Game ID"));
    !id.trim().is_empty()
}

fn export_fields(ui: &mut Ui, export: &mut Export) -> bool {
    let choices = [
        (Export::Pdf, "PDF"),
        (Export::PuzzlePng, "PNG"),
        (Export::SolutionPng, "Solved PNG"),
        (Export::File(Format::Non), "Puzzle file"),
    ];
    widgets::segmented(ui, export, &choices);
    let hint = match export {
        Export::Pdf => "A page to print. The solution goes on a second page.",
        Export::PuzzlePng => "A picture of the clues and the empty grid.",
        Export::SolutionPng => "A picture of the clues and the solution.",
        Export::File(_) => "For other programs: .non, .txt, .xml, .g, .cwd or a game ID.",
    };
    form::hint(ui, hint);
    true
}

fn ask_size(
    ctx: &Context,
    slot: &mut Option<SizeForm>,
    words: (&str, &str),
    effect: &str,
) -> Option<(usize, usize)> {
    let most = text::thousands(MAX_SIDE as u64);
    let note = format!("From 1 to {most} each. {effect}");
    let side = |typed: &str| widgets::parse_number(typed, 1..=MAX_SIDE);
    SizeForm::ask(ctx, slot, words, &note, |rows, columns| {
        Ok((side(rows)?, side(columns)?))
    })
}
