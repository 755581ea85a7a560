//! Reads one level file, and reports every mistake in it with its place.

use super::design::{Design, Group};
use super::error::{LevelError, Problems};
use super::fields::{FIELDS, Field, names_in, path_of};
use super::level::Level;
use super::misplaced::UnknownNames;
use super::version::{self, VERSION};
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::ron_syntax::{self, Item, Node, Shape, Slip};
use crate::text;

impl Level {
    /// Reads a level file's text. Its images and its neighbours are a campaign's concern.
    pub fn parse(source: &str) -> Result<Self, Problems> {
        let level = Self::parse_fields(source)?;
        let conflicts = level.conflicts().into_iter();
        let problems: Problems = conflicts
            .map(|(path, cause)| problem_in_field(source, path, cause))
            .collect();
        problems.is_empty().then_some(level).ok_or(problems)
    }

    /// Like [`Level::parse`], but lets through fields that conflict, for an editor to put right.
    pub fn parse_fields(source: &str) -> Result<Self, Problems> {
        ron_syntax::read(source, |file| {
            let version = version::read(file, VERSION).map_err(|problem| vec![problem])?;
            let mut reader = Reader {
                level: if version == 1 {
                    Self::default()
                } else {
                    Self::empty()
                },
                design_names: Design::fields().iter().map(|field| field.name).collect(),
                problems: Vec::new(),
                unknown_names: UnknownNames::in_file(file),
            };
            reader.read_group(file, "");
            match (file.get("first"), file.get("last")) {
                _ if version == 1 => reader.report_missing(file),
                (Some(_), None) => reader.level.last = reader.level.first,
                (None, Some(last)) => reader.problems.push(last.problem(LevelError::Missing {
                    path: "first".into(),
                    example: "first: 1".into(),
                })),
                _ => {}
            }
            let Reader {
                level,
                mut problems,
                ..
            } = reader;
            problems.truncate(MAX_PROBLEMS);
            problems.is_empty().then_some(level).ok_or(problems)
        })
    }
}

/// A problem at the value of the field at `path`, or at its section if the file leaves it out.
pub(super) fn problem_in_field(source: &str, path: &str, cause: LevelError) -> Problem<LevelError> {
    match ron_syntax::parse(source) {
        Ok(file) => file.towards(path).0.problem(cause),
        Err(_) => Problem::new(cause),
    }
}

struct Reader<'a> {
    level: Level,
    design_names: Vec<&'static str>,
    problems: Problems,
    unknown_names: UnknownNames<'a>,
}

impl Reader<'_> {
    fn read_group(&mut self, group: &Node, section: &str) {
        let known = names_in(section);
        let mut given = Vec::new();
        for item in &group.items {
            let (name, path) = (item.name(), path_of(section, item.name()));
            let is_design = section.is_empty() && self.design_names.contains(&name);
            if self.problems.len() >= MAX_PROBLEMS {
                return;
            } else if !known.contains(&name) && !is_design {
                let problem = self.misspelt_design_name(section, item);
                (self.problems)
                    .push(problem.unwrap_or_else(|| self.unknown_names.explain(section, item)));
            } else if given.contains(&name) {
                self.problems
                    .push(item.head().problem(Slip::Repeated(path).into()));
            } else {
                given.push(name);
                match &mut self.level.design {
                    _ if !is_design => self.read_value(path, &item.value),
                    Some(design) => *design += &format!("    {name}: {},\n", item.value.text()),
                    None => {
                        (self.problems).push(item.head().problem(LevelError::NeedsVersion2(path)))
                    }
                }
            }
        }
    }

    fn misspelt_design_name(&self, section: &str, item: &Item) -> Option<Problem<LevelError>> {
        let names = self.design_names.iter().copied().chain(names_in(""));
        let nearest = ron_syntax::nearest(item.name(), names)?;
        let is_dial = FIELDS.iter().any(|field| field.name() == item.name());
        let is_meant = self.level.design.is_some() && section.is_empty() && !is_dial;
        (is_meant && self.design_names.contains(&nearest)).then(|| {
            let (found, suggestion) = (text::clip(item.name()), Some(nearest.to_owned()));
            let nearest = nearest.to_owned();
            (item
                .head()
                .problem(Slip::UnknownField { found, nearest }.into()))
            .suggesting(suggestion)
        })
    }

    fn read_value(&mut self, path: String, node: &Node) {
        if let Some(field) = Field::find(&path) {
            match field.kind_in(&self.level).read(&path, node) {
                Ok(value) => field.set(&mut self.level, value),
                Err(problem) => self.problems.push(problem),
            }
        } else if node.has_fields() && node.type_name != "Some" {
            self.read_group(node, &path);
        } else if path != "version" {
            self.problems.push(not_a_group(path, node));
        }
    }

    /// Leaves out a field that is only misspelt or misplaced, as that has been reported.
    fn report_missing(&mut self, file: &Node) {
        let example = Level {
            last: self.level.first,
            ..Level::default()
        };
        let entry = |field: &Field| format!("{}: {}", field.name(), field.get(&example));
        let is_missing = |field: &&Field| {
            let (group, rest) = file.towards(field.path);
            !rest.is_empty() && group.has_fields() && !self.unknown_names.stand_for(field)
        };
        let required = FIELDS.iter().filter(|field| field.is_required());
        let missing: Vec<_> = required.filter(is_missing).collect();
        for fields in missing.chunk_by(|a, b| a.section() == b.section()) {
            let section = fields[0].section();
            let group = file.get(section);
            let place = group
                .filter(|_| !section.is_empty())
                .map_or(file, Item::head);
            let mut report = |path: &str, example| {
                let path = path.to_owned();
                self.problems
                    .push(place.problem(LevelError::Missing { path, example }));
            };
            if section.is_empty() || group.is_some() {
                fields
                    .iter()
                    .for_each(|field| report(field.path, entry(field)));
            } else {
                let entries: Vec<_> = fields.iter().map(|field| entry(field)).collect();
                report(section, format!("{section}: ({})", entries.join(", ")));
            }
        }
    }
}

fn not_a_group(section: String, node: &Node) -> Problem<LevelError> {
    let written = node.text();
    let inside = || written[node.type_name.len()..].trim_start()[1..].strip_suffix([')', '}']);
    let (cause, group) = match &node.items[..] {
        _ if node.shape == Shape::Map => {
            let group = inside().map(|fields| format!("({fields})"));
            (Slip::NotRoundBrackets.into(), group)
        }
        [only] if only.key.is_none() && only.value.has_fields() => {
            let group = only.value.text();
            (Slip::Wrapped(text::clip(group)).into(), Some(group.into()))
        }
        // A group whose one use is to switch something on: `hyperspace: true`.
        _ => {
            let switch = Field::find(&path_of(&section, "enabled"));
            let flag = switch.and_then(|switch| switch.kind.spelling(node));
            let group = flag.map(|flag| format!("(enabled: {flag})"));
            (LevelError::NotAGroup(section), group)
        }
    };
    node.problem(cause).suggesting(group)
}
