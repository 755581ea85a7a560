//! Reads one level file, and reports every mistake in it with its place.

use super::error::LevelError;
use super::fields::{FIELDS, Field, sections};
use super::level::Level;
use super::outline::{Entry, Group};
use super::value::{Kind, Value};
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::text;

/// The newest version of the level format.
pub(super) const VERSION: u32 = 1;

/// A few milliseconds of work.
const MAX_TESTS_PER_VOLLEY: f32 = 250_000.0;

pub type Problems = Vec<Problem<LevelError>>;

impl Level {
    /// Reads a level file's text. Its images and its neighbours are a campaign's concern.
    pub fn parse(source: &str) -> Result<Self, Problems> {
        let level = Self::parse_fields(source)?;
        let conflicts = level.conflicts().into_iter();
        let problems: Problems = conflicts
            .map(|(path, cause)| problem_in_field(source, path, cause))
            .collect();
        if problems.is_empty() {
            Ok(level)
        } else {
            Err(problems)
        }
    }

    /// Like [`Level::parse`], but lets through fields that conflict, for an editor to put right.
    pub fn parse_fields(source: &str) -> Result<Self, Problems> {
        let file = Group::of_file(source).map_err(|problem| vec![problem])?;
        check_version(source, &file, VERSION).map_err(|problem| vec![problem])?;
        let mut reader = Reader {
            source,
            level: Self::default(),
            problems: Vec::new(),
        };
        reader.read_group(&file, "", source.trim_start());
        if reader.problems.is_empty() {
            Ok(reader.level)
        } else {
            Err(reader.problems)
        }
    }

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
                true,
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

/// A newer file may have any fields, so its version counts before its other mistakes do.
pub(super) fn check_version(
    source: &str,
    file: &Group,
    known: u32,
) -> Result<(), Problem<LevelError>> {
    let Some(entry) = file.get("version") else {
        return Err(Problem::at(1, 1, LevelError::Missing("version".to_owned())));
    };
    match Kind::Whole(1, u32::MAX).read("version", entry.value) {
        Ok(Value::Whole(found)) if found > known => Err(LevelError::Newer { found, known }),
        other => other.map(drop),
    }
    .map_err(|cause| Problem::at_part(source, entry.value, cause))
}

/// A problem at the value of the field at `path`, or at its section if the file leaves it out.
pub(super) fn problem_in_field(source: &str, path: &str, cause: LevelError) -> Problem<LevelError> {
    let file = Group::of_file(source).unwrap_or_default();
    let section = path.split('.').next().unwrap_or_default();
    let entry = file.find(path).or_else(|| file.get(section));
    Problem::at_part(source, entry.map_or(source, |entry| entry.value), cause)
}

/// The known name that is spelled most like `found`.
pub(super) fn nearest<'a>(found: &str, known: impl IntoIterator<Item = &'a str>) -> &'a str {
    let found = text::clip(found).to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&found, name);
    let known = known.into_iter();
    known
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .unwrap_or_default()
}

struct Reader<'a> {
    source: &'a str,
    level: Level,
    problems: Problems,
}

impl<'a> Reader<'a> {
    fn report(&mut self, part: &str, cause: LevelError) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems
                .push(Problem::at_part(self.source, part, cause));
        }
    }

    /// Reads the fields of `section`. One that is missing is reported at `start`.
    fn read_group(&mut self, group: &Group<'a>, section: &str, start: &str) {
        let known = names_in(section);
        let mut given = Vec::new();
        let mut misspelt = Vec::new();
        for &entry in &group.entries {
            if self.problems.len() == MAX_PROBLEMS {
                return;
            } else if given.contains(&entry.name) {
                self.report(
                    entry.name,
                    LevelError::Repeated(path_of(section, entry.name)),
                );
            } else if known.contains(&entry.name) {
                given.push(entry.name);
                self.read_entry(section, entry);
            } else {
                // A right name in the wrong place is nearest to its own path.
                let elsewhere = FIELDS.iter().find(|field| field.name() == entry.name);
                let name = elsewhere
                    .map_or_else(|| nearest(entry.name, known.clone()), |field| field.path);
                misspelt.push(name);
                let (found, nearest) = (text::clip(entry.name), name.to_owned());
                self.report(entry.name, LevelError::UnknownField { found, nearest });
            }
        }
        for name in known {
            let path = path_of(section, name);
            let needs = |field: &Field| {
                field.is_required() && (field.path == path || field.section() == path)
            };
            if FIELDS.iter().any(needs) && !given.contains(&name) && !misspelt.contains(&name) {
                self.report(start, LevelError::Missing(path));
            }
        }
    }

    fn read_entry(&mut self, section: &str, entry: Entry<'a>) {
        let path = path_of(section, entry.name);
        if let Some(field) = Field::find(&path) {
            match field.kind.read(&path, entry.value) {
                Ok(value) => field.set(&mut self.level, value),
                Err(cause) => self.report(entry.value, cause),
            }
        } else if entry.value.starts_with("Some") {
            self.report(entry.value, LevelError::NeedlessSome { field: path });
        } else if path != "version" {
            match Group::of_value(entry.value) {
                Some(group) => self.read_group(&group, entry.name, entry.name),
                None => self.report(entry.value, LevelError::NotAGroup(path)),
            }
        }
    }
}

fn path_of(section: &str, name: &str) -> String {
    if section.is_empty() {
        name.to_owned()
    } else {
        format!("{section}.{name}")
    }
}

/// Every name that may be written directly in `section`.
fn names_in(section: &str) -> Vec<&'static str> {
    let fields = FIELDS.iter().filter(|field| field.section() == section);
    let mut names: Vec<_> = fields.map(Field::name).collect();
    if section.is_empty() {
        names.push("version");
        names.extend(&sections()[1..]);
    }
    names
}
