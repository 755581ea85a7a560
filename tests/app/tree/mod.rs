//! The GUI tree editor, through its window and its commands.

mod commands;
mod editing;
mod files;
mod fxml;

use std::fs;

use pentacade::scenes::tree::Workspace;
use rules::tree::text_file;

use crate::harness::Game;

const KENNEL: &str = "\
0 AnchorPane
0-0 VBox
0-0-0 HBox
0-0-0-0 Button Bark
0-0-0-1 Button Roll
0-0-1 TextArea Name?
";

const LOSSY_FXML: &str = r#"<VBox spacing="4"><Slider/><Label text="Kept"/></VBox>"#;

/// The scene, with `kennel.txt` open.
fn kennel() -> Game {
    let mut game = Game::new();
    fs::write(game.path("kennel.txt"), KENNEL).unwrap();
    game.drop_file(game.path("kennel.txt"));
    game.settle();
    game
}

fn written(game: &Game) -> String {
    text_file::write(game.resource::<Workspace>().editor.tree())
}

/// The cursor's position and node.
fn cursor(game: &Game) -> String {
    let editor = &game.resource::<Workspace>().editor;
    format!(
        "{} {}",
        editor.tree().position(editor.cursor()),
        editor.current()
    )
}
