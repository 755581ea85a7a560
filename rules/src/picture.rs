//! Reading and writing pictures.

use std::io::Cursor;
use std::ops::Range;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Pixel, imageops};
pub use image::{GrayImage, Luma, Rgb, RgbImage};

use crate::files::MIB;
use crate::text::{self, thousands};

pub const MAX_FILE_BYTES: u64 = 64 * MIB;
pub const MAX_SIDE: u32 = 16_384;
/// Room for a photograph from a 64-megapixel camera.
const MAX_PIXELS: u64 = 8192 * 8192;
/// For all but the pixels. A small file can hold a colour profile that inflates to gigabytes.
const MAX_METADATA_BYTES: u64 = 64 * MIB;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum PictureError {
    #[error("not a PNG or JPEG picture")]
    NotAPicture,
    #[error(
        "the picture is {width}x{height}, over the limit of {} pixels a side and {} in all",
        thousands(MAX_SIDE.into()),
        thousands(MAX_PIXELS)
    )]
    TooLarge { width: u32, height: u32 },
    #[error("the picture is damaged: {0}")]
    Damaged(String),
    #[error("the picture cannot be written: {0}")]
    Unwritable(String),
}

/// Whether `bytes` start as a PNG or a JPEG does.
pub fn recognises(bytes: &[u8]) -> bool {
    format_of(bytes).is_some()
}

/// A PNG or JPEG, turned upright as its EXIF data says, with any transparency laid over white.
pub fn decode(bytes: &[u8]) -> Result<RgbImage, PictureError> {
    let mut decoder = decoder(bytes)?;
    // Faulty EXIF data is no reason to refuse good pixels.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let decoded = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    // Turning makes a copy, so it waits until a pixel is down to three bytes.
    let mut picture = DynamicImage::from(over_white(decoded));
    picture.apply_orientation(orientation);
    Ok(picture.into_rgb8())
}

/// A PNG or JPEG as it is stored, with its transparency.
pub fn decode_sprite(bytes: &[u8]) -> Result<image::RgbaImage, PictureError> {
    Ok(DynamicImage::from_decoder(decoder(bytes)?)
        .map_err(damaged)?
        .into_rgba8())
}

/// The width and the height as stored, for refusing a picture before the work of decoding it.
pub(crate) fn dimensions(bytes: &[u8]) -> Result<(u32, u32), PictureError> {
    Ok(decoder(bytes)?.dimensions())
}

/// Has read the header, and no pixel yet.
fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, PictureError> {
    let format = format_of(bytes).ok_or(PictureError::NotAPicture)?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MAX_METADATA_BYTES);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(PictureError::TooLarge { width, height });
    }
    Ok(decoder)
}

/// The picture stretched to `columns` by `rows`: each cell's mean brightness, row by row, from 0
/// for black to 255 for white. At the picture's own size, each pixel's brightness.
pub fn brightness_grid(picture: &RgbImage, columns: usize, rows: usize) -> Vec<u8> {
    let mean = |column, row| {
        let (mut sum, mut count) = (0, 0);
        for y in covered(row, rows, picture.height()) {
            for x in covered(column, columns, picture.width()) {
                sum += u64::from(picture.get_pixel(x, y).to_luma().0[0]);
                count += 1;
            }
        }
        (sum + count / 2).checked_div(count).unwrap_or(255) as u8
    };
    (0..rows)
        .flat_map(|row| (0..columns).map(move |column| mean(column, row)))
        .collect()
}

/// The middle of the picture, cropped to the shape of `width` by `height` and scaled to it.
pub fn cover(picture: &RgbImage, width: u32, height: u32) -> RgbImage {
    let scale = f64::min(
        f64::from(picture.width()) / f64::from(width),
        f64::from(picture.height()) / f64::from(height),
    );
    let kept = |wanted: u32| ((f64::from(wanted) * scale).round() as u32).max(1);
    let x = picture.width().saturating_sub(kept(width)) / 2;
    let y = picture.height().saturating_sub(kept(height)) / 2;
    let middle = imageops::crop_imm(picture, x, y, kept(width), kept(height));
    imageops::resize(&*middle, width, height, imageops::CatmullRom)
}

/// An [`RgbImage`] or a [`GrayImage`] as a PNG file.
pub fn encode_png(picture: impl Into<DynamicImage>) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    // Our pictures are flat colour in repeated rows, which this filter turns into zeros.
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(3), FilterType::Up);
    (picture.into().write_with_encoder(encoder))
        .map_err(|error| PictureError::Unwritable(error.to_string()))?;
    Ok(bytes)
}

fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    let format = image::guess_format(bytes).ok()?;
    matches!(format, ImageFormat::Png | ImageFormat::Jpeg).then_some(format)
}

fn damaged(error: ImageError) -> PictureError {
    let reason = match &error {
        ImageError::Decoding(decoding) => std::error::Error::source(decoding),
        _ => None,
    };
    let reason = reason.map_or_else(|| error.to_string(), ToString::to_string);
    PictureError::Damaged(text::clip(reason.trim()))
}

fn over_white(picture: DynamicImage) -> RgbImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8();
    }
    let picture = picture.into_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture.get_pixel(x, y).0.map(u32::from);
        Rgb([red, green, blue].map(|channel| (255 - ((255 - channel) * alpha + 127) / 255) as u8))
    })
}

/// The pixels under one of `cells` equal cells: at least one, however small the picture.
fn covered(cell: usize, cells: usize, pixels: u32) -> Range<u32> {
    let edge = |cell: usize| (cell as u64 * u64::from(pixels) / cells as u64) as u32;
    edge(cell)..edge(cell + 1).max(edge(cell) + 1).min(pixels)
}
