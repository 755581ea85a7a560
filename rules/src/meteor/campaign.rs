//! Ranges of levels that run from level 1 with no gap and no overlap.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::design::{Compiler, Difficulty, Library, Manifest, Stage, Text};
use super::error::LevelError;
use super::level::Level;
use super::media::Media;
use super::mode::Mode;

pub(super) const MAX_RANGES: usize = 1000;

/// Cheap to clone.
#[derive(Debug, Clone)]
pub struct Campaign {
    ranges: Arc<[Level]>,
    pack: Option<Arc<Pack>>,
    media: Arc<Media>,
    /// Each range is compiled when it is first played.
    stages: Arc<[OnceLock<Arc<Stage>>]>,
}

impl PartialEq for Campaign {
    fn eq(&self, other: &Self) -> bool {
        (&self.ranges, &self.pack, &self.media) == (&other.ranges, &other.pack, &other.media)
    }
}

/// What a pack adds to its levels, but for its pictures and sounds.
#[derive(Debug, Clone)]
pub struct Pack {
    pub id: String,
    pub manifest: Manifest,
    pub manifest_text: String,
    pub definitions: Vec<Text>,
}

/// Where the files lie makes no difference.
impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|pack| pack.definitions.iter().map(|it| &it.text));
        (&self.id, &self.manifest) == (&other.id, &other.manifest) && ours.eq(theirs)
    }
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
    /// `None` unless the ranges meet exactly.
    pub fn new(mut ranges: Vec<Level>) -> Option<Self> {
        ranges.sort_by_key(|range| range.first);
        let is_whole = (1..=MAX_RANGES).contains(&ranges.len()) && faults(&ranges).is_empty();
        is_whole.then(|| Self::of_ranges(ranges.into(), None, Arc::default()))
    }

    /// A campaign in which one range serves for every level, wherever it starts.
    pub fn of_one(range: Level) -> Self {
        Self::of_ranges(Arc::new([range]), None, Arc::default())
    }

    fn of_ranges(ranges: Arc<[Level]>, pack: Option<Arc<Pack>>, media: Arc<Media>) -> Self {
        Self {
            stages: ranges.iter().map(|_| OnceLock::new()).collect(),
            ranges,
            pack,
            media,
        }
    }

    pub fn with_pack(self, pack: Option<Pack>) -> Self {
        Self::of_ranges(self.ranges, pack.map(Arc::new), self.media)
    }

    pub fn with_media(self, media: Media) -> Self {
        Self::of_ranges(self.ranges, self.pack, media.into())
    }

    /// The same pack and media, with `range` for every level.
    pub fn with_only(&self, range: Level) -> Self {
        Self::of_ranges(Arc::new([range]), self.pack.clone(), self.media.clone())
    }

    fn index_of(&self, number: u32) -> usize {
        let started = self.ranges.partition_point(|range| range.first <= number);
        started.saturating_sub(1)
    }

    /// The dials of level `number`. Past the last range, that range goes on.
    pub fn level(&self, number: u32) -> &Level {
        &self.ranges[self.index_of(number)]
    }

    /// Level `number`, ready to play. Files are checked as they are read, so only a forged replay
    /// can fail to compile. It gets a plain level, and so does not end as it says.
    pub fn stage(&self, number: u32) -> Arc<Stage> {
        let compile = |level: &Level, definitions: &[Text], media| {
            let library = &Library::parse(definitions).ok()?;
            let stage = Compiler { library, media }.stage(level, Path::new(""), &level.to_ron());
            Some(Arc::new(stage.ok()?.content))
        };
        let stage = self.stages[self.index_of(number)].get_or_init(|| {
            let level = self.level(number);
            let definitions = self.pack.as_ref().map_or(&[][..], |pack| &pack.definitions);
            // A replay may lack some of its media.
            (compile(level, definitions, Some(&*self.media)))
                .or_else(|| compile(level, definitions, None))
                .or_else(|| compile(&Level::default(), &[], None))
                .expect("our own definitions compile")
        });
        stage.clone()
    }

    /// If winning level `number` ends the game, the words for that.
    pub fn ending(&self, number: u32) -> Option<String> {
        if number < self.level(number).last {
            return None;
        }
        let is_last = self.index_of(number) + 1 == self.ranges.len();
        let manifest = self.pack().map(|pack| &pack.manifest);
        let of_pack = manifest.filter(|manifest| is_last && !manifest.endless);
        (self.stage(number).design.ending.clone()).or(of_pack.map(|it| it.ending.clone()))
    }

    /// Its pack's name, a lone design's, or else that of the `mode` that it is played in.
    pub fn title(&self, mode: Mode) -> &str {
        match (self.pack(), &*self.ranges) {
            (Some(pack), _) => &pack.manifest.name,
            (_, [only]) if only.design.is_some() && !only.name.is_empty() => &only.name,
            _ => mode.name(),
        }
    }

    pub fn difficulties(&self) -> &[Difficulty] {
        self.pack().map_or(&[], |pack| &pack.manifest.difficulties)
    }

    /// Whether a run is saved, to be continued.
    pub fn is_journey(&self) -> bool {
        self.pack()
            .is_some_and(|pack| !pack.manifest.sectors.is_empty())
    }

    pub fn ranges(&self) -> &[Level] {
        &self.ranges
    }

    pub fn last_level(&self) -> u32 {
        self.ranges.last().map_or(1, |range| range.last)
    }

    pub fn pack(&self) -> Option<&Pack> {
        self.pack.as_deref()
    }

    pub fn media(&self) -> &Media {
        &self.media
    }

    /// Whether it is more than dials.
    pub fn is_designed(&self) -> bool {
        self.pack.is_some() || self.ranges.iter().any(|range| range.design.is_some())
    }

    /// Whether the two have the same levels and definitions, whatever their pictures and sounds.
    pub fn plays_like(&self, other: &Self) -> bool {
        (&self.ranges, &self.pack) == (&other.ranges, &other.pack)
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
