//! Plays the trace of a generator or a solver.

use std::time::Duration;

use bevy::prelude::*;
use rules::maze::Trace;
use rules::maze::jobs::SolverResult;

use crate::scenes::maze::action::{PlaybackControl, ViewEvent};
use crate::scenes::maze::state::{Activity, Mode, Playback, SPEEDS};
use crate::ui::UiContext;
use crate::ui::transport::Transport;

/// A playback starts at the speed that makes it last about this many seconds.
const USUAL_SECONDS: f64 = 10.0;
/// A frame after a pause or a stall must not skip half the steps.
const LONGEST_FRAME: Duration = Duration::from_millis(150);

impl Playback {
    pub(super) fn new(trace: Trace, results: Vec<SolverResult>, is_playing: bool) -> Self {
        let usual_speed = (trace.step_count() as f64 / USUAL_SECONDS).round();
        Self {
            speed: usual_speed.clamp(15.0, *SPEEDS.end()),
            trace,
            is_playing,
            results,
            step_fraction: 0.0,
        }
    }

    fn seek(&mut self, position: usize, commands: &mut Commands) {
        if position != self.trace.position() {
            self.trace.seek(position);
            commands.trigger(ViewEvent::RepaintAll);
        }
    }

    fn set_speed(&mut self, speed: f64) {
        self.speed = speed.clamp(*SPEEDS.start(), *SPEEDS.end());
    }
}

pub fn apply(In(control): In<PlaybackControl>, mut mode: ResMut<Mode>, mut commands: Commands) {
    let Activity::Watching(playback) = &mut mode.activity else {
        return;
    };
    let (here, speed) = (playback.trace.position(), playback.speed);
    let (position, is_playing) = match control {
        PlaybackControl::Scrub(position) => (position, false),
        PlaybackControl::Speed(speed) => return playback.set_speed(speed),
        PlaybackControl::Transport(transport) => match transport {
            Transport::PlayOrPause if playback.trace.is_over() => (0, true),
            Transport::PlayOrPause => (here, !playback.is_playing),
            Transport::ToStart => (0, false),
            Transport::Back => (here.saturating_sub(1), false),
            Transport::Forward => (here + 1, false),
            Transport::ToEnd => (playback.trace.step_count(), false),
            Transport::Slower => return playback.set_speed(speed / 2.0),
            Transport::Faster => return playback.set_speed(speed * 2.0),
        },
    };
    playback.is_playing = is_playing;
    playback.seek(position, &mut commands);
}

pub fn advance(
    mut mode: ResMut<Mode>,
    time: Res<Time<Real>>,
    ctx: Res<UiContext>,
    mut commands: Commands,
) {
    if let Activity::Watching(playback) = &mut mode.activity
        && playback.is_playing
    {
        let seconds = time.delta().min(LONGEST_FRAME).as_secs_f64();
        let steps = playback.step_fraction + seconds * playback.speed;
        playback.seek(playback.trace.position() + steps as usize, &mut commands);
        playback.step_fraction = steps.fract();
        playback.is_playing = !playback.trace.is_over();
        ctx.request_repaint();
    }
}
