//! The choice of size and shuffles. Any change deals a new board.

use std::ops::RangeInclusive;

use egui::{Align, Layout, RichText, Slider, Ui, vec2};
use rules::slider::{Contest, Options, SHUFFLES, SIDES, Size};

use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::session::Session;
use crate::ui::theme::{CONTROL_HEIGHT, palette};
use crate::ui::{icon, widgets};

const FIELD_WIDTH: f32 = 56.0;
const NAME_WIDTH: f32 = 58.0;

#[derive(Default)]
pub struct DealForm {
    /// Width and height are shown apart, though they may still be equal.
    is_oblong: bool,
    width: NumberField,
    height: NumberField,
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
        actions.extend(self.show_size(ui, session.size()).map(Action::Deal));
        ui.add_enabled_ui(!options.random_boards, |ui| {
            if let Some(shuffles) = self
                .shuffles
                .show(ui, "Shuffles", options.shuffles, SHUFFLES)
            {
                options.shuffles = shuffles;
            }
        });
        let mut is_oblong = self.is_oblong || !session.size().is_square();
        let oblong = widgets::switch(ui, &mut is_oblong, "Oblong board");
        if oblong
            .on_hover_text("Choose the width and the height apart")
            .changed()
        {
            self.is_oblong = is_oblong;
            let square = Size::square(session.size().width());
            actions.extend((square != session.size()).then_some(Action::Deal(square)));
        }
        widgets::switch(ui, &mut options.random_boards, "Fully random board")
            .on_hover_text("Every solvable board is equally likely, as in competitions");
        widgets::switch(ui, &mut options.keep_size, "Stay at this size")
            .on_hover_text("After a win, deal the same size and not the next one up");
        let mut counts_moves = options.contest == Contest::FewestMoves;
        widgets::switch(ui, &mut counts_moves, "Play for fewest moves")
            .on_hover_text("Time does not count, and the records are kept apart");
        options.contest = match counts_moves {
            true => Contest::FewestMoves,
            false => Contest::Speed,
        };
    }

    fn show_size(&mut self, ui: &mut Ui, size: Size) -> Option<Size> {
        if size.is_square() && !self.is_oblong {
            return (self.width.show(ui, "Size", size.width(), SIDES)).map(Size::square);
        }
        let width = self.width.show(ui, "Width", size.width(), SIDES);
        let height = self.height.show(ui, "Height", size.height(), SIDES);
        width.or(height)?;
        // On the way from 4x3 to 3x5, the fields must not turn into one at 3x3.
        self.is_oblong = true;
        Size::new(
            width.unwrap_or(size.width()),
            height.unwrap_or(size.height()),
        )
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
