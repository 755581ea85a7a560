//! Works out what was meant by a name that its group does not have: a misspelling, a field of
//! another group, or a path such as `craft.thrust`.

use super::error::LevelError;
use super::fields::{Field, names_in, path_of, sections};
use crate::problem::Problem;
use crate::ron_syntax::{Item, Node, Slip, nearest, similarity};
use crate::text::clip;

/// Names that are less alike than this are taken for different words.
const ALIKE: f64 = 0.88;

/// A field or a section, in the section that holds it.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    section: &'static str,
    name: &'static str,
}

impl Place {
    fn path(self) -> String {
        path_of(self.section, self.name)
    }
}

/// The unknown names of one file.
pub(super) struct UnknownNames<'a> {
    file: &'a Node<'a>,
    /// What the names so far were taken for, so that no two get suggestions that clash.
    meant: Vec<Place>,
}

impl<'a> UnknownNames<'a> {
    pub fn in_file(file: &'a Node<'a>) -> Self {
        let meant = Vec::new();
        Self { file, meant }
    }

    pub fn stand_for(&self, field: &Field) -> bool {
        let mut paths = self.meant.iter().map(|place| place.path());
        paths.any(|path| path == field.path || path == field.section())
    }

    /// The problem with `item`, whose name `section` does not have.
    pub fn explain(&mut self, section: &str, item: &Item) -> Problem<LevelError> {
        let found = clip(item.name());
        let unknown = |nearest: &str| {
            let (found, nearest) = (found.clone(), nearest.to_owned());
            (item.head()).problem(Slip::UnknownField { found, nearest }.into())
        };
        let Some(place) = self.likeliest(section, item) else {
            let names = names_in(section);
            let free = (names.iter().copied()).filter(|name| !self.has(&path_of(section, name)));
            return unknown(nearest(&found, free).unwrap_or(names[0]));
        };
        let (path, value) = (place.path(), spelling(place, &item.value));
        let problem = match (value, Field::find(&path)) {
            _ if self.has(&path) => item.head().problem(Slip::Repeated(path).into()),
            (value, _) if place.section == section => {
                unknown(place.name).suggesting(value.map(|_| place.name.to_owned()))
            }
            (Some(value), _) => self.misplaced(section, item, place, &value),
            (None, Some(field)) => {
                (field.kind.read(&path, &item.value).err()).unwrap_or_else(|| unknown(&path))
            }
            (None, None) => unknown(&path),
        };
        self.meant.push(place);
        problem
    }

    fn has(&self, path: &str) -> bool {
        self.file.find(path).is_some() || self.meant.iter().any(|place| place.path() == path)
    }

    fn likeliest(&self, section: &str, item: &Item) -> Option<Place> {
        let found = item.name();
        let likeness = |place: Place| {
            let is_here = place.section == section;
            let by_path = similarity(found, &place.path());
            // `speed` for `max_speed`, or `fire_rate` for `rate`.
            let ends_alike = |long: &str, short: &str| long.ends_with(&format!("_{short}"));
            if by_path == 1.0 {
                2.0
            } else if is_here && (ends_alike(place.name, found) || ends_alike(found, place.name)) {
                1.0
            } else if found.contains('.') {
                by_path
            } else {
                similarity(found, place.name)
            }
        };
        let places = sections().into_iter().flat_map(|section| {
            let names = names_in(section).into_iter();
            names.map(move |name| Place { section, name })
        });
        let ranked = places.filter_map(|place| {
            let likeness = Some(likeness(place)).filter(|&likeness| likeness >= ALIKE)?;
            let is_usable = !self.has(&place.path()) && spelling(place, &item.value).is_some();
            let is_in_use = self.file.find(place.section).is_some();
            // `points` is a whole path, but also a field of two groups.
            let is_spelled_out = likeness > 1.0 && !place.section.is_empty();
            let closeness = (likeness.min(1.0) * 1000.0) as u32;
            let is_here = place.section == section;
            Some((
                (is_spelled_out, closeness, is_usable, is_here, is_in_use),
                place,
            ))
        });
        // Of equals, the first in the manual.
        let best = ranked.min_by_key(|&(rank, _)| std::cmp::Reverse(rank));
        best.map(|(_, place)| place)
    }

    fn misplaced(
        &self,
        section: &str,
        item: &Item,
        place: Place,
        value: &str,
    ) -> Problem<LevelError> {
        let (home, name) = (place.section, place.name);
        let entry = format!("{name}: {value}");
        let shown = format!("{name}: {}", clip(value.lines().next().unwrap_or_default()));
        let is_home_made = self.has(home) || self.meant.iter().any(|it| it.section == home);
        let mut replacement = None;
        let advice = if home.is_empty() {
            format!("does not belong in `{section}`; move it out of those brackets, as {shown}")
        } else if is_home_made {
            format!("belongs in `{home}`; move it inside that group's brackets, as {shown}")
        } else if section.is_empty() {
            replacement = Some(format!("{home}: ({entry})"));
            format!("belongs in `{home}`; write {home}: ({shown})")
        } else {
            format!("belongs in `{home}`; move it out of `{section}`, and write {home}: ({shown})")
        };
        let name = name.to_owned();
        (item.problem(LevelError::Misplaced { name, advice })).suggesting(replacement)
    }
}

/// How to write `value` at `place`, if it can go there.
fn spelling(place: Place, value: &Node) -> Option<String> {
    match Field::find(&place.path()) {
        Some(field) => field.kind.spelling(value),
        None => value.has_fields().then(|| value.text().to_owned()),
    }
}
