//! FXML as a document: nothing changes but what is edited.

use rules::tree::font::{FontFile, Fonts};
use rules::tree::layout::Layout;
use rules::tree::markup::warnings::{Warning, warnings};
use rules::tree::{Nudge, Refusal, Spot, fxml};

use crate::*;

const FORM: &str = "\u{feff}<?xml version='1.0'?>
<!-- A licence -->
<?import javafx.scene.control.Label?>
<?import javafx.scene.layout.*?>
<?import my.Dial?>

<VBox xmlns:fx='http://javafx.com/fxml/1'
\t  spacing = \"4\" >
\t<fx:define><Dial fx:id='spare'/></fx:define>
\t<!-- The top -->
\t<Label fx:id='title' text='A &amp; B'/>

\t<GridPane fx:id='grid'>
\t\t<children>
\t\t\t<Dial turn='${spare.turn}'><![CDATA[ <raw> ]]></Dial>
\t\t\t<Label fx:id='note'>Bare words</Label>
\t\t</children>
\t</GridPane  >
</VBox>
<!-- The end -->";

fn at(tree: &Tree, id: &str) -> usize {
    tree.nodes()
        .iter()
        .position(|node| node.id() == Some(id))
        .unwrap()
}

fn editing(source: impl AsRef<[u8]>, id: &str) -> Editor {
    let mut editor = Editor::new(whole(source));
    editor.select(at(editor.tree(), id));
    editor
}

fn typed(name: &str, value: &str) -> Assignment {
    Assignment::Typed(name.into(), value.into())
}

#[test]
fn what_we_do_not_know_is_in_the_outline() {
    let names = Vec::from_iter(whole(FORM).nodes().iter().map(ToString::to_string));
    let expected = [
        "VBox",
        "fx:define",
        "Dial",
        "Comment:  The top ",
        "Label: A & B",
        "GridPane",
        "Dial: <raw>",
        "Label: Bare words",
    ];
    assert_eq!(names, expected);
}

#[test]
fn a_setting_changes_its_own_bytes_in_the_files_manner() {
    for newline in ["\n", "\r\n", "\r"] {
        for (id, name, value, changes) in [
            (
                "title",
                "text",
                "$5 'n' <b>\n",
                &[("A &amp; B", "\\$5 &apos;n&apos; &lt;b&gt;&#10;")][..],
            ),
            ("title", "TEXT", "", &[(" text='A &amp; B'", "")]),
            (
                "title",
                "maxWidth",
                "pref",
                &[("B'/>", "B' maxWidth=\"-Infinity\"/>")],
            ),
            (
                "title",
                "onMouseClicked",
                "go",
                &[("B'/>", "B' onMouseClicked=\"#go\"/>")],
            ),
            (
                "note",
                "rowIndex",
                "2",
                &[("'note'", "'note' GridPane.rowIndex=\"2\"")],
            ),
            (
                "note",
                "text",
                "Hi",
                &[(">Bare words</Label>", " text=\"Hi\" />")],
            ),
            (
                "title",
                "margin",
                "1 0",
                &[
                    (
                        "B'/>",
                        "B'>\n\t\t<VBox.margin>\n\t\t\t<Insets top=\"1.0\" bottom=\"1.0\" />\n\t\t</VBox.margin>\n\t</Label>",
                    ),
                    (
                        "<?import javafx.scene.control",
                        "<?import javafx.geometry.Insets?>\n<?import javafx.scene.control",
                    ),
                ],
            ),
        ] {
            let mut editor = editing(FORM.replace('\n', newline), id);
            editor.assign(&typed(name, value)).unwrap();
            let expected = changes.iter().fold(FORM.to_owned(), |form, (old, new)| {
                form.replacen(old, new, 1)
            });
            assert_eq!(editor.tree().write(), expected.replace('\n', newline));
        }
    }
}

#[test]
fn a_wrong_value_or_name_is_refused() {
    let mut editor = editing(FORM, "title");
    for (name, value) in [
        ("prefWidth", "1,5"),
        ("fx:id", "class"),
        ("font", "Bold"),
        ("text", "\u{1b}"),
        ("a b", "1"),
        ("xmlns:fx", "1"),
        ("x:y", "1"),
    ] {
        assert!(editor.assign(&typed(name, value)).is_err(), "{name}");
    }
    editor.select(3);
    assert_eq!(editor.set_text("-->"), Err(Refusal::BadComment));
    assert_eq!(editor.tree().write(), FORM);
}

#[test]
fn new_nodes_come_with_their_imports_and_indentation() {
    let mut editor = editing(FORM, "grid");
    editor
        .insert(
            editor.natural_slot(Kind::Button),
            &Branch::usual(Kind::Button).unwrap(),
        )
        .unwrap();
    let button = "</Label>\n\t\t\t<Button mnemonicParsing=\"false\" text=\"Button\" GridPane.rowIndex=\"1\" />";
    let import = "<?import javafx.scene.control.Button?>\n<?import javafx.scene.control.Label";
    let expected = FORM
        .replace("</Label>", button)
        .replace("<?import javafx.scene.control.Label", import);
    assert_eq!(editor.tree().write(), expected);
}

#[test]
fn a_custom_control_is_pasted_into_another_file_with_its_import() {
    let source = whole(FORM);
    let copied = source
        .branch(&[at(&source, "spare"), at(&source, "title")])
        .unwrap()
        .to_text();
    let mut editor = Editor::new(whole("<HBox/>"));
    editor
        .insert(
            editor.natural_slot(Kind::Other),
            &Branch::from_text(&copied).unwrap(),
        )
        .unwrap();
    let pasted = whole(editor.tree().bytes());
    assert_eq!(
        pasted.nodes()[at(&pasted, "title")].to_string(),
        "Label: A & B"
    );
    assert!(
        pasted
            .fxml()
            .unwrap()
            .imports()
            .eq(["javafx.scene.control.Label", "my.Dial"])
    );
}

#[test]
fn an_edit_keeps_the_encoding_and_refers_to_what_it_lacks() {
    let form = |label: &str, text: &str| {
        format!(
            "<?xml version='1.0' encoding='{label}'?><Label xmlns:fx='f' fx:id='a' text='{text}'/>"
        )
    };
    for (label, before, after) in [
        ("ISO-8859-2", "Łódź", "Żuk &#8364;"),
        ("ISO-8859-2", "ascii", "Żuk &#8364;"),
        ("ISO-8859-1", "é", "&#379;uk &#8364;"),
        ("UTF-16", "é", "Żuk €"),
    ] {
        let bytes = |text| {
            let mark = if label == "UTF-16" { "\u{feff}" } else { "" };
            rules::text::encode_as(&(mark.to_owned() + &form(label, text)), Some(label))
        };
        let mut editor = editing(bytes(before), "a");
        assert_eq!(editor.tree().bytes(), bytes(before));
        editor.set_text("Żuk €").unwrap();
        assert_eq!(editor.tree().bytes(), bytes(after), "{label}");
    }
}

#[test]
fn a_plain_tree_becomes_fxml_in_one_step_to_undo() {
    let mut editor = Editor::new(parse(KENNEL));
    editor.select(1);
    let (slot, field) = (
        editor.natural_slot(Kind::TextField),
        Branch::usual(Kind::TextField).unwrap(),
    );
    assert!(editor.insert(slot, &field).unwrap_err().is_plain_rule());
    let keys = editor.selected_keys();
    editor.make_fxml().unwrap();
    assert_eq!(
        (editor.tree().write(), editor.selected_keys()),
        (fxml::export(&parse(KENNEL)).unwrap(), keys)
    );
    editor.undo();
    assert_eq!(editor.tree().write(), KENNEL);
}

#[test]
fn a_drag_takes_anchors_along() {
    let pane = |sides: &str| {
        format!(
            "<?import javafx.scene.layout.*?><AnchorPane xmlns:fx='f'><Pane fx:id='a' {sides}/></AnchorPane>"
        )
    };
    let mut editor = editing(pane("AnchorPane.rightAnchor='10' layoutY='1'"), "a");
    editor.shift([4, 5]).unwrap();
    assert_eq!(
        editor.tree().write(),
        pane("AnchorPane.rightAnchor='6.0' layoutY='6.0'")
    );
}

#[test]
fn check_warns_of_a_repeated_id_and_a_missing_import() {
    let check = |source: &str| {
        Vec::from_iter(
            tree::check("a".as_ref(), source.as_bytes())
                .iter()
                .map(ToString::to_string),
        )
    };
    assert_eq!(check(FORM), [""; 0]);
    let faulty = FORM
        .replace("'note'", "'title'")
        .replace("layout.*", "layout.VBox");
    let expected = [
        "a:13:2: warning: missing import of GridPane: add <?import javafx.scene.layout.GridPane?>",
        "a:16:4: warning: the fx:id \"title\" is repeated: a controller gets only the last such node",
    ];
    assert_eq!(check(&faulty), expected);
}

/// Each file that the edits make must read back as the tree that made it, and undo must restore all.
fn assert_random_edits_are_sound(bytes: &[u8], seed: u64) {
    let font = fs::read(in_checkout("assets/fonts/Inter-Regular.ttf")).unwrap();
    let [regular, bold] = [(); 2].map(|()| FontFile::new(&font).unwrap());
    let fonts = Fonts {
        regular,
        bold,
        size: 13.0,
    };
    let (mut editor, mut random) = (Editor::new(whole(bytes)), seeded(seed));
    assert_eq!(editor.tree().bytes(), bytes);
    let missing = |tree: &Tree| {
        warnings(tree.fxml().unwrap())
            .iter()
            .filter(|it| matches!(it.cause, Warning::MissingImport(..)))
            .count()
    };
    let lacked = missing(editor.tree());
    for _ in 0..40 {
        let (count, random) = (editor.tree().nodes().len(), &mut random);
        editor.select_all(Vec::from_iter(
            (0..random.random_range(1..3)).map(|_| random.random_range(0..count)),
        ));
        let (slot, tops) = (random_slot(editor.tree(), random), editor.selected_tops());
        let spot = *[
            Spot::Any,
            Spot::Any,
            Spot::Side("top"),
            Spot::Cell([1, 2]),
            Spot::Point([5, 6]),
        ]
        .choose(random)
        .unwrap();
        let property = Vec::from_iter(editor.tree().properties(editor.cursor()))
            .choose(random)
            .copied();
        let kind = *Kind::ALL[..Kind::ALL.len() - 2].choose(random).unwrap();
        let _ = match random.random_range(0..11) {
            0 => editor.insert_at(slot, spot, &Branch::usual(kind).unwrap()),
            1 => editor.relocate(slot, spot),
            2 => editor.remove(&tops).map(drop),
            3 => editor.duplicate(),
            4 => editor.wrap(Kind::HBox),
            5 => editor.unwrap_box(),
            6 => editor.nudge(
                *[Nudge::Earlier, Nudge::Later, Nudge::Inward, Nudge::Outward]
                    .choose(random)
                    .unwrap(),
            ),
            7 => editor.set_text(&String::from_iter(
                AWKWARD
                    .sample(random, 2)
                    .map(|it| it.trim_matches(['$', '%'])),
            )),
            8 => editor
                .tree()
                .branch(&tops)
                .and_then(|it| editor.insert(slot, &Branch::from_text(&it.to_text()).unwrap())),
            9 => editor.shift([3, -4]),
            _ => property.map_or(Ok(()), |it| {
                editor.assign(&typed(it.name, &random_value(it, random)))
            }),
        };
        let read = whole(editor.tree().bytes());
        assert!(
            read.nodes() == editor.tree().nodes() && missing(&read) <= lacked,
            "{seed}: {}",
            read.write()
        );
        let layout = Layout::new(&read, &fonts);
        assert_eq!(
            layout
                .arrange(layout.preferred_size(), 0, &fonts)
                .nodes
                .len(),
            read.nodes().len()
        );
    }
    while editor.can_undo() {
        editor.undo();
    }
    assert_eq!(editor.tree().bytes(), bytes);
}

#[test]
fn random_edits_leave_a_sound_file() {
    for seed in 0..30 {
        assert_random_edits_are_sound(FORM.as_bytes(), seed);
        assert_random_edits_are_sound(&random_document(seed, 30).bytes(), seed);
    }
}

#[test]
fn a_damaged_file_is_refused_or_kept_whole() {
    let mut random = seeded(1);
    for _ in 0..3000 {
        let bytes = damaged(FORM, &mut random);
        match tree::read("a".as_ref(), &bytes) {
            Ok(opened) => assert_eq!(opened.content.bytes(), bytes),
            Err(problems) => assert!(!problems.is_empty()),
        }
    }
}

#[test]
#[ignore = "needs ../shared/tree and ../shared/fxml"]
fn shared_files_are_kept_whole_and_bear_any_edit() {
    let paths = fxml_files(&SHARED_FXML);
    assert!(paths.len() >= 35);
    for (seed, path) in (0..).zip(paths) {
        assert_random_edits_are_sound(&fs::read(path).unwrap(), seed);
    }
}

#[test]
fn the_listing_marks_the_lines_that_have_changed() {
    let mut editor = editing(FORM, "note");
    let saved = editor.tree().clone();
    editor.assign(&typed("font", "9")).unwrap();
    let listing = rules::tree::listing::Listing::of_tree(editor.tree(), &saved);
    let changed = listing.lines.iter().filter(|line| line.is_changed);
    let changed =
        Vec::from_iter(changed.map(|line| (listing.text[line.bytes.clone()].trim(), line.node)));
    let label = "<Label fx:id='note'>Bare words<font>";
    assert_eq!(changed[0], ("<?import javafx.scene.text.Font?>", None));
    assert_eq!(
        changed[1..],
        [(label, Some(7)), ("<Font size=\"9.0\" />", Some(7))]
    );
}

#[test]
fn an_edit_that_javafx_could_not_load_is_refused() {
    let form = "<VBox xmlns:fx='f'><Button fx:id='go' defaultButton='true'/>\
        <RadioButton><toggleGroup><ToggleGroup fx:id='group'/></toggleGroup></RadioButton></VBox>";
    let mut editor = editing(form, "group");
    assert!(
        editor.nudge(Nudge::Outward).is_err()
            && editor.wrap(Kind::HBox).is_err()
            && editor.duplicate().is_err()
    );
    let mut editor = editing(form, "go");
    assert_eq!(
        editor.set_kind(Kind::Label),
        Err(Refusal::Doubtful("defaultButton".into(), Kind::Label))
    );
    assert_eq!(
        editor.assign(&typed("rowIndex", "1")),
        Err(Refusal::OtherParent("rowIndex".into(), Kind::GridPane))
    );
}
