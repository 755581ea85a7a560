//! The choice of size and shuffles. Any change deals a new board.

use std::ops::RangeInclusive;

use egui::{Align, Layout, RichText, Slider, Ui, vec2};
use rules::slider::{Options, SHUFFLES, SIZES};

use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::session::Session;
use crate::ui::theme::{CONTROL_HEIGHT, palette};
use crate::ui::{icon, widgets};

const FIELD_WIDTH: f32 = 56.0;
const NAME_WIDTH: f32 = 58.0;

#[derive(Default)]
pub struct DealForm {
    size: NumberField,
    shuffles: NumberField,
}

impl DealForm {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        options: &mut Options,
        actions: &mut Vec<Action>,
    ) {
        actions.extend(
            self.size
                .show(ui, "Size", session.size(), SIZES)
                .map(Action::Deal),
        );
        ui.add_enabled_ui(!options.random_boards, |ui| {
            if let Some(shuffles) = self
                .shuffles
                .show(ui, "Shuffles", options.shuffles, SHUFFLES)
            {
                options.shuffles = shuffles;
            }
        });
        widgets::switch(ui, &mut options.random_boards, "Fully random board")
            .on_hover_text("Every solvable board is equally likely, as in competitions");
        widgets::switch(ui, &mut options.keep_size, "Stay at this size")
            .on_hover_text("After a win, deal the same size and not the next one up");
    }
}

/// A slider and a text field for one number.
#[derive(Default)]
struct NumberField {
    text: String,
    /// The value in force when `text` was last set from it.
    value: usize,
    /// Where the slider's handle is.
    handle: usize,
}

impl NumberField {
    /// Returns a new value once the handle is let go, or a valid number is entered.
    fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        value: usize,
        range: RangeInclusive<usize>,
    ) -> Option<usize> {
        if self.value != value {
            *self = Self {
                text: value.to_string(),
                value,
                handle: value,
            };
        }
        let row = vec2(ui.available_width(), CONTROL_HEIGHT);
        let controls =
            ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
                let label = ui.label(name);
                ui.add_space((NAME_WIDTH - label.rect.width()).max(0.0));
                ui.spacing_mut().slider_width = (ui.available_width() - FIELD_WIDTH - 8.0).max(0.0);
                let slider = Slider::new(&mut self.handle, range.clone()).show_value(false);
                let slider = widgets::slider(ui, &format!("{name} slider"), slider);
                if slider.changed() {
                    self.text = self.handle.to_string();
                }
                (
                    slider,
                    widgets::text_field(ui, &mut self.text, &format!("{name} field")),
                )
            });
        let (slider, field) = controls.inner;

        let typed = widgets::parse_number(&self.text, range.clone());
        // While 100 is being typed, its 1 is not reported as too small.
        let may_grow = |number: usize| number < *range.start() && number > 0;
        let is_unfinished =
            field.has_focus() && (self.text.is_empty() || self.text.parse().is_ok_and(may_grow));
        if let (Err(message), false) = (&typed, is_unfinished) {
            let message = RichText::new(format!("{}  {message}", icon::WARNING));
            ui.label(message.small().color(palette(ui.ctx()).danger));
        }
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.text = value.to_string();
            return None;
        }
        let chosen = if field.lost_focus() {
            typed.ok()?
        } else {
            self.handle
        };
        (chosen != value && !slider.is_pointer_button_down_on()).then_some(chosen)
    }
}
