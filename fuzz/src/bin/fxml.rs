//! FXML, with the limits and the encodings of the XML under it.

#![no_main]

use pentacade_fuzz::{assert_all_sound, assert_placed};
use rules::document::{Content, Fidelity};
use rules::text;
use rules::tree::{self, fxml, text_file};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = text::decode(bytes);
    if let Ok(whole) = tree::read("layout".as_ref(), bytes)
        && whole.content.fxml().is_some()
        && whole.fidelity == Fidelity::Own
    {
        assert_eq!(whole.content.bytes(), bytes);
    }
    let opened = match tree::read_plain("layout".as_ref(), bytes) {
        Ok(opened) if source.trim_start().starts_with('<') => opened,
        Ok(_) => return,
        Err(problems) => return assert_all_sound(&problems, &source),
    };
    for loss in &opened.notes {
        assert_placed(loss, &source);
    }

    let tree = opened.content;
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
