//! The XML format of webpbn.com.

use html_escape::decode_html_entities;
use roxmltree::{Attribute, Node, NodeType};

use super::clue_text::{self, Ink, commonest, push_run};
use crate::nonogram::clues::Clue;
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::grid::{Grid, Line, MAX_SIDE};
use crate::nonogram::puzzle::{Credits, Puzzle, Reading};
use crate::preamble::{self, Preamble};
use crate::problem::Problem;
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

pub fn read(source: &str) -> Result<Reading, PuzzleProblem> {
    let file = split(source);
    // Blank lines stand in for a title, so that the lines below keep their numbers.
    let source = hide_ampersands("\n".repeat(file.first_line - 1), file.body);
    let source = xml::without_late_declaration(&source);
    let document = xml::parse(&source, LIMITS).map_err(|problem| problem.map(PuzzleError::Xml))?;
    let mut puzzles = document
        .descendants()
        .filter(|node| node.has_tag_name("puzzle"));
    let element = puzzles
        .next()
        .ok_or(Problem::new(PuzzleError::Missing("<puzzle> element")))?;
    if element.attribute("type").is_some_and(|kind| kind != "grid") {
        return Err(problem(element, PuzzleError::NotSquares));
    }
    let mut is_whole = !file.has_remarks()
        && !source.contains("<!ENTITY")
        && document.descendants().all(is_written_back);

    let credits_in = |parent: Node| {
        let mut credits = Credits::default();
        for node in parent
            .children()
            .filter(|node| Credits::is_key(node.tag_name().name()))
        {
            credits.set(node.tag_name().name(), &text_in(node));
        }
        credits
    };
    // A puzzle inherits the credits of its set.
    let mut credits = credits_in(element);
    let of_set = element.parent().map(credits_in).unwrap_or_default();
    for (key, value) in of_set.fields() {
        if credits.fields().any(|(own, _)| own == key) {
            is_whole = false;
        } else {
            credits.set(key, &value);
        }
    }
    is_whole &= of_set.notes.is_empty();

    let mut ink = Ink::default();
    let rows = read_clues(element, "rows", &mut ink)?;
    let columns = read_clues(element, "columns", &mut ink)?;
    let has_clues = !rows.is_empty() && !columns.is_empty();
    let puzzle = match read_picture(element) {
        Ok(Some(picture)) if !has_clues => {
            is_whole &= rows.is_empty() && columns.is_empty();
            Puzzle::from_picture(picture, credits)
        }
        Err(problem) if has_clues && problem.cause == PuzzleError::RowWithoutBars => {
            is_whole = false;
            clue_text::puzzle(rows, columns, credits)?
        }
        picture => Puzzle {
            picture: picture?,
            ..clue_text::puzzle(rows, columns, credits)?
        },
    };
    let notice = puzzles.next().map(|_| {
        let count = 2 + puzzles.count();
        Problem::new(format!("only the first of its {count} puzzles is read"))
    });
    Ok(Reading {
        puzzle,
        is_whole,
        notice,
    })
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

fn read_clues(puzzle: Node, side: &str, ink: &mut Ink) -> Result<Vec<Clue>, PuzzleProblem> {
    let default_ink = puzzle.attribute("defaultcolor").unwrap_or("black");
    let read_line = |line| {
        let mut clue = Clue::new();
        for count in children(line, "count") {
            let length = text_in(count);
            let length = length.trim();
            let outcome = match length.parse::<usize>() {
                Ok(0) => Err(PuzzleError::HiddenClue),
                _ => push_run(&mut clue, length),
            };
            outcome
                .and_then(|()| ink.must_be(count.attribute("color").unwrap_or(default_ink)))
                .map_err(|cause| problem(count, cause))?;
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
fn read_picture(puzzle: Node) -> Result<Option<Grid>, PuzzleProblem> {
    let mut solutions =
        children(puzzle, "solution").filter(|node| node.attribute("type") != Some("saved"));
    let Some(image) = solutions.find_map(|solution| children(solution, "image").next()) else {
        return Ok(None);
    };
    let background = puzzle.attribute("backgroundcolor").unwrap_or("white");
    let colour =
        children(puzzle, "color").find(|colour| colour.attribute("name") == Some(background));
    let blank = decode(
        colour
            .and_then(|colour| colour.attribute("char"))
            .unwrap_or("."),
    );

    let mut ink = Ink::default();
    let mut rows: Vec<Vec<bool>> = Vec::new();
    for (index, row) in text_in(image).split('|').enumerate() {
        if index.is_multiple_of(2) {
            if row.trim().is_empty() {
                continue;
            }
            return Err(problem(image, PuzzleError::RowWithoutBars));
        }
        let mut cells = Vec::new();
        for cell in row.matches(|cell: char| !cell.is_whitespace() || blank.contains(cell)) {
            if cell != blank {
                ink.must_be(cell).map_err(|cause| problem(image, cause))?;
            }
            cells.push(cell != blank);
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
    Ok((width > 0).then(|| Grid::from_fn(rows.len(), width, |cell| rows[cell.row][cell.column])))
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
    xml += "<color name=\"white\" char=\".\">FFFFFF</color>\n<color name=\"black\" char=\"X\">000000</color>\n";
    for (side, clues) in [
        ("columns", &puzzle.clues.columns),
        ("rows", &puzzle.clues.rows),
    ] {
        xml += &format!("<clues type=\"{side}\">\n");
        for clue in clues {
            let counts: String = clue
                .iter()
                .map(|run| format!("<count>{run}</count>"))
                .collect();
            xml += &format!("<line>{counts}</line>\n");
        }
        xml += "</clues>\n";
    }
    if let Some(picture) = &puzzle.picture {
        xml += "<solution type=\"goal\">\n<image>\n";
        for row in (0..picture.height()).map(Line::Row) {
            let cells: String = picture
                .line(row)
                .map(|filled| if filled { 'X' } else { '.' })
                .collect();
            xml += &format!("|{cells}|\n");
        }
        xml += "</image>\n</solution>\n";
    }
    xml + "</puzzle>\n</puzzleset>\n"
}
