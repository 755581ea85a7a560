//! Two copies of the program on one home lose nothing of each other's.

use std::fs;
use std::path::Path;

use pentacade::app::Settings;
use rules::maze::Record;

use super::{append, note, notepad_in};
use crate::child::game_in;
use crate::harness::{Game, HomeFolder};

fn change_settings(game: &mut Game, change: impl FnOnce(&mut Settings)) {
    change(&mut game.app.world_mut().resource_mut());
    game.settle();
}

#[test]
fn each_writes_only_the_settings_that_it_changed() {
    let home = tempfile::tempdir().unwrap();
    let (mut one, mut other) = (game_in(home.path()), game_in(home.path()));
    change_settings(&mut one, |settings| {
        (settings.light_theme, settings.music_volume) = (true, 0.1);
        settings.add_recent("maze", Path::new("/one.txt"));
    });
    change_settings(&mut other, |settings| {
        (settings.muted, settings.music_volume) = (true, 0.2);
        settings.add_recent("maze", Path::new("/other.txt"));
    });
    change_settings(&mut one, |settings| settings.ui_scale = 1.5);

    let next = game_in(home.path());
    let settings = next.resource::<Settings>();
    assert!(settings.light_theme && settings.muted);
    assert_eq!((settings.music_volume, settings.ui_scale), (0.2, 1.5));
    assert_eq!(
        settings.recent("maze"),
        ["/other.txt", "/one.txt"].map(Path::new)
    );
}

#[test]
fn records_that_the_disk_refused_are_added_to_the_other_copys() {
    let home = tempfile::tempdir().unwrap();
    let (mut one, mut other) = (game_in(home.path()), game_in(home.path()));
    let in_the_way = home.path().join("profiles/guest/profile.ron");
    fs::create_dir_all(&in_the_way).unwrap();
    one.change_record(|record: &mut Record| record.walks += 1);
    one.assert_shows("Your records are not saved yet");

    fs::remove_dir(in_the_way).unwrap();
    other.change_record(|record: &mut Record| record.walks += 10);
    one.terminate();
    assert_eq!(one.guest_on_disk().record::<Record>().walks, 11);
}

#[test]
fn each_has_a_draft_of_its_own_and_both_come_back() {
    let home = tempfile::tempdir().unwrap();
    let start = || notepad_in(HomeFolder::Borrowed(home.path().to_owned()));
    let mut copies = [start(), start()];
    for (copy, text) in copies.iter_mut().zip(["one", "other"]) {
        append(copy, text);
        copy.terminate();
    }
    assert_eq!(note(&start()), "", "a running copy's draft is not taken");
    drop(copies);
    assert_eq!([start(), start()].each_ref().map(note), ["one", "other"]);
}
