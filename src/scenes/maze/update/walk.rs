//! Walking a maze: the pace, the clock and the record.

use std::time::Duration;

use bevy::prelude::*;
use rules::maze::{Record, Spot, Walk};

use crate::app::{Players, Settings, Sound};
use crate::scenes::maze::action::{Action, ViewEvent};
use crate::scenes::maze::state::{Activity, Mode, Move, Walker};
use crate::ui::UiContext;

/// A held key repeats after this long, so that a tap is one step.
const REPEAT_DELAY: Duration = Duration::from_millis(170);
const WALKING_PACE: Duration = Duration::from_millis(75);
const RUNNING_PACE: Duration = Duration::from_millis(35);

fn in_tiles(spot: Spot) -> egui::Vec2 {
    egui::vec2(spot.col() as f32 + 0.5, spot.row() as f32 + 0.5)
}

impl Walker {
    pub(super) fn new(walk: Walk, title: String) -> Self {
        Self {
            shown_at: in_tiles(walk.position()),
            walk,
            title,
            clock: None,
            intent: None,
            until_next_step: Duration::ZERO,
            is_best: false,
        }
    }

    /// Takes the step that the intent calls for. A held key's next step comes after `key_delay`.
    fn step(&mut self, key_delay: Duration, commands: &mut Commands) {
        let (way, delay) = match self.intent {
            Some(Move::Walk(way)) => (Some(way), key_delay),
            Some(Move::Run(way)) => (Some(way), RUNNING_PACE),
            Some(Move::Approach(target)) => (self.walk.toward(target), RUNNING_PACE),
            Some(Move::Halt(_)) | None => return,
        };
        self.until_next_step = delay;
        let Some(way) = way.filter(|&way| self.walk.step(way)) else {
            self.intent = None;
            return;
        };
        if let Some(Move::Run(_)) = self.intent {
            self.intent = self.walk.onward(way).map(Move::Run);
        }
        self.clock.get_or_insert_default();
        if self.walk.is_finished() {
            commands.trigger(ViewEvent::RepaintAll);
            commands.run_system_cached(record);
        } else if self.walk.shading().is_some() {
            commands.trigger(ViewEvent::Repaint(self.walk.surroundings()));
        }
    }
}

pub fn apply(In(wish): In<Move>, mut mode: ResMut<Mode>, mut commands: Commands) {
    let Activity::Walking(walker) = &mut mode.activity else {
        return;
    };
    match wish {
        Move::Halt(way) => _ = walker.intent.take_if(|intent| *intent == Move::Walk(way)),
        Move::Approach(_) if walker.intent.is_some() => walker.intent = Some(wish),
        _ => {
            walker.intent = Some(wish);
            walker.step(REPEAT_DELAY, &mut commands);
        }
    }
}

pub fn advance(
    mut mode: ResMut<Mode>,
    mut actions: MessageReader<Action>,
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    ctx: Res<UiContext>,
    mut commands: Commands,
) {
    let Activity::Walking(walker) = &mut mode.activity else {
        return actions.clear();
    };
    // A key that has been let go takes no last step in the time since the frame before.
    for action in actions.read() {
        if let &Action::Move(Move::Halt(way)) = action {
            walker.intent.take_if(|intent| *intent == Move::Walk(way));
        }
    }
    let is_finished = walker.walk.is_finished();
    if let Some(clock) = walker.clock.as_mut().filter(|_| !is_finished) {
        *clock += time.delta();
        let into_second = Duration::from_nanos(clock.subsec_nanos().into());
        ctx.request_repaint_after(Duration::from_secs(1) - into_second);
    }
    // A slow frame must not turn a tap into a dash.
    let frame = time.delta().min(WALKING_PACE);
    let mut spare = frame;
    while walker.intent.is_some() {
        ctx.request_repaint();
        let Some(left) = spare.checked_sub(walker.until_next_step) else {
            walker.until_next_step -= spare;
            break;
        };
        spare = left;
        walker.step(WALKING_PACE, &mut commands);
    }

    let target = in_tiles(walker.walk.position());
    let gap = target - walker.shown_at;
    if gap != egui::Vec2::ZERO {
        let arrives = gap.length() < 0.03 || settings.reduced_motion;
        let share = 1.0 - (-30.0 * frame.as_secs_f32()).exp();
        walker.shown_at = if arrives {
            target
        } else {
            walker.shown_at + gap * share
        };
        commands.trigger(ViewEvent::WalkerMoved(walker.shown_at));
        ctx.request_repaint();
    }
}

fn record(mut mode: ResMut<Mode>, mut players: ResMut<Players>, mut commands: Commands) {
    let Activity::Walking(walker) = &mut mode.activity else {
        return;
    };
    let (score, record) = (walker.score(), players.record::<Record>());
    let earlier = record.best_for(score.fingerprint, score.fog);
    walker.is_best = earlier.is_some_and(|earlier| score.beats(earlier));
    let player = players.key().clone();
    players.change(&player, move |record: &mut Record| {
        record.add(score.clone())
    });
    commands.trigger(Sound::Win);
}
