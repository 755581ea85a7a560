//! The tree's text format, and scripts for its shell.

#![no_main]

use std::path::Path;

use pentacade_fuzz::assert_all_sound;
use rules::files::FileError;
use rules::problem::Problem;
use rules::text;
use rules::tree::shell::{Files, Shell};
use rules::tree::{Branch, text_file};

/// What follows this is a script for the shell, which starts from the tree before it.
const SCRIPT: &str = "script:\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = text::decode(bytes);
    let (source, script) = whole.split_once(SCRIPT).unwrap_or((&whole, ""));
    let tree = match text_file::parse(source) {
        Ok(tree) => tree,
        Err(problems) => return assert_all_sound(&problems, source),
    };
    assert_eq!(
        text_file::parse(&text_file::write(&tree)).as_ref(),
        Ok(&tree)
    );
    if let Some(copied) = Branch::from_text(source).map(|branch| branch.to_text()) {
        assert_eq!(
            Branch::from_text(&copied).map(|branch| branch.to_text()),
            Some(copied)
        );
    }
    if !script.is_empty() {
        run(source, script);
    }
});

/// Every path leads to this one file.
struct OneFile(String);

impl Files for OneFile {
    fn exists(&self, _: &Path) -> bool {
        true
    }

    fn is_file(&self, _: &Path) -> bool {
        true
    }

    fn same_file(&self, _: &Path, _: &Path) -> bool {
        true
    }

    fn read(&self, _: &Path, _: u64) -> Result<Vec<u8>, Problem<FileError>> {
        Ok(self.0.clone().into_bytes())
    }

    fn save(&mut self, _: &Path, text: &str) -> Result<(), Problem<FileError>> {
        text.clone_into(&mut self.0);
        Ok(())
    }
}

fn run(source: &str, script: &str) {
    let quits = |line: &str| {
        text::decode(line.as_bytes())
            .trim()
            .eq_ignore_ascii_case("q")
    };
    let lines = script.split_inclusive('\n');
    let script: String = lines.filter(|line| !quits(line)).collect();
    let mut file = OneFile(source.to_owned());
    let on_terminal = script.len().is_multiple_of(2);
    let (mut input, mut output, mut warnings) = (script.as_bytes(), Vec::new(), Vec::new());
    let mut shell = Shell::new(
        &mut file,
        &mut input,
        &mut output,
        &mut warnings,
        on_terminal,
    );
    // A title above the tree may hold a zero byte, and the shell then starts from a new tree.
    let _ = shell.start_from("tree".as_ref());
    shell.run().unwrap();

    assert!(input.is_empty(), "the shell stopped early");
    let output = String::from_utf8(output).unwrap();
    assert!(!output.contains(|character: char| character.is_control() && character != '\n'));
}
