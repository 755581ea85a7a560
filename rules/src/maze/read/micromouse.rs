//! Micromouse text: posts, `---` and `|` for walls, `S` for the start and `G` for goal cells.

use super::error::{Problems, ReadError, parse_size};
use super::lines::Line;
use super::opened::{Format, Note, Opened};
use super::rows::{self, Alphabet, Meaning};
use crate::maze::board::Tile;
use crate::maze::checklist::Fix;
use crate::maze::flood::shortest_path;
use crate::progress::Progress;

const POSTS: [char; 4] = ['o', 'O', '+', '.'];

/// If this is a top line such as `o---o---o`, the characters from one post to the next.
pub fn pitch(line: &str) -> Option<usize> {
    let post = line.chars().next().filter(|first| POSTS.contains(first))?;
    let pitch = line[1..].find(post)? + 1;
    let is_wall = line
        .chars()
        .all(|character| [post, '-', ' ', 'S', 'E'].contains(&character));
    (is_wall && line.contains('-') && (2..=8).contains(&pitch)).then_some(pitch)
}

pub fn read(lines: &[Line]) -> Result<Opened, Problems> {
    let top = lines[0].text.trim();
    let pitch = pitch(top).unwrap_or(4);
    let indent = lines[0]
        .text
        .chars()
        .take_while(|character| character.is_whitespace())
        .count();
    let width = (top.len() - 1) / pitch * pitch + 1;
    let allowed =
        "a micromouse maze has posts, - and | for walls, S for the start and G for a goal";
    let alphabet = Alphabet::new(allowed, |character| match character.to_ascii_uppercase() {
        'O' | '+' | '.' | '-' | '|' => Meaning::Tile(Tile::Wall),
        'S' => Meaning::Tile(Tile::Entry),
        'G' | 'E' => Meaning::Tile(Tile::Exit),
        space if space.is_whitespace() => Meaning::Tile(Tile::Path),
        _ => Meaning::Wrong,
    });
    let trimmed = rows::whole_lines(lines).map(|(line, column)| {
        (
            Line {
                text: line.text.trim_end(),
                ..line
            },
            column,
        )
    });
    let mut rows = rows::read(trimmed, &alphabet)?;
    let cols = (width - 1) / pitch * 2 + 1;
    parse_size(&rows.len().to_string(), &cols.to_string(), None)?;

    for (index, row) in rows.iter_mut().enumerate() {
        let line = Line {
            number: row.line,
            text: "",
        };
        let mut characters = row.tiles.split_off(indent.min(row.tiles.len()));
        // Only a gap in the right wall can leave a line short, and then only a line of cells.
        if characters.len() > width || index % 2 == 0 && characters.len() < width {
            let (expected, found) = (cols, characters.len().saturating_sub(1) * 2 / pitch + 1);
            return Err(line.problem(if expected == found {
                ReadError::MicromouseLines
            } else {
                ReadError::RowLength { expected, found }
            }));
        }
        characters.resize(width, Tile::Path);
        row.tiles = (characters.chunks(pitch))
            .flat_map(|unit| {
                // A mark may stand anywhere in its cell.
                let cell = unit[1..].iter().copied().find(|&tile| tile != Tile::Path);
                [unit[0], cell.unwrap_or(Tile::Path)]
            })
            .take(cols)
            .collect();
        if index % 2 == 1
            && row
                .tiles
                .iter()
                .skip(1)
                .step_by(2)
                .any(|tile| !tile.is_open())
        {
            return Err(line.problem(ReadError::MicromouseLines));
        }
    }
    if rows.len() % 2 == 0 {
        return Err(lines[lines.len() - 1].problem(ReadError::MicromouseLines));
    }

    let mut opened = Opened::new(rows::assemble(rows, cols)?, Format::Micromouse);
    let (maze, progress) = (&opened.maze, Progress::default());
    let goals = maze.spots_of(Tile::Exit).count();
    if goals > 1 {
        let nearest = shortest_path(maze, &progress)
            .ok()
            .and_then(|mut route| route.pop());
        let kept = nearest
            .or(maze.spots_of(Tile::Exit).next())
            .unwrap_or_default();
        if let Ok(maze) = Fix::KeepOnly(kept, Tile::Exit).apply(maze, &progress) {
            opened.maze = maze;
            opened.notes.push(Note::NearestGoal(goals));
        }
    }
    Ok(opened)
}
