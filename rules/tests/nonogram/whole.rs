//! A file was read whole only if writing it back loses nothing.

use std::path::Path;

use rules::nonogram::{Credits, Format, Puzzle, parse, read};
use rules::random::seeded;

use crate::grammar::case;
use crate::{picture, random_picture};

fn is_whole(format: Format, text: &str) -> bool {
    let name = Path::new("puzzle").with_extension(format.extension());
    read(&name, text.as_bytes()).expect(text).is_whole
}

#[test]
fn what_we_write_is_read_whole() {
    let mut random = seeded(12);
    for _ in 0..200 {
        let credits = Credits {
            author: "A & B".into(),
            license: "CC0".into(),
            ..Credits::titled("Kite")
        };
        let puzzle = Puzzle::from_picture(random_picture(&mut random, 6), credits);
        for format in Format::ALL {
            let text = format.write(&puzzle).unwrap();
            assert!(is_whole(format, &text), "{text}");
        }
    }
    for name in [
        "latin2.xml",
        "title-line.txt",
        "sep-line.txt",
        "goal-below.non",
    ] {
        assert!(case(name).unwrap().is_whole, "{name}");
    }
}

#[test]
fn anything_that_a_writer_has_no_place_for_is_noticed() {
    use Format::*;
    let long_title = "Kite ".repeat(80);
    for (format, old, new) in [
        (Webpbn, "</puzzleset>", "<puzzle/></puzzleset>"),
        (Webpbn, "<puzzleset>", "<puzzleset><title>Toys</title>"),
        (Webpbn, "<puzzleset>", "<!-- mine --><puzzleset>"),
        (Webpbn, "<line>", "<line><?note a?>"),
        (Webpbn, "</title>", "</title><note>Fly it</note>"),
        (Webpbn, "</title>", "</title>stray words"),
        (Webpbn, "</solution>", "</solution><solution type='saved'/>"),
        (Webpbn, "type=\"grid\"", "id='7'"),
        (Webpbn, "000000", "0000FF"),
        (Webpbn, "|X.|", "|.X|"),
        (Webpbn, "Kite", &long_title),
        (Non, "width", "catalogue 7\nwidth"),
        (Non, "width", "# mine\nwidth"),
        (Non, "width", "title Hawk\nwidth"),
        (Non, "width", "color a #0000ff\nwidth"),
        (Non, "title", "My toys\ntitle"),
        (Non, "1011", "0111"),
        (Olsak, "#d", "drawn in May\n#d"),
        (Olsak, "#000000", "#0000FF"),
        (Olsak, ": rows", ": rows, checked twice"),
        (
            Olsak,
            ": columns\n2g\n1g\n",
            ": columns\n2g\n1g\n:\nnotes\n",
        ),
        (Cwd, "2\n2\n", "Kite\n2\n2\n"),
        (Pattern, "2x2", "# Kite\n2x2"),
        (Pattern, "2x2", "https://example.org/pattern.html#2x2"),
        (Txt, "2 2\n10\n11", "2x2:2/1/1/2"),
    ] {
        let text = format
            .write(&Puzzle::from_picture(
                picture("#. ##"),
                Credits::titled("Kite"),
            ))
            .unwrap();
        assert!(!is_whole(format, &text.replacen(old, new, 1)), "{new}");
    }
    let set = case("two-puzzles.xml").unwrap();
    assert!(!set.is_whole && set.notice.unwrap().cause.contains("first of its 2 puzzles"));
}

#[test]
fn our_own_format_keeps_every_word_above_and_among_the_rows() {
    let long = "word ".repeat(80) + "end";
    let source =
        format!("Steps\n# author: Ann\n# author: Bob\n# license: {long}\n10\n// floor\n11\n");
    let puzzle = parse(&source).unwrap();
    let saved = Format::Txt.write(&puzzle).unwrap();
    for words in ["Steps", "Ann", "Bob", &long, "floor"] {
        assert!(saved.contains(words), "{words}");
    }
    assert_eq!(parse(&saved), Ok(puzzle));
}
