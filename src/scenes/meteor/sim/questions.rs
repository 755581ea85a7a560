//! Answers what conditions ask.

use std::f32::consts::TAU;

use bevy::math::Vec2;
use rules::meteor::design::{Condition, Filter, Quantity, Side, Stage, Value};

use super::census::Census;
use super::components::{Body, Craft, Heading, Id, Memory, Segment, Thing};
use super::director::{Actor, Cue, Director};
use super::game::{Game, Tally};
use super::shapes::separation;

/// `None` for a quantity that is a thing's.
pub fn level_quantity(
    quantity: &Quantity,
    stage: &Stage,
    game: &Game,
    census: &Census,
) -> Option<f64> {
    let round = &game.round;
    let tally = |filter: Filter, count: fn(&Tally) -> u64| {
        let kinds = stage.members(filter).iter();
        kinds
            .map(|kind| count(&round.tallies[kind.index()]))
            .sum::<u64>() as f64
    };
    Some(match *quantity {
        Quantity::Plain { value } => match value {
            Value::Constant(number) => number,
            Value::Counter(counter) => round.counters[counter.0],
        },
        Quantity::Alive { thing } => census.alive(stage, thing).into(),
        Quantity::Appeared { thing } => tally(thing, |tally| tally.appeared),
        Quantity::Destroyed { thing } => tally(thing, |tally| tally.destroyed),
        Quantity::Collected { thing } => tally(thing, |tally| tally.collected),
        Quantity::Level => game.level.into(),
        Quantity::Time => round.ticks as f64,
        Quantity::Score => round.score as f64,
        Quantity::HitsTaken => round.hits_taken.into(),
        Quantity::Difficulty => game.difficulty.into(),
        Quantity::Players => census.crafts.iter().flatten().count() as f64,
        Quantity::Waves => round.waves.into(),
        _ => return None,
    })
}

impl Director<'_> {
    /// It stops at the first that fails, so a later `Chance` then draws no number.
    pub fn all_hold(&mut self, conditions: &[Condition], cue: &Cue) -> bool {
        conditions.iter().all(|condition| match *condition {
            _ if !self.spend(1) => false,
            Condition::Chance { share } => self.rng().fraction() < share,
            _ => condition.compare(|it| self.quantity(it, cue)) == Some(true),
        })
    }

    /// A level's rule asks a thing's quantities of the first ship.
    pub fn quantity(&mut self, quantity: &Quantity, cue: &Cue) -> Option<f64> {
        if let Quantity::Other { quantity } = quantity {
            return self.quantity(quantity, &Cue::between(cue.other?, cue.this));
        }
        level_quantity(quantity, self.stage, self.game, &self.census).or_else(|| {
            let this = cue.this.or_else(|| self.living_ships().next())?;
            self.quantity_of(quantity, &self.latest(this))
        })
    }

    pub fn living_ships(&self) -> impl Iterator<Item = Actor> {
        let crafts = self.census.crafts.into_iter().flatten();
        crafts.filter_map(|entity| self.actor(entity))
    }

    fn quantity_of(&mut self, quantity: &Quantity, actor: &Actor) -> Option<f64> {
        let hits = f64::from(actor.thing.hits_left);
        Some(match quantity {
            Quantity::Hits => hits,
            Quantity::Health => hits / f64::from(self.blueprint(actor).hits.max(1)),
            Quantity::Shield => self.world.get::<Craft>(actor.entity)?.shield.into(),
            Quantity::Speed => actor.body.velocity.length().into(),
            Quantity::X => actor.body.position.x.into(),
            Quantity::Y => actor.body.position.y.into(),
            // To a hundredth, so that `Is(Heading, 90)` can hold.
            Quantity::Heading => {
                let degrees = f64::from(self.heading(actor).rem_euclid(TAU).to_degrees());
                (degrees * 100.0).round() / 100.0 % 360.0
            }
            Quantity::Distance => {
                let (way, _) = self.nearest(Filter::side(Side::Player), self.seeker(actor))?;
                way.length().into()
            }
            Quantity::Age => self.world.get::<Memory>(actor.entity)?.age as f64,
            Quantity::Player => actor.thing.player.map_or(0, |player| player + 1).into(),
            &Quantity::Touching { thing } if self.spend(self.census.total as usize / 32 + 2) => {
                self.count_touching(actor, thing, false) as f64
            }
            _ => return None,
        })
    }

    /// How many of a filter's things overlap an actor, or only those that `block` it.
    pub fn count_touching(&mut self, actor: &Actor, filter: Filter, block: bool) -> usize {
        type Shape<'a> = Option<(&'a Segment, &'a Heading)>;
        let half = |shape: Shape| shape.map_or(Vec2::ZERO, |(it, heading)| it.half(heading.angle));
        let (stage, wraps) = (self.stage, self.blueprint(actor).wraps());
        let mut things = self.world.query::<(&Id, &Thing, &Body, Shape)>();
        let own = things
            .get(self.world, actor.entity)
            .map_or(Vec2::ZERO, |it| half(it.3));
        let touches = |&(id, thing, body, shape): &(&Id, &Thing, &Body, Shape)| {
            let offset = self.field.way(actor.body.position, body.position, wraps);
            *id != actor.id
                && stage.matches(filter, thing.kind)
                && (!block
                    || stage
                        .meeting(actor.thing.kind, thing.kind)
                        .is_some_and(|it| it.bounce.is_some()))
                && separation(offset, [own, half(shape)]).1 < actor.body.radius + body.radius
        };
        things.iter(self.world).filter(touches).count()
    }
}
