//! `meteor simulate`, `meteor replay` and `check`, on the real binary.

use std::fs;
use std::path::Path;

use pentacade::platform::storage;
use pentacade::scenes::meteor::levels;
use rules::meteor::{Mode, Replay};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use super::arena::level;
use crate::harness::{Ran, run};

fn pentacade(home: &TempDir, command: &str) -> Ran {
    run(home.path(), &Vec::from_iter(command.split(' ')), "")
}

#[track_caller]
fn meteor(home: &TempDir, command: &str) -> Value {
    let ran = pentacade(home, &format!("meteor {command}"));
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
    serde_json::from_str(&ran.stdout).unwrap()
}

fn write_level(home: &TempDir, path: &str, text: &str) {
    storage::save_with_folders(&home.path().join("levels").join(path), text).unwrap();
}

#[test]
fn no_ticks_reports_the_level_as_it_starts() {
    let home = tempdir().unwrap();
    let mut start = meteor(&home, "simulate --ticks 0 --level 10 --seed 1");
    assert_eq!(start["hash"].take().as_str().map(str::len), Some(16));
    assert_eq!(
        start,
        json!({"ticks": 0, "level": 10, "score": 0, "shield": 100, "meteors": 18, "over": false, "won": false, "hash": null})
    );
    assert_eq!(
        meteor(&home, "simulate --ticks 0 --mode swarm")["meteors"],
        1000
    );
}

#[test]
fn an_idle_game_stops_at_game_over_with_no_score() {
    let end = meteor(
        &tempdir().unwrap(),
        "simulate --ticks 99999999 --pilot idle --level 12 --seed 1",
    );
    assert_eq!(
        [&end["over"], &end["shield"], &end["score"]],
        [&json!(true), &json!(0), &json!(0)]
    );
    assert!(end["ticks"].as_u64().unwrap() < 100_000);
}

#[test]
fn a_homes_campaign_replaces_ours_but_never_dailys() {
    let home = tempdir().unwrap();
    let own = level(|level| level.meteors.count = 77).to_ron();
    write_level(&home, "meteor/arcade/own.ron", &own);
    let start = |mode: &str| meteor(&home, &format!("simulate --ticks 0 --mode {mode}"));
    assert_eq!(
        ["classic", "arcade", "daily"].map(|mode| start(mode)["meteors"].take()),
        [6, 77, 6]
    );

    // Either side of midnight.
    let (before, daily, after) = (levels::todays_seed(), start("daily"), levels::todays_seed());
    assert!(
        [before, after]
            .iter()
            .any(|seed| start(&format!("daily --seed {seed}")) == daily)
    );
    assert_ne!(start("daily --seed 1"), daily);
}

#[test]
fn a_mistake_in_a_campaign_is_bad_input_with_its_place() {
    let home = tempdir().unwrap();
    write_level(
        &home,
        "meteor/a.ron",
        &level(|level| level.last = 5).to_ron(),
    );
    write_level(
        &home,
        "meteor/b.ron",
        &level(|level| (level.first, level.last) = (5, 9)).to_ron(),
    );
    for command in ["meteor simulate --ticks 1", "check levels"] {
        let ran = pentacade(&home, command);
        assert_eq!(ran.status, 1);
        assert!(
            (ran.stdout + &ran.stderr)
                .contains("b.ron:3:12: ranges overlap: a.ron also describes level 5")
        );
    }
    for usage in [
        "--ticks 1 --level 0",
        "--ticks 1 --mode easy",
        "--level 1",
        "--ticks 9999999 --record a",
    ] {
        assert_eq!(
            pentacade(&home, &format!("meteor simulate {usage}")).status,
            2
        );
    }
}

#[test]
fn a_recording_replays_after_the_levels_change_and_is_refused_once_tampered_with() {
    let home = tempdir().unwrap();
    write_level(
        &home,
        "meteor/a.ron",
        &level(|level| level.meteors.count = 9).to_ron(),
    );
    let recorded = meteor(&home, "simulate --ticks 900 --record game.replay");
    write_level(&home, "meteor/a.ron", "broken");
    assert_eq!(meteor(&home, "replay game.replay"), recorded);

    let bytes = fs::read(home.path().join("game.replay")).unwrap();
    let mut boastful = Replay::decode(&bytes).unwrap();
    boastful.scores[0] += 1;
    for (bytes, cause) in [
        (&bytes[..99], "cut short"),
        (&boastful.encode(), "does not end as it says"),
        (b"(version: 1)", "not a Pentacade replay"),
    ] {
        fs::write(home.path().join("bad.replay"), bytes).unwrap();
        let ran = pentacade(&home, "meteor replay bad.replay");
        assert!(
            ran.status == 1 && ran.stdout.is_empty() && ran.stderr.contains(cause),
            "{}",
            ran.stderr
        );
    }
}

/// If this fails, the simulation has changed, and players' replays with it: raise their version.
#[test]
fn a_version_1_replay_plays_as_it_did() {
    let home = tempdir().unwrap();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/meteor-v1.replay");
    fs::copy(fixture, home.path().join("old.replay")).unwrap();
    let end = meteor(&home, "replay old.replay");
    let figures = ["ticks", "level", "score", "meteors"].map(|name| end[name].as_u64().unwrap());
    assert_eq!(figures, [3444, 30, 26_919, 5]);
}

#[test]
fn everything_that_we_ship_loads() {
    assert!(
        Mode::ALL
            .into_iter()
            .all(|mode| levels::shipped(mode).ranges().len() > 1)
    );
    assert_eq!(levels::shipped_ranks().earned(0).name, "Space Cadet");
}

#[test]
fn check_says_to_write_an_images_ending() {
    let folder = tempfile::tempdir().unwrap();
    let level = rules::meteor::Level::default().to_ron().replace(".png", "");
    std::fs::write(folder.path().join("a.ron"), level).unwrap();
    let ran = crate::harness::run(folder.path(), &["check", "a.ron"], "");
    let advice = "write its ending too, as in \"nebula-blue.png\"";
    assert!(ran.stdout.contains(advice), "{}", ran.stdout);
}
