//! The one way to work off the frame thread.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use bevy::prelude::Resource;
use rules::job::Job;
use rules::progress::Progress;

use super::{clock, compute};

/// The name of every job's thread.
pub(super) const THREAD_NAME: &str = "job";

/// Starts jobs. Each has a thread of its own, so that a long search never starves Bevy's pools.
#[derive(Resource, Clone)]
pub struct Jobs {
    wake: Arc<dyn Fn(Duration) + Send + Sync>,
    failures: Arc<Mutex<Vec<String>>>,
}

impl Jobs {
    /// `wake` asks for a frame after a delay, from any thread.
    pub fn new(wake: impl Fn(Duration) + Send + Sync + 'static) -> Self {
        compute::lend_to_rules();
        Self {
            wake: Arc::new(wake),
            failures: Arc::default(),
        }
    }

    /// Starts a job. A still scene wakes up when it ends.
    pub fn spawn<J: Job>(&self, job: J) -> Task<J::Reply> {
        self.start(|progress| job.run(progress))
    }

    /// Starts a job that needs storage: `read` makes it from files, and `write` stores its reply.
    /// A browser's worker has no storage and can be given only the job, so those two do no more
    /// than that.
    pub fn spawn_between<J: Job, Output: Send + 'static, Error: Send + 'static>(
        &self,
        read: impl FnOnce(&Progress) -> Result<J, Error> + Send + 'static,
        write: impl FnOnce(J::Reply, &Progress) -> Result<Output, Error> + Send + 'static,
    ) -> Task<Result<Output, Error>> {
        self.start(|progress| write(read(progress)?.run(progress), progress))
    }

    pub fn wake_after(&self, delay: Duration) {
        (self.wake)(delay);
    }

    /// Why jobs have died since the last call.
    pub fn take_failures(&self) -> Vec<String> {
        std::mem::take(&mut self.failures.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn start<Output: Send + 'static>(
        &self,
        work: impl FnOnce(&Progress) -> Output + Send + 'static,
    ) -> Task<Output> {
        let (sender, receiver) = mpsc::channel();
        let task = Task {
            progress: clock::progress(),
            reply: Mutex::new(receiver),
        };
        let (progress, jobs) = (task.progress.clone(), self.clone());
        let run = move || {
            match panic::catch_unwind(AssertUnwindSafe(|| work(&progress))) {
                Ok(output) => _ = sender.send(output),
                Err(panic) => jobs.report(message_of(&*panic)),
            }
            drop(sender);
            jobs.wake_after(Duration::ZERO);
        };
        if let Err(error) = thread::Builder::new().name(THREAD_NAME.into()).spawn(run) {
            self.report(&rules::files::describe(&error));
        }
        task
    }

    fn report(&self, cause: &str) {
        let mut failures = self.failures.lock().unwrap_or_else(PoisonError::into_inner);
        failures.push(cause.to_owned());
    }
}

fn message_of(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted
        .or_else(|| panic.downcast_ref::<&str>().copied())
        .unwrap_or("no reason was given")
}

/// A job that has been started. Dropping it cancels the job.
pub struct Task<Output> {
    progress: Progress,
    /// The lock is only there to make this `Sync`, as a resource must be.
    reply: Mutex<Receiver<Output>>,
}

impl<Output> Task<Output> {
    /// Once the task in `slot` has ended, empties the slot and returns the reply. A job that died
    /// has none, and the app reports it.
    pub fn finished(slot: &mut Option<Self>) -> Option<Output> {
        let reply = slot.as_mut()?.receiver().try_recv();
        if !matches!(reply, Err(TryRecvError::Empty)) {
            *slot = None;
        }
        reply.ok()
    }

    /// Blocks until the reply comes or `patience` runs out: for commands, and for the exit.
    pub fn wait(slot: &mut Option<Self>, patience: Duration) -> Option<Output> {
        let reply = slot.as_mut()?.receiver().recv_timeout(patience);
        if !matches!(reply, Err(mpsc::RecvTimeoutError::Timeout)) {
            *slot = None;
        }
        reply.ok()
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    fn receiver(&mut self) -> &Receiver<Output> {
        self.reply.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Output> Drop for Task<Output> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
