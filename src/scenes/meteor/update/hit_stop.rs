//! Holds the game for an instant on a heavy hit. It slows the clock, and changes no tick.

use bevy::prelude::*;
use rules::meteor::design::Burst;

use crate::app::Settings;
use crate::scenes::meteor::sim::{Rules, SimEvent, SimEventKind};

/// Lighter hits than the last hold nothing for this many seconds, or a crowd would stutter.
const REST: f32 = 0.5;

/// Seconds of real time. Below zero it counts the rest.
#[derive(Resource, Default)]
pub struct HitStop(f32);

impl HitStop {
    /// How fast the clock runs in the next frame, after one that took `seconds`.
    pub fn speed_after(&mut self, seconds: f32) -> f32 {
        let is_holding = self.0 > 0.0;
        self.0 -= seconds;
        if is_holding { 0.08 } else { 1.0 }
    }
}

pub fn hold(
    event: On<SimEvent>,
    mut stop: ResMut<HitStop>,
    rules: Res<Rules>,
    settings: Res<Settings>,
) {
    let (seconds, is_heavy) = match &event.kind {
        _ if settings.reduced_motion => return,
        SimEventKind::Destroyed(it) if it.blueprint.meter.is_some() => (0.22, true),
        SimEventKind::Destroyed(it)
            if it.blueprint.burst == Burst::Explosion && it.player.is_some() =>
        {
            (0.035, false)
        }
        // A field of meteors may hit a craft in every tick.
        SimEventKind::CraftHit { .. } if rules.campaign.is_designed() => (0.07, false),
        _ => return,
    };
    if is_heavy || stop.0 < -REST {
        stop.0 = seconds;
    }
}
