//! What the page in `web/` calls, as the command line does on a desktop.

use bevy::ecs::world::World;
use rules::meteor::Replay;
use wasm_bindgen::prelude::*;

use crate::app::{Home, Launch};
use crate::scenes::meteor::sim::{Playback, Snapshot};
use crate::{scenes, startup};

#[wasm_bindgen]
pub fn play() {
    startup::on_page(Home::new(None), Launch::default(), scenes::registry()).run();
}

/// The line that `pentacade meteor replay` prints for this file.
#[wasm_bindgen]
pub fn replay(bytes: &[u8]) -> Result<String, JsError> {
    let mut world = World::new();
    Playback::start(&mut world, Replay::decode(bytes)?).finish(&mut world);
    Ok(Snapshot::take(&mut world).summary().to_string())
}
