//! Walking a maze: the pace, the clock and the record.

use std::time::Duration;

use bevy::prelude::*;
use rules::maze::{Record, Score, Walk};

use crate::app::{Players, Settings, Sound};
use crate::scenes::maze::action::{Action, ViewEvent};
use crate::scenes::maze::state::{Activity, Library, Mode, Move, Walker};
use crate::ui::UiContext;

/// A held key repeats after this long, so that a tap is one step.
const REPEAT_DELAY: Duration = Duration::from_millis(170);
const WALKING_PACE: Duration = Duration::from_millis(75);
const RUNNING_PACE: Duration = Duration::from_millis(35);
/// The walker is drawn crossing from one place to the next in this long.
const GLIDE: Duration = Duration::from_millis(100);
/// The walker is never drawn further behind than this many steps.
const MOST_LAG: f32 = 4.0;

impl Walker {
    pub(super) fn new(walk: Walk, title: String, library: &Library, record: &Record) -> Self {
        let Score {
            fingerprint, fog, ..
        } = walk.score("", 0);
        let best = record
            .best_for(fingerprint, fog)
            .filter(|best| !best.ghost.is_empty());
        Self {
            ghost: best.map(|best| {
                (
                    best.ghost.clone(),
                    best.ghost.route(walk.maze(), walk.position()),
                )
            }),
            rung: library.ladder.iter().position(|rung| rung.1 == fingerprint),
            walk,
            title,
            clock: None,
            intent: None,
            until_next_step: Duration::ZERO,
            lag: 0.0,
            is_best: false,
        }
    }

    /// Takes the step that the intent calls for. A held key's next step comes after `key_delay`.
    fn step(&mut self, key_delay: Duration, commands: &mut Commands) {
        // Between thin walls one step goes further than one over tiles.
        let pace = |over_tiles: Duration| {
            over_tiles * (2 + u32::from(self.walk.maze().has_thin_walls())) / 2
        };
        let (side, delay) = match self.intent {
            Some(Move::Walk(heading)) => (
                self.walk.way_like(heading.vector()),
                key_delay.max(pace(WALKING_PACE)),
            ),
            Some(Move::Run(heading)) => (self.walk.way_like(heading.vector()), pace(RUNNING_PACE)),
            Some(Move::Onward) => (self.walk.onward(), pace(RUNNING_PACE)),
            Some(Move::Approach(target)) => (self.walk.toward(target), pace(RUNNING_PACE)),
            Some(Move::Halt(_)) | None => return,
        };
        self.until_next_step = delay;
        let millis = self.millis();
        if !side.is_some_and(|side| self.walk.step(side, millis)) {
            self.intent = None;
            return;
        }
        if let Some(Move::Run(_) | Move::Onward) = self.intent {
            self.intent = self.walk.onward().map(|_| Move::Onward);
        }
        self.lag = (self.lag + 1.0).min(MOST_LAG);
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

    if walker.lag > 0.0 {
        // It keeps a walking pace, and hurries when it is more than a step behind.
        let steps = frame.div_duration_f32(GLIDE) * walker.lag.max(1.0);
        walker.lag = if settings.reduced_motion {
            0.0
        } else {
            (walker.lag - steps).max(0.0)
        };
        commands.trigger(ViewEvent::WalkerMoved(walker.shown_at()));
        ctx.request_repaint();
    }
    let is_racing = walker.clock.is_some() && !is_finished;
    if is_racing
        && walker
            .ghost_at()
            .is_some_and(|(_, is_under_way)| is_under_way)
    {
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
    let (player, is_on_ladder) = (players.key().clone(), walker.rung.is_some());
    players.change(&player, move |record: &mut Record| {
        if is_on_ladder {
            record.award(&score);
        }
        record.add(score.clone());
    });
    commands.trigger(Sound::Win);
}
