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

mod font;
mod page;
mod style;

use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, TextStr};

use font::Font;
pub(crate) use font::face;
pub use page::Page;
pub use style::{Align, BLACK, Colour, GREY, Rect, Stroke, TextStyle, WHITE, Weight};

const A4: (f32, f32) = (595.28, 841.89);
const LETTER_LENGTH: f32 = 792.0;
const MARGIN: f32 = 40.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Orientation {
    Portrait,
    Landscape,
}

impl Orientation {
    /// The way round that shows something of this shape largest.
    pub fn for_shape(width: f32, height: f32) -> Self {
        // Under a heading, portrait is the larger for anything close to a square.
        if width > height * 1.15 {
            Self::Landscape
        } else {
            Self::Portrait
        }
    }

    /// The page's width and height.
    fn size(self) -> (f32, f32) {
        match self {
            Self::Portrait => A4,
            Self::Landscape => (A4.1, A4.0),
        }
    }

    /// Letter is shorter than A4, and a printer may take the difference from either end.
    fn printable_area(self) -> Rect {
        let long_margin = A4.1 - LETTER_LENGTH + MARGIN / 2.0;
        let (x, y) = match self {
            Self::Portrait => (MARGIN, long_margin),
            Self::Landscape => (long_margin, MARGIN),
        };
        let (width, height) = self.size();
        Rect::new(x, y, width - 2.0 * x, height - 2.0 * y)
    }
}

/// A PDF file in the making.
pub struct Document {
    title: String,
    file: Writer,
    fonts: [Font; 2],
    sheets: Vec<Sheet>,
}

/// What has been drawn on one page.
struct Sheet {
    orientation: Orientation,
    content: Content,
    images: Vec<Ref>,
}

/// The file, and the numbering of its objects.
struct Writer {
    pdf: Pdf,
    next_id: Ref,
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

impl Sheet {
    fn write(self, file: &mut Writer, page_tree: Ref, fonts: &[(Name, Ref)]) -> Ref {
        let content = file.stream(&self.content.finish());
        let (width, height) = self.orientation.size();
        let [id] = file.new_ids();
        let mut page = file.pdf.page(id);
        page.parent(page_tree)
            .media_box(pdf_writer::Rect::new(0.0, 0.0, width, height))
            .contents(content);
        let mut resources = page.resources();
        resources.fonts().pairs(fonts.iter().copied());
        let mut images = resources.x_objects();
        for image in self.images {
            images.pair(Name(image_name(image).as_bytes()), image);
        }
        images.finish();
        id
    }
}

impl Writer {
    fn new_ids<const COUNT: usize>(&mut self) -> [Ref; COUNT] {
        std::array::from_fn(|_| self.next_id.bump())
    }

    fn stream(&mut self, bytes: &[u8]) -> Ref {
        let [id] = self.new_ids();
        self.pdf
            .stream(id, &deflate(bytes))
            .filter(Filter::FlateDecode);
        id
    }
}

fn image_name(image: Ref) -> String {
    format!("Image{}", image.get())
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 4)
}
