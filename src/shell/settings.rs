//! The Settings dialog.

use egui::{Align, Context, Layout, Slider, Ui};

use crate::app::{MoveHome, Settings};
use crate::ui::dialogs::{self, Shown};
use crate::ui::{Command, icon, widgets};

const UI_SCALES: [(f32, &str); 6] = [
    (0.85, "85%"),
    (1.0, "100%"),
    (1.15, "115%"),
    (1.3, "130%"),
    (1.5, "150%"),
    (2.0, "200%"),
];

pub(super) fn show(
    ctx: &Context,
    settings: &mut Settings,
    moving: &mut Option<MoveHome>,
) -> Shown<bool> {
    dialogs::modal(ctx, "Settings", 400.0, |ui| {
        dialogs::scrolling(ui, |ui| {
            widgets::section(ui, "Sound");
            volume(ui, "Master volume", &mut settings.master_volume);
            volume(ui, "Effects", &mut settings.effects_volume);
            volume(ui, "Music", &mut settings.music_volume);
            let mut muted = settings.muted || settings.muted_for_now;
            if widgets::switch(ui, &mut muted, "Mute").changed() {
                (settings.muted, settings.muted_for_now) = (muted, false);
            }

            widgets::section(ui, "Display");
            widgets::switch(ui, &mut settings.full_screen, "Full screen");
            widgets::switch(ui, &mut settings.light_theme, "Light theme");
            widgets::switch(
                ui,
                &mut settings.reduced_motion,
                "Reduce motion and flashing",
            );

            widgets::section(ui, "UI scale");
            widgets::segmented(ui, &mut settings.ui_scale, &UI_SCALES);
            ui.small("The interface grows only as far as the window has room.");

            widgets::section(ui, "Players, levels and drafts, as one file");
            widgets::row(ui, 2, |cells| {
                let export = Command::new("Export…", icon::EXPORT).button(&mut cells[0], true);
                let import =
                    Command::new("Import…", icon::DOWNLOAD_SIMPLE).button(&mut cells[1], true);
                *moving = (export.then_some(MoveHome::AskToExport))
                    .or(import.then_some(MoveHome::AskToImport));
            });
        });
        dialogs::close_button(ui, "Done")
    })
}

fn volume(ui: &mut Ui, name: &str, value: &mut f32) {
    ui.horizontal(|ui| {
        ui.label(name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_sized(
                [42.0, 20.0],
                egui::Label::new(egui::RichText::new(format!("{:.0}%", *value * 100.0)).weak()),
            );
            ui.spacing_mut().slider_width = (ui.available_width() - 12.0).clamp(40.0, 190.0);
            let slider = Slider::new(value, 0.0..=1.0)
                .step_by(0.05)
                .show_value(false);
            widgets::slider(ui, name, slider);
        });
    });
}
