use proptest::prelude::*;
use rules::problem::Problem;
use rules::text::{self, EncodingError};

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn every_encoding_and_line_ending_decodes_alike(lines in prop::collection::vec("[a-z]{2}[a-zéü ]{0,8}€?", 1..5), ending in "\n|\r\n|\r") {
        let (clean, saved) = (lines.join("\n"), lines.join(&ending));
        let marked = format!("\u{feff}{saved}");
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(order));
        for bytes in [saved.clone().into_bytes(), marked.clone().into_bytes(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)] {
            prop_assert_eq!(&text::decode(&bytes), &clean);
            prop_assert_eq!(text::read(&bytes), Ok(clean.clone()));
        }
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            prop_assert_eq!(text::read(&utf16(&saved, order)), Err(EncodingError::ZeroBytes));
        }
    }

    #[test]
    fn valid_utf8_stays_utf8_whatever_it_declares(body in "\\PC{0,40}", label in "UTF-16|ISO-8859-2|Shift_JIS|unheard-of") {
        let source = format!("<?xml version='1.0' encoding='{label}'?>{body}");
        prop_assert_eq!(text::read(source.as_bytes()), Ok(source));
    }

    #[test]
    fn any_bytes_decode_and_print_safely(bytes in any::<Vec<u8>>(), offset in 0..300_usize) {
        let source = text::decode(&bytes);
        prop_assert!(!source.contains('\r'));
        let message = Problem::at_offset(&source, offset, &source).in_file(&source).to_string();
        prop_assert!(!message.contains(char::is_control));
    }
}

fn saved_as(label: &str, source: &str) -> Vec<u8> {
    let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
    encoding.encode(source).0.into_owned()
}

#[test]
fn older_encodings_are_told_however_far_into_the_file_they_show() {
    for (label, words) in [
        ("windows-1252", "Café"),
        ("windows-1252", "naïve"),
        ("windows-1252", "£5"),
        ("windows-1252", "Größe ändern, 5 €"),
        ("windows-1252", "5×5"),
        ("windows-1252", "1\u{a0}0\u{a0}1"),
        ("windows-1250", "Příliš žluťoučký kůň"),
        ("windows-1251", "Сохранить файл"),
        ("shift_jis", "ファイルを保存する"),
        ("gbk", "保存文件并退出程序"),
    ] {
        for rows in [0, 50_000] {
            let source = "0110\n".repeat(rows) + words;
            assert!(
                text::read(&saved_as(label, &source)) == Ok(source),
                "{words}"
            );
        }
    }
}

#[test]
fn xml_is_read_as_it_declares_or_refused_by_name() {
    let declaring = |label| format!("<?xml version=\"1.0\" encoding=\"{label}\"?>\n<a>Kočka</a>");
    let source = declaring("ISO-8859-2");
    assert_eq!(text::read(&saved_as("latin2", &source)), Ok(source));
    assert_eq!(
        text::read(&saved_as("latin2", &declaring("cp852"))),
        Err(EncodingError::Unknown("cp852".to_owned()))
    );
    let damaged = text::read(b"\xef\xbb\xbfone\ntw\xff").unwrap_err();
    assert!(damaged.to_string().starts_with("line 2 is not valid UTF-8"));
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
