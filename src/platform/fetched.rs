//! In a browser `assets/` is not built in. The page fetches the fonts before the program starts,
//! and the pictures while the menu shows. Bevy fetches each sound as it is first needed.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

thread_local! {
    static ASSETS: RefCell<HashMap<PathBuf, &'static [u8]>> = RefCell::default();
    static IS_COMPLETE: Cell<bool> = Cell::default();
}

#[wasm_bindgen(js_name = addAsset)]
pub fn add_asset(path: &str, bytes: Vec<u8>, is_last: bool) {
    ASSETS.with_borrow_mut(|assets| assets.insert(path.into(), bytes.leak()));
    IS_COMPLETE.set(is_last);
}

pub fn asset(path: impl AsRef<Path>) -> Option<&'static [u8]> {
    ASSETS.with_borrow(|assets| assets.get(path.as_ref()).copied())
}

/// Until then, only the menu can show.
pub fn has_all_assets() -> bool {
    IS_COMPLETE.get()
}
