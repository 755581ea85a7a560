//! The board, its panels and its dialogs.

mod board;
mod bottom_panel;
mod code_dialog;
mod deal_form;
pub mod help;
mod input;
mod menu_bar;
mod model;
mod records;
mod replay;
mod result;
pub mod screen;
mod side_panels;
pub mod tiles;
