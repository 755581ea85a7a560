//! Decodes pictures into textures, each one once.
//!
//! The asset server is not used: it loads in the background, and a level must never be played
//! while its meteors are invisible.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::io::Cursor;

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::platform::collections::HashMap;
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use image::{ImageReader, Limits, RgbaImage};
use rules::meteor::{Campaign, Image as Source, MAX_IMAGE_SIDE};

use crate::platform::{embedded, storage};

/// A texture and its size.
pub type Texture = (Handle<Image>, UVec2);

/// Each picture that has been read, by its source and its number of mip levels.
#[derive(Resource, Default)]
pub struct Textures(HashMap<(Source, u32), Entry>);

#[derive(Default)]
struct Entry {
    is_current: bool,
    hash_of_file: Option<u64>,
    texture: Option<Texture>,
}

impl Textures {
    /// `None` if the picture cannot be read.
    pub fn get(
        &mut self,
        source: Source,
        mip_levels: u32,
        images: &mut Assets<Image>,
    ) -> Option<Texture> {
        let entry = self.0.entry((source.clone(), mip_levels)).or_default();
        if !std::mem::replace(&mut entry.is_current, true) {
            let bytes = read(&source).unwrap_or_default();
            let hash = FixedHasher.hash_one(&bytes);
            if entry.hash_of_file.replace(hash) != Some(hash) {
                entry.texture = decode(&bytes).map(|picture| {
                    let size = UVec2::from(picture.dimensions());
                    (images.add(with_mipmaps(picture, mip_levels)), size)
                });
            }
        }
        entry.texture.clone()
    }

    /// Has each file read again when it is next wanted, and decoded if it has changed.
    pub fn recheck_files(&mut self) {
        for ((source, _), entry) in &mut self.0 {
            entry.is_current &= matches!(source, Source::Asset(_));
        }
    }

    pub fn drop_files_not_in(&mut self, campaign: &Campaign) {
        self.0.retain(|(source, _), _| match source {
            Source::Asset(_) => true,
            Source::File(path) => (campaign.ranges().iter())
                .flat_map(|range| [&range.background, &range.sprite_sheet.image])
                .any(|name| path.ends_with(name.trim_start_matches("./"))),
        });
    }
}

fn read(source: &Source) -> Option<Cow<'static, [u8]>> {
    Some(match source {
        Source::Asset(path) => embedded::asset(path)?.into(),
        Source::File(path) => storage::read(path, rules::picture::MAX_FILE_BYTES)
            .ok()?
            .into(),
    })
}

fn decode(bytes: &[u8]) -> Option<RgbaImage> {
    let mut reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .ok()?;
    // The file may have changed since its level was checked, and a texture that is too large for
    // the graphics adapter would be fatal.
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_IMAGE_SIDE);
    limits.max_image_height = Some(MAX_IMAGE_SIDE);
    reader.limits(limits);
    Some(reader.decode().ok()?.into_rgba8())
}

fn with_mipmaps(picture: RgbaImage, mip_levels: u32) -> Image {
    let (width, height) = picture.dimensions();
    let mip_levels = mip_levels.min(width.min(height).ilog2());
    let mut bytes = picture.to_vec();
    let mut copy = picture;
    for _ in 0..mip_levels {
        copy = halved(&copy);
        bytes.extend_from_slice(&copy);
    }
    let size = Extent3d {
        width,
        height,
        depth_or_array_layers: 1,
    };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.data = Some(bytes);
    image.texture_descriptor.mip_level_count = 1 + mip_levels;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        mipmap_filter: ImageFilterMode::Nearest,
        ..ImageSamplerDescriptor::linear()
    });
    image
}

/// Averages each four pixels, weighted by opacity so that clear ones do not darken the edges.
fn halved(picture: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(picture.width() / 2, picture.height() / 2, |x, y| {
        let (mut colour, mut opacity) = (UVec3::ZERO, 0);
        for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let [red, green, blue, alpha] = picture
                .get_pixel(2 * x + right, 2 * y + down)
                .0
                .map(u32::from);
            colour += UVec3::new(red, green, blue) * alpha;
            opacity += alpha;
        }
        (colour / opacity.max(1))
            .extend(opacity / 4)
            .to_array()
            .map(|part| part as u8)
            .into()
    })
}
