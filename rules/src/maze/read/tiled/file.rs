//! From a file's bytes to a maze.

use super::map::Map;
use super::{tmj, tmx, walls};
use crate::maze::board::{Maze, Tile};
use crate::maze::read::ends;
use crate::maze::read::error::ReadError;
use crate::maze::read::lines::SAMPLE_BYTES;
use crate::maze::read::opened::{Format, Note, Opened};
use crate::preamble::{self, Preamble};
use crate::problem::Problem;
use crate::{text, xml};

pub fn recognises(bytes: &[u8]) -> bool {
    let start = text::decode_start(bytes, SAMPLE_BYTES);
    let body = split(&start).body.trim_start();
    if body.starts_with('<') {
        return body.contains("<map") && body.contains("tilewidth");
    }
    // Keys come in any order, so the telling ones may follow megabytes of tiles.
    body.starts_with('{') && {
        let source = text::decode(bytes);
        let has = |key| source.contains(&format!("\"{key}\""));
        has("layers") && (has("tilewidth") || has("infinite"))
    }
}

fn split(source: &str) -> Preamble<'_> {
    preamble::split(source, |line| line.trim_start().starts_with(['<', '{']))
}

pub fn read(bytes: &[u8]) -> Result<Opened, Problem<ReadError>> {
    let source = text::read(bytes).map_err(|cause| Problem::new(ReadError::Encoding(cause)))?;
    let file = split(&source);
    let body = xml::without_late_declaration(file.body.trim_end().trim_end_matches('`'));
    let map = match body.trim_start().starts_with('<') {
        true => tmx::read(&body),
        false => tmj::read(&body),
    };
    let opened = map.and_then(|map| {
        let (maze, guess) = walls::find(&map, &body)?;
        let mut opened = Opened::new(maze, Format::Tiled);
        opened.notes.extend(guess.map(Note::Walls));
        opened.notes.extend(place_objects(&map, &mut opened.maze));
        // A map that has a tile for the entry and does not use it is unfinished, as ours may be.
        if !map.meanings.values().any(|&tile| tile == Tile::Entry) {
            opened.notes.extend(ends::guess(&mut opened.maze));
        }
        Ok(opened)
    });
    opened.map_err(|problem| Problem {
        line: problem.line.map(|line| line + file.first_line - 1),
        ..problem.map(ReadError::Tiled)
    })
}

/// Takes an end that no tile gives from the one object that is named so.
fn place_objects(map: &Map, maze: &mut Maze) -> Option<Note> {
    let mut kept = 0;
    for end in [Tile::Entry, Tile::Exit] {
        let named = map
            .objects
            .iter()
            .filter(|object| object.meaning == Some(end));
        let spots = Vec::from_iter(named.filter_map(|object| map.spot_of(object)));
        if let [spot] = spots[..]
            && maze.spots_of(end).next().is_none()
            && matches!(maze.get(spot), Tile::Wall | Tile::Path)
        {
            maze.set(spot, end);
        }
        kept += spots.iter().filter(|&&spot| maze.get(spot) == end).count();
    }
    let left_out = map.objects.len() - kept;
    (left_out > 0).then(|| Note::LeftOut(text::count(left_out, "object")))
}
