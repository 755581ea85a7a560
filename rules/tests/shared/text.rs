use proptest::prelude::*;
use rules::problem::Problem;
use rules::text;

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn every_encoding_and_line_ending_decodes_alike(lines in prop::collection::vec("[a-z]{2}[a-zéü ]{0,8}€?", 1..5), ending in "\n|\r\n|\r") {
        let (clean, saved) = (lines.join("\n"), lines.join(&ending));
        let marked = format!("\u{feff}{saved}");
        let mut forms = vec![saved.clone().into_bytes(), marked.clone().into_bytes(), encoding_rs::WINDOWS_1252.encode(&saved).0.into_owned()];
        for text in [&saved, &marked] {
            forms.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            forms.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for bytes in forms {
            prop_assert_eq!(&text::decode(&bytes), &clean);
        }
    }

    #[test]
    fn any_bytes_decode_and_print_safely(bytes in any::<Vec<u8>>(), offset in 0..300_usize) {
        let source = text::decode(&bytes);
        prop_assert!(!source.contains('\r'));
        let message = Problem::at_offset(&source, offset, &source).in_file(&source).to_string();
        prop_assert!(!message.contains(char::is_control));
    }
}

#[test]
fn a_problem_names_file_line_and_column_in_characters() {
    let problem = Problem::at_offset("ab\nééx", 7, "bad");
    assert_eq!(problem.to_string(), "line 2, column 3: bad");
    assert_eq!(problem.in_file("a.txt").to_string(), "a.txt:2:3: bad");
}

#[test]
fn csv_fields_stay_text() {
    assert_eq!(
        text::csv_line(["=1+1", "@x", "a,b", "say \"hi\"", "7"]),
        "'=1+1,'@x,\"a,b\",\"say \"\"hi\"\"\",7"
    );
}

#[test]
fn figures_read_well() {
    assert_eq!(
        [0, 999, 35_000, 1_234_567].map(text::thousands),
        ["0", "999", "35,000", "1,234,567"]
    );
    assert_eq!([7, 247, 3847].map(text::clock), ["0:07", "4:07", "1:04:07"]);
}

#[test]
fn causes_become_sentences_and_titles_become_file_names() {
    assert_eq!(
        ["no exit", "a.txt:2: no exit", "é", ""].map(text::sentence),
        ["No exit.", "a.txt:2: no exit", "é.", "."]
    );
    assert_eq!(
        ["../Old Barn!", "?*"].map(|title| rules::files::stem_for(title, "maze")),
        ["old-barn", "maze"]
    );
}

#[test]
fn no_title_becomes_a_name_that_windows_keeps_for_a_device() {
    let titles = [
        "CON", "nul.", " Aux ", "prn", "COM1", "lpt²", "com10", "Con man",
    ];
    assert_eq!(
        titles.map(|title| rules::files::stem_for(title, "maze")),
        [
            "con-maze",
            "nul-maze",
            "aux-maze",
            "prn-maze",
            "com1-maze",
            "lpt²-maze",
            "com10",
            "con-man"
        ]
    );
}
