//! A game in a bare world, with its field set by hand.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use pentacade::scenes::meteor::sim::{self, *};
use rules::meteor::{Campaign, Input, Level, Mode, Setup};

pub const IDLE: Input = Input {
    left: false,
    right: false,
    thrust: false,
    fire: false,
    hyperspace: false,
    aim: None,
};
pub const FIRE: Input = Input { fire: true, ..IDLE };
pub const THRUST: Input = Input {
    thrust: true,
    ..IDLE
};
pub const TORPEDO: Torpedo = Torpedo {
    player: 0,
    ticks_left: 100,
    piercing: false,
};

/// Out of the way of every test. A meteor at rest here keeps the level from being cleared.
const CORNER: Vec2 = Vec2::new(-600.0, -330.0);

pub struct Arena {
    pub world: World,
    /// Everything that has happened since the start.
    pub events: Vec<SimEventKind>,
}

pub fn level(change: impl FnOnce(&mut Level)) -> Level {
    let mut level = Level::default();
    change(&mut level);
    level
}

pub fn setup(seed: u64, level: Level) -> Setup {
    Setup::new(Mode::Classic, seed, Campaign::of_one(level, None))
}

impl Arena {
    pub fn start(setup: &Setup) -> Self {
        let mut world = World::new();
        sim::start(&mut world, setup);
        Self {
            world,
            events: Vec::new(),
        }
    }

    /// The craft in the middle, facing up, and no meteor but the one in the corner.
    pub fn empty(change: impl FnOnce(&mut Level)) -> Self {
        Self::start(&setup(1, level(change))).emptied()
    }

    pub fn emptied(mut self) -> Self {
        self.remove::<Meteor>();
        self.add_meteor(MeteorKind::Plain, 1, CORNER, Vec2::ZERO);
        self
    }

    pub fn remove<Kind: Component>(&mut self) {
        let mut query = self.world.query_filtered::<Entity, With<Kind>>();
        for entity in Vec::from_iter(query.iter(&self.world)) {
            self.world.despawn(entity);
        }
    }

    pub fn add(
        &mut self,
        kind: impl Bundle,
        position: Vec2,
        velocity: Vec2,
        radius: f32,
    ) -> Entity {
        let id = self.world.resource_mut::<Game>().next_id();
        self.world
            .spawn((
                id,
                Body {
                    position,
                    velocity,
                    radius,
                },
                kind,
            ))
            .id()
    }

    pub fn add_meteor(
        &mut self,
        kind: MeteorKind,
        multiple: u8,
        position: Vec2,
        velocity: Vec2,
    ) -> Entity {
        let level = &self.world.resource::<Rules>().level;
        let hits_left = if kind == MeteorKind::Armoured {
            level.armoured.hits as u8
        } else {
            1
        };
        let radius = level.meteors.min_size * f32::from(multiple) / 2.0;
        self.add(
            Meteor {
                kind,
                multiple,
                hits_left,
                cell: 0,
            },
            position,
            velocity,
            radius,
        )
    }

    /// A meteor at rest in the line of fire.
    pub fn add_target(&mut self, kind: MeteorKind, multiple: u8, distance: f32) -> Entity {
        self.add_meteor(kind, multiple, Vec2::Y * distance, Vec2::ZERO)
    }

    /// Drops a meteor on a craft, and runs the tick in which it hits.
    pub fn strike(&mut self, player: usize) {
        let position = self.snapshot().crafts[player].1.position;
        self.add_meteor(MeteorKind::Plain, 1, position, Vec2::ZERO);
        self.run(1, IDLE);
    }

    /// Runs ticks with this input for the first player.
    pub fn run(&mut self, ticks: u32, input: Input) {
        for _ in 0..ticks {
            self.step([input, IDLE]);
        }
    }

    pub fn step(&mut self, inputs: [Input; 2]) {
        sim::step(&mut self.world, inputs);
        let events = &self.world.resource::<SimEvents>().0;
        self.events.extend(events.iter().map(|event| event.kind));
    }

    /// Fires once, and waits until the torpedo is gone.
    pub fn shoot(&mut self) {
        self.run(1, FIRE);
        while !self.snapshot().torpedoes.is_empty() {
            self.run(1, IDLE);
        }
    }

    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot::take(&mut self.world)
    }

    pub fn game(&self) -> &Game {
        self.world.resource()
    }

    pub fn craft(&mut self) -> Craft {
        self.snapshot().crafts.swap_remove(0).2
    }

    pub fn craft_body(&mut self) -> Body {
        self.snapshot().crafts[0].1
    }

    pub fn body(&self, entity: Entity) -> Body {
        *self.world.get(entity).unwrap()
    }

    pub fn has(&self, entity: Entity) -> bool {
        self.world.get_entity(entity).is_ok()
    }

    /// All but the one in the corner.
    pub fn meteors(&mut self) -> Vec<(Body, Meteor)> {
        let meteors = self
            .snapshot()
            .meteors
            .into_iter()
            .map(|(_, body, meteor)| (body, meteor));
        meteors
            .filter(|(body, _)| body.position != CORNER)
            .collect()
    }

    pub fn count(&self, is_it: impl Fn(&SimEventKind) -> bool) -> usize {
        self.events.iter().filter(|kind| is_it(kind)).count()
    }
}

#[track_caller]
pub fn assert_near(found: Vec2, expected: Vec2) {
    assert!(
        found.abs_diff_eq(expected, 0.01),
        "{found} is not {expected}"
    );
}
