//! The sprite sheets of the level that is being played.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use rules::meteor::{Level, Media};

use super::textures::{Texture, Textures};
use crate::scenes::meteor::sim::Rules;
use crate::scenes::meteor::state::GameReplaced;

/// Without mipmaps, small meteors would glitter as they turn.
const MIP_LEVELS: u32 = 3;

/// Sprites are drawn in this order, the first at the back.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Background,
    BackEffects,
    Scenery,
    Enemies,
    Prizes,
    Ships,
    Effects,
    /// Nothing may hide what has to be dodged.
    Hazards,
    /// A plain colour over all the rest.
    Shade,
}

/// The cells of the effects' sheet. They are white, to be tinted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Glow,
    Streak,
    Ring,
    Smoke,
    Shard,
    Flare,
    Shield,
}

/// One of [`SpriteSheets`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sheet(usize);

impl Sheet {
    pub const EFFECTS: Self = Self(0);
    /// The first cell is a ball, for things with no picture.
    pub const SHAPES: Self = Self(1);
    /// The left end, the middle and the right end of a solid segment, and then those of a beam.
    pub const BARS: Self = Self(2);
    pub const BACKGROUND: Self = Self(3);
}

const OUR_SHEETS: [(&str, UVec2); 3] = [
    ("sprites/effects.png", UVec2::new(4, 2)),
    ("sprites/shapes.png", UVec2::new(8, 2)),
    ("sprites/bars.png", UVec2::new(3, 2)),
];

struct Atlas {
    image: Handle<Image>,
    layout: Handle<TextureAtlasLayout>,
    grid: UVec2,
    /// In pixels.
    cell: Vec2,
}

impl Atlas {
    fn new((image, size): Texture, grid: UVec2, layouts: &mut Assets<TextureAtlasLayout>) -> Self {
        let cell = (size / grid).max(UVec2::ONE);
        Self {
            image,
            layout: layouts.add(TextureAtlasLayout::from_grid(
                cell, grid.x, grid.y, None, None,
            )),
            grid,
            cell: cell.as_vec2(),
        }
    }
}

/// The handles of all that the game is drawn with.
#[derive(Resource, Default)]
pub(super) struct SpriteSheets {
    atlases: Vec<Atlas>,
    named: HashMap<(String, UVec2), Sheet>,
}

impl SpriteSheets {
    pub fn sprite(&self, sheet: Sheet, cell: usize) -> Sprite {
        let atlas = &self.atlases[sheet.0];
        let cell = TextureAtlas {
            layout: atlas.layout.clone(),
            index: cell % self.cells(sheet),
        };
        Sprite::from_atlas_image(atlas.image.clone(), cell)
    }

    pub fn cell_size(&self, sheet: Sheet) -> Vec2 {
        self.atlases[sheet.0].cell
    }

    pub fn cells(&self, sheet: Sheet) -> usize {
        self.atlases[sheet.0].grid.element_product() as usize
    }

    /// The sheet that a blueprint's sprite names, and its cells' height over their width. `None` if
    /// it names none, or one that is missing.
    pub fn of(&self, sprite: &rules::meteor::design::Sprite) -> Option<(Sheet, f32)> {
        self.named(sprite.image.as_ref()?.0.clone(), sprite)
    }

    pub fn named(
        &self,
        name: String,
        sprite: &rules::meteor::design::Sprite,
    ) -> Option<(Sheet, f32)> {
        let sheet = *self
            .named
            .get(&(name, UVec2::new(sprite.columns, sprite.rows)))?;
        Some((sheet, self.cell_size(sheet).y / self.cell_size(sheet).x))
    }
}

/// The images that the level names and that cannot be found or read. Ours stand in for them.
#[derive(Resource, Default)]
pub struct MissingImages(pub Vec<String>);

/// So that effects can be spawned from the first tick on.
pub(super) fn load_for_new_game(_: On<GameReplaced>, mut commands: Commands) {
    commands.run_system_cached(follow_level);
}

/// Takes up the level's pictures. It waits for the first game, so that the menu opens without them.
pub(super) fn follow_level(
    rules: Res<Rules>,
    (mut sheets, mut missing): (ResMut<SpriteSheets>, ResMut<MissingImages>),
    mut textures: ResMut<Textures>,
    mut images: ResMut<Assets<Image>>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
    mut backgrounds: Query<(&Layer, &mut Sprite)>,
) {
    let (media, level, usual) = (rules.campaign.media(), &rules.stage.level, Level::default());
    textures.drop_files_not_in(media);
    missing.0.clear();
    let SpriteSheets { atlases, named } = &mut *sheets;
    // Particles that outlive a level keep their handles.
    (*atlases, *named) = default();
    for (path, grid) in OUR_SHEETS {
        let texture = textures.ours(path, MIP_LEVELS, &mut images);
        atlases.push(Atlas::new(
            texture.expect("our sheets are built in"),
            grid,
            &mut layouts,
        ));
    }
    let mut load = |media: &Media, name: &String, mip_levels| {
        let texture = textures.named(media, name, mip_levels, &mut images);
        if texture.is_none() && !missing.0.contains(name) {
            missing.0.push(name.clone());
        }
        texture
    };
    let background =
        load(media, &level.background, 0).or_else(|| load(media, &usual.background, 0));
    atlases.push(Atlas::new(
        background.expect("ours is built in"),
        UVec2::ONE,
        &mut layouts,
    ));

    let things = rules.stage.things.iter();
    for sprite in things.flat_map(|thing| thing.layers.iter().chain([&thing.sprite])) {
        for name in sprite
            .image
            .iter()
            .chain(&sprite.second_image)
            .map(|name| &name.0)
        {
            let key = (name.clone(), UVec2::new(sprite.columns, sprite.rows));
            if named.contains_key(&key) {
                continue;
            }
            let found = load(media, name, MIP_LEVELS)
                .map(|texture| (texture, key.1))
                .or_else(|| {
                    let meteors =
                        Some(&usual.sprite_sheet).filter(|_| *name == level.sprite_sheet.image)?;
                    let grid = UVec2::new(meteors.columns, meteors.rows);
                    Some((load(media, &meteors.image, MIP_LEVELS)?, grid))
                });
            if let Some((texture, grid)) = found {
                named.insert(key, Sheet(atlases.len()));
                atlases.push(Atlas::new(texture, grid, &mut layouts));
            }
        }
    }
    for (_, mut sprite) in backgrounds
        .iter_mut()
        .filter(|it| *it.0 == Layer::Background)
    {
        let new = sheets.sprite(Sheet::BACKGROUND, 0);
        (sprite.image, sprite.texture_atlas) = (new.image, new.texture_atlas);
    }
}
