use std::thread;

use proptest::prelude::*;
use rules::profile::{Identity, IdentityError, PlayerKey, Profile, Roster, RosterError};

fn named(id: &str) -> Identity {
    Identity::new(id, "", "").unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..crate::seeded() })]

    #[test]
    fn any_name_is_kept_whole_and_stays_inside_profiles(id in r"(\.\./|/|\\|C:|con|\PC){1,6}", name in r"\PC{0,12}") {
        let Ok(identity) = Identity::new(&id, &name, &name) else { return Ok(()) };
        let home = tempfile::tempdir().unwrap();
        let roster = Roster::new(home.path().join("profiles"));
        let key = roster.register(identity.clone()).unwrap();
        prop_assert_eq!(roster.load(&key).unwrap().identity, identity);
        let players = home.path().join("profiles/players").canonicalize().unwrap();
        prop_assert_eq!(roster.folder(&key).join("..").canonicalize().unwrap(), players);
    }
}

#[test]
fn an_edited_key_cannot_leave_the_players_folder() {
    for name in ["..", "../..", "/etc", "a/../..", ""] {
        let folder = Roster::new("profiles").folder(&PlayerKey::Registered(name.into()));
        assert_eq!(folder.parent(), Some("profiles/players".as_ref()));
        assert!(folder.file_name().is_some());
    }
}

#[test]
fn an_id_is_in_use_whatever_its_case_or_composition() {
    let home = tempfile::tempdir().unwrap();
    let roster = Roster::new(home.path());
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
    let common = Roster::new(home.path()).register(named("common")).unwrap();
    thread::scope(|scope| {
        for copy in 0..2 {
            let (roster, common) = (Roster::new(home.path()), &common);
            scope.spawn(move || {
                for round in 0..25 {
                    roster
                        .update(common, |profile| profile.meteor.total_score += 1)
                        .unwrap();
                    roster.register(named(&format!("{copy}-{round}"))).unwrap();
                }
            });
        }
    });
    let roster = Roster::new(home.path());
    assert_eq!(
        (
            roster.load(&common).unwrap().meteor.total_score,
            roster.list().players.len()
        ),
        (50, 51)
    );
}

#[test]
fn a_damaged_profile_is_not_updated_and_a_deleted_one_is_not_revived() {
    let home = tempfile::tempdir().unwrap();
    let roster = Roster::new(home.path());
    let key = roster.register(named("one")).unwrap();
    let file = roster.folder(&key).join("profile.ron");
    std::fs::write(&file, "(version: 1,").unwrap();
    assert!(matches!(
        roster.update(&key, |_| {}),
        Err(RosterError::Store(_))
    ));
    assert_eq!(std::fs::read_to_string(file).unwrap(), "(version: 1,");
    roster.delete(&key).unwrap();
    assert_eq!(roster.update(&key, |_| {}), Err(RosterError::Gone));
}

#[test]
fn a_deleted_players_key_is_not_given_out_again() {
    let home = tempfile::tempdir().unwrap();
    let roster = Roster::new(home.path());
    let key = roster.register(named("one")).unwrap();
    roster.delete(&key).unwrap();
    assert_ne!(roster.register(named("one")).unwrap(), key);
}

#[test]
fn the_guest_scores_on_after_damage_and_the_file_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let (roster, guest) = (Roster::new(home.path()), PlayerKey::Guest);
    rules::files::save_with_folders(&home.path().join("guest/profile.ron"), "(vers").unwrap();
    roster
        .update(&guest, |profile| profile.meteor.high_score = 9)
        .unwrap();
    assert_eq!(roster.load(&guest).unwrap().meteor.high_score, 9);
    assert_eq!(
        std::fs::read(home.path().join("guest/profile.ron.damaged-1")).unwrap(),
        b"(vers"
    );
}

#[test]
fn a_profile_of_version_1_opens_whole() {
    let profile: Profile = rules::store::load(&crate::in_checkout("tests/fixtures/profile-v1.ron"))
        .unwrap()
        .unwrap();
    assert_eq!(
        profile.summary_line(),
        "Nova,First,Last,3,1200,2500,2,90,40,3:20"
    );
    assert_eq!(profile.meteor.best.len(), 4);
    assert_eq!(
        (
            profile.slider.options.shuffles,
            profile.slider.results.len()
        ),
        (120, 3)
    );
    assert_eq!(profile.maze.best[0].steps, 52);
    assert_eq!(
        (
            profile.nonogram.solved.len(),
            profile.nonogram.started.len()
        ),
        (1, 1)
    );
}
