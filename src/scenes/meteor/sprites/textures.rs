//! Decodes pictures into textures, each one once.
//!
//! The asset server is not used: it loads in the background, and a level must never be played
//! while its meteors are invisible.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use image::RgbaImage;
use rules::document::Fingerprint;
use rules::meteor::{MAX_IMAGE_SIDE, Media, assets};

use crate::platform::embedded;

/// A texture and its size.
pub type Texture = (Handle<Image>, UVec2);

#[derive(PartialEq, Eq, Hash)]
enum Source {
    Asset(String),
    File(Fingerprint),
}

/// Each picture that has been decoded, by its source and its number of mip levels.
#[derive(Resource, Default)]
pub struct Textures(HashMap<(Source, u32), Option<Texture>>);

impl Textures {
    /// A campaign's own picture, or else ours of that name. `None` if there is neither.
    pub fn named(
        &mut self,
        media: &Media,
        name: &str,
        mip_levels: u32,
        images: &mut Assets<Image>,
    ) -> Option<Texture> {
        match media.get(name) {
            Some(file) => self.get((Source::File(file.fingerprint), mip_levels), file, images),
            None => self.ours(&assets::path_of(name)?, mip_levels, images),
        }
    }

    pub fn ours(
        &mut self,
        path: &str,
        mip_levels: u32,
        images: &mut Assets<Image>,
    ) -> Option<Texture> {
        self.get(
            (Source::Asset(path.into()), mip_levels),
            embedded::asset(path)?,
            images,
        )
    }

    fn get(
        &mut self,
        key: (Source, u32),
        bytes: &[u8],
        images: &mut Assets<Image>,
    ) -> Option<Texture> {
        let mip_levels = key.1;
        let decode = || {
            let picture = rules::picture::decode_sprite(bytes).ok()?;
            let size = UVec2::from(picture.dimensions());
            // A texture that is too large for the graphics adapter would be fatal.
            (size.max_element() <= MAX_IMAGE_SIDE)
                .then(|| (images.add(with_mipmaps(picture, mip_levels)), size))
        };
        self.0.entry(key).or_insert_with(decode).clone()
    }

    pub fn drop_files_not_in(&mut self, media: &Media) {
        let kept = Vec::from_iter(media.decoded().map(|(file, _)| Source::File(file)));
        (self.0)
            .retain(|(source, _), _| matches!(source, Source::Asset(_)) || kept.contains(source));
    }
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
