//! Pentacade under the meter, for the window benchmarks: `frames [SCENE [FILE]]`.

mod meter;

use std::env;
use std::error::Error;
use std::path::PathBuf;
use std::time::Instant;

use clap::ValueEnum;
use pentacade::app::{self, Home, Launch, Scene};

fn main() -> Result<(), Box<dyn Error>> {
    let started = Instant::now();
    let scene = env::args()
        .nth(1)
        .map(|name| Scene::from_str(&name, false))
        .transpose()?;
    let launch = Launch {
        scene,
        file: env::args_os().nth(2).map(PathBuf::from),
        seed: Some(1),
        ..Launch::default()
    };
    let home = Home::new(env::var_os("PENTACADE_HOME").map(PathBuf::from));
    meter::run(app::windowed(home, launch)?, started);
    Ok(())
}
