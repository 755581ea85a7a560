//! Moving AI benchmark maps: `type`, `height`, `width` and `map`, then the terrain.

use super::error::{Problems, ReadError, parse_size};
use super::header::{Header, words};
use super::lines::Line;
use super::opened::{Format, Opened};
use super::rows::{self, Alphabet, Meaning};
use crate::maze::board::Tile;

pub fn starts(first_line: &str) -> bool {
    let mut words = words(first_line);
    let mut is = |wanted| {
        words
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case(wanted))
    };
    is("type") && is("octile")
}

pub fn read(lines: &[Line]) -> Result<Opened, Problems> {
    let lines: Vec<_> = lines
        .iter()
        .copied()
        .filter(|line| !line.is_blank())
        .collect();
    let (top, body) = lines.split_at(lines.len().min(4));
    // Some maps give the width first.
    let field = |place: usize, example: &'static str| {
        let name = words(example).next().unwrap_or_default();
        let found = top.iter().find_map(|line| {
            let mut words = words(line.text);
            (words.next()?.eq_ignore_ascii_case(name))
                .then(|| (line.number, words.next().unwrap_or_default()))
        });
        found.ok_or_else(|| top[place.min(top.len() - 1)].problem(ReadError::MapHeader(example)))
    };
    let ((line, height), (width_line, width)) = (field(1, "height 49")?, field(2, "width 49")?);
    field(3, "map")?;
    parse_size(height, "2", Some(line))?;
    let header = Header::new(line, parse_size(height, width, Some(width_line))?);

    // `S` is swamp here, not a start.
    let alphabet = Alphabet::new("terrain is a letter or a sign", |character| match character
        .to_ascii_uppercase()
    {
        '.' | 'G' | 'S' => Meaning::Tile(Tile::Path),
        space if space.is_whitespace() => Meaning::Nothing,
        sign if sign.is_ascii_graphic() => Meaning::Tile(Tile::Wall),
        _ => Meaning::Wrong,
    });
    let maze = header.assemble(rows::read(rows::whole_lines(body), &alphabet)?)?;
    let mut opened = Opened::new(maze, Format::MovingAi);
    header.annotate(&mut opened)?;
    Ok(opened)
}
