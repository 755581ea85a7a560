//! The two ends of a job that has been started.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rules::progress::Progress;

use crate::platform::clock;

/// Who is told when a job ends.
#[derive(Clone)]
pub(super) struct Listener {
    pub wake: Arc<dyn Fn(Duration) + Send + Sync>,
    pub failures: Arc<Mutex<Vec<String>>>,
}

impl Listener {
    pub fn report(&self, cause: String) {
        let mut failures = self.failures.lock().unwrap_or_else(PoisonError::into_inner);
        failures.push(cause);
    }
}

/// The worker's end. Dropping it ends the task with no reply.
#[cfg_attr(
    not(target_family = "wasm"),
    expect(dead_code, reason = "a thread needs no id")
)]
pub(super) struct Outbox<Output> {
    pub id: u32,
    pub progress: Progress,
    pub listener: Listener,
    sender: Sender<Output>,
}

impl<Output> Outbox<Output> {
    /// An error is why the job died.
    pub fn send(self, outcome: Result<Output, String>) {
        match outcome {
            Ok(output) => _ = self.sender.send(output),
            Err(cause) => self.listener.report(cause),
        }
        drop(self.sender);
        (self.listener.wake)(Duration::ZERO);
    }
}

/// A job that has been started. Dropping it cancels the job.
#[cfg_attr(
    not(target_family = "wasm"),
    expect(dead_code, reason = "a thread needs no id")
)]
pub struct Task<Output> {
    pub(super) id: u32,
    progress: Progress,
    /// The lock is only there to make this `Sync`, as a resource must be.
    reply: Mutex<Receiver<Output>>,
}

impl<Output> Task<Output> {
    pub(super) fn new(listener: Listener) -> (Self, Outbox<Output>) {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let (id, progress) = (MADE.fetch_add(1, Relaxed), clock::progress());
        let (sender, receiver) = mpsc::channel();
        let task = Self {
            id,
            progress: progress.clone(),
            reply: Mutex::new(receiver),
        };
        (
            task,
            Outbox {
                id,
                progress,
                listener,
                sender,
            },
        )
    }

    /// Once the task in `slot` has ended, empties the slot and returns the reply. A job that died
    /// has none, and the app reports it.
    pub fn finished(slot: &mut Option<Self>) -> Option<Output> {
        let reply = slot.as_mut()?.receiver().try_recv();
        if !matches!(reply, Err(TryRecvError::Empty)) {
            *slot = None;
        }
        reply.ok()
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(super) fn receiver(&mut self) -> &Receiver<Output> {
        self.reply.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Output> Drop for Task<Output> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
