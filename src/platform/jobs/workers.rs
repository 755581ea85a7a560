//! In a browser each job goes to a worker, which runs a copy of this program and shares no memory
//! with it. Both copies have the same table of functions, so a function's address names a job.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use rules::job::Job;
use rules::progress::Progress;
use wasm_bindgen::prelude::*;

use super::task::{Outbox, Task};
use crate::platform::clock::Stopwatch;
use crate::platform::page;

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

type Encoded = Result<Vec<u8>, String>;
type Entry = fn(&[u8], &Progress) -> Encoded;

struct Pending {
    progress: Progress,
    entry: Entry,
    request: Vec<u8>,
    finish: Box<dyn FnOnce(Encoded)>,
}

thread_local! {
    static PENDING: RefCell<BTreeMap<u32, Pending>> = RefCell::default();
    /// In a worker.
    static RUNNING: (Progress, Stopwatch, Cell<Duration>) =
        (Progress::with_clock(report_and_tell_time), Stopwatch::start(), Cell::default());
}

fn run<J: Job>(request: &[u8], progress: &Progress) -> Encoded {
    let job: J = rmp_serde::from_slice(request).map_err(|error| error.to_string())?;
    rmp_serde::to_vec_named(&job.run(progress)).map_err(|error| error.to_string())
}

pub(super) fn dispatch<J: Job, Output: Send + 'static>(
    outbox: Outbox<Output>,
    prepare: impl FnOnce(&Progress) -> Result<J, Output> + Send + 'static,
    finish: impl FnOnce(J::Reply, &Progress) -> Output + Send + 'static,
) {
    let request = match prepare(&outbox.progress).map(|job| rmp_serde::to_vec_named(&job)) {
        Ok(Ok(request)) => request,
        Ok(Err(error)) => return outbox.send(Err(error.to_string())),
        Err(output) => return outbox.send(Ok(output)),
    };
    let (id, progress, entry) = (outbox.id, outbox.progress.clone(), run::<J> as Entry);
    let finish = Box::new(move |reply: Encoded| {
        let reply = reply.and_then(|it| rmp_serde::from_slice(&it).map_err(|it| it.to_string()));
        let output = reply.map(|reply| finish(reply, &outbox.progress));
        outbox.send(output);
    });
    page::start_job(id, entry as usize, &request);
    PENDING.with_borrow_mut(|all| {
        all.insert(
            id,
            Pending {
                progress,
                entry,
                request,
                finish,
            },
        )
    });
}

/// Whether anyone still waits for the job. If not, its task ends with no reply.
#[wasm_bindgen(js_name = followJob)]
pub fn follow_job(id: u32, fraction: f32) -> bool {
    let progress = PENDING.with_borrow(|all| all.get(&id).map(|it| it.progress.clone()));
    let wanted = progress.filter(|progress| progress.check().is_ok());
    match &wanted {
        Some(progress) => progress.report(fraction),
        None => drop(PENDING.with_borrow_mut(|all| all.remove(&id))),
    }
    wanted.is_some()
}

#[wasm_bindgen(js_name = endJob)]
pub fn end_job(id: u32, reply: Option<Vec<u8>>, failure: Option<String>) {
    if let Some(job) = PENDING.with_borrow_mut(|all| all.remove(&id)) {
        (job.finish)(reply.ok_or_else(|| failure.unwrap_or_default()));
    }
}

/// What a worker calls.
#[wasm_bindgen]
pub fn work(entry: usize, request: &[u8]) -> Result<Vec<u8>, String> {
    // SAFETY: `dispatch` made this of an `Entry`, in an instance of the same module.
    let entry = unsafe { std::mem::transmute::<usize, Entry>(entry) };
    // With a deadline, however far, each check reads the clock, and so reports the progress.
    let progress = RUNNING.with(|(progress, ..)| progress.with_timeout(Duration::MAX / 2));
    progress.report(0.0);
    entry(request, &progress)
}

fn report_and_tell_time() -> Duration {
    RUNNING.with(|(progress, stopwatch, reported_at)| {
        let now = stopwatch.elapsed();
        if now > reported_at.get() + REPORT_INTERVAL {
            reported_at.set(now);
            page::report_progress(progress.fraction());
        }
        now
    })
}

impl<Output> Task<Output> {
    /// A page cannot block, so this does the work itself, for as long as `patience` lasts.
    pub fn wait(slot: &mut Option<Self>, patience: Duration) -> Option<Output> {
        let id = slot.as_ref()?.id;
        if !patience.is_zero()
            && let Some(job) = PENDING.with_borrow_mut(|all| all.remove(&id))
        {
            (job.finish)((job.entry)(
                &job.request,
                &job.progress.with_timeout(patience),
            ));
        }
        Self::finished(slot)
    }
}
