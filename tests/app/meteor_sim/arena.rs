//! A game in a bare world, with its field set by hand.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use pentacade::scenes::meteor::sim::{self, *};
use rules::meteor::{Campaign, Input, Level, Mode, Setup, Source, Sources};

pub const IDLE: Input = Input {
    left: false,
    right: false,
    thrust: false,
    fire: false,
    hyperspace: false,
    special: false,
    aim: None,
    pick: None,
};
pub const FIRE: Input = Input { fire: true, ..IDLE };
pub const THRUST: Input = Input {
    thrust: true,
    ..IDLE
};

/// Out of the way of every test. A meteor at rest here keeps the level from being cleared.
const CORNER: Vec2 = Vec2::new(-600.0, -330.0);
/// No test presses this button. The rule only brings the things into a level, whatever its dials.
const EVERY_THING: &str = r#"rules: [(on: Pressed(Special), do: Spawn([
    "armoured", "explosive", "homing", "shot", "repair", "spread", "rapid-fire", "piercing", "bomb",
]))],"#;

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
    Setup::new(Mode::Classic, seed, Campaign::of_one(level))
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
        let design = Some(EVERY_THING.to_owned());
        Self::start(&setup(
            1,
            Level {
                design,
                ..level(change)
            },
        ))
        .emptied()
    }

    /// A level of version 2 with these fields.
    #[track_caller]
    pub fn designed(fields: &str) -> Self {
        let file = Source::new("a.ron", format!("(version: 2, {fields})").into()).unwrap();
        match Sources::of_one(file).load() {
            Ok(campaign) => Self::start(&Setup::new(Mode::Classic, 1, campaign)),
            Err(problems) => panic!("{:#}", problems[0]),
        }
    }

    pub fn emptied(mut self) -> Self {
        self.remove("meteor");
        self.add("meteor", CORNER, Vec2::ZERO);
        self
    }

    pub fn remove(&mut self, name: &str) {
        let mut snapshot = self.snapshot();
        let gone = Vec::from_iter(snapshot.all(name).map(|entry| entry.id));
        snapshot.entries.retain(|entry| !gone.contains(&entry.id));
        snapshot.restore(&mut self.world);
    }

    pub fn add(&mut self, name: &str, position: Vec2, velocity: Vec2) -> Id {
        self.add_sized(name, 1, position, velocity)
    }

    pub fn add_sized(&mut self, name: &str, multiple: u8, position: Vec2, velocity: Vec2) -> Id {
        let stage = &self.world.resource::<Rules>().stage;
        let kind = stage.kind_named(name).expect(name);
        let body = Body {
            position,
            velocity,
            radius: stage.thing(kind).size * f32::from(multiple) / 2.0,
        };
        let entity = sim::launch(&mut self.world, [(kind, body)])[0];
        *self.world.get(entity).unwrap()
    }

    /// At rest in the line of fire.
    pub fn add_target(&mut self, name: &str, multiple: u8, distance: f32) -> Id {
        self.add_sized(name, multiple, Vec2::Y * distance, Vec2::ZERO)
    }

    /// Stops the oldest thing of this name at `position`.
    pub fn put(&mut self, name: &str, position: Vec2) {
        let id = self.all(name)[0].id;
        let entity = self.entity(id).unwrap();
        let mut body = self.world.get_mut::<Body>(entity).unwrap();
        (body.position, body.velocity) = (position, Vec2::ZERO);
    }

    /// Drops a meteor on a craft, and runs the tick in which it hits.
    pub fn strike(&mut self, player: usize) {
        let position = self.crafts()[player].0.position;
        self.add("meteor", position, Vec2::ZERO);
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
        (self.events).extend(events.iter().map(|event| event.kind.clone()));
    }

    /// Fires once, and waits until the torpedo is gone.
    pub fn shoot(&mut self) {
        self.run(1, FIRE);
        while !self.all("torpedo").is_empty() {
            self.run(1, IDLE);
        }
    }

    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot::take(&mut self.world)
    }

    /// The things of this name, with those that extend it, oldest first.
    pub fn all(&mut self, name: &str) -> Vec<Entry> {
        self.snapshot().all(name).cloned().collect()
    }

    pub fn game(&self) -> &Game {
        self.world.resource()
    }

    pub fn crafts(&mut self) -> Vec<(Body, Craft)> {
        let mut query = self.world.query::<(&Body, &Craft)>();
        let mut crafts = Vec::from_iter(query.iter(&self.world).map(|it| (*it.0, it.1.clone())));
        crafts.sort_by_key(|(_, craft)| craft.player);
        crafts
    }

    pub fn craft(&mut self) -> Craft {
        self.crafts().swap_remove(0).1
    }

    pub fn craft_body(&mut self) -> Body {
        self.crafts()[0].0
    }

    fn entity(&mut self, id: Id) -> Option<Entity> {
        let mut query = self.world.query_filtered::<(Entity, &Id), With<Thing>>();
        Some(query.iter(&self.world).find(|it| *it.1 == id)?.0)
    }

    pub fn get<Part: Component + Clone>(&mut self, id: Id) -> Option<Part> {
        let entity = self.entity(id)?;
        self.world.get(entity).cloned()
    }

    /// A component of the oldest thing of this name.
    pub fn of<Part: Component + Clone>(&mut self, name: &str) -> Part {
        let id = self.all(name).first().expect(name).id;
        self.get(id).unwrap()
    }

    pub fn has(&mut self, id: Id) -> bool {
        self.entity(id).is_some()
    }

    /// All but the one in the corner.
    pub fn meteors(&mut self) -> Vec<(Body, Thing)> {
        let meteors = self.all("meteor").into_iter();
        let meteors = meteors.map(|entry| (entry.body, entry.thing.unwrap()));
        meteors.filter(|it| it.0.position != CORNER).collect()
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
