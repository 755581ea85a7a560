//! The Voyage campaign, and what it asks of the engine: ships, upgrades and waypoints.

use std::collections::BTreeSet;

use pentacade::scenes::meteor::sim::{self, *};
use pentacade::scenes::meteor::{levels, packs};
use rules::meteor::{Campaign, Input, Mode, Replay, Setup, Waypoint};

use super::arena::*;

fn voyage() -> Campaign {
    let sources = levels::with_media(packs::shipped("voyage").unwrap());
    sources.load().unwrap()
}

fn at_level(campaign: &Campaign, level: u32, seed: u64) -> Setup {
    let setup = Setup::new(Mode::Classic, seed, campaign.clone());
    Setup { level, ..setup }
}

fn fly_until(arena: &mut Arena, done: impl Fn(&Game) -> bool) {
    while !done(arena.game()) {
        assert!(!arena.game().is_over() && arena.game().tick < 30_000);
        sim::step_on_autopilot(&mut arena.world);
    }
}

#[test]
fn each_sector_has_its_own_look_music_and_guardian_and_each_level_three_medals() {
    let campaign = voyage();
    let stages = Vec::from_iter((1..=campaign.last_level()).map(|level| campaign.stage(level)));
    assert!(stages.len() == 25 && stages.iter().all(|it| it.design.medals.len() == 3));
    let mut seen = BTreeSet::new();
    for last in stages.iter().skip(4).step_by(5) {
        let guardian = last
            .things
            .iter()
            .find(|it| it.is_a("guardian") && !it.parts.is_empty());
        let music = &last.design.music.as_ref().unwrap().0;
        for name in [guardian.unwrap().name(), music, &last.level.background] {
            assert!(seen.insert(name), "two sectors have {name}");
        }
    }
}

#[test]
fn each_enemy_is_met_alone_before_it_is_met_in_a_crowd() {
    let (campaign, mut met) = (voyage(), BTreeSet::new());
    for level in 1..=campaign.last_level() {
        let stage = campaign.stage(level);
        let foes = stage
            .things
            .iter()
            .filter(|it| it.is_a("foe") && !it.is_a("guardian") && !it.about.is_empty());
        let foes = Vec::from_iter(foes.map(|it| it.name().to_owned()));
        for name in foes.iter().filter(|&name| met.insert(name.clone())) {
            let mut arena = Arena::start(&at_level(&campaign, level, 1));
            let kind = stage.kind_named(name).unwrap();
            fly_until(&mut arena, |game| {
                game.round.tallies[kind.index()].appeared > 0
            });
            let alive: usize = foes.iter().map(|foe| arena.all(foe).len()).sum();
            assert_eq!(alive, 1, "{name} in level {level}");
        }
    }
    assert_eq!(met.len(), 15);
}

#[test]
fn the_choice_of_upgrade_is_in_the_replay() {
    let campaign = voyage();
    let taken = [0, 1, 2].map(|pick| {
        let mut arena = Arena::start(&at_level(&campaign, 1, 3));
        fly_until(&mut arena, |game| matches!(game.phase, Phase::Choosing(_)));
        arena.run(5, FIRE);
        assert_eq!(arena.game().level, 1);
        arena.run(
            1,
            Input {
                pick: Some(pick),
                ..IDLE
            },
        );
        arena.run(200, FIRE);
        let replay = Replay::decode(&sim::replay(&mut arena.world).unwrap().encode()).unwrap();
        let (hash, taken) = (arena.snapshot().hash(), arena.game().upgrades.clone());
        Playback::start(&mut arena.world, replay).finish(&mut arena.world);
        assert_eq!((arena.snapshot().hash(), taken.len()), (hash, 1));
        taken
    });
    assert_eq!(BTreeSet::from(taken).len(), 3);
}

#[test]
fn a_run_goes_on_from_its_waypoint_exactly_as_it_would_have() {
    for (players, ships) in [(1, [1, 0]), (2, [0, 2])] {
        let mut arena = Arena::start(&Setup {
            players,
            ships,
            ..at_level(&voyage(), 5, 2)
        });
        let stops: [fn(&Game) -> bool; 4] = [
            |game| matches!(game.phase, Phase::Choosing(_)),
            |game| game.level == 6,
            |game| game.round.ticks == 700,
            |game| game.round.ticks == 900,
        ];
        for stop in stops {
            fly_until(&mut arena, stop);
            let (replay, before) = (sim::replay(&mut arena.world).unwrap(), arena.snapshot());
            let waypoint = arena.game().waypoint.clone();
            sim::resume(&mut arena.world, &replay, waypoint.as_ref());
            assert_eq!(arena.snapshot().hash(), before.hash());
        }
    }
}

#[test]
fn every_upgrade_changes_how_a_game_goes() {
    let campaign = voyage();
    let outcome = |names: &[&String]| {
        let mut arena = Arena::start(&at_level(&campaign, 1, 1));
        let waypoint = Waypoint {
            tick: 0,
            level: 24,
            ids_given: 0,
            medals: [].into(),
            counters: [].into(),
            upgrades: names.iter().map(|&name| (name.clone(), 1)).collect(),
            newest_upgrade: None,
            crafts: Vec::new(),
        };
        let replay = sim::replay(&mut arena.world).unwrap();
        sim::resume(&mut arena.world, &replay, Some(&waypoint));
        let watch = |tick: u32| {
            arena.run(
                10,
                Input {
                    special: tick % 50 == 40,
                    ..FIRE
                },
            );
            let (craft, round) = (arena.craft(), &arena.game().round);
            (
                craft.shield,
                round.score,
                round.counters.clone(),
                arena.game().ids_given,
            )
        };
        Vec::from_iter((0..150).map(watch))
    };
    let (upgrades, plain) = (&campaign.stage(1).design.upgrades, outcome(&[]));
    assert!(upgrades.len() >= 20);
    for upgrade in upgrades {
        let needs = Vec::from_iter(&upgrade.needs);
        let without = if needs.is_empty() {
            plain.clone()
        } else {
            outcome(&needs)
        };
        let with = outcome(&[needs, vec![&upgrade.name]].concat());
        assert!(with != without, "{}", upgrade.name);
    }
}

#[test]
fn an_offer_has_only_what_can_still_be_taken() {
    for seed in 0..20 {
        let mut arena = Arena::designed(
            r#"goal: Survive(1), intermission: 1, first: 1, last: 9, counters: {"n": ()}, upgrades: [
                (name: "A", most: 2, rules: (on: Start, do: Count("n", 1))),
                (name: "B", needs: "A", rules: (on: Start, do: Count("n", 10))),
            ]"#,
        );
        let mut counts = Vec::new();
        while arena.game().level < 6 {
            let level = arena.game().level;
            let pick = (seed >> level) as u8 & arena.game().tick as u8 & 1;
            arena.run(
                1,
                Input {
                    pick: Some(pick),
                    ..IDLE
                },
            );
            counts.extend(
                (arena.game().level > level).then(|| arena.game().round.counters[0] as u32),
            );
        }
        assert!(matches!(counts[..], [1, 2 | 11, 12, 12, 12]), "{counts:?}");
    }
}
