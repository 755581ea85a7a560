//! Pentacade under the meter, for the window benchmarks: `frames [SCENE [FILE]]`.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod meter;

use std::env;
use std::error::Error;
use std::path::PathBuf;
use std::time::Instant;

use pentacade::app::{Home, Launch};
use pentacade::{scenes, startup};

fn main() -> Result<(), Box<dyn Error>> {
    let started = Instant::now();
    let scenes = scenes::registry();
    let scene = env::args()
        .nth(1)
        .map(|name| scenes.named(&name).ok_or("no such scene"))
        .transpose()?;
    let launch = Launch {
        scene,
        file: env::args_os().nth(2).map(PathBuf::from),
        seed: Some(1),
        ..Launch::default()
    };
    let home = Home::new(env::var_os("PENTACADE_HOME").map(PathBuf::from));
    meter::run(startup::windowed(home, launch, scenes)?, started);
    Ok(())
}
