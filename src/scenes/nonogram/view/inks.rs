//! Choosing an ink, and in the editor changing the palette.

use egui::{Align2, Key, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use rules::nonogram::{Drawing, EMPTY, Ink, MAX_INKS, Palette, contrasting, ink_digit};

use super::board::{colour32, draw_symbol};
use super::outbox::Outbox;
use crate::scenes::nonogram::action::Edit;
use crate::scenes::nonogram::commands::{ADD_INK, REMOVE_INK};
use crate::ui::theme::{self, CONTROL_HEIGHT, RADIUS};
use crate::ui::{Command, keys, widgets};

/// A swatch for each of `inks`. Returns the one that a click or a number key has chosen.
pub fn swatches(ui: &mut Ui, palette: &Palette, inks: &[Ink], chosen: Option<Ink>) -> Option<Ink> {
    let mut choice = by_key(ui, inks, chosen);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(6.0);
        for &ink in inks {
            let (rect, response) =
                ui.allocate_exact_size(Vec2::splat(CONTROL_HEIGHT), Sense::click());
            let (name, is_chosen) = (format!("Ink {}", ink_digit(ink)), chosen == Some(ink));
            response.widget_info(|| {
                WidgetInfo::selected(WidgetType::RadioButton, true, is_chosen, &name)
            });
            let (painter, colours) = (ui.painter(), theme::palette(ui.ctx()));
            let mark = colour32(contrasting(palette.colour(ink)));
            let (inset, edge) = match is_chosen {
                true => (4.0, Stroke::new(2.0, colours.accent)),
                false => (0.0, Stroke::new(1.0, colours.outline)),
            };
            painter.rect_filled(
                rect.shrink(inset),
                RADIUS - 2,
                colour32(palette.colour(ink)),
            );
            painter.rect_stroke(rect, RADIUS, edge, StrokeKind::Inside);
            draw_symbol(
                painter,
                ink,
                Rect::from_center_size(rect.center() - vec2(5.0, 0.0), Vec2::splat(9.0)),
                mark,
            );
            painter.text(
                rect.center() + vec2(6.0, 0.0),
                Align2::CENTER_CENTER,
                ink_digit(ink),
                theme::semibold(12.0),
                mark,
            );
            widgets::focus_ring(ui, &response, RADIUS);
            if response.on_hover_text(palette.name(ink)).clicked() {
                choice = Some(ink);
            }
        }
    });
    choice
}

/// 1 to 9 choose those inks, and 0 steps through the rest.
fn by_key(ui: &Ui, inks: &[Ink], chosen: Option<Ink>) -> Option<Ink> {
    let is_pressed = |key| Command::new("", "").key(key).pressed(ui.ctx());
    let (first, mut rest) = (
        inks.iter().copied().take_while(|&ink| ink <= 9),
        inks.iter().copied().filter(|&ink| ink > 9),
    );
    match is_pressed(Key::Num0) {
        true => rest.clone().find(|&ink| Some(ink) > chosen).or(rest.next()),
        false => first
            .into_iter()
            .find(|&ink| is_pressed(keys::DIGITS[usize::from(ink) - 1])),
    }
}

pub fn edit(ui: &mut Ui, drawing: &Drawing, chosen: Ink, out: &mut Outbox) {
    let palette = &drawing.palette;
    if palette.is_plain() {
        ui.vertical_centered_justified(|ui| out.send_if(ADD_INK.button(ui, true), Edit::AddInk));
        return;
    }
    let all = Vec::from_iter(1..=palette.count());
    out.0
        .extend(swatches(ui, palette, &all, Some(chosen)).map(|ink| Edit::ChooseInk(ink).into()));
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size = vec2(28.0, 22.0);
        ui.spacing_mut().item_spacing.x = 5.0;
        for (ink, name) in [(chosen, "Ink"), (EMPTY, "Paper")] {
            ui.weak(name);
            let mut colour = palette.colour(ink);
            let is_changed = widgets::colour_button(ui, &mut colour, name);
            out.send_if(is_changed, Edit::Recolour(ink, colour));
        }
        out.send_if(ADD_INK.icon_button(ui, all.len() < MAX_INKS), Edit::AddInk);
        out.send_if(REMOVE_INK.icon_button(ui, all.len() > 1), Edit::RemoveInk);
    });
    let mut is_plain = drawing.is_plain;
    let switch = widgets::switch(ui, &mut is_plain, "Plain clues");
    let switch = switch
        .on_hover_text("The puzzle is black and white, and takes on these colours once solved.");
    out.send_if(switch.changed(), Edit::SetPlain(is_plain));
}
