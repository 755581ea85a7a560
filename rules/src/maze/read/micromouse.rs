//! Drawings with thin walls, as micromouse mazes are kept: posts, and `---` and `|` between them.

use super::error::{Problems, ReadError, parse_size};
use super::lines::Line;
use super::opened::{Format, Note, Opened};
use super::rows::{self, Alphabet, Meaning, Row};
use super::{ends, header};
use crate::maze::board::Tile;
use crate::maze::checklist::Fix;
use crate::maze::flood::shortest_path;
use crate::problem::Problem;
use crate::progress::Progress;

const POSTS: [char; 4] = ['o', 'O', '+', '.'];
/// Posts further apart are more often the top of a box or a table than of a maze.
const USUAL_PITCH: usize = 8;

/// If this is a top line such as `o---o---o`, the characters from one post to the next.
pub fn pitch(line: &str) -> Option<usize> {
    let post = line.chars().next().filter(|first| POSTS.contains(first))?;
    let pitch = line[1..].find(post)? + 1;
    let is_wall = (line.chars()).all(|sign| sign == post || "- SEFsef".contains(sign));
    let is_evenly_divided = || {
        line.len() > 2 * pitch
            && (line.char_indices()).all(|(at, sign)| (sign == post) == (at % pitch == 0))
    };
    let is_likely = pitch >= 2 && (pitch <= USUAL_PITCH || is_evenly_divided());
    (is_wall && line.contains('-') && is_likely).then_some(pitch)
}

pub fn read(lines: &[Line]) -> Result<Opened, Problems> {
    let stated = header::size(lines);
    let body = stated.map_or(lines, |(_, body)| body);
    let drawn = Vec::from_iter(rows::whole_lines(body).map(|(line, _)| Line {
        text: line.text.trim_end(),
        ..line
    }));
    let top = drawn[0].text;
    let pitch = pitch(top.trim_start()).unwrap_or(4);
    let indent_of = |line: &Line| {
        line.text
            .chars()
            .take_while(|sign| sign.is_whitespace())
            .count()
    };
    // The top line may lack its first post.
    let of_posts = drawn.iter().filter(|line| has_posts(line));
    let indent = of_posts.map(indent_of).min().unwrap_or(0);
    let width = top.chars().count().saturating_sub(indent + 1) / pitch * pitch + 1;
    let cols = (width - 1) / pitch * 2 + 1;
    parse_size("2", &cols.to_string(), None)?;

    let characters = rows::read(drawn.iter().map(|&line| (line, 1)), &alphabet())?;
    let mut rows = one_row_a_cell(characters, &drawn)?;
    parse_size(&rows.len().to_string(), &cols.to_string(), None)?;
    for (index, row) in rows.iter_mut().enumerate() {
        let characters = row.tiles.split_off(indent.min(row.tiles.len()));
        row.tiles = tiles_of(characters, index % 2 == 0, width, pitch)
            .map_err(|cause| vec![Problem::on_line(row.line, cause)])?;
    }
    if rows.len() % 2 == 0 {
        return Err(lines[lines.len() - 1].problem(ReadError::MicromouseLines));
    }
    if let Some((stated, _)) = stated {
        check_header(stated, (rows.len(), cols), (drawn.len(), width))
            .map_err(|cause| lines[0].problem(cause))?;
    }

    let mut opened = Opened::new(rows::assemble(rows, cols)?, Format::Micromouse);
    keep_nearest_goal(&mut opened);
    opened.notes.extend(ends::guess(&mut opened.maze));
    Ok(opened)
}

fn alphabet() -> Alphabet {
    let allowed = "such a drawing has posts, - and | for walls, S for the start, \
                   and E, F or G for the end";
    Alphabet::new(allowed, |character| match character.to_ascii_uppercase() {
        'O' | '+' | '.' | '-' | '|' => Meaning::Tile(Tile::Wall),
        'S' => Meaning::Tile(Tile::Entry),
        'G' | 'E' | 'F' => Meaning::Tile(Tile::Exit),
        space if space.is_whitespace() => Meaning::Tile(Tile::Path),
        _ => Meaning::Wrong,
    })
}

/// Tall cells take several lines, and a line of cells that has no wall at all is blank.
fn one_row_a_cell(characters: Vec<Row>, lines: &[Line]) -> Result<Vec<Row>, Problems> {
    // Some files have a blank line after every line.
    let spacing = (lines.windows(2))
        .filter(|pair| has_posts(&pair[0]) != has_posts(&pair[1]))
        .map(|pair| pair[1].number - pair[0].number)
        .min()
        .unwrap_or(1);
    let mut rows: Vec<Row> = Vec::new();
    for (index, row) in characters.into_iter().enumerate() {
        let (line, above) = (&lines[index], &lines[index.saturating_sub(1)]);
        match (has_posts(above), has_posts(line), rows.last_mut()) {
            (false, false, Some(cells)) => {
                if !walls(above).eq(walls(line)) {
                    return Err(line.problem(ReadError::MicromouseLines));
                }
                cells
                    .tiles
                    .resize(cells.tiles.len().max(row.tiles.len()), Tile::Path);
                let pairs = cells.tiles.iter_mut().zip(row.tiles);
                pairs
                    .filter(|(_, tile)| *tile != Tile::Path)
                    .for_each(|(kept, tile)| *kept = tile);
            }
            (true, true, _) if line.number - above.number > spacing => {
                let open = Row {
                    line: above.number + 1,
                    tiles: Vec::new(),
                };
                rows.extend([open, row]);
            }
            _ => rows.push(row),
        }
    }
    Ok(rows)
}

fn has_posts(line: &Line) -> bool {
    line.text.contains(POSTS) || line.text.contains('-')
}

fn walls(line: &Line) -> impl Iterator<Item = usize> {
    (line.text.chars().enumerate()).filter_map(|(at, sign)| (sign == '|').then_some(at))
}

/// A tile for each post's column, and one for all that is between two of them.
fn tiles_of(
    mut characters: Vec<Tile>,
    has_posts: bool,
    width: usize,
    pitch: usize,
) -> Result<Vec<Tile>, ReadError> {
    let tiles_in = |width: usize| width.saturating_sub(1) * 2 / pitch + 1;
    let (expected, found) = (tiles_in(width), tiles_in(characters.len()));
    // Only a gap in the right wall can leave a line short, and then only a line of cells.
    if characters.len() > width || has_posts && characters.len() < width {
        return Err(match expected == found {
            true => ReadError::MicromouseLines,
            false => ReadError::RowLength { expected, found },
        });
    }
    characters.resize(width, Tile::Path);
    let mut tiles = Vec::with_capacity(expected + 1);
    for unit in characters.chunks(pitch) {
        let between = &unit[1..];
        if !has_posts && between.contains(&Tile::Wall) {
            return Err(ReadError::MicromouseLines);
        }
        // A mark may stand anywhere in its cell, or in a wall.
        let kinds = [Tile::Entry, Tile::Exit, Tile::Wall];
        let tile = kinds.into_iter().find(|kind| between.contains(kind));
        tiles.extend([unit[0], tile.unwrap_or(Tile::Path)]);
    }
    tiles.truncate(expected);
    Ok(tiles)
}

/// Headers count cells, tiles or characters, and either side may come first.
fn check_header(
    stated: [&str; 2],
    tiles: (usize, usize),
    characters: (usize, usize),
) -> Result<(), ReadError> {
    let stated = stated.map(|number| number.parse().unwrap_or(0));
    let cells = (tiles.0 / 2, tiles.1 / 2);
    let fits = |(rows, cols)| stated == [rows, cols] || stated == [cols, rows];
    match [cells, tiles, characters].into_iter().any(fits) {
        true => Ok(()),
        false => Err(ReadError::DrawingHeader { cells, characters }),
    }
}

fn keep_nearest_goal(opened: &mut Opened) {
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
}
