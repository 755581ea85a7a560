//! Times edits to an FXML document of 10,000 nodes, each with the layout that follows it. Prints
//! each edit's name and its median in seconds, for `scripts/bench`.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use rules::tree::font::{FontFile, Fonts};
use rules::tree::layout::Layout;
use rules::tree::{self, Assignment, Branch, Editor, Kind, Nudge, ROOT, Refusal};

const ROWS: usize = 2_500;
const ROUNDS: usize = 51;

type Edit = fn(&mut Editor) -> Result<(), Refusal>;

const EDITS: [(&str, Edit); 5] = [
    ("typing", |editor| editor.set_text("Typed")),
    ("setting a padding", |editor| {
        editor.assign(&Assignment::Typed("padding".into(), "4".into()))
    }),
    ("adding", |editor| {
        editor.insert(
            editor.natural_slot(Kind::CheckBox),
            &Branch::usual(Kind::CheckBox)?,
        )
    }),
    ("moving", |editor| editor.nudge(Nudge::Outward)),
    ("deleting", |editor| {
        editor.remove(&editor.selected_tops()).map(drop)
    }),
];

fn main() -> Result<(), Box<dyn Error>> {
    let row = |row| {
        format!(
            "  <HBox spacing=\"8.0\">\n    <Label text=\"Row {row}\" prefWidth=\"90.0\" />\n    \
             <TextField fx:id=\"field{row}\" HBox.hgrow=\"ALWAYS\" />\n    \
             <Button onAction=\"#clear\" text=\"Clear\" />\n  </HBox>\n"
        )
    };
    let rows = String::from_iter((0..ROWS).map(row));
    let source = format!("<VBox xmlns:fx=\"http://javafx.com/fxml/1\">\n{rows}</VBox>\n");
    let opened = tree::read("large.fxml".as_ref(), source.as_bytes());
    let mut editor = Editor::new(opened.map_err(|problems| problems[0].to_string())?.content);
    let font =
        || FontFile::new(include_bytes!("../assets/fonts/Inter-Regular.ttf")).ok_or("no font");
    let (regular, bold) = (font()?, font()?);
    let fonts = Fonts {
        regular,
        bold,
        size: 13.0,
    };
    for (name, edit) in EDITS {
        let mut seconds = Vec::new();
        for _ in 0..ROUNDS {
            editor.select(2 * ROWS + 2);
            let start = Instant::now();
            edit(&mut editor)?;
            let layout = Layout::new(editor.tree(), &fonts);
            black_box(layout.arrange(layout.preferred_size(), ROOT, &fonts));
            drop(layout);
            seconds.push(start.elapsed().as_secs_f64());
            assert!(editor.can_undo());
            editor.undo();
        }
        seconds.sort_by(f64::total_cmp);
        println!("{name}\t{}", seconds[ROUNDS / 2]);
    }
    Ok(())
}
