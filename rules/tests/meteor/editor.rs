//! Editing a campaign: saving, merging with outside edits, and undo.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rules::meteor::{CampaignEditor, Edit, Level, LevelError, Source, Sources};
use rules::problem::Problem;

use crate::SAMPLE;

fn commented() -> String {
    format!("// Ours.\n{SAMPLE}")
}

/// An editor, and the files that it edits.
struct Folder {
    editor: CampaignEditor,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Folder {
    fn new() -> Self {
        let later = (SAMPLE.replace("first: 1", "first: 4")).replace("last: 3", "last: 5");
        let files = BTreeMap::from([("b.ron".into(), later.into())]);
        let editor = CampaignEditor::default();
        let mut folder = Self { editor, files };
        folder.write(commented());
        folder
    }

    fn refresh(&mut self) {
        let paths = self.files.keys().cloned().collect();
        let sources = Sources::new(None, paths, |path| Ok(self.files[path].clone()));
        self.editor.adopt(sources.unwrap());
    }

    /// Writes `a.ron` as another program would.
    fn write(&mut self, bytes: impl Into<Vec<u8>>) {
        self.files.insert("a.ron".into(), bytes.into());
        self.refresh();
    }

    fn a(&self) -> Source {
        self.editor.file("a.ron").unwrap().clone()
    }

    fn apply(&mut self, edit: Edit) -> Result<Option<String>, Problem<LevelError>> {
        let applied = self.editor.apply(edit, |name, bytes| {
            match bytes {
                Some(bytes) => self.files.insert(name.into(), bytes.into()),
                None => self.files.remove(Path::new(name)),
            };
            Ok(())
        });
        self.refresh();
        applied
    }

    fn spans(&self) -> Vec<(u32, u32)> {
        Vec::from_iter(
            self.editor
                .ranges()
                .iter()
                .map(|range| (range.first, range.last)),
        )
    }
}

fn change(base: &Source, overwrites: bool, change: impl FnOnce(&mut Level)) -> Edit {
    let mut edited = base.level().unwrap().clone();
    change(&mut edited);
    Edit::Text {
        text: edited.rewrite(&base.text).unwrap(),
        base: Box::new(base.clone()),
        overwrites,
    }
}

fn set_count(base: &Source, count: u32) -> Edit {
    change(base, false, |level| level.meteors.count = count)
}

#[test]
fn an_edit_merges_with_one_made_outside_and_leaves_a_broken_file_alone() {
    let mut folder = Folder::new();
    folder.apply(set_count(&folder.a(), 5)).unwrap();
    let base = folder.a();
    assert_eq!(base.text, commented().replace("count: 4", "count: 5"));

    let outside = base.text.replace("2.0)", "5.0 /* mine */)");
    folder.write(&*outside);
    folder.apply(set_count(&base, 9)).unwrap();
    assert_eq!(folder.a().text, outside.replace("count: 5", "count: 9"));

    folder.write("(version: 1, oops");
    assert!(folder.apply(set_count(&base, 7)).is_err());
    assert_eq!(folder.apply(Edit::Undo), Ok(None));
    assert_eq!(folder.a().text, "(version: 1, oops");
    assert!(folder.editor.sources().load().is_err() && folder.a().level().is_none());
}

#[test]
fn a_field_that_was_changed_outside_too_is_overwritten_only_on_request() {
    let mut folder = Folder::new();
    let (base, outside) = (folder.a(), commented().replace("count: 4", "count: 6"));
    folder.write(&*outside);
    let refusal = folder.apply(set_count(&base, 9)).unwrap_err().to_string();
    assert!(refusal.starts_with("a.ron: another program has set `meteors.count` to 6"));
    assert_eq!(folder.apply(set_count(&base, 6)), Ok(Some("a.ron".into())));
    assert_eq!(folder.a().text, outside);

    let insist = || change(&base, true, |level| level.meteors.count = 9);
    folder.apply(insist()).unwrap();
    assert_eq!(folder.a().text, commented().replace("count: 4", "count: 9"));
    folder.apply(Edit::Undo).unwrap();
    assert_eq!(folder.a().text, outside);

    folder.files.remove(Path::new("a.ron"));
    folder.refresh();
    let refusal = folder.apply(set_count(&base, 9)).unwrap_err();
    assert_eq!(refusal.cause, LevelError::DeletedOutside);
    folder.apply(insist()).unwrap();
    assert_eq!(folder.a().text, commented().replace("count: 4", "count: 9"));
}

#[test]
fn an_edit_keeps_the_files_encoding_and_line_endings() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replacen('\n', "\r\n", 2).into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.chars().map(|latin| latin as u8).collect(),
        |text| {
            let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        },
    ];
    let before = format!("// Déjà vu, très facile.\n{SAMPLE}");
    let after = (before.replace("count: 4", "count: 9")).replace("\n)", "\n    points: 7,\n)");
    for encode in encodings {
        let mut folder = Folder::new();
        folder.write(encode(&before));
        let edit = |level: &mut Level| (level.meteors.count, level.points) = (9, 7);
        folder.apply(change(&folder.a(), false, edit)).unwrap();
        assert_eq!(folder.a().bytes, encode(&after));

        let rename = |level: &mut Level| level.name = "星".into();
        folder.apply(change(&folder.a(), false, rename)).unwrap();
        assert_eq!(
            folder.a().text,
            after.replace("\n)", "\n    name: \"星\",\n)")
        );
    }
}

#[test]
fn new_ranges_fill_gaps_first_and_every_step_undoes() {
    let mut folder = Folder::new();
    let copy = folder.apply(Edit::Duplicate("a.ron".into())).unwrap();
    assert!(folder.files[Path::new(&copy.unwrap())].starts_with(b"// Ours."));
    folder.apply(Edit::Delete("b.ron".into())).unwrap();
    assert!(folder.editor.sources().load().is_err());
    folder.apply(Edit::Add).unwrap();
    folder.apply(Edit::Add).unwrap();

    let steps = [
        vec![(1, 3), (4, 5)],
        vec![(1, 3), (4, 5), (6, 8)],
        vec![(1, 3), (6, 8)],
        vec![(1, 3), (4, 5), (6, 8)],
        vec![(1, 3), (4, 5), (6, 8), (9, 9)],
    ];
    for step in steps[..4].iter().rev() {
        folder.apply(Edit::Undo).unwrap().unwrap();
        assert_eq!(&folder.spans(), step);
    }
    for step in &steps[1..] {
        folder.apply(Edit::Redo).unwrap().unwrap();
        assert_eq!(&folder.spans(), step);
    }
}

#[test]
fn a_save_that_fails_leaves_the_history_as_it_was() {
    let mut folder = Folder::new();
    folder.apply(Edit::Add).unwrap();
    for edit in [Edit::Undo, Edit::Add] {
        let fail = |_: &str, _: Option<&[u8]>| Err(Problem::new(LevelError::LastFile));
        assert!(folder.editor.apply(edit, fail).is_err());
        folder.refresh();
    }
    folder.apply(Edit::Undo).unwrap();
    assert_eq!(folder.spans(), [(1, 3), (4, 5)]);
    assert!(!folder.editor.can_undo());
}

#[test]
fn the_last_file_stays() {
    let mut folder = Folder::new();
    folder.apply(Edit::Delete("b.ron".into())).unwrap();
    assert!(folder.apply(Edit::Delete("a.ron".into())).is_err());
    assert_eq!(folder.spans(), [(1, 3)]);
}

#[test]
fn an_unreadable_file_is_not_also_a_gap() {
    let mut folder = Folder::new();
    folder.write(SAMPLE.replace("last: 3", "last: 2"));
    assert_eq!(folder.editor.faults().len(), 1);
    folder.write(SAMPLE.replace("last: 3", "last = 3"));
    assert_eq!(folder.editor.faults().len(), 0);
}
