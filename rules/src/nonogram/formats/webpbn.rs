//! The XML format of webpbn.com.

use std::borrow::Cow;

use roxmltree::Node;

use super::clue_text::{self, Ink, push_run};
use super::{PuzzleProblem, entities};
use crate::nonogram::{Clue, Credits, Grid, Line, MAX_SIDE, Puzzle, PuzzleError};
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

pub fn recognises(source: &str) -> bool {
    source.trim_start().starts_with('<') && source.contains("<puzzle")
}

pub fn read(source: &str) -> Result<Puzzle, PuzzleProblem> {
    let source = xml::without_late_declaration(source).replace('&', HIDDEN_AMPERSAND);
    let document = xml::parse(&source, LIMITS).map_err(|problem| problem.map(PuzzleError::Xml))?;
    let element = document
        .descendants()
        .find(|node| node.has_tag_name("puzzle"));
    let element = element.ok_or(Problem::new(PuzzleError::Missing("<puzzle> element")))?;
    if element.attribute("type").is_some_and(|kind| kind != "grid") {
        return Err(problem(element, PuzzleError::NotSquares));
    }

    // A puzzle inherits the credits of its set.
    let mut credits = Credits::default();
    for node in element
        .parent()
        .into_iter()
        .chain([element])
        .flat_map(|node| node.children())
    {
        credits.set(
            node.tag_name().name(),
            &decode(node.text().unwrap_or_default()),
        );
    }
    let mut ink = Ink::default();
    let rows = read_clues(element, "rows", &mut ink)?;
    let columns = read_clues(element, "columns", &mut ink)?;
    match read_picture(element)? {
        Some(picture) if rows.is_empty() || columns.is_empty() => {
            Ok(Puzzle::from_picture(picture, credits))
        }
        picture => Ok(Puzzle {
            picture,
            ..clue_text::puzzle(rows, columns, credits)?
        }),
    }
}

fn decode(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    entities::decode(&text.replace(HIDDEN_AMPERSAND, "&")).into()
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
            let length = decode(count.text().unwrap_or_default());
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
    for row in decode(image.text().unwrap_or_default())
        .split('|')
        .skip(1)
        .step_by(2)
    {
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
        let width = rows.first().map_or(cells.len(), Vec::len);
        if cells.len() != width {
            return Err(problem(
                image,
                PuzzleError::column_count(width, cells.len()),
            ));
        }
        if rows.len() == MAX_SIDE {
            return Err(problem(image, PuzzleError::TooLarge));
        }
        rows.push(cells);
    }
    let width = rows.first().map(Vec::len).filter(|&width| width > 0);
    Ok(width.map(|width| Grid::from_fn(rows.len(), width, |cell| rows[cell.row][cell.column])))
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
