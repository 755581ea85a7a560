//! The pictures and sounds that we ship, which any level can name.

/// The images in `assets/backgrounds/`.
pub const BACKGROUNDS: &[&str] = &[
    "nebula-blue.png",
    "nebula-violet.png",
    "nebula-ember.png",
    "nebula-green.png",
    "deep-field.png",
    "ringed-planet.png",
];

/// Those of [`SHEETS`] that show meteors.
pub const SPRITE_SHEETS: &[&str] = &["meteors.png", "meteors-ice.png", "meteors-rust.png"];

/// An image in `assets/sprites/`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sheet {
    pub name: &'static str,
    pub columns: u32,
    pub rows: u32,
    /// A cell's width over the size of what it shows.
    pub scale: f32,
    pub faces_right: bool,
}

const fn upright(name: &'static str, columns: u32, rows: u32, scale: f32) -> Sheet {
    Sheet {
        name,
        columns,
        rows,
        scale,
        faces_right: false,
    }
}

const fn pointed(name: &'static str, columns: u32, rows: u32, scale: f32) -> Sheet {
    Sheet {
        faces_right: true,
        ..upright(name, columns, rows, scale)
    }
}

pub const SHEETS: &[Sheet] = &[
    upright("shapes.png", 8, 2, 1.25),
    upright("aliens.png", 8, 1, 1.35),
    pointed("ships.png", 8, 1, 1.5),
    pointed("bullets.png", 6, 2, 2.0),
    upright("planets.png", 4, 1, 1.2),
    upright("flowers.png", 4, 1, 1.25),
    pointed("craft.png", 3, 1, 3.1),
    pointed("craft-two.png", 3, 1, 3.1),
    upright("meteors.png", 4, 4, 1.1),
    upright("meteors-ice.png", 4, 4, 1.1),
    upright("meteors-rust.png", 4, 4, 1.1),
    upright("armoured.png", 4, 1, 1.1),
    upright("explosive.png", 4, 1, 1.1),
    pointed("homing.png", 4, 1, 1.3),
    upright("saucers.png", 2, 1, 1.15),
    upright("bosses.png", 3, 1, 1.15),
    upright("power-ups.png", 5, 1, 1.42),
    pointed("effects.png", 4, 2, 1.0),
];

/// The files in `assets/sounds/` that suit a game.
pub const SOUNDS: &[&str] = &[
    "blast.wav",
    "clang.wav",
    "click.wav",
    "craft-hit.wav",
    "enemy-fire.wav",
    "error.wav",
    "fire.wav",
    "game-over.wav",
    "hyperspace.wav",
    "level.wav",
    "mark.wav",
    "meteor-hit.wav",
    "power-up.wav",
    "saucer.wav",
    "slide.wav",
    "warning.wav",
    "win.wav",
];

/// The files in `assets/music/`: the menus' theme, and then one for each sector.
pub const MUSIC: &[&str] = &[
    "harbour.ogg",
    "shoals.ogg",
    "reef.ogg",
    "forge.ogg",
    "veil.ogg",
    "core.ogg",
];

pub fn sheet(name: &str) -> Option<&'static Sheet> {
    SHEETS.iter().find(|sheet| sheet.name == name)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MediaKind {
    Image,
    Sound,
}

impl MediaKind {
    /// Going by the name's ending.
    pub fn of(name: &str) -> Option<Self> {
        match crate::files::extension(name.as_ref()).as_str() {
            "png" | "jpg" | "jpeg" => Some(Self::Image),
            "wav" | "ogg" => Some(Self::Sound),
            _ => None,
        }
    }

    pub fn ours(self) -> Vec<&'static str> {
        let sheets = SHEETS.iter().map(|sheet| sheet.name);
        match self {
            Self::Image => sheets.chain(BACKGROUNDS.iter().copied()).collect(),
            Self::Sound => [SOUNDS, MUSIC].concat(),
        }
    }
}

/// Where one of ours is, below `assets/`.
pub fn path_of(name: &str) -> Option<String> {
    let folder = match name {
        _ if BACKGROUNDS.contains(&name) => "backgrounds",
        _ if SOUNDS.contains(&name) => "sounds",
        _ if MUSIC.contains(&name) => "music",
        _ => sheet(name).map(|_| "sprites")?,
    };
    Some(format!("{folder}/{name}"))
}
