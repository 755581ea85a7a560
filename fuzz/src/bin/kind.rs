//! Any file at all: decoding its text, telling its kind, and making names and fields of it.

#![no_main]

use rules::{files, maze, meteor, nonogram, picture, slider, text, tree};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = text::decode(bytes);
    assert!(!source.contains('\r') && !source.starts_with('\u{feff}'));
    assert!(!text::printable(&source).contains(char::is_control));
    let field = text::csv_line([source.as_str(), "1"]);
    assert!(
        !field
            .trim_start_matches(['"', ' '])
            .starts_with(['=', '+', '-', '@'])
            || source.trim_start_matches(' ').starts_with('"')
    );
    let stem = files::stem_for(&source, "file");
    assert!(!stem.is_empty() && stem.len() < 240);
    assert!(!stem.contains(|sign: char| sign.is_ascii() && sign != '-' && !sign.is_alphanumeric()));

    // Saving a text file in Windows' way changes neither its text nor its kind.
    let kinds = [
        meteor::recognises,
        tree::recognises,
        maze::recognises,
        nonogram::recognises,
        slider::recognises,
    ];
    let kind = |bytes| kinds.iter().position(|recognises| recognises(bytes));
    let windows = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    let windows: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(text::decode(&windows), source);
    if text::read(bytes).is_ok() && !picture::recognises(bytes) && !meteor::is_replay(bytes) {
        assert_eq!(kind(&windows), kind(bytes));
    }
});
