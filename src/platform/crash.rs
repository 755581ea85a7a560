//! Leaves a report if the program ever panics. The editors' drafts are already on disk by then.

use std::backtrace::Backtrace;
use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, panic, thread};

use super::{jobs, storage};

/// From now on, a panic on any thread writes a report into `folder`.
pub fn report_panics(folder: PathBuf) {
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        print_panic(panic);
        let path = folder.join(
            chrono::Local::now()
                .format("%Y-%m-%d-%H%M%S.txt")
                .to_string(),
        );
        // One panic may set off others, and the first tells the most.
        if path.exists() {
            return;
        }
        let version = env!("CARGO_PKG_VERSION");
        let report = format!(
            "Pentacade {version} on {}\n\n{panic}\n\n{}",
            env::consts::OS,
            Backtrace::force_capture()
        );
        // The program outlives a job, and says so in the window.
        let is_a_job = thread::current().name() == Some(jobs::THREAD_NAME);
        if storage::save_with_folders(&path, report).is_ok() && !is_a_job {
            let _ = writeln!(
                io::stderr(),
                "Pentacade has crashed. There is a report in {}.\nUnsaved work comes back when you next open its scene.",
                path.display()
            );
        }
    }));
}
