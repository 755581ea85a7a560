//! Files and folders. Every call is synchronous.

#[cfg(target_family = "wasm")]
mod browser;
mod entry;
#[cfg(not(target_family = "wasm"))]
mod files;
#[cfg(not(target_family = "wasm"))]
mod folders;
#[cfg(not(target_family = "wasm"))]
mod lock;
pub mod stored;

#[cfg(target_family = "wasm")]
pub use browser::*;
pub use entry::{Entry, Place};
#[cfg(not(target_family = "wasm"))]
pub use {files::*, folders::*, lock::Lock};
