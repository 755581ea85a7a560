//! The real binary in a real window, under Xvfb, driven by xdotool.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rules::meteor::Record;
use rules::profile::PlayerKey;

use crate::harness;

const MENU_TITLE: &str = "Pentacade";
const GAME_TITLE: &str = "Meteor Blaster - Pentacade";

/// A process that ends with the test, even if that fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Display {
    name: String,
    _server: Running,
}

impl Display {
    fn start() -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "800x600x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Running(
            server
                .spawn()
                .expect("this test needs Xvfb, which scripts/test installs"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            name: format!(":{}", number.trim()),
            _server: server,
        }
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.name)
            .output();
        let output = output.expect("this test needs xdotool, which scripts/test installs");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// A slow machine may take several presses in one frame, so this presses until it has worked.
    fn press_until_titled(&self, key: &str, title: &str) {
        eventually(title, || {
            let is_there = self.xdotool("getwindowfocus getwindowname") == title;
            if !is_there {
                self.xdotool(&format!("key {key} sleep 0.5"));
            }
            is_there
        });
    }
}

#[track_caller]
fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(
            started.elapsed() < Duration::from_secs(120),
            "gave up waiting for {what}"
        );
        sleep(Duration::from_millis(100));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn display_real_keys_lead_from_the_menu_into_a_game_and_back() {
    let (home, display) = (tempfile::tempdir().unwrap(), Display::start());
    let mut command = harness::binary(home.path());
    command
        .args(["--size", "800x600", "--seed", "1", "--mute"])
        .env("DISPLAY", &display.name)
        .env("XDG_RUNTIME_DIR", home.path());
    let mut game = Running(command.spawn().unwrap());
    eventually("the window", || {
        assert_eq!(game.0.try_wait().unwrap(), None, "the game ended");
        display.xdotool("search --onlyvisible --name Pentacade windowfocus getwindowname")
            == MENU_TITLE
    });

    let record = || {
        harness::roster(home.path())
            .load(&PlayerKey::Guest)
            .unwrap_or_default()
            .record::<Record>()
    };
    eventually("a meteor to be hit", || {
        display.press_until_titled("1", GAME_TITLE);
        // Return starts the game, or resumes the one that waits.
        display.xdotool("key Return sleep 0.5 keydown space keydown a sleep 3 keyup a keyup space");
        display.press_until_titled("Escape", MENU_TITLE);
        record().meteors_hit > 0
    });
    assert!(
        record().high_score > 0 && record().torpedoes_fired >= record().meteors_hit,
        "{:?}",
        record()
    );

    display.xdotool("key ctrl+q");
    eventually("the program to end", || {
        game.0.try_wait().unwrap().is_some()
    });
    assert!(game.0.wait().unwrap().success());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn display_a_screenshot_has_the_size_asked_for() {
    let display = Display::start();
    // X11 is preferred, so a Wayland display that is named is never opened.
    draws_the_menu(&[("DISPLAY", &display.name), ("WAYLAND_DISPLAY", "none")]);
}

fn draws_the_menu(variables: &[(&str, &str)]) {
    let home = tempfile::tempdir().unwrap();
    let mut command = harness::binary(home.path());
    command.args(["--size", "640x480", "--screenshot", "menu.png"]);
    let output = command.envs(variables.iter().copied()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let picture = image::open(home.path().join("menu.png")).unwrap();
    let picture = picture.into_rgb8();
    assert_eq!(picture.dimensions(), (640, 480));
    let corner = picture.get_pixel(0, 0);
    assert!(picture.pixels().any(|pixel| pixel != corner));
}

const NO_VULKAN: [(&str, &str); 2] = [
    ("VK_DRIVER_FILES", "none.json"),
    ("VK_ICD_FILENAMES", "none.json"),
];

#[test]
#[ignore = "needs Xvfb, and weston with the OpenGL that it brings"]
fn display_weston_opengl_draws_where_there_is_no_vulkan() {
    let display = Display::start();
    draws_the_menu(&[("DISPLAY", &display.name), NO_VULKAN[0], NO_VULKAN[1]]);
}

#[test]
#[ignore = "needs weston"]
fn weston_the_window_opens_under_wayland_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mut weston = Command::new("weston");
    weston.args(["--backend=headless-backend.so", "--use-pixman", "-Sours"]);
    weston.env("XDG_RUNTIME_DIR", folder.path());
    let _weston = Running(weston.stderr(Stdio::null()).spawn().unwrap());
    eventually("weston", || folder.path().join("ours").exists());
    let folder = folder.path().to_str().unwrap();
    draws_the_menu(&[("XDG_RUNTIME_DIR", folder), ("WAYLAND_DISPLAY", "ours")]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn display_with_no_graphics_driver_the_program_says_how_to_get_one() {
    let (home, display) = (tempfile::tempdir().unwrap(), Display::start());
    let mut command = harness::binary(home.path());
    command.envs(NO_VULKAN).env("DISPLAY", &display.name);
    command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json");
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(
        message.contains("mesa-vulkan-drivers") && !message.contains("panicked"),
        "{message}"
    );
}
