//! The objects of a PDF file.

use pdf_writer::{Filter, Pdf, Ref};

/// The file, and the numbering of its objects.
pub struct Writer {
    pub pdf: Pdf,
    pub next_id: Ref,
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

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 4)
}
