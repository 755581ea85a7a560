//! Work on trees that may take longer than a frame.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::format;
use super::fxml;
use super::model::Tree;
use crate::document::{Content, Exported};
use crate::job::Job;
use crate::problem::Problem;
use crate::progress::Progress;

/// Writes a plain tree as FXML, or what a `.txt` file keeps of an FXML document.
#[derive(Serialize, Deserialize)]
pub struct ExportOtherFormat(pub Tree);

impl Job for ExportOtherFormat {
    type Reply = Result<Exported, Problem>;

    fn run(self, _: &Progress) -> Self::Reply {
        let text = match self.0.is_plain() {
            true => fxml::export(&self.0).map_err(|cause| Problem::new(cause).erase())?,
            false => self
                .0
                .to_plain("".as_ref())
                .map_err(|mut problems| problems.remove(0))?
                .content
                .write(),
        };
        Ok(Exported {
            bytes: text.into_bytes(),
            warnings: Vec::new(),
        })
    }
}

/// Each tree, or why it does not open, by its file's name without the extension.
pub type ExampleTrees = BTreeMap<String, Result<Tree, Vec<Problem>>>;

/// Files and their bytes. Of two with one name, the later wins.
#[derive(Serialize, Deserialize)]
pub struct ReadExamples(pub Vec<(PathBuf, Result<Vec<u8>, Problem>)>);

impl Job for ReadExamples {
    type Reply = ExampleTrees;

    fn run(self, progress: &Progress) -> ExampleTrees {
        let read = |(path, bytes): (PathBuf, Result<Vec<u8>, Problem>)| {
            let opened = (bytes.map_err(|problem| vec![problem]))
                .and_then(|bytes| format::read(&path, &bytes));
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            (name.into_owned(), opened.map(|opened| opened.content))
        };
        let files = self.0.into_iter().take_while(|_| progress.check().is_ok());
        files.map(read).collect()
    }
}
