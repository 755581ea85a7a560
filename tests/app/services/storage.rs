use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use pentacade::platform::storage::{self, stored};
use rand::RngExt;
use rules::document::{Draft, Fingerprint};
use rules::files::FileError;
use rules::store::StoreError;

use crate::harness::in_checkout;

fn draft(text: &str) -> Draft {
    Draft {
        origin: None,
        base: None,
        partly_read: None,
        encoding: None,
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
            .for_each(|version| storage::save(path.as_ref(), version).unwrap());
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work.txt");
    storage::save(&path, &versions[1]).unwrap();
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
    let message = storage::save(&folder.path().join("gone/a.txt"), "x")
        .unwrap_err()
        .to_string();
    assert!(
        message.ends_with("a.txt: cannot be saved: its folder is missing"),
        "{message}"
    );

    let path = folder.path().join("kept.txt");
    storage::save(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(
        storage::save(&path, "new")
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
        storage::save("/dev/full".as_ref(), "x")
            .unwrap_err()
            .to_string()
            .contains("no space left")
    );
    assert_eq!(
        storage::read("/dev/zero".as_ref(), 10).unwrap_err().cause,
        FileError::TooLarge { limit: 10 }
    );

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    fs::write(&real, "old").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    storage::save(&link, "new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&real).unwrap(), "new");

    fs::remove_file(&real).unwrap();
    storage::save(&link, "dangling").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(real).unwrap(), "dangling");
}

#[test]
#[cfg(unix)]
fn saving_keeps_the_owner_where_it_may_and_the_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("theirs.txt");
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    // Only root may give a file away; for anyone else it stays their own.
    let _ = chown(&path, Some(1234), Some(5678));
    let access = || {
        fs::metadata(&path)
            .map(|file| (file.uid(), file.gid(), file.mode()))
            .unwrap()
    };
    let before = access();
    storage::save(&path, "new").unwrap();
    assert_eq!(access(), before);
}

#[test]
fn a_stored_file_that_cannot_be_read_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    let newer = "(version: 4, content: Shape(unknown: [1, Two]))";
    fs::write(&path, newer).unwrap();
    assert_eq!(
        stored::save(&path, &draft("x")).unwrap_err().cause,
        StoreError::Newer { found: 4, known: 3 }
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);

    fs::write(&path, "(version: 1, conte").unwrap();
    stored::save(&path, &draft("x")).unwrap();
    assert_eq!(stored::load(&path), Ok(Some(draft("x"))));
    assert_eq!(
        fs::read_to_string(folder.path().join("a.ron.damaged-1")).unwrap(),
        "(version: 1, conte"
    );
}

#[test]
fn a_draft_of_each_version_opens() {
    let base = Some(Fingerprint::of(b"123456789"));
    for (version, base, encoding) in [
        (1, None, None),
        (2, base, None),
        (3, base, Some("ISO-8859-2")),
    ] {
        let opened = stored::load(&in_checkout(&format!(
            "tests/fixtures/draft-v{version}.ron"
        )));
        let expected = Draft {
            origin: Some("garden.txt".into()),
            base,
            encoding: encoding.map(String::from),
            ..draft("2 2\nS1\n0E\n")
        };
        assert_eq!(opened, Ok(Some(expected)));
    }
}

#[test]
fn a_stored_file_is_never_made_too_large_to_open() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    stored::save(&path, &draft("old")).unwrap();
    let refused = stored::save(&path, &draft(&"x".repeat(64 << 20))).unwrap_err();
    assert_eq!(
        refused.cause,
        FileError::TooLarge { limit: 64 << 20 }.into()
    );
    assert_eq!(stored::load(&path), Ok(Some(draft("old"))));
}
