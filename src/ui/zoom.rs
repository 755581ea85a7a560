//! The keys, buttons and menu items that zoom a board.

use egui::{Context, Key, Modifiers, Ui};

use super::command::Command;
use super::icon;

const IN: Command = Command::new("Zoom in", icon::MAGNIFYING_GLASS_PLUS)
    .key(Key::Plus)
    .or(Modifiers::NONE, Key::Equals);
const OUT: Command = Command::new("Zoom out", icon::MAGNIFYING_GLASS_MINUS)
    .key(Key::Minus)
    .or(Modifiers::COMMAND, Key::Minus);
const FIT: Command = Command::new("Zoom to fit", icon::FRAME_CORNERS).ctrl(Key::Num0);
const IN_WITH_CTRL: Command = IN.ctrl(Key::Plus).or(Modifiers::COMMAND, Key::Equals);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zoom {
    In,
    Out,
    Fit,
}

/// Takes one press of a zoom key. Ask with `while`, as a frame may hold several.
pub fn pressed(ctx: &Context) -> Option<Zoom> {
    let keys = [
        (IN, Zoom::In),
        (IN_WITH_CTRL, Zoom::In),
        (OUT, Zoom::Out),
        (FIT, Zoom::Fit),
    ];
    keys.into_iter()
        .find_map(|(command, zoom)| command.pressed(ctx).then_some(zoom))
}

/// For a row that is laid out from the right. `applies` says which would change anything.
pub fn buttons(ui: &mut Ui, applies: impl Fn(Zoom) -> bool) -> Option<Zoom> {
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
    let chosen = [(FIT, Zoom::Fit), (IN, Zoom::In), (OUT, Zoom::Out)]
        .map(|(command, zoom)| command.icon_button(ui, applies(zoom)).then_some(zoom));
    ui.spacing_mut().item_spacing.x = gap;
    ui.add_space(gap);
    chosen.into_iter().flatten().next()
}

pub fn menu_items(ui: &mut Ui) -> Option<Zoom> {
    let chosen = [(IN, Zoom::In), (OUT, Zoom::Out), (FIT, Zoom::Fit)]
        .map(|(command, zoom)| command.menu_item(ui, true).then_some(zoom));
    chosen.into_iter().flatten().next()
}
