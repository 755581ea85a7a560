//! Long work, off the frame thread.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use rules::progress::Progress;

/// Work on a thread of its own, so that a long search never starves Bevy's pools.
/// Dropping the task cancels it.
pub struct Task<Output> {
    progress: Progress,
    output: Arc<Mutex<Option<Output>>>,
}

impl<Output: Send + 'static> Task<Output> {
    /// Starts `work`. A still scene wakes up when it ends.
    pub fn spawn(
        ctx: &egui::Context,
        work: impl FnOnce(&Progress) -> Output + Send + 'static,
    ) -> Self {
        let task = Self {
            progress: Progress::default(),
            output: Arc::default(),
        };
        let (progress, output, ctx) = (task.progress.clone(), task.output.clone(), ctx.clone());
        thread::spawn(move || {
            let result = work(&progress);
            *output.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
            ctx.request_repaint();
        });
        task
    }

    /// Takes the output of the task in `slot` once it has ended, and empties the slot.
    pub fn finished(slot: &mut Option<Self>) -> Option<Output> {
        let output = slot
            .as_ref()?
            .output
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()?;
        *slot = None;
        Some(output)
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl<Output> Drop for Task<Output> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
