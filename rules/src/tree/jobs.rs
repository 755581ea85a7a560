//! Work on trees that may take longer than a frame.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::model::Tree;
use super::{format, fxml};
use crate::document::Exported;
use crate::job::Job;
use crate::problem::Problem;
use crate::progress::Progress;

#[derive(Serialize, Deserialize)]
pub struct ExportFxml(pub Tree);

impl Job for ExportFxml {
    type Reply = Result<Exported, Problem>;

    fn run(self, _: &Progress) -> Self::Reply {
        let text = fxml::export(&self.0).map_err(|cause| Problem::new(cause).erase())?;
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
