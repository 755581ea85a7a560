//! The threads and the memory that `rules` borrows for its largest searches.

use std::num::NonZero;
use std::sync::LazyLock;
use std::thread;

pub fn use_every_core() {
    rules::parallel::set_runner(on_every_core);
    #[cfg(target_os = "linux")]
    rules::memory::set_allocator(huge_pages);
}

fn on_every_core(work: &(dyn Fn() + Sync)) {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    thread::scope(|scope| {
        for _ in 1..*CORES {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}

/// Look-ups land anywhere in a table, so with small pages nearly every one would miss the TLB.
#[cfg(target_os = "linux")]
fn huge_pages(length: usize) -> Option<rules::memory::Block> {
    let memory = memmap2::MmapMut::map_anon(length).ok()?;
    let _ = memory.advise(memmap2::Advice::HugePage);
    Some(rules::memory::Block::new(memory))
}
