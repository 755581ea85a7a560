use std::path::Path;

use rules::tree::fxml;
use rules::tree::markup::xml::ImportError;
use rules::tree::{self, MAX_DEPTH, Refusal};
use rules::xml::XmlError;

use crate::*;

/// The tree's text file and the losses, for some XML inside a VBox inside the root.
fn import_in_vbox(content: &str) -> (String, Vec<String>) {
    let (tree, losses) = fxml::import(&format!(
        r#"<AnchorPane xmlns:fx="http://javafx.com/fxml/1"><VBox>{content}</VBox></AnchorPane>"#
    ))
    .unwrap();
    let lines = written(&tree).replace("0 AnchorPane\n0-0 VBox\n", "");
    (
        lines,
        losses.iter().map(|loss| loss.cause.to_string()).collect(),
    )
}

#[test]
fn an_export_reads_as_scene_builder_writes() {
    let tree = parse("0 AnchorPane\n0-0 HBox\n0-0-0 Button $5 & <up>\n0-0-1 TextArea a\tb");
    let expected = r#"<?xml version="1.0" encoding="UTF-8"?>

<?import javafx.scene.control.Button?>
<?import javafx.scene.control.TextArea?>
<?import javafx.scene.layout.AnchorPane?>
<?import javafx.scene.layout.HBox?>

<AnchorPane xmlns="http://javafx.com/javafx" xmlns:fx="http://javafx.com/fxml/1">
   <children>
      <HBox AnchorPane.bottomAnchor="0.0" AnchorPane.leftAnchor="0.0" AnchorPane.rightAnchor="0.0" AnchorPane.topAnchor="0.0">
         <children>
            <Button mnemonicParsing="false" text="\$5 &amp; &lt;up&gt;" />
            <TextArea promptText="a&#9;b" />
         </children>
      </HBox>
   </children>
</AnchorPane>
"#;
    assert_eq!(fxml::export(&tree).unwrap(), expected);
}

#[test]
fn three_round_trips_change_and_lose_nothing() {
    let awkward = open(&in_checkout("tests/javafx/awkward.txt")).content;
    let special = [
        parse("0 AnchorPane\n0-0 Button $5"),
        awkward,
        deepest_tree(),
        Tree::default(),
    ];
    for original in (0..100)
        .map(|seed| random_tree(seed, 80, &AWKWARD))
        .chain(special)
    {
        let mut tree = original.clone();
        for _ in 0..3 {
            let (imported, losses) = fxml::import(&fxml::export(&tree).unwrap()).unwrap();
            assert_eq!(losses, []);
            tree = imported;
        }
        assert_eq!(tree, original);
    }
}

#[test]
fn characters_that_xml_forbids_are_named() {
    let refused = fxml::export(&parse("0 AnchorPane\n0-0 Label a\u{1b}")).unwrap_err();
    let message = "the text of the Label at 0-0 holds U+001B, which FXML cannot store";
    assert_eq!(refused.to_string(), message);
    assert!(fxml::export(&parse("0 AnchorPane\n0-0 Label \u{ffff}")).is_err());
}

#[test]
fn text_is_read_however_it_is_written() {
    for (xml, text) in [
        (r#"<Label text="$$5"/>"#, " $5"),
        (r#"<Label text="\\\x"/>"#, r" \\x"),
        (r#"<Label text="$null"/>"#, ""),
        ("<Label>two\n words</Label>", " two words"),
        ("<Label><text> $5 </text></Label>", " $5"),
        (
            r#"<Label><text><String fx:value="hi"/></text></Label>"#,
            " hi",
        ),
        (r#"<javafx.scene.control.Label text="hi"/>"#, " hi"),
    ] {
        assert_eq!(
            import_in_vbox(xml),
            (format!("0-0-0 Label{text}\n"), vec![])
        );
    }
}

#[test]
fn what_is_not_kept_is_listed_and_the_rest_stays() {
    let cases: [(&str, &str, &[&str]); 10] = [
        (
            r#"<CheckBox text="On"/><Label/>"#,
            "0-0-0 Label\n",
            &[r#"CheckBox "On" is left out"#],
        ),
        (
            r##"<Button fx:id="go" onAction="#go"><font><Font/></font></Button>"##,
            "0-0-0 Button\n",
            &["Button loses fx:id, onAction, font (Font)"],
        ),
        (
            r#"<Label text="a&#13;&#10;b"/>"#,
            "0-0-0 Label a b\n",
            &["the line breaks in Label \"a\r\nb\" become spaces"],
        ),
        (
            r#"<Label text="%hello"/>"#,
            "0-0-0 Label %hello\n",
            &[r#"Label "%hello" has a text that JavaFX would look up; it becomes plain text"#],
        ),
        (
            r#"<Button text="_Go"/>"#,
            "0-0-0 Button _Go\n",
            &[r#"Button "_Go" loses its mnemonic; the underscore will show"#],
        ),
        (
            "<TextArea>typed</TextArea>",
            "0-0-0 TextArea\n",
            &["TextArea loses text"],
        ),
        (
            "<ScrollPane><content><Label/></content></ScrollPane>",
            "0-0-0 Label\n",
            &["ScrollPane is left out; the Label inside it is kept"],
        ),
        (
            "<ToolBar><items><Label/><Button/></items></ToolBar>",
            "0-0-0 HBox\n0-0-0-0 Label\n0-0-0-1 Button\n",
            &["ToolBar is left out; a new HBox holds what it contained"],
        ),
        (
            "<Button><graphic><Label/></graphic></Button>",
            "0-0-0 Button\n0-0-1 Label\n",
            &[
                "Button loses graphic (Label)",
                "the Label moves out of the graphic, to stand beside its control",
            ],
        ),
        (
            "<!-- why --><fx:define><Label/></fx:define><?language js?>",
            "",
            &[
                "the comment is left out",
                "fx:define is left out",
                "the instruction <?language?> is left out",
            ],
        ),
    ];
    for (xml, nodes, losses) in cases {
        let imported = import_in_vbox(xml);
        assert_eq!(imported.0, nodes);
        assert_eq!(imported.1, losses);
    }
}

#[test]
fn nothing_is_dropped_without_a_word() {
    for (xml, loss) in [
        ("<children>words</children>", "VBox loses children"),
        (
            "<children><spacing/></children>",
            "VBox loses children (spacing)",
        ),
        (r#"<children fx:id="all"/>"#, "VBox loses children"),
        (r#"<Label text="a">b</Label>"#, r#"Label "a" loses text"#),
        (
            r#"<Label text="a"><text>b</text></Label>"#,
            r#"Label "a" loses text"#,
        ),
        (
            "<Label><text>a</text><text>b</text></Label>",
            "Label loses text",
        ),
        (
            r#"<Label><text><String fx:id="s" fx:value="a"/></text></Label>"#,
            "String is left out",
        ),
        (
            "<?import my.Button?>",
            "the import of my.Button is left out",
        ),
    ] {
        assert_eq!(import_in_vbox(xml).1, [loss], "{xml}");
    }
    let source = br#"<fx:root type="AnchorPane" xmlns:fx="f"><Button text="OK"/></fx:root>"#;
    let opened = tree::read_plain(Path::new("a"), source).unwrap();
    assert_eq!(written(&opened.content), "0 AnchorPane\n0-0 Button OK\n");
    assert_eq!(opened.fidelity, Fidelity::Partial);
    assert_eq!(
        opened.notes[0].cause,
        tree::Loss::FxRoot("AnchorPane".into())
    );
}

#[test]
fn too_many_children_are_regrouped_in_order() {
    let labels: String = (0..123)
        .map(|number| format!(r#"<Label text="{number}"/>"#))
        .collect();
    let (nodes, losses) = import_in_vbox(&labels);
    let texts = nodes
        .lines()
        .filter_map(|line| line.split(' ').nth(2)?.parse().ok());
    assert!((0..123).eq(texts.map(|number: i32| number)));
    assert_eq!(
        losses,
        ["123 children are more than 10, so inner VBoxes share them"]
    );
}

#[test]
fn losses_carry_their_place() {
    let source = "\n<?xml version=\"1.0\"?>\n<HBox xmlns:fx=\"f\" fx:controller=\"app.Main\">\n  <Slider/> <Pane/>\n</HBox>";
    let opened = tree::read_plain(Path::new("a.fxml"), source.as_bytes()).unwrap();
    assert_eq!(written(&opened.content), "0 AnchorPane\n0-0 HBox\n");
    let losses: Vec<_> = opened.notes.iter().map(ToString::to_string).collect();
    assert_eq!(
        losses,
        [
            "a.fxml:3:1: the controller app.Main is left out",
            "a.fxml:3:1: the root is not an AnchorPane, so it is wrapped in one",
            "a.fxml:4:3: Slider is left out",
            "a.fxml:4:13: Pane is left out",
        ]
    );
}

#[test]
fn a_declared_encoding_is_obeyed() {
    let bytes = b"<?xml version='1.0' encoding='windows-1251'?><Label text='\xcf\xb8\xf1'/>";
    let tree = tree::read_plain(Path::new("a"), bytes).unwrap().content;
    assert_eq!(&*tree.nodes()[1].text, "Пёс");
}

#[test]
#[ignore = "needs ../shared/tree"]
fn shared_files_keep_every_known_control() {
    for path in files_in(&shared("files"), "fxml") {
        let source = fs::read_to_string(&path).unwrap();
        assert!(tree::recognises(source.as_bytes()));
        let opened = open(&path);
        for kind in [Kind::Button, Kind::Label, Kind::TextArea] {
            let kept = opened
                .content
                .nodes()
                .iter()
                .filter(|node| node.kind == kind);
            assert_eq!(kept.count(), source.matches(&format!("<{kind} ")).count());
        }
        let names_controller = |loss: &_| format!("{loss}").contains("the controller");
        assert_eq!(
            opened.notes.iter().any(names_controller),
            source.contains("fx:controller")
        );
    }
}

#[test]
fn a_character_pasted_from_a_web_page_is_named() {
    for (source, column, name) in [
        ("<VBox>\n<Label\u{a0}text=\"a\"/></VBox>", 7, "U+00A0"),
        ("<VBox>\n<Label text=“a”/></VBox>", 13, "'“'"),
    ] {
        let problem = fxml::import(source).unwrap_err();
        assert_eq!((problem.line, problem.column), (Some(2), Some(column)));
        assert!(problem.to_string().ends_with(name), "{problem}");
    }
}

#[test]
fn bad_and_hostile_files_are_refused() {
    let cause = |source: &str| fxml::import(source).unwrap_err().cause;
    let nested =
        |tag: &str, levels| format!("<{tag}>").repeat(levels) + &format!("</{tag}>").repeat(levels);
    assert_eq!(cause(&nested("VBox", MAX_DEPTH)), Refusal::TooDeep.into());
    assert_eq!(cause(&nested("Pane", 100_000)), Refusal::TooDeep.into());
    assert_eq!(
        cause("<!DOCTYPE a [<!ENTITY b 'c'>]><VBox/>"),
        XmlError::Doctype.into()
    );
    assert_eq!(cause("<svg/>"), ImportError::NotFxml("svg".into()));
    let attributes: String = (0..60_000)
        .map(|number| format!(" a{number}='>'"))
        .collect();
    assert_eq!(
        cause(&format!("<VBox{attributes}/>")),
        XmlError::TooManyAttributes.into()
    );

    let namespaces: String = (0..300)
        .map(|number| format!("<Pane xmlns:a{number}='b'>"))
        .collect();
    assert_eq!(cause(&namespaces), XmlError::TooManyAttributes.into());

    let unclosed = fxml::import("<VBox>\n<Label>\n</VBox>").unwrap_err();
    assert_eq!((unclosed.line, unclosed.column), (Some(3), Some(1)));
}
