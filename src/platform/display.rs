//! Chooses between X11 and Wayland, and finds out whether a window can open, because Bevy panics
//! when one cannot.

use std::env;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use super::missing::Missing;

/// The libraries that a window loads as it opens, with their Debian packages.
type Libraries = &'static [(&'static str, &'static str)];
const X11: Libraries = &[
    ("libX11.so.6", "libx11-6"),
    ("libX11-xcb.so.1", "libx11-xcb1"),
    ("libXcursor.so.1", "libxcursor1"),
    ("libXi.so.6", "libxi6"),
    ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
];
const WAYLAND: Libraries = &[
    ("libwayland-client.so.0", "libwayland-client0"),
    ("libxkbcommon.so.0", "libxkbcommon0"),
];

/// Prefers X11, where alone a file can be dropped on the window. Call it before any thread starts.
pub fn choose() -> Result<(), Missing> {
    let x11 = open_x11();
    if x11.is_err() && has_wayland() {
        return find(WAYLAND);
    }
    for variable in ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        // SAFETY: no other thread runs yet. winit takes Wayland wherever these name it.
        unsafe { env::remove_var(variable) };
    }
    x11
}

fn open_x11() -> Result<(), Missing> {
    let connection = x11rb::connect(None).map_err(|error| Missing::Display(error.to_string()))?;
    // An X server may reset when its last client leaves, just as the window tries to connect.
    std::mem::forget(connection);
    find(X11)
}

fn has_wayland() -> bool {
    let folder = PathBuf::from(env::var_os("XDG_RUNTIME_DIR").unwrap_or_default());
    let answers = |name| UnixStream::connect(folder.join(name)).is_ok();
    env::var_os("WAYLAND_SOCKET").is_some() || env::var_os("WAYLAND_DISPLAY").is_some_and(answers)
}

fn find(libraries: Libraries) -> Result<(), Missing> {
    for &(library, package) in libraries {
        // SAFETY: these are system libraries that the window is about to load anyway.
        if unsafe { libloading::Library::new(library) }.is_err() {
            return Err(Missing::Library { library, package });
        }
    }
    Ok(())
}
