//! Keeps an editor's unsaved work on disk, so that it comes back after a crash.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rules::draft::{Draft, DraftSlot};
use rules::problem::Problem;
use rules::store::StoreError;

use super::{Home, Shell};
use crate::ui::wake_after;

/// The first change is kept at once, and later ones at most this often.
const INTERVAL: Duration = Duration::from_secs(1);
/// A write that failed is tried again this often, until the disk takes it.
const RETRY_INTERVAL: Duration = Duration::from_secs(5);

pub struct Autosave {
    slot: Arc<DraftSlot>,
    /// The revision on disk, or on its way there.
    kept: Option<u64>,
    last_write: Option<Instant>,
    writing: Option<JoinHandle<Result<(), Problem<StoreError>>>>,
    failing: bool,
    is_given_up: bool,
}

impl Autosave {
    /// Make it when the editor first opens: it takes a slot that other running copies then skip.
    pub fn new(home: &Home, editor: &str) -> Self {
        let slot = Arc::new(DraftSlot::claim(&home.profiles().join("drafts"), editor));
        Self {
            slot,
            kept: None,
            last_write: None,
            writing: None,
            failing: false,
            is_given_up: false,
        }
    }

    /// The work that a crash left behind, as `read` makes it of the text, and its file.
    pub fn recover<Work, Cause: Display>(
        &self,
        shell: &mut Shell,
        read: impl FnOnce(&str) -> Result<Work, Cause>,
    ) -> Option<(Work, Option<PathBuf>)> {
        let Draft { origin, text } = shell.report(self.slot.load())??;
        let work =
            read(&text).map_err(|cause| format!("Your unsaved work cannot be recovered: {cause}"));
        let work = shell.report(work)?;
        shell
            .toasts
            .info("Your unsaved work is back as you left it.");
        Some((work, origin))
    }

    /// Call this every frame while the work is unsaved, in any scene, with a number that changes
    /// whenever the work does. `snapshot` is called only when a write is due; the function that
    /// it returns runs off the frame thread.
    pub fn keep<Write>(
        &mut self,
        shell: &mut Shell,
        revision: u64,
        snapshot: impl FnOnce() -> Write,
    ) where
        Write: FnOnce() -> Draft + Send + 'static,
    {
        if self.is_given_up {
            return;
        }
        if let Some(Ok(result)) = self
            .writing
            .take_if(|thread| thread.is_finished())
            .map(JoinHandle::join)
        {
            // One message for a run of failures is enough.
            if let (Err(problem), false) = (&result, self.failing) {
                shell.toasts.error(format!(
                    "Unsaved work cannot be kept safe from a crash. {problem}"
                ));
            }
            self.failing = result.is_err();
        }
        let interval = if self.kept != Some(revision) || self.writing.is_some() {
            INTERVAL
        } else if self.failing {
            RETRY_INTERVAL
        } else {
            return;
        };
        wake_after(&shell.ctx(), interval);
        if self.writing.is_none() && self.last_write.is_none_or(|at| at.elapsed() >= interval) {
            let (slot, write) = (self.slot.clone(), snapshot());
            self.writing = Some(thread::spawn(move || slot.save(write())));
            self.kept = Some(revision);
            self.last_write = Some(Instant::now());
        }
    }

    /// Drops the draft that [`Autosave::keep`] wrote: the work is saved or replaced.
    pub fn clear(&mut self) {
        if self.kept.take().is_some() {
            // A large draft takes a while to finish writing, and as long again to check and remove.
            let (slot, writing) = (self.slot.clone(), self.writing.take());
            self.writing = Some(thread::spawn(move || {
                let _ = writing.map(JoinHandle::join);
                slot.clear();
                Ok(())
            }));
        }
    }

    /// Drops the draft and keeps no other: the program is exiting, and the user chose Discard.
    pub fn give_up(&mut self) {
        self.is_given_up = true;
        self.clear();
        self.finish_writing();
    }

    fn finish_writing(&mut self) {
        if let Some(thread) = self.writing.take() {
            let _ = thread.join();
        }
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.finish_writing();
    }
}
