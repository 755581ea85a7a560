//! Colours named by purpose, fonts, and the style of egui's own widgets.

use bevy::prelude::*;
use egui::epaint::FontColorTransferFunction;
use egui::style::{HandleShape, ScrollStyle, Selection, WidgetVisuals};
use egui::{
    Color32, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle,
    Theme,
};

use super::context::UiContext;
use crate::platform::embedded;

pub const RADIUS: u8 = 7;
pub const CARD_RADIUS: u8 = 12;
/// The height of buttons and fields.
pub const CONTROL_HEIGHT: f32 = 30.0;

/// Every scene fits in this many points. A smaller window scales the interface down.
const SMALLEST_LAYOUT: Vec2 = Vec2::new(800.0, 600.0);
/// A window with a side below this is a phone's. Its layouts need this many points each way, and
/// are enlarged for fingers.
const PHONE_SIDE: f32 = 480.0;
const PHONE_LAYOUT: f32 = 338.0;
const PHONE_ZOOM: f32 = 1.2;
/// A window larger than this scales the interface up.
const LARGEST_LAYOUT: Vec2 = Vec2::new(1536.0, 864.0);

const SEMIBOLD: &str = "semibold";
const DISPLAY: &str = "display";
const FILLED_ICONS: &str = "filled icons";

pub(super) fn plugin(app: &mut App) {
    let ctx = app.world().resource::<UiContext>();
    ctx.set_fonts(fonts());
    ctx.style_mut_of(Theme::Dark, |style| apply(&DARK, style));
    ctx.style_mut_of(Theme::Light, |style| apply(&LIGHT, style));
    // Scenes use Ctrl and plus to zoom their boards.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
}

/// Every text colour reads at WCAG AA on every background.
/// `accent`, `success`, `warning` and `danger` stay apart for colour-blind players.
#[derive(Debug)]
pub struct Palette {
    /// Backgrounds, from the window's up to a hovered button's.
    pub background: Color32,
    pub surface: Color32,
    pub raised: Color32,
    pub hover: Color32,
    /// The background of fields and other recessed areas.
    pub sunken: Color32,
    /// The background of whatever is selected.
    pub selected: Color32,
    pub outline: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub success: Color32,
    pub warning: Color32,
    pub danger: Color32,
    /// Text on a fill of `accent`, `success`, `warning` or `danger`.
    pub on_accent: Color32,
    /// For plots and groups. Their order keeps neighbours apart for colour-blind players.
    pub series: [Color32; 6],
}

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub static DARK: Palette = Palette {
    background: rgb(0x0B1020),
    surface: rgb(0x141B31),
    raised: rgb(0x212B4A),
    hover: rgb(0x2C385E),
    sunken: rgb(0x0A0E1C),
    selected: rgb(0x143C58),
    outline: rgb(0x2E3A60),
    text: rgb(0xE9EEFB),
    muted: rgb(0xA3AFCE),
    accent: rgb(0x4CD3F5),
    success: rgb(0x3FFCC5),
    warning: rgb(0xFFC857),
    danger: rgb(0xFF8493),
    on_accent: rgb(0x06141F),
    series: [
        rgb(0x4CD3F5),
        rgb(0xFFB347),
        rgb(0xB198FF),
        rgb(0x3FFCC5),
        rgb(0xFF8493),
        rgb(0xF2E86D),
    ],
};

pub static LIGHT: Palette = Palette {
    background: rgb(0xE9EDF6),
    surface: rgb(0xFAFBFE),
    raised: rgb(0xE4EAF6),
    hover: rgb(0xD7E0F2),
    sunken: rgb(0xFFFFFF),
    selected: rgb(0xCDE8F8),
    outline: rgb(0xC0CAE0),
    text: rgb(0x141B31),
    muted: rgb(0x4B5778),
    accent: rgb(0x0060B0),
    success: rgb(0x005030),
    warning: rgb(0x8A5800),
    danger: rgb(0xA00951),
    on_accent: rgb(0xFFFFFF),
    series: [
        rgb(0x0072B2),
        rgb(0xB55400),
        rgb(0x713AE1),
        rgb(0x007C6D),
        rgb(0xCA3658),
        rgb(0x706600),
    ],
};

/// The colours of the theme in use.
pub fn palette(ctx: &egui::Context) -> &'static Palette {
    match ctx.theme() {
        Theme::Dark => &DARK,
        Theme::Light => &LIGHT,
    }
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn semibold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(SEMIBOLD.into()))
}

/// For titles and large figures.
pub fn display(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(DISPLAY.into()))
}

/// Draws the characters of [`super::icon`] solid, where other fonts draw them in outline.
pub fn filled_icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(FILLED_ICONS.into()))
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let ours = ["Inter-Regular", "Inter-SemiBold", "Exo2-Bold"].map(|name| {
        (
            name,
            embedded::asset(format!("fonts/{name}.ttf")).expect("the fonts are built in"),
        )
    });
    let icons = [
        ("icons", egui_phosphor::Variant::Regular.font_bytes()),
        (FILLED_ICONS, egui_phosphor::Variant::Fill.font_bytes()),
    ];
    for (name, bytes) in ours.into_iter().chain(icons) {
        fonts
            .font_data
            .insert(name.to_owned(), FontData::from_static(bytes).into());
    }
    // egui's own fonts stay behind ours, for emoji and symbols.
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, names) in [
        (FontFamily::Proportional, &["Inter-Regular", "icons"][..]),
        (
            FontFamily::Name(SEMIBOLD.into()),
            &["Inter-SemiBold", "icons"],
        ),
        (
            FontFamily::Name(DISPLAY.into()),
            &["Exo2-Bold", "Inter-SemiBold", "icons"],
        ),
        (
            FontFamily::Name(FILLED_ICONS.into()),
            &["Inter-SemiBold", FILLED_ICONS],
        ),
    ] {
        let names = names
            .iter()
            .map(ToString::to_string)
            .chain(fallbacks.clone());
        fonts.families.insert(family, names.collect());
    }
    fonts
}

fn apply(palette: &Palette, style: &mut egui::Style) {
    style.text_styles = [
        (TextStyle::Small, regular(12.0)),
        (TextStyle::Body, regular(14.0)),
        (TextStyle::Button, regular(14.0)),
        (TextStyle::Heading, display(20.0)),
        (TextStyle::Monospace, FontId::monospace(13.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;

    let spacing = &mut style.spacing;
    spacing.item_spacing = egui::vec2(8.0, 6.0);
    spacing.button_padding = egui::vec2(11.0, 5.0);
    spacing.interact_size = egui::vec2(CONTROL_HEIGHT, CONTROL_HEIGHT - 2.0);
    spacing.window_margin = Margin::same(12);
    spacing.menu_margin = Margin::same(7);
    spacing.icon_width = 18.0;
    spacing.icon_width_inner = 10.0;
    spacing.icon_spacing = 8.0;
    spacing.slider_width = 140.0;
    spacing.slider_rail_height = 5.0;
    spacing.tooltip_width = 320.0;
    spacing.combo_height = 340.0;
    spacing.scroll = ScrollStyle {
        bar_width: 8.0,
        floating_width: 4.0,
        floating_allocated_width: 0.0,
        ..ScrollStyle::thin()
    };

    // The fade at a scrolled edge turns grey when it is blended in linear light.
    spacing.scroll.fade.strength = 0.0;

    apply_colours(palette, &mut style.visuals);
}

fn apply_colours(palette: &Palette, visuals: &mut egui::Visuals) {
    let widget = |fill: Color32, edge: Color32| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, edge),
        corner_radius: RADIUS.into(),
        fg_stroke: Stroke::new(1.5, palette.text),
        expansion: 0.0,
    };
    visuals.widgets.noninteractive = widget(palette.surface, palette.outline);
    visuals.widgets.inactive = WidgetVisuals {
        bg_fill: palette.hover,
        ..widget(palette.raised, palette.outline)
    };
    visuals.widgets.hovered = widget(
        palette.hover,
        palette.outline.lerp_to_gamma(palette.accent, 0.5),
    );
    // egui also draws the widget that has the keyboard this way.
    visuals.widgets.active = widget(palette.selected, palette.accent);
    visuals.widgets.open = widget(palette.hover, palette.outline);
    visuals.selection = Selection {
        bg_fill: palette.selected.lerp_to_gamma(palette.accent, 0.12),
        stroke: Stroke::new(1.5, palette.text),
    };
    visuals.weak_text_color = Some(palette.muted);
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.danger;
    visuals.faint_bg_color = palette.surface.lerp_to_gamma(palette.raised, 0.5);
    visuals.extreme_bg_color = palette.sunken;
    visuals.code_bg_color = palette.sunken;
    visuals.panel_fill = palette.surface;
    visuals.window_fill = palette.surface;
    visuals.window_stroke = Stroke::new(1.0, palette.outline);
    visuals.window_corner_radius = CARD_RADIUS.into();
    visuals.menu_corner_radius = (RADIUS + 2).into();
    visuals.window_highlight_topmost = false;
    let shadow = Color32::from_black_alpha(if visuals.dark_mode { 140 } else { 60 });
    visuals.window_shadow = Shadow {
        offset: [0, 10],
        blur: 32,
        spread: 0,
        color: shadow,
    };
    visuals.popup_shadow = Shadow {
        offset: [0, 4],
        blur: 14,
        spread: 0,
        color: shadow,
    };
    visuals.text_cursor.stroke = Stroke::new(2.0, palette.accent);
    // A blinking cursor would keep a still scene redrawing.
    visuals.text_cursor.blink = false;
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
    visuals.disabled_alpha = 0.45;
    visuals.text_options.color_transfer_function =
        FontColorTransferFunction::TwoCoverageMinusCoverageSq;
}

/// How much to scale the interface in a window of this size.
pub fn zoom_factor(window: Vec2, chosen_scale: f32, fits_phone: bool) -> f32 {
    let is_phone = fits_phone && window.min_element() < PHONE_SIDE;
    let automatic = (window / LARGEST_LAYOUT).min_element().max(1.0);
    let smallest = match window.x < PHONE_SIDE && window.y > SMALLEST_LAYOUT.y {
        true => Vec2::new(SMALLEST_LAYOUT.y, SMALLEST_LAYOUT.x),
        false => SMALLEST_LAYOUT,
    };
    let most_that_fits = (window / smallest).min_element();
    // In steps, because each new scale makes egui draw its fonts again.
    let zoom = match is_phone {
        true => (window.min_element() / PHONE_LAYOUT).min(PHONE_ZOOM),
        false => (automatic * chosen_scale).min(most_that_fits),
    };
    (zoom.max(0.25) * 20.0 + 0.01).floor() / 20.0
}
