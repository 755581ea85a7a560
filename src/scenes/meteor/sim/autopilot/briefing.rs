//! What the pilot knows of its ship, and of what each kind of thing means to it.

use rules::meteor::TICKS_PER_SECOND;
use rules::meteor::design::{
    Blueprint, Button, Damage, Event, Filter, Goal, KindId, Movement, Side, Stage,
};

use crate::scenes::meteor::sim::census::Census;
use crate::scenes::meteor::sim::components::Memory;
use crate::scenes::meteor::sim::entry::is_crowd;

/// How far it takes a shot to fly that has no range.
const USUAL_RANGE: f32 = 1500.0;
/// How far it keeps from a well that adds 1 to its speed in a tick.
const WELL_BERTH: f32 = 150.0;

pub(super) struct Briefing<'a> {
    pub stage: &'a Stage,
    pub ship: &'a Blueprint,
    pub gun: Gun,
    /// In radians a tick.
    pub turn_rate: f32,
    /// The button for hyperspace, or else for the ship's special, if that is ready.
    pub escape: Option<Button>,
    /// By kind. `None` for those that it can ignore.
    pub kinds: Vec<Option<Meaning>>,
    /// The kinds that stay where they are, and that it cannot pass.
    pub walls: Vec<KindId>,
    /// No member of a crowd is faster.
    pub crowd_speed: f32,
    /// What the goals tell it to collect, and to protect.
    pub errand: Option<Filter>,
    pub ward: Option<Filter>,
}

#[derive(Clone, Copy)]
pub(super) struct Gun {
    pub button: Button,
    pub speed: f32,
    pub range: f32,
    /// Volleys a second.
    pub rate: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub nature: Nature,
    /// It hurts the ship, or is in its way.
    pub is_dangerous: bool,
    /// It catches the eye.
    pub is_alarming: bool,
    /// A goal is to destroy it.
    pub is_wanted: bool,
    /// Shot from nearer than this, it would hurt the ship.
    pub safe_distance: f32,
    /// It pulls so hard that it counts as this much larger.
    pub berth: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Nature {
    Target,
    Hazard,
    Prize,
}

impl<'a> Briefing<'a> {
    pub fn new(stage: &'a Stage, census: &Census, kind: KindId, memory: Option<&Memory>) -> Self {
        let ship = stage.thing(kind);
        let emitter = ship.emitters.first();
        let step = emitter.map(|emitter| &emitter.steps()[0]);
        let shot = step.and_then(|step| step.thing);
        let own = shot.map(|shot| stage.thing(shot));
        let speeds = step.and_then(|step| step.speed).or(own.map(|it| it.speed));
        let (speed, range) = match own
            .filter(|it| it.speed.greatest == 0.0)
            .and_then(|it| it.length)
        {
            Some(beam) => (beam, beam),
            None => {
                let speed = speeds.map_or(1.0, |it| it.greatest).max(0.1);
                let flight = own
                    .and_then(|it| it.lifetime)
                    .map(|ticks| ticks as f32 * speed);
                (
                    speed,
                    own.and_then(|it| it.range)
                        .or(flight)
                        .unwrap_or(USUAL_RANGE),
                )
            }
        };
        let per_second = |ticks: u32| TICKS_PER_SECOND as f32 / ticks as f32;
        let gun = Gun {
            button: emitter
                .and_then(|it| ship.button_of(it))
                .unwrap_or(Button::Fire),
            speed,
            range,
            rate: step.map_or(1.0, |step| step.rate.unwrap_or(per_second(step.every))),
        };
        let goal = |of: fn(&Goal) -> Option<Filter>| stage.goals.iter().filter_map(of);
        let errands = goal(|goal| match goal {
            Goal::Collect { thing, .. } => Some(thing.0),
            Goal::Reach { .. } => Some(Filter::side(Side::Prize)),
            _ => None,
        });
        let wards = goal(|goal| match goal {
            Goal::Protect { thing, .. } => Some(thing.0),
            _ => None,
        });
        let quarry = goal(|goal| match goal {
            Goal::Destroy { thing, .. } => Some(thing.0),
            _ => None,
        });
        let meaning = |other: KindId| {
            let blueprint = stage.thing(other);
            let is = |filter| stage.matches(filter, other);
            let is_hurt = |one, by| {
                let meeting = stage.meeting(one, by);
                meeting.is_some_and(|it| it.takes != Damage::Hits { hits: 0 })
            };
            let is_dangerous = is_hurt(kind, other);
            let is_ball = stage
                .meeting(other, kind)
                .is_some_and(|it| it.bounce.is_some());
            let is_foe = blueprint.side == Side::Enemy || quarry.clone().any(is);
            let nature = match blueprint.side {
                _ if errands.clone().any(is) || is_ball && !is_dangerous => Nature::Prize,
                Side::Weapon | Side::Player => return None,
                _ if is_foe
                    && !wards.clone().any(is)
                    && shot.is_some_and(|it| is_hurt(other, it)) =>
                {
                    Nature::Target
                }
                _ if is_dangerous => Nature::Hazard,
                Side::Prize => Nature::Prize,
                _ => return None,
            };
            Some(Meaning {
                nature,
                is_dangerous,
                is_alarming: nature != Nature::Prize && !is_crowd(blueprint),
                is_wanted: quarry.clone().any(is),
                safe_distance: blueprint
                    .danger_radius
                    .map_or(0.0, |it| it + ship.size * 2.0),
                berth: match &blueprint.pull {
                    Some(well) if is_dangerous && ship.movement.aims_apart() => {
                        (well.strength * ship.weight).clamp(0.0, 1.0) * WELL_BERTH
                    }
                    _ => 0.0,
                },
            })
        };
        let special = || {
            ship.live_rules().find_map(|(index, rule)| match rule.on {
                Event::Pressed { button } | Event::Held { button } if button == Button::Special => {
                    Some((index, button))
                }
                _ => None,
            })
        };
        let is_ready =
            |&(rule, _): &(usize, Button)| memory.is_some_and(|it| it.cooldown(rule) == 0);
        let crowd = stage.kinds().filter(|&kind| is_crowd(stage.thing(kind)));
        let is_wall = |&other: &KindId| {
            let (blueprint, meeting) = (stage.thing(other), stage.meeting(kind, other));
            (blueprint.side, &blueprint.movement) == (Side::Wall, &Movement::Still)
                && meeting.is_some_and(|it| it.bounce.is_some())
        };
        let is_there = |&filter: &Filter| census.alive(stage, filter) > 0;
        Self {
            stage,
            ship,
            gun,
            turn_rate: match ship.movement {
                Movement::Thrust { turn_rate, .. } => turn_rate.to_radians(),
                _ => 1.0,
            },
            escape: ship
                .jump()
                .or_else(special)
                .filter(is_ready)
                .map(|(_, button)| button),
            kinds: stage.kinds().map(meaning).collect(),
            walls: stage.kinds().filter(is_wall).collect(),
            crowd_speed: crowd.fold(0.0, |most, it| census.kinds[it.index()].speed().max(most)),
            errand: errands.clone().find(is_there),
            ward: wards.clone().find(is_there),
        }
    }
}
