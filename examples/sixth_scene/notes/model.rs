//! What a scene of ours keeps in `rules/`: its content, its file format and its record.

use std::path::Path;

use rules::document::{Content, Fidelity, Opened};
use rules::problem::Problem;
use rules::profile::Record;
use rules::progress::Progress;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Note(pub String);

impl Note {
    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        rules::text::read(bytes)
            .map(Self)
            .map_err(|cause| Problem::new(cause).erase())
    }
}

impl Content for Note {
    type Note = ();
    const SIZE_LIMIT: u64 = rules::files::MIB;

    fn read(_: &Path, bytes: &[u8], _: &Progress) -> Result<Opened<Self>, Vec<Problem>> {
        let content = Self::parse(bytes).map_err(|problem| vec![problem])?;
        Ok(Opened {
            content,
            fidelity: Fidelity::Own,
            notes: Vec::new(),
        })
    }

    fn write(&self) -> String {
        self.0.clone()
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct NotesRecord {
    pub saves: usize,
}

impl Record for NotesRecord {
    const FIELD: &str = "notes";
}
