//! A range of levels, as one file gives it. Its numbers are dials, which our own definitions read.
//!
//! Lengths are in pixels, speeds in pixels per tick, times in ticks, angles in degrees and sizes
//! are diameters. [`FIELDS`](super::FIELDS) says what each field means and what it may hold.

use serde::{Deserialize, Serialize};

pub const TICKS_PER_SECOND: u32 = 60;

/// No level starts with more meteors than this, however far its range goes on.
pub const MAX_METEORS: u32 = 1_000_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub first: u32,
    pub last: u32,
    pub name: String,
    pub background: String,
    pub points: u32,
    pub shield_repair: u32,
    pub intermission: u32,
    pub quota: u32,
    pub meteors: Meteors,
    pub splitting: Splitting,
    pub sprite_sheet: SpriteSheet,
    pub field: FieldSize,
    pub craft: CraftRules,
    pub torpedoes: Torpedoes,
    pub armoured: Armoured,
    pub explosive: Explosive,
    pub homing: Homing,
    pub saucers: Saucers,
    pub boss: Boss,
    pub power_ups: PowerUps,
    pub hyperspace: Hyperspace,
    pub combo: Combo,
    /// The rest of a file of version 2, as it is written: its things, places, rules and so on.
    pub design: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Meteors {
    pub count: u32,
    pub extra_per_level: u32,
    pub min_size: f32,
    pub max_multiple: u32,
    pub max_speed: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Splitting {
    pub enabled: bool,
    pub spread: f32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SpriteSheet {
    pub image: String,
    pub rows: u32,
    pub columns: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct FieldSize {
    pub width: f32,
    pub height: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct CraftRules {
    pub size: f32,
    pub thrust: f32,
    pub drag: f32,
    pub max_speed: f32,
    pub turn_rate: f32,
    pub damage_per_hit: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Torpedoes {
    pub speed: f32,
    pub rate: f32,
    pub range: f32,
    pub barrels: u32,
    pub fan: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Armoured {
    pub share: f32,
    pub hits: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Explosive {
    pub share: f32,
    pub blast_radius: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Homing {
    pub share: f32,
    pub turn_rate: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Saucers {
    pub count: u32,
    pub interval: u32,
    pub size: f32,
    pub hits: u32,
    pub speed: f32,
    pub fire_interval: u32,
    pub shot_speed: f32,
    pub aim_error: f32,
    pub points: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Boss {
    pub every: u32,
    pub size: f32,
    pub hits: u32,
    pub speed: f32,
    pub fire_interval: u32,
    pub shots: u32,
    pub shot_speed: f32,
    pub escorts: u32,
    pub points: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PowerUps {
    pub chance: f32,
    pub lifetime: u32,
    pub duration: u32,
    pub repair_amount: u32,
    pub bomb_radius: f32,
    pub repair: u32,
    pub spread: u32,
    pub rapid_fire: u32,
    pub piercing: u32,
    pub bomb: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Hyperspace {
    pub enabled: bool,
    pub cooldown: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Combo {
    pub max_multiplier: u32,
    pub hits_per_step: u32,
    pub window: u32,
}

impl Level {
    /// What a file of version 2 gets for the fields that it leaves out: it has no meteors.
    pub fn empty() -> Self {
        let mut level = Self::default();
        (level.meteors.count, level.design) = (0, Some(String::new()));
        level
    }

    /// What this level's file gets for the fields that it leaves out.
    pub fn defaults(&self) -> Self {
        match self.design {
            Some(_) => Self::empty(),
            None => Self::default(),
        }
    }

    /// How many meteors level `number` starts with.
    pub fn meteor_count(&self, number: u32) -> u32 {
        let steps = number.saturating_sub(self.first);
        let extra = self.meteors.extra_per_level.saturating_mul(steps);
        self.meteors.count.saturating_add(extra).min(MAX_METEORS)
    }

    pub fn largest_meteor(&self) -> f32 {
        self.meteors.min_size * self.meteors.max_multiple as f32
    }

    pub fn has_boss(&self, number: u32) -> bool {
        self.boss.every > 0 && number.is_multiple_of(self.boss.every)
    }
}

/// What a file gets for the fields that it leaves out. Files and replays rely on these values, so
/// changing one needs a new format version.
impl Default for Level {
    fn default() -> Self {
        Self {
            first: 1,
            last: 1,
            name: String::new(),
            background: "nebula-blue.png".to_owned(),
            points: 100,
            shield_repair: 0,
            intermission: 90,
            quota: 0,
            meteors: Meteors {
                count: 4,
                extra_per_level: 0,
                min_size: 30.0,
                max_multiple: 3,
                max_speed: 2.0,
            },
            splitting: Splitting {
                enabled: true,
                spread: 30.0,
            },
            sprite_sheet: SpriteSheet {
                image: "meteors.png".to_owned(),
                rows: 4,
                columns: 4,
            },
            field: FieldSize {
                width: 1280.0,
                height: 720.0,
            },
            craft: CraftRules {
                size: 32.0,
                thrust: 0.16,
                drag: 0.012,
                max_speed: 8.0,
                turn_rate: 4.5,
                damage_per_hit: 10,
            },
            torpedoes: Torpedoes {
                speed: 12.0,
                rate: 6.0,
                range: 600.0,
                barrels: 1,
                fan: 8.0,
            },
            armoured: Armoured {
                share: 0.0,
                hits: 3,
            },
            explosive: Explosive {
                share: 0.0,
                blast_radius: 130.0,
            },
            homing: Homing {
                share: 0.0,
                turn_rate: 0.8,
            },
            saucers: Saucers {
                count: 0,
                interval: 480,
                size: 56.0,
                hits: 1,
                speed: 2.0,
                fire_interval: 100,
                shot_speed: 4.5,
                aim_error: 12.0,
                points: 300,
            },
            boss: Boss {
                every: 0,
                size: 170.0,
                hits: 60,
                speed: 1.2,
                fire_interval: 110,
                shots: 3,
                shot_speed: 3.5,
                escorts: 2,
                points: 3000,
            },
            power_ups: PowerUps {
                chance: 0.0,
                lifetime: 600,
                duration: 600,
                repair_amount: 20,
                bomb_radius: 380.0,
                repair: 1,
                spread: 1,
                rapid_fire: 1,
                piercing: 1,
                bomb: 1,
            },
            hyperspace: Hyperspace {
                enabled: false,
                cooldown: 180,
            },
            combo: Combo {
                max_multiplier: 1,
                hits_per_step: 5,
                window: 120,
            },
            design: None,
        }
    }
}
