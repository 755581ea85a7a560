//! What the operating system tells and does for us.

use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

/// In bytes.
pub fn available_memory() -> u64 {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    system.available_memory()
}

/// Shows a file in the program that the user has for its kind, and returns whether one started.
/// Some launchers return only when that program closes, so call this off the frame thread.
#[cfg(not(target_family = "wasm"))]
pub fn open_in_viewer(path: &Path) -> bool {
    open::that(path).is_ok()
}

/// A page cannot start a program.
#[cfg(target_family = "wasm")]
pub fn open_in_viewer(_: &Path) -> bool {
    false
}
