//! A picture cut to the square that tiles show.

use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::size::Size;
use crate::job::Job;
use crate::picture::{self, PictureError};
use crate::problem::Problem;
use crate::progress::Progress;

const LARGEST_SIDE: u32 = 1200;
const THUMBNAIL_SIDE: u32 = 128;

/// The left, the top and the side of the piece for a cell, as shares of the square. An oblong board
/// shows a strip through its middle.
pub fn piece_of(size: Size, cell: usize) -> [f32; 3] {
    let (row, column) = size.place(cell);
    let side = 1.0 / size.width().max(size.height()) as f32;
    let offset = |place: usize, count: usize| 0.5 + (place as f32 - count as f32 / 2.0) * side;
    [
        offset(column, size.width()),
        offset(row, size.height()),
        side,
    ]
}

/// Three bytes a pixel, row by row.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Square {
    pub side: u32,
    pub rgb: Vec<u8>,
}

impl Square {
    fn middle_of(whole: &RgbImage, side: u32) -> Self {
        let rgb = match whole.dimensions() == (side, side) {
            true => whole.to_vec(),
            false => picture::cover(whole, side, side).into_raw(),
        };
        Self { side, rgb }
    }

    pub(super) fn into_image(self) -> Option<RgbImage> {
        RgbImage::from_raw(self.side, self.side, self.rgb)
    }
}

#[derive(Serialize, Deserialize)]
pub struct TilePicture {
    pub square: Square,
    pub thumbnail: Square,
    /// The square as a PNG file, if a copy was asked for.
    pub png: Option<Vec<u8>>,
}

/// Takes the middle square of a PNG or JPEG file.
#[derive(Serialize, Deserialize)]
pub struct CropPicture {
    pub file: Vec<u8>,
    pub wants_copy: bool,
}

impl CropPicture {
    fn crop(self) -> Result<TilePicture, PictureError> {
        let whole = picture::decode(&self.file)?;
        let side = whole.width().min(whole.height());
        let square = Square::middle_of(&whole, side.clamp(THUMBNAIL_SIDE, LARGEST_SIDE));
        let image = square.clone().into_image().unwrap_or_default();
        Ok(TilePicture {
            square,
            thumbnail: Square::middle_of(&image, THUMBNAIL_SIDE),
            png: (self.wants_copy.then(|| picture::encode_png(image))).transpose()?,
        })
    }
}

impl Job for CropPicture {
    type Reply = Result<TilePicture, Problem>;

    fn run(self, _: &Progress) -> Self::Reply {
        self.crop().map_err(|cause| Problem::new(cause).erase())
    }
}
