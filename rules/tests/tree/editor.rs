use rand::RngExt;
use rules::random::seeded;
use rules::tree::{Branch, Editor, Kind, MAX_DEPTH, Nudge, ROOT, Refusal, Slot};

use crate::*;

// Nodes of `KENNEL`.
const VBOX: usize = 1;
const HBOX: usize = 2;
const BARK: usize = 3;
const LABEL: usize = 6;

fn kennel_at(cursor: usize) -> Editor {
    let mut editor = Editor::new(parse(KENNEL));
    editor.select(cursor);
    editor
}

fn slot(parent: usize, index: usize) -> Slot {
    Slot { parent, index }
}

fn relocate(editor: &mut Editor, node: usize, slot: Slot) -> Result<(), Refusal> {
    let cursor = editor.cursor();
    editor.select(node);
    editor
        .relocate(slot, rules::tree::Spot::Any)
        .inspect_err(|_| editor.select(cursor))
}

fn button() -> Branch {
    Branch::new(Kind::Button, "Sit").unwrap()
}

/// The nodes below the VBox, with a dot for each level and a star at the cursor.
fn sketch(editor: &Editor) -> String {
    let nodes = editor.tree().nodes().iter().enumerate().skip(2);
    let names = nodes.map(|(index, node)| {
        let name = if node.text.is_empty() {
            node.kind.name()
        } else {
            &node.text
        };
        let star = if index == editor.cursor() { "*" } else { "" };
        format!("{}{name}{star}", ".".repeat(node.depth - 2))
    });
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn inserting_shifts_later_children() {
    let mut editor = kennel_at(ROOT);
    editor.insert(slot(HBOX, 1), &button()).unwrap();
    assert_eq!(
        sketch(&editor),
        "HBox .Bark .Sit* .Roll over Name? Good dog"
    );
    assert_eq!(editor.tree().position(editor.cursor()), "0-0-0-1");
}

#[test]
fn removing_leaves_the_cursor_on_the_nearest_node() {
    let mut editor = kennel_at(BARK);
    editor.remove(&[HBOX]).unwrap();
    assert_eq!(sketch(&editor), "Name?* Good dog");
    let mut editor = kennel_at(LABEL);
    editor.remove(&[BARK]).unwrap();
    assert_eq!(sketch(&editor), "HBox .Roll over Name? Good dog*");
    editor.remove(&[editor.cursor()]).unwrap();
    assert_eq!(sketch(&editor), "HBox .Roll over Name?*");
}

#[test]
fn moving_reorders_and_reparents() {
    let mut editor = kennel_at(ROOT);
    relocate(&mut editor, HBOX, slot(VBOX, 2)).unwrap();
    assert_eq!(sketch(&editor), "Name? HBox* .Bark .Roll over Good dog");
    let target = slot(editor.cursor(), 0);
    relocate(&mut editor, LABEL, target).unwrap();
    assert_eq!(sketch(&editor), "Name? HBox .Good dog* .Bark .Roll over");
}

#[test]
fn nudging_moves_a_step_each_way() {
    let mut editor = kennel_at(BARK);
    for (nudge, expected) in [
        (Nudge::Earlier, "HBox .Bark* .Roll over Name? Good dog"),
        (Nudge::Later, "HBox .Roll over .Bark* Name? Good dog"),
        (Nudge::Outward, "HBox .Roll over Bark* Name? Good dog"),
        (Nudge::Inward, "HBox .Roll over .Bark* Name? Good dog"),
        (Nudge::Earlier, "HBox .Bark* .Roll over Name? Good dog"),
    ] {
        editor.nudge(nudge).unwrap();
        assert_eq!(sketch(&editor), expected);
    }
    assert_eq!(editor.nudge(Nudge::Inward), Err(Refusal::NothingBefore));
}

#[test]
fn a_run_of_typing_is_one_step_to_undo() {
    let mut editor = kennel_at(BARK);
    editor.set_text("Woof").unwrap();
    for text in ["Woo", "Woof", "Woof!", "Woof!!"] {
        editor.type_in(&Assignment::Text(text.into())).unwrap();
    }
    assert_eq!(
        editor.type_in(&Assignment::Text("\n".into())),
        Err(Refusal::LineBreak)
    );
    editor.end_typing();
    editor.type_in(&Assignment::Text("Grr".into())).unwrap();
    for text in ["Woof!!", "Woof", "Bark"] {
        editor.undo();
        assert_eq!(&*editor.current().text, text);
    }
}

#[test]
fn duplicating_wrapping_and_unwrapping() {
    let mut editor = kennel_at(HBOX);
    editor.duplicate().unwrap();
    editor.wrap(Kind::VBox).unwrap();
    let wrapped = "HBox .Bark .Roll over VBox* .HBox ..Bark ..Roll over Name? Good dog";
    assert_eq!(sketch(&editor), wrapped);
    editor.unwrap_box().unwrap();
    editor.unwrap_box().unwrap();
    assert_eq!(
        sketch(&editor),
        "HBox .Bark .Roll over Bark* Roll over Name? Good dog"
    );
}

#[test]
fn each_broken_rule_is_refused_with_its_reason() {
    type Edit = fn(&mut Editor) -> Result<(), Refusal>;
    let edits: [(usize, Edit, Refusal); 12] = [
        (
            ROOT,
            |e| e.insert(slot(ROOT, 0), &button()),
            Refusal::SecondChildOfRoot,
        ),
        (
            ROOT,
            |e| e.insert(slot(BARK, 0), &button()),
            Refusal::ChildOfControl(Kind::Button),
        ),
        (
            ROOT,
            |e| e.insert(slot(HBOX, 3), &button()),
            Refusal::Hole { next: 3 },
        ),
        (
            ROOT,
            |e| relocate(e, VBOX, slot(HBOX, 0)),
            Refusal::IntoItself,
        ),
        (ROOT, |e| e.remove(&[ROOT]).map(drop), Refusal::RootStays),
        (ROOT, |e| e.wrap(Kind::HBox), Refusal::RootStays),
        (ROOT, Editor::go_to_parent, Refusal::AboveRoot),
        (VBOX, Editor::duplicate, Refusal::SecondChildOfRoot),
        (VBOX, Editor::unwrap_box, Refusal::SecondChildOfRoot),
        (
            HBOX,
            |e| e.set_text(""),
            Refusal::TextOnContainer(Kind::HBox),
        ),
        (
            HBOX,
            |e| e.set_kind(Kind::Label),
            Refusal::ChildOfControl(Kind::Label),
        ),
        (BARK, |e| e.set_text("two\nlines"), Refusal::LineBreak),
    ];
    for (cursor, edit, reason) in edits {
        let mut editor = kennel_at(cursor);
        assert_eq!(edit(&mut editor), Err(reason));
        assert_eq!(written(editor.tree()), KENNEL);
        assert!(editor.is_saved() && editor.cursor() == cursor);
    }
}

#[test]
fn a_full_box_takes_no_more_but_can_be_reordered() {
    let mut editor = kennel_at(BARK);
    (0..8).for_each(|_| editor.duplicate().unwrap());
    assert_eq!(editor.duplicate(), Err(Refusal::Full(Kind::HBox)));
    relocate(&mut editor, BARK, slot(HBOX, 10)).unwrap();
    assert_eq!(editor.tree().position(editor.cursor()), "0-0-0-9");
}

#[test]
fn no_edit_passes_the_depth_limit() {
    let mut editor = Editor::new(deepest_tree());
    assert_eq!(
        editor.insert(slot(MAX_DEPTH - 1, 0), &button()),
        Err(Refusal::TooDeep)
    );
    editor.select(1);
    assert_eq!(editor.wrap(Kind::HBox), Err(Refusal::TooDeep));
}

#[test]
fn an_edit_that_changes_nothing_leaves_nothing_to_undo() {
    let mut editor = kennel_at(BARK);
    editor.set_text("Bark").unwrap();
    relocate(&mut editor, BARK, slot(HBOX, 1)).unwrap();
    assert!(editor.is_saved() && !editor.can_undo());
}

#[test]
fn search_finds_types_and_texts_in_any_case() {
    let tree = parse(KENNEL);
    assert_eq!(tree.search("BUTTON"), [3, 4]);
    assert_eq!(tree.search("good D"), [LABEL]);
    assert_eq!(tree.search(""), [0; 0]);
}

#[test]
fn random_edits_keep_the_rules_and_undo_and_redo_exactly() {
    for seed in 0..30 {
        let mut random = seeded(seed);
        let mut editor = Editor::new(random_tree(seed, 40, &AWKWARD));
        let mut states = vec![editor.tree().clone()];
        for _ in 0..200 {
            let node = random.random_range(0..editor.tree().nodes().len());
            let slot = random_slot(editor.tree(), &mut random);
            let branch = random_branch(&AWKWARD, &mut random);
            let revision = editor.revision();
            editor.select(node);
            let outcome = match random.random_range(0..10) {
                0 => editor.remove(&[node]).map(drop),
                1 => relocate(&mut editor, node, slot),
                2 => editor.duplicate(),
                3 => editor.wrap(branch.top().kind),
                4 => editor.unwrap_box(),
                5 => editor.set_text(&branch.top().text),
                6 => editor.set_kind(branch.top().kind),
                _ => editor.insert(slot, &branch),
            };
            assert!(editor.cursor() < editor.tree().nodes().len());
            if editor.revision() == revision {
                assert_eq!(Some(editor.tree()), states.last());
            } else {
                assert_eq!(outcome, Ok(()));
                assert_eq!(&parse(&written(editor.tree())), editor.tree());
                states.push(editor.tree().clone());
            }
        }
        for state in states.iter().rev().skip(1) {
            editor.undo();
            assert_eq!(editor.tree(), state, "seed {seed}");
        }
        assert!(editor.is_saved() && !editor.can_undo());
        for state in &states[1..] {
            editor.redo();
            assert_eq!(editor.tree(), state, "seed {seed}");
        }
    }
}
