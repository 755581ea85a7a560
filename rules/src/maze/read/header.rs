//! The lines of numbers above a maze: its size, and in some files its start and its end.

use super::error::{Problems, ReadError, parse_size};
use super::lines::Line;
use super::opened::{Note, Opened};
use super::rows::{self, Row};
use crate::maze::board::{Maze, Tile, Transform};
use crate::maze::flood::shortest_path;
use crate::maze::place::Spot;
use crate::maze::size::{MIN_SIDE, Size};
use crate::preamble;
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::progress::Progress;
use crate::text::{is_number, is_separator};

pub struct Header {
    line: usize,
    /// As written: the first number is taken for the rows until the body says otherwise.
    pub size: Size,
    /// The line on which a start and an end begin, and each as written.
    endpoints: Option<(usize, [[usize; 2]; 2])>,
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The size at the top as written, on one line or on two, and the lines below it.
pub fn size<'a, 'text>(lines: &'a [Line<'text>]) -> Option<([&'text str; 2], &'a [Line<'text>])> {
    let (first, below) = lines.split_first()?;
    match preamble::size(first.text) {
        Some(size) => Some((size, below)),
        None => Some((lone_numbers(lines)?, &lines[2..])),
    }
}

/// The rows and the columns on a line each, unless those lines are rows of tiles themselves.
fn lone_numbers<'text>(lines: &[Line<'text>]) -> Option<[&'text str; 2]> {
    let [first, second, next] = lines
        .first_chunk()?
        .map(|line| line.text.trim_matches(is_separator));
    let numbers = [first, second];
    if !numbers
        .iter()
        .all(|word| is_number(word) && !word.starts_with('0'))
    {
        return None;
    }
    let is_size = if numbers
        .iter()
        .all(|word| word.chars().all(|digit| digit <= '1'))
    {
        let fits = |side: usize| (MIN_SIDE..=next.len()).contains(&side);
        numbers.iter().any(|word| word.parse().is_ok_and(fits))
    } else {
        !is_number(next) || next.len() != first.len()
    };
    is_size.then_some(numbers)
}

/// The lines after a size and up to two more pairs of numbers.
pub fn skip<'a, 'text>(lines: &'a [Line<'text>]) -> &'a [Line<'text>] {
    let Some((_, below)) = size(lines) else {
        return lines;
    };
    let pairs = (below.iter().take(2)).take_while(|line| preamble::size(line.text).is_some());
    &below[pairs.count()..]
}

/// Splits off the header, if there is one. A size past the limits is refused here, at once.
pub fn split<'a, 'text>(
    lines: &'a [Line<'text>],
) -> Result<(Option<Header>, &'a [Line<'text>]), Problems> {
    if let Some([rows, cols]) = lone_numbers(lines) {
        parse_size(rows, "2", Some(lines[0].number))?;
        let size = parse_size(rows, cols, Some(lines[1].number))?;
        return Ok((Some(Header::new(lines[0].number, size)), &lines[2..]));
    }
    let pair = |index| preamble::size(lines.get::<usize>(index)?.text);
    let width = |index| {
        lines
            .get(index)
            .map(|line: &Line| words(line.text).map(str::len).sum())
    };
    let are_tiles = |pair: [&str; 2]| pair.iter().all(|&word| word == "0" || word == "1");
    // Above other rows of spaced tiles, `1 0` is a row too, even if it is a short one.
    let is_spaced = lines
        .get(1)
        .is_some_and(|line| words(line.text).nth(1).is_some());
    let Some([rows, cols]) =
        pair(0).filter(|&pair| !(are_tiles(pair) && (is_spaced || width(1) == Some(2_usize))))
    else {
        return Ok((None, lines));
    };
    let line = lines[0].number;
    let size = parse_size(rows, cols, Some(line))?;
    let numbers = |index| {
        let [first, second] = pair(index)?.map(str::parse);
        Some([first.ok()?, second.ok()?])
    };
    // Two more lines of two numbers are rows, unless the file has just those two lines too many.
    let body_rows = rows::whole_lines(lines).count().saturating_sub(3);
    let has_room = (body_rows == size.rows() || body_rows == size.cols())
        && body_rows + 2 != size.rows()
        || pair(3).is_none() && width(3) > Some(2);
    let endpoints = (numbers(1).zip(numbers(2)).filter(|_| has_room))
        .map(|endpoints| (lines[1].number, endpoints.into()));
    let body = &lines[if endpoints.is_some() { 3 } else { 1 }..];
    Ok((
        Some(Header {
            line,
            size,
            endpoints,
        }),
        body,
    ))
}

impl Header {
    pub fn new(line: usize, size: Size) -> Self {
        let endpoints = None;
        Self {
            line,
            size,
            endpoints,
        }
    }

    /// Whether a body of this size has the header's numbers the other way round.
    pub fn is_width_first(&self, rows: usize, cols: usize) -> bool {
        rows != cols && (self.size.cols(), self.size.rows()) == (rows, cols)
    }

    pub fn swapped(&self) -> Problems {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        vec![Problem::on_line(
            self.line,
            ReadError::SwappedHeader { rows, cols },
        )]
    }

    /// The rows as a maze, or every way in which they and the header disagree.
    pub fn assemble(&self, rows: Vec<Row>) -> Result<Maze, Problems> {
        let width = rows::usual_width(&rows);
        if self.is_width_first(rows.len(), width) {
            return rows::assemble(rows, width);
        }
        let disagreement = |what, expected, found| {
            let cause = ReadError::Header {
                what,
                expected,
                found,
            };
            (expected != found).then(|| Problem::on_line(self.line, cause))
        };
        let mut problems = Vec::from_iter(disagreement("rows", self.size.rows(), rows.len()));
        if rows::of_wrong_length(&rows, width).next().is_some() {
            problems.extend(rows::of_wrong_length(&rows, self.size.cols()).take(MAX_PROBLEMS - 1));
        } else if !rows.is_empty() {
            problems.extend(disagreement("tiles in each row", self.size.cols(), width));
        }
        if problems.is_empty() {
            rows::assemble(rows, width)
        } else {
            Err(problems)
        }
    }

    /// Adds what the header says to a maze that it fits.
    pub fn annotate(&self, opened: &mut Opened) -> Result<(), Problems> {
        opened.has_unread_lines |= self.endpoints.is_some() && has_endpoints(&opened.maze);
        let Opened { maze, notes, .. } = opened;
        if self.is_width_first(maze.rows(), maze.cols()) {
            notes.push(Note::WidthFirst);
        }
        // Marks in the maze itself leave no doubt, so they win.
        let Some((line, endpoints)) = self.endpoints.filter(|_| !has_endpoints(maze)) else {
            return Ok(());
        };
        if looks_inverted(maze) {
            *maze = maze.transformed(Transform::Invert);
            notes.push(Note::Inverted);
        }
        // Files differ in whether the row comes first, so only a reading that is sure will do.
        let mut readings = vec![
            endpoints.map(|[row, col]| Spot::new(row, col)),
            endpoints.map(|[col, row]| Spot::new(row, col)),
        ];
        readings
            .retain(|&[entry, exit]| entry != exit && maze.is_open(entry) && maze.is_open(exit));
        readings.dedup();
        let doubt = match readings[..] {
            [[entry, exit]] => {
                maze.set(entry, Tile::Entry);
                maze.set(exit, Tile::Exit);
                return Ok(());
            }
            [] => "they are not two open tiles, counting from 0",
            _ => "they fit both as `row column` and as `x y`",
        };
        Err(vec![Problem::on_line(line, ReadError::Coordinates(doubt))])
    }
}

pub fn has_endpoints(maze: &Maze) -> bool {
    [Tile::Entry, Tile::Exit]
        .iter()
        .any(|&endpoint| maze.spots_of(endpoint).next().is_some())
}

/// Many programs write 1 for wall. Such a file, read our way, has no wall on its edge. So has an
/// open room, but its S and E would be walled in if it were inverted.
pub fn looks_inverted(maze: &Maze) -> bool {
    let inverse_is_solvable = || {
        let route = shortest_path(&maze.transformed(Transform::Invert), &Progress::default());
        route.is_ok_and(|route| route.len() > 2)
    };
    maze.area().outline().all(|spot| maze.is_open(spot))
        && maze.tiles().contains(&Tile::Wall)
        && (!has_endpoints(maze) || inverse_is_solvable())
}
