//! Each job has a thread of its own, so that a long search never starves Bevy's pools.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::thread;

use rules::job::Job;
use rules::progress::Progress;

use super::task::{Outbox, Task};

/// The name of every job's thread.
pub const THREAD_NAME: &str = "job";

pub(super) fn dispatch<J: Job, Output: Send + 'static>(
    outbox: Outbox<Output>,
    prepare: impl FnOnce(&Progress) -> Result<J, Output> + Send + 'static,
    finish: impl FnOnce(J::Reply, &Progress) -> Output + Send + 'static,
) {
    start(outbox, |progress| match prepare(progress) {
        Ok(job) => finish(job.run(progress), progress),
        Err(output) => output,
    });
}

pub(super) fn start<Output: Send + 'static>(
    outbox: Outbox<Output>,
    work: impl FnOnce(&Progress) -> Output + Send + 'static,
) {
    let listener = outbox.listener.clone();
    let run = move || {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(&outbox.progress)));
        outbox.send(outcome.map_err(|panic| message_of(&*panic).to_owned()));
    };
    if let Err(error) = thread::Builder::new().name(THREAD_NAME.into()).spawn(run) {
        listener.report(rules::files::describe(&error));
    }
}

fn message_of(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted
        .or_else(|| panic.downcast_ref::<&str>().copied())
        .unwrap_or("no reason was given")
}

impl<Output> Task<Output> {
    /// Blocks until the reply comes or `patience` runs out: for commands, and for the exit.
    pub fn wait(slot: &mut Option<Self>, patience: std::time::Duration) -> Option<Output> {
        let reply = slot.as_mut()?.receiver().recv_timeout(patience);
        if !matches!(reply, Err(std::sync::mpsc::RecvTimeoutError::Timeout)) {
            *slot = None;
        }
        reply.ok()
    }
}
