//! The Generate tab.

use egui::{ComboBox, Slider, Ui};
use rules::maze::Algorithm;

use super::forms::size_fields;
use super::{Actions, hint};
use crate::maze::action::Action;
use crate::maze::commands::{GENERATE, WATCH};
use crate::maze::generator::{Fill, Generator};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, icon};

const CHOOSE_SHAPE: Command = Command::new("Choose a picture…", icon::IMAGE)
    .hint("The maze fills what stands out from the background");

pub fn show(ui: &mut Ui, generator: &mut Generator, actions: &mut Actions) {
    widgets::section(ui, "Algorithm");
    let choice = ComboBox::from_id_salt("algorithm")
        .width(ui.available_width())
        .height(320.0);
    choice
        .selected_text(generator.algorithm.label())
        .show_ui(ui, |ui| {
            for algorithm in Algorithm::ALL {
                ui.selectable_value(&mut generator.algorithm, algorithm, algorithm.label());
            }
        });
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
