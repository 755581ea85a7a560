//! Pictures for the slider puzzle, with detail everywhere so that no two tiles look alike.

mod lagoon;
mod orrery;
mod stained_glass;

use crate::Generator;
use crate::paint::Canvas;

const SIDE: usize = 720;

pub const GENERATORS: &[Generator<Canvas>] = &[
    ("pictures/lagoon.jpg", lagoon::lagoon),
    ("pictures/orrery.jpg", orrery::orrery),
    ("pictures/stained-glass.jpg", stained_glass::stained_glass),
];
