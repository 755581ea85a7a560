//! Meteor Blaster's part in `pentacade check`.

use std::path::Path;

use super::design::STANDARD;
use super::error::LevelError;
use super::media::Media;
use super::mode::Mode;
use super::pack_files::is_zip;
use super::ranks::Ranks;
use super::replay::Replay;
use super::replay_file::SIGNATURE;
use super::source::{MAX_FILE_BYTES, Source};
use super::sources::Sources;
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::ron_syntax::{self, Item};
use crate::text;

/// Is this plainly a level file, a table of ranks, a replay or a pack, even a faulty one?
pub fn recognises(bytes: &[u8]) -> bool {
    let lists_manifest = || {
        bytes
            .windows(8)
            .any(|name| name.eq_ignore_ascii_case(b"pack.ron"))
    };
    is_replay(bytes) || (is_zip(bytes) && lists_manifest()) || format_of(bytes) != Format::Other
}

pub fn is_replay(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// Every problem in one file. `find_media` looks beside it for the files that it names. How
/// ranges meet is for [`check_campaign`].
pub fn check(
    path: &Path,
    bytes: &[u8],
    find_media: impl FnOnce(&Sources) -> Media,
) -> Vec<Problem> {
    if is_replay(bytes) {
        let problem = Replay::decode(bytes).err().map(Problem::new);
        return Vec::from_iter(problem.map(|problem| problem.in_file(path).erase()));
    }
    let is_built_in = |(_, ours): &(&str, &str)| text::decode(bytes) == *ours;
    let problems = if STANDARD.iter().any(is_built_in) {
        Vec::new()
    } else if format_of(bytes) == Format::Ranks {
        Vec::from_iter(Ranks::read(bytes).err())
    } else {
        match Source::new(path, bytes.to_vec()).map(Sources::of_one) {
            Ok(mut alone) => {
                alone.media = find_media(&alone);
                let checked = alone.check_alone(&alone.files[0].name);
                checked.map_or_else(|problems| problems, |checked| checked.warnings)
            }
            Err(problem) => vec![problem],
        }
    };
    // One that shows in our own definitions is still this file's doing.
    let name_file = |problem: Problem<_>| match problem.file {
        Some(_) => problem.erase(),
        None => problem.in_file(path).erase(),
    };
    problems.into_iter().map(name_file).collect()
}

/// The gaps and overlaps among the level files of `folder`, once each of them is readable.
pub fn check_campaign(
    folder: &Path,
    sources: Result<Sources, Problem<LevelError>>,
) -> Vec<Problem> {
    // The game takes every `.ron` file in a mode's folder for a level.
    let is_a_modes = Mode::ALL
        .iter()
        .any(|mode| folder.ends_with(Path::new("levels").join(mode.folder())));
    let mut sources = match sources {
        Ok(sources) => sources,
        Err(problem) if is_a_modes && matches!(problem.cause, LevelError::FileCount(_)) => {
            return vec![problem.erase()];
        }
        // A file that cannot be read is reported when its own turn comes.
        Err(_) => return Vec::new(),
    };
    // A file with a slip may be a level even if it does not look like one.
    let is_other = |source: &mut Source| {
        format_of(&source.bytes) != Format::Level && ron_syntax::parse(&source.text).is_ok()
    };
    let others: Vec<_> = sources.files.extract_if(.., is_other).collect();
    if is_a_modes && !others.is_empty() {
        let not_a_level = |other: Source| Problem::new(LevelError::NotALevel).in_file(other.path);
        let problems = others.into_iter().map(not_a_level);
        return problems.take(MAX_PROBLEMS).map(Problem::erase).collect();
    }
    // Elsewhere, files that give no numbers are games of their own, and not a campaign.
    if !is_a_modes {
        sources
            .files
            .retain(|file| file.is_numbered || file.level().is_none());
    }
    let sound_level = |source: &Source| {
        let level = source.level().filter(|level| level.conflicts().is_empty());
        level.cloned()
    };
    let levels: Option<Vec<_>> = sources.files.iter().map(sound_level).collect();
    let problems = levels.map(|levels| sources.problems_between(&levels));
    problems.into_iter().flatten().map(Problem::erase).collect()
}

#[derive(PartialEq)]
enum Format {
    Level,
    Ranks,
    Other,
}

/// Goes by the names of the fields, so that a faulty file is still known.
fn format_of(bytes: &[u8]) -> Format {
    let source = text::decode_start(bytes, MAX_FILE_BYTES as usize);
    let loose_names = loose_names(&source);
    let starts_as_ron = ["(", "//", "/*", "#![", "Level", "version"]
        .iter()
        .any(|start| source.trim_start().starts_with(start));
    // A title or a `#` comment may stand above the fields.
    let is_ours = |name| loose_names.contains(&name) && loose_names.contains(&"version");
    if !starts_as_ron
        && !["meteors", "ranks", "things", "place"]
            .into_iter()
            .any(is_ours)
    {
        return Format::Other;
    }
    let names = ron_syntax::parse(&source).map_or(loose_names, |file| {
        file.items.iter().map(Item::name).collect()
    });
    let has = |name| names.contains(&name);
    // The files that the program stores for itself wrap their fields in `content`.
    if has("content") {
        Format::Other
    } else if has("ranks") {
        Format::Ranks
    } else if [
        "meteors",
        "background",
        "first",
        "things",
        "place",
        "waves",
        "upgrades",
        "rules",
    ]
    .into_iter()
    .any(has)
    {
        Format::Level
    } else {
        Format::Other
    }
}

/// The words before each `:` or `=` outside text and comments, for a file that may have no tree.
fn loose_names(source: &str) -> Vec<&str> {
    let code = source.lines().filter_map(|line| line.split("//").next());
    code.flat_map(|line| line.split('"').step_by(2))
        .flat_map(|piece| piece.split_inclusive([':', '=']))
        .filter_map(|piece| piece.strip_suffix([':', '=']))
        .filter_map(|piece| piece.trim_end().rsplit([' ', '\t', '(', ',']).next())
        .collect()
}
