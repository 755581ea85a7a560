//! The command line: opens the window, or runs a command that needs none.

mod book;
mod check;
mod failure;
mod globals;
mod maze;
mod meteor;
mod nonogram;
mod slider;
mod tree;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use bevy::app::AppExit;
use bevy::math::UVec2;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use crate::app::{Launch, Scene};
use crate::{scenes, startup};
use failure::{Failure, tell};
use globals::Globals;

const MAX_WINDOW_SIDE: u32 = 8192;

/// Five games and editors in one window. With no command, it opens the window.
#[derive(Parser)]
#[command(
    name = "pentacade",
    version,
    after_help = "Exit status: 0 on success, 1 on bad input, 2 on bad usage, 3 on a timeout."
)]
struct Cli {
    #[command(flatten)]
    globals: Globals,
    #[command(flatten)]
    window: WindowOptions,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Args, Default, PartialEq)]
struct WindowOptions {
    /// A file or a pack to open; its content decides the scene
    file: Option<PathBuf>,
    /// The scene to start in
    #[arg(long, value_parser = scene_parser())]
    scene: Option<Scene>,
    /// Play no sound
    #[arg(long)]
    mute: bool,
    /// The window's size, such as 800x600
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
    /// Draw, save the picture and exit
    #[arg(long, value_name = "OUT.png", value_parser = parse_picture_path)]
    screenshot: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// List each problem in files or folders of ours
    Check(check::Check),
    /// Meteor Blaster with no window
    #[command(subcommand)]
    Meteor(meteor::Meteor),
    /// Generate, solve, convert and print mazes
    #[command(subcommand)]
    Maze(maze::Maze),
    /// Solve, list, generate and convert nonograms
    #[command(subcommand)]
    Nonogram(nonogram::Nonogram),
    /// Solve and scramble slider puzzles
    #[command(subcommand)]
    Slider(slider::Slider),
    /// Edit and convert JavaFX layouts
    #[command(subcommand)]
    Tree(tree::TreeCommand),
}

/// The whole command line, for generating its manual page and shell completions.
pub fn definition() -> clap::Command {
    <Cli as clap::CommandFactory>::command()
}

pub fn main() -> ExitCode {
    let Cli {
        globals,
        window,
        command,
    } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return refuse(&error),
    };
    let outcome = match command {
        None => open_window(&globals, window),
        Some(_) if window != WindowOptions::default() => Err(Failure::Usage(
            "FILE, --scene, --mute, --size and --screenshot are for the window, not for commands"
                .into(),
        )),
        Some(command) => run(command, &globals),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// A usage error quotes its argument, which may be a file name that the shell's `*` found.
fn refuse(error: &clap::Error) -> ExitCode {
    let has_controls = |argument: OsString| argument.to_string_lossy().contains(char::is_control);
    if !error.use_stderr() || !std::env::args_os().any(has_controls) {
        error.exit();
    }
    tell(error.render());
    ExitCode::from(2)
}

/// Commands write results to `out`, never with `println!`, which panics on a closed pipe.
fn run(command: Command, globals: &Globals) -> Result<(), Failure> {
    let out = &mut BufWriter::new(io::stdout().lock());
    let outcome = match command {
        Command::Check(command) => command.run(out),
        Command::Meteor(command) => command.run(globals, out),
        Command::Maze(command) => command.run(globals, out),
        Command::Nonogram(command) => command.run(globals, out),
        Command::Slider(command) => command.run(globals, out),
        Command::Tree(command) => command.run(out),
    };
    let flushed = out.flush();
    outcome.and(flushed.map_err(Failure::from))
}

fn open_window(globals: &Globals, window: WindowOptions) -> Result<(), Failure> {
    let WindowOptions {
        file,
        scene,
        mute,
        size,
        screenshot,
    } = window;
    let scenes = scenes::registry();
    // A mistyped path or command should not cost the wait for a window.
    let scene = match &file {
        Some(file) => Some(scenes.scene_for_file(file, scene)?),
        None => scene,
    };
    let launch = Launch {
        scene,
        file,
        seed: globals.seed,
        mute,
        size,
        screenshot,
    };
    match startup::windowed(globals.home(), launch, scenes).map(|mut app| app.run()) {
        Ok(AppExit::Success) => Ok(()),
        Ok(AppExit::Error(_)) => Err(Failure::Reported),
        Err(missing) => Err(Failure::BadInput(format!("pentacade: {missing}"))),
    }
}

fn scene_parser() -> impl TypedValueParser<Value = Scene> {
    let scenes = scenes::registry();
    PossibleValuesParser::new(scenes.iter().map(|info| info.scene.0))
        .try_map(move |name| scenes.named(&name).ok_or("no such scene"))
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |side: &str| {
        side.parse()
            .ok()
            .filter(|side| (1..=MAX_WINDOW_SIDE).contains(side))
    };
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or_else(|| format!("expected WIDTHxHEIGHT, each from 1 to {MAX_WINDOW_SIDE}"))
}

fn parse_picture_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    match rules::files::extension(&path).as_str() {
        "png" | "jpg" | "jpeg" => Ok(path),
        _ => Err("expected a name that ends in .png or .jpg"),
    }
}
