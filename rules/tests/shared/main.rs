//! The parts of `rules` that all scenes share.

mod history;
mod kinds;
mod preamble;
mod profiles;
mod ron_syntax;
mod saving;
mod text;

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}
