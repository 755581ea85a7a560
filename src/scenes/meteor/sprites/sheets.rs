//! The sprite sheets: our own, and the two that a level names.

use bevy::prelude::*;
use rules::meteor::{Image as Source, Level};

use super::textures::{Texture, Textures};
use crate::platform::storage;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::sim::Rules;
use crate::scenes::meteor::state::GameReplaced;

/// Without mipmaps, small meteors would glitter as they turn.
const MIP_LEVELS: u32 = 3;

/// The sheet that a sprite comes from. They are drawn in this order, the first at the back.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sheet {
    Background,
    /// The effects' sheet again, for what lies behind the bodies.
    BackEffects,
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
    Torpedo,
}

#[derive(Clone, Default)]
struct Atlas {
    image: Handle<Image>,
    layout: Handle<TextureAtlasLayout>,
    grid: UVec2,
}

impl Atlas {
    fn new((image, size): Texture, grid: UVec2, layouts: &mut Assets<TextureAtlasLayout>) -> Self {
        let cell = (size / grid).max(UVec2::ONE);
        let layout = layouts.add(TextureAtlasLayout::from_grid(
            cell, grid.x, grid.y, None, None,
        ));
        Self {
            image,
            layout,
            grid,
        }
    }
}

/// The handles of all that the game is drawn with.
#[derive(Resource)]
pub(super) struct SpriteSheets {
    background: Atlas,
    meteors: Atlas,
    armoured: Atlas,
    explosive: Atlas,
    homing: Atlas,
    bosses: Atlas,
    saucers: Atlas,
    power_ups: Atlas,
    craft: Atlas,
    craft_two: Atlas,
    effects: Atlas,
}

impl SpriteSheets {
    pub fn sprite(&self, sheet: Sheet, cell: usize) -> Sprite {
        let atlas = match sheet {
            Sheet::Background => &self.background,
            Sheet::Meteors => &self.meteors,
            Sheet::Armoured => &self.armoured,
            Sheet::Explosive => &self.explosive,
            Sheet::Homing => &self.homing,
            Sheet::Bosses => &self.bosses,
            Sheet::Saucers => &self.saucers,
            Sheet::PowerUps => &self.power_ups,
            Sheet::Craft => &self.craft,
            Sheet::CraftTwo => &self.craft_two,
            Sheet::Effects | Sheet::BackEffects => &self.effects,
            Sheet::Shade => return Sprite::default(),
        };
        let cell = TextureAtlas {
            layout: atlas.layout.clone(),
            // A sheet that stands in for a missing one may have fewer cells.
            index: cell % atlas.grid.element_product().max(1) as usize,
        };
        Sprite::from_atlas_image(atlas.image.clone(), cell)
    }
}

/// The images that the level names and that cannot be found or read. Ours stand in for them.
#[derive(Resource, Default)]
pub struct MissingImages(pub Vec<String>);

/// Waits for the first game, so that the main menu opens without them.
pub(super) fn load_once(
    _: On<GameReplaced>,
    mut commands: Commands,
    loaded: Option<Res<SpriteSheets>>,
    mut textures: ResMut<Textures>,
    mut images: ResMut<Assets<Image>>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
) {
    if loaded.is_some() {
        return;
    }
    let mut load = |name: &str, columns, rows| {
        let source = Source::Asset(format!("sprites/{name}.png"));
        let texture = textures.get(source, MIP_LEVELS, &mut images);
        let texture = texture.expect("our sprite sheets are built in");
        Atlas::new(texture, UVec2::new(columns, rows), &mut layouts)
    };
    commands.insert_resource(SpriteSheets {
        background: Atlas::default(),
        meteors: Atlas::default(),
        armoured: load("armoured", 4, 1),
        explosive: load("explosive", 4, 1),
        homing: load("homing", 4, 1),
        bosses: load("bosses", 3, 1),
        saucers: load("saucers", 2, 1),
        power_ups: load("power-ups", 5, 1),
        craft: load("craft", 3, 1),
        craft_two: load("craft-two", 3, 1),
        effects: load("effects", 4, 2),
    });
}

/// Takes up the level's background and meteors, and redraws the sprites that show the old ones.
pub(super) fn follow_level(
    (rules, live): (Res<Rules>, Res<LiveLevels>),
    (mut sheets, mut missing): (ResMut<SpriteSheets>, ResMut<MissingImages>),
    mut textures: ResMut<Textures>,
    mut images: ResMut<Assets<Image>>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
    mut sprites: Query<(&Sheet, &mut Sprite)>,
    mut revision: Local<u32>,
) {
    if std::mem::replace(&mut *revision, live.revision) != live.revision {
        textures.recheck_files();
    } else if !rules.is_changed() {
        return;
    }
    textures.drop_files_not_in(&rules.campaign);
    missing.0.clear();

    for sheet in [Sheet::Background, Sheet::Meteors] {
        let load = |level: &Level| {
            let meteors = &level.sprite_sheet;
            let (name, grid, mip_levels) = match sheet {
                Sheet::Background => (&level.background, UVec2::ONE, 0),
                _ => (
                    &meteors.image,
                    UVec2::new(meteors.columns, meteors.rows),
                    MIP_LEVELS,
                ),
            };
            let source = rules.campaign.image(name, storage::is_file);
            let texture = source.and_then(|source| textures.get(source, mip_levels, &mut images));
            missing.0.extend(texture.is_none().then(|| name.clone()));
            Some((texture?, grid))
        };
        let Some((texture, grid)) = [&rules.level, &Level::default()].into_iter().find_map(load)
        else {
            continue;
        };
        let atlas = match sheet {
            Sheet::Background => &mut sheets.background,
            _ => &mut sheets.meteors,
        };
        if (&atlas.image, atlas.grid) == (&texture.0, grid) {
            continue;
        }
        *atlas = Atlas::new(texture, grid, &mut layouts);
        for (_, mut sprite) in sprites.iter_mut().filter(|(of, _)| **of == sheet) {
            let cell = sprite.texture_atlas.as_ref().map_or(0, |cell| cell.index);
            let new = sheets.sprite(sheet, cell);
            (sprite.image, sprite.texture_atlas) = (new.image, new.texture_atlas);
        }
    }
}
