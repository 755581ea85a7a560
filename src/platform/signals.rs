//! Ctrl+C, SIGTERM and SIGHUP end the program as Exit does, but ask nothing.

use std::time::Duration;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::prelude::*;

use super::jobs::Jobs;

pub fn plugin(app: &mut App) {
    app.add_systems(PreStartup, catch_signals)
        .add_systems(First, TerminalCtrlCHandlerPlugin::exit_on_flag);
}

/// Bevy's own handler waits for a frame, which a sleeping scene would never run.
fn catch_signals(jobs: Res<Jobs>) {
    let jobs = jobs.clone();
    let handler = move || {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        jobs.wake_after(Duration::ZERO);
    };
    if let Err(error) = ctrlc::set_handler(handler) {
        warn!("a signal will end the program without its last saves: {error}");
    }
}
