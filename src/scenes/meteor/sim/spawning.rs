//! Turns a blueprint into components.

use std::sync::Arc;

use bevy::math::Vec2;
use rules::meteor::design::{
    Blueprint, Cell, Emitter, Event, Facing, KindId, Movement, Route, Rule, Side, Span,
};

use super::components::{
    Body, Carrier, Craft, EmitterState, Emitters, Heading, Id, Lifetime, Memory, Mount, RuleState,
    Segment, Steering, Thing,
};
use super::director::{Actor, Cue, Director};
use super::entry::{Entry, Extras};
use super::events::SimEventKind;
use super::space::{angle_of, direction};
use super::targets::Targets;

/// What sets one thing apart from the others of its blueprint.
#[derive(Clone)]
pub(super) struct Birth {
    pub kind: KindId,
    pub position: Vec2,
    /// A unit vector.
    pub way: Vec2,
    pub player: Option<u8>,
    pub multiple: u8,
    /// The middle of its formation.
    pub centre: Vec2,
    /// Each of these replaces the blueprint's.
    pub speed: Option<Span>,
    pub length: Option<f32>,
    pub route: Option<Arc<Route>>,
}

impl Birth {
    pub fn new(kind: KindId, position: Vec2, way: Vec2, player: Option<u8>) -> Self {
        Self {
            kind,
            position,
            way,
            player,
            multiple: 1,
            centre: position,
            speed: None,
            length: None,
            route: None,
        }
    }
}

/// Whether its heading can differ from the way that it moves, and anything goes by that.
fn keeps_heading(blueprint: &Blueprint, speed: f32) -> bool {
    let is_used = blueprint.side == Side::Player
        || blueprint.movement.is_steered_by_player()
        || blueprint.length.is_some()
        || !blueprint.parts.is_empty()
        || !blueprint.emitters.is_empty();
    let can_stand = speed == 0.0
        || blueprint.acceleration < 0.0
        || !matches!(blueprint.movement, Movement::Drift | Movement::Chase { .. });
    let mut sprites = blueprint.layers.iter().chain([&blueprint.sprite]);
    is_used
        || match blueprint.facing {
            Facing::Travel => can_stand,
            Facing::Fixed => can_stand || sprites.any(|sprite| sprite.faces.is_some()),
            Facing::Spin { .. } | Facing::At { .. } => true,
        }
}

fn first_state(blueprint: &Blueprint, emitter: &Emitter) -> EmitterState {
    let usual = match blueprint.button_of(emitter) {
        Some(_) => 0.0,
        None => emitter.interval(1.0).ceil(),
    };
    EmitterState {
        wait: emitter.start.map_or(usual, |ticks| ticks as f32),
        ..EmitterState::default()
    }
}

impl Director<'_> {
    /// Whether the budget allows one more thing.
    pub fn has_room(&mut self) -> bool {
        let has_room = self.census.total < self.stage.budget;
        self.game.round.is_over_budget |= !has_room;
        has_room && self.spend(1)
    }

    /// Draws its speed and then its picture. It has no id yet.
    pub fn design(&mut self, birth: Birth) -> Entry {
        let blueprint = self.stage.thing(birth.kind);
        let speeds = birth.speed.unwrap_or(blueprint.speed);
        let speed = self.rng().within_span(speeds);
        let route = match &blueprint.movement {
            Movement::Path(own) => birth.route.or_else(|| Some(Arc::new(Route::clone(own)))),
            _ => birth.route,
        };
        let (is_launched, is_steered) = match blueprint.movement {
            _ if route.is_some() => (false, true),
            Movement::Drift => (true, false),
            Movement::Still => (false, false),
            Movement::Chase { .. } | Movement::Flee { .. } => (true, true),
            _ => (false, true),
        };
        let size = blueprint.size * f32::from(birth.multiple);
        let flight = blueprint.range.map(|range| (range / speed).ceil() as u32);
        let ticks = flight.into_iter().chain(blueprint.lifetime).min();
        let states = (blueprint.emitters.iter()).map(|emitter| first_state(blueprint, emitter));
        let extras = Extras {
            heading: keeps_heading(blueprint, speed).then(|| Heading {
                angle: angle_of(birth.way),
                turn: 0.0,
            }),
            segment: blueprint.length.map(|length| Segment {
                length: birth.length.unwrap_or(length),
                length_without_boosts: birth.length.unwrap_or(length),
                tilt: blueprint.tilt.to_radians(),
            }),
            steering: is_steered.then(|| Steering {
                thrust_ticks: 0,
                speed,
                speeds,
                home: birth.position,
                centre: birth.centre,
                route: route.map(|route| (route, 0.0)),
                station: None,
                course: Vec2::ZERO,
                course_wait: 0,
                next_cell: None,
                wish: Vec2::ZERO,
            }),
            emitters: (!blueprint.emitters.is_empty()).then(|| Emitters(states.collect())),
            memory: blueprint
                .rules
                .iter()
                .any(Rule::needs_memory)
                .then(|| Memory {
                    age: 0,
                    rules: vec![RuleState::default(); blueprint.rules.len()],
                }),
            ..Extras::default()
        };
        let is_players = blueprint.side <= Side::Ally || blueprint.side == Side::Neutral;
        Entry {
            id: Id(0),
            body: Body {
                position: birth.position,
                velocity: if is_launched {
                    birth.way * speed
                } else {
                    Vec2::ZERO
                },
                radius: if blueprint.grows && ticks.is_some() {
                    0.0
                } else {
                    size / 2.0
                },
            },
            thing: Some(Thing {
                kind: birth.kind,
                multiple: birth.multiple,
                player: birth.player.filter(|_| is_players),
                cell: self.cell(blueprint),
                hits_left: blueprint.hits,
            }),
            lifetime: ticks.map(|full| Lifetime {
                ticks_left: full,
                full,
            }),
            extras: extras.boxed(),
        }
    }

    fn cell(&mut self, blueprint: &Blueprint) -> u16 {
        let sprite = &blueprint.sprite;
        let choices = (sprite.rows * sprite.columns / sprite.frames).max(1);
        let choice = match sprite.cell {
            Cell::Number { number } => return number as u16,
            Cell::Any => self.rng().below(choices),
            Cell::PerLevels { levels } => {
                self.game.level.saturating_sub(1) / levels.max(1) % choices
            }
        };
        (choice * sprite.frames) as u16
    }

    /// Puts a new thing on the field, with its parts, and runs its `Start` rules.
    pub fn admit(&mut self, mut entry: Entry) -> Option<Actor> {
        if entry.id == Id(0) {
            entry.id = self.game.next_id();
        }
        let entity = entry.spawn(self.world, self.stage, &mut self.census);
        let actor = self.actor(entity)?;
        let blueprint = self.blueprint(&actor);
        if !self.stage.sought.is_empty() {
            (self.world.resource_mut::<Targets>()).add(
                self.stage,
                actor.thing.kind,
                (actor.id, actor.body),
            );
        }
        self.game.round.tallies[actor.thing.kind.index()].appeared += 1;
        if blueprint.warps_in || blueprint.grows || blueprint.sounds.appear.is_some() {
            let event = SimEventKind::Appeared(blueprint.clone());
            self.events.push(actor.body.position, event);
        }
        if !blueprint.parts.is_empty() {
            self.deeper(|director| director.add_parts(&actor));
        }
        self.happen(Cue::of(actor), |event| event == Event::Start);
        Some(actor)
    }

    pub fn bear(&mut self, birth: Birth) -> Option<Actor> {
        let entry = self.has_room().then(|| self.design(birth))?;
        self.admit(entry)
    }

    fn add_parts(&mut self, owner: &Actor) {
        let turned = self.turned(owner);
        for part in &self.blueprint(owner).parts {
            let position = owner.body.position + direction(turned).rotate(part.at.0.into());
            let heading = self.stage.thing(part.thing).usual_heading() + turned;
            let birth = Birth::new(part.thing, position, direction(heading), owner.thing.player);
            self.attach(birth, owner, part.orbit.to_radians(), part.armour);
        }
    }

    /// The new thing keeps the place and heading that it has now, as its owner sees them.
    pub fn attach(&mut self, birth: Birth, owner: &Actor, orbit: f32, is_armour: bool) {
        if self.is_gone(owner.entity) || !self.has_room() {
            return;
        }
        let turned = self.turned(owner);
        let mount = Mount {
            owner: owner.id,
            at: direction(-turned).rotate(birth.position - owner.body.position),
            heading: angle_of(birth.way) - turned,
            orbit,
            is_armour,
        };
        let (angle, turn) = (angle_of(birth.way), 0.0);
        let mut entry = self.design(birth);
        entry.body.velocity = owner.body.velocity;
        let extras = entry.extras_mut();
        (extras.mount, extras.steering) = (Some(mount), None);
        extras.heading = Some(Heading { angle, turn });
        let mut carrier = self.world.entity_mut(owner.entity);
        let mut carrier = carrier.entry::<Carrier>().or_default();
        carrier.get_mut().armour += u32::from(is_armour);
        self.census.carriers.insert(owner.id, owner.entity);
        self.admit(entry);
    }

    /// A new thing takes this one's place. It goes the same way, unless it has its own heading, and
    /// as fast, unless it has its own speed.
    pub fn transform(&mut self, old: &Actor, kind: KindId) -> Option<Actor> {
        let before = Entry::of(self.world, old.entity)?
            .extras
            .unwrap_or_default();
        let blueprint = self.stage.thing(kind);
        if !self.spend(1) || before.craft.is_some() && blueprint.side != Side::Player {
            return None;
        }
        let (facing, speed) = (self.heading(old), old.body.velocity.length());
        let outlook = self.outlook(old, Vec2::ZERO, blueprint.speed.greatest);
        let way = match blueprint
            .definition
            .heading
            .filter(|_| before.craft.is_none())
        {
            Some(heading) => direction(self.bearing(heading, outlook)),
            None if blueprint.facing != Facing::Travel && blueprint.movement != Movement::Drift => {
                direction(facing)
            }
            None => old.body.velocity.normalize_or(direction(facing)),
        };
        let mut entry = self.design(Birth {
            multiple: old.thing.multiple,
            speed: (!blueprint.has_speed).then_some(Span::exactly(speed)),
            length: before
                .segment
                .map(|it| it.length_without_boosts)
                .filter(|_| self.blueprint(old).length == blueprint.length),
            ..Birth::new(kind, old.body.position, way, old.thing.player)
        });
        if blueprint.movement.is_steered_by_player() {
            entry.body.velocity = old.body.velocity;
        }
        let extras = entry.extras_mut();
        // Even one that only drifts remembers its place in a formation, for what it becomes next.
        if let Some(was) = before.steering {
            let (route, movements) = (None, [&self.blueprint(old).movement, &blueprint.movement]);
            let new = extras.steering.get_or_insert(Steering { route, ..was });
            (new.home, new.centre) = (was.home, was.centre);
            if !movements
                .iter()
                .any(|it| matches!(it, Movement::Orbit { .. }))
            {
                new.station = was.station;
            }
            if movements[0].cell() == movements[1].cell() {
                (new.next_cell, new.course, new.wish) = (was.next_cell, was.course, was.wish);
            }
        }
        (extras.grace, extras.mount) = (before.grace, before.mount);
        extras.craft = before.craft.map(|craft| Craft { kind, ..craft });
        let boosts = before.boosts.filter(|_| extras.craft.is_some());
        self.census.remove(old.thing.kind);
        self.census.carriers.remove(&old.id);
        self.world.despawn(old.entity);
        entry.boost(boosts, blueprint);
        self.admit(entry)
    }
}
