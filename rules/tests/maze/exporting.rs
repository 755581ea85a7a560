use std::path::Path;

use rules::maze::*;
use rules::progress::Progress;

use crate::{generated, maze, steps};

fn export(
    maze: &Maze,
    solved: bool,
    tile_size: Option<usize>,
    output: Output,
) -> Result<Vec<u8>, ExportError> {
    Export {
        title: "<b> & \u{7}".into(),
        solution: solved && steps(maze).is_some(),
        walls: Some(Walls::Blocks),
        tile_size,
        ..Export::new(maze.clone(), output)
    }
    .to_bytes(&Progress::default())
}

#[test]
fn a_png_reads_back_as_the_same_maze() {
    for maze in [
        generated(Algorithm::Wilson, 12, 17, 1),
        maze("010 010"),
        maze("000 SE0 000"),
    ] {
        for (solved, size) in [
            (false, None),
            (true, None),
            (true, Some(1)),
            (true, Some(2)),
            (true, Some(10)),
        ] {
            let png = export(&maze, solved, size, Output::Png).unwrap();
            assert_eq!(read(&png).unwrap().maze, maze);
        }
    }
    assert_eq!(
        export(&maze("SE 00"), false, Some(9000), Output::Png),
        Err(ExportError::TooLarge)
    );
}

#[test]
fn a_png_shows_the_solution_only_when_asked() {
    let middle = |solved| {
        let png = export(&maze("0S0 010 0E0"), solved, Some(10), Output::Png).unwrap();
        let picture = rules::picture::decode(&png).unwrap();
        assert_eq!(
            (picture.dimensions(), picture[(0, 0)].0),
            ((30, 30), [0; 3])
        );
        picture[(15, 15)].0
    };
    assert_eq!((middle(false), middle(true)), ([255; 3], [31, 111, 235]));
}

#[test]
fn an_svg_is_well_formed_and_keeps_its_title_as_text() {
    let svg = |solved| {
        String::from_utf8(export(&maze("S10 01E"), solved, None, Output::Svg).unwrap()).unwrap()
    };
    let source = svg(true);
    let document = roxmltree::Document::parse(&source).unwrap();
    let element = |name| {
        document
            .descendants()
            .find(|node| node.has_tag_name(name))
            .unwrap()
    };
    assert_eq!(element("title").text(), Some("<b> & \\u{7}"));
    assert_eq!(
        element("path").attribute("d"),
        Some("M2 0h1v1h-1zM0 1h1v1h-1z")
    );
    assert_eq!(
        element("polyline").attribute("points"),
        Some("0.5,0.5 1.5,0.5 1.5,1.5 2.5,1.5 ")
    );
    assert!(!svg(false).contains("polyline"));
}

#[test]
fn a_pdf_has_its_answer_on_a_second_page() {
    for side in [9, 401] {
        let maze = generated(Algorithm::Eller, side, side, 1);
        for (solved, pages) in [(false, "/Count 1"), (true, "/Count 2")] {
            let pdf = export(&maze, solved, None, Output::Pdf).unwrap();
            assert!(pdf.starts_with(b"%PDF") && String::from_utf8_lossy(&pdf).contains(pages));
        }
    }
}

fn prints(maze: &Maze, wanted: &str) -> bool {
    let pdf = export(maze, false, None, Output::Pdf).unwrap();
    let starts = (0..pdf.len()).filter(|&at| pdf[..at].ends_with(b">>\nstream\n"));
    let mut streams =
        starts.map(|at| miniz_oxide::inflate::decompress_to_vec_zlib(&pdf[at..]).unwrap());
    streams.any(|stream| String::from_utf8_lossy(&stream).contains(wanted))
}

#[test]
fn a_page_of_blocks_asks_for_s_and_e_even_before_they_are_placed() {
    // A PDF's text is glyph codes, but it lists the letters that those stand for.
    for letter in ['S', 'E'] {
        let listed = format!("> <{:04X}>", u32::from(letter));
        assert!(prints(&maze("0000 0110 0110 0000"), &listed), "{letter}");
    }
}

#[test]
fn only_wide_areas_of_wall_are_printed_grey() {
    let has_grey = |maze: &Maze| prints(maze, &format!("{0} {0} {0} rg", 232.0_f32 / 255.0));
    for (rows, cols) in [(9, 9), (10, 9), (9, 10), (10, 10), (4, 4)] {
        assert!(
            !has_grey(&generated(Algorithm::Prim, rows, cols, 1)),
            "{rows} {cols}"
        );
    }
    assert!(has_grey(&maze("0S0000 010000 0E0000")));
}

#[test]
fn the_extension_chooses_the_format() {
    assert_eq!(Output::for_path(Path::new("a.b/maze.PDF")), Ok(Output::Pdf));
    assert_eq!(
        Output::for_path(Path::new("m.gif")),
        Err(ExportError::UnknownExtension("gif".into()))
    );
}
