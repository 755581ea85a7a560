//! Small widgets in the house style.

mod buttons;
mod feedback;
mod inputs;
mod layout;

pub use buttons::{
    button, danger_button, focus_ring, icon_button, list_row, primary_button, recent_files_menu,
};
pub(super) use feedback::icon_and_text;
pub use feedback::{Tone, empty_state, notice, task_progress};
pub use inputs::{parse_number, segmented, slider, submitted, switch, text_field};
pub(super) use layout::follow_focus;
pub use layout::{caption, card, fact, row, scroll_by_page_keys, section, stat};
