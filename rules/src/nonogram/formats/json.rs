//! JSON, for which there is no standard: an object with a list of clues for each side.

use serde_json::{Map, Value};

use super::clue_text::{self, join, push_run};
use crate::nonogram::clues::{Clue, Clues};
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::puzzle::{Credits, Reading};
use crate::preamble::{self, Preamble};
use crate::problem::Problem;

/// In small letters, with nothing between the words.
const ROWS: [&str; 5] = ["rows", "rowsdef", "rowconstraints", "rowclues", "y"];
const COLUMNS: [&str; 7] = [
    "columns",
    "cols",
    "colsdef",
    "columnconstraints",
    "columnclues",
    "colclues",
    "x",
];

pub fn recognises(source: &str) -> bool {
    let body = split(source).body.to_lowercase().replace('_', "");
    let has = |keys: &[&str]| keys.iter().any(|key| body.contains(&format!("\"{key}\"")));
    body.trim_start().starts_with('{') && has(&ROWS) && has(&COLUMNS) && body.contains('[')
}

fn split(source: &str) -> Preamble<'_> {
    preamble::split(source, |line| line.trim_start().starts_with('{'))
}

fn field<'a>(object: &'a Map<String, Value>, names: &[&str]) -> Option<(&'a String, &'a Value)> {
    let is_named = |key: &str| names.contains(&key.to_lowercase().replace('_', "").as_str());
    let mut named = object.iter().filter(|(key, _)| is_named(key));
    // `rows` may also be a size.
    named
        .clone()
        .find(|(_, value)| value.is_array())
        .or(named.next())
}

pub fn read(source: &str) -> Result<Reading, PuzzleProblem> {
    let file = split(source);
    let object: Map<String, Value> =
        serde_json::from_str(file.body.trim_end().trim_end_matches('`')).map_err(|error| {
            let message = error.to_string();
            let cause = message
                .split(" at line")
                .next()
                .unwrap_or_default()
                .to_owned();
            let line = file.first_line + error.line().saturating_sub(1);
            Problem::at(line, error.column().max(1), PuzzleError::Json(cause))
        })?;
    let inner = field(&object, &["clues"]).and_then(|(_, clues)| clues.as_object());
    let side = |names: &[&str], what| {
        let found = field(inner.unwrap_or(&object), names);
        let lines = found.and_then(|(key, lines)| Some((key, lines.as_array()?)));
        let (key, lines) = lines.ok_or(Problem::new(PuzzleError::Missing(what)))?;
        let at_key = |cause| {
            Problem::at_offset(
                source,
                source.find(&format!("\"{key}\"")).unwrap_or(0),
                cause,
            )
        };
        let clues = lines.iter().map(read_clue).collect::<Result<Vec<_>, _>>();
        Ok::<_, PuzzleProblem>((key.len() == 1, clues.map_err(at_key)?))
    };
    let ((is_axis, mut rows), (_, mut columns)) =
        (side(&ROWS, "row clues")?, side(&COLUMNS, "column clues")?);
    let size = |name| {
        field(&object, &[name])?
            .1
            .as_u64()
            .map(|size| size as usize)
    };
    let (height, width) = (size("height"), size("width"));
    if is_axis && (height, width) == (Some(columns.len()), Some(rows.len())) && height != width {
        (rows, columns) = (columns, rows);
    }
    if let Some(height) = height.filter(|&height| height != rows.len()) {
        return Err(Problem::new(PuzzleError::row_count(height, rows.len())));
    } else if let Some(width) = width.filter(|&width| width != columns.len()) {
        return Err(Problem::new(PuzzleError::column_count(
            width,
            columns.len(),
        )));
    }

    let mut credits = Credits::from_remarks(file.remarks());
    for (key, value) in &object {
        value.as_str().map(|value| credits.set(key, value));
    }
    let is_ours = |key: &String| ["width", "height", "rows", "columns"].contains(&key.as_str());
    let guess =
        "`x` is read as the columns and `y` as the rows; otherwise the picture is transposed";
    Ok(Reading {
        puzzle: clue_text::puzzle(rows, columns, credits)?,
        is_whole: !file.has_remarks() && object.keys().all(is_ours),
        notice: (is_axis && height == width).then(|| Problem::new(guess.to_owned())),
    })
}

fn read_clue(line: &Value) -> Result<Clue, PuzzleError> {
    let mut clue = Clue::new();
    for run in line
        .as_array()
        .map_or(std::slice::from_ref(line), Vec::as_slice)
    {
        match run {
            Value::Null => return Err(PuzzleError::HiddenClue),
            Value::String(length) => push_run(&mut clue, length.trim(), 1)?,
            length => push_run(&mut clue, &length.to_string(), 1)?,
        }
    }
    Ok(clue)
}

pub fn write(clues: &Clues) -> String {
    let [rows, columns] = [&clues.rows, &clues.columns].map(|side| {
        Vec::from_iter(
            side.iter()
                .map(|clue| format!("    [{}]", join(clue, ", "))),
        )
        .join(",\n")
    });
    let size = format!(
        "  \"width\": {},\n  \"height\": {}",
        clues.width(),
        clues.height()
    );
    format!("{{\n{size},\n  \"rows\": [\n{rows}\n  ],\n  \"columns\": [\n{columns}\n  ]\n}}\n")
}
