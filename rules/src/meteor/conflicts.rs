//! The rules that hold across a level's fields.

use super::error::LevelError;
use super::level::Level;

/// A few milliseconds of work.
const MAX_TESTS_PER_VOLLEY: f32 = 250_000.0;

impl Level {
    /// Fields that are each in range but cannot hold together, with the path to blame.
    pub fn conflicts(&self) -> Vec<(&'static str, LevelError)> {
        let mut conflicts = Vec::new();
        let (first, last) = (self.first, self.last);
        if last < first {
            conflicts.push(("last", LevelError::Backwards { first, last }));
        }
        // Anything larger could not start clear of the craft.
        let room = self.field.width.min(self.field.height) - self.craft.size;
        let sizes = [
            (
                "meteors.min_size",
                "the largest meteor",
                self.largest_meteor(),
                self.meteors.count > 0,
            ),
            ("boss.size", "the boss", self.boss.size, self.boss.every > 0),
            (
                "saucers.size",
                "a saucer",
                self.saucers.size,
                self.saucers.count > 0,
            ),
        ];
        for (path, what, size, appears) in sizes {
            if appears && size > room {
                let (size, room) = (size.ceil() as u32, room as u32);
                conflicts.push((path, LevelError::NoRoom { what, size, room }));
            }
        }
        if self.tests_per_volley() > MAX_TESTS_PER_VOLLEY {
            conflicts.push(("meteors.count", LevelError::TooCrowded));
        }
        // The margin lets 0.1 + 0.2 + 0.7 count as 1.
        if self.armoured.share + self.explosive.share + self.homing.share > 1.0001 {
            let path = if self.homing.share > 0.0 {
                "homing.share"
            } else {
                "explosive.share"
            };
            conflicts.push((path, LevelError::SharesOverOne));
        }
        conflicts
    }

    /// About how many meteors one volley must be tried against in a tick. What crosses the field
    /// several times in a tick counts each time.
    fn tests_per_volley(&self) -> f32 {
        let sweep = self.torpedoes.speed + self.largest_meteor() + 2.0 * self.meteors.max_speed;
        let share_of_field = sweep * sweep / (self.field.width * self.field.height);
        self.meteors.count as f32 * self.torpedoes.barrels as f32 * share_of_field
    }
}
