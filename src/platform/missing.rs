//! Why a window cannot open, and what to do about it.

#[derive(Debug, thiserror::Error)]
pub enum Missing {
    #[error(
        "there is no display to open a window on ({0}).\n\
         Start Pentacade from a desktop (X11 or Wayland), or under `xvfb-run`.\n\
         The commands in `pentacade --help` need no display."
    )]
    Display(String),
    #[error("the library {library} is missing.\nOn Debian and Ubuntu: sudo apt install {package}")]
    Library {
        library: &'static str,
        package: &'static str,
    },
    #[error(
        "there is no usable graphics adapter.\n\
         Install your graphics card's driver; on Linux it must offer Vulkan or OpenGL.\n\
         On Debian and Ubuntu, this also brings a software one: \
         sudo apt install libvulkan1 mesa-vulkan-drivers"
    )]
    Graphics,
}
