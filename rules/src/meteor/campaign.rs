//! Ranges of levels that run from level 1 with no gap and no overlap.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::LevelError;
use super::images::Image;
use super::level::Level;

pub(super) const MAX_RANGES: usize = 1000;

/// Cheap to clone.
#[derive(Debug, Clone, PartialEq)]
pub struct Campaign {
    ranges: Arc<[Level]>,
    /// Where its own images are looked for.
    pub folder: Option<PathBuf>,
}

/// Levels `from` to `to` are described by no range, or by two.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fault {
    pub from: u32,
    pub to: u32,
    /// The index of the range that starts too late or too early.
    pub range: usize,
    /// The index of the other range in an overlap; `None` for a gap.
    pub overlaps: Option<usize>,
}

impl Fault {
    /// `name_of` gives the file name of the range at an index.
    pub fn cause(self, name_of: impl FnOnce(usize) -> String) -> LevelError {
        let Self { from, to, .. } = self;
        match self.overlaps.map(name_of) {
            Some(other) => LevelError::Overlap { from, to, other },
            None => LevelError::Gap { from, to },
        }
    }
}

impl Campaign {
    /// `None` unless the ranges meet exactly. Images are looked for in `folder`.
    pub fn new(mut ranges: Vec<Level>, folder: Option<PathBuf>) -> Option<Self> {
        ranges.sort_by_key(|range| range.first);
        let is_whole = (1..=MAX_RANGES).contains(&ranges.len()) && faults(&ranges).is_empty();
        is_whole.then(|| Self {
            ranges: ranges.into(),
            folder,
        })
    }

    /// A campaign in which one range serves for every level, wherever it starts.
    pub fn of_one(range: Level, folder: Option<PathBuf>) -> Self {
        Self {
            ranges: Arc::new([range]),
            folder,
        }
    }

    /// The rules of level `number`. Past the last range, that range goes on.
    pub fn level(&self, number: u32) -> &Level {
        let started = self.ranges.partition_point(|range| range.first <= number);
        &self.ranges[started.saturating_sub(1)]
    }

    pub fn ranges(&self) -> &[Level] {
        &self.ranges
    }

    /// Where an image that a level names is now.
    pub fn image(&self, name: &str, is_file: impl Fn(&Path) -> bool) -> Option<Image> {
        Image::find(name, self.folder.as_deref(), is_file)
    }
}

/// Every gap and overlap among `ranges`, which may be in any order.
pub fn faults(ranges: &[Level]) -> Vec<Fault> {
    let mut order: Vec<_> = (0..ranges.len()).collect();
    order.sort_by_key(|&index| ranges[index].first);
    let mut faults = Vec::new();
    let (mut covered, mut furthest) = (0, None);
    for range in order {
        let Level { first, last, .. } = ranges[range];
        if first <= covered {
            faults.push(Fault {
                from: first,
                to: last.clamp(first, covered),
                range,
                overlaps: furthest,
            });
        } else if first - 1 > covered {
            faults.push(Fault {
                from: covered + 1,
                to: first - 1,
                range,
                overlaps: None,
            });
        }
        if last > covered {
            (covered, furthest) = (last, Some(range));
        }
    }
    faults
}
