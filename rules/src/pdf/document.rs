//! A whole file: its pages, fonts and title.

use pdf_writer::{Content, Pdf, Ref, TextStr};

use super::font::{self, Font, Weight};
use super::page::Page;
use super::paper::Orientation;
use super::sheet::Sheet;
use super::writer::Writer;

/// A PDF file in the making.
pub struct Document {
    title: String,
    file: Writer,
    fonts: [Font; 2],
    sheets: Vec<Sheet>,
}

impl Document {
    /// `title` is what a viewer shows in its title bar.
    pub fn new(title: &str) -> Self {
        Self {
            title: font::one_line(title),
            file: Writer {
                pdf: Pdf::new(),
                next_id: Ref::new(1),
            },
            fonts: [Weight::Regular, Weight::Bold].map(Font::new),
            sheets: Vec::new(),
        }
    }

    /// Adds a blank page to draw on.
    pub fn page(&mut self, orientation: Orientation) -> Page<'_> {
        let mut content = Content::new();
        // PDF measures up from the bottom of the page; this turns it over.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, orientation.size().1]);
        let index = self.sheets.len();
        self.sheets.push(Sheet {
            orientation,
            content,
            images: Vec::new(),
        });
        Page::new(&mut self.sheets[index], &mut self.fonts, &mut self.file)
    }

    /// The file's bytes.
    pub fn finish(self) -> Vec<u8> {
        let mut file = self.file;
        let fonts: Vec<_> = (self.fonts.iter())
            .filter(|font| font.is_used())
            .map(|font| (font.name(), font.embed(&mut file)))
            .collect();
        let [catalog, page_tree, info] = file.new_ids();
        let pages: Vec<_> = (self.sheets.into_iter())
            .map(|sheet| sheet.write(&mut file, page_tree, &fonts))
            .collect();

        let mut pdf = file.pdf;
        pdf.catalog(catalog).pages(page_tree);
        pdf.pages(page_tree).count(pages.len() as i32).kids(pages);
        pdf.document_info(info)
            .title(TextStr(&self.title))
            .creator(TextStr("Pentacade"));
        pdf.finish()
    }
}
