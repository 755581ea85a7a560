//! SVG of blocks, in which a tile is one unit square.

use super::figure::{Figure, ROUTE_INK};
use crate::maze::flood::corners;
use crate::maze::shading::Colour;
use crate::text::printable;
use crate::xml;

/// XML parsers refuse an attribute of many megabytes, so long paths are cut into pieces.
const RUNS_A_PATH: usize = 50_000;

pub fn write(figure: &Figure) -> String {
    let (rows, cols) = (figure.maze.rows(), figure.maze.cols());
    let (width, height) = (cols * figure.pixels_a_tile(), rows * figure.pixels_a_tile());
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {cols} {rows}\">\n<title>{}</title>\n\
         <rect width=\"{cols}\" height=\"{rows}\" fill=\"#fff\"/>\n",
        escape(figure.title)
    );
    let mut runs = figure.wall_runs().peekable();
    while runs.peek().is_some() {
        svg += "<path shape-rendering=\"crispEdges\" d=\"";
        for (start, length) in runs.by_ref().take(RUNS_A_PATH) {
            svg += &format!("M{} {}h{length}v1h-{length}z", start.col(), start.row());
        }
        svg += "\"/>\n";
    }
    if let Some(route) = figure.solution {
        svg += &format!(
            "<polyline id=\"solution\" fill=\"none\" stroke=\"{}\" stroke-width=\".4\" \
             stroke-linejoin=\"round\" points=\"",
            hex(ROUTE_INK)
        );
        svg.extend(corners(route).map(|spot| format!("{}.5,{}.5 ", spot.col(), spot.row())));
        svg += "\"/>\n";
    }
    for (spot, letter, ink) in figure.endpoints() {
        let (x, y) = (spot.col(), spot.row());
        // Scaled down as a whole, because browsers round a font of under one unit up.
        svg += &format!(
            "<g transform=\"translate({x} {y}) scale(.05)\">\
             <rect width=\"20\" height=\"20\" fill=\"{}\"/>\
             <text x=\"10\" y=\"15.5\" font-family=\"sans-serif\" font-size=\"15\" \
             font-weight=\"bold\" text-anchor=\"middle\" fill=\"#fff\">{letter}</text></g>\n",
            hex(ink)
        );
    }
    svg + "</svg>\n"
}

pub fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn escape(text: &str) -> String {
    xml::escape(&printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}
