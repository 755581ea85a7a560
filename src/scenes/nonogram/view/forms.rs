//! The scene's forms. Each holds what is being typed, and sends an action once it is accepted.

use egui::{Context, Slider, Ui};
use rules::nonogram::{
    Difficulty, Drawing, Export, Format, Grid, MAX_INKS, MAX_RANDOM_SIDE, MAX_SIDE, RandomSettings,
    Source,
};
use rules::pdf::book::{MAX_ENTRIES, Wishes};
use rules::text;

use super::import::ImportForm;
use super::library::LibraryView;
use super::outbox::Outbox;
use super::sliders;
use crate::app::FileAction;
use crate::scenes::nonogram::action::{Action, Edit, Form, PuzzleChoice, unfiled};
use crate::scenes::nonogram::state::{DecodedImage, Helps};
use crate::shell::book_form;
use crate::ui::form::{self, SizeForm};
use crate::ui::{dialogs, widgets};

#[derive(Default)]
pub struct Forms {
    random: Option<RandomSettings>,
    /// Offered again the next time.
    last_random: RandomSettings,
    game_id: Option<String>,
    export: Option<Export>,
    shows_helps: bool,
    book: Option<(Vec<Source>, Wishes)>,
    new_picture: Option<SizeForm>,
    resize: Option<SizeForm>,
    import: Option<ImportForm>,
}

impl Forms {
    pub fn open(&mut self, form: Form, edited: &Grid, library: &LibraryView) {
        let size = Some(SizeForm::new(edited.height(), edited.width()));
        match form {
            Form::RandomPuzzle => self.random = Some(self.last_random),
            Form::GameId => self.game_id = Some(String::new()),
            Form::Export => self.export = Some(Export::Pdf),
            Form::Helps => self.shows_helps = true,
            Form::Book => self.book = Some((library.shown().collect(), Wishes::default())),
            Form::NewPicture => self.new_picture = size,
            Form::Resize => self.resize = size,
        }
    }

    pub fn import(&mut self, DecodedImage { title, image }: &DecodedImage) {
        self.import = Some(ImportForm::new(title.clone(), image.clone()));
    }

    pub fn show(&mut self, ctx: &Context, helps: Helps, out: &mut Outbox) {
        if self.shows_helps {
            let shown = dialogs::modal(ctx, "Helps", 420.0, |ui| helps_fields(ui, helps, out));
            self.shows_helps = !shown.inner && !shown.dismissed;
        }
        if let Some((sources, wishes)) =
            form::ask(ctx, &mut self.book, ("Make a book", "Save"), book_fields)
        {
            out.send(Action::MakeBook(sources, wishes, None));
        }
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
    sliders::named(
        ui,
        "Inks",
        Slider::new(&mut settings.inks, 1..=MAX_INKS as u8),
    );
    ui.weak("Difficulty");
    let levels = Difficulty::ALL.map(|level| (level, level.name()));
    widgets::segmented(ui, &mut settings.difficulty, &levels);
    form::hint(ui, settings.difficulty.description());
    true
}

/// Returns whether it is to close.
fn helps_fields(ui: &mut Ui, before: Helps, out: &mut Outbox) -> bool {
    let mut helps = before;
    let switches = [
        (
            &mut helps.crosses_finished_lines,
            "Cross out finished lines",
            "Once a line's runs are filled, the rest of it is crossed.",
        ),
        (
            &mut helps.ticks_by_hand,
            "Tick clues by hand",
            "Click a number, or press R or C.",
        ),
        (
            &mut helps.highlights_lines,
            "Highlight lines to advance",
            "A dot marks each clue that decides another cell.",
        ),
        (
            &mut helps.counts_mistakes,
            "Count mistakes",
            "Each shows at once, and counts as a hint.",
        ),
        (
            &mut helps.shows_symbols,
            "Symbols on inks",
            "Each colour has a pattern too.",
        ),
    ];
    dialogs::scrolling(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (is_on, name, hint) in switches {
            widgets::switch(ui, is_on, name);
            form::hint(ui, hint);
            ui.add_space(10.0);
        }
    });
    out.send_if(helps != before, Action::SetHelps(helps));
    dialogs::close_button(ui, "Done")
}

fn book_fields(ui: &mut Ui, (sources, wishes): &mut (Vec<Source>, Wishes)) -> bool {
    book_form::fields(ui, wishes);
    let is_in_range = (1..=MAX_ENTRIES).contains(&sources.len());
    let count = text::count(sources.len(), "puzzle");
    form::hint(
        ui,
        &match is_in_range {
            true => format!("It takes the {count} on this page of the library."),
            false => format!(
                "A book holds 1 to {MAX_ENTRIES} puzzles, and this page has {count}. Choose a folder or a filter."
            ),
        },
    );
    is_in_range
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
        Export::File(_) => "For other programs: .non, .txt, .xml, .g and more.",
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
