use std::thread;

use proptest::prelude::*;
use rules::profile::{Identity, IdentityError, PlayerKey, Roster, RosterError};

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
