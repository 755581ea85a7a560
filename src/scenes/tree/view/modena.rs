//! Paints a tree as JavaFX's default style does. These colours are JavaFX's, not our theme's.

use std::sync::LazyLock;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{
    Align2, Color32, Context, FontData, FontFamily, FontId, Painter, Pos2, Rect, Stroke,
    StrokeKind, vec2,
};
use rules::tree::font::{Font, FontFile};
use rules::tree::layout::{self, Bounds};
use rules::tree::{Kind, Node, Tree};

use crate::platform::{embedded, fonts};
use crate::ui::paint;
use crate::ui::theme::{self, rgb};

pub const BACKGROUND: Color32 = rgb(0xF4F4F4);
pub const FOCUS: Color32 = rgb(0x0083BD);
pub const PROMPT: Color32 = rgb(0xA0A0A0);
pub const TEXT: Color32 = rgb(0x333333);
const BORDER: Color32 = rgb(0xB5B5B5);

const FAMILY: &str = "JavaFX";
/// Only this much of a text is drawn: more never fits on screen at a readable size.
const LONGEST_DRAWN: usize = 2000;

/// The font that JavaFX would use on this computer, or ours if that cannot be found.
static FONT_BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let system = fonts::system_default().filter(|bytes| FontFile::new(bytes, 1.0).is_some());
    system.unwrap_or_else(|| {
        embedded::asset("fonts/Inter-Regular.ttf")
            .expect("the font is built in")
            .to_vec()
    })
});

pub static FONT: LazyLock<FontFile> = LazyLock::new(|| {
    let size = if cfg!(windows) { 12.0 } else { 13.0 };
    FontFile::new(&FONT_BYTES, size).expect("the bytes were checked")
});

/// Maps JavaFX's pixels to the screen.
#[derive(Debug, Clone, Copy)]
pub struct Placement {
    pub origin: Pos2,
    pub zoom: f32,
}

impl Placement {
    pub fn rect(self, bounds: Bounds) -> Rect {
        let scaled = |[x, y]: layout::Pair| vec2(x as f32, y as f32) * self.zoom;
        Rect::from_min_size(self.origin + scaled(bounds.origin), scaled(bounds.size))
    }
}

/// Paints the controls that fall within the painter's clip. Boxes themselves are invisible.
pub fn paint_controls(painter: &Painter, tree: &Tree, bounds: &[Bounds], placement: Placement) {
    let family = font_family(painter.ctx());
    for (node, &bounds) in tree.nodes().iter().zip(bounds) {
        let rect = placement.rect(bounds);
        if node.kind.is_control() && painter.clip_rect().intersects(rect) {
            paint_body(painter, node.kind, rect, placement.zoom);
            paint_text(painter, node, bounds, placement, &family);
        }
    }
}

pub fn paint_body(painter: &Painter, kind: Kind, rect: Rect, zoom: f32) {
    let (radius, border) = (3.0 * zoom, Stroke::new(zoom.max(0.6), BORDER));
    match kind {
        Kind::Button => {
            painter.rect(rect, radius, rgb(0xF3F3F3), border, StrokeKind::Inside);
            paint::vertical_gradient(
                painter,
                rect.shrink(1.5 * zoom),
                rgb(0xEFEFEF),
                rgb(0xD9D9D9),
            );
        }
        Kind::TextArea => {
            _ = painter.rect(rect, radius, Color32::WHITE, border, StrokeKind::Inside)
        }
        _ => {}
    }
}

fn paint_text(
    painter: &Painter,
    node: &Node,
    bounds: Bounds,
    placement: Placement,
    family: &FontFamily,
) {
    let font = &*FONT;
    let [left, top] = layout::padding(node.kind, font);
    let room = bounds.size[layout::ACROSS] as f64 - 2.0 * left;
    let text = &node.text[..node.text.floor_char_boundary(LONGEST_DRAWN)];
    let (text, colour) = match node.kind {
        Kind::TextArea => (text.to_owned(), PROMPT),
        _ => (layout::fitted(text, room, font), TEXT),
    };
    let size = font.size() as f32 * placement.zoom;
    // Our own font has fallbacks, for the scripts that JavaFX's lacks.
    let font_id = if font.covers(&text) {
        FontId::new(size, family.clone())
    } else {
        theme::regular(size)
    };
    let rect = placement.rect(bounds);
    let painter = painter.with_clip_rect(rect);
    let start = rect.min + vec2(left as f32, top as f32) * placement.zoom;
    if node.kind == Kind::TextArea {
        painter.galley(
            start,
            painter.layout(text, font_id, colour, room.max(0.0) as f32 * placement.zoom),
            colour,
        );
        return;
    }
    // Each piece starts at JavaFX's tab stop, which is not egui's.
    let mut pen = if node.kind == Kind::Button {
        ((room - font.width(&text)) / 2.0).max(0.0)
    } else {
        0.0
    };
    for piece in text.split('\t') {
        painter.text(
            start + vec2(pen as f32 * placement.zoom, 0.0),
            Align2::LEFT_TOP,
            piece,
            font_id.clone(),
            colour,
        );
        pen = font.pen_after(pen + font.width(piece), '\t');
    }
}

/// egui takes a frame to load a font, and ours stands in until then.
fn font_family(ctx: &Context) -> FontFamily {
    let family = FontFamily::Name(FAMILY.into());
    if ctx.fonts(|fonts| fonts.definitions().families.contains_key(&family)) {
        return family;
    }
    let families = vec![InsertFontFamily {
        family,
        priority: FontPriority::Highest,
    }];
    ctx.add_font(FontInsert::new(
        FAMILY,
        FontData::from_static(&FONT_BYTES),
        families,
    ));
    ctx.request_repaint();
    FontFamily::Proportional
}
