//! What the operating system tells and does for us.

use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

/// In bytes. In a browser, 0.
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

/// A page cannot start a program, so the file is a download.
#[cfg(target_family = "wasm")]
pub fn open_in_viewer(path: &Path) -> bool {
    let name = rules::files::file_name(path);
    let bytes = super::storage::read(path, u64::MAX);
    bytes.is_ok_and(|bytes| {
        super::page::download(&name, &bytes);
        true
    })
}

/// The program opens no console of its own. If it was started from one, it prints there.
#[cfg(windows)]
pub fn join_console() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    // SAFETY: it takes no pointer, and leaves redirected streams as they are.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}
