//! A full disk, a read-only home and a vanished folder, in every scene.
//!
//! The system itself refuses the writes. Each test sees the message, mends the disk, and then saves
//! the same work, which shows that it was kept.

#![cfg(target_os = "linux")]

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bevy::prelude::KeyCode::{
    ArrowLeft, ArrowRight, ControlLeft, Delete, End, Enter, Escape, F11, KeyQ, KeyS, Space,
};
use bevy::prelude::MouseButton;
use pentacade::app::Scene;
use pentacade::scenes::maze::{BoardView, OpenMaze};
use pentacade::scenes::meteor::{self, sim};
use pentacade::scenes::nonogram;

use crate::child;
use crate::harness::Game;

const REFUSED: &str = "cannot be saved";
const NOBODY: libc::uid_t = 65534;

#[derive(Debug, Clone, Copy)]
enum Fault {
    /// Files can be made, but take no byte.
    Full,
    ReadOnly,
    /// As when a drive is unplugged: the home leads nowhere, and cannot be made again.
    Vanished,
}

/// A fault, in force until this is dropped.
struct Broken {
    fault: Fault,
    home: PathBuf,
}

impl Fault {
    fn strike(self, game: &Game) -> Broken {
        let home = game.home.path().to_owned();
        match self {
            Self::Full => limit_file_size(0),
            Self::ReadOnly => {
                set_folder_modes(&home, 0o555);
                // Permissions do not bind root.
                if_root_act_as(NOBODY);
            }
            Self::Vanished => {
                fs::rename(&home, home.with_extension("away")).unwrap();
                symlink("nowhere", &home).unwrap();
            }
        }
        Broken { fault: self, home }
    }
}

impl Drop for Broken {
    fn drop(&mut self) {
        match self.fault {
            Fault::Full => limit_file_size(libc::RLIM_INFINITY),
            Fault::ReadOnly => {
                if_root_act_as(0);
                set_folder_modes(&self.home, 0o755);
            }
            Fault::Vanished => {
                fs::remove_file(&self.home).unwrap();
                fs::rename(self.home.with_extension("away"), &self.home).unwrap();
            }
        }
    }
}

fn limit_file_size(bytes: libc::rlim_t) {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: `limit` outlives the calls, and ignoring a signal runs no code of ours.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
        libc::getrlimit(libc::RLIMIT_FSIZE, &mut limit);
        limit.rlim_cur = bytes.min(limit.rlim_max);
        assert_eq!(libc::setrlimit(libc::RLIMIT_FSIZE, &limit), 0);
    }
}

fn if_root_act_as(user: libc::uid_t) {
    // SAFETY: neither call touches memory.
    assert!(unsafe { libc::getuid() != 0 || libc::seteuid(user) == 0 });
}

fn set_folder_modes(home: &Path, mode: u32) {
    for entry in walkdir::WalkDir::new(home).into_iter().flatten() {
        if entry.file_type().is_dir() {
            fs::set_permissions(entry.path(), Permissions::from_mode(mode)).unwrap();
        }
    }
}

/// The limit and the user belong to the whole process, so this runs in a child.
fn with_each_fault(test: impl Fn(&mut Game, Fault)) {
    child::isolated(|folder| {
        fs::set_permissions(folder, Permissions::from_mode(0o755)).unwrap();
        for fault in [Fault::Full, Fault::ReadOnly, Fault::Vanished] {
            eprintln!("{fault:?}");
            let home = folder.join(format!("{fault:?}"));
            fs::create_dir(&home).unwrap();
            test(&mut child::game_in(&home), fault);
        }
    });
}

fn open(game: &mut Game, name: &str, content: &str) {
    fs::write(game.path(name), content).unwrap();
    game.drop_file(game.path(name));
}

#[track_caller]
fn wait_for(game: &mut Game, text: &str) {
    game.wait_until(|game| game.shows(text));
    game.settle();
}

/// Runs frames until no message shows. One that kept coming back would never let them end.
#[track_caller]
fn outwait_messages(game: &mut Game, mut meanwhile: impl FnMut(&mut Game)) {
    game.set_frame_length(Duration::from_millis(250));
    for _ in 0..80 {
        meanwhile(game);
        game.frames(1);
    }
    assert!(!game.shows(REFUSED), "{:#?}", game.texts());
    game.set_frame_length(Duration::from_millis(17));
}

/// Edits `work.txt`, which is open, while the disk is broken; then neither Save nor Exit goes through.
#[track_caller]
fn editor_keeps_its_work(
    game: &mut Game,
    fault: Fault,
    edit: impl FnOnce(&mut Game),
    edited: &str,
) {
    let read = |game: &Game| fs::read_to_string(game.path("work.txt")).unwrap();
    let (original, broken) = (read(game), fault.strike(game));
    edit(game);
    wait_for(game, "cannot be kept safe from a crash");
    game.press(&[ControlLeft, KeyS]);
    wait_for(game, "work.txt: cannot be saved");
    game.click("OK");

    game.press(&[ControlLeft, KeyQ]);
    wait_for(game, "Save your work?");
    game.press(&[Enter]);
    wait_for(game, "work.txt: cannot be saved");
    game.click("OK");
    for _ in 0..10 {
        assert!(!game.has_exited());
        game.frames(1);
    }

    drop(broken);
    assert_eq!(read(game), original);
    game.press(&[ControlLeft, KeyS]);
    game.wait_until(|game| read(game) != original);
    assert_eq!(read(game), edited);
}

#[test]
fn the_maze_editor_keeps_its_maze() {
    with_each_fault(|game, fault| {
        open(game, "work.txt", "2 3\nS10\n010\n");
        game.wait_until(|game| game.resource::<OpenMaze>().maze().tiles().len() == 6);
        game.settle();
        let edit = |game: &mut Game| {
            let tile = game.resource::<BoardView>().grid().cell_rect(1, 2);
            game.click_at(tile.center(), MouseButton::Left);
        };
        editor_keeps_its_work(game, fault, edit, "2 3\nS10\n011\n");
    });
}

#[test]
fn the_nonogram_editor_keeps_its_picture() {
    with_each_fault(|game, fault| {
        game.go_to(nonogram::SCENE);
        wait_for(game, "No. 1");
        game.click("Editor");
        open(game, "work.txt", "1 3\n100\n");
        wait_for(game, "1 × 3");
        editor_keeps_its_work(game, fault, |game| game.click("Grid"), "1 3\n110\n");
    });
}

fn open_tree(game: &mut Game) {
    open(
        game,
        "work.txt",
        "0 AnchorPane\n0-0 VBox\n0-0-0 Label Deleted\n",
    );
    game.settle();
}

fn delete_last_node(game: &mut Game) {
    game.press(&[End]);
    game.press(&[Delete]);
}

#[test]
fn the_tree_editor_keeps_its_tree() {
    with_each_fault(|game, fault| {
        open_tree(game);
        editor_keeps_its_work(game, fault, delete_last_node, "0 AnchorPane\n0-0 VBox\n");
    });
}

#[test]
fn a_failing_draft_is_reported_once_and_written_when_the_disk_is_back() {
    child::isolated(|home| {
        let game = &mut child::game_in(home);
        open_tree(game);
        let broken = Fault::Full.strike(game);
        delete_last_node(game);
        wait_for(game, "cannot be kept safe from a crash");
        outwait_messages(game, |_| {});

        // Drafts go by the real clock, and this one is due within a second.
        delete_last_node(game);
        let edited = Instant::now();
        game.wait_until(|game| game.shows(REFUSED) || edited.elapsed().as_secs() >= 2);
        assert!(!game.shows(REFUSED));

        drop(broken);
        game.wait_until(|game| game.path("profiles/drafts/tree-1.ron").exists());
    });
}

#[test]
fn the_level_workshop_keeps_its_edit() {
    with_each_fault(|game, fault| {
        game.go_to(meteor::SCENE);
        game.click("Workshop");
        let broken = fault.strike(game);
        game.fill("meteors.count", "37");
        game.press(&[Enter]);
        wait_for(game, REFUSED);
        game.assert_shows("not saved yet");

        drop(broken);
        game.click("Try again");
        let files = fs::read_dir(game.path("levels/meteor")).unwrap();
        let mut texts = files.flat_map(|file| fs::read_to_string(file.unwrap().path()));
        assert!(texts.any(|text| text.contains("count: 37")));
    });
}

#[test]
fn meteor_blaster_keeps_its_game_and_its_record() {
    with_each_fault(|game, fault| {
        game.go_to(meteor::SCENE);
        game.click("Play");
        let broken = fault.strike(game);
        game.press(&[Space]);
        game.press(&[Escape]);
        let tick = game.resource::<sim::Game>().tick;
        game.click("Menu");
        game.assert_shows(REFUSED);
        game.go_to(meteor::SCENE);
        assert_eq!(game.resource::<sim::Game>().tick, tick);

        drop(broken);
        game.terminate();
        let record = game.guest_on_disk().record::<rules::meteor::Record>();
        assert_eq!((record.games_played, record.torpedoes_fired), (1, 1));
    });
}

#[test]
fn the_slider_puzzle_keeps_its_board_and_its_win() {
    with_each_fault(|game, fault| {
        open(game, "board.txt", "1 2 3/4 5 6/0 7 8");
        let broken = fault.strike(game);
        game.press(&[ArrowLeft]);
        wait_for(game, "will not survive a restart");
        game.press(&[ArrowLeft]);
        wait_for(game, "Your records are not saved");
        game.press(&[ControlLeft, KeyS]);
        game.pick(game.path("result.txt"));
        wait_for(game, "result.txt: cannot be saved");
        game.click("OK");

        // Opening the page reads the profiles again.
        game.go_to(Scene::MENU);
        game.click("Players");
        game.assert_shows("Boards solved");
        game.assert_shows("could not be saved");

        drop(broken);
        open(game, "board.txt", "1 2 3/4 5 6/7 0 8");
        game.press(&[ArrowLeft]);
        assert_eq!(
            game.guest_on_disk()
                .record::<rules::slider::Record>()
                .results
                .len(),
            2
        );
    });
}

#[test]
fn a_nonogram_keeps_its_marks_and_complains_once() {
    with_each_fault(|game, fault| {
        open(game, "bar.txt", "1 2\n11\n");
        wait_for(game, "bar");
        let broken = fault.strike(game);
        game.press(&[Space]);
        wait_for(game, "cannot be kept safe from a crash");
        // Each of these moves is kept, and each time the disk refuses.
        let mut frames = 0..;
        outwait_messages(game, |game| {
            if frames.next().unwrap() % 10 == 0 {
                game.set_key(Space, bevy::input::ButtonState::Pressed);
                game.set_key(Space, bevy::input::ButtonState::Released);
            }
        });
        game.assert_shows("50%");

        drop(broken);
        game.press(&[ArrowRight]);
        game.press(&[Space]);
        game.wait_until(|game| {
            game.guest_on_disk()
                .record::<rules::nonogram::Record>()
                .solved
                .len()
                == 1
        });
    });
}

#[test]
fn the_players_page_keeps_its_form() {
    with_each_fault(|game, fault| {
        game.click("Players");
        game.type_text("Ada");
        let broken = fault.strike(game);
        game.click("Register");
        game.assert_shows(REFUSED);

        drop(broken);
        game.click("Register");
        game.assert_shows("You are playing as Ada");
    });
}

#[test]
fn a_setting_holds_though_it_cannot_be_saved() {
    with_each_fault(|game, fault| {
        let _broken = fault.strike(game);
        game.press(&[F11]);
        game.assert_shows("settings.ron: cannot be saved");
        outwait_messages(game, |_| {});
        assert!(game.resource::<pentacade::app::Settings>().full_screen);
    });
}
