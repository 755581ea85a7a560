//! A whole home as one zip: its `levels/` and `profiles/`, and a file that gives the version.

use std::io::{Cursor, Read, Write};

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::document::Exported;
use crate::files::MIB;
use crate::job::Job;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::store::{self, Stored};
use crate::text;

pub const FOLDERS: [&str; 2] = ["levels", "profiles"];
/// The limit for the zip, and for all of its files together.
pub const MAX_BYTES: u64 = 512 * MIB;
const MAX_FILES: usize = 60_000;
const LABEL: &str = "pentacade-home.ron";

#[derive(Serialize, Deserialize)]
struct Label {}

impl Stored for Label {
    const VERSION: u32 = 1;
}

/// Each file's path from the home, with `/` between folders, and its bytes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct HomeArchive(pub Vec<(String, Vec<u8>)>);

fn refusal(cause: impl ToString) -> Problem {
    Problem::new(cause.to_string())
}

fn check_limits(count: usize, bytes: u64) -> Result<(), Problem> {
    let (files, mebibytes) = (text::thousands(MAX_FILES as u64), MAX_BYTES / MIB);
    match count > MAX_FILES || bytes > MAX_BYTES {
        true => Err(refusal(format!(
            "a home may hold {files} files and {mebibytes} MiB"
        ))),
        false => Ok(()),
    }
}

/// No system may read it as leading out of the home's folders.
fn is_within_home(name: &str) -> bool {
    let is_plain = |part: &str| {
        let is_only_dots = part.trim_end_matches(['.', ' ']).is_empty();
        !(is_only_dots || part.contains(['\\', '\0']) || cfg!(windows) && part.contains(':'))
    };
    name.split_once('/')
        .is_some_and(|(folder, rest)| FOLDERS.contains(&folder) && rest.split('/').all(is_plain))
}

impl HomeArchive {
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let not_ours = |_| refusal("this is not a home that Pentacade exported");
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(not_ours)?;
        let mut label = String::new();
        let entry = zip.by_name(LABEL).map_err(not_ours)?;
        entry
            .take(1024)
            .read_to_string(&mut label)
            .map_err(refusal)?;
        store::parse::<Label>(&label).map_err(|problem| refusal(problem.cause))?;
        let stated = zip
            .decompressed_size()
            .map_or(u64::MAX, |it| it.min(u64::MAX.into()) as u64);
        check_limits(zip.len() - 1, stated.saturating_sub(label.len() as u64))?;
        let mut files = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(refusal)?;
            let (name, size, mut bytes) = (entry.name().to_owned(), entry.size(), Vec::new());
            if name == LABEL || entry.is_dir() {
                continue;
            } else if !is_within_home(&name) || entry.is_symlink() {
                return Err(refusal(format!(
                    "\"{}\" is no part of a home",
                    text::clip(&name)
                )));
            }
            // A zip can understate its sizes.
            entry
                .take(size + 1)
                .read_to_end(&mut bytes)
                .map_err(refusal)?;
            if bytes.len() as u64 != size {
                return Err(refusal(format!("\"{}\" is damaged", text::clip(&name))));
            }
            files.push((name, bytes));
        }
        Ok(Self(files))
    }
}

/// Zips it.
impl Job for HomeArchive {
    type Reply = Result<Exported, Problem>;

    fn run(self, progress: &Progress) -> Self::Reply {
        check_limits(
            self.0.len(),
            self.0.iter().map(|it| it.1.len() as u64).sum(),
        )?;
        let label = store::write(&Label {}).map_err(Problem::erase)?;
        let (mut zip, mut warnings) = (ZipWriter::new(Cursor::new(Vec::new())), Vec::new());
        let options =
            SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated);
        let mut add = |name: &str, bytes: &[u8]| {
            zip.start_file(name, options).map_err(refusal)?;
            zip.write_all(bytes).map_err(refusal)
        };
        add(LABEL, label.as_bytes())?;
        for (index, (name, bytes)) in self.0.iter().enumerate() {
            progress.check().map_err(refusal)?;
            progress.report(index as f32 / self.0.len() as f32);
            match is_within_home(name) {
                true => add(name, bytes)?,
                false => {
                    warnings.push(format!("{name} is left out: other systems refuse its name"))
                }
            }
        }
        let bytes = zip.finish().map_err(refusal)?.into_inner();
        Ok(Exported { bytes, warnings })
    }
}
