use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use rand::RngExt;
use rules::draft::{Draft, DraftSlot};
use rules::files::{self, FileError};
use rules::store::{self, StoreError};

fn draft(text: &str) -> Draft {
    Draft {
        origin: None,
        text: text.to_owned(),
    }
}

/// The test starts its own binary again as the writer that it kills.
#[test]
fn a_file_is_whole_after_each_of_200_kills_while_saving() {
    let versions = [vec![b'a'; 300_000], vec![b'b'; 200_000]];
    if let Some(path) = env::var_os("SAVE_UNTIL_KILLED") {
        eprintln!("saving");
        // Bounded, in case the test itself is killed first.
        return versions
            .iter()
            .cycle()
            .take(10_000)
            .for_each(|version| files::save(path.as_ref(), version).unwrap());
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work.txt");
    files::save(&path, &versions[1]).unwrap();
    let (mut random, mut seen) = (rules::random::seeded(1), [0, 0]);
    for _ in 0..200 {
        let mut writer = Command::new(env::current_exe().unwrap())
            .args(["200_kills", "--nocapture"])
            .env("SAVE_UNTIL_KILLED", &path)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        BufReader::new(writer.stderr.take().unwrap())
            .read_line(&mut String::new())
            .unwrap();
        thread::sleep(Duration::from_micros(random.random_range(0..20_000)));
        writer.kill().unwrap();
        writer.wait().unwrap();
        let found = fs::read(&path).unwrap();
        seen[versions
            .iter()
            .position(|version| *version == found)
            .expect("a torn file")] += 1;
    }
    assert!(seen[0] > 0, "the writer never saved");
}

#[test]
fn a_vanished_folder_and_a_read_only_file_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let message = files::save(&folder.path().join("gone/a.txt"), "x")
        .unwrap_err()
        .to_string();
    assert!(
        message.ends_with("a.txt: cannot be saved: its folder is missing"),
        "{message}"
    );

    let path = folder.path().join("kept.txt");
    files::save(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(
        files::save(&path, "new")
            .unwrap_err()
            .to_string()
            .ends_with("read-only")
    );
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
}

#[test]
#[cfg(target_os = "linux")]
fn devices_and_links_are_handled() {
    assert!(
        files::save("/dev/full".as_ref(), "x")
            .unwrap_err()
            .to_string()
            .contains("no space left")
    );
    assert_eq!(
        files::read_bytes("/dev/zero".as_ref(), 10)
            .unwrap_err()
            .cause,
        FileError::TooLarge { limit: 10 }
    );

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    fs::write(&real, "old").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    files::save(&link, "new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(real).unwrap(), "new");
}

#[test]
fn a_stored_file_that_cannot_be_read_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    let newer = "(version: 2, content: Shape(unknown: [1, Two]))";
    fs::write(&path, newer).unwrap();
    assert_eq!(
        store::save(&path, &draft("x")).unwrap_err().cause,
        StoreError::Newer { found: 2, known: 1 }
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);

    fs::write(&path, "(version: 1, conte").unwrap();
    store::save(&path, &draft("x")).unwrap();
    assert_eq!(store::load(&path), Ok(Some(draft("x"))));
    assert_eq!(
        fs::read_to_string(folder.path().join("a.ron.damaged-1")).unwrap(),
        "(version: 1, conte"
    );
}

#[test]
fn a_draft_goes_to_the_next_copy_only_once_its_owner_has_ended() {
    let folder = tempfile::tempdir().unwrap();
    let claim = || DraftSlot::claim(folder.path(), "maze");
    let (first, second) = (claim(), claim());
    second.save(draft("work")).unwrap();
    assert_eq!((first.load(), claim().load()), (Ok(None), Ok(None)));
    drop((first, second));
    assert_eq!(claim().load(), Ok(Some(draft("work"))));
}

#[test]
fn a_draft_of_version_1_opens() {
    let opened = store::load(&crate::in_checkout("tests/fixtures/draft-v1.ron"));
    assert_eq!(
        opened,
        Ok(Some(Draft {
            origin: Some("garden.txt".into()),
            text: "2 2\nS1\n0E\n".into()
        }))
    );
}

#[test]
fn a_stored_file_is_never_made_too_large_to_open() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    store::save(&path, &draft("old")).unwrap();
    let refused = store::save(&path, &draft(&"x".repeat(64 << 20))).unwrap_err();
    assert_eq!(
        refused.cause,
        FileError::TooLarge { limit: 64 << 20 }.into()
    );
    assert_eq!(store::load(&path), Ok(Some(draft("old"))));
}
