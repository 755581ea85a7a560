//! A page as the file holds it.

use pdf_writer::{Content, Finish, Name, Ref};

use super::paper::Orientation;
use super::writer::Writer;

/// What has been drawn on one page.
pub struct Sheet {
    pub orientation: Orientation,
    pub content: Content,
    pub images: Vec<Ref>,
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

pub fn image_name(image: Ref) -> String {
    format!("Image{}", image.get())
}
