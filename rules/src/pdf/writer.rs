//! The objects of a PDF file.

use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref};

use super::paper::Orientation;

/// What has been drawn on one page.
pub struct Sheet {
    pub orientation: Orientation,
    pub content: Content,
    pub images: Vec<Ref>,
}

/// The file, and the numbering of its objects.
pub struct Writer {
    pub pdf: Pdf,
    pub next_id: Ref,
}

impl Sheet {
    pub fn write(self, file: &mut Writer, page_tree: Ref, fonts: &[(Name, Ref)]) -> Ref {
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
    pub fn new_ids<const COUNT: usize>(&mut self) -> [Ref; COUNT] {
        std::array::from_fn(|_| self.next_id.bump())
    }

    pub fn stream(&mut self, bytes: &[u8]) -> Ref {
        let [id] = self.new_ids();
        self.pdf
            .stream(id, &deflate(bytes))
            .filter(Filter::FlateDecode);
        id
    }
}

pub fn image_name(image: Ref) -> String {
    format!("Image{}", image.get())
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 4)
}
