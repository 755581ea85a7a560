//! Measures a windowed app's start and its frames, prints the figures and exits.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::PresentMode;
use bevy::winit::WinitSettings;

/// The first frame's picture is on screen by the time that the third begins.
const FIRST_SHOWN: u32 = 3;
/// With this variable set, the meter skips the warm-up and measures a single frame.
const START_ONLY: &str = "METER_START_ONLY";
const WARM_UP: Duration = Duration::from_secs(3);
const MEASURED: Duration = Duration::from_secs(4);

#[derive(Resource)]
struct Meter {
    started: Instant,
    warm_up: Duration,
    measured: Duration,
    frames: u32,
    first_shown: Duration,
    /// When the warm-up ended, and at which frame.
    warm: Option<(Instant, u32)>,
}

/// Prints the seconds from `started` to the first picture, then the seconds per frame.
pub fn run(mut app: App, started: Instant) -> AppExit {
    let (warm_up, measured) = match std::env::var_os(START_ONLY) {
        Some(_) => (Duration::ZERO, Duration::ZERO),
        None => (WARM_UP, MEASURED),
    };
    app.insert_resource(Meter {
        started,
        warm_up,
        measured,
        frames: 0,
        first_shown: Duration::ZERO,
        warm: None,
    })
    .insert_resource(WinitSettings::continuous())
    .add_systems(Startup, |mut window: Single<&mut Window>| {
        window.present_mode = PresentMode::AutoNoVsync
    })
    .add_systems(First, count)
    .run()
}

fn count(mut meter: ResMut<Meter>, mut exit: MessageWriter<AppExit>) {
    meter.frames += 1;
    if meter.frames == FIRST_SHOWN {
        meter.first_shown = meter.started.elapsed();
    }
    match meter.warm {
        None if meter.frames > FIRST_SHOWN
            && meter.started.elapsed() > meter.first_shown + meter.warm_up =>
        {
            meter.warm = Some((Instant::now(), meter.frames));
        }
        Some((since, from_frame)) if since.elapsed() > meter.measured => {
            let per_frame = since.elapsed() / (meter.frames - from_frame);
            println!(
                "{} {}",
                meter.first_shown.as_secs_f64(),
                per_frame.as_secs_f64()
            );
            meter.warm = Some((Instant::now(), meter.frames));
            exit.write(AppExit::Success);
        }
        _ => {}
    }
}
