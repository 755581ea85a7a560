//! Printable A4 pages. Lengths are in points (1/72 inch), from the page's top left corner.
//!
//! ```
//! use rules::pdf::{BLACK, Document, Orientation, Stroke, TextStyle};
//!
//! let mut document = Document::new("A square");
//! let mut page = document.page(Orientation::Portrait);
//! let square = page.heading("A square", "Cut along the line").fit(1.0, 1.0);
//! page.outline(square, 0.0, Stroke::square(1.0, BLACK));
//! page.text_in(square, "Hello", TextStyle::new(24.0).bold().centred());
//! assert!(document.finish().starts_with(b"%PDF"));
//! ```

pub mod book;
mod document;
mod font;
mod page;
mod paper;
mod sheet;
mod style;
mod writer;

pub use document::Document;
pub use font::Weight;
pub(crate) use font::face;
pub use page::Page;
pub use paper::Orientation;
pub use style::{Align, BLACK, Colour, GREY, Rect, Stroke, TextStyle, WHITE};
