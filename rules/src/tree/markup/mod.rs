//! An FXML file, kept whole: a syntax tree that holds every byte, and the edits that it bears.

pub mod controller;
pub mod document;
pub mod manner;
pub mod syntax;
pub mod values;
pub mod vocabulary;
pub mod warnings;
pub mod xml;
