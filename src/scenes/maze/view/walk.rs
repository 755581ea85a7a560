//! The Play tab, and the banner at the exit.

use egui::{Align2, Frame, Id, Rect, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};
use rules::maze::{Grid, Record, Score, title_of};
use rules::text::{clock, count, sentence, thousands};

use super::ladder;
use crate::scenes::maze::action::{Action, ModeChange, Preference};
use crate::scenes::maze::card::summary;
use crate::scenes::maze::commands::{NEXT_MAZE, RESTART};
use crate::scenes::maze::state::{Activity, Library, Walker};
use crate::ui::form::hint;
use crate::ui::icon;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, Tone};

pub fn show(
    ui: &mut Ui,
    activity: &Activity,
    mut fog: bool,
    library: &Library,
    record: &Record,
    actions: &mut Vec<Action>,
) {
    let walker = match activity {
        Activity::Walking(walker) => Some(walker),
        _ => None,
    };
    let (score, rung) = (
        walker.map(|walker| walker.score()),
        walker.and_then(|walker| walker.rung),
    );
    ui.add_space(2.0);
    if let Activity::Refused(cause) = activity {
        widgets::notice(ui, Tone::Warning, sentence(cause));
    } else {
        let shown = score.unwrap_or_default();
        widgets::row(ui, 2, |cells| {
            widgets::stat(&mut cells[0], "Steps", thousands(shown.steps as u64));
            widgets::stat(&mut cells[1], "Time", clock(shown.millis / 1000));
        });
        widgets::fact(ui, "Shortest", count(shown.shortest, "step"));
        if rung.is_some() {
            widgets::fact(ui, "For three stars", par(&shown));
        }
        let best = record.best_for(shown.fingerprint, shown.fog);
        widgets::fact(ui, "Your best", best.map_or("–".into(), summary));
        let switch = widgets::switch(ui, &mut fog, "Fog")
            .on_hover_text("See only what is near. The walk starts again.");
        actions.extend(
            switch
                .changed()
                .then_some(Action::Prefer(Preference::Fog(fog))),
        );
        if widgets::row(ui, 1, |cells| RESTART.button(&mut cells[0], true)) || switch.changed() {
            actions.push(Action::Mode(ModeChange::RestartWalk));
        }
        let slants = walker
            .is_some_and(|walker| !matches!(walker.walk.maze().grid(), Grid::Tiles | Grid::Square));
        let keys = if slants {
            "Arrows or WASD walk, Q E Z C go aslant,"
        } else {
            "Arrows or WASD walk,"
        };
        hint(
            ui,
            &format!(
                "{keys} and Shift runs to the next choice. Or lead with the mouse or a finger."
            ),
        );
    }
    ladder::show(ui, library, rung, record, actions);
}

fn par(score: &Score) -> String {
    format!(
        "{}, {}",
        count(score.par_steps(), "step"),
        clock(score.par_seconds())
    )
}

/// What Enter does at the exit: the ladder's next maze, or the same again.
pub fn after_the_exit(walker: &Walker, library: &Library) -> Action {
    let next = walker.rung.and_then(|rung| library.ladder.get(rung + 1));
    next.map_or(Action::Mode(ModeChange::RestartWalk), |(source, _)| {
        source.into()
    })
}

/// The built-in mazes and the home's. Those that the player has walked are ticked.
pub fn library(
    ui: &mut Ui,
    library: &Library,
    open_title: &str,
    record: &Record,
    actions: &mut Vec<Action>,
) {
    widgets::section(ui, "Library");
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, source) in library.sources.iter().enumerate() {
        let detail = match library.summaries.get(index) {
            None => String::new(),
            Some(None) => "Faulty".into(),
            Some(Some(maze)) => {
                let is_walked =
                    (record.best.iter()).any(|best| best.fingerprint == maze.fingerprint);
                let tick = if is_walked { icon::CHECK } else { "" };
                format!("{tick} {}", maze.tiling)
            }
        };
        let title = title_of(source.path());
        if widgets::list_row(ui, title == open_title, &title, &detail).clicked() {
            actions.push(source.into());
        }
    }
}

pub fn banner(
    ui: &Ui,
    walker: &Walker,
    library: &Library,
    viewport: Rect,
    actions: &mut Vec<Action>,
) {
    let score = walker.score();
    let title = match (score.steps == score.shortest, walker.is_best) {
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
            if walker.rung.is_some() {
                let (rect, stars) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::hover());
                stars.widget_info(|| {
                    WidgetInfo::labeled(
                        WidgetType::Label,
                        true,
                        count(score.stars().into(), "star"),
                    )
                });
                ladder::stars(ui, rect, score.stars());
            }
            widgets::fact(ui, "Steps", thousands(score.steps as u64));
            widgets::fact(ui, "Shortest path", thousands(score.shortest as u64));
            widgets::fact(
                ui,
                "Time",
                format!("{}.{}", clock(score.millis / 1000), score.millis / 100 % 10),
            );
            if walker.rung.is_some() && score.stars() < 3 {
                widgets::fact(ui, "For three stars", par(&score));
            }
            let has_next = walker
                .rung
                .is_some_and(|rung| rung + 1 < library.ladder.len());
            let again = widgets::row(ui, 1 + usize::from(has_next), |cells| match cells {
                [again, next] => {
                    actions.extend(
                        NEXT_MAZE
                            .primary_button(next, true)
                            .then(|| after_the_exit(walker, library)),
                    );
                    RESTART.button(again, true)
                }
                _ => RESTART.primary_button(&mut cells[0], true),
            });
            actions.extend(again.then_some(Action::Mode(ModeChange::RestartWalk)));
        });
    });
}
