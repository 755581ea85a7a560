use std::thread;

use pentacade::app::{Roster, RosterError};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rules::profile::{Identity, IdentityError, PlayerKey, Profile, RecordKind};
use rules::{maze, meteor, nonogram, slider};

const KINDS: [RecordKind; 4] = [
    RecordKind::of::<meteor::Record>(),
    RecordKind::of::<slider::Record>(),
    RecordKind::of::<maze::Record>(),
    RecordKind::of::<nonogram::Record>(),
];

fn roster_in(folder: impl Into<std::path::PathBuf>) -> Roster {
    Roster::new(folder.into(), KINDS.to_vec())
}

fn named(id: &str) -> Identity {
    Identity::new(id, "", "").unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_name_is_kept_whole_and_stays_inside_profiles(id in r"(\.\./|/|\\|C:|con|\PC){1,6}", name in r"\PC{0,12}") {
        let Ok(identity) = Identity::new(&id, &name, &name) else { return Ok(()) };
        let home = tempfile::tempdir().unwrap();
        let roster = roster_in(home.path().join("profiles"));
        let key = roster.register(identity.clone()).unwrap();
        prop_assert_eq!(roster.load(&key).unwrap().identity, identity);
        let players = home.path().join("profiles/players").canonicalize().unwrap();
        prop_assert_eq!(roster.folder(&key).join("..").canonicalize().unwrap(), players);
    }
}

#[test]
fn an_edited_key_cannot_leave_the_players_folder() {
    for name in ["..", "../..", "/etc", "a/../..", ""] {
        let folder = roster_in("profiles").folder(&PlayerKey::Registered(name.into()));
        assert_eq!(folder.parent(), Some("profiles/players".as_ref()));
        assert!(folder.file_name().is_some());
    }
}

#[test]
fn an_id_is_in_use_whatever_its_case_or_composition() {
    let home = tempfile::tempdir().unwrap();
    let roster = roster_in(home.path());
    for (first, second) in [
        ("Straße", "STRASSE"),
        ("ΟΔΥΣΣΕΥΣ", "οδυσσευς"),
        ("é", "E\u{301}"),
        ("ace", " A\u{200b}ce "),
    ] {
        roster.register(named(first)).unwrap();
        assert_eq!(
            roster.register(named(second)),
            Err(RosterError::IdInUse(first.into()))
        );
    }
    assert_eq!(Identity::new(" \u{200b}", "", ""), Err(IdentityError::NoId));
    assert_eq!(Identity::new("GUEST", "", ""), Err(IdentityError::Reserved));
}

#[test]
fn two_copies_lose_none_of_each_others_scores_or_players() {
    let home = tempfile::tempdir().unwrap();
    let common = roster_in(home.path()).register(named("common")).unwrap();
    thread::scope(|scope| {
        for copy in 0..2 {
            let (roster, common) = (roster_in(home.path()), &common);
            scope.spawn(move || {
                for round in 0..25 {
                    roster
                        .update(common, |profile| {
                            profile.change(|record: &mut meteor::Record| record.total_score += 1)
                        })
                        .unwrap();
                    roster.register(named(&format!("{copy}-{round}"))).unwrap();
                }
            });
        }
    });
    let roster = roster_in(home.path());
    assert_eq!(
        (
            roster
                .load(&common)
                .unwrap()
                .record::<meteor::Record>()
                .total_score,
            roster.list().players.len()
        ),
        (50, 51)
    );
}

#[test]
fn a_damaged_profile_is_not_updated_and_a_deleted_one_is_not_revived() {
    let home = tempfile::tempdir().unwrap();
    let roster = roster_in(home.path());
    let key = roster.register(named("one")).unwrap();
    let file = roster.folder(&key).join("profile.ron");
    std::fs::write(&file, "(version: 1,").unwrap();
    assert!(matches!(
        roster.update(&key, |_| {}),
        Err(RosterError::Store(_))
    ));
    assert_eq!(std::fs::read_to_string(file).unwrap(), "(version: 1,");
    roster.delete(&key).unwrap();
    assert_eq!(roster.update(&key, |_| {}).err(), Some(RosterError::Gone));
}

#[test]
fn a_deleted_players_key_is_not_given_out_again() {
    let home = tempfile::tempdir().unwrap();
    let roster = roster_in(home.path());
    let key = roster.register(named("one")).unwrap();
    roster.delete(&key).unwrap();
    assert_ne!(roster.register(named("one")).unwrap(), key);
}

#[test]
fn the_guest_scores_on_after_damage_and_the_file_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let (roster, guest) = (roster_in(home.path()), PlayerKey::Guest);
    pentacade::platform::storage::save_with_folders(
        &home.path().join("guest/profile.ron"),
        "(vers",
    )
    .unwrap();
    roster
        .update(&guest, |profile| {
            profile.change(|record: &mut meteor::Record| record.high_score = 9)
        })
        .unwrap();
    assert_eq!(
        roster
            .load(&guest)
            .unwrap()
            .record::<meteor::Record>()
            .high_score,
        9
    );
    assert_eq!(
        std::fs::read(home.path().join("guest/profile.ron.damaged-1")).unwrap(),
        b"(vers"
    );
}

#[test]
fn a_profile_of_version_1_opens_whole() {
    let source = include_str!("../../fixtures/profile-v1.ron");
    let rewritten = Profile::parse(source, &KINDS).unwrap().write().unwrap();
    let passed_through = Profile::parse(source, &[]).unwrap().write().unwrap();
    for source in [source, &rewritten, &passed_through] {
        let profile = Profile::parse(source, &KINDS).unwrap();
        assert_eq!(
            profile.identity,
            Identity::new("Nova", "First", "Last").unwrap()
        );
        let meteor = profile.record::<meteor::Record>();
        let totals = [
            meteor.games_played,
            meteor.high_score,
            meteor.total_score,
            meteor.torpedoes_fired,
            meteor.meteors_hit,
            meteor.play_seconds,
        ];
        assert_eq!(
            (totals, meteor.best_level, meteor.best.len()),
            ([3, 1200, 2500, 90, 40, 200], 2, 4)
        );
        let slider = profile.record::<slider::Record>();
        assert_eq!((slider.options.shuffles, slider.results.len()), (120, 3));
        assert_eq!(profile.record::<maze::Record>().best[0].steps, 52);
        let nonogram = profile.record::<nonogram::Record>();
        assert_eq!((nonogram.solved.len(), nonogram.started.len()), (1, 1));
    }
}

#[test]
fn a_slip_in_a_record_is_reported_at_its_line_of_the_file() {
    let source = include_str!("../../fixtures/profile-v1.ron").replace("steps: 52", "steps: many");
    let line = source
        .lines()
        .position(|line| line.contains("many"))
        .unwrap()
        + 1;
    assert_eq!(
        Profile::parse(&source, &KINDS).unwrap_err().line,
        Some(line)
    );
}
