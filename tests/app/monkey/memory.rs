//! Tells a leak from a cache that fills.
//!
//! The run is cut into stretches, and each gauge's lowest reading in a stretch is its floor. A
//! cache, a table or a large maze raises the floor now and then; a leak raises it in nearly all.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use bevy::prelude::*;
use pentacade::ui::UiContext;

const STRETCHES: usize = 10;
/// Of the nine rises from one stretch to the next, this many make a leak.
const RISES_OF_A_LEAK: usize = 7;
/// Over the second half of the run, a leak grows by more than this many of the least rise.
const LATE_RISES: usize = 4;

struct Gauge {
    name: &'static str,
    read: fn(&World) -> usize,
    /// A rise of up to this much is ordinary play.
    noise: usize,
}

const GAUGES: [Gauge; 4] = [
    Gauge {
        name: "heap bytes",
        read: |_| HEAP_BYTES.load(Relaxed),
        noise: 2_000_000,
    },
    Gauge {
        name: "entities",
        read: |world| world.entities().count_spawned() as usize,
        noise: 2,
    },
    Gauge {
        name: "pictures",
        read: |world| world.resource::<Assets<Image>>().len(),
        noise: 2,
    },
    Gauge {
        name: "egui's states",
        read: |world| world.resource::<UiContext>().data(|data| data.len()),
        noise: 15,
    },
];

pub struct Floors {
    steps_per_stretch: usize,
    of_gauges: [[usize; STRETCHES]; GAUGES.len()],
}

impl Floors {
    pub fn new(steps: usize) -> Self {
        Self {
            steps_per_stretch: steps.div_ceil(STRETCHES),
            of_gauges: [[usize::MAX; STRETCHES]; GAUGES.len()],
        }
    }

    pub fn read(&mut self, world: &World, step: usize) {
        if step.is_multiple_of(self.steps_per_stretch) {
            empty_font_atlas(world.resource::<UiContext>());
        }
        for (gauge, floors) in GAUGES.iter().zip(&mut self.of_gauges) {
            let floor = &mut floors[step / self.steps_per_stretch];
            *floor = (gauge.read)(world).min(*floor);
        }
    }

    /// Prints the floors, and returns the names of the gauges that kept rising.
    pub fn leaks(&self) -> Vec<&'static str> {
        let mut leaks = Vec::new();
        for (gauge, floors) in GAUGES.iter().zip(&self.of_gauges) {
            eprintln!("{}: {floors:?}", gauge.name);
            let rises = floors
                .windows(2)
                .filter(|pair| pair[1].saturating_sub(pair[0]) > gauge.noise);
            // Caches fill for half the run, and may then wobble upwards twice by chance.
            let late_growth = floors[STRETCHES - 1].saturating_sub(floors[STRETCHES / 2 - 1]);
            if rises.count() >= RISES_OF_A_LEAK && late_growth > LATE_RISES * gauge.noise {
                leaks.push(gauge.name);
            }
        }
        leaks
    }
}

/// It fills with each new size of text, by tens of megabytes, until egui empties it; that would
/// hide any leak. egui also empties it when an option for text changes.
fn empty_font_atlas(ctx: &egui::Context) {
    ctx.all_styles_mut(|style| style.visuals.text_options.font_hinting ^= true);
}

static HEAP_BYTES: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP_BYTES.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        HEAP_BYTES.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        HEAP_BYTES.fetch_add(size.wrapping_sub(layout.size()), Relaxed);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HEAP_BYTES.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(block, layout) }
    }
}
