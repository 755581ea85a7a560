//! Ctrl+C, SIGTERM and SIGHUP end the program as Exit does, but ask nothing.

use std::time::Duration;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::prelude::*;

use super::jobs::Jobs;

/// Bevy's own handler waits for a frame, which a sleeping scene would never run.
pub fn plugin(app: &mut App) {
    let jobs = app.world().resource::<Jobs>().clone();
    let handler = move || {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        jobs.wake_after(Duration::ZERO);
    };
    if ctrlc::set_handler(handler).is_ok() {
        app.add_systems(First, TerminalCtrlCHandlerPlugin::exit_on_flag);
    }
}
