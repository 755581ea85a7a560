//! What every command promises, on the real binary. Each scene tests its own commands' results.

#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod terminal;
mod versions;

use std::path::Path;

use pentacade::platform::storage;

use crate::harness::{Ran, run};

fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) {
    storage::save_with_folders(&folder.join(name), content).unwrap();
}

fn pentacade(folder: &Path, command: &str) -> Ran {
    run(folder, &Vec::from_iter(command.split(' ')), "")
}
