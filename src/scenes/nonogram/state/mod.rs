//! The scene's resources: the tab on show, and one for each tab.

mod editor;
mod helps;
mod play;
mod pool;
mod tab;

pub use editor::{DecodedImage, Editor, PendingStroke, Tool};
pub use helps::Helps;
pub use play::{Loading, Play, Seek, Session, Win};
pub use pool::Pool;
pub use tab::{SCENE, Tab};
