//! Keeps work in progress on disk, so that it comes back after a crash.

use std::marker::PhantomData;
use std::path::Path;
use std::time::Duration;

use bevy::log::error;
use rules::job::Job;
use rules::problem::Problem;
use rules::progress::Progress;
use rules::store::{self, StoreError, Stored};

use super::slot::Slot;
use super::toasts::Toasts;
use crate::platform::clock::Stopwatch;
use crate::platform::jobs::{Jobs, Task};
use crate::platform::storage::{self, stored};

/// The first change is kept at once, and later ones at most this often.
const INTERVAL: Duration = Duration::from_secs(1);
/// A write that failed is tried again this often, until the disk takes it.
const RETRY_INTERVAL: Duration = Duration::from_secs(5);
/// A disk that never answers must not keep the program from ending.
const LONGEST_WRITE: Duration = Duration::from_secs(120);

type Written = Result<(), Problem<StoreError>>;

pub struct Autosave<Work> {
    slot: Slot,
    /// What to say, before the cause, when the disk refuses.
    warning: &'static str,
    /// The revision on disk, or on its way there.
    kept: Option<u64>,
    /// The file is one that we have read or written, so it may be replaced or removed unseen.
    is_file_ours: bool,
    is_unwanted: bool,
    is_failing: bool,
    last_write: Option<Stopwatch>,
    writing: Option<Task<Written>>,
    work: PhantomData<fn() -> Work>,
}

impl<Work: Stored + Send + 'static> Autosave<Work> {
    pub fn new(slot: Slot, warning: &'static str) -> Self {
        Self {
            slot,
            warning,
            kept: None,
            is_file_ours: false,
            is_unwanted: false,
            is_failing: false,
            last_write: None,
            writing: None,
            work: PhantomData,
        }
    }

    /// The work that was left in the slot, as `read` makes it of the file's content. If that fails,
    /// the file is moved aside, and not lost.
    pub fn recover<Recovered>(
        &mut self,
        read: impl FnOnce(Work) -> Result<Recovered, String>,
    ) -> Result<Option<Recovered>, Problem<StoreError>> {
        let path = self.slot.path();
        let Some(work) = stored::load(path)? else {
            return Ok(None);
        };
        let recovered =
            read(work).map_err(|cause| Problem::new(StoreError::Damaged(cause)).in_file(path));
        match &recovered {
            Ok(_) => self.is_file_ours = true,
            Err(problem) => _ = stored::or_set_aside::<()>(path, Err(problem.clone()))?,
        }
        recovered.map(Some)
    }

    /// Call this every frame while there is work to keep, with a number that changes whenever the
    /// work does. `snapshot` is called only when a write is due; `rules::job::Ready` will often do.
    pub fn keep<J: Job<Reply = Work>>(
        &mut self,
        jobs: &Jobs,
        toasts: &mut Toasts,
        revision: u64,
        snapshot: impl FnOnce() -> J,
    ) {
        self.is_unwanted = false;
        if let Some(written) = Task::finished(&mut self.writing) {
            // One message for a run of failures is enough.
            if let (Err(problem), false) = (&written, self.is_failing) {
                toasts.error(format!("{} {problem}", self.warning));
            }
            self.note(&written);
        }
        let interval = match (self.kept == Some(revision), self.is_failing) {
            _ if self.writing.is_some() => return,
            (false, _) => INTERVAL,
            (true, true) => RETRY_INTERVAL,
            (true, false) => return,
        };
        let waited = self.last_write.map_or(interval, |last| last.elapsed());
        if waited < interval {
            return jobs.wake_after(interval - waited);
        }
        let (job, path, is_ours) = (snapshot(), self.slot.path().to_owned(), self.is_file_ours);
        let write = move |work, _: &Progress| write(&path, &work, is_ours);
        self.writing = Some(jobs.spawn_between(|_| Ok(job), write));
        (self.kept, self.last_write) = (Some(revision), Some(Stopwatch::start()));
    }

    /// Like [`Autosave::keep`], but the work is on disk when it returns: for the exit.
    pub fn keep_now<J: Job<Reply = Work>>(&mut self, revision: u64, snapshot: impl FnOnce() -> J) {
        self.is_unwanted = false;
        self.finish(LONGEST_WRITE);
        if self.kept != Some(revision) || self.is_failing {
            let work = snapshot().run(&Progress::default());
            let written = write(self.slot.path(), &work, self.is_file_ours);
            if let Err(problem) = &written {
                error!("{} {problem}", self.warning);
            }
            self.note(&written);
            self.kept = Some(revision);
        }
    }
}

impl<Work> Autosave<Work> {
    /// Call this every frame while there is no work to keep. It removes the file.
    pub fn clear(&mut self) {
        (self.is_unwanted, self.kept) = (true, None);
        self.finish(Duration::ZERO);
    }

    /// Like [`Autosave::clear`], but the file is gone when it returns: for the exit.
    pub fn clear_now(&mut self) {
        self.clear();
        self.finish(LONGEST_WRITE);
    }

    fn finish(&mut self, patience: Duration) {
        if let Some(written) = Task::wait(&mut self.writing, patience) {
            self.note(&written);
        }
        if self.is_unwanted && self.is_file_ours && self.writing.is_none() {
            self.is_file_ours = false;
            let _ = storage::remove(self.slot.path());
        }
    }

    fn note(&mut self, written: &Written) {
        self.is_failing = written.is_err();
        self.is_file_ours |= written.is_ok();
    }
}

impl<Work> Drop for Autosave<Work> {
    fn drop(&mut self) {
        self.finish(LONGEST_WRITE);
    }
}

fn write(path: &Path, work: &impl Stored, is_file_ours: bool) -> Written {
    match is_file_ours {
        true => stored::overwrite(path, store::write(work)),
        false => stored::save(path, work),
    }
}
