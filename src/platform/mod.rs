//! All that differs between a desktop and a browser. No other layer touches a file, a thread or
//! the system's clock; `clippy.toml` holds them to that.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

#[cfg(not(target_family = "wasm"))]
mod alarm;
pub mod audio_output;
#[cfg(target_family = "wasm")]
mod browser_watch;
#[cfg(not(target_family = "wasm"))]
mod built_in;
pub mod clock;
#[cfg(not(target_family = "wasm"))]
mod compute;
#[cfg(not(target_family = "wasm"))]
pub mod crash;
#[cfg(target_os = "linux")]
pub mod display;
pub mod embedded;
#[cfg(target_family = "wasm")]
mod fetched;
pub mod fonts;
#[cfg(not(target_family = "wasm"))]
pub mod graphics;
pub mod jobs;
#[cfg(not(target_family = "wasm"))]
pub mod missing;
#[cfg(target_family = "wasm")]
pub mod page;
#[cfg(not(target_family = "wasm"))]
pub mod signals;
pub mod storage;
pub mod system;
#[cfg(not(target_family = "wasm"))]
mod watch;

#[cfg(not(target_family = "wasm"))]
pub use {alarm::Alarm, watch::Watch};
#[cfg(target_family = "wasm")]
pub use {browser_watch::Watch, page::Alarm};

pub const IS_BROWSER: bool = cfg!(target_family = "wasm");
