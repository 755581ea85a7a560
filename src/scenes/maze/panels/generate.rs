//! The Generate tab.

use egui::{ComboBox, Slider, Ui};
use rules::maze::Algorithm;

use super::Actions;
use crate::scenes::maze::action::Action;
use crate::scenes::maze::commands::{GENERATE, WATCH};
use crate::scenes::maze::generator::{Fill, Generator};
use crate::ui::form::{hint, size_fields};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, icon};

const HEIGHT_FOR_A_LIST: f32 = 700.0;
const CHOOSE_SHAPE: Command = Command::new("Choose a picture…", icon::IMAGE)
    .hint("The maze fills what stands out from the background");

pub fn show(ui: &mut Ui, generator: &mut Generator, actions: &mut Actions) {
    widgets::section(ui, "Algorithm");
    algorithms(ui, &mut generator.algorithm);
    hint(ui, generator.algorithm.description());

    widgets::section(ui, "Fill");
    let fills = [
        (Fill::Board, "Board"),
        (Fill::Shape, "Shape"),
        (Fill::Drawing, "Drawing"),
    ];
    widgets::segmented(ui, &mut generator.fill, &fills);
    let mut submitted = false;
    if generator.fill == Fill::Drawing {
        hint(
            ui,
            "Draw a path from an entry to an exit on a new board. The maze grows around it, and it stays the only way through.",
        );
    } else {
        if generator.fill == Fill::Shape {
            let chosen = widgets::row(ui, 1, |cells| CHOOSE_SHAPE.button(&mut cells[0], true));
            actions.extend(chosen.then_some(Action::AskForShape));
            generator
                .shape
                .iter()
                .for_each(|(name, _)| widgets::fact(ui, "Shape", name));
        }
        submitted = size_fields(ui, &mut generator.rows, &mut generator.cols)
            .iter()
            .any(widgets::submitted);
        widgets::fact(ui, "Dead ends braided", format!("{}%", generator.braid));
        ui.spacing_mut().slider_width = ui.available_width();
        let braid = widgets::slider(
            ui,
            Slider::new(&mut generator.braid, 0..=100).show_value(false),
        );
        braid.on_hover_text("Opens dead ends into loops");
    }

    widgets::section(ui, "Seed");
    let seed = widgets::text_field(ui, &mut generator.seed, "A new seed each time");
    submitted |= widgets::submitted(&seed);

    ui.add_space(4.0);
    let problem = generator.typed().err();
    widgets::row(ui, 2, |cells| {
        if GENERATE.primary_button(&mut cells[0], problem.is_none()) || submitted {
            actions.push(Action::Generate { watch: false });
        }
        if WATCH.button(&mut cells[1], problem.is_none()) {
            actions.push(Action::Generate { watch: true });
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
        choice.height(320.0).selected_text(label).show_ui(ui, list);
    }
}
