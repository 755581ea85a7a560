//! One seed and one list of inputs give one game: copied, recorded, sought through or disturbed.

use bevy::ecs::prelude::*;
use pentacade::scenes::meteor::sim::{self, *};
use pentacade::scenes::meteor::{levels, packs};
use rules::meteor::{Aim, Campaign, Input, Mode, Replay, Setup};

use super::arena::*;

/// Two players at a level that has every rule in play.
fn busy(seed: u64) -> Setup {
    Setup {
        players: 2,
        level: 30,
        ..Setup::new(Mode::Arcade, seed, levels::shipped(Mode::Arcade))
    }
}

fn hash(world: &mut World) -> u64 {
    Snapshot::take(world).hash()
}

fn fly(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| sim::step_on_autopilot(world));
}

#[test]
fn a_seed_gives_one_hash_and_other_seeds_others() {
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let mut world = Arena::start(&busy(seed)).world;
        fly(&mut world, 300);
        hash(&mut world)
    });
    assert!(first == again && first != other);
}

#[test]
fn the_hash_sees_the_least_change() {
    let changes: [fn(&mut Snapshot); 4] = [
        |game| game.entries[3].body.position.x = game.entries[3].body.position.x.next_up(),
        |game| game.entries[4].thing.as_mut().unwrap().cell += 1,
        |game| game.entries[5].thing.as_mut().unwrap().hits_left += 1,
        |game| game.game.round.tallies[0].destroyed += 1,
    ];
    let original = Arena::start(&busy(1)).snapshot();
    for change in changes {
        let mut changed = original.clone();
        change(&mut changed);
        assert_ne!(changed.hash(), original.hash());
    }
    let mut world = Arena::start(&busy(1)).world;
    let mut headings = world.query::<&mut Heading>();
    let mut heading = headings.iter_mut(&mut world).next().unwrap();
    heading.angle = heading.angle.next_up();
    assert_ne!(hash(&mut world), original.hash());
}

#[derive(Component)]
struct Decoration;

#[test]
fn neither_observers_nor_copying_between_worlds_change_a_game() {
    let packs = packs::shipped_ids().into_iter().map(|id| Setup {
        campaign: packs::shipped(&id).unwrap().load().unwrap(),
        level: 5,
        ..busy(4)
    });
    packs.chain([busy(4)]).for_each(assert_undisturbed);
}

fn assert_undisturbed(setup: Setup) {
    let [mut plain, mut disturbed] = [(); 2].map(|()| Arena::start(&setup).world);
    for tick in 0..900_u64 {
        fly(&mut plain, 1);
        fly(&mut disturbed, 1);
        // Adding a component moves an entity to another table, and so shuffles every query.
        let mut all = disturbed.query::<(Entity, &Id)>();
        for (entity, _) in Vec::from_iter(
            all.iter(&disturbed)
                .map(|(entity, id)| (entity, id.0))
                .filter(|(_, id)| (id + tick) % 5 == 0),
        ) {
            match tick % 3 {
                0 => disturbed.entity_mut(entity).remove::<Decoration>(),
                _ => disturbed.entity_mut(entity).insert(Decoration),
            };
        }
        if tick % 97 == 0 {
            let copy = Snapshot::take(&mut disturbed);
            disturbed = World::new();
            copy.restore(&mut disturbed);
        }
    }
    assert_eq!(hash(&mut disturbed), hash(&mut plain), "{}", setup.title());
}

#[test]
fn stopping_leaves_no_entity_and_a_suspended_game_goes_on() {
    let [mut straight, mut suspended] = [(); 2].map(|()| Arena::start(&busy(5)).world);
    fly(&mut straight, 200);
    fly(&mut suspended, 100);
    let waiting = SuspendedGame::take(&mut suspended);
    assert_eq!(suspended.query::<&Body>().iter(&suspended).count(), 0);
    sim::start(&mut suspended, &busy(6));
    fly(&mut suspended, 10);
    waiting.restore(&mut suspended);
    fly(&mut suspended, 100);
    assert_eq!(hash(&mut suspended), hash(&mut straight));
    assert_eq!(sim::replay(&mut suspended), sim::replay(&mut straight));
}

#[test]
fn a_reload_restarts_the_level_as_it_began_with_the_new_rules() {
    let mut arena = Arena::empty(|level| level.intermission = 0);
    let play = |arena: &mut Arena| {
        arena.remove("meteor");
        arena.add_target("meteor", 1, 300.0);
        arena.strike(0);
        arena.shoot();
    };
    play(&mut arena);
    arena.strike(0);
    arena.run(9, THRUST);
    assert_eq!(
        (
            arena.game().level,
            arena.craft().shield,
            arena.game().reloaded
        ),
        (2, 80, false)
    );

    sim::reload(
        &mut arena.world,
        Campaign::of_one(level(|level| level.meteors.count = 9)),
    );
    assert_eq!(
        (
            arena.game().level,
            arena.meteors().len(),
            arena.game().reloaded
        ),
        (2, 9, true)
    );
    assert_eq!(
        (
            arena.craft().shield,
            arena.craft().score,
            arena.craft_body().position.y
        ),
        (90, 100, 0.0)
    );
}

/// A game with reloads and mouse aim, and its hash at every hundredth tick.
fn recorded_game() -> (Replay, Vec<u64>) {
    let mut world = Arena::start(&busy(7)).world;
    let mut hashes = Vec::new();
    for tick in 0..=800_u16 {
        match tick {
            0 | 300 => sim::reload(&mut world, levels::shipped(Mode::Classic)),
            450 => sim::reload(&mut world, levels::shipped(Mode::Arcade)),
            _ => {}
        }
        hashes.extend((tick % 100 == 0).then(|| hash(&mut world)));
        let aimed = Input {
            aim: Some(Aim(tick * 80)),
            hyperspace: true,
            ..FIRE
        };
        match tick {
            800 => {}
            500..550 => sim::step(&mut world, [aimed, THRUST]),
            _ => fly(&mut world, 1),
        }
    }
    (
        Replay::decode(&sim::replay(&mut world).unwrap().encode()).unwrap(),
        hashes,
    )
}

#[test]
fn a_replay_reaches_the_same_state_in_any_order_of_seeking() {
    let (replay, hashes) = recorded_game();
    let mut world = World::new();
    let mut playback = Playback::start(&mut world, replay);
    for hundreds in [4, 0, 8, 3, 7, 5, 5, 1, 6, 2, 99] {
        while !playback.seek(&mut world, hundreds * 100, 70) {}
        assert_eq!(
            hash(&mut world),
            hashes[hundreds.min(8) as usize],
            "{hundreds}"
        );
    }
    assert!(!playback.advance(&mut world));
}

#[test]
fn a_game_taken_over_has_a_replay_of_its_own() {
    let mut world = World::new();
    let mut playback = Playback::start(&mut world, recorded_game().0);
    for tick in [700, 333] {
        playback.seek(&mut world, tick, u64::MAX);
    }
    (0..200).for_each(|_| sim::step(&mut world, [FIRE, THRUST]));

    let mut again = World::new();
    Playback::start(&mut again, sim::replay(&mut world).unwrap()).finish(&mut again);
    assert_eq!(
        (again.resource::<Game>().tick, hash(&mut again)),
        (533, hash(&mut world))
    );
}

#[test]
fn the_autopilot_clears_the_early_levels() {
    for (mode, seed) in [(Mode::Classic, 1), (Mode::Classic, 2), (Mode::Arcade, 3)] {
        let mut arena = Arena::start(&Setup::new(mode, seed, levels::shipped(mode)));
        fly(&mut arena.world, 3600);
        assert!(
            arena.game().level > 3 && arena.craft().shield >= 70,
            "{:?}",
            arena.snapshot().summary()
        );
    }
}

#[test]
fn no_level_within_the_limits_breaks_the_game() {
    use rand::RngExt;
    use rules::meteor::{FIELDS, Kind, Level, Value};
    let mut random = rules::random::seeded(9);
    let mut played = 0;
    while played < 40 {
        let mut level = Level::default();
        for field in FIELDS {
            let is_least = random.random();
            match field.kind {
                _ if random.random() => {}
                Kind::Whole(least, greatest) => field.set(
                    &mut level,
                    Value::Whole(if is_least { least } else { greatest }),
                ),
                Kind::Real(least, greatest) => field.set(
                    &mut level,
                    Value::Real(if is_least { least } else { greatest }),
                ),
                _ => field.set(&mut level, Value::Flag(is_least)),
            }
        }
        (level.meteors.count, level.meteors.extra_per_level) = (level.meteors.count.min(30), 0);
        if level.conflicts().is_empty() {
            played += 1;
            let half = Field::of(&level).size / 2.0;
            let mut arena = Arena::start(&Setup {
                players: 2,
                level: 1000,
                ..setup(played, level)
            });
            fly(&mut arena.world, 40);
            arena.run(
                40,
                Input {
                    thrust: true,
                    left: true,
                    hyperspace: true,
                    ..FIRE
                },
            );
            for body in arena.world.query::<&Body>().iter(&arena.world) {
                assert!(
                    body.position.abs().cmple(half).all() && body.velocity.is_finite(),
                    "{body:?}"
                );
            }
        }
    }
}
