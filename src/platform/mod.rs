//! All that differs between a desktop and a browser. No other layer touches a file, a thread or
//! the system's clock; `clippy.toml` holds them to that.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod audio_output;
pub mod clock;
mod compute;
pub mod crash;
pub mod embedded;
pub mod fonts;
pub mod jobs;
pub mod preflight;
#[cfg(not(target_family = "wasm"))]
pub mod signals;
pub mod storage;
pub mod system;
pub mod watch;
