//! The first `scripts/run`, beside the first build of a Bevy app that does next to nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::measure::{self, Cost};
use crate::{Harness, Result, report};

const LIMIT: Duration = Duration::from_secs(2 * 60 * 60);
const PLAIN_MANIFEST: &str = "bench/peers/plain-bevy/Cargo.toml";

pub fn run(harness: &Harness) -> Result {
    let peer = cold(PLAIN_MANIFEST, &harness.kept("plain-bevy"))?;
    let ours = cold("Cargo.toml", &harness.kept("cold"))?;
    report::within("Cold build", ours, "plain Bevy app", peer, 1.3);
    Ok(())
}

/// The plain app, built if `run` has not left it built already.
pub fn plain_app(harness: &Harness) -> Result<PathBuf> {
    let target = harness.kept("plain-bevy");
    build(PLAIN_MANIFEST, &target)?;
    Ok(target.join("debug/plain-bevy"))
}

fn cold(manifest: &str, target: &Path) -> Result<Cost> {
    if target.exists() {
        fs::remove_dir_all(target)?;
    }
    // Downloads would time the network.
    measure::run(&mut cargo("fetch", manifest), "", LIMIT)?;
    build(manifest, target)
}

/// Leaves each crate's share of the time in `target/cargo-timings/`.
fn build(manifest: &str, target: &Path) -> Result<Cost> {
    let mut build = cargo("build", manifest);
    build.arg("--timings").arg("--target-dir").arg(target);
    let run = measure::run(&mut build, "", LIMIT)?;
    run.stdout.ok_or("a build ran out of time")?;
    Ok(run.cost)
}

fn cargo(verb: &str, manifest: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.args([verb, "--locked", "--manifest-path", manifest]);
    cargo
}
