//! FXML, with the limits and the encodings of the XML under it.

#![no_main]

use pentacade_fuzz::{assert_all_sound, assert_placed};
use rules::text;
use rules::tree::{self, Format, fxml, text_file};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A file that is not UTF-8 may name its own encoding, and so have other columns.
    let source = str::from_utf8(bytes).map(|_| text::decode(bytes));
    let opened = match (tree::read("layout".as_ref(), bytes), &source) {
        (Ok(opened), _) if opened.format == Format::Fxml => opened,
        (Err(problems), Ok(source)) => return assert_all_sound(&problems, source),
        _ => return,
    };
    if let Ok(source) = &source {
        opened
            .losses
            .iter()
            .for_each(|loss| assert_placed(loss, source));
    }

    let tree = opened.tree;
    assert_eq!(
        text_file::parse(&text_file::write(&tree)).as_ref(),
        Ok(&tree)
    );
    let exported = fxml::export(&tree).unwrap();
    assert_eq!(
        fxml::import(&exported),
        Ok((tree, Vec::new())),
        "{exported}"
    );
});
