//! Finds out whether a window can open, because Bevy panics when one cannot.

use std::panic::{self, AssertUnwindSafe};

use bevy::render::renderer::initialize_renderer;
use bevy::render::settings::{Backends, RenderCreation, WgpuSettings};
use bevy::tasks::block_on;

#[derive(Debug, thiserror::Error)]
pub enum Missing {
    #[cfg(target_os = "linux")]
    #[error(
        "there is no display to open a window on ({0}).\n\
         Start Pentacade from a desktop (X11, or Wayland with XWayland), or under `xvfb-run`.\n\
         The commands in `pentacade --help` need no display."
    )]
    Display(String),
    #[cfg(target_os = "linux")]
    #[error("the library {library} is missing.\nOn Debian and Ubuntu: sudo apt install {package}")]
    Library {
        library: &'static str,
        package: &'static str,
    },
    #[error(
        "there is no usable graphics adapter.\n\
         Install your graphics card's driver; on Linux it must offer Vulkan.\n\
         On Debian and Ubuntu, this also brings a software one: \
         sudo apt install libvulkan1 mesa-vulkan-drivers"
    )]
    Graphics,
}

/// The libraries that the window loads as it opens, with their Debian packages.
#[cfg(target_os = "linux")]
const WINDOW_LIBRARIES: [(&str, &str); 5] = [
    ("libX11.so.6", "libx11-6"),
    ("libX11-xcb.so.1", "libx11-xcb1"),
    ("libXcursor.so.1", "libxcursor1"),
    ("libXi.so.6", "libxi6"),
    ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
];

#[cfg(target_os = "linux")]
pub fn check_display() -> Result<(), Missing> {
    let connection = x11rb::connect(None).map_err(|error| Missing::Display(error.to_string()))?;
    // An X server may reset when its last client leaves, just as the window tries to connect.
    std::mem::forget(connection);
    for (library, package) in WINDOW_LIBRARIES {
        // SAFETY: these are system libraries that the window is about to load anyway.
        if unsafe { libloading::Library::new(library) }.is_err() {
            return Err(Missing::Library { library, package });
        }
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
pub fn check_display() -> Result<(), Missing> {
    Ok(())
}

/// Opens the graphics device as Bevy would, and hands it over so that it is opened only once.
pub fn open_graphics() -> Result<RenderCreation, Missing> {
    let settings = WgpuSettings::default();
    let backends = settings.backends.unwrap_or(Backends::all());
    // Bevy reports a missing adapter only by panicking, so that one panic is caught, unprinted.
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let open = AssertUnwindSafe(|| block_on(initialize_renderer(backends, None, &settings)));
    let resources = panic::catch_unwind(open);
    panic::set_hook(print_panic);
    resources
        .map(RenderCreation::Manual)
        .map_err(|_| Missing::Graphics)
}
