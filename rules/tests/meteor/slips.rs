//! The slips that people make in level files: each is found where it is, and its advice works.

use std::fs;
use std::ops::Range;

use rand::seq::{IndexedRandom, SliceRandom};
use rules::meteor::{FIELDS, Level, LevelError, Ranks};
use rules::problem::Problem;
use rules::random::seeded;
use rules::ron_syntax::{self, Item, Node, Shape};

use crate::{SAMPLE, in_checkout, mangled};

type Mistake = Problem<LevelError>;

fn first_problem(source: &str) -> Mistake {
    Level::parse(source).expect_err(source).swap_remove(0)
}

fn spliced(source: &str, span: Range<usize>, text: &str) -> String {
    [&source[..span.start], text, &source[span.end..]].concat()
}

/// The bytes under the carets.
fn marked(source: &str, problem: &Mistake) -> Range<usize> {
    let lines = source.split_inclusive('\n').take(problem.line.unwrap() - 1);
    let line_start: usize = lines.map(str::len).sum();
    let before = source[line_start..]
        .chars()
        .take(problem.column.unwrap() - 1);
    let start = line_start + before.map(char::len_utf8).sum::<usize>();
    let text = &problem.excerpt.as_ref().unwrap().marked;
    assert!(source[start..].starts_with(text), "{problem:#}");
    start..start + text.len()
}

/// Does what the problem says: types the line that it shows, or moves the field that it names.
fn followed(source: &str, problem: &Mistake) -> Option<String> {
    let span = marked(source, problem);
    if let Some(text) = &problem.excerpt.as_ref()?.replacement {
        return Some(spliced(source, span, text));
    }
    let LevelError::Misplaced { advice, .. } = &problem.cause else {
        return None;
    };
    let has_comma = source[span.end..].starts_with(',');
    let rest = spliced(source, span.start..span.end + usize::from(has_comma), "");
    let (group, entry) = match advice.split_once(", as ") {
        Some((start, entry)) if start.starts_with("belongs") => (start.split('`').nth(1)?, entry),
        Some((_, entry)) => ("", entry),
        None => ("", advice.split_once("write ")?.1),
    };
    let inside = ron_syntax::parse(&rest).ok()?.find(group)?.span().start + 1;
    Some(spliced(&rest, inside..inside, &format!("{entry}, ")))
}

#[test]
fn the_commonest_slips_name_their_line_and_what_to_type() {
    for (name, line, words) in [
        (
            "missing-bracket",
            6,
            "the bracket after `meteors` is never closed",
        ),
        ("missing-comma", 4, "a comma is missing"),
        ("decimal-comma", 6, "write 2.5"),
        ("hash-comment", 7, "comments start with //"),
        ("single-quotes", 5, "text goes in \"double quotes\""),
        ("equals", 7, "write a colon"),
        ("dotted-field", 7, "write craft: (thrust: 0.2)"),
        ("misplaced-field", 7, "write craft: (thrust: 0.2)"),
    ] {
        let source = fs::read_to_string(in_checkout(&format!("tests/fixtures/cases/{name}.ron")));
        let source = source.unwrap();
        let problem = first_problem(&source);
        assert_eq!(problem.line, Some(line), "{problem:#}");
        assert!(problem.to_string().contains(words), "{problem:#}");
        Level::parse(&followed(&source, &problem).unwrap()).unwrap();
    }
}

#[test]
fn the_excerpt_has_the_line_its_carets_and_the_line_as_it_should_be() {
    let problem = first_problem(&SAMPLE.replace("last: 3,", "last: 3,\n\tname: '星',"));
    let expected = r#"line 5, column 8: text goes in "double quotes"; write "星"
  5 |     name: '星',
    |           ^^^^
try |     name: "星","#;
    assert_eq!(format!("{problem:#}"), expected);
    assert_eq!(problem.to_string(), expected.lines().next().unwrap());

    let problem = first_problem(&SAMPLE.replace("last: 3", "last = 3"));
    assert!(format!("{problem:#}").ends_with("\ntry |     last: 3,"));

    let problem = first_problem(&SAMPLE.replace('\n', "").replace("30", "30px"));
    let rows = problem.excerpt.unwrap().rows(1, 40).into_iter();
    let rows: Vec<_> = rows
        .map(|row| row.before + &row.marked + &row.after)
        .collect();
    let expected = [
        "  1 | …er_level: 1, min_size: 30px, max…",
        "    |                         ^^^^",
        "try | …er_level: 1, min_size: 30, max_m…",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn each_neighbouring_slip_is_mended_as_it_was_meant() {
    for (typed, meant, words) in [
        (
            "name: Outer Drift,",
            r#"name: "Outer Drift","#,
            "double quotes",
        ),
        (
            "name: Part One: Go, go,",
            r#"name: "Part One: Go, go","#,
            "double quotes",
        ),
        (
            "name: Kepler's #2,",
            r#"name: "Kepler's #2","#,
            "double quotes",
        ),
        ("name: 'Kepler's',", r#"name: "Kepler's","#, "double quotes"),
        ("name: „Drift“,", r#"name: "Drift","#, "double quotes"),
        ("name: \"Drift',", r#"name: "Drift","#, "double quotes"),
        ("name: 'A',", r#"name: "A","#, "double quotes"),
        ("name: 7,", r#"name: "7","#, "double quotes"),
        (
            "name: \"A (b), // c",
            r#"name: "A (b)", // c"#,
            "never closed",
        ),
        (
            r#"name: "The "Big" One","#,
            r#"name: "The \"Big\" One","#,
            "a quote is",
        ),
        (r#"name: "a\b","#, r#"name: "a\\b","#, "a backslash is"),
        ("points: \"5\",", "points: 5,", "only text"),
        ("points: 1,000,", "points: 1000,", "write 1000"),
        ("points: 1 000 000,", "points: 1000000,", "write 1000000"),
        ("points: Some(5),", "points: 5,", "Some(..)"),
        ("shield_repair: 100%,", "shield_repair: 100,", "no unit"),
        (
            "homing: (share: 1%),",
            "homing: (share: 0.01),",
            "write 0.01",
        ),
        (
            "homing: (share: 7,5 %),",
            "homing: (share: 0.075),",
            "share of 1",
        ),
        (
            "craft: (drag: 0,012),",
            "craft: (drag: 0.012),",
            "write 0.012",
        ),
        ("craft: (size: 40px),", "craft: (size: 40),", "no unit"),
        (
            "splitting: (enabled: True),",
            "splitting: (enabled: true),",
            "write true",
        ),
        (
            "splitting: (enabled: no),",
            "splitting: (enabled: false),",
            "write false",
        ),
        (
            "hyperspace: true,",
            "hyperspace: (enabled: true),",
            "a group",
        ),
        ("craft: {size: 40},", "craft: (size: 40),", "round brackets"),
        ("craft: [size: 40],", "craft: (size: 40),", "round brackets"),
        ("craft: Some((size: 40)),", "craft: (size: 40),", "Some(..)"),
        ("craft (size: 40),", "craft: (size: 40),", "after `craft`"),
        ("craft: (size 40),", "craft: (size: 40),", "after `size`"),
        ("craft: size: 40,", "craft: (size: 40),", "round brackets"),
        (
            "craft: (speed: 4),",
            "craft: (max_speed: 4),",
            "`max_speed`",
        ),
        (
            "craft: (Turn Rate: 4),",
            "craft: (turn_rate: 4),",
            "`turn_rate`",
        ),
        ("craft: (craft.drag: 1),", "craft: (drag: 1),", "`drag`"),
        (
            "craft_thrust: 0,2,",
            "craft: (thrust: 0.2),",
            "write craft: (thrust: 0.2)",
        ),
        (
            "craft.thurst: 1,",
            "craft: (thrust: 1),",
            "write craft: (thrust: 1)",
        ),
        ("hits: 500,", "boss: (hits: 500),", "belongs in `boss`"),
        ("\"points\": 5,", "points: 5,", "no quotes"),
        ("points; 5,", "points: 5,", "write a colon"),
        ("points=> 5,", "points: 5,", "write a colon"),
        ("points: = 5,", "points:  5,", "delete it"),
        ("points: 5,,", "points: 5,", "delete it"),
        ("name: \"A\".", "name: \"A\",", "write a comma"),
        ("points:\u{a0}5,", "points: 5,", "U+00A0"),
        (
            "points: 5, ## it's (so",
            "points: 5, // it's (so",
            "start with //",
        ),
        ("-- easy", "// easy", "start with //"),
        ("; easy", "// easy", "start with //"),
        ("/ easy", "// easy", "start with //"),
        (
            "points: 5, worth more",
            "points: 5, // worth more",
            "start with //",
        ),
        ("/* easy", "/* easy */", "*/"),
    ] {
        let with = |line| SAMPLE.replace("    background", &format!("    {line}\n    background"));
        let problem = first_problem(&with(typed));
        assert!(problem.to_string().contains(words), "{problem:#}");
        assert_eq!(problem.line, Some(5), "{problem:#}");
        assert_eq!(
            followed(&with(typed), &problem),
            Some(with(meant)),
            "{problem:#}"
        );
    }
}

#[test]
fn slips_around_the_outer_brackets_are_named() {
    let inside = SAMPLE.trim().trim_matches(['(', ')']);
    for (source, words) in [
        (
            format!("My first level\n{SAMPLE}"),
            "line 1, column 1: comments start with //",
        ),
        (
            format!("{SAMPLE}points: 5,"),
            "line 8, column 1: this is outside the file's brackets",
        ),
        (
            format!("({inside});"),
            "line 7, column 2: this `;` is one too many",
        ),
        (
            format!("{{{inside}}}"),
            "line 1, column 1: fields go in round brackets",
        ),
        (
            inside.to_owned(),
            "line 2, column 5: the whole file goes in round brackets",
        ),
        (
            format!("\u{1b}[32m{SAMPLE}"),
            "line 1, column 1: this is a control character (U+001B)",
        ),
        (
            "// Later.".to_owned(),
            "line 1, column 1: the file is empty",
        ),
    ] {
        let problem = first_problem(&source);
        assert!(problem.to_string().starts_with(words), "{problem:#}");
    }
}

#[test]
fn two_strays_of_one_group_get_advice_that_does_not_clash() {
    let source = SAMPLE.replace("last: 3,", "last: 3, craft.thrust: 1, craft.drag: 0,");
    let problems = Level::parse(&source).unwrap_err();
    let expected = "`drag` belongs in `craft`; move it inside that group's brackets, as drag: 0";
    assert_eq!(problems[1].cause.to_string(), expected);
}

fn shipped_levels() -> Vec<String> {
    let folders = ["", "arcade", "swarm"].map(|mode| in_checkout("levels/meteor").join(mode));
    let entries = folders.iter().flat_map(|it| fs::read_dir(it).unwrap());
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let files = paths.into_iter().filter(|path| path.is_file());
    files
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

fn items<'a>(node: &'a Node<'a>) -> Vec<&'a Item<'a>> {
    let with_inner = |item: &'a Item<'a>| [vec![item], items(&item.value)].concat();
    node.items.iter().flat_map(with_inner).collect()
}

/// Every way to make each kind of slip in `source`: the bytes to replace, and with what.
fn slips(source: &str) -> Vec<(&'static str, Range<usize>, String)> {
    let file = ron_syntax::parse(source).unwrap();
    let mut slips = Vec::new();
    let mut add = |kind, span, text: &str| slips.push((kind, span, text.to_owned()));
    let items = items(&file);
    let values = || items.iter().map(|item| &item.value).chain([&file]);
    for Range { start, end } in values()
        .filter(|it| it.shape != Shape::Atom)
        .map(Node::span)
    {
        add("no opener", start..start + 1, "");
        add("no closer", end - 1..end, "");
        add("wrong opener", start..start + 1, "{");
        add("wrong closer", end - 1..end, "}");
        add("turned closer", end - 1..end, "(");
        add("extra opener", start..start, "(");
    }
    for Range { start, end } in values().map(Node::span) {
        let (written, after) = (&source[start..end], &source[end..]);
        add("extra closer", end..end, ")");
        if let Some(below) = after.strip_prefix(',') {
            add("semicolon", end..end + 1, ";");
            add("two commas", end..end, ",");
            if !below
                .lines()
                .nth(1)
                .is_some_and(|it| it.trim().starts_with([')', ']']))
            {
                add("no comma", end..end + 1, "");
            }
        }
        if after.starts_with(",\n") {
            add("hash comment", end + 1..end + 1, " # it's (not) so, at all");
        }
        if let Some(text) = written.strip_prefix('"').map(|it| &it[..it.len() - 1]) {
            for (open, close) in [("'", "'"), ("“", "”"), ("", ""), ("\"", ""), ("", "\"")] {
                add("quotes", start..end, &format!("{open}{text}{close}"));
            }
        } else if written.parse::<f32>().is_ok() && written.contains('.') {
            add("decimal comma", start..end, &written.replace('.', ","));
        } else if written == "true" {
            add("capital", start..end, "True");
        }
    }
    for item in items.iter().filter(|item| item.key.is_some()) {
        let name = item.head().span();
        add("equals", name.end..name.end + 1, " =");
        add("semicolon for colon", name.end..name.end + 1, ";");
        add("no colon", name.end..name.end + 1, "");
        add("quoted name", name.clone(), &format!("\"{}\"", item.name()));
        add("shouted name", name, &item.name().to_uppercase());
        if let ("share" | "chance", Ok(share)) = (item.name(), item.value.text().parse::<f64>()) {
            let percent = format!("{}%", (share * 1e6).round() / 1e4);
            add("percentage", item.value.span(), &percent);
        }
    }
    slips
}

/// Makes each kind of slip at `count` random places of `source`.
fn assert_slips_are_mended<Content: PartialEq + std::fmt::Debug>(
    source: &str,
    count: usize,
    read: fn(&str) -> Result<Content, Mistake>,
) {
    let mut slips = slips(source);
    slips.shuffle(&mut seeded(source.len() as u64));
    slips.sort_by_key(|slip| slip.0);
    let kinds = slips.chunk_by(|a, b| a.0 == b.0);
    for (kind, span, text) in kinds.flat_map(|kind| kind.iter().take(count)) {
        let broken = spliced(source, span.clone(), text);
        let problem = read(&broken).expect_err(&broken);
        let report = format!("{kind}:\n{broken}\n{problem:#}");
        let line = source[..span.start].matches('\n').count() + 1;
        // A bracket that had a line to itself goes back beside the line that it left.
        let is_lone = source.lines().nth(line - 1).unwrap().trim().len() == 1;
        assert!(
            problem.line.unwrap().abs_diff(line) <= usize::from(is_lone),
            "{report}"
        );
        let mended = followed(&broken, &problem).expect(&report);
        assert_eq!(read(&mended), read(source), "{report}");
    }
}

#[test]
fn any_slip_in_a_shipped_level_is_found_on_its_line_and_its_advice_restores_the_level() {
    for source in shipped_levels() {
        let read = |source: &str| Level::parse(source).map_err(|mut all| all.swap_remove(0));
        assert_slips_are_mended(&source, 2, read);
    }
}

#[test]
fn so_is_any_slip_in_the_ranks() {
    let source = fs::read_to_string(in_checkout("levels/ranks.ron")).unwrap();
    assert_slips_are_mended(&source, 14, Ranks::parse);
}

#[test]
fn advice_on_a_field_in_any_wrong_place_gives_a_valid_file() {
    let mut random = seeded(5);
    for source in shipped_levels() {
        let (file, level) = (
            ron_syntax::parse(&source).unwrap(),
            Level::parse(&source).unwrap(),
        );
        let groups = file.items.iter().map(|item| &item.value).chain([&file]);
        let groups: Vec<_> = groups.filter(|node| node.has_fields()).collect();
        let is_absent = |field: &&rules::meteor::Field| file.find(field.path).is_none();
        for field in FIELDS.iter().filter(is_absent) {
            let inside = groups.choose(&mut random).unwrap().span().start + 1;
            let name = [field.name(), field.path]
                .choose(&mut random)
                .copied()
                .unwrap();
            let entry = format!("{name}: {}, ", field.get(&level));
            let broken = spliced(&source, inside..inside, &entry);
            // The name may also be one of that group's own.
            let problems = Level::parse_fields(&broken).err().unwrap_or_default();
            let is_stray = |problem: &&Mistake| {
                let words = problem.to_string();
                words.contains("belong") || words.contains("unknown")
            };
            let stray = problems.iter().find(is_stray);
            assert!(stray.is_some() || !name.contains('.'), "{broken}");
            if let Some(problem) = stray {
                let mended = followed(&broken, problem).expect(&broken);
                let read = Level::parse_fields(&mended);
                assert!(read.is_ok(), "{broken}{problem:#}");
                assert!(
                    !name.contains('.') || read == Ok(level.clone()),
                    "{problem:#}"
                );
            }
        }
    }
}

#[test]
fn a_file_with_many_slips_is_mended_one_by_one() {
    let mut source = r#"# Mine
(
    version = 1,
    first: 1
    last: 3;
    background: nebula-blue.png,
    meteors: (count: 4, extra_per_level: 1, min_size: 30, max_multiple: 3, max_speed: 2,0,
    splitting: (enabled: Yes,
    craft.thrust: 0,16,
)"#
    .to_owned();
    for _ in 0..10 {
        source = followed(&source, &first_problem(&source)).expect(&source);
    }
    assert_eq!(Level::parse(&source), Level::parse(SAMPLE));
}

#[test]
fn no_message_is_in_a_parsers_words() {
    let mut random = seeded(6);
    let ranks = fs::read_to_string(in_checkout("levels/ranks.ron")).unwrap();
    for _ in 0..1000 {
        let mut mangle = |it: &str| rules::text::decode(&mangled(it.as_bytes(), &mut random));
        let problems = Level::parse(&mangle(SAMPLE)).err().unwrap_or_default();
        for problem in problems
            .into_iter()
            .chain(Ranks::parse(&mangle(&ranks)).err())
        {
            let words = format!("{problem:#}").to_lowercase();
            for jargon in [
                "expected",
                "identifier",
                "struct",
                "token",
                "invalid",
                "cannot be read",
            ] {
                assert!(!words.contains(jargon), "{problem:#}");
            }
        }
    }
}
