//! The board, its panels and its dialogs.

mod board;
mod bottom_panel;
mod code_dialog;
mod deal_form;
pub mod help;
mod input;
mod listing;
mod menu_bar;
mod model;
mod records;
mod replay;
mod result;
mod result_list;
pub mod screen;
mod side_panels;
mod splits;
pub mod tiles;
