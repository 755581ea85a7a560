//! The Generate tab.

use bevy::prelude::Resource;
use egui::{ComboBox, Slider, Ui};
use rules::maze::{Algorithm, Size};
use rules::text::sentence;

use crate::scenes::maze::action::{Action, Generate};
use crate::scenes::maze::commands::{GENERATE, WATCH};
use crate::scenes::maze::state::{Fill, GenerateRequest, Generator};
use crate::ui::form::{hint, size_fields};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, icon};

const HEIGHT_FOR_A_LIST: f32 = 700.0;
const CHOOSE_SHAPE: Command = Command::new("Choose a picture…", icon::IMAGE)
    .hint("The maze fills what stands out from the background");

/// What has been chosen and typed so far.
#[derive(Resource)]
pub struct GenerateForm {
    pub algorithm: Algorithm,
    fill: Fill,
    rows: String,
    cols: String,
    braid: u8,
    /// Blank for a new one each time.
    seed: String,
}

impl Default for GenerateForm {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            fill: Fill::Board,
            rows: "31".into(),
            cols: "41".into(),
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
    fn request(&self, watch: bool) -> Result<GenerateRequest, String> {
        let size = match Size::parse(&self.rows, &self.cols) {
            // A drawing has a size of its own, and hides these fields.
            Err(_) if self.fill == Fill::Drawing => Size::clamped(0, 0),
            size => size.map_err(sentence)?,
        };
        let seed = Some(self.seed.trim()).filter(|seed| !seed.is_empty());
        let seed = seed.map(str::parse).transpose();
        Ok(GenerateRequest {
            algorithm: self.algorithm,
            fill: self.fill,
            size,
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
    widgets::section(ui, "Algorithm");
    algorithms(ui, &mut form.algorithm);
    hint(ui, form.algorithm.description());

    widgets::section(ui, "Fill");
    let fills = [
        (Fill::Board, "Board"),
        (Fill::Shape, "Shape"),
        (Fill::Drawing, "Drawing"),
    ];
    widgets::segmented(ui, &mut form.fill, &fills);
    let mut submitted = false;
    if form.fill == Fill::Drawing {
        hint(
            ui,
            "Draw a path from an entry to an exit on a new board. The maze grows around it, and it stays the only way through.",
        );
    } else {
        if form.fill == Fill::Shape {
            let chosen = widgets::row(ui, 1, |cells| CHOOSE_SHAPE.button(&mut cells[0], true));
            actions.extend(chosen.then_some(Action::Generate(Generate::ChooseShape)));
            generator
                .shape
                .iter()
                .for_each(|(name, _)| widgets::fact(ui, "Shape", name));
        }
        submitted = size_fields(ui, &mut form.rows, &mut form.cols)
            .iter()
            .any(widgets::submitted);
        widgets::fact(ui, "Dead ends braided", format!("{}%", form.braid));
        ui.spacing_mut().slider_width = ui.available_width();
        let braid = widgets::slider(
            ui,
            "Braiding",
            Slider::new(&mut form.braid, 0..=100).show_value(false),
        );
        braid.on_hover_text("Opens dead ends into loops");
    }

    widgets::section(ui, "Seed");
    let seed = widgets::text_field(ui, &mut form.seed, "A new seed each time");
    submitted |= widgets::submitted(&seed);

    ui.add_space(4.0);
    let problem = form.request(false).err();
    widgets::row(ui, 2, |cells| {
        if GENERATE.primary_button(&mut cells[0], problem.is_none()) || submitted {
            actions.push(form.action(false));
        }
        if WATCH.button(&mut cells[1], problem.is_none()) {
            actions.push(form.action(true));
        }
    });
    problem
        .iter()
        .for_each(|problem| widgets::notice(ui, Tone::Danger, problem));
}

/// A list where there is room for one, and a drop-down where there is not.
fn algorithms(ui: &mut Ui, chosen: &mut Algorithm) {
    let label = chosen.label();
    let list = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for algorithm in Algorithm::ALL {
            if widgets::list_row(ui, algorithm == *chosen, algorithm.label(), "").clicked() {
                *chosen = algorithm;
            }
        }
    };
    if ui.ctx().viewport_rect().height() >= HEIGHT_FOR_A_LIST {
        ui.scope(list);
    } else {
        let choice = ComboBox::from_id_salt("algorithm").width(ui.available_width());
        let shown = choice.height(320.0).selected_text(label).show_ui(ui, list);
        widgets::named(shown.response, label);
    }
}
