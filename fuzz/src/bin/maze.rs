//! Mazes: grids, thin walls, drawings, micromouse, Moving AI, Tiled, and pictures.

#![no_main]

use pentacade_fuzz::assert_all_sound;
use rules::maze::{self, Export, Grid, MAX_SIDE, MIN_SIDE, Maze, Output, Tile};
use rules::progress::Progress;
use rules::{picture, text};

/// An input that starts with this is drawn as a PNG, as decoding one is not our code.
const PICTURE: &[u8] = b"picture";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(recipe) = bytes.strip_prefix(PICTURE) {
        read_picture(recipe);
    } else if !picture::recognises(bytes) {
        read_text(bytes);
    }
});

fn read_text(bytes: &[u8]) {
    maze::recognises(bytes);
    let outcome = maze::read(bytes);
    match &outcome {
        Ok(opened) => assert_usable(&opened.maze),
        Err(problems) => assert_all_sound(problems, &text::decode(bytes)),
    }
    // A file that looks as we write it takes a short cut, unless it has an empty last line.
    if bytes.is_ascii() && bytes.ends_with(b"\n") {
        assert_eq!(maze::read(&[bytes, b"\n"].concat()).ok(), outcome.ok());
    }
}

/// The recipe is the width, the stated tile size on a line, then three bytes for each pixel.
fn read_picture(recipe: &[u8]) -> Option<()> {
    let (&width, rest) = recipe.split_first()?;
    let (stated, pixels) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')?);
    let row_bytes = 3 * usize::from(width);
    let height = pixels[1..].len().checked_div(row_bytes)?;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width.into(), height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::NoCompression);
    let stated = stated.iter().copied().map(char::from).collect();
    encoder
        .add_text_chunk("Maze tile size".into(), stated)
        .ok()?;
    let mut writer = encoder.write_header().ok()?;
    writer
        .write_image_data(&pixels[1..][..height * row_bytes])
        .ok()?;
    writer.finish().ok()?;

    let maze = maze::read(&file)
        .inspect_err(|problems| assert_all_sound(problems, ""))
        .ok()?
        .maze;
    assert_usable(&maze);
    let export = Export {
        tile_size: Some(2),
        ..Export::new(maze.clone(), Output::Png)
    };
    let again = maze::read(&export.to_bytes(&Progress::default()).unwrap());
    assert_eq!(again.unwrap().maze, maze);
    Some(())
}

fn assert_usable(maze: &Maze) {
    let sides = MIN_SIDE..=MAX_SIDE;
    assert!(sides.contains(&maze.rows()));
    assert!(sides.contains(&maze.cols()) || maze.grid() == Grid::Round);
    let again = maze::read(maze.to_text().as_bytes()).unwrap();
    assert_eq!((&again.maze, again.has_unread_lines), (maze, false));
    if let Some(thin) = maze.with_thin_walls().filter(|thin| thin != maze) {
        assert_usable(&thin);
    }
    if let Ok(route) = maze::shortest_path(maze, &Progress::default()) {
        assert_eq!(maze.get(route[0]), Tile::Entry);
        assert_eq!(maze.get(route[route.len() - 1]), Tile::Exit);
        let is_step =
            |pair: &[maze::Spot]| maze.ways_from(pair[0]).any(|(_, next)| next == pair[1]);
        assert!(route.windows(2).all(is_step));
    }
}
