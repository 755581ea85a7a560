//! The colours of both themes.

use egui::Color32;
use pentacade::ui::theme;

use crate::colour_vision::{LEAST_DISTANCE, assert_distinct, distance};

#[test]
fn every_text_colour_meets_wcag_aa_on_every_ground() {
    let luminance = |colour: Color32| {
        let linear = egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    let contrast = |a, b| f32::max(luminance(a) / luminance(b), luminance(b) / luminance(a));
    for palette in [&theme::DARK, &theme::LIGHT] {
        let signals = [
            palette.accent,
            palette.success,
            palette.warning,
            palette.danger,
        ];
        for ground in [
            palette.background,
            palette.surface,
            palette.raised,
            palette.hover,
            palette.sunken,
            palette.selected,
        ] {
            for text in signals.into_iter().chain([palette.text, palette.muted]) {
                assert!(contrast(text, ground) >= 4.5, "{text:?} on {ground:?}");
            }
        }
        for fill in signals.into_iter().chain(palette.series) {
            assert!(contrast(palette.on_accent, fill) >= 4.5, "on {fill:?}");
        }
    }
}

#[test]
fn colours_that_mean_something_stay_apart_for_the_colour_blind() {
    for palette in [&theme::DARK, &theme::LIGHT] {
        assert_distinct(&[
            palette.accent,
            palette.success,
            palette.warning,
            palette.danger,
        ]);
        assert_distinct(&[palette.accent, palette.outline]);
        palette.series.windows(2).for_each(assert_distinct);
    }
}

#[test]
fn the_simulation_confuses_what_the_colour_blind_do() {
    let [red, green, blue] = [0xD04030, 0x608020, 0x4060E0].map(theme::rgb);
    assert!(distance(red, green) < LEAST_DISTANCE);
    assert_distinct(&[red, blue]);
}
