//! Keeps the largest mazes within their memory.

use rules::maze::Maze;

/// In bytes, and so in tiles.
const LARGE_BLOCK: usize = 4 << 20;

/// Once it has freed a block of some size, glibc keeps later ones of that size for reuse, and
/// keeps them apart for each thread. With a huge board passing between the frame, the survey and
/// the draft, that comes to 150 MB. A fixed threshold has it give them back.
pub fn prepare_for(maze: &Maze) {
    if maze.tiles().len() >= LARGE_BLOCK {
        // SAFETY: `mallopt` takes the allocator's lock, and these two only steer later requests.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK as libc::c_int);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * LARGE_BLOCK as libc::c_int);
        }
    }
}
