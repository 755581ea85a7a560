//! The sprite sheets: our own, and the two that a level names.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use image::{ImageReader, Limits, RgbaImage};
use rules::meteor::{Image as Source, Level, MAX_IMAGE_SIDE};

use crate::app::embedded;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::sim::Rules;

/// Each is half the size of the last. Without them, small meteors would glitter as they turn.
const SMALLER_COPIES: u32 = 3;

/// A picture cut into cells. They are drawn in this order, the first at the back.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sheet {
    Background,
    /// The effects' sheet again, for what lies behind the action.
    Haze,
    Meteors,
    Armoured,
    Explosive,
    Homing,
    Bosses,
    Saucers,
    PowerUps,
    CraftTwo,
    Craft,
    Effects,
}

/// The cells of [`Sheet::Effects`]. They are white, to be tinted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Glow,
    Streak,
    Ring,
    Smoke,
    Shard,
    Flare,
    Shield,
    Torpedo,
}

const OUR_SHEETS: [(Sheet, &str, u32, u32); 10] = [
    (Sheet::Haze, "effects", 4, 2),
    (Sheet::Armoured, "armoured", 4, 1),
    (Sheet::Explosive, "explosive", 4, 1),
    (Sheet::Homing, "homing", 4, 1),
    (Sheet::Bosses, "bosses", 3, 1),
    (Sheet::Saucers, "saucers", 2, 1),
    (Sheet::PowerUps, "power-ups", 5, 1),
    (Sheet::CraftTwo, "craft-two", 3, 1),
    (Sheet::Craft, "craft", 3, 1),
    (Sheet::Effects, "effects", 4, 2),
];

#[derive(Clone)]
pub(super) struct Atlas {
    pub image: Handle<Image>,
    pub layout: Handle<TextureAtlasLayout>,
    pub cells: usize,
}

#[derive(Resource, Default)]
pub(super) struct Art {
    pub sheets: HashMap<Sheet, Atlas>,
    /// Each picture that has been decoded, by its source and its columns and rows.
    decoded: HashMap<(Source, UVec2), Option<Atlas>>,
    /// The revision of the levels that the user's pictures were read for.
    revision: u32,
}

/// Decodes on the spot, since a level must never be played with its meteors still loading.
pub(super) fn load(
    mut art: ResMut<Art>,
    rules: Res<Rules>,
    live: Option<Res<LiveLevels>>,
    mut images: ResMut<Assets<Image>>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
) {
    if !rules.is_changed() {
        return;
    }
    let revision = live.map_or(0, |live| live.revision);
    if std::mem::replace(&mut art.revision, revision) != revision {
        art.decoded
            .retain(|(source, _), _| matches!(source, Source::Asset(_)));
    }

    let mut fill = |sheet: Sheet, source: Option<Source>, grid: UVec2| {
        let cut = |(source, _): &(Source, UVec2)| {
            let picture = decode(source)?;
            let cell = (UVec2::from(picture.dimensions()) / grid).max(UVec2::ONE);
            Some(Atlas {
                cells: grid.element_product() as usize,
                image: images.add(texture(
                    picture,
                    if sheet == Sheet::Background {
                        0
                    } else {
                        SMALLER_COPIES
                    },
                )),
                layout: layouts.add(TextureAtlasLayout::from_grid(
                    cell, grid.x, grid.y, None, None,
                )),
            })
        };
        let atlas = art
            .decoded
            .entry((source?, grid))
            .or_insert_with_key(cut)
            .clone()?;
        art.sheets.insert(sheet, atlas);
        Some(())
    };
    for (sheet, name, columns, rows) in OUR_SHEETS {
        fill(
            sheet,
            Some(Source::Asset(format!("sprites/{name}.png"))),
            UVec2::new(columns, rows),
        );
    }
    // A replay may name a picture that is not here, so the default level's stand by.
    let levels = [&rules.level, &Level::default()];
    levels.iter().find_map(|level| {
        fill(
            Sheet::Background,
            rules.campaign.image(&level.background),
            UVec2::ONE,
        )
    });
    levels
        .iter()
        .map(|level| &level.sprite_sheet)
        .find_map(|meteors| {
            fill(
                Sheet::Meteors,
                rules.campaign.image(&meteors.image),
                UVec2::new(meteors.columns, meteors.rows),
            )
        });
}

fn decode(source: &Source) -> Option<RgbaImage> {
    let picture = match source {
        Source::Asset(path) => image::load_from_memory(embedded::asset(path)?),
        Source::File(path) => {
            let mut reader = ImageReader::open(path).ok()?.with_guessed_format().ok()?;
            // The file may have changed since its level was checked, and a texture that is too
            // large for the graphics adapter would be fatal.
            let mut limits = Limits::default();
            limits.max_image_width = Some(MAX_IMAGE_SIDE);
            limits.max_image_height = Some(MAX_IMAGE_SIDE);
            reader.limits(limits);
            reader.decode()
        }
    };
    Some(picture.ok()?.into_rgba8())
}

fn texture(picture: RgbaImage, smaller_copies: u32) -> Image {
    let (width, height) = picture.dimensions();
    let smaller_copies = smaller_copies.min(width.min(height).ilog2());
    let mut bytes = picture.to_vec();
    let mut copy = picture;
    for _ in 0..smaller_copies {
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
    image.texture_descriptor.mip_level_count = 1 + smaller_copies;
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
