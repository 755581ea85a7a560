//! The chosen file as RON, highlighted, with its mistakes marked.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{
    Color32, FontId, Id, Label, Panel, RichText, ScrollArea, Sense, Stroke, TextEdit, TextFormat,
    Ui,
};
use rules::meteor::LevelError;
use rules::problem::Problem;

use crate::scenes::meteor::workshop::action::Action;
use crate::scenes::meteor::workshop::state::Workshop;
use crate::ui::theme::{self, Palette, palette};
use crate::ui::widgets::Tone;

const FONT: FontId = FontId::monospace(12.5);
const MAX_LISTED: usize = 3;

fn tone(problem: &Problem<LevelError>) -> Tone {
    if problem.is_warning {
        Tone::Warning
    } else {
        Tone::Danger
    }
}

/// Splits any text, however faulty, into runs of one colour.
fn runs<'a>(
    text: &'a str,
    palette: &'a Palette,
) -> impl Iterator<Item = (Range<usize>, Color32)> + 'a {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = &text[start..];
        let first = rest.chars().next()?;
        let until = |ends: &dyn Fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let is_word = |it: char| it.is_alphanumeric() || "_.-".contains(it);
        let (length, colour) = if rest.starts_with("//") {
            (until(&|it| it == '\n'), palette.muted)
        } else if rest.starts_with("/*") {
            (
                rest.find("*/").map_or(rest.len(), |end| end + 2),
                palette.muted,
            )
        } else if first == '"' {
            let ends =
                |&(at, it): &(usize, char)| it == '\n' || it == '"' && !rest[..at].ends_with('\\');
            (
                rest.char_indices()
                    .skip(1)
                    .find(ends)
                    .map_or(rest.len(), |(at, _)| at + 1),
                palette.success,
            )
        } else if is_word(first) {
            let length = until(&|it| !is_word(it));
            let colour = match first {
                _ if rest[length..].starts_with(':') => palette.text,
                _ if first.is_uppercase() => palette.accent,
                _ => palette.warning,
            };
            (length, colour)
        } else {
            (first.len_utf8(), palette.muted)
        };
        start += length;
        Some((start - length..start, colour))
    })
}

/// The number of the character at a problem's line and column.
fn character_of(text: &str, problem: &Problem<LevelError>) -> Option<usize> {
    let lines = text
        .split_inclusive('\n')
        .take(problem.line?.saturating_sub(1));
    Some(lines.map(|line| line.chars().count()).sum::<usize>() + problem.column.unwrap_or(1) - 1)
}

fn highlighted(text: &str, problems: &[&Problem<LevelError>], palette: &Palette) -> LayoutJob {
    let byte_of = |problem| Some(text.char_indices().nth(character_of(text, problem)?)?.0);
    let marks = Vec::from_iter(
        problems
            .iter()
            .filter_map(|it| Some((byte_of(it)?, tone(it)))),
    );
    let mut job = LayoutJob::default();
    for (range, colour) in runs(text, palette) {
        let mut format = TextFormat::simple(FONT, colour);
        if let Some((_, tone)) = marks.iter().find(|(at, _)| range.contains(at)) {
            format.underline = Stroke::new(2.0, tone.colour(palette));
            format.background = tone.colour(palette).gamma_multiply(0.2);
        }
        job.append(&text[range], 0.0, format);
    }
    job
}

pub fn show(ui: &mut Ui, workshop: &Workshop, actions: &mut Vec<Action>) {
    let Some(file) = workshop.source(&workshop.file) else {
        return;
    };
    let (palette, id) = (palette(ui.ctx()), Id::new(("workshop text", &file.name)));
    let is_here = |problem: &&Problem<_>| problem.file.as_ref().is_none_or(|it| *it == file.path);
    let problems = Vec::from_iter(workshop.review.problems.iter().filter(is_here));
    ui.label(RichText::new(&file.name).font(theme::semibold(13.0)));
    let mut jump = None;
    if !problems.is_empty() {
        Panel::bottom("workshop mistakes")
            .frame(egui::Frame::new().inner_margin(4))
            .show(ui, |ui| {
                for problem in problems.iter().take(MAX_LISTED) {
                    let place = problem
                        .line
                        .map(|line| format!("Line {line}: "))
                        .unwrap_or_default();
                    let words = RichText::new(format!(
                        "{}  {place}{}",
                        tone(problem).icon(),
                        problem.cause
                    ));
                    let words = words
                        .font(theme::regular(12.5))
                        .color(tone(problem).colour(palette));
                    if ui
                        .add(Label::new(words).wrap().sense(Sense::click()))
                        .clicked()
                    {
                        jump = character_of(&file.text, problem).map(CCursor::new);
                    }
                }
            });
    }
    let mut text = file.text.clone();
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
        let mut job = highlighted(text.as_str(), &problems, palette);
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    let height = ui.available_height();
    ScrollArea::vertical()
        .id_salt(id)
        .auto_shrink(false)
        .show(ui, |ui| {
            let editor = TextEdit::multiline(&mut text)
                .id(id)
                .font(FONT)
                .layouter(&mut layouter);
            let size = egui::vec2(ui.available_width(), height - 4.0);
            let mut shown = editor.desired_width(f32::INFINITY).min_size(size).show(ui);
            ui.ctx()
                .accesskit_node_builder(id, |node| node.set_label("File text"));
            if let Some(cursor) = jump {
                let place = shown
                    .galley
                    .pos_from_cursor(cursor)
                    .translate(shown.galley_pos.to_vec2());
                ui.scroll_to_rect(place, Some(egui::Align::Center));
                shown
                    .state
                    .cursor
                    .set_char_range(Some(CCursorRange::one(cursor)));
                shown.state.store(ui.ctx(), id);
                ui.memory_mut(|memory| memory.request_focus(id));
            }
        });
    if text != file.text {
        actions.push(Action::Write(file.name.clone(), text.replace("\r\n", "\n")));
    }
}
