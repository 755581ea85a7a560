//! Work on every core. This crate starts no thread: the platform lends it a way to.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::progress::{Progress, Stopped};

/// Runs the work once on each core, and returns when all have ended.
pub type Runner = fn(&(dyn Fn() + Sync));

static RUNNER: OnceLock<Runner> = OnceLock::new();

/// The first call counts. Without one, as in a browser, work runs on its caller's thread alone.
pub fn set_runner(runner: Runner) {
    RUNNER.get_or_init(|| runner);
}

/// Each run of `work` should take its share from a common queue, until that is empty.
pub(crate) fn on_every_core(work: impl Fn() + Sync) {
    match RUNNER.get() {
        Some(runner) => runner(&work),
        None => work(),
    }
}

/// Works on each item, reports how many are begun, and returns the results in their order.
pub fn map<Item: Sync, Output: Send>(
    items: &[Item],
    progress: &Progress,
    work: impl Fn(&Item) -> Result<Output, Stopped> + Sync,
) -> Result<Vec<Output>, Stopped> {
    let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    on_every_core(|| {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for place in places.take_while(|&place| place < items.len()) {
            progress.report(place as f32 / items.len() as f32);
            let output = progress.check().and_then(|()| work(&items[place]));
            done.lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push((place, output));
        }
    });
    let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
    done.sort_by_key(|&(place, _)| place);
    done.into_iter().map(|(_, output)| output).collect()
}
