//! How a thing looks and sounds. None of this changes how a game goes.

use super::macros::{choice, field_info, group, slot};
use super::names::Point;
use super::read::{Group, Read, Review, Slot, text};
use super::reader::Reader;
use super::schema::{Schema, entries};
use crate::meteor::assets::{self, MediaKind};
use crate::ron_syntax::Node;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Colour {
    /// That of the player whose it is.
    #[default]
    Player,
    Rgb([u8; 3]),
}

impl Colour {
    pub fn parse(hex: &str) -> Option<[u8; 3]> {
        let digits = hex.strip_prefix('#').filter(|digits| digits.len() == 6)?;
        let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(rgb)
    }
}

impl Read for Colour {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        let hex = (node.text().strip_prefix('"')).and_then(|rest| rest.strip_suffix('"'));
        match hex.and_then(Self::parse) {
            Some(rgb) => *self = Self::Rgb(rgb),
            None if node.text() == "Player" => *self = Self::Player,
            None => {
                let name = slot.name;
                reader.refuse(
                    node,
                    format!("`{name}` must be like \"#ff8800\", or Player"),
                );
            }
        }
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Colour
    }
}

fn media_name(kind: MediaKind, node: &Node, slot: &Slot, reader: &mut Reader) -> String {
    let Some(name) = text(node, slot.name, reader) else {
        return String::new();
    };
    if let Some((cause, nearest)) = reader.media.and_then(|media| media.fault(&name, kind)) {
        let suggestion = nearest.map(|name| format!("{name:?}"));
        reader.report(|| node.problem(cause).suggesting(suggestion));
    }
    name
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct ImageName(pub String);

impl Read for ImageName {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        self.0 = match (node.text(), reader.level) {
            // The level's own check covers this one.
            ("\"sprite_sheet.image\"", Some(level)) => level.sprite_sheet.image.clone(),
            _ => media_name(MediaKind::Image, node, slot, reader),
        };
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Image
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SoundName(pub String);

impl Read for SoundName {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        self.0 = media_name(MediaKind::Sound, node, slot, reader);
        reader.sounds.insert(self.0.clone());
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Sound
    }
}

group! {
    pub struct Sound {
        /// A WAV or Ogg file, or one of ours.
        file: SoundName;
        /// 1 is as recorded.
        volume: f32 = "1", 0.0..=2.0;
        /// 2 is an octave up.
        pitch: f32 = "1", 0.25..=4.0;
    }
}

impl Review for Sound {
    fn prepare(&mut self, _: &Node, _: &mut Reader) {
        *self = Self::default();
    }
}

choice! {
    #[derive(Copy)]
    pub enum Cell, plain Number {
        /// A number from 0.
        Number { number: u32 = "0", 0.0..=4095.0; },
        /// A random one. It draws a number even if an animation of `Damage` leaves no choice.
        Any,
        /// The next one after each so many `levels`.
        PerLevels { levels: u32 = "1"; },
    }
}

choice! {
    #[derive(Copy)]
    pub enum Animation {
        /// Over and over.
        Loop,
        /// While a ship thrusts or moves. The first frame is for rest.
        Thrust,
        /// From the first frame, when it is whole, to the last, when one hit is left.
        Damage,
        /// Once, over its lifetime.
        Lifetime,
    }
}

group! {
    pub struct Sprite {
        /// A PNG or JPEG, or one of ours. Naming one resets the other fields, to what suits ours.
        image: Option<ImageName>;
        /// Which cell of the sheet it shows, counted row by row.
        cell: Cell = "0";
        /// Multiplies the picture's colours, so white takes it fully.
        tint: Option<Colour>;
        /// The picture's width over the thing's size.
        scale: f32 = "1", 0.01..=50.0;
        /// Rows of cells in the sheet.
        rows: u32 = "1", 1.0..=64.0;
        /// Columns of cells in the sheet.
        columns: u32 = "1", 1.0..=64.0;
        /// How many cells, from `cell` on, make its animation.
        frames: u32 = "1", 1.0..=4096.0;
        /// How long each frame shows.
        frame_ticks: u32 = "8", 1.0..=3600.0;
        /// When the frames play.
        animation: Animation = "Loop";
        /// The way that the picture points, in degrees. With this it turns to the thing's heading.
        faces: Option<f32>, -360.0..=360.0;
        /// Degrees that the picture turns in each tick.
        spin: f32 = "0", -90.0..=90.0;
        /// It turns slowly, each one at a rate of its own.
        tumbles: bool;
        /// The point of the picture that lies on the thing, from -0.5 to 0.5 each way.
        anchor: Point = "(0, 0)", -0.5..=0.5;
        /// From 0, unseen, to 1.
        opacity: f32 = "1", 0.0..=1.0;
        /// It dims and brightens once in this many ticks.
        pulse: Option<u32>, 2.0..=3600.0;
        /// It is drawn behind all things, as a glow is, and in the thing's `colour` unless tinted.
        behind: bool;
        /// The sheet for player two's.
        second_image: Option<ImageName>;
    }
}

impl Review for Sprite {
    const GATES: &'static [&'static str] = &["image"];

    fn prepare(&mut self, node: &Node, reader: &mut Reader) {
        let given = entries(node, &Self::fields());
        let Some((_, image)) = given.into_iter().find(|(name, _)| *name == "image") else {
            return;
        };
        let name = image.text().trim_matches('"');
        let is_own = reader.media.is_some_and(|media| media.get(name).is_some());
        *self = Self::default();
        if let Some(sheet) = assets::sheet(name).filter(|_| !is_own) {
            (self.columns, self.rows, self.scale) = (sheet.columns, sheet.rows, sheet.scale);
            self.faces = sheet.faces_right.then_some(0.0);
        }
    }

    fn review(&mut self, node: &Node, reader: &mut Reader) {
        let cells = self.rows * self.columns;
        if let Cell::Number { number } = self.cell
            && self.image.is_some()
            && number + self.frames > cells
        {
            let place = node.find("cell").or(node.find("frames")).unwrap_or(node);
            let (last, greatest) = (number + self.frames - 1, cells - 1);
            let cause = format!(
                "this needs cell {last}, and the sheet's cells go from 0 to {greatest}; \
                 are its `rows` and `columns` given?"
            );
            reader.refuse(place, cause);
        }
        let fields = ["frame_ticks", "animation"];
        reader.warn_unused(self.frames == 1, node, &fields, "with one frame");
    }
}

choice! {
    #[derive(Copy)]
    pub enum Burst {
        /// Chips and dust, in its colour.
        Debris,
        /// A fireball that shakes the field.
        Explosion,
        /// A ring, and its `title` as a caption.
        Sparkle,
        /// It just goes.
        Nothing,
    }
}

group! {
    pub struct Sounds {
        /// As it appears.
        appear: Option<Sound>;
        /// When it is hit and survives.
        hit: Option<Sound>;
        /// When it is destroyed or collected.
        destroyed: Option<Sound>;
    }
}

impl Review for Sounds {}
