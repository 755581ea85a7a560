//! Work on every core. This crate starts no thread: the platform lends it a way to.

use std::sync::OnceLock;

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
