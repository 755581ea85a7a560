//! Frames, start-up and idling at 1280x720 under Xvfb, beside a Bevy app that does next to nothing.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::harness::Harness;
use crate::measure;
use crate::{Result, build, report};

const LIMIT: Duration = Duration::from_secs(60);
const FRAME_TURNS: usize = 5;
/// A start is over so soon that one hiccup of the machine spoils it.
const START_TURNS: usize = 31;
const PEER: &str = "plain Bevy app";

struct Reading {
    start: f64,
    frame: f64,
    megabytes: f64,
}

pub fn run(harness: &Harness) -> Result {
    let display = Display::start()?;
    let plain_app = build::plain_app(harness)?;
    let read = |command: &mut Command| -> Result<Reading> {
        command
            .current_dir(harness.scratch.path())
            .env("DISPLAY", &display.name)
            .env("XDG_CACHE_HOME", harness.scratch.path())
            .env("BEVY_ASSET_ROOT", &harness.checkout);
        let run = measure::run(command, "", LIMIT)?;
        let figures = run.stdout.ok_or("timed out")?;
        let (start, frame) = figures.trim().split_once(' ').ok_or("no figures")?;
        Ok(Reading {
            start: start.parse()?,
            frame: frame.parse()?,
            megabytes: run.cost.peak_bytes as f64 / 1e6,
        })
    };
    let frames = || harness.ours("debug/examples/frames");
    // The two take turns, so that whatever else the machine is doing slows both alike.
    let take_turns = |turns: usize, variables: &[(&str, &str)]| -> Result<(Reading, Reading)> {
        let read = |mut command: Command| read(command.envs(variables.iter().copied()));
        let turns = (0..turns).map(|_| Ok((read(Command::new(&plain_app))?, read(frames())?)));
        let (peer, ours): (Vec<_>, Vec<_>) = turns.collect::<Result<_>>()?;
        Ok((medians(&peer), medians(&ours)))
    };
    make_inputs(harness)?;

    // The first run of each fills the driver's shader cache.
    take_turns(1, &[])?;
    let (peer, menu) = take_turns(START_TURNS, &[("METER_START_ONLY", "1")])?;
    compare(
        "Start to the menu's first frame",
        menu.start,
        peer.start,
        1.25,
        report::time,
    );
    let (peer, menu) = take_turns(FRAME_TURNS, &[])?;
    compare(
        "Memory at the menu",
        menu.megabytes,
        peer.megabytes,
        1.25,
        |size| format!("{size:.0} MB"),
    );
    compare("Frame: menu", menu.frame, peer.frame, 1.5, report::time);
    for (work, arguments, times) in [
        (
            "Meteor Blaster, Classic replay",
            &["meteor", "classic.replay"][..],
            1.5,
        ),
        (
            "Meteor Blaster, Swarm replay",
            &["meteor", "swarm.replay"],
            2.0,
        ),
        (
            "Meteor Blaster, Bullet Garden at its densest",
            &["meteor", "garden.replay", "densest"],
            1.5,
        ),
        (
            "Meteor Blaster, Voyage's gauntlet at its densest",
            &["meteor", "voyage.replay", "densest"],
            1.5,
        ),
        ("Meteor Blaster, title screen", &["meteor"], 1.5),
        ("slider puzzle", &["slider"], 1.5),
        ("maze editor, 25x25", &["maze", "small-maze.txt"], 1.5),
        ("maze editor, 4,096x4,096", &["maze", "large-maze.txt"], 2.0),
        ("nonogram, 25x25", &["nonogram", "nonogram.txt"], 1.5),
        ("tree editor", &["tree", "tree.txt"], 1.5),
    ] {
        compare(
            &format!("Frame: {work}"),
            read(frames().args(arguments))?.frame,
            peer.frame,
            times,
            report::time,
        );
    }

    for scene in ["slider", "maze", "nonogram", "tree"] {
        let share = idle_share(
            harness
                .ours("debug/pentacade")
                .args(["--scene", scene])
                .env("DISPLAY", &display.name),
        )?;
        report::row(
            &format!("Still scene: {scene}"),
            format!("{:.1}% of a core", share * 100.0),
            "",
            "",
            "under 2%",
            share < 0.02,
        );
    }
    Ok(())
}

fn medians(readings: &[Reading]) -> Reading {
    let median = |figure: fn(&Reading) -> f64| {
        let mut figures = Vec::from_iter(readings.iter().map(figure));
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    };
    Reading {
        start: median(|reading| reading.start),
        frame: median(|reading| reading.frame),
        megabytes: median(|reading| reading.megabytes),
    }
}

pub fn compare(work: &str, ours: f64, peer: f64, times: f64, show: fn(f64) -> String) {
    let ratio = ours / peer;
    report::row(
        work,
        show(ours),
        format!("{PEER}: {}", show(peer)),
        format!("{ratio:.2}x"),
        format!("at most {times}x"),
        ratio <= times,
    );
}

fn make_inputs(harness: &Harness) -> Result {
    for (pack, rest, replay) in [
        ("bullet-garden", "--level 5 --ticks 9000", "garden.replay"),
        ("voyage", "--level 24 --ticks 6600", "voyage.replay"),
    ] {
        let arguments =
            format!("meteor simulate --pack levels/meteor/packs/{pack} --seed 1 {rest}");
        let mut command = harness.ours("debug/pentacade");
        command.args(arguments.split(' ')).arg("--record");
        measure::run(command.arg(harness.scratch.path().join(replay)), "", LIMIT)?;
    }
    for (arguments, output) in [
        (
            "meteor simulate --ticks 3000 --level 8 --record classic.replay",
            "classic.json",
        ),
        (
            "meteor simulate --ticks 3000 --mode swarm --level 10 --record swarm.replay",
            "swarm.json",
        ),
        ("maze generate 25 25", "small-maze.txt"),
        ("maze generate 4096 4096", "large-maze.txt"),
        ("nonogram generate 25 25", "nonogram.txt"),
    ] {
        let mut command = harness.ours("debug/pentacade");
        command
            .args(arguments.split(' '))
            .args(["--seed", "1"])
            .current_dir(harness.scratch.path());
        fs::write(
            harness.scratch.path().join(output),
            measure::run(&mut command, "", LIMIT)?
                .stdout
                .ok_or("timed out")?,
        )?;
    }
    fs::copy(
        harness.checkout.join("levels/trees/chat.txt"),
        harness.scratch.path().join("tree.txt"),
    )?;
    Ok(())
}

/// The share of a core that a window uses once it has been left alone.
fn idle_share(command: &mut Command) -> Result<f64> {
    const WATCHED: Duration = Duration::from_secs(8);
    let window = Running(command.stderr(Stdio::null()).spawn()?);
    let cpu_seconds = || -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/stat", window.0.id()))?;
        let fields: Vec<&str> = status.split(' ').collect();
        match fields[..] {
            [_, _, "Z", ..] => Err("the window closed".into()),
            // User and system time, in hundredths of a second.
            _ => Ok((fields[13].parse::<f64>()? + fields[14].parse::<f64>()?) / 100.0),
        }
    };
    thread::sleep(Duration::from_secs(5));
    let before = cpu_seconds()?;
    thread::sleep(WATCHED);
    Ok((cpu_seconds()? - before) / WATCHED.as_secs_f64())
}

/// A process that ends when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Display {
    name: String,
    _server: Running,
}

impl Display {
    fn start() -> Result<Self> {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]);
        let mut server = Running(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().ok_or("no pipe")?).read_line(&mut number)?;
        Ok(Self {
            name: format!(":{}", number.trim()),
            _server: server,
        })
    }
}
