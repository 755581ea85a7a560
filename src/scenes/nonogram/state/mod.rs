//! The scene's resources: the tab on show, and one for each tab.

mod editor;
mod play;
mod pool;
mod tab;

pub use editor::{DecodedImage, Editor, PendingStroke, Tool};
pub use play::{Loading, Play, Seek, Session, Win};
pub use pool::Pool;
pub use tab::{SCENE, Tab};
