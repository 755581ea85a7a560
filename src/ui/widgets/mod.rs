//! Small widgets in the theme's style.

mod buttons;
mod colour;
mod feedback;
mod inputs;
mod layout;
mod problems;
mod tone;

pub use buttons::{button, danger_button, focus_ring, icon_button, list_row, primary_button};
pub use colour::colour_button;
pub use feedback::{empty_state, icon_and_text, notice, task_progress};
pub use inputs::{
    all_named, named, parse_number, segmented, slider, submitted, switch, text_field,
};
pub use layout::{caption, card, fact, follow_focus, row, scroll_by_page_keys, section, stat};
pub use problems::problem_notice;
pub use tone::Tone;
