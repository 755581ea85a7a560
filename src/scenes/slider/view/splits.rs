//! Beside a replay: the time and the moves that each row and column took.

use egui::Ui;
use rules::text::count;

use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::recording::Recording;
use crate::ui::widgets;

/// A click on a stage goes to its start.
pub fn show(ui: &mut Ui, recording: &Recording, position: usize, actions: &mut Vec<Action>) {
    widgets::section(ui, "Rows and columns");
    if recording.splits.is_empty() {
        ui.weak("None was solved.");
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (mut start, mut start_millis) = (0, 0);
        for split in &recording.splits {
            let mut detail = count(split.moves - start, "move");
            if let Some(millis) = split.millis {
                let taken = millis.saturating_sub(std::mem::replace(&mut start_millis, millis));
                detail = format!("{}.{:02} s  ·  {detail}", taken / 1000, taken % 1000 / 10);
            }
            let is_shown = (start..split.moves).contains(&position);
            let name = split.stage.to_string();
            let row = widgets::list_row(ui, is_shown, &name, &detail);
            if widgets::named(row, &format!("{name}: {detail}")).clicked() {
                actions.push(Action::Seek(start));
            }
            start = split.moves;
        }
    });
}
