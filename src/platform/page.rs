//! The web page around the program. Its side of each call is in `web/host.js`.

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// Stores a file in IndexedDB, soon. With no bytes, deletes it.
    pub(super) fn keep(path: &str, bytes: Option<Vec<u8>>);
    pub(super) fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = wakeAfter)]
    fn wake_after(milliseconds: f64);
    #[wasm_bindgen(js_name = startJob)]
    pub(super) fn start_job(id: u32, entry: usize, request: &[u8]);
    #[wasm_bindgen(js_name = reportProgress)]
    pub(super) fn report_progress(fraction: f32);
    #[wasm_bindgen(js_name = takeEvent)]
    fn take_event() -> Option<String>;

    #[wasm_bindgen(js_name = assetFolder)]
    pub fn asset_folder() -> String;
    #[wasm_bindgen(js_name = isHidden)]
    pub fn is_hidden() -> bool;
    /// Opens the browser's chooser. Its answer comes as an [`Event`].
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();
    /// Sets the page's address and title.
    #[wasm_bindgen(js_name = showScene)]
    pub fn show_scene(name: &str, title: &str);
    /// Offers a link that opens this file in this scene, or just the scene if it has no name.
    pub fn share(scene: &str, name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = showKeyboard)]
    pub fn show_keyboard(is_wanted: bool);
    pub fn exited();
}

/// What has happened on the page.
#[derive(Debug, Deserialize)]
pub enum Event {
    /// The address names this scene, and perhaps holds a file for it.
    Visit {
        scene: String,
        file: Option<PathBuf>,
    },
    /// A file was dropped or chosen, and is in storage.
    File(PathBuf),
    ChooserClosed,
    /// From a keyboard on the screen.
    Typed {
        erased: usize,
        text: String,
    },
    Enter,
    Problem(String),
    /// Another tab is taking over.
    Exit,
}

pub fn events() -> impl Iterator<Item = Event> {
    std::iter::from_fn(take_event).filter_map(|json| serde_json::from_str(&json).ok())
}

thread_local! {
    static WAKE: RefCell<Option<Box<dyn Fn()>>> = RefCell::default();
}

/// Calls a function after a delay, and whenever the page has news.
pub struct Alarm;

impl Alarm {
    pub fn new(ring: impl Fn() + 'static) -> Self {
        WAKE.set(Some(Box::new(ring)));
        Self
    }

    pub fn set(&self, delay: Duration) {
        wake_after(delay.as_secs_f64() * 1000.0);
    }
}

/// Asks for a frame.
#[wasm_bindgen]
pub fn wake() {
    WAKE.with_borrow(|wake| wake.as_ref().map(|wake| wake()));
}
