//! The slider puzzle.
