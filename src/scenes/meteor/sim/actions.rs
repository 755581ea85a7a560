//! What each action of a rule does.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::design::{
    Action, Colour, CounterId, Damage, Direction, Edge, KindId, Movement, Side, Stat, Whom,
};

use super::boosts::{Boost, Boosts, Change, Effect};
use super::components::{Body, Craft, Heading, Id, Segment, Steering, Thing};
use super::director::{Actor, Cue, Director, Outlook};
use super::events::SimEventKind;
use super::game::Phase;
use super::space::{MAX_SPEED, SCAN_CHUNK, angle_of, direction, within};
use super::spawning::Birth;
use super::targets::Seeker;

/// A jump goes to the clearest of this many random places.
const JUMP_CHOICES: usize = 4;
const MAX_COUNT: f64 = 1e15;

impl Director<'_> {
    pub fn act(&mut self, action: &Action, cue: &mut Cue) {
        cue.this = cue.this.map(|this| self.latest(this));
        let is_playing = self.game.phase == Phase::Playing;
        match *action {
            Action::Win => self.game.round.is_won |= is_playing,
            Action::Lose { ref why } if is_playing && !self.game.round.is_lost => {
                (self.game.round.is_lost, self.game.last_words) = (true, why.clone());
            }
            Action::Lose { .. } => {}
            Action::Spawn(ref spawn) => self.place(spawn, cue),
            Action::Emit(ref emitter) => self.emit(emitter, cue),
            Action::Split { thing, spread } => _ = self.split(thing, spread, cue),
            Action::Become { thing, whom } => {
                for actor in self.those(whom, cue, false) {
                    let new = self
                        .actor(actor.entity)
                        .and_then(|it| self.transform(&it, thing));
                    for role in [&mut cue.this, &mut cue.other] {
                        *role = new
                            .filter(|_| role.is_some_and(|it| it.id == actor.id))
                            .or(*role);
                    }
                }
            }
            Action::Change {
                stat: Stat::Hits,
                add,
                times,
                whom,
                ..
            } => {
                for actor in self.those(whom, cue, true) {
                    if let Some(mut thing) = self.world.get_mut::<Thing>(actor.entity) {
                        let hits = Change { add, times }.apply(thing.hits_left as f32);
                        thing.hits_left = hits.round().clamp(1.0, 1e6) as u32;
                    }
                }
            }
            Action::Change {
                stat,
                add,
                times,
                r#for,
                ref label,
                whom,
            } => {
                let effect = Effect::Change(stat, Change { add, times });
                self.give(effect, r#for, label, whom, cue);
            }
            Action::Arm {
                thing,
                r#for,
                ref label,
                whom,
            } => {
                self.give(Effect::Arm(thing), r#for, label, whom, cue);
            }
            Action::Shelter {
                r#for,
                ref label,
                whom,
            } => {
                self.give(Effect::Shelter, Some(r#for), label, whom, cue);
            }
            Action::Repair { amount, whom } => {
                for actor in self.those(whom, cue, true) {
                    self.repair(&actor, amount);
                }
            }
            Action::Hurt { hits, whom } => {
                for actor in self.those(whom, cue, false) {
                    let by = cue.this.filter(|this| this.id != actor.id).or(cue.other);
                    self.hurt(
                        actor.entity,
                        Damage::Hits { hits },
                        by,
                        cue.player.or(Some(0)),
                    );
                }
            }
            Action::Destroy { whom } => {
                for actor in self.those(whom, cue, false) {
                    let by = cue.this.filter(|this| this.id != actor.id).or(cue.other);
                    self.destroy(actor.entity, by, cue.player.or(Some(0)));
                }
            }
            Action::Remove { whom } => {
                for actor in self.those(whom, cue, false) {
                    self.remove(&actor);
                }
            }
            Action::Launch {
                heading,
                speed,
                whom,
            } => {
                for actor in self.those(whom, cue, false) {
                    let speed = speed.unwrap_or(actor.body.velocity.length());
                    let way = self.way_for(&actor, heading, speed, cue);
                    self.set_velocity(&actor, way * speed);
                    self.turn(&actor, way);
                }
            }
            Action::Push {
                heading,
                speed,
                whom,
            } => {
                for actor in self.those(whom, cue, false) {
                    let push = self.way_for(&actor, heading, speed, cue) * speed;
                    let velocity = (actor.body.velocity + push).clamp_length_max(MAX_SPEED);
                    self.set_velocity(&actor, velocity);
                }
            }
            Action::MoveTo { place, whom } => {
                for actor in self.those(whom, cue, false) {
                    let position = self.locate(place, cue);
                    self.put(&actor, position);
                }
            }
            Action::MoveBy { ref x, ref y, whom } => {
                let [x, y] = [x, y].map(|it| self.quantity(it, cue).unwrap_or(0.0) as f32);
                let step = Vec2::new(x, y).clamp(-self.field.size, self.field.size);
                for actor in self.those(whom, cue, false) {
                    self.put(&actor, actor.body.position + step);
                }
            }
            Action::Jump => {
                for actor in self.those(Whom::Usual, cue, false) {
                    self.jump(&actor);
                }
            }
            Action::Revive { after, shelter } => {
                let craft = cue
                    .this
                    .and_then(|this| self.world.get_mut::<Craft>(this.entity));
                if let Some(mut craft) = craft.filter(|craft| !craft.alive) {
                    craft.revival = Some((after, shelter));
                }
            }
            Action::Count { counter, ref add } => {
                let more = self.quantity(add, cue).unwrap_or(0.0);
                self.set_counter(counter, self.game.round.counters[counter.0] + more);
            }
            Action::Set { counter, ref to } => {
                _ = self
                    .quantity(to, cue)
                    .map(|it| self.set_counter(counter, it));
            }
            Action::Score { ref points } => {
                let points = self.quantity(points, cue).unwrap_or(0.0).round();
                self.give_points(points as i64, cue);
            }
            Action::Say { ref text, r#for } => self.game.round.saying = Some((text.clone(), r#for)),
            Action::Play(ref sound) => {
                let listener = || self.living_ships().next().map(|ship| ship.body.position);
                let at = cue.this.map(|this| this.body.position).or_else(listener);
                let event = SimEventKind::Sound((**sound).clone());
                self.events.push(at.unwrap_or_default(), event);
            }
        }
    }

    /// The living things that an action is for. A prize's `gift` goes to whoever touches it.
    fn those(&mut self, whom: Whom, cue: &Cue, is_gift: bool) -> Vec<Actor> {
        let is_prize = cue
            .this
            .is_some_and(|it| self.blueprint(&it).side == Side::Prize);
        let one = match whom {
            Whom::Usual if cue.this.is_none() => return self.living_ships().collect(),
            Whom::Usual if is_gift && is_prize => cue.other,
            Whom::Usual | Whom::Itself => cue.this,
            Whom::Other => cue.other,
            Whom::All { thing } => {
                let count = self.census.alive(self.stage, thing);
                if count == 0 || !self.spend((count + self.census.total / 32 + 8) as usize) {
                    return Vec::new();
                }
                let mut things = self.world.query::<(Entity, &Thing)>();
                let all = things.iter(self.world);
                let members = all.filter(|(_, it)| self.stage.matches(thing, it.kind));
                let mut members = Vec::from_iter(members.filter_map(|it| self.actor(it.0)));
                members.sort_unstable_by_key(|actor| actor.id);
                return members;
            }
        };
        Vec::from_iter(one.and_then(|actor| self.actor(actor.entity)))
    }

    pub fn outlook_of(&self, cue: &Cue, speed: f32) -> Outlook {
        let Some(this) = &cue.this else {
            let (id, position, wraps) = (Id(0), Vec2::ZERO, false);
            let (seeker, ahead, away) = (
                Seeker {
                    id,
                    position,
                    wraps,
                },
                0.0,
                Vec2::ZERO,
            );
            return Outlook {
                seeker,
                ahead,
                away,
                speed,
            };
        };
        let from = cue.other.map_or(this.body.position, |it| it.body.position);
        let away = (self.field).way(from, this.body.position, self.blueprint(this).wraps());
        self.outlook(this, away, speed)
    }

    /// The unit vector that a `heading` means for one of a rule's things.
    fn way_for(&mut self, actor: &Actor, heading: Direction, speed: f32, cue: &Cue) -> Vec2 {
        if heading == Direction::Away {
            let other = cue.this.filter(|this| this.id != actor.id).or(cue.other);
            let from = other.map_or(Vec2::ZERO, |other| other.body.position);
            let away = (self.field).way(from, actor.body.position, self.blueprint(actor).wraps());
            return away.normalize_or(Vec2::Y);
        }
        let outlook = Outlook {
            ahead: self.heading(cue.this.as_ref().unwrap_or(actor)),
            ..self.outlook(actor, Vec2::ZERO, speed)
        };
        let way = direction(self.bearing(heading, outlook));
        // Along an axis it must not creep sideways.
        Vec2::select(way.abs().cmplt(Vec2::splat(1e-6)), Vec2::ZERO, way)
    }

    fn put(&mut self, actor: &Actor, mut position: Vec2) {
        if self.blueprint(actor).wraps() {
            position = self.field.wrap(position);
        } else if self.blueprint(actor).edges == [Edge::Stop; 2] {
            let room = (self.field.size / 2.0 - actor.body.radius).max(Vec2::ZERO);
            position = position.clamp(-room, room);
        }
        self.change_body(actor, |body| body.position = position);
        if let Some(mut steering) = self.world.get_mut::<Steering>(actor.entity) {
            steering.next_cell = None;
        }
    }

    fn set_velocity(&mut self, actor: &Actor, velocity: Vec2) {
        if self.blueprint(actor).movement != Movement::Still {
            self.change_body(actor, |body| body.velocity = velocity);
        }
    }

    /// A player's ship keeps its heading.
    fn turn(&mut self, actor: &Actor, way: Vec2) {
        if !self.blueprint(actor).movement.is_steered_by_player()
            && let Some(mut heading) = self.world.get_mut::<Heading>(actor.entity)
        {
            heading.angle = angle_of(way);
        }
    }

    fn split(&mut self, kind: KindId, spread: f32, cue: &Cue) -> Option<()> {
        let this = cue.this?;
        for _ in 1..this.thing.multiple {
            let swerve = direction(self.rng().within(spread).to_radians());
            let way = swerve.rotate(this.body.velocity.normalize_or(Vec2::X));
            self.bear(Birth::new(kind, this.body.position, way, cue.player))?;
        }
        Some(())
    }

    fn give(&mut self, effect: Effect, ticks: Option<u32>, label: &str, whom: Whom, cue: &Cue) {
        let colour = cue
            .this
            .and_then(|this| match self.blueprint(&this).colour {
                Colour::Rgb(rgb) => Some(rgb),
                Colour::Player => None,
            });
        for actor in self.those(whom, cue, true) {
            let boost = Boost {
                effect,
                label: label.to_owned(),
                time: ticks.map(|ticks| (ticks, ticks)),
                colour,
            };
            self.boost(&actor, boost);
        }
    }

    pub fn boost(&mut self, actor: &Actor, boost: Boost) {
        let whose = (&**self.blueprint(actor), &actor.thing);
        let mut entity = self.world.entity_mut(actor.entity);
        let mut boosts = entity.get::<Boosts>().cloned().unwrap_or_default();
        let (before, mut body) = (boosts.change(Stat::Speed), actor.body);
        boosts.add(boost);
        boosts.fit(
            before,
            whose,
            &mut body,
            entity.get_mut::<Segment>().as_deref_mut(),
        );
        entity.insert(boosts);
        self.change_body(actor, |old| *old = body);
    }

    fn repair(&mut self, actor: &Actor, amount: u32) {
        let blueprint = self.blueprint(actor);
        let craft = self.world.get_mut::<Craft>(actor.entity);
        if let Some(mut craft) = craft.filter(|_| blueprint.shield_loss.is_some()) {
            craft.repair(amount);
        } else if let Some(mut thing) = self.world.get_mut::<Thing>(actor.entity) {
            thing.hits_left = thing.hits_left.saturating_add(amount).min(blueprint.hits);
        }
    }

    pub fn set_counter(&mut self, counter: CounterId, value: f64) {
        let limits = &self.stage.counters[counter.0];
        let value = value.min(limits.max.map_or(MAX_COUNT, f64::from));
        self.game.round.counters[counter.0] = value.max(limits.min.map_or(-MAX_COUNT, f64::from));
    }

    fn give_points(&mut self, points: i64, cue: &Cue) -> Option<()> {
        let mut craft = self.craft(cue.player.unwrap_or(0))?;
        craft.score = craft.score.saturating_add_signed(points);
        let player = craft.player;
        self.game.round.score = self.game.round.score.saturating_add_signed(points);
        let points = u64::try_from(points).ok().filter(|&points| points > 0)?;
        (self.events).push(
            cue.this?.body.position,
            SimEventKind::Scored { player, points },
        );
        Some(())
    }

    fn jump(&mut self, actor: &Actor) {
        if !self.spend(self.census.total as usize / 32 + 8) {
            return;
        }
        let (field, from) = (self.field, actor.body.position);
        let mut choices = [(); JUMP_CHOICES].map(|()| {
            let arrival = Body {
                position: field.place_near(from, self.rng()),
                velocity: Vec2::ZERO,
                ..actor.body
            };
            (f32::INFINITY, arrival)
        });
        let is_danger = |thing: &Thing| {
            let side = self.stage.thing(thing.kind).side;
            let is_foe = (side <= Side::Ally) != (self.blueprint(actor).side <= Side::Ally);
            is_foe && !matches!(side, Side::Prize | Side::Neutral)
        };
        let mut query = self.world.try_query::<(&Body, &Thing)>();
        let tables = query
            .iter_mut()
            .flat_map(|it| it.contiguous_iter(self.world));
        for (bodies, things) in tables.flatten() {
            for (bodies, things) in bodies.chunks(SCAN_CHUNK).zip(things.chunks(SCAN_CHUNK)) {
                for (gap, arrival) in &mut choices {
                    let horizon = *gap + arrival.radius;
                    let is_near = |distances, radii| within(horizon, distances, radii);
                    field.for_each_near(arrival.position, bodies, is_near, |row| {
                        if is_danger(&things[row]) {
                            *gap = gap.min(field.gap(arrival, &bodies[row]));
                        }
                    });
                }
            }
        }
        if let Some((_, arrival)) = choices.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
            self.change_body(actor, |body| *body = arrival);
            let player = actor.thing.player.unwrap_or(0).into();
            (self.events).push(arrival.position, SimEventKind::Jumped { player, from });
        }
    }
}
