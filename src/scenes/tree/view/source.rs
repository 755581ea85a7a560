//! The text file, the FXML and its controller, as they would be written.

use egui::text::LayoutJob;
use egui::{
    Align2, Color32, FontId, Frame, Margin, Rect, ScrollArea, Sense, Stroke, TextFormat, Ui,
    WidgetInfo, WidgetType, vec2,
};
use rules::document::Content;
use rules::tree::fxml;
use rules::tree::listing::{Line, Listing};

use super::cached::Cached;
use super::context::ViewContext;
use crate::app::Document;
use crate::scenes::tree::action::{Action, Tab, ViewRequest};
use crate::scenes::tree::state::Workspace;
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
    listing: Cached<(u64, bool, Tab), Result<Page, String>>,
    copy_wanted: bool,
}

struct Page {
    listing: Listing,
    longest: usize,
    remark: Option<String>,
}

impl Page {
    fn new(workspace: &Workspace, tab: Tab) -> Result<Self, String> {
        let (tree, saved, mut remark) = (workspace.editor.tree(), &workspace.saved, None);
        let listing = match (tab, tree.fxml()) {
            (Tab::Controller, Some(document)) => {
                Listing::of_text(rules::tree::controller(document, &workspace.name().title))
            }
            (Tab::Text, Some(_)) => {
                let kept = tree
                    .to_plain("".as_ref())
                    .map_err(|problems| problems[0].cause.clone())?;
                let lost = rules::text::count(kept.notes.len(), "thing");
                remark = Some(format!(
                    "A .txt file would leave out or change {lost}. Save As lists them."
                ));
                Listing::of_text(kept.content.write())
            }
            (Tab::Text, None) => Listing::of_tree(tree, saved),
            _ => {
                fxml::check(tree).map_err(|cause| cause.to_string())?;
                let exported = tree.to_fxml().map_err(|cause| cause.to_string())?;
                Listing::of_tree(
                    &exported,
                    &saved.to_fxml().unwrap_or_else(|_| exported.clone()),
                )
            }
        };
        let longest = listing.lines.iter().map(|line| line.bytes.len()).max();
        let longest = longest.unwrap_or(0).min(LONGEST_DRAWN);
        Ok(Self {
            listing,
            longest,
            remark,
        })
    }
}

impl Source {
    pub fn copy_button(&mut self, ui: &mut Ui) {
        self.copy_wanted = COPY_ALL.icon_button(ui, true);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, tab: Tab) {
        let colours = theme::palette(ui.ctx());
        let key = (view.workspace.revision(), view.editor.is_saved(), tab);
        let listing = self.listing.get(key, || Page::new(view.workspace, tab));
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
            Ok(page) => {
                if self.copy_wanted {
                    ui.ctx().copy_text(page.listing.text.clone());
                }
                if let Some(remark) = &page.remark {
                    widgets::notice(ui, Tone::Warning, remark);
                }
                lines(ui, view, page, tab);
            }
            Err(unwritable) => widgets::notice(
                ui,
                Tone::Warning,
                format!("This tree cannot be exported: {unwritable}."),
            ),
        });
    }
}

fn lines(
    ui: &mut Ui,
    view: &mut ViewContext,
    Page {
        listing, longest, ..
    }: &Page,
    tab: Tab,
) {
    let colours = theme::palette(ui.ctx());
    let letter = ui.fonts_mut(|fonts| fonts.glyph_width(&FONT, '0'));
    let gutter = letter * (listing.lines.len().to_string().len() + 1) as f32;
    let cursor = Some(view.editor.cursor());
    ScrollArea::both()
        .id_salt(tab as u8)
        .auto_shrink(false)
        .animated(false)
        .show_viewport(ui, |ui, viewport| {
            let width = (gutter + letter * (longest + 4) as f32).max(viewport.width());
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
                && let Some(line) = listing.lines.iter().position(|line| line.node == cursor)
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
            for (
                number,
                Line {
                    bytes,
                    node,
                    is_changed,
                },
            ) in visible.take((viewport.height() / LINE_HEIGHT) as usize + 2)
            {
                let (rect, line) = (rect_of(number), &listing.text[bytes.clone()]);
                let line = &line[..line.floor_char_boundary(LONGEST_DRAWN)];
                let response = ui.interact(rect, ui.id().with(number), Sense::CLICK);
                response.widget_info(|| {
                    WidgetInfo::labeled(WidgetType::Label, true, line.trim_start())
                });
                if let Some(node) = node.filter(|_| response.clicked()) {
                    view.actions
                        .push(Action::Select(view.editor.tree().nodes()[node].key));
                }
                let painter = ui.painter();
                if node.is_some_and(|node| view.editor.selection().binary_search(&node).is_ok()) {
                    painter.rect_filled(rect, 0, colours.selected);
                }
                if *is_changed {
                    let left = rect.left() + gutter + 0.6 * letter;
                    painter.rect_filled(
                        Rect::from_x_y_ranges(left..=left + 4.0, rect.y_range()),
                        0,
                        colours.success,
                    );
                }
                painter.text(
                    rect.left_center() + vec2(gutter, 0.0),
                    Align2::RIGHT_CENTER,
                    number + 1,
                    FONT,
                    colours.muted,
                );
                let mut job = LayoutJob::default();
                for (piece, colour) in coloured(line, tab, colours) {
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

fn coloured<'line>(line: &'line str, tab: Tab, colours: &Palette) -> Vec<(&'line str, Color32)> {
    // Splitting at spaces and quotes is right for nearly every line, and a wrong colour does no harm.
    let word_end = |text: &str| text.find(' ').map_or(text.len(), |space| space + 1);
    match tab {
        Tab::Controller => {
            const KEYWORDS: [&str; 7] = [
                "package", "import", "public", "class", "extends", "private", "void",
            ];
            let colour = |word: &str| match word.trim() {
                "@FXML" => colours.warning,
                word if KEYWORDS.contains(&word) => colours.accent,
                _ => colours.text,
            };
            line.split_inclusive(' ')
                .map(|word| (word, colour(word)))
                .collect()
        }
        Tab::Text => {
            let (position, rest) = line.split_at(word_end(line));
            let (kind, text) = rest.split_at(word_end(rest));
            vec![
                (position, colours.muted),
                (kind, colours.accent),
                (text, colours.text),
            ]
        }
        _ if ["<?", "<!"]
            .iter()
            .any(|start| line.trim_start().starts_with(start)) =>
        {
            vec![(line, colours.muted)]
        }
        _ => {
            let tag = line.trim_start();
            let (tag, attributes) = line.split_at(
                line.len() - tag.len()
                    + if tag.starts_with('<') {
                        word_end(tag)
                    } else {
                        0
                    },
            );
            let pieces = attributes
                .split_inclusive('"')
                .zip([colours.muted, colours.warning].into_iter().cycle());
            std::iter::once((tag, colours.accent))
                .chain(pieces)
                .collect()
        }
    }
}
