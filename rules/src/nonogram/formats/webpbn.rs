//! The XML format of webpbn.com.

use html_escape::decode_html_entities;
use roxmltree::{Attribute, Node, NodeType};

use super::clue_text::{self, commonest, push_run};
use super::inks::{InkTable, letter};
use crate::nonogram::clues::Clue;
use crate::nonogram::error::{MAX_PUZZLES, PuzzleError, PuzzleProblem};
use crate::nonogram::grid::{Grid, Line, MAX_SIDE};
use crate::nonogram::ink::{EMPTY, Ink, hex, parse_colour};
use crate::nonogram::puzzle::{Collection, Credits, Puzzle};
use crate::preamble::{self, Preamble};
use crate::problem::Problem;
use crate::text;
use crate::xml::{self, Limits, escape};

const LIMITS: Limits = Limits {
    // Enough for the largest puzzle, with an element, its text and a line break for each run.
    nodes: 3_300_000,
    allows_doctype: true,
};
/// Real files use HTML entities that they never define. So the parser sees this for each `&`, and
/// no entity that a file does define can expand. XML allows it, but no title of ours can hold it.
const HIDDEN_AMPERSAND: &str = "\u{9f}";

/// The same for an `&` in a CDATA section, where it starts no entity.
const LITERAL_AMPERSAND: &str = "\u{9e}";
const CREDITS: [&str; 3] = ["title", "author", "copyright"];

pub fn recognises(source: &str) -> bool {
    let body = split(source).body;
    body.trim_start().starts_with('<') && body.contains("<puzzle")
}

fn split(source: &str) -> Preamble<'_> {
    preamble::split(source, |line| line.trim_start().starts_with('<'))
}

pub fn read(source: &str) -> Result<Collection, PuzzleProblem> {
    let file = split(source);
    // Blank lines stand in for a title, so that the lines below keep their numbers.
    let source = hide_ampersands("\n".repeat(file.first_line - 1), file.body);
    let source = xml::without_late_declaration(&source);
    let document = xml::parse(&source, LIMITS).map_err(|problem| problem.map(PuzzleError::Xml))?;
    let elements = (document.descendants()).filter(|node| node.has_tag_name("puzzle"));
    let elements = Vec::from_iter(elements);
    let Some(first) = elements.first() else {
        return Err(Problem::new(PuzzleError::Missing("<puzzle> element")));
    };
    if elements.len() > MAX_PUZZLES {
        return Err(Problem::new(PuzzleError::TooManyPuzzles));
    }
    let of_set = first.parent().map(credits_in).unwrap_or_default();
    let mut is_whole = !file.has_remarks()
        && !source.contains("<!ENTITY")
        && of_set.notes.is_empty()
        && document.descendants().all(is_written_back);
    let puzzles = elements
        .iter()
        .map(|&element| read_puzzle(element, &of_set, &mut is_whole));
    Ok(Collection {
        puzzles: puzzles.collect(),
        is_whole,
        notice: None,
    })
}

fn credits_in(parent: Node) -> Credits {
    let mut credits = Credits::default();
    for node in (parent.children()).filter(|node| Credits::is_key(node.tag_name().name())) {
        credits.set(node.tag_name().name(), &text_in(node));
    }
    credits
}

fn read_puzzle(
    element: Node,
    of_set: &Credits,
    is_whole: &mut bool,
) -> Result<Puzzle, PuzzleProblem> {
    if element.attribute("type").is_some_and(|kind| kind != "grid") {
        return Err(problem(element, PuzzleError::NotSquares));
    }
    let mut credits = credits_in(element);
    for (key, value) in of_set.fields() {
        if credits.fields().any(|(own, _)| own == key) {
            *is_whole = false;
        } else {
            credits.set(key, &value);
        }
    }

    let (mut inks, blank) = read_colours(element)?;
    let rows = read_clues(element, "rows", &mut inks)?;
    let columns = read_clues(element, "columns", &mut inks)?;
    let has_clues = !rows.is_empty() && !columns.is_empty();
    let puzzle = match read_picture(element, &mut inks, blank) {
        Ok(Some(picture)) if !has_clues => {
            *is_whole &= rows.is_empty() && columns.is_empty();
            Puzzle::from_picture(picture, credits)
        }
        Err(problem) if has_clues && problem.cause == PuzzleError::RowWithoutBars => {
            *is_whole = false;
            clue_text::puzzle(rows, columns, credits)?
        }
        picture => Puzzle {
            picture: picture?,
            ..clue_text::puzzle(rows, columns, credits)?
        },
    };
    Ok(inks.finish(puzzle))
}

/// Also returns what stands for the background in the solution's image.
fn read_colours(puzzle: Node) -> Result<(InkTable, char), PuzzleProblem> {
    let background = puzzle.attribute("backgroundcolor").unwrap_or("white");
    // Number Loom means the background by `defaultcolor`.
    let bare = puzzle
        .attribute("defaultcolor")
        .filter(|&name| name != background);
    let (mut inks, mut blank) = (InkTable::with_bare(bare.unwrap_or("black")), '.');
    inks.background = parse_colour(background);
    for node in children(puzzle, "color") {
        let (name, word) = (node.attribute("name").unwrap_or_default(), text_in(node));
        let glyph = node
            .attribute("char")
            .and_then(|glyph| decode(glyph).chars().next());
        let colour = parse_colour(word.trim()).or(parse_colour(name));
        let colour = colour
            .ok_or_else(|| problem(node, PuzzleError::InvalidColour(text::clip(word.trim()))))?;
        if name == background {
            (inks.background, blank) = (Some(colour), glyph.unwrap_or(blank));
        } else {
            (inks.declare(name, glyph, colour)).map_err(|cause| problem(node, cause))?;
        }
    }
    Ok((inks, blank))
}

fn hide_ampersands(mut hidden: String, source: &str) -> String {
    for piece in source.split_inclusive("]]>") {
        let (markup, section) = piece.split_at(piece.find("<![CDATA[").unwrap_or(piece.len()));
        hidden += &markup.replace('&', HIDDEN_AMPERSAND);
        hidden += &section.replace('&', LITERAL_AMPERSAND);
    }
    hidden
}

/// All of an element's text, around any comments and other markup in it.
fn text_in(element: Node) -> String {
    let texts = element.descendants().filter(Node::is_text);
    decode(&String::from_iter(texts.filter_map(|node| node.text())))
}

fn decode(text: &str) -> String {
    decode_html_entities(&text.replace(HIDDEN_AMPERSAND, "&")).replace(LITERAL_AMPERSAND, "&")
}

/// Whether [`write`] has a place for this node.
fn is_written_back(node: Node) -> bool {
    let name = node.tag_name().name();
    let parent = node.parent().map_or("", |parent| parent.tag_name().name());
    if node.node_type() != NodeType::Element {
        let holds_text = CREDITS.contains(&parent) || matches!(parent, "count" | "image" | "color");
        let is_blank = || node.text().is_some_and(|text| text.trim().is_empty());
        return node.is_root() || node.is_text() && (holds_text || is_blank());
    }
    let is_first = || {
        let is_alike = |other: Node| {
            other.has_tag_name(name)
                && (name != "clues" || other.attribute("type") == node.attribute("type"))
        };
        !node.prev_siblings().skip(1).any(is_alike)
    };
    let has_place = match (parent, name) {
        ("", "puzzleset") | ("clues", "line") | ("line", "count") => true,
        ("puzzleset" | "puzzle", credit) if CREDITS.contains(&credit) => true,
        ("puzzle", "color") => ["fff", "ffffff", "000", "000000"]
            .contains(&text_in(node).trim().to_lowercase().as_str()),
        ("puzzle", "clues") => node.has_attribute("type") && is_first(),
        ("" | "puzzleset", "puzzle") | ("puzzle", "solution") | ("solution", "image") => is_first(),
        _ => false,
    };
    let is_usual = |attribute: Attribute| match attribute.name() {
        "type" => ["grid", "rows", "columns", "goal"].contains(&attribute.value()),
        "name" | "color" | "defaultcolor" | "backgroundcolor" => {
            ["white", "black"].contains(&attribute.value())
        }
        name => name == "char",
    };
    has_place && node.attributes().all(is_usual)
}

fn problem(node: Node, cause: PuzzleError) -> PuzzleProblem {
    Problem::at_offset(node.document().input_text(), node.range().start, cause)
}

fn children<'a, 'input>(
    parent: Node<'a, 'input>,
    name: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    parent
        .children()
        .filter(move |node| node.has_tag_name(name))
}

fn read_clues(puzzle: Node, side: &str, inks: &mut InkTable) -> Result<Vec<Clue>, PuzzleProblem> {
    let read_line = |line| {
        let mut clue = Clue::new();
        for count in children(line, "count") {
            let length = text_in(count);
            let length = length.trim();
            let outcome = match length.parse::<usize>() {
                Ok(0) => Err(PuzzleError::HiddenClue),
                _ => (inks.number(count.attribute("color")))
                    .and_then(|ink| push_run(&mut clue, length, ink)),
            };
            outcome.map_err(|cause| problem(count, cause))?;
        }
        Ok(clue)
    };
    let clues = children(puzzle, "clues").find(|clues| clues.attribute("type") == Some(side));
    clues
        .into_iter()
        .flat_map(|clues| children(clues, "line"))
        .take(MAX_SIDE + 1)
        .map(read_line)
        .collect()
}

/// The solution's image: each row between two `|`, with a character for each cell.
fn read_picture(
    puzzle: Node,
    inks: &mut InkTable,
    blank: char,
) -> Result<Option<Grid>, PuzzleProblem> {
    let mut solutions =
        children(puzzle, "solution").filter(|node| node.attribute("type") != Some("saved"));
    let Some(image) = solutions.find_map(|solution| children(solution, "image").next()) else {
        return Ok(None);
    };
    let mut rows: Vec<Vec<Ink>> = Vec::new();
    for (index, row) in text_in(image).split('|').enumerate() {
        if index.is_multiple_of(2) {
            if row.trim().is_empty() {
                continue;
            }
            return Err(problem(image, PuzzleError::RowWithoutBars));
        }
        let mut cells = Vec::new();
        for cell in row
            .chars()
            .filter(|&cell| !cell.is_whitespace() || cell == blank)
        {
            let ink = if cell == blank {
                Ok(EMPTY)
            } else {
                inks.of_glyph(cell)
            };
            cells.push(ink.map_err(|cause| problem(image, cause))?);
            if cells.len() > MAX_SIDE {
                return Err(problem(image, PuzzleError::TooLarge));
            }
        }
        if rows.len() == MAX_SIDE {
            return Err(problem(image, PuzzleError::TooLarge));
        }
        rows.push(cells);
    }
    let width = commonest(rows.iter().map(Vec::len));
    if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != width) {
        let (expected, found) = (width, row.len());
        let cause = PuzzleError::ImageRow {
            number,
            expected,
            found,
        };
        return Err(problem(image, cause));
    }
    Ok((width > 0).then(|| Grid::from_values(width, rows.concat())))
}

pub fn write(puzzle: &Puzzle) -> String {
    let mut xml = String::from(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<puzzleset>\n<puzzle type=\"grid\" defaultcolor=\"black\">\n",
    );
    // The format has no element for a licence, so it joins the copyright notice.
    let mut credits = puzzle.credits.clone();
    if !credits.license.is_empty() {
        credits.copyright += &format!(" ({})", std::mem::take(&mut credits.license));
    }
    for (key, value) in credits.fields() {
        xml += &format!("<{key}>{}</{key}>\n", escape(&value));
    }
    let (palette, is_plain) = (&puzzle.palette, puzzle.palette.count() == 1);
    let glyph = |ink| match ink {
        EMPTY => '.',
        _ if is_plain => 'X',
        _ => letter(ink),
    };
    if is_plain {
        xml += "<color name=\"white\" char=\".\">FFFFFF</color>\n<color name=\"black\" char=\"X\">000000</color>\n";
    }
    for ink in (EMPTY..=palette.count()).filter(|_| !is_plain) {
        let name = if ink == EMPTY {
            "white".to_owned()
        } else {
            format!("ink{ink}")
        };
        let (glyph, colour) = (glyph(ink), hex(palette.colour(ink)));
        xml += &format!("<color name=\"{name}\" char=\"{glyph}\">{colour}</color>\n");
    }
    for (side, clues) in [
        ("columns", &puzzle.clues.columns),
        ("rows", &puzzle.clues.rows),
    ] {
        xml += &format!("<clues type=\"{side}\">\n");
        for clue in clues {
            let counts: String = clue
                .iter()
                .map(|run| match is_plain {
                    true => format!("<count>{}</count>", run.length),
                    false => format!("<count color=\"ink{}\">{}</count>", run.ink, run.length),
                })
                .collect();
            xml += &format!("<line>{counts}</line>\n");
        }
        xml += "</clues>\n";
    }
    if let Some(picture) = &puzzle.picture {
        xml += "<solution type=\"goal\">\n<image>\n";
        for row in (0..picture.height()).map(Line::Row) {
            let cells: String = picture.line(row).map(glyph).collect();
            xml += &format!("|{cells}|\n");
        }
        xml += "</image>\n</solution>\n";
    }
    xml + "</puzzle>\n</puzzleset>\n"
}
