//! Where a benchmark finds the programs and inputs that it runs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::Result;

/// Meteor Blaster's tick is held against this.
const LAST_RELEASE: &str = "5c5e7f5";
/// The slider's solvers are held against this commit's, which take only square boards.
const SQUARE_SOLVERS: &str = "ebed5c0";

pub struct Harness {
    pub checkout: PathBuf,
    /// Our home and cache, and room for a benchmark's files. It starts empty.
    pub scratch: TempDir,
    /// Where `scripts/bench` has built our programs.
    target: PathBuf,
    /// Built peers are kept here between runs.
    peers: PathBuf,
}

impl Harness {
    pub fn new() -> Result<Self> {
        let variable = |name| {
            env::var_os(name)
                .map(PathBuf::from)
                .ok_or("start this with scripts/bench")
        };
        Ok(Self {
            checkout: env::current_dir()?,
            scratch: tempfile::tempdir()?,
            target: variable("PENTACADE_TARGET")?,
            peers: variable("PENTACADE_PEERS")?,
        })
    }

    /// One of our programs, such as `debug/pentacade`, with the scratch folder as home and cache.
    pub fn ours(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(self.target.join(program));
        command
            .env("PENTACADE_HOME", self.scratch.path())
            .env("XDG_CACHE_HOME", self.scratch.path());
        command
    }

    pub fn pentacade(&self) -> Command {
        self.ours("release/pentacade")
    }

    /// A folder that outlasts the run, for what is slow to build.
    pub fn kept(&self, name: &str) -> PathBuf {
        self.peers.join(name)
    }

    /// A file or folder of third-party inputs, which live beside the checkout.
    pub fn shared(&self, path: &str) -> Result<PathBuf> {
        let full = self.checkout.join("../shared").join(path);
        if full.exists() {
            Ok(full)
        } else {
            Err(format!("this needs ../shared/{path}").into())
        }
    }

    /// Builds `bench/peers/NAME`, a small program around a peer's library, and returns its path.
    pub fn peer_program(&self, name: &str) -> Result<PathBuf> {
        let manifest = Path::new("bench/peers").join(name).join("Cargo.toml");
        build(
            self.cargo()
                .args(["build", "--release", "--locked", "--manifest-path"])
                .arg(manifest),
        )?;
        Ok(self.peers.join("release").join(name))
    }

    /// Builds an example as a release had it, and returns its path.
    pub fn released_example(&self, name: &str) -> Result<PathBuf> {
        self.built_at(LAST_RELEASE, ["--example", name], "release/examples")
    }

    /// Builds the program with the square-only solvers, and returns its path.
    pub fn square_solvers(&self) -> Result<PathBuf> {
        self.built_at(SQUARE_SOLVERS, ["--bin", "pentacade"], "release")
    }

    /// Builds one target of a commit from git. Cargo leaves it in `folder`.
    fn built_at(&self, commit: &str, [kind, name]: [&str; 2], folder: &str) -> Result<PathBuf> {
        let (source, program) = (self.kept(commit), self.kept(&format!("{name}-{commit}")));
        if !program.exists() {
            if !source.exists() {
                build(
                    Command::new("git")
                        .args(["clone", "--quiet", "."])
                        .arg(&source),
                )?;
            }
            build(
                Command::new("git")
                    .args(["checkout", "--quiet", commit])
                    .current_dir(&source),
            )?;
            let arguments = ["build", "--release", "--locked", kind, name];
            build(self.cargo().args(arguments).current_dir(&source))?;
            fs::copy(self.peers.join(folder).join(name), &program)?;
        }
        Ok(program)
    }

    /// Installs a peer that is a program already, and returns its path.
    pub fn peer_package(&self, name: &str, version: &str, features: &str) -> Result<PathBuf> {
        let program = self.peers.join("bin").join(name);
        if !program.exists() {
            build(
                self.cargo()
                    .args([
                        "install",
                        name,
                        "--version",
                        version,
                        "--features",
                        features,
                        "--root",
                    ])
                    .arg(&self.peers),
            )?;
        }
        Ok(program)
    }

    fn cargo(&self) -> Command {
        let mut cargo = Command::new("cargo");
        // One peer uses unstable Rust, and this spares its users a nightly toolchain.
        cargo
            .env("CARGO_TARGET_DIR", &self.peers)
            .env("RUSTC_BOOTSTRAP", "1");
        cargo
    }
}

fn build(cargo: &mut Command) -> Result {
    if cargo.status()?.success() {
        Ok(())
    } else {
        Err(format!("{cargo:?} failed").into())
    }
}
