//! The one way to work off the frame thread.

mod task;
#[cfg(not(target_family = "wasm"))]
mod threads;
#[cfg(target_family = "wasm")]
mod workers;

use std::sync::{Arc, PoisonError};
use std::time::Duration;

use bevy::prelude::Resource;
use rules::job::Job;
use rules::progress::Progress;

use self::task::Listener;
pub use self::task::Task;
#[cfg(not(target_family = "wasm"))]
pub(super) use self::threads::THREAD_NAME;
#[cfg(not(target_family = "wasm"))]
use self::threads::dispatch;
#[cfg(target_family = "wasm")]
use self::workers::dispatch;

#[cfg(not(target_family = "wasm"))]
pub use super::compute::use_every_core;

/// Starts jobs.
#[derive(Resource, Clone)]
pub struct Jobs(Listener);

impl Jobs {
    /// `wake` asks for a frame after a delay, from any thread.
    pub fn new(wake: impl Fn(Duration) + Send + Sync + 'static) -> Self {
        #[cfg(not(target_family = "wasm"))]
        use_every_core();
        Self(Listener {
            wake: Arc::new(wake),
            failures: Arc::default(),
        })
    }

    /// Starts a job. A still scene wakes up when it ends.
    pub fn spawn<J: Job>(&self, job: J) -> Task<J::Reply> {
        let (task, outbox) = Task::new(self.0.clone());
        dispatch(outbox, |_| Ok(job), |reply, _| reply);
        task
    }

    /// Starts a job that needs storage: `read` makes it from files, and `write` stores its reply.
    /// A browser's worker has no storage and can be given only the job, so those two do no more
    /// than that.
    pub fn spawn_between<J: Job, Output: Send + 'static, Error: Send + 'static>(
        &self,
        read: impl FnOnce(&Progress) -> Result<J, Error> + Send + 'static,
        write: impl FnOnce(J::Reply, &Progress) -> Result<Output, Error> + Send + 'static,
    ) -> Task<Result<Output, Error>> {
        let (task, outbox) = Task::new(self.0.clone());
        dispatch(outbox, |progress| read(progress).map_err(Err), write);
        task
    }

    pub fn wake_after(&self, delay: Duration) {
        (self.0.wake)(delay);
    }

    /// Why jobs have died since the last call.
    pub fn take_failures(&self) -> Vec<String> {
        std::mem::take(
            &mut self
                .0
                .failures
                .lock()
                .unwrap_or_else(PoisonError::into_inner),
        )
    }

    /// For work that asks the system things.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn start<Output: Send + 'static>(
        &self,
        work: impl FnOnce(&Progress) -> Output + Send + 'static,
    ) -> Task<Output> {
        let (task, outbox) = Task::new(self.0.clone());
        threads::start(outbox, work);
        task
    }

    /// A browser has no such system to ask, so this task never ends.
    #[cfg(target_family = "wasm")]
    pub(super) fn start<Output>(&self, _: impl FnOnce(&Progress) -> Output) -> Task<Output> {
        let (task, outbox) = Task::new(self.0.clone());
        std::mem::forget(outbox);
        task
    }
}
