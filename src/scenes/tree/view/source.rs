//! The text file and the FXML, as they would be saved.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{
    Align2, Color32, FontId, Frame, Margin, Rect, ScrollArea, Sense, Stroke, TextFormat, Ui,
    WidgetInfo, WidgetType, vec2,
};
use rules::tree::{Format, Tree, fxml};

use super::cached::Cached;
use super::context::ViewContext;
use crate::app::Document;
use crate::scenes::tree::action::{Action, ViewRequest};
use crate::ui::theme::{self, Palette, RADIUS};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, icon};

const COPY_ALL: Command =
    Command::new("Copy all", icon::COPY).hint("Put the whole file on the clipboard");
const LINE_HEIGHT: f32 = 20.0;
const FONT: FontId = FontId::monospace(12.5);
/// Bytes of one line that are drawn.
const LONGEST_DRAWN: usize = 2000;

#[derive(Default)]
pub struct Source {
    listing: Cached<(u64, Format), Result<Listing, fxml::Unwritable>>,
    copy_wanted: bool,
}

struct Listing {
    text: String,
    /// Each line's bytes, and the node that starts on it.
    lines: Vec<(Range<usize>, Option<usize>)>,
    longest: usize,
}

impl Listing {
    fn new(tree: &Tree, format: Format) -> Result<Self, fxml::Unwritable> {
        let text = format.write(tree)?;
        let opens_node = |line: &str| {
            line.trim_start()
                .strip_prefix('<')
                .is_some_and(|tag| tag.starts_with(char::is_uppercase))
        };
        let (mut start, mut nodes) = (0, 0..);
        let place = |line: &str| {
            let bytes = start..start + line.floor_char_boundary(LONGEST_DRAWN);
            start += line.len() + 1;
            (
                bytes,
                if format == Format::Text || opens_node(line) {
                    nodes.next()
                } else {
                    None
                },
            )
        };
        let lines: Vec<_> = text.lines().map(place).collect();
        let longest = lines
            .iter()
            .map(|(bytes, _)| bytes.len())
            .max()
            .unwrap_or(0);
        Ok(Self {
            text,
            lines,
            longest,
        })
    }
}

impl Source {
    pub fn copy_button(&mut self, ui: &mut Ui) {
        self.copy_wanted = COPY_ALL.icon_button(ui, true);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, format: Format) {
        let colours = theme::palette(ui.ctx());
        let listing = self.listing.get((view.workspace.revision(), format), || {
            Listing::new(view.editor.tree(), format)
        });
        let page = Frame::new()
            .fill(colours.sunken)
            .stroke(Stroke::new(1.0, colours.outline))
            .corner_radius(RADIUS)
            .inner_margin(6);
        page.outer_margin(Margin {
            left: 12,
            right: 12,
            top: 0,
            bottom: 12,
        })
        .show(ui, |ui| match listing {
            Ok(listing) => {
                if self.copy_wanted {
                    ui.ctx().copy_text(listing.text.clone());
                }
                lines(ui, view, listing, format);
            }
            Err(unwritable) => widgets::notice(
                ui,
                Tone::Warning,
                format!("This tree cannot be exported: {unwritable}."),
            ),
        });
    }
}

fn lines(ui: &mut Ui, view: &mut ViewContext, listing: &Listing, format: Format) {
    let colours = theme::palette(ui.ctx());
    let letter = ui.fonts_mut(|fonts| fonts.glyph_width(&FONT, '0'));
    let gutter = letter * (listing.lines.len().to_string().len() + 1) as f32;
    let cursor = Some(view.editor.cursor());
    ScrollArea::both()
        .id_salt(format == Format::Text)
        .auto_shrink(false)
        .animated(false)
        .show_viewport(ui, |ui, viewport| {
            let width = (gutter + letter * (listing.longest + 4) as f32).max(viewport.width());
            let (page, _) = ui.allocate_exact_size(
                vec2(width, listing.lines.len() as f32 * LINE_HEIGHT),
                Sense::hover(),
            );
            let rect_of = |line: usize| {
                Rect::from_min_size(
                    page.min + vec2(0.0, line as f32 * LINE_HEIGHT),
                    vec2(width, LINE_HEIGHT),
                )
            };
            if view.wants(ViewRequest::ScrollToCursor)
                && let Some(line) = listing.lines.iter().position(|(_, node)| *node == cursor)
            {
                // Scrolls to a part of the line that is within the view's width, so only up or down.
                ui.scroll_to_rect(
                    Rect::from_x_y_ranges(
                        ui.clip_rect().x_range().shrink(20.0),
                        rect_of(line).y_range(),
                    ),
                    None,
                );
            }
            let visible = listing
                .lines
                .iter()
                .enumerate()
                .skip((viewport.top() / LINE_HEIGHT) as usize);
            for (number, (bytes, node)) in
                visible.take((viewport.height() / LINE_HEIGHT) as usize + 2)
            {
                let (rect, line) = (rect_of(number), &listing.text[bytes.clone()]);
                let response = ui.interact(rect, ui.id().with(number), Sense::CLICK);
                response.widget_info(|| {
                    WidgetInfo::labeled(WidgetType::Label, true, line.trim_start())
                });
                if let Some(node) = node.filter(|_| response.clicked()) {
                    view.actions
                        .push(Action::Select(view.editor.tree().nodes()[node].key));
                }
                let painter = ui.painter();
                if *node == cursor {
                    painter.rect_filled(rect, 3, colours.selected);
                }
                painter.text(
                    rect.left_center() + vec2(gutter, 0.0),
                    Align2::RIGHT_CENTER,
                    number + 1,
                    FONT,
                    colours.muted,
                );
                let mut job = LayoutJob::default();
                for (piece, colour) in coloured(line, format, colours) {
                    job.append(piece, 0.0, TextFormat::simple(FONT, colour));
                }
                let galley = painter.layout_job(job);
                painter.galley(
                    rect.left_center() + vec2(gutter + 2.0 * letter, -galley.size().y / 2.0),
                    galley,
                    colours.text,
                );
            }
        });
}

fn coloured<'line>(
    line: &'line str,
    format: Format,
    colours: &Palette,
) -> Vec<(&'line str, Color32)> {
    // The two formats that we write are so regular that splitting at spaces and quotes is enough.
    let word_end = |text: &str| text.find(' ').map_or(text.len(), |space| space + 1);
    match format {
        Format::Text => {
            let (position, rest) = line.split_at(word_end(line));
            let (kind, text) = rest.split_at(word_end(rest));
            vec![
                (position, colours.muted),
                (kind, colours.accent),
                (text, colours.text),
            ]
        }
        Format::Fxml if line.starts_with("<?") => vec![(line, colours.muted)],
        Format::Fxml => {
            let tag = line.trim_start();
            let (tag, attributes) = line.split_at(line.len() - tag.len() + word_end(tag));
            let pieces = attributes
                .split_inclusive('"')
                .zip([colours.muted, colours.warning].into_iter().cycle());
            std::iter::once((tag, colours.accent))
                .chain(pieces)
                .collect()
        }
    }
}
