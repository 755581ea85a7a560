//! FXML documents in the window.

use std::fs;

use bevy::prelude::KeyCode::*;
use egui::vec2;
use pentacade::app::{Document, FilePicker};
use pentacade::scenes::tree::{SCENE, Workspace};
use rules::document::Content;
use rules::tree::{Group, Kind};

use super::editing::drag;
use super::{KENNEL, kennel};
use crate::harness::Game;

const FORM: &str = "<?import javafx.scene.control.*?>\r
<?import javafx.scene.layout.*?>\r
<!-- Mine -->\r
<AnchorPane xmlns:fx='http://javafx.com/fxml/1' prefWidth='300' prefHeight='200'>\r
\t<Button fx:id='go' text='Go' layoutX='40' layoutY='30'/>\r
\t<Label text='Far' layoutX='200' layoutY='150'/>\r
\t<my.Dial turn='${go.width}' layoutY='170'/>\r
</AnchorPane>";

fn opened(bytes: impl AsRef<[u8]>) -> Game {
    let mut game = Game::new();
    fs::write(game.path("form.fxml"), bytes).unwrap();
    game.drop_file(game.path("form.fxml"));
    game.settle();
    game
}

fn source(game: &Game) -> String {
    game.resource::<Workspace>().content().write()
}

#[test]
fn save_changes_only_what_was_edited() {
    let mut game = opened(FORM);
    game.click("Button: Go");
    game.fill("On action", "start");
    game.click("Dial");
    game.fill("Attribute turn", "${go.height}");
    game.press(&[Enter]);
    game.press(&[ControlLeft, KeyS]);
    let expected = FORM
        .replace("'30'", "'30' onAction=\"#start\"")
        .replace("go.width", "go.height");
    assert_eq!(
        fs::read_to_string(game.path("form.fxml")).unwrap(),
        expected
    );
    game.press(&[ControlLeft, Digit4]);
    game.assert_shows("private void start(ActionEvent event)");
}

#[test]
fn several_nodes_are_edited_together_in_one_step() {
    let mut game = opened(FORM);
    game.click("Button: Go");
    game.press(&[ShiftLeft, ArrowDown]);
    game.fill("Tooltip", "Both");
    game.press(&[Enter]);
    assert_eq!(
        source(&game).matches("<Tooltip text=\"Both\" />").count(),
        2
    );
    game.press(&[ControlLeft, KeyZ]);
    assert_eq!(source(&game), FORM);
}

#[test]
fn a_drag_in_a_pane_snaps_to_a_sibling() {
    let mut game = opened(FORM);
    let window = game.rect_of("Preview window");
    let at = |x, y| window.min + vec2(x, y) * window.width() / 300.0;
    drag(&mut game, at(45.0, 40.0), at(206.0, 40.0));
    assert_eq!(source(&game), FORM.replace("'40'", "'200.0'"));
}

#[test]
fn going_beyond_a_text_tree_offers_fxml_and_spares_its_file() {
    let mut game = kennel();
    game.press(&[End]);
    game.click("Inputs");
    game.click("Add CheckBox");
    game.assert_shows("A .txt tree has no CheckBox");
    game.press(&[Escape]);
    assert_eq!(source(&game), KENNEL);
    game.click("Add CheckBox");
    game.click("Yes, make it FXML");
    game.press(&[Enter]);
    assert!(source(&game).contains("<CheckBox"));
    game.press(&[ControlLeft, KeyS]);
    assert_eq!(
        game.resource::<FilePicker>().request().unwrap().1.name,
        "kennel.fxml"
    );
    game.pick(game.path("kennel.fxml"));
    assert_eq!(
        fs::read_to_string(game.path("kennel.fxml")).unwrap(),
        source(&game)
    );
    assert_eq!(fs::read_to_string(game.path("kennel.txt")).unwrap(), KENNEL);
}

#[test]
fn saving_as_text_lists_the_losses_first() {
    let mut game = opened(FORM);
    game.press(&[ControlLeft, ShiftLeft, KeyS]);
    game.pick(game.path("form.txt"));
    game.assert_shows("my.Dial is left out");
    assert!(!game.path("form.txt").exists());
    game.click("Save the rest");
    game.wait_until(|game| game.shows("Exported form.txt"));
    let kept = "0 AnchorPane\n0-0 VBox\n0-0-0 Button Go\n0-0-1 Label Far\n";
    assert_eq!(fs::read_to_string(game.path("form.txt")).unwrap(), kept);
    assert_eq!(source(&game), FORM);
}

#[test]
fn a_draft_keeps_its_files_encoding() {
    let file = |inside: &[u8]| {
        [
            b"<?xml version='1.0' encoding='ISO-8859-2'?><VBox><Label text='\xa3\xf3d\xbc'/>",
            inside,
            b"</VBox>",
        ]
        .concat()
    };
    let mut game = opened(file(b"<Button/>"));
    game.press(&[End]);
    game.press(&[Delete]);
    let mut game = game.restart();
    game.go_to(SCENE);
    game.press(&[ControlLeft, KeyS]);
    assert_eq!(fs::read(game.path("form.fxml")).unwrap(), file(b""));
}

#[test]
fn every_kind_can_be_added_and_inspected() {
    let mut game = opened("<VBox/>");
    for (group, page) in [
        (Group::Panes, "Panes"),
        (Group::Inputs, "Inputs"),
        (Group::Views, "Views"),
    ] {
        game.click(page);
        for &kind in Kind::ALL.iter().filter(|kind| kind.row().group == group) {
            game.click(&format!("Add {kind}"));
            assert_eq!(game.resource::<Workspace>().editor.current().kind, kind);
            assert_eq!(game.nameless_controls(), [""; 0]);
            game.press(&[ControlLeft, KeyZ]);
        }
    }
}

#[test]
fn a_wrong_value_brings_the_old_one_back() {
    let mut game = opened(FORM);
    game.click("Button: Go");
    game.fill("fx:id", "my");
    game.type_text(" name");
    game.press(&[Enter]);
    game.assert_shows("will not do");
    assert_eq!(source(&game), FORM);
}
