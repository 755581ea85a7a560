//! Packs on the command line, the packs that we ship, and the manual's examples.

use std::fs;

use pentacade::platform::storage;
use pentacade::scenes::meteor::sim::{self, *};
use pentacade::scenes::meteor::{levels, packs};
use rules::meteor::design::STANDARD;
use rules::meteor::{Campaign, Mode, Ranks, Setup, Source, Sources};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use super::arena::*;
use crate::harness::{Ran, in_checkout, run};

fn pentacade(home: &TempDir, command: &str) -> Ran {
    run(home.path(), &Vec::from_iter(command.split(' ')), "")
}

#[track_caller]
fn succeed(home: &TempDir, command: &str) -> String {
    let ran = pentacade(home, command);
    assert_eq!(ran.status, 0, "{command}: {}{}", ran.stdout, ran.stderr);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    ran.stdout
}

fn with_new_pack() -> TempDir {
    let home = tempdir().unwrap();
    succeed(&home, "meteor new mine");
    home
}

#[test]
fn a_new_pack_is_won_alike_as_a_folder_as_a_zip_and_from_its_replay_alone() {
    let home = with_new_pack();
    succeed(&home, "meteor pack mine mine.zip");
    assert_eq!(succeed(&home, "check mine mine.zip"), "");
    let play = |pack| {
        succeed(
            &home,
            &format!("meteor simulate --pack {pack} --ticks 99999 --seed 1 --record a.replay"),
        )
    };
    let end = play("mine");
    assert_eq!(play("mine.zip"), end);
    let fields: Value = serde_json::from_str(&end).unwrap();
    assert!(
        fields["won"] == true && fields["over"] == true && fields["level"] == 2,
        "{end}"
    );

    let other = tempdir().unwrap();
    fs::copy(home.path().join("a.replay"), other.path().join("a.replay")).unwrap();
    assert_eq!(succeed(&other, "meteor replay a.replay"), end);
}

#[test]
fn a_mistake_is_placed_and_stops_the_packing_and_a_new_pack_replaces_nothing() {
    let home = with_new_pack();
    let file = home.path().join("mine/levels/02-the-mothership.ron");
    let wrong = fs::read_to_string(&file)
        .unwrap()
        .replace("\"drone\"", "\"dorne\"");
    fs::write(&file, &wrong).unwrap();
    for command in [
        "check mine",
        "meteor pack mine a.zip",
        "meteor simulate --ticks 1 --pack mine",
    ] {
        let ran = pentacade(&home, command);
        let said = ran.stdout + &ran.stderr;
        assert!(
            ran.status == 1
                && said.contains("02-the-mothership.ron:7:21: ")
                && said.contains("\"drone\""),
            "{said}"
        );
    }
    assert!(!home.path().join("a.zip").exists());
    assert_eq!(pentacade(&home, "meteor new mine").status, 1);
    assert_eq!(fs::read_to_string(&file).unwrap(), wrong);
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_a_folder() {
    for (link, target) in [("mine/notes.txt", "private/a.txt"), ("mine/art", "private")] {
        let home = with_new_pack();
        storage::save_with_folders(&home.path().join("private/a.txt"), "mine alone").unwrap();
        std::os::unix::fs::symlink(home.path().join(target), home.path().join(link)).unwrap();
        let ran = pentacade(&home, "meteor pack mine a.zip");
        assert!(
            ran.status == 1 && ran.stderr.contains("leads outside the pack"),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn a_stored_pack_and_its_replay_end_as_they_did() {
    let home = tempdir().unwrap();
    for name in ["meteor-pack-v2.zip", "meteor-v3.replay"] {
        fs::copy(
            in_checkout("tests/fixtures").join(name),
            home.path().join(name),
        )
        .unwrap();
    }
    assert_eq!(succeed(&home, "check meteor-pack-v2.zip"), "");
    let end: Value =
        serde_json::from_str(&succeed(&home, "meteor replay meteor-v3.replay")).unwrap();
    assert_eq!([&end["ticks"], &end["score"]], [1662, 33700]);
}

fn wins(campaign: &Campaign, level: u32, seed: u64, flies: bool) -> bool {
    let mut arena = Arena::start(&Setup {
        level,
        ..Setup::new(Mode::Classic, seed, campaign.clone())
    });
    while arena.game().phase == Phase::Playing && arena.game().tick < 9000 {
        match flies {
            true => sim::step_on_autopilot(&mut arena.world),
            false => sim::step(&mut arena.world, [IDLE; 2]),
        }
    }
    assert!(!arena.game().round.is_over_budget);
    matches!(arena.game().phase, Phase::Cleared { .. })
}

#[test]
fn every_level_of_our_packs_can_be_won_but_not_by_waiting() {
    let ids = packs::shipped_ids();
    assert_eq!(
        Vec::from_iter(&ids),
        ["bullet-garden", "convoy", "gravity", "invaders", "voyage"]
    );
    for id in ids {
        let checked = levels::with_media(packs::shipped(&id).unwrap())
            .check()
            .unwrap();
        assert_eq!(checked.warnings, []);
        for level in 1..=checked.content.last_level() {
            assert!(
                (0..8).any(|seed| wins(&checked.content, level, seed, true)),
                "{id} {level}"
            );
            // Upgrades that fire by themselves can carry a level, but no run.
            assert!(
                checked.content.is_journey() && level > 1
                    || (0..3).any(|seed| !wins(&checked.content, level, seed, false)),
                "{id} {level}"
            );
        }
    }
}

#[test]
fn every_example_in_the_manual_loads_with_no_warning_and_plays() {
    let manual = fs::read_to_string(in_checkout("docs/levels.md")).unwrap();
    let blocks = manual.split("```ron\n").skip(1);
    let (ranks, examples): (Vec<_>, Vec<_>) = blocks
        .map(|it| it.split("```").next().unwrap())
        .partition(|it| it.contains("ranks:"));
    assert!(examples.len() >= 7 && Ranks::parse(ranks[0]).is_ok());
    for example in examples {
        let sources = Sources::of_one(Source::new("game.ron", example.into()).unwrap());
        let checked = sources.check().unwrap_or_else(|all| panic!("{:#}", all[0]));
        assert_eq!(checked.warnings, []);
        let mut arena = Arena::start(&Setup::new(Mode::Classic, 1, checked.content));
        (0..600).for_each(|_| sim::step_on_autopilot(&mut arena.world));
        assert!(
            arena.game().tick > 30 && !arena.game().round.is_over_budget,
            "{example}"
        );
    }
    let definitions = STANDARD.iter().flat_map(|(_, text)| text.lines());
    for (name, _) in definitions.filter_map(|line| line.strip_prefix("        \"")?.split_once('"'))
    {
        assert!(
            manual.contains(&format!("`{name}`")),
            "the manual lacks our thing {name}"
        );
    }
}
