//! What a tree may hold.

use crate::files::MIB;

/// In a box of a plain tree.
pub const MAX_CHILDREN: usize = 10;
/// Levels, of which the root's is the first.
pub const MAX_DEPTH: usize = 256;
pub const MAX_NODES: usize = 250_000;
/// Characters in one control's text.
pub const MAX_TEXT: usize = 100_000;
/// Bytes in a file.
pub const SIZE_LIMIT: u64 = 64 * MIB;
