//! The Play tab, and the banner at the exit.

use egui::{Align2, Frame, Id, Rect, RichText, Ui, vec2};
use rules::maze::{Listed, Record};
use rules::text::sentence;
use rules::text::{clock, count, thousands};

use super::Actions;
use crate::scenes::maze::action::Action;
use crate::scenes::maze::card::summary;
use crate::scenes::maze::commands::RESTART;
use crate::scenes::maze::files::Start;
use crate::scenes::maze::play::{Finish, Play};
use crate::scenes::maze::studio::{Stage, Studio};
use crate::ui::editor::size_text;
use crate::ui::form::hint;
use crate::ui::icon;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, Tone};

pub fn show(ui: &mut Ui, studio: &mut Studio, record: &Record, actions: &mut Actions) {
    let score = match &studio.stage {
        Stage::Walk(play) => Some(play.score()),
        _ => None,
    };
    ui.add_space(2.0);
    if let Stage::Unfit(cause) = &studio.stage {
        widgets::notice(ui, Tone::Warning, sentence(cause));
    } else {
        let shown = score.unwrap_or_default();
        widgets::row(ui, 2, |cells| {
            widgets::stat(&mut cells[0], "Steps", thousands(shown.steps as u64));
            widgets::stat(&mut cells[1], "Time", clock(shown.millis / 1000));
        });
        widgets::fact(ui, "Shortest", count(shown.shortest, "step"));
        let best = record.best_for(shown.fingerprint, shown.fog);
        widgets::fact(ui, "Your best", best.map_or("–".into(), summary));
        let fog = widgets::switch(ui, &mut studio.preferences.fog, "Fog")
            .on_hover_text("See only what is near. The walk starts again.");
        if widgets::row(ui, 1, |cells| RESTART.button(&mut cells[0], true)) || fog.changed() {
            actions.push(Action::RestartWalk);
        }
        hint(
            ui,
            "Arrows or WASD walk, and Shift runs to the next choice. Or lead with the mouse.",
        );
    }

    library(ui, studio, record, actions);
}

/// The built-in mazes and the home's. Those that the player has walked are ticked.
pub fn library(ui: &mut Ui, studio: &Studio, record: &Record, actions: &mut Actions) {
    widgets::section(ui, "Library");
    ui.spacing_mut().item_spacing.y = 0.0;
    for Listed {
        source,
        title,
        facts,
    } in &studio.library
    {
        let detail = facts.map_or("Faulty".into(), |(size, fingerprint)| {
            let is_walked = record
                .best
                .iter()
                .any(|best| best.fingerprint == fingerprint);
            format!(
                "{} {}",
                if is_walked { icon::CHECK } else { "" },
                size_text(size.rows(), size.cols())
            )
        });
        if widgets::list_row(ui, title == studio.document.title(), title, &detail).clicked() {
            actions.push(Start::Load(source.clone()).into());
        }
    }
}

pub fn banner(ui: &Ui, play: &Play, viewport: Rect, actions: &mut Actions) {
    let Some(Finish { score, is_best }) = &play.finish else {
        return;
    };
    let title = match (score.steps == score.shortest, is_best) {
        (_, true) => "A new best!",
        (true, _) => "A perfect walk!",
        _ => "You are through!",
    };
    let area = egui::Area::new(Id::new("maze finish"))
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(viewport.center_top() + vec2(0.0, 24.0));
    area.show(ui.ctx(), |ui| {
        Frame::window(ui.style()).inner_margin(16).show(ui, |ui| {
            ui.set_width(260.0);
            let heading =
                RichText::new(format!("{}  {title}", icon::TROPHY)).font(theme::display(22.0));
            ui.vertical_centered(|ui| ui.label(heading.color(palette(ui.ctx()).success)));
            widgets::fact(ui, "Steps", thousands(score.steps as u64));
            widgets::fact(ui, "Shortest path", thousands(score.shortest as u64));
            widgets::fact(
                ui,
                "Time",
                format!("{}.{}", clock(score.millis / 1000), score.millis / 100 % 10),
            );
            let again = widgets::row(ui, 1, |cells| RESTART.primary_button(&mut cells[0], true));
            actions.extend(again.then_some(Action::RestartWalk));
        });
    });
}
