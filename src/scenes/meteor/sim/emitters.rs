//! Sends things out, by a button or by the clock.

use std::f32::consts::TAU;
use std::iter::zip;

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::design::{Blueprint, Emitter, Event, KindId, Movement, Stage, Stat};

use super::boosts::{Boosts, boosted, change};
use super::components::{Body, Craft, EmitterState, Emitters, Id, Steering, Thing};
use super::director::{Actor, Cue, Director, Outlook, direct, direct_each};
use super::events::SimEventKind;
use super::game::{Controls, Game, Phase, Rules};
use super::space::direction;
use super::spawning::Birth;

/// With any number of boosts, a volley has at most this many.
const MAX_BARRELS: f32 = 720.0;

/// An emitter that is about to fire.
pub struct Warning {
    /// From 0 as the warning begins to 1 as it fires.
    pub progress: f32,
    /// For a beam: where it will start, and the way from there to its end.
    pub line: Option<(Vec2, Vec2)>,
}

/// `turned` is how far the thing is from its usual heading.
pub fn warnings<'a>(
    stage: &'a Stage,
    (thing, body, emitters): (&Thing, &'a Body, &'a Emitters),
    turned: f32,
) -> impl Iterator<Item = Warning> + 'a {
    let blueprint = stage.thing(thing.kind);
    let warning = move |(emitter, state): (&'a Emitter, &'a EmitterState)| {
        let step = &emitter.steps()[state.step];
        let is_due = blueprint.button_of(emitter).is_none() && state.volleys == 0;
        let progress = 1.0 - state.wait / step.warning as f32;
        let beam = state.aim.zip(beam_length(stage, step));
        let angles = beam.into_iter().flat_map(move |(aim, length)| {
            volley(step, aim + state.turned, step.count).map(move |angle| {
                let out = direction(if step.muzzle {
                    aim + state.turned
                } else {
                    angle
                });
                Some((muzzle(step, body, turned, out), direction(angle) * length))
            })
        });
        let lines = [None].into_iter().chain(angles);
        (is_due && progress > 0.0).then(|| lines.map(move |line| Warning { progress, line }))
    };
    zip(&blueprint.emitters, &emitters.0)
        .filter_map(warning)
        .flatten()
}

fn beam_length(stage: &Stage, step: &Emitter) -> Option<f32> {
    stage.thing(step.thing?).length
}

/// The angles of a volley of `count`, centred on `middle`.
fn volley(step: &Emitter, middle: f32, count: u32) -> impl Iterator<Item = f32> + use<> {
    let apart = if step.ring {
        360.0 / count as f32
    } else {
        step.fan
    };
    let centre = (count as f32 - 1.0) / 2.0;
    (0..count).map(move |index| middle + (index as f32 - centre) * apart.to_radians())
}

fn mount(step: &Emitter, body: &Body, turned: f32) -> Vec2 {
    match step.at.0 {
        [0.0, 0.0] => body.position,
        at => body.position + direction(turned).rotate(at.into()),
    }
}

fn muzzle(step: &Emitter, body: &Body, turned: f32, out: Vec2) -> Vec2 {
    mount(step, body, turned) + out * body.radius * step.rim
}

impl EmitterState {
    /// Whether an emitter that has a button fires in this tick.
    fn pull(&mut self, is_held: bool) -> bool {
        self.is_asked |= is_held && !self.is_held;
        self.is_held = is_held;
        if self.wait > 0.0 {
            self.wait -= 1.0;
        }
        if self.wait > 0.0 {
            return false;
        }
        let fires = is_held || self.is_asked || self.volleys > 0;
        if !fires {
            self.wait = 0.0;
        }
        self.is_asked = false;
        fires
    }
}

type Armed<'a> = (Entity, &'a Id, &'a Thing, &'a mut Emitters);

pub(super) fn pull_triggers(world: &mut World, armed: &mut QueryState<Armed>) {
    let (stage, controls) = (
        world.resource::<Rules>().stage.clone(),
        *world.resource::<Controls>(),
    );
    let mut due = Vec::new();
    for (entity, &id, thing, mut states) in armed.iter_mut(world) {
        let blueprint = stage.thing(thing.kind);
        for (index, (emitter, state)) in zip(&blueprint.emitters, &mut states.0).enumerate() {
            let button = blueprint.button_of(emitter);
            if button.is_some_and(|button| state.pull(controls.holds(thing.player, button))) {
                due.push((id, index, entity));
            }
        }
    }
    if due.is_empty() {
        return;
    }
    due.sort_unstable_by_key(|&(id, index, _)| (id, index));
    direct(world, |director| {
        // Limits go by the field before anyone fires, so that player one has no advantage.
        let alive = director.alive_by_kind();
        for (_, index, entity) in due {
            director.take_turn(entity, index, Some(&alive));
        }
    });
}

type Attacker<'a> = (
    Entity,
    &'a Id,
    &'a Thing,
    AnyOf<(&'a mut Emitters, &'a Steering)>,
);

/// Counts down the emitters that have no button, and fires them. Things that keep a distance pick
/// their courses in the same pass, as both draw random numbers.
pub(super) fn attack(world: &mut World, attackers: &mut QueryState<Attacker>) {
    let stage = world.resource::<Rules>().stage.clone();
    let is_playing = world.resource::<Game>().phase == Phase::Playing;
    let is_due = |blueprint: &Blueprint, emitter: &Emitter, state: &EmitterState| {
        let step = &emitter.steps()[state.step];
        let takes_aim = state.wait <= step.warning as f32
            && state.aim.is_none()
            && beam_length(&stage, step).is_some();
        is_playing && (state.wait == 0.0 || takes_aim) && blueprint.button_of(emitter).is_none()
    };
    let mut due = Vec::new();
    for (entity, &id, thing, (states, steering)) in attackers.iter_mut(world) {
        let blueprint = stage.thing(thing.kind);
        let keeps = matches!(blueprint.movement, Movement::Keep { .. });
        let mut acts = keeps && steering.is_some_and(|steering| steering.course_wait == 0);
        let states = states.map_or(&mut [][..], |states| &mut states.into_inner().0);
        for (emitter, state) in zip(&blueprint.emitters, states) {
            if blueprint.button_of(emitter).is_none() {
                state.wait = (state.wait - 1.0).max(0.0);
                acts |= is_due(blueprint, emitter, state);
            }
        }
        due.extend(acts.then_some((id, entity)));
    }
    direct_each(world, due, |director, actor| {
        director.pick_course(&actor);
        let blueprint = director.blueprint(&actor);
        for (index, emitter) in blueprint.emitters.iter().enumerate() {
            let state = director.state(actor.entity, index).map(|state| *state);
            match state.filter(|state| is_due(blueprint, emitter, state)) {
                Some(EmitterState { wait: 0.0, .. }) => {
                    _ = director.take_turn(actor.entity, index, None)
                }
                Some(_) => _ = director.warn(&actor, index),
                None => {}
            }
        }
    });
}

impl Director<'_> {
    fn state(&mut self, entity: Entity, index: usize) -> Option<&mut EmitterState> {
        (self.world.get_mut::<Emitters>(entity)?.into_inner().0).get_mut(index)
    }

    fn alive_by_kind(&self) -> Vec<u32> {
        self.census.kinds.iter().map(|kind| kind.alive).collect()
    }

    /// A beam's conditions are asked as its warning begins, so that no warning is false.
    fn warn(&mut self, actor: &Actor, index: usize) -> Option<()> {
        let (steps, cue) = (
            self.blueprint(actor).emitters[index].steps(),
            Cue::of(*actor),
        );
        let mut state = *self.state(actor.entity, index)?;
        let step = &steps[state.step];
        if state.volleys > 0 || self.all_hold(&step.r#if, &cue) {
            state.aim = Some(self.aim(step, &cue));
        } else {
            state.step = (state.step + 1) % steps.len();
            state.wait += step.interval(1.0).ceil();
        }
        *self.state(actor.entity, index)? = state;
        Some(())
    }

    /// Fires the next step whose conditions hold, and starts the wait for the one after it.
    fn take_turn(&mut self, entity: Entity, index: usize, alive: Option<&[u32]>) -> Option<()> {
        let actor = self.actor(entity)?;
        let (blueprint, cue) = (self.blueprint(&actor), Cue::of(actor));
        let (emitter, mut state) = (&blueprint.emitters[index], *self.state(entity, index)?);
        let steps = emitter.steps();
        let mut turns = (0..steps.len()).map(|passed| (state.step + passed) % steps.len());
        let chosen = match state.volleys {
            0 if state.aim.is_none() => turns.find(|&step| self.all_hold(&steps[step].r#if, &cue)),
            _ => Some(state.step),
        };
        let step = &steps[chosen.unwrap_or(state.step)];
        let held_aim = state.aim.take().filter(|_| chosen == Some(state.step));
        let (turned, boosts) = (state.turned, self.world.get::<Boosts>(entity));
        let (arm, rate) = (
            boosts.and_then(Boosts::arm),
            change(boosts, Stat::Rate).times,
        );
        let mut wait = step.interval(rate);
        if let Some(chosen) = chosen {
            state.turned = (turned + step.spiral.to_radians()) % TAU;
            state.volleys = (state.volleys + 1) % step.burst;
            state.step = (chosen + usize::from(state.volleys == 0)) % steps.len();
            if state.volleys > 0 {
                (wait, state.aim) = (step.gap as f32 / rate, held_aim);
            }
        }
        state.wait = match blueprint.button_of(emitter) {
            Some(_) => state.wait + wait.max(1.0),
            None => wait.ceil(),
        };
        *self.state(entity, index)? = state;
        if chosen.is_some() && self.is_within_limit(step, alive) {
            let aim = held_aim.unwrap_or_else(|| self.aim(step, &cue));
            let kind = arm.filter(|_| index == 0).or(step.thing)?;
            self.send(step, kind, aim + turned, &cue);
            self.happen(cue, |event| event == Event::Fired);
        }
        Some(())
    }

    fn is_within_limit(&mut self, step: &Emitter, alive: Option<&[u32]>) -> bool {
        let (Some(limit), Some(kind), stage) = (step.limit, step.thing, self.stage) else {
            return true;
        };
        let name = stage.thing(kind).name();
        let family = stage.kinds().filter(|&kind| stage.thing(kind).is_a(name));
        let count = |kind| alive.map_or(self.census.alive_of_kind(kind), |it| it[kind.index()]);
        family.map(count).sum::<u32>() < limit && self.spend(stage.things.len() / 8)
    }

    fn aim(&mut self, step: &Emitter, cue: &Cue) -> f32 {
        let own = step.thing.map(|kind| self.stage.thing(kind).speed);
        let speed = step.speed.or(own).unwrap_or_default().greatest;
        let mut outlook: Outlook = self.outlook_of(cue, speed);
        if let Some(this) = &cue.this {
            outlook.seeker.position = mount(step, &this.body, self.turned(this));
        }
        let aim = self.bearing(step.aim, outlook);
        aim + (step.error).map_or(0.0, |error| self.rng().within(error).to_radians())
    }

    /// One volley, for a rule.
    pub fn emit(&mut self, step: &Emitter, cue: &Cue) {
        let fires = self.all_hold(&step.r#if, cue) && self.is_within_limit(step, None);
        if let Some(kind) = step.thing.filter(|_| fires) {
            let aim = self.aim(step, cue);
            self.send(step, kind, aim, cue);
        }
    }

    fn send(&mut self, step: &Emitter, kind: KindId, aim: f32, cue: &Cue) {
        let blueprint = self.stage.thing(kind);
        let boosts = cue.this.and_then(|this| self.world.get(this.entity));
        let count = change(boosts, Stat::Barrels).apply(step.count as f32);
        let count = count.round().clamp(0.0, MAX_BARRELS) as u32;
        let turned = cue.this.map_or(0.0, |this| self.turned(&this));
        let body = cue.this.map_or(Body::default(), |this| this.body);
        for angle in volley(step, aim, count) {
            let way = direction(angle);
            let out = if step.muzzle { direction(aim) } else { way };
            let mut position = muzzle(step, &body, turned, out);
            // A beam starts there, and is not centred there.
            if let Some(length) = blueprint.length.filter(|_| blueprint.tilt == 0.0) {
                position += way * length / 2.0;
            }
            let owner = cue.this.filter(|_| step.attached);
            if blueprint.wraps() && owner.is_none() {
                position = self.field.wrap(position);
            }
            let birth = Birth {
                speed: step.speed,
                centre: body.position,
                ..Birth::new(kind, position, way, cue.player)
            };
            match owner {
                Some(owner) => self.attach(birth, &owner, 0.0, false),
                None if self.bear(birth).is_none() => break,
                None => {}
            }
        }
        if let Some(mut craft) = cue
            .this
            .and_then(|it| self.world.get_mut::<Craft>(it.entity))
        {
            craft.torpedoes_fired += u64::from(count);
            let (nose, player) = (muzzle(step, &body, turned, direction(aim)), craft.player);
            self.events.push(nose, SimEventKind::Fired { player });
        }
        if let Some(sound) = &step.sound {
            (self.events).push(body.position, SimEventKind::Sound(sound.clone()));
        }
    }

    /// For `Keep`: zigzags nearer, and veers off once it is close.
    fn pick_course(&mut self, actor: &Actor) -> Option<()> {
        let Movement::Keep {
            distance,
            target,
            far,
            near,
            ..
        } = self.blueprint(actor).movement
        else {
            return None;
        };
        let steering = self.world.get::<Steering>(actor.entity);
        let speed = steering.filter(|steering| steering.course_wait == 0)?.speed;
        let speed = boosted(self.world.get(actor.entity), speed);
        let (way, _) = self.nearest(target.0, self.seeker(actor))?;
        let rng = &mut self.game.rng;
        let side = if rng.below(2) == 0 { 1.0 } else { -1.0 };
        let degrees = rng.within_span(if way.length() > distance { far } else { near });
        let veer = direction(side * degrees.to_radians());
        let mut steering = self.world.get_mut::<Steering>(actor.entity)?;
        steering.course = veer.rotate(way.normalize_or(Vec2::X)) * speed;
        steering.course_wait = 60 + rng.below(60);
        Some(())
    }
}
