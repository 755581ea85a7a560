//! `pentacade check PATH...`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use rules::document::Draft;
use rules::problem::Problem;
use rules::profile::Profile;
use rules::{files, store, text};

use super::failure::{Failure, tell};
use crate::app::{SceneRegistry, Settings};
use crate::platform::storage;
use crate::scenes;

#[derive(Args)]
pub struct Check {
    /// Files, or folders to check at any depth
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Check {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        let (mut files_checked, mut problems_found) = (0, 0);
        let scenes = scenes::registry();
        for path in &self.paths {
            let path = &scenes
                .whole_of(path)
                .map_or(path.clone(), |(_, whole)| whole);
            let is_loose = |folder: &Path| scenes.whole_of(folder).is_none();
            // A pipe may be named, though a walk passes over it.
            let entries: Box<dyn Iterator<Item = _>> = match storage::is_folder(path) {
                true => Box::new(storage::walk_into(path, is_loose)),
                false => Box::new(
                    [Ok(storage::Entry {
                        path: path.clone(),
                        is_folder: false,
                    })]
                    .into_iter(),
                ),
            };
            for entry in entries {
                let problems = match entry {
                    Ok(folder) if folder.is_folder => {
                        files_checked += usize::from(!is_loose(&folder.path));
                        let checks = scenes.iter().map(|info| info.check_folder);
                        checks.flat_map(|check| check(&folder.path)).collect()
                    }
                    Ok(file) => {
                        let problems = check_file(&scenes, &file.path, file.path == *path);
                        files_checked +=
                            usize::from(problems.is_some() && storage::exists(&file.path));
                        problems.unwrap_or_default()
                    }
                    Err(problem) => vec![problem.erase()],
                };
                for problem in problems {
                    if problem.is_warning {
                        tell(format_args!("{problem:#}"));
                        continue;
                    }
                    problems_found += 1;
                    // A closed pipe ends the check, but does not make it pass.
                    writeln!(out, "{problem}")
                        .and_then(|()| out.flush())
                        .map_err(|error| match error.into() {
                            Failure::ClosedPipe => Failure::Reported,
                            failure => failure,
                        })?;
                    // Stdout has one problem a line, for other programs to read.
                    format!("{problem:#}").lines().skip(1).for_each(tell);
                }
            }
        }
        tell(format_args!(
            "{} checked, {}",
            text::count(files_checked, "file"),
            text::count(problems_found, "problem")
        ));
        if problems_found == 0 {
            Ok(())
        } else {
            Err(Failure::Reported)
        }
    }
}

/// `None` for a stray file that turned up in a folder.
fn check_file(scenes: &SceneRegistry, path: &Path, is_named: bool) -> Option<Vec<Problem>> {
    let extension = files::extension(path);
    let is_expected = is_named
        || scenes
            .kinds()
            .any(|(_, kind)| kind.extensions.contains(&extension.as_str()));
    let bytes = match storage::read(path, scenes.size_limit()) {
        Ok(bytes) => bytes,
        Err(problem) => return is_expected.then(|| vec![problem.erase()]),
    };
    if let Some(problem) = check_stored(scenes, path, &bytes) {
        return Some(Vec::from_iter(problem.map(|problem| problem.in_file(path))));
    }
    let recognised = || scenes.kinds().find(|(_, kind)| (kind.recognises)(&bytes));
    if !is_expected && recognised().is_none_or(|(_, kind)| kind.extensions.is_empty()) {
        return None;
    }
    Some(match scenes.kind_of(path, &bytes, None) {
        Ok((_, kind)) => (kind.check)(path, &bytes),
        Err(problem) => vec![problem],
    })
}

/// The files that the program writes for itself, which it knows by their names. `None` for others.
fn check_stored(scenes: &SceneRegistry, path: &Path, bytes: &[u8]) -> Option<Option<Problem>> {
    let source = || text::decode(bytes);
    let name = path.file_name()?.to_str()?;
    let stem = name
        .trim_end_matches(".ron")
        .trim_end_matches(|c: char| c == '-' || c.is_ascii_digit());
    let is_in = |name| path.parent().is_some_and(|folder| folder.ends_with(name));
    let known = || scenes.iter().flat_map(|info| info.stored);
    let stored =
        (known().find(|file| file.stem == stem)).or_else(|| known().find(|file| is_in(file.stem)));
    Some(match name {
        "profile.ron" => Profile::parse(&source(), &scenes.record_kinds())
            .err()
            .map(Problem::erase),
        "settings.ron" => store::check::<Settings>(&source()),
        _ if !store::recognises(bytes) => return None,
        _ if is_in("drafts") => store::check::<Draft>(&source()),
        _ => stored.map_or(store::check::<store::AnyContent> as fn(&str) -> _, |file| {
            file.check
        })(&source()),
    })
}
