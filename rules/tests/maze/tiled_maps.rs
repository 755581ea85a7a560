//! Maps of the Tiled editor, out and in, and CSV.

use std::io::Write;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use rand::RngExt;
use rules::document::Fidelity;
use rules::maze::*;
use rules::random::seeded;

use crate::{maze, noise};

/// Walls of tile 7 around a floor of tile 3, with a gap on each side.
const ROOM: &str = "7,7,7,7,7, 3,3,3,3,7, 7,3,7,3,3, 7,7,7,7,7";
const ROOM_TILES: &str = "00000 S1110 0101E 00000";
const FLOOR: &str = "3,3,3,3,3, 3,3,3,3,3, 3,3,3,3,3, 3,3,3,3,3";

fn opened(text: &str) -> Opened {
    assert!(recognises(text.as_bytes()), "{text}");
    read(text.as_bytes()).unwrap_or_else(|problems| panic!("{}\n{text}", problems[0]))
}

fn assert_refused(text: &str, place: &str, cause: &str) {
    let problem = read(text.as_bytes()).unwrap_err()[0].to_string();
    assert!(
        problem.starts_with(place) && problem.contains(cause),
        "{problem}"
    );
}

fn tmx(inside: &str) -> String {
    format!(
        "<map orientation=\"orthogonal\" infinite=\"0\"\nwidth=\"5\" height=\"4\" \
         tilewidth=\"16\" tileheight=\"16\">\n{inside}\n</map>"
    )
}

fn layer(name: &str, tiles: &str) -> String {
    format!("<layer name=\"{name}\"><data encoding=\"csv\">{tiles}</data></layer>\n")
}

fn tmj(layers: &str) -> String {
    format!(
        "{{\"orientation\":\"orthogonal\",\"infinite\":false,\n\"width\":5,\"height\":4,\
         \"tilewidth\":16,\"tileheight\":16,\"layers\":[\n{layers}]}}"
    )
}

fn base64(tiles: &[u32], compression: &str) -> String {
    let bytes = Vec::from_iter(tiles.iter().flat_map(|tile| tile.to_le_bytes()));
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes),
        _ => packed.write_all(&bytes),
    }
    .unwrap();
    data_encoding::BASE64.encode(&packed)
}

/// The same layer in XML and in JSON.
fn packed_maps(tiles: &[u32], compression: &str) -> [String; 2] {
    let data = base64(tiles, compression);
    [
        tmx(&format!(
            "<layer name=\"a\"><data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data></layer>"
        )),
        tmj(&format!(
            r#"{{"name":"a","encoding":"base64","compression":"{compression}","data":"{data}"}}"#
        )),
    ]
}

#[test]
fn what_we_write_reads_back_exactly() {
    let mut random = seeded(20);
    for round in 0..100 {
        let mut maze = noise(&mut random);
        let (row, col) = (
            random.random_range(0..maze.rows()),
            random.random_range(0..maze.cols()),
        );
        maze.set(Spot::new(row, col), Tile::ALL[round % 4]);
        for text in [tiled::tmx(&maze, "A"), tiled::tmj(&maze, "A")] {
            let opened = opened(&text);
            assert_eq!(opened.fidelity(), Fidelity::Partial);
            assert_eq!((&opened.maze, opened.notes), (&maze, vec![]), "{text}");
        }
        assert_eq!(read(tiled::csv(&maze).as_bytes()).unwrap().maze, maze);
    }
}

#[test]
fn our_map_of_an_unfinished_maze_gains_no_ends() {
    for tiles in ["000 000", "111 111", "01000 01110 00010"] {
        for text in [tiled::tmx(&maze(tiles), ""), tiled::tmj(&maze(tiles), "")] {
            assert_eq!(opened(&text).maze, maze(tiles));
        }
    }
}

#[test]
fn csv_is_only_the_tiles() {
    assert_eq!(tiled::csv(&maze("0S0 01E")), "0,S,0\n0,1,E\n");
}

#[test]
fn a_title_stays_text() {
    let (maze, title) = (maze("0S0 01E"), "\"/><!ENTITY a> & {\\} é");
    let xml = tiled::tmx(&maze, title);
    let document = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(
        document
            .descendants()
            .find_map(|node| node.attribute("value")),
        Some(title)
    );
    let json: serde_json::Value = serde_json::from_str(&tiled::tmj(&maze, title)).unwrap();
    assert_eq!(json["properties"][0]["value"], title);
    for write in [tiled::tmx, tiled::tmj] {
        assert_eq!(opened(&write(&maze, "\0\u{1b}\n\u{ffff}")).maze, maze);
    }
}

#[test]
fn the_tile_set_is_the_picture_that_a_map_describes() {
    let picture = rules::picture::decode(&tiled::tile_set()).unwrap();
    let json: serde_json::Value = serde_json::from_str(&tiled::tmj(&maze("S1 0E"), "")).unwrap();
    let set = &json["tilesets"][0];
    assert_eq!(set["image"], tiled::TILE_SET);
    assert_eq!(set["imagewidth"], picture.width());
    assert_eq!(set["imageheight"], picture.height());
    let [wall, floor, entry, exit] =
        [0, 1, 2, 3].map(|tile| picture.get_pixel(32 * tile + 16, 26).0);
    assert!(wall[1] < 128 && floor[1] > 200 && entry[1] > entry[0] && exit[0] > exit[1]);
}

#[test]
fn tiles_read_alike_however_they_are_stored_or_flipped() {
    let plain = ROOM
        .split(',')
        .map(|tile| tile.trim().parse::<u32>().unwrap());
    let flipped = Vec::from_iter(
        plain
            .zip(0..)
            .map(|(tile, index)| tile | (index % 16) << 28),
    );
    let elements = String::from_iter(flipped.iter().map(|tile| format!("<tile gid=\"{tile}\"/>")));
    let mut texts = vec![
        tmx(&layer("a", ROOM)),
        format!(
            "My map\n\n{}",
            tmx(&format!("<layer><data>{elements}</data></layer>"))
        ),
        tmx(&(layer("ground", FLOOR) + &layer("Walls", ROOM))),
        tmj(&format!("{{\"data\":{flipped:?}}}")),
    ];
    texts.extend(
        ["", "zlib", "gzip"]
            .iter()
            .flat_map(|packing| packed_maps(&flipped, packing)),
    );
    for text in texts {
        let opened = opened(&text);
        assert_eq!(opened.maze, maze(ROOM_TILES), "{text}");
        let guesses = [
            Note::Walls("they are tile 7, which lines the edge".into()),
            Note::Ends(Spot::new(1, 0), Spot::new(2, 4)),
        ];
        assert_eq!(opened.notes, guesses);
    }
}

#[test]
fn a_class_tells_a_wall() {
    let set =
        r#"<tileset firstgid="3"><tile id="0" type="floor"/><tile id="4" class="Wall"/></tileset>"#;
    let known = opened(&tmx(&format!(
        "{set}{}{}",
        layer("a", FLOOR),
        layer("b", ROOM)
    )));
    assert_eq!((known.maze, known.notes.len()), (maze(ROOM_TILES), 1));
    let with_rug = opened(&tmx(&format!(
        "{set}{}",
        layer("a", &ROOM.replacen('3', "9", 2))
    )));
    assert_eq!(with_rug.maze, maze(ROOM_TILES));
    assert!(matches!(with_rug.notes[0], Note::Walls(_)));
}

#[test]
fn a_layer_named_for_walls_holds_them_and_objects_may_be_the_ends() {
    let walls = ROOM.replace('3', "0").replacen('7', "8", 3);
    let xml = tmx(&format!(
        r#"{}<group visible="0" offsetx="16">{}<objectgroup><object name="Start" x="8" y="24"/>
        <object type="exit" gid="5" x="32" y="48" width="16" height="16"/><object name="coin"/>
        </objectgroup></group>"#,
        layer("Wall shadows", &ROOM.replace('7', "0")),
        layer("Collisions", &walls),
    ));
    let json = tmj(&format!(
        r#"{{"name":"Floor","data":[{ROOM}]}},{{"visible":false,"offsetx":16,"layers":[
        {{"name":"Collisions","data":[{walls}]}},{{"objects":[{{"name":"Start","x":8,"y":24}},
        {{"class":"exit","gid":5,"x":32,"y":48,"width":16,"height":16}},{{"name":"coin"}}]}}]}}"#
    ));
    for text in [xml, json] {
        let opened = opened(&text);
        assert_eq!(opened.maze, maze("00000 1S110 010E1 00000"));
        let guess = Note::Walls("they are the tiles of the layer `Collisions`".into());
        assert_eq!(opened.notes, [guess, Note::LeftOut("1 object".into())]);
    }
}

#[test]
fn a_map_that_is_no_maze_is_refused_with_the_place_and_the_cause() {
    let (xml, json) = (
        tmx(&layer("a", ROOM)),
        tmj(&format!("{{\"name\":\"a\",\"data\":[{ROOM}]}}")),
    );
    for text in [&xml, &json] {
        let infinite = text
            .replace("infinite=\"0", "infinite=\"1")
            .replace("false", "true");
        assert_refused(&infinite, "line 1, column", "is infinite");
        assert_refused(
            &text.replace("orthogonal", "hexagonal"),
            "line 1, column",
            "is hexagonal",
        );
        assert_refused(
            &text.replace('5', "5000"),
            "line 2, column",
            "columns must be",
        );
        assert_refused(
            &text.replace('4', "5"),
            "line 3, column",
            "5 rows of 5, found 20",
        );
        assert_refused(
            &text.replace(" 3,3,", " 1,3,"),
            "line 3, column",
            "more than two kinds",
        );
        assert_refused(
            &text.replace(ROOM, FLOOR),
            "line 3, column",
            "no layer has two kinds",
        );
        assert_refused(
            &text.replace("7,7,7,7,7", "7,3,7,3,7"),
            "line 3, column",
            "no wall lines",
        );
        assert_refused(
            &format!("Title\n{}", &text[..text.len() - 1]),
            "line ",
            "not well-formed",
        );
    }
    assert_refused(
        &format!("Title\n{}", xml.replace(" 3,", " x,")),
        "line 4, column 49",
        "found `x`",
    );
    assert_refused(
        &tmx(&(layer("a", ROOM) + &layer("b", ROOM))),
        "line 4, column 1",
        "`a` or in `b`",
    );
    for (tiles, packing, cause) in [
        (20, "zstd", "stored as `zstd`"),
        (100_000, "zlib", "found more"),
    ] {
        for text in packed_maps(&vec![1; tiles], packing) {
            assert_refused(&text, "line 3, column", cause);
        }
    }
}

#[test]
fn too_many_large_layers_are_refused_before_any_is_unpacked() {
    for text in [
        tmx(&layer("a", "?").repeat(5)),
        tmj(&[r#"{"data":"?"}"#; 5].join(",")),
    ] {
        let huge = text.replace(['4', '5'], "4096");
        assert_refused(&huge, "", "limited to 67,108,864 tiles");
    }
}

#[test]
fn no_damage_to_a_map_makes_the_reader_panic() {
    let small = maze("0S0 01E");
    let mut samples = vec![tiled::tmx(&small, "é"), tiled::tmj(&small, "é")];
    samples.extend(packed_maps(&[1; 20], "gzip"));
    let pieces = [
        "",
        "0",
        "9",
        "-",
        "99999999999",
        "\"",
        "é",
        "<",
        "}",
        ",",
        "\\n",
        "&#10;",
    ];
    let mut random = seeded(21);
    for round in 0..3000 {
        let mut text = samples[round % samples.len()].clone();
        let start = text.floor_char_boundary(random.random_range(0..text.len()));
        let end = text
            .floor_char_boundary(start + random.random_range(0..3))
            .max(start);
        text.replace_range(start..end, pieces[random.random_range(0..pieces.len())]);
        match read(text.as_bytes()) {
            Ok(Opened { maze, .. }) => assert_eq!(maze.tiles().len(), maze.size().tiles()),
            Err(problems) => assert!((1..=20).contains(&problems.len())),
        }
    }
}
