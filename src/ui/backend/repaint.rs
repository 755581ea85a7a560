//! Runs a frame only on input or when egui asks for one, so that a still scene costs nothing.
//!
//! Scenes call `request_repaint` while they move, and `request_repaint_after` for clocks. bevy_egui
//! would redraw without pause for either, so its requests are dropped and an alarm does the waking.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeReceiver;
use bevy::window::{RequestRedraw, WindowResized, WindowScaleFactorChanged};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::{EguiInput, EguiPostUpdateSet, EguiPreUpdateSet};

use super::UiContext;

const LONGEST_SLEEP: Duration = Duration::from_secs(3600);

pub(super) fn plugin(app: &mut App) {
    let mode = UpdateMode::reactive_low_power(LONGEST_SLEEP);
    app.insert_resource(WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    })
    .add_systems(
        Last,
        redraw_at_new_size
            .run_if(on_message::<WindowResized>.or_eager(on_message::<WindowScaleFactorChanged>)),
    )
    .add_systems(PreStartup, read_the_clock_each_frame)
    // No earlier: the first `PreUpdate` is when bevy_egui installs the callback that ours replaces.
    .add_systems(
        Update,
        start_alarm
            .run_if(resource_exists::<EventLoopProxyWrapper>)
            .run_if(run_once),
    )
    .add_systems(
        PreUpdate,
        drop_unchanged_modifiers
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    )
    .add_systems(
        PostUpdate,
        drop_redraw_requests.after(EguiPostUpdateSet::ProcessOutput),
    );
}

/// Bevy would date each frame by the end of the one before, which may lie a long sleep back.
fn read_the_clock_each_frame(mut commands: Commands) {
    commands.remove_resource::<TimeReceiver>();
}

/// bevy_egui reports the modifier keys on every frame, and egui follows any event with a frame.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(modifiers) => {
            std::mem::replace(&mut *last, modifiers) != modifiers
        }
        _ => true,
    });
}

/// egui learns the window's size a frame late.
fn redraw_at_new_size(ctx: Res<UiContext>) {
    ctx.request_repaint();
}

fn drop_redraw_requests(mut requests: ResMut<Messages<RequestRedraw>>) {
    requests.clear();
}

fn start_alarm(ctx: Res<UiContext>, event_loop: Res<EventLoopProxyWrapper>) {
    let (set_alarm, alarms) = mpsc::channel();
    let (waker, alarm_waker) = ((*event_loop).clone(), (*event_loop).clone());
    // Sending fails only once the window has closed.
    ctx.set_request_repaint_callback(move |request| {
        if request.delay.is_zero() {
            let _ = waker.send_event(WinitUserEvent::WakeUp);
        } else {
            let _ = set_alarm.send(Instant::now() + request.delay.min(LONGEST_SLEEP));
        }
    });
    thread::spawn(move || {
        ring(&alarms, || {
            let _ = alarm_waker.send_event(WinitUserEvent::WakeUp);
        });
    });
}

/// Only the earliest alarm counts: the frame that it wakes sets the others again.
fn ring(alarms: &Receiver<Instant>, wake: impl Fn()) {
    while let Ok(mut earliest) = alarms.recv() {
        loop {
            match alarms.recv_timeout(earliest.saturating_duration_since(Instant::now())) {
                Ok(another) => earliest = earliest.min(another),
                Err(RecvTimeoutError::Timeout) => break wake(),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}
