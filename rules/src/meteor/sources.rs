//! A campaign's files, and what they make together.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::campaign::{Campaign, Fault, MAX_RANGES, Pack, faults};
use super::design::{Blueprint, Checked, Compiler, Library, Manifest, Stage, Text};
use super::error::{LevelError, Problems};
use super::level::Level;
use super::media::Media;
use super::pack_files::{PackFiles, pack_id};
use super::source::{Role, Source};
use crate::files::{self, MIB};
use crate::problem::{MAX_PROBLEMS, Problem};

const MAX_PACK_LEVELS: usize = 200;
/// For all of a pack's RON files together.
pub(super) const MAX_PACK_TEXT_BYTES: u64 = 2 * MIB;

/// Two of these differ once a RON file, or a picture or sound that one names, is saved with a change.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sources {
    /// Where its pictures and sounds are looked for. `None` for ours, and for a pack.
    pub folder: Option<PathBuf>,
    /// Levels come first, in order of their names.
    pub files: Vec<Source>,
    pub pack: Option<PackFiles>,
    /// Those of [`Sources::media_names`] that it has.
    pub media: Media,
}

impl Sources {
    /// Has `read` fetch the level files among `paths`, which are the files directly in `folder`.
    pub fn new(
        folder: Option<&Path>,
        mut paths: Vec<PathBuf>,
        read: impl Fn(&Path) -> Result<Vec<u8>, Problem<LevelError>>,
    ) -> Result<Self, Problem<LevelError>> {
        paths.retain(|path| files::extension(path) == "ron" && !files::is_hidden(path));
        if paths.len() > MAX_RANGES {
            let problem = Problem::new(LevelError::FileCount(MAX_RANGES));
            return Err(problem.in_file(folder.unwrap_or(&paths[0])));
        }
        let files = paths.iter().map(|path| Source::new(path, read(path)?));
        Ok(Self::of_files(folder, files.collect::<Result<_, _>>()?))
    }

    /// One file, apart from any others in its folder.
    pub fn of_one(file: Source) -> Self {
        Self::of_files(file.path.clone().parent(), vec![file])
    }

    /// Its media are there, and wait to be decoded.
    pub fn of_pack(pack: PackFiles) -> Result<Self, Problem<LevelError>> {
        let texts =
            || (pack.files.iter()).filter(|(name, _)| files::extension(name.as_ref()) == "ron");
        let refusal = |cause| Err(Problem::new(cause).in_file(&pack.path));
        if texts().map(|(_, blob)| blob.len() as u64).sum::<u64>() > MAX_PACK_TEXT_BYTES {
            let most = MAX_PACK_TEXT_BYTES / MIB;
            return refusal(LevelError::Pack(format!(
                "a pack's RON files may come to {most} MiB"
            )));
        }
        let files = texts().map(|(name, blob)| Source::in_pack(&pack.path, name, blob.to_vec()));
        let mut sources = Self::of_files(None, files.collect::<Result<_, _>>()?);
        if !(1..=MAX_PACK_LEVELS).contains(&sources.levels().count()) {
            let cause =
                format!("a pack has from 1 to {MAX_PACK_LEVELS} levels, in its folder levels/");
            return refusal(LevelError::Pack(cause));
        }
        sources.pack = Some(pack);
        sources.media = sources.media_in_pack().unwrap_or_default();
        Ok(sources)
    }

    fn of_files(folder: Option<&Path>, mut files: Vec<Source>) -> Self {
        files.sort_by(|a, b| {
            (a.role.cmp(&b.role)).then(natord::compare_ignore_case(&a.name, &b.name))
        });
        let mut next = 1_u32;
        for file in &mut files {
            file.number(next);
            next = file
                .level()
                .map_or(next, |level| level.last)
                .saturating_add(1);
        }
        Self {
            folder: folder.map(Path::to_owned),
            files,
            ..Self::default()
        }
    }

    pub fn levels(&self) -> impl Iterator<Item = &Source> {
        self.files.iter().filter(|file| file.role == Role::Level)
    }

    pub fn file(&self, name: &str) -> Option<&Source> {
        self.files.iter().find(|file| file.name == name)
    }

    /// The pictures and sounds that the files name.
    pub fn media_names(&self) -> BTreeSet<String> {
        self.files
            .iter()
            .flat_map(|file| &file.media)
            .cloned()
            .collect()
    }

    /// For a pack: the files of those names, not yet decoded.
    pub fn media_in_pack(&self) -> Option<Media> {
        Some(self.pack.as_ref()?.media(self.media_names()))
    }

    /// The campaign, or every mistake in its files and in how their ranges meet.
    pub fn load(&self) -> Result<Campaign, Problems> {
        self.examine(None, false).map(|checked| checked.content)
    }

    /// Whether a campaign has these levels and definitions. Nothing is compiled to find that out.
    pub fn play_like(&self, campaign: &Campaign) -> bool {
        let levels = self.levels().map(Source::level);
        levels.eq(campaign.ranges().iter().map(Some))
            && self
                .pack()
                .is_ok_and(|pack| pack.as_ref() == campaign.pack())
    }

    /// Like [`Sources::load`], with the warnings too.
    pub fn check(&self) -> Result<Checked<Campaign>, Problems> {
        self.examine(None, true)
    }

    /// A campaign in which one level file serves for every level. No other level is looked at.
    pub fn check_alone(&self, level: &str) -> Result<Checked<Campaign>, Problems> {
        self.examine(Some(level), true)
    }

    /// Every thing that a level could use, each with the name of the file that has the last word on
    /// it. That is `None` for one of ours.
    pub fn catalogue(&self, file: &Source) -> Vec<(Blueprint, Option<String>)> {
        let definitions = self.definitions();
        let library = &Library::parse(&definitions).unwrap_or_default();
        let (media, level) = (Some(&self.media), file.level().cloned().unwrap_or_default());
        let all = Compiler { library, media }.catalogue(&level, &file.path, &file.text);
        let name_of = |path| Some(self.files.iter().find(|it| it.path == path)?.name.clone());
        all.into_iter()
            .map(|(thing, path)| (thing, path.and_then(name_of)))
            .collect()
    }

    fn definitions(&self) -> Vec<Text> {
        let files = self
            .files
            .iter()
            .filter(|file| file.role == Role::Definitions);
        files
            .map(|file| Text {
                path: file.path.clone(),
                text: file.text.clone(),
            })
            .collect()
    }

    fn pack(&self) -> Result<Option<Pack>, Problems> {
        let manifest = self.files.iter().find(|file| file.role == Role::Manifest);
        let (Some(pack), Some(file)) = (&self.pack, manifest) else {
            return Ok(None);
        };
        let name_file = |problem: Problem<_>| problem.in_file(&file.path);
        let manifest = Manifest::parse(&file.text, Some(&self.media));
        Ok(Some(Pack {
            id: pack_id(&pack.path),
            manifest: manifest.map_err(|all| Vec::from_iter(all.into_iter().map(name_file)))?,
            manifest_text: file.text.clone(),
            definitions: self.definitions(),
        }))
    }

    fn examine(&self, only: Option<&str>, warns: bool) -> Result<Checked<Campaign>, Problems> {
        let pack = self.pack()?;
        let library = Library::parse(pack.iter().flat_map(|pack| &pack.definitions))?;
        let compiler = Compiler {
            library: &library,
            media: Some(&self.media),
        };
        let (mut problems, mut warnings) = (Problems::new(), Problems::new());
        let (mut levels, mut used) = (Vec::new(), BTreeSet::new());
        // A mistake in a definition shows in every level that uses it.
        let note = |list: &mut Problems, more: Problems| {
            for problem in more {
                if list.len() < MAX_PROBLEMS && !list.contains(&problem) {
                    list.push(problem);
                }
            }
        };
        for file in self
            .levels()
            .filter(|file| only.is_none_or(|name| name == file.name))
        {
            let compiled = self.dials_of(file).and_then(|level| {
                levels.push(level.clone());
                // Our own definitions hold for any dials, and a campaign may have a thousand files.
                let can_fail = level.design.is_some() || pack.is_some();
                (can_fail || warns)
                    .then(|| compiler.stage(level, &file.path, &file.text))
                    .transpose()
            });
            match compiled {
                Ok(None) => {}
                Ok(Some(checked)) => {
                    used.extend(names_used(&checked.content));
                    note(&mut warnings, checked.warnings);
                }
                Err(more) => note(&mut problems, more),
            }
        }
        if problems.is_empty() && pack.is_some() && only.is_none() {
            match compiler.unused(&used) {
                Ok(checked) => note(&mut warnings, checked.warnings),
                Err(more) => problems = more,
            }
        }
        // A file that cannot be read would also show as a gap.
        if problems.is_empty() && only.is_none() {
            problems = self.problems_between(&levels);
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        let campaign = match only {
            Some(_) => levels.pop().map(Campaign::of_one),
            None => Campaign::new(levels),
        };
        let campaign =
            campaign.ok_or_else(|| vec![Problem::new(LevelError::FileCount(MAX_RANGES))])?;
        let content = campaign.with_pack(pack).with_media(self.media.clone());
        Ok(Checked { content, warnings })
    }

    /// A level's dials, if they hold together and their images can be used.
    fn dials_of<'a>(&self, file: &'a Source) -> Result<&'a Level, Problems> {
        let level = file.dials()?;
        let faults = level
            .conflicts()
            .into_iter()
            .chain(self.media.faults(level));
        let problems: Problems = faults.map(|it| file.problem(it.0, it.1)).collect();
        problems.is_empty().then_some(level).ok_or(problems)
    }

    /// Gaps and overlaps, each at the `first` of the later file. `levels` follows `self.files`.
    pub(super) fn problems_between(&self, levels: &[Level]) -> Problems {
        let problem = |fault: Fault| {
            let cause = fault.cause(|other| self.files[other].name.clone());
            self.files[fault.range].problem("first", cause)
        };
        let faults = faults(levels).into_iter();
        faults.take(MAX_PROBLEMS).map(problem).collect()
    }
}

fn names_used(stage: &Stage) -> impl Iterator<Item = String> {
    stage.things.iter().flat_map(|thing| thing.lineage.clone())
}
