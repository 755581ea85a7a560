//! A maze as the content of an editor's document.

use std::path::Path;

use super::board::SharedMaze;
use super::read::{MAX_FILE_BYTES, Note, read};
use crate::document::{Content, Opened};
use crate::problem::Problem;
use crate::progress::Progress;

impl Content for SharedMaze {
    type Note = Note;

    const SIZE_LIMIT: u64 = MAX_FILE_BYTES;

    fn read(_: &Path, bytes: &[u8], _: &Progress) -> Result<Opened<Self>, Vec<Problem>> {
        match read(bytes) {
            Ok(opened) => Ok(Opened {
                fidelity: opened.fidelity(),
                content: opened.maze.into(),
                notes: opened.notes,
            }),
            Err(problems) => Err(problems.into_iter().map(Problem::erase).collect()),
        }
    }

    fn write(&self) -> String {
        self.to_text()
    }
}
