//! Pictures of mazes, drawn here as other programs draw them, and read back.

use std::fs;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use rand::RngExt;
use rules::maze::*;
use rules::picture::{self, GrayImage, Luma, Rgb, RgbImage, encode_png};
use rules::random::{Random, seeded};

use crate::{generated, maze, steps};

/// How a maze is drawn, in pixels.
#[derive(Debug, Clone, Copy)]
struct Style {
    wall: f64,
    corridor: f64,
    margin: f64,
    /// Whether a pixel on an edge is grey.
    smooth: bool,
    jpeg_quality: Option<u8>,
}

impl Style {
    fn tiles_of(side: f64) -> Self {
        Self {
            wall: side,
            corridor: side,
            margin: 0.0,
            smooth: false,
            jpeg_quality: None,
        }
    }

    /// For each pixel of an axis, the tiles under some points spread across it.
    fn samples(self, tiles: usize) -> Vec<Vec<Option<usize>>> {
        let pitch = self.wall + self.corridor;
        let length = (tiles / 2) as f64 * pitch + (tiles % 2) as f64 * self.wall;
        let tile_at = |at: f64| {
            let tile = 2 * (at / pitch) as usize + usize::from(at % pitch >= self.wall);
            (0.0..length).contains(&at).then_some(tile)
        };
        let points = if self.smooth { 4 } else { 1 };
        let across = |pixel| {
            (0..points).map(move |point| pixel + (f64::from(point) + 0.5) / f64::from(points))
        };
        (0..(length + 2.0 * self.margin).round() as u32)
            .map(|pixel| {
                across(f64::from(pixel))
                    .map(|at| tile_at(at - self.margin))
                    .collect()
            })
            .collect()
    }

    fn draw(self, maze: &Maze) -> GrayImage {
        let (rows, cols) = (self.samples(maze.rows()), self.samples(maze.cols()));
        GrayImage::from_fn(cols.len() as u32, rows.len() as u32, |x, y| {
            let (rows, cols) = (&rows[y as usize], &cols[x as usize]);
            let spots = (rows.iter().flatten())
                .flat_map(|&row| cols.iter().flatten().map(move |&col| Spot::new(row, col)));
            let dark = spots.filter(|&spot| !maze.is_open(spot)).count();
            Luma([(255 - 255 * dark / (rows.len() * cols.len())) as u8])
        })
    }

    fn file(self, maze: &Maze) -> Vec<u8> {
        match self.jpeg_quality {
            Some(quality) => jpeg(self.draw(maze), quality),
            None => encode_png(self.draw(maze)).unwrap(),
        }
    }
}

fn jpeg(picture: impl Into<image::DynamicImage>, quality: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut bytes, quality);
    picture.into().write_with_encoder(encoder).unwrap();
    bytes
}

fn opened(picture: impl Into<image::DynamicImage>) -> Opened {
    read(&encode_png(picture).unwrap()).unwrap()
}

fn odd_maze(random: &mut Random) -> Maze {
    let algorithm = Algorithm::ALL[random.random_range(0..7)];
    let [rows, cols] = [(); 2].map(|()| 2 * random.random_range(4..14) + 1);
    generated(algorithm, rows, cols, random.random())
}

/// Whether it has ends, and is not just the maze with wider corridors at a scale called a guess.
fn is_misleading(opened: &Opened, maze: &Maze) -> bool {
    let walls = |maze: &Maze| {
        let open = |row| Vec::from_iter(maze.row(row).iter().map(|tile| tile.is_open()));
        let mut rows = Vec::from_iter((0..maze.rows()).map(open));
        rows.dedup();
        let column = |col: usize| Vec::from_iter(rows.iter().map(|row| row[col]));
        let mut columns = Vec::from_iter((0..maze.cols()).map(column));
        columns.dedup();
        columns
    };
    let is_guess = matches!(opened.notes.first(), Some(Note::Scale { .. }));
    steps(&opened.maze).is_some() && !(is_guess && walls(&opened.maze) == walls(maze))
}

/// Draws many mazes in random styles. Each must be read rightly, but a rough one may be refused.
#[track_caller]
fn assert_read_back(seed: u64, is_rough: bool, style: impl Fn(&mut Random) -> Style) {
    let (mut random, mut faults) = (seeded(seed), Vec::new());
    for _ in 0..120 {
        let (maze, style) = (odd_maze(&mut random), style(&mut random));
        match read(&style.file(&maze)) {
            Ok(opened) if opened.maze == maze => {}
            Ok(opened) if is_rough && !is_misleading(&opened, &maze) => {}
            Err(_) if is_rough => {}
            found => {
                let found = found.map(|opened| opened.maze);
                faults.push(format!("{style:.4?} {maze:?} was read as {found:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn margin(random: &mut Random) -> f64 {
    [0.0, 1.0, random.random_range(1.0..25.0)][random.random_range(0..3)]
}

#[test]
fn sharp_tiles_of_any_size_in_any_margin() {
    assert_read_back(1, false, |random| {
        let side = [
            f64::from(random.random_range(1..9)),
            random.random_range(1.4..9.0),
        ];
        Style {
            margin: margin(random),
            ..Style::tiles_of(side[random.random_range(0..2)])
        }
    });
}

#[test]
fn smoothed_tiles_as_png_or_jpeg() {
    assert_read_back(2, false, |random| Style {
        margin: margin(random),
        smooth: random.random(),
        jpeg_quality: random
            .random_bool(0.7)
            .then(|| random.random_range(40..=100)),
        ..Style::tiles_of(random.random_range(3.5..12.0))
    });
}

#[test]
fn thin_walls_as_png_or_jpeg() {
    assert_read_back(3, false, |random| Style {
        wall: random.random_range(1.5..4.0),
        corridor: random.random_range(6.0..18.0),
        margin: margin(random),
        smooth: random.random(),
        jpeg_quality: random
            .random_bool(0.5)
            .then(|| random.random_range(60..=100)),
    });
}

#[test]
fn a_picture_too_small_or_too_rough_is_never_misread() {
    assert_read_back(4, true, |random| Style {
        margin: margin(random),
        smooth: true,
        jpeg_quality: random
            .random_bool(0.5)
            .then(|| random.random_range(5..=100)),
        ..Style::tiles_of(random.random_range(0.7..3.5))
    });
    assert_read_back(5, true, |random| Style {
        wall: random.random_range(0.2..1.5),
        corridor: random.random_range(3.0..12.0),
        margin: margin(random),
        smooth: true,
        jpeg_quality: random
            .random_bool(0.5)
            .then(|| random.random_range(5..=100)),
    });
}

#[test]
fn thick_walls_and_rooms_keep_their_size() {
    let mut random = seeded(6);
    for round in 0..60 {
        let mut maze = generated(Algorithm::Prim, 16 + round % 2, 20, random.random());
        (Area::between(Spot::new(3, 3), Spot::new(8, 9)).spots())
            .for_each(|spot| maze.set(spot, Tile::Path));
        let side = [1.0, 2.0, random.random_range(2.5..9.0)][round % 3];
        let style = Style {
            margin: margin(&mut random),
            ..Style::tiles_of(side)
        };
        assert_eq!(opened(style.draw(&maze)).maze, maze, "{style:?}");
    }
}

#[test]
fn a_copy_of_our_export_is_read_though_it_was_scaled_or_made_a_jpeg() {
    let mut maze = generated(Algorithm::Wilson, 15, 21, 2);
    let entry = maze.spots_of(Tile::Entry).next().unwrap();
    maze.set(entry, Tile::Wall);
    maze.set(Spot::new(7, 7), Tile::Entry);
    let export = Export {
        solution: true,
        tile_size: Some(20),
        ..Export::new(maze.clone(), Output::Png)
    };
    let original = picture::decode(&export.to_bytes(&Default::default()).unwrap()).unwrap();
    for filter in [
        FilterType::Nearest,
        FilterType::Triangle,
        FilterType::Lanczos3,
    ] {
        for (width, height) in [(420, 300), (257, 184), (700, 500), (420, 200)] {
            let copy = imageops::resize(&original, width, height, filter);
            let opened = read(&jpeg(copy, 85));
            assert_eq!(
                opened.map(|opened| opened.maze),
                Ok(maze.clone()),
                "{filter:?} {width}"
            );
        }
    }
}

#[test]
fn a_pixel_to_a_tile_enlarged_smoothly_is_seldom_missed_and_never_misleads() {
    let (mut random, mut missed) = (seeded(7), 0);
    for round in 0..120 {
        let maze = odd_maze(&mut random);
        let small = Style {
            margin: 1.0,
            ..Style::tiles_of(1.0)
        }
        .draw(&maze);
        let scale = random.random_range(4.0..14.0);
        let [width, height] =
            [small.width(), small.height()].map(|side| (f64::from(side) * scale) as u32);
        let filter = [
            FilterType::Triangle,
            FilterType::CatmullRom,
            FilterType::Lanczos3,
        ][round % 3];
        match read(&jpeg(imageops::resize(&small, width, height, filter), 80)) {
            Ok(opened) if opened.maze == maze => continue,
            Ok(opened) => assert!(!is_misleading(&opened, &maze), "{filter:?} {scale}"),
            Err(_) => {}
        }
        missed += 1;
    }
    assert!(missed <= 6, "{missed} of 120 were not read exactly");
}

#[test]
fn a_stated_tile_size_is_not_believed_of_a_picture_that_was_changed() {
    let maze = generated(Algorithm::Prim, 11, 11, 1);
    let picture = Style {
        margin: 8.0,
        ..Style::tiles_of(8.0)
    }
    .draw(&maze);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    (encoder.add_text_chunk("Maze tile size".into(), "4".into())).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&picture).unwrap();
    writer.finish().unwrap();
    assert_eq!(read(&bytes).unwrap().maze, maze);
}

#[test]
fn strokes_that_stop_inside_a_crossing_and_a_caption() {
    let maze = generated(Algorithm::Kruskal, 15, 19, 3);
    let mut picture = RgbImage::from_pixel(200, 190, Rgb([240, 235, 220]));
    let mut fill = |xs: std::ops::Range<usize>, ys: std::ops::Range<usize>| {
        for spot in (Area { rows: ys, cols: xs }).spots() {
            picture[(spot.col() as u32, spot.row() as u32)] = Rgb([40, 40, 70]);
        }
    };
    for wall in maze.spots_of(Tile::Wall) {
        let (x, y) = (10 + wall.col() / 2 * 20, 30 + wall.row() / 2 * 20);
        match (wall.row() % 2, wall.col() % 2) {
            (0, 1) => fill(x..x + 20, y - 2..y + 2),
            (1, 0) => fill(x - 2..x + 2, y..y + 20),
            _ => {}
        }
    }
    (0..9).for_each(|letter| fill(1 + 9 * letter..7 + 9 * letter, 5..15));
    assert_eq!(opened(picture).maze, maze);
}

#[test]
fn a_guess_at_the_scale_or_the_ends_is_announced() {
    let notes = |rows, side| opened(Style::tiles_of(side).draw(&maze(rows))).notes;
    assert_eq!(notes("0S000 01110 000E0", 1.0), []);
    assert_eq!(
        notes("0S000 01110 000E0", 4.0),
        [Note::Scale {
            pixels: (20, 12),
            tiles: (3, 5)
        }]
    );
    for (rows, exit) in [
        ("00000 S111E 00000", (1, 4)),
        ("0S000 01111 00010 000E0", (3, 3)),
    ] {
        let entry = maze(rows).spots_of(Tile::Entry).next().unwrap();
        assert!(
            notes(rows, 1.0).contains(&Note::Ends(entry, Spot::new(exit.0, exit.1))),
            "{rows}"
        );
    }
}

#[test]
fn with_no_telling_the_ends_there_is_no_way_around_the_outside() {
    for (rows, cause) in [
        ("00000 01110 00000", "the outer wall has 0 gaps"),
        ("01010 01110 00010", "the outer wall has 3 gaps"),
        (
            "1101011 1001001 0011100 1001001 1101011",
            "there is no outer wall all around",
        ),
    ] {
        let opened = opened(
            Style {
                margin: 5.0,
                ..Style::tiles_of(3.0)
            }
            .draw(&maze(rows)),
        );
        assert_eq!(opened.notes.last(), Some(&Note::NoEnds(cause.into())));
        assert_eq!((steps(&opened.maze), opened.maze), (None, maze(rows)));
    }
}

#[test]
fn what_is_no_maze_on_a_grid_is_refused() {
    let cause = |picture: GrayImage| {
        read(&encode_png(picture).unwrap())
            .unwrap_err()
            .remove(0)
            .cause
    };
    let photograph = GrayImage::from_fn(16, 16, |x, y| Luma([(x * 16 + y) as u8]));
    assert_eq!(cause(photograph), ReadError::NotBlackAndWhite);
    assert_eq!(cause(GrayImage::new(9, 9)), ReadError::NotBlackAndWhite);
    let rings = GrayImage::from_fn(200, 200, |x, y| {
        let radius = (f64::from(x) - 100.0).hypot(f64::from(y) - 100.0);
        Luma([(128.0 + 400.0 * (radius / 3.0).sin()) as u8])
    });
    assert_eq!(cause(rings), ReadError::NoGrid);
    let too_wide = GrayImage::from_fn(4097, 3, |x, y| Luma([(x + y) as u8 % 2 * 255]));
    assert!(cause(too_wide).to_string().contains("from 2 to 4,096"));
}

#[test]
#[ignore = "needs ../shared/maze-more"]
fn shared_pictures_are_read_alike_when_scaled_or_made_jpegs() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/maze-more");
    let mut faults = Vec::new();
    for (name, scales) in [
        ("margin-jacobsen", [4.0, 5.5, 10.0, 17.3]),
        ("margin-thin", [1.0, 1.5, 2.0, 3.3]),
        ("scaled-karma", [0.2, 0.37, 1.0, 1.7]),
        ("thin-generator", [1.0, 1.5, 2.0, 3.3]),
    ] {
        let bytes = fs::read(format!("{folder}/{name}.png")).unwrap();
        let (maze, original) = (read(&bytes).unwrap().maze, picture::decode(&bytes).unwrap());
        for scale in scales {
            let side = (f64::from(original.width()) * scale) as u32;
            for filter in [
                FilterType::Nearest,
                FilterType::Triangle,
                FilterType::Lanczos3,
            ] {
                let copy = imageops::resize(&original, side, side, filter);
                for file in [jpeg(copy.clone(), 75), encode_png(copy).unwrap()] {
                    let found = read(&file).map(|opened| opened.maze);
                    if found.as_ref() != Ok(&maze) {
                        faults.push(format!(
                            "{name} x{scale} {filter:?}: {:?}",
                            found.map(|maze| maze.size())
                        ));
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
