//! Runs a frame only on input or when egui asks for one, so that a still scene costs nothing.
//!
//! Scenes call `request_repaint` while they move, and `request_repaint_after` for clocks. bevy_egui
//! would redraw without pause for either, so its requests are dropped and an alarm does the waking.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::time::TimeReceiver;
use bevy::window::{PrimaryWindow, RequestRedraw, WindowResized, WindowScaleFactorChanged};
use bevy::winit::{
    EventLoopProxyWrapper, UpdateMode, WINIT_WINDOWS, WinitSettings, WinitUserEvent,
};
use bevy_egui::{EguiInput, EguiPostUpdateSet, EguiPreUpdateSet};

use crate::platform::jobs::Jobs;
use crate::platform::{Alarm, IS_BROWSER};
use crate::ui::context::UiContext;

const LONGEST_SLEEP: Duration = Duration::from_secs(3600);

pub(super) fn plugin(app: &mut App) {
    let event_loop = app.world().get_resource::<EventLoopProxyWrapper>();
    let event_loop = event_loop.map(|wrapper| (**wrapper).clone());
    // Sending fails only once the window has closed.
    let wake = move || {
        _ = event_loop
            .as_ref()
            .map(|to| to.send_event(WinitUserEvent::WakeUp))
    };
    let alarm = Alarm::new(wake.clone());
    app.insert_resource(Jobs::new(move |delay| match delay {
        // A page's event loop overlooks a call from within its own frame.
        Duration::ZERO if !IS_BROWSER => wake(),
        _ => alarm.set(delay.min(LONGEST_SLEEP)),
    }));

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
    .init_resource::<Minimised>()
    // No earlier: the first `PreUpdate` is when bevy_egui installs the callback that ours replaces.
    .add_systems(
        Update,
        (follow_repaint_requests.run_if(run_once), note_minimised)
            .chain()
            .run_if(resource_exists::<EventLoopProxyWrapper>),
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

/// Bevy takes a frame's time from the end of the previous frame, which after a sleep is long ago.
fn read_the_clock_each_frame(mut commands: Commands) {
    commands.remove_resource::<TimeReceiver>();
}

/// bevy_egui reports the modifier keys on every frame, and egui follows any event with a frame.
pub(super) fn drop_unchanged_modifiers(
    mut input: Single<&mut EguiInput>,
    mut last: Local<egui::Modifiers>,
) {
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

/// Nothing is drawn for a minimised window. Jobs and their timers still get their frames.
#[derive(Resource, Clone, Default)]
pub struct Minimised(Arc<AtomicBool>);

impl Minimised {
    pub fn get(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// Returns what it was.
    pub fn replace(&self, is_minimised: bool) -> bool {
        self.0.swap(is_minimised, Relaxed)
    }
}

fn follow_repaint_requests(ctx: Res<UiContext>, jobs: Res<Jobs>, minimised: Res<Minimised>) {
    let (jobs, minimised) = (jobs.clone(), minimised.clone());
    ctx.set_request_repaint_callback(move |request| {
        if !minimised.get() {
            jobs.wake_after(request.delay);
        }
    });
}

fn note_minimised(
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    minimised: Res<Minimised>,
    jobs: Res<Jobs>,
    time: Res<Time<Real>>,
    mut asked_in_second: Local<u64>,
    _on_main_thread: NonSendMarker,
) {
    let (entity, window) = *window;
    // No event reports minimising, and asking is slow. Most windows lose the focus with it, so one
    // that has the focus is asked only once a second.
    let second = time.elapsed().as_secs();
    let is_due = std::mem::replace(&mut *asked_in_second, second) != second;
    let is_minimised = !window.visible
        || (is_due || !window.focused || minimised.get())
            && WINIT_WINDOWS.with_borrow(|all| all.get_window(entity)?.is_minimized())
                == Some(true);
    if minimised.replace(is_minimised) && !is_minimised {
        jobs.wake_after(Duration::ZERO);
    }
}
