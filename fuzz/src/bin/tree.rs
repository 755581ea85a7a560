//! The tree's text format, and scripts for its shell.

#![no_main]

use pentacade_fuzz::assert_all_sound;
use rules::text;
use rules::tree::shell::Shell;
use rules::tree::{Format, Opened, Tree, text_file};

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
    if let Some(branch) = text_file::parse_branch(source) {
        assert_eq!(
            text_file::parse_branch(&text_file::write_branch(&branch)),
            Some(branch)
        );
    }
    if !script.is_empty() {
        run(tree, script);
    }
});

fn run(tree: Tree, script: &str) {
    // These keys would read or write whatever file the next line names.
    let touches_files = |line: &str| {
        let key = text::decode(line.as_bytes());
        ["L", "S", "X", "Q"].contains(&key.trim().to_ascii_uppercase().as_str())
    };
    let lines = script.split_inclusive('\n');
    let script: String = lines.filter(|line| !touches_files(line)).collect();
    let on_terminal = script.len().is_multiple_of(2);
    let (mut input, mut output, mut warnings) = (script.as_bytes(), Vec::new(), Vec::new());
    let mut shell = Shell::new(&mut input, &mut output, &mut warnings, on_terminal);
    let opened = Opened {
        tree,
        format: Format::Text,
        losses: Vec::new(),
    };
    shell.start_from("tree".as_ref(), opened).unwrap();
    shell.run().unwrap();

    assert!(input.is_empty(), "the shell stopped early");
    let output = String::from_utf8(output).unwrap();
    assert!(!output.contains(|character: char| character.is_control() && character != '\n'));
}
