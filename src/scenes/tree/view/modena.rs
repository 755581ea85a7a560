//! The colours and the fonts of JavaFX's default style. They are JavaFX's, not our theme's.

use std::sync::LazyLock;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Color32, Context, FontData, FontFamily, Pos2, Rect, vec2};
use rules::tree::font::{FontFile, Fonts};
use rules::tree::layout::{self, Bounds};

use crate::platform::{embedded, fonts};
use crate::ui::theme::rgb;

pub const BACKGROUND: Color32 = rgb(0xF4F4F4);
pub const FOCUS: Color32 = rgb(0x0083BD);
pub const PROMPT: Color32 = rgb(0xA0A0A0);
pub const TEXT: Color32 = rgb(0x333333);
pub const BORDER: Color32 = rgb(0xB5B5B5);

/// The regular and the bold font that JavaFX would use on this computer, or else ours.
static FONT_BYTES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    [
        (false, "fonts/Inter-Regular.ttf"),
        (true, "fonts/Inter-SemiBold.ttf"),
    ]
    .map(|(is_bold, ours)| {
        let system = fonts::system_default(is_bold).filter(|bytes| FontFile::new(bytes).is_some());
        system.unwrap_or_else(|| {
            embedded::asset(ours)
                .expect("the font is built in")
                .to_vec()
        })
    })
});

pub static FONTS: LazyLock<Fonts> = LazyLock::new(|| {
    let [regular, bold] = FONT_BYTES
        .each_ref()
        .map(|bytes| FontFile::new(bytes).expect("the bytes were checked"));
    let size = if cfg!(windows) { 12.0 } else { 13.0 };
    Fonts {
        regular,
        bold,
        size,
    }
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

/// egui takes a frame to load a font, and ours stands in until then.
pub fn font_family(ctx: &Context, is_bold: bool) -> FontFamily {
    let name = if is_bold { "JavaFX bold" } else { "JavaFX" };
    let family = FontFamily::Name(name.into());
    if ctx.fonts(|fonts| fonts.definitions().families.contains_key(&family)) {
        return family;
    }
    let families = vec![InsertFontFamily {
        family,
        priority: FontPriority::Highest,
    }];
    ctx.add_font(FontInsert::new(
        name,
        FontData::from_static(&FONT_BYTES[usize::from(is_bold)]),
        families,
    ));
    ctx.request_repaint();
    FontFamily::Proportional
}
