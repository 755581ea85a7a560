//! The files of definitions that a level can draw on: ours, and then its pack's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::layout::Design;
use super::read::{Group, named};
use super::reader::Reader;
use crate::meteor::error::{LevelError, Problems};
use crate::meteor::fields::names_in;
use crate::meteor::version::{self, VERSION};
use crate::problem::MAX_PROBLEMS;
use crate::ron_syntax::{self, Item, Node, Slip, nearest};
use crate::text::clip;

/// The most things that a level and its pack may define.
const MAX_THINGS: usize = 1000;

macro_rules! standard {
    ($($name:literal),*) => {[$((
        concat!("levels/meteor/standard/", $name),
        include_str!(concat!("../../../../levels/meteor/standard/", $name)),
    )),*]};
}

/// Our own definitions, each with its path in the source. Replays depend on how these play.
pub const STANDARD: [(&str, &str); 5] = standard![
    "craft.ron",
    "meteors.ron",
    "saucers.ron",
    "power-ups.ron",
    "basics.ron"
];

/// A file's path, for messages, and what it says.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Text {
    pub path: PathBuf,
    pub text: String,
}

/// Each tier may define again what those before it do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    Standard,
    Pack,
    Level,
}

#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    pub tier: Tier,
    pub path: &'a Path,
    pub file: &'a Node<'a>,
}

impl<'a> Layer<'a> {
    /// Has `reader` place what it finds in this file.
    pub fn open(self, reader: &mut Reader<'a>) {
        (reader.file, reader.is_standard) = (Some(self.path), self.tier == Tier::Standard);
    }
}

/// Each name's definitions, from the first tier to the last.
pub(super) type Index<'a> = BTreeMap<String, Vec<(Layer<'a>, &'a Item<'a>)>>;

/// A pack's files of definitions, parsed.
#[derive(Default)]
pub struct Library<'a>(Vec<(&'a Path, Node<'a>)>);

impl<'a> Library<'a> {
    pub fn parse(files: impl IntoIterator<Item = &'a Text>) -> Result<Self, Problems> {
        let (mut library, mut problems) = (Self::default(), Problems::new());
        for Text { path, text } in files {
            match ron_syntax::read(text, check_names).map(|()| ron_syntax::parse(text)) {
                Ok(file) => library.0.extend(file.map(|file| (path.as_path(), file))),
                Err(more) => problems.extend(more.into_iter().map(|it| it.in_file(path))),
            }
        }
        problems.is_empty().then_some(library).ok_or(problems)
    }

    pub(super) fn layers(&'a self) -> Vec<Layer<'a>> {
        static OURS: LazyLock<[Node; STANDARD.len()]> = LazyLock::new(|| {
            STANDARD.map(|(_, text)| ron_syntax::parse(text).expect("every test reads these"))
        });
        let ours = STANDARD.iter().zip(&*OURS).map(|((path, _), file)| Layer {
            tier: Tier::Standard,
            path: Path::new(path),
            file,
        });
        let packs = self.0.iter().map(|(path, file)| Layer {
            tier: Tier::Pack,
            path,
            file,
        });
        ours.chain(packs).collect()
    }
}

/// A file of definitions has any of a design's fields, and no dial.
fn check_names(file: &Node) -> Result<(), Problems> {
    version::read(file, VERSION).map_err(|problem| vec![problem])?;
    let known = Vec::from_iter(Design::fields().into_iter().map(|field| field.name));
    let mistake = |(index, item): (usize, &Item)| {
        let (name, head) = (item.name(), item.head());
        let is_known = known.contains(&name) || name == "version";
        Some(if !is_known && names_in("").contains(&name) {
            let advice = "belongs in a level, and a pack's levels go in its folder levels/".into();
            let name = name.to_owned();
            head.problem(LevelError::Misplaced { name, advice })
        } else if !is_known {
            let nearest = nearest(name, known.iter().copied())?.to_owned();
            let (found, suggestion) = (clip(name), Some(nearest.clone()));
            (head.problem(Slip::UnknownField { found, nearest }.into())).suggesting(suggestion)
        } else if file.items[..index].iter().any(|it| it.name() == name) {
            head.problem(Slip::Repeated(name.into()).into())
        } else {
            return None;
        })
    };
    let problems = file.items.iter().enumerate().filter_map(mistake);
    let problems: Problems = problems.take(MAX_PROBLEMS).collect();
    problems.is_empty().then_some(()).ok_or(problems)
}

/// The entries of each layer's `things` or `counters`.
pub(super) fn index<'a>(layers: &[Layer<'a>], field: &str, reader: &mut Reader<'a>) -> Index<'a> {
    let mut index = Index::new();
    for &layer in layers {
        let Some(map) = layer.file.find(field) else {
            continue;
        };
        layer.open(reader);
        for (name, item) in named(map, field, reader) {
            if index.len() == MAX_THINGS {
                reader.refuse(
                    item.head(),
                    format!("there may be {MAX_THINGS} {field} in all"),
                );
                return index;
            }
            let earlier = index.entry(name).or_default();
            match earlier.last().filter(|(other, _)| other.tier == layer.tier) {
                Some((other, _)) => {
                    let file = crate::files::file_name(other.path);
                    reader.refuse(item.head(), format!("{file} has already defined this name"));
                }
                None => earlier.push((layer, item)),
            }
        }
    }
    index
}
