//! 300 games that the release played on random levels, with two players and reloads among them.

use std::io::{Cursor, Read};

use bevy::ecs::world::World;
use pentacade::scenes::meteor::sim::{self, Playback, Snapshot};
use rules::meteor::Replay;

const REPLAYS: &[u8] = include_bytes!("../../fixtures/release-1/games/replays.zip");
const ENDS: &str = include_str!("../../fixtures/release-1/games/ends.tsv");

/// Each game's name, whether the autopilot flew it, its replay, and how it ended.
fn games() -> impl Iterator<Item = (&'static str, bool, Replay, &'static str)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(REPLAYS)).unwrap();
    ENDS.lines().skip(1).map(move |line| {
        let [name, pilot, end] = line.splitn(3, '\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let mut bytes = Vec::new();
        zip.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
        (name, pilot == "auto", Replay::decode(&bytes).unwrap(), end)
    })
}

/// As in `ends.tsv`. Its last column sums up every body's place, velocity and size, to the bit.
fn ending(world: &mut World) -> String {
    let snapshot = Snapshot::take(world);
    let numbers = snapshot.entries.iter().flat_map(|entry| {
        let (at, way) = (entry.body.position, entry.body.velocity);
        let bits =
            [at.x, at.y, way.x, way.y, entry.body.radius].map(|it| (it + 0.0).to_bits().into());
        [entry.id.0].into_iter().chain(bits)
    });
    let bodies = numbers.fold(0_u64, |sum, it| {
        sum.wrapping_mul(1_000_003).wrapping_add(it)
    });
    let fired: u64 = snapshot.crafts().map(|craft| craft.torpedoes_fired).sum();
    let hit: u64 = snapshot.crafts().map(|craft| craft.meteors_hit).sum();
    let sim::Summary {
        ticks,
        level,
        score,
        shield,
        meteors,
        over,
        ..
    } = snapshot.summary();
    format!("{ticks}\t{level}\t{score}\t{shield}\t{meteors}\t{over}\t{fired}\t{hit}\t{bodies:016x}")
}

#[test]
fn every_released_game_ends_as_it_did() {
    let (mut world, mut wrong, mut count) = (World::new(), Vec::new(), 0);
    for (name, _, replay, end) in games() {
        Playback::start(&mut world, replay).finish(&mut world);
        let ours = ending(&mut world);
        wrong.extend((ours != end).then(|| format!("{name}\n  was {end}\n  is  {ours}")));
        count += 1;
    }
    assert_eq!(count, 300);
    assert!(
        wrong.is_empty(),
        "{} differ:\n{}",
        wrong.len(),
        wrong.join("\n")
    );
}

#[test]
fn the_autopilot_flies_levels_of_dials_as_it_did() {
    let (mut world, mut count) = (World::new(), 0);
    for (name, _, replay, end) in games().filter(|game| game.1) {
        sim::start(&mut world, &replay.setup);
        for tick in 0..=replay.ticks() {
            for reload in replay.reloads.iter().filter(|reload| reload.tick == tick) {
                sim::reload(&mut world, reload.campaign.clone());
            }
            if tick < replay.ticks() {
                sim::step_on_autopilot(&mut world);
            }
        }
        assert_eq!(ending(&mut world), end, "{name}");
        count += 1;
    }
    assert!(count >= 100);
}
