//! Draws and synthesises everything in `assets/` but the fonts. Every run gives the same files.
//!
//! `cargo run -p pentacade-tools [WORD]` remakes the assets whose path contains WORD, or all.

mod art;
mod paint;
mod pictures;
mod rng;
mod sound;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use paint::Canvas;
use sound::{Stereo, Wave};

/// An asset's path under `assets/`, and the function that makes it.
type Generator<Made> = (&'static str, fn() -> Made);

fn main() -> Result<(), Box<dyn Error>> {
    let word = std::env::args().nth(1).unwrap_or_default();
    make(art::GENERATORS, &word, Canvas::save)?;
    make(pictures::GENERATORS, &word, Canvas::save)?;
    make(sound::MUSIC, &word, Stereo::save)?;
    make(sound::GENERATORS, &word, Wave::save)
}

fn make<Made, Failure: Error + 'static>(
    generators: &[Generator<Made>],
    word: &str,
    save: fn(&Made, &Path) -> Result<(), Failure>,
) -> Result<(), Box<dyn Error>> {
    for (name, generator) in generators.iter().filter(|(name, _)| name.contains(word)) {
        let path: PathBuf = [env!("CARGO_MANIFEST_DIR"), "..", "assets", name]
            .iter()
            .collect();
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        save(&generator(), &path)?;
        eprintln!("assets/{name}");
    }
    Ok(())
}
