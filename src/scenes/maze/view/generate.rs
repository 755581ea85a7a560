//! The Generate tab.

use bevy::prelude::Resource;
use egui::{ComboBox, Slider, Ui};
use rules::maze::{Algorithm, Difficulty, Grid, SILHOUETTES, Tiling};

use super::tiling_form::TilingForm;
use crate::scenes::maze::action::{Action, Generate, ViewEvent};
use crate::scenes::maze::commands::{GENERATE, WATCH};
use crate::scenes::maze::state::{Fill, GenerateRequest, Generator, Outline};
use crate::shell::book_form::BOOK;
use crate::shell::editor::toolbar;
use crate::ui::form::hint;
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, icon};

const CHOOSE_SHAPE: Command = Command::new("Choose a picture…", icon::IMAGE)
    .hint("The maze fills what stands out from the background");
/// In the order of [`SILHOUETTES`].
const SHAPES: [Command; SILHOUETTES.len()] = [
    Command::new("Heart", icon::HEART),
    Command::new("Star", icon::STAR),
    Command::new("Moon", icon::MOON),
    Command::new("Ring", icon::LIFEBUOY),
    Command::new("Diamond", icon::SKETCH_LOGO),
    Command::new("Flower", icon::FLOWER),
    Command::new("House", icon::HOUSE),
    Command::new("Tree", icon::TREE_EVERGREEN),
    Command::new("Fish", icon::FISH_SIMPLE),
    Command::new("Cat", icon::CAT),
    Command::new("Butterfly", icon::BUTTERFLY),
    Command::new("Rocket", icon::ROCKET),
];

/// What has been chosen and typed so far.
#[derive(Resource)]
pub struct GenerateForm {
    pub algorithm: Algorithm,
    fill: Fill,
    outline: OutlineKind,
    silhouette: usize,
    word: String,
    board: TilingForm,
    difficulty: Option<Difficulty>,
    braid: u8,
    /// Blank for a new one each time.
    seed: String,
}

#[derive(Clone, Copy, PartialEq)]
enum OutlineKind {
    BuiltIn,
    Word,
    Picture,
}

impl Default for GenerateForm {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            fill: Fill::Board,
            outline: OutlineKind::BuiltIn,
            silhouette: 0,
            word: "Hi".into(),
            board: TilingForm::suiting(Grid::Tiles),
            difficulty: None,
            braid: 0,
            seed: String::new(),
        }
    }
}

impl GenerateForm {
    pub fn action(&self, watch: bool) -> Action {
        Action::Generate(self.request(watch).map_or(Generate::Refuse, Generate::Ask))
    }

    /// An error says what is wrong with the size or the seed.
    pub fn request(&self, watch: bool) -> Result<GenerateRequest, String> {
        let tiling = match self.board.tiling() {
            // A drawing has a size of its own, and hides these fields.
            Err(_) if self.fill == Fill::Drawing => Tiling::clamped(Grid::Tiles, 0, 0),
            tiling => tiling?,
        };
        let seed = Some(self.seed.trim()).filter(|seed| !seed.is_empty());
        let seed = seed.map(str::parse).transpose();
        Ok(GenerateRequest {
            algorithm: self.algorithm,
            fill: self.fill,
            outline: match self.outline {
                OutlineKind::BuiltIn => Outline::Silhouette(self.silhouette),
                OutlineKind::Word => Outline::Word(self.word.clone()),
                OutlineKind::Picture => Outline::Picture,
            },
            tiling,
            difficulty: self.difficulty,
            braid: self.braid,
            seed: seed.map_err(|_| "The seed must be a whole number, or blank.")?,
            watch,
        })
    }
}

pub fn show(
    ui: &mut Ui,
    form: &mut GenerateForm,
    generator: &Generator,
    actions: &mut Vec<Action>,
) {
    // First, so that a short window never hides them.
    let problem = form.request(false).err();
    widgets::row(ui, 2, |cells| {
        if GENERATE.primary_button(&mut cells[0], problem.is_none()) {
            actions.push(form.action(false));
        }
        if WATCH.button(&mut cells[1], problem.is_none()) {
            actions.push(form.action(true));
        }
    });
    let fills = [
        (Fill::Board, "Board"),
        (Fill::Shape, "Shape"),
        (Fill::Drawing, "Drawing"),
    ];
    widgets::section(ui, "Fill");
    widgets::segmented(ui, &mut form.fill, &fills);
    let mut submitted = form.fill == Fill::Shape && outline(ui, form, generator, actions);
    if form.fill == Fill::Drawing {
        hint(
            ui,
            "Draw a path from an entry to an exit on a new board. The maze grows around it, and it stays the only way through.",
        );
    } else {
        form.board.grid_buttons(ui);
        submitted |= form.board.size_fields(ui).iter().any(widgets::submitted);
    }
    // Always in a scope, so that a field below keeps its identity, and the keyboard with it.
    ui.scope(|ui| {
        problem
            .iter()
            .for_each(|problem| widgets::notice(ui, Tone::Danger, problem))
    });

    widgets::section(ui, "Difficulty");
    let levels = Difficulty::ALL.map(|level| (Some(level), level.label()));
    widgets::segmented(
        ui,
        &mut form.difficulty,
        &[&[(None, "Any")], &levels[..]].concat(),
    );

    widgets::section(ui, "Algorithm");
    algorithms(ui, &mut form.algorithm);
    hint(ui, form.algorithm.description());
    if form.fill != Fill::Drawing {
        widgets::fact(ui, "Dead ends braided", format!("{}%", form.braid));
        ui.spacing_mut().slider_width = ui.available_width();
        let braid = Slider::new(&mut form.braid, 0..=100).show_value(false);
        widgets::slider(ui, "Braiding", braid).on_hover_text("Opens dead ends into loops");
    }
    widgets::section(ui, "Seed");
    submitted |= widgets::submitted(&widgets::text_field(
        ui,
        &mut form.seed,
        "A new seed each time",
    ));
    actions.extend(submitted.then(|| form.action(false)));
    if widgets::row(ui, 1, |cells| BOOK.button(&mut cells[0], true)) {
        actions.push(ViewEvent::AskForBook.into());
    }
}

/// Returns whether a word was entered.
fn outline(
    ui: &mut Ui,
    form: &mut GenerateForm,
    generator: &Generator,
    actions: &mut Vec<Action>,
) -> bool {
    let kinds = [
        (OutlineKind::BuiltIn, "Built in"),
        (OutlineKind::Word, "Word"),
        (OutlineKind::Picture, "Picture"),
    ];
    widgets::segmented(ui, &mut form.outline, &kinds);
    match form.outline {
        OutlineKind::BuiltIn => {
            for row in Vec::from_iter(SHAPES.into_iter().enumerate()).chunks(6) {
                toolbar(ui, row.len(), |ui| {
                    for &(index, command) in row {
                        if command.toggle_button(ui, form.silhouette == index) {
                            form.silhouette = index;
                        }
                    }
                });
            }
        }
        OutlineKind::Word => {
            return widgets::submitted(&widgets::text_field(
                ui,
                &mut form.word,
                "A word or a name",
            ));
        }
        OutlineKind::Picture => {
            let chosen = widgets::row(ui, 1, |cells| CHOOSE_SHAPE.button(&mut cells[0], true));
            actions.extend(chosen.then_some(Action::Generate(Generate::ChooseShape)));
            (generator.shape.iter()).for_each(|(name, _)| widgets::fact(ui, "Shape", name));
        }
    }
    false
}

fn algorithms(ui: &mut Ui, chosen: &mut Algorithm) {
    let label = chosen.label();
    let choice = ComboBox::from_id_salt("algorithm").width(ui.available_width());
    let shown = choice.height(320.0).selected_text(label).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for algorithm in Algorithm::ALL {
            if widgets::list_row(ui, algorithm == *chosen, algorithm.label(), "").clicked() {
                *chosen = algorithm;
            }
        }
    });
    widgets::named(shown.response, label);
}
