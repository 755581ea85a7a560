//! The one table of level fields. The reader, the writer and the workshop all work from it.

use super::assets::{BACKGROUNDS, SPRITE_SHEETS};
use super::level::{Level, MAX_METEORS};
use super::value::{Kind, Value};

#[derive(Debug)]
pub struct Field {
    /// Such as `meteors.count`, or `first` for a field at the top of the file.
    pub path: &'static str,
    pub kind: Kind,
    pub help: &'static str,
    get: fn(&Level) -> Value,
    set: fn(&mut Level, Value),
}

impl Field {
    pub fn find(path: &str) -> Option<&'static Self> {
        FIELDS.iter().find(|field| field.path == path)
    }

    /// The group that holds the field; empty at the top of the file.
    pub fn section(&self) -> &'static str {
        self.path.split_once('.').map_or("", |(section, _)| section)
    }

    pub fn name(&self) -> &'static str {
        self.path
            .split_once('.')
            .map_or(self.path, |(_, name)| name)
    }

    /// In a file of version 1. A later one needs none of them.
    pub fn is_required(&self) -> bool {
        REQUIRED.contains(&self.path)
    }

    /// Whether it is what brings the rest of its section into play.
    pub(super) fn is_switch(&self) -> bool {
        ["count", "share", "every", "enabled", "chance"].contains(&self.name())
    }

    /// Only a level with things of its own can do without meteors.
    pub fn kind_in(&self, level: &Level) -> Kind {
        match self.path {
            "meteors.count" if level.design.is_some() => Kind::Whole(0, MAX_METEORS),
            _ => self.kind,
        }
    }

    pub fn get(&self, level: &Level) -> Value {
        (self.get)(level)
    }

    /// A value of another kind than the field's changes nothing.
    pub fn set(&self, level: &mut Level, value: Value) {
        (self.set)(level, value);
    }
}

const REQUIRED: [&str; 7] = [
    "first",
    "last",
    "background",
    "meteors.count",
    "meteors.min_size",
    "meteors.max_multiple",
    "meteors.max_speed",
];

/// Turns `path: kind, help;` rows into [`Field`]s, so that a path cannot differ from its place in
/// [`Level`].
macro_rules! fields {
    ($($head:ident $(.$tail:ident)?: $kind:expr, $help:literal;)*) => {
        &[$(Field {
            path: concat!(stringify!($head) $(, ".", stringify!($tail))?),
            kind: $kind,
            help: $help,
            get: |level| Value::from(&level.$head$(.$tail)?),
            set: |level, value| value.store_in(&mut level.$head$(.$tail)?),
        }),*]
    };
}

const SHARE: Kind = Kind::Real(0.0, 1.0);
const SPEED: Kind = Kind::Real(0.1, 50.0);
const TICKS: Kind = Kind::Whole(1, 36_000);
const POINTS: Kind = Kind::Whole(0, 1_000_000);
const PERCENT: Kind = Kind::Whole(0, 100);
const WEIGHT: Kind = Kind::Whole(0, 100);

/// Every field but `version`, with those of a section side by side.
pub static FIELDS: &[Field] = fields! {
    first: Kind::Whole(1, u32::MAX), "The first level that this file describes.";
    last: Kind::Whole(1, u32::MAX), "The last one. The campaign's last range goes on past it.";
    name: Kind::Text, "Shown on the level's banner.";
    background: Kind::Image(BACKGROUNDS), "The picture behind the field.";
    points: POINTS, "A meteor scores this divided by its size multiple, rounded down.";
    shield_repair: PERCENT, "Shield regained on clearing a level, in percent.";
    intermission: Kind::Whole(0, 600), "Ticks between clearing a level and the next one.";
    quota: Kind::Whole(0, MAX_METEORS), "Destroying this many meteors also clears the level. 0 asks for them all.";

    meteors.count: Kind::Whole(1, MAX_METEORS), "Meteors at the start of the range's first level.";
    meteors.extra_per_level: Kind::Whole(0, MAX_METEORS), "How many more each later level starts with.";
    meteors.min_size: Kind::Real(1.0, 500.0), "The smallest meteor's diameter.";
    meteors.max_multiple: Kind::Whole(1, 20), "A meteor's size is the smallest times 1 up to this.";
    meteors.max_speed: Kind::Real(1.0, 1000.0), "A meteor's speed is from 1 up to this.";

    splitting.enabled: Kind::Flag, "A meteor of N times the smallest size breaks into N-1 of the smallest.";
    splitting.spread: Kind::Real(0.0, 180.0), "The most that a piece's heading differs from its meteor's.";

    sprite_sheet.image: Kind::Image(SPRITE_SHEETS), "A grid of meteor pictures. Each meteor shows a random cell.";
    sprite_sheet.rows: Kind::Whole(1, 64), "Rows of cells in the sheet.";
    sprite_sheet.columns: Kind::Whole(1, 64), "Columns of cells in the sheet.";

    field.width: Kind::Real(200.0, 200_000.0), "The field's width. Everything wraps at its edges.";
    field.height: Kind::Real(200.0, 200_000.0), "The field's height.";

    craft.size: Kind::Real(8.0, 100.0), "The diameter within which the craft is hit.";
    craft.thrust: Kind::Real(0.0, 10.0), "Speed gained in each tick of thrust.";
    craft.drag: SHARE, "The share of its speed that the craft loses in each tick.";
    craft.max_speed: Kind::Real(0.1, 200.0), "The craft's top speed.";
    craft.turn_rate: Kind::Real(0.0, 90.0), "Degrees turned in each tick. Mouse and stick aim turn twice as fast.";
    craft.damage_per_hit: PERCENT, "Shield lost to a hit, in percent. A hit at 0% destroys the craft.";

    torpedoes.speed: Kind::Real(0.1, 2000.0), "A torpedo's speed.";
    torpedoes.rate: Kind::Real(0.1, 60.0), "Volleys a second while Fire is held.";
    torpedoes.range: Kind::Real(1.0, 20_000.0), "How far a torpedo flies before it expires.";
    torpedoes.barrels: Kind::Whole(1, 36), "Torpedoes in a volley.";
    torpedoes.fan: Kind::Real(0.0, 180.0), "Degrees between the torpedoes of a volley.";

    armoured.share: SHARE, "The share of meteors that take several hits, and score for each.";
    armoured.hits: Kind::Whole(2, 20), "Hits that break one. A piercing torpedo or a blast needs only one.";

    explosive.share: SHARE, "The share of meteors that blow up when shot, in place of splitting.";
    explosive.blast_radius: Kind::Real(10.0, 1000.0), "The blast destroys meteors this near, and hurts saucers and craft.";

    homing.share: SHARE, "The share of meteors that steer at the nearest craft, as do their pieces.";
    homing.turn_rate: Kind::Real(0.0, 10.0), "Degrees that one turns in each tick.";

    saucers.count: Kind::Whole(0, 50), "Saucers that visit each level, for as long as it has meteors.";
    saucers.interval: TICKS, "Ticks before each one arrives.";
    saucers.size: Kind::Real(16.0, 150.0), "A saucer's diameter.";
    saucers.hits: Kind::Whole(1, 20), "Hits that destroy one.";
    saucers.speed: SPEED, "A saucer's speed.";
    saucers.fire_interval: TICKS, "Ticks between its shots, aimed where the nearest craft will be.";
    saucers.shot_speed: SPEED, "The speed of its shots.";
    saucers.aim_error: Kind::Real(0.0, 180.0), "The most that a shot strays from true, in degrees.";
    saucers.points: POINTS, "The score for destroying one.";

    boss.every: Kind::Whole(0, 1000), "A boss guards each level whose number this divides. 0 is never.";
    boss.size: Kind::Real(40.0, 400.0), "The boss's diameter.";
    boss.hits: Kind::Whole(1, 10_000), "Hits that destroy it. Once half are taken, it moves and fires faster.";
    boss.speed: SPEED, "The speed at which it stalks the nearest craft.";
    boss.fire_interval: TICKS, "Ticks between its attacks: a fan, a ring, a fan, escorts, and again.";
    boss.shots: Kind::Whole(1, 15), "Shots in a fan. A ring has four times as many.";
    boss.shot_speed: SPEED, "The speed of its shots.";
    boss.escorts: Kind::Whole(0, 12), "Homing meteors that it launches at a time.";
    boss.points: POINTS, "The score for destroying it.";

    power_ups.chance: SHARE, "The chance that a meteor that is shot leaves a power-up. Above 0, every saucer does.";
    power_ups.lifetime: TICKS, "Ticks for which one waits to be collected.";
    power_ups.duration: TICKS, "Ticks for which spread, rapid fire and piercing last.";
    power_ups.repair_amount: PERCENT, "Shield regained from a repair, in percent.";
    power_ups.bomb_radius: Kind::Real(10.0, 5000.0), "A bomb goes off when collected, and destroys meteors and shots this near.";
    power_ups.repair: WEIGHT, "How often a power-up is a shield repair, against the next four.";
    power_ups.spread: WEIGHT, "How often it is spread: two more torpedoes in each volley.";
    power_ups.rapid_fire: WEIGHT, "How often it is rapid fire: twice the rate.";
    power_ups.piercing: WEIGHT, "How often it is piercing: torpedoes fly on through meteors.";
    power_ups.bomb: WEIGHT, "How often it is a bomb.";

    hyperspace.enabled: Kind::Flag, "The craft can jump to a random clear place, and arrives at rest.";
    hyperspace.cooldown: TICKS, "Ticks before it can jump again.";

    combo.max_multiplier: Kind::Whole(1, 100), "The most by which a run of hits multiplies scores. 1 is no combo.";
    combo.hits_per_step: Kind::Whole(1, 1000), "Hits in a run that raise the multiplier by one.";
    combo.window: TICKS, "A run ends after this many ticks with no hit, or when the craft is hit.";
};

/// Every name that may be written directly in `section`.
pub(super) fn names_in(section: &str) -> Vec<&'static str> {
    let fields = FIELDS.iter().filter(|field| field.section() == section);
    let mut names: Vec<_> = fields.map(Field::name).collect();
    if section.is_empty() {
        names.push("version");
        names.extend(&sections()[1..]);
    }
    names
}

pub(super) fn path_of(section: &str, name: &str) -> String {
    if section.is_empty() {
        name.to_owned()
    } else {
        format!("{section}.{name}")
    }
}

/// The sections' names in order, starting with the empty one for the top of the file.
pub fn sections() -> Vec<&'static str> {
    let mut sections: Vec<_> = FIELDS.iter().map(Field::section).collect();
    sections.dedup();
    sections
}
