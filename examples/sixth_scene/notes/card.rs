use egui::{Align2, Painter, Rect};
use pentacade::ui::{icon, theme};
use rules::profile::Profile;

use super::model::NotesRecord;

pub fn paint(painter: &Painter, rect: Rect) {
    let font = theme::regular(rect.height() / 2.0);
    painter.rect_filled(rect, 0, theme::DARK.selected);
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        icon::NOTE_PENCIL,
        font,
        theme::DARK.accent,
    );
}

pub fn best(profile: &Profile) -> Option<String> {
    let saves = profile.record::<NotesRecord>().saves;
    (saves > 0).then(|| rules::text::count(saves, "save"))
}
