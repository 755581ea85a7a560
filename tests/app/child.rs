//! Runs a test again in a process of its own, for what would disturb the other tests.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, thread};

use pentacade::app::Launch;

use crate::harness::{Game, HomeFolder};

const FOLDER: &str = "PENTACADE_TEST_FOLDER";

/// In a child, the folder that its parent gave it.
pub fn folder() -> Option<PathBuf> {
    env::var_os(FOLDER).map(PathBuf::from)
}

/// Starts the running test again. It finds no display, so it leaves the clipboard alone, and no
/// program to open a file with.
pub fn start(folder: &Path) -> Child {
    let test = thread::current().name().unwrap().to_owned();
    Command::new(env::current_exe().unwrap())
        .args([&test, "--exact", "--include-ignored", "--nocapture"])
        .env(FOLDER, folder)
        .env("PATH", folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Fails unless the child ran its test and passed.
#[track_caller]
pub fn assert_passes(child: Child) {
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    eprint!("{stderr}");
    assert!(
        output.status.success() && stdout.contains("1 passed"),
        "{}\n{stdout}",
        output.status
    );
}

/// Runs `test` in a child, with a temporary folder.
#[cfg(target_os = "linux")]
#[track_caller]
pub fn isolated(test: impl FnOnce(&Path)) {
    match folder() {
        Some(folder) => test(&folder),
        None => {
            let folder = tempfile::tempdir().unwrap();
            assert_passes(start(folder.path()));
        }
    }
}

/// The app at the menu, in a home that outlives it.
pub fn game_in(home: &Path) -> Game {
    let launch = Launch {
        seed: Some(1),
        ..Launch::default()
    };
    Game::launch(HomeFolder::Borrowed(home.to_owned()), launch)
}
