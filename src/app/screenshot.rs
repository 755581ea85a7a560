//! `--screenshot OUT.png`: draw, save, exit.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use image::ImageFormat;

use super::launch::Launch;
use crate::platform::storage;
use crate::ui::UiContext;

/// Long enough for pictures to load and for the interface to fade in.
const SETTLING_FRAMES: u32 = 12;
const SETTLING_TIME: Duration = Duration::from_millis(900);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        capture_once_settled.run_if(|launch: Res<Launch>| launch.screenshot.is_some()),
    );
}

fn capture_once_settled(
    mut commands: Commands,
    time: Res<Time<Real>>,
    ctx: Res<UiContext>,
    mut frames: Local<u32>,
    mut asked: Local<bool>,
) {
    ctx.request_repaint();
    *frames += 1;
    if !*asked && *frames >= SETTLING_FRAMES && time.elapsed() >= SETTLING_TIME {
        *asked = true;
        commands
            .spawn(Screenshot::primary_window())
            .observe(save_and_exit);
    }
}

fn save_and_exit(
    captured: On<ScreenshotCaptured>,
    launch: Res<Launch>,
    mut exit: MessageWriter<AppExit>,
) {
    let Some(path) = &launch.screenshot else {
        return;
    };
    exit.write(match save(&captured.image, path) {
        Ok(()) => AppExit::Success,
        Err(error) => {
            eprintln!("{error}");
            AppExit::error()
        }
    });
}

fn save(frame: &Image, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = frame.clone().try_into_dynamic()?.to_rgb8();
    picture.write_to(&mut bytes, ImageFormat::from_path(path)?)?;
    Ok(storage::save(path, bytes.into_inner())?)
}
