//! The parts of `rules` that all scenes share.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod history;
mod preamble;
mod ron_syntax;
mod text;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
