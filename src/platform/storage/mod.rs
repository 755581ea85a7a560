//! Files and folders. Every call is synchronous.

mod files;
mod folders;
mod lock;
pub mod stored;

pub use files::{
    exists, is_file, is_folder, read, read_block, real_path, remove, rename, same_file, save,
    save_with_folders,
};
pub use folders::{
    Entry, Place, cache_folder, data_folder, list, make_folder, places, walk, walk_into,
};
pub use lock::Lock;
