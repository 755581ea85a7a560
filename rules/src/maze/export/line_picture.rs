//! Line art under its title, as PNG or SVG.

use std::io::Cursor;

use glam::{Vec2, vec2};
use image::{Rgb, RgbImage};

use super::error::ExportError;
use super::line_art::{Layer, LineArt};
use super::svg::{escape, hex};
use crate::lettering;
use crate::pdf::{BLACK, TextStyle, WHITE, Weight};
use crate::picture::MAX_SIDE;

/// XML parsers refuse an attribute of many megabytes, so long paths are cut into pieces.
const POINTS_A_PATH: usize = 100_000;
/// Of the title's size: the height of its line.
const LEADING: f32 = 1.6;

/// The name of a PNG's text chunk that holds the checksum of its pixels, and then the maze's file.
const MAZE_KEYWORD: &str = "Pentacade maze";
const MOST_TEXT_BYTES: usize = 64 << 20;

/// Lengths are in pixels.
pub struct LinePicture<'a> {
    art: &'a LineArt,
    title: String,
    title_size: f32,
    cell: f32,
    margin: f32,
    /// Where the art's origin is.
    corner: Vec2,
    size: Vec2,
}

impl<'a> LinePicture<'a> {
    /// By default it comes out about 1,200 pixels across, unless its cells would be too small.
    pub fn new(art: &'a LineArt, title: &str, cell: Option<usize>) -> Self {
        let usual = (1100.0 / art.size.max_element()).clamp(6.0, 72.0).floor();
        let cell = cell.map_or(usual, |cell| cell as f32);
        let drawn = (art.size * cell).ceil();
        let margin = (drawn.max_element() / 30.0).ceil();
        let title_size = if title.trim().is_empty() {
            0.0
        } else {
            (drawn.x / 26.0).clamp(12.0, 400.0).round()
        };
        let corner = vec2(margin, margin + (title_size * LEADING).ceil());
        Self {
            art,
            title: TextStyle::new(title_size).bold().clip(title, drawn.x),
            title_size,
            cell,
            margin,
            corner,
            size: corner + drawn + margin,
        }
    }

    pub fn svg(&self, whole_title: &str) -> String {
        let Self {
            size,
            corner,
            cell,
            title_size,
            ..
        } = *self;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\">\n\
             <title>{2}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
            size.x,
            size.y,
            escape(whole_title)
        );
        if title_size > 0.0 {
            svg += &format!(
                "<text x=\"{}\" y=\"{}\" font-family=\"Inter, Helvetica, Arial, sans-serif\" font-size=\"{title_size}\" \
                 font-weight=\"600\" text-anchor=\"middle\">{}</text>\n",
                size.x / 2.0,
                self.margin + title_size,
                escape(&self.title)
            );
        }
        for layer in &self.art.layers {
            svg += &format!(
                "<g id=\"{}\" transform=\"translate({} {}) scale({cell})\" fill=\"none\" stroke=\"{}\" \
                 stroke-width=\"{}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
                layer.name,
                corner.x,
                corner.y,
                hex(layer.ink),
                layer.width
            );
            svg.extend(
                paths(layer)
                    .into_iter()
                    .map(|path| format!("<path d=\"{path}\"/>\n")),
            );
            svg += "</g>\n";
        }
        svg + "</svg>\n"
    }

    /// `maze_file` goes in a text chunk, so that the picture opens again as just that maze.
    pub fn png(&self, maze_file: &str) -> Result<Vec<u8>, ExportError> {
        if self.size.max_element() > MAX_SIDE as f32 {
            return Err(ExportError::TooLarge);
        }
        let mut picture = RgbImage::from_pixel(self.size.x as u32, self.size.y as u32, Rgb(WHITE));
        let glyph =
            |letter| lettering::glyph(letter, Weight::Bold, self.title_size, self.title_size * 1.4);
        let glyphs = Vec::from_iter(
            self.title
                .chars()
                .filter_map(|letter| glyph(letter).or_else(|| glyph('?'))),
        );
        let width: usize = glyphs.iter().map(|glyph| glyph.dimensions().0).sum();
        let mut left = picture.width().saturating_sub(width as u32) / 2;
        for glyph in &glyphs {
            lettering::stamp(glyph, &mut picture, (left, self.margin as u32), BLACK);
            left += glyph.dimensions().0 as u32;
        }
        let mut coverage = vec![0; picture.pixels().len()];
        for layer in &self.art.layers {
            let radius = (layer.width * self.cell).round().max(1.0) / 2.0;
            for piece in layer.lines().flat_map(|line| line.windows(2)) {
                // On the middle or the corner of a pixel, a level wall has sharp sides.
                let snapped = |point: Vec2| (point + radius).round() - radius;
                let [from, to] = [piece[0], piece[1]].map(|point| self.corner + point * self.cell);
                let is_level =
                    (from - to).abs().min_element() < 0.01 && from.distance(to) >= self.cell * 0.99;
                let ends = if is_level {
                    [from, to].map(snapped)
                } else {
                    [from, to]
                };
                cover(&mut coverage, picture.width() as usize, ends, radius);
            }
            for (pixel, share) in picture
                .pixels_mut()
                .zip(&mut coverage)
                .filter(|(_, share)| **share > 0)
            {
                lettering::blend(pixel, layer.ink, f32::from(std::mem::take(share)) / 255.0);
            }
        }
        encode(&picture, maze_file).map_err(|error| ExportError::Encoding(error.to_string()))
    }
}

fn encode(picture: &RgbImage, maze_file: &str) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::Up);
    encoder.add_ztxt_chunk(
        MAZE_KEYWORD.into(),
        format!("{}\n{maze_file}", crc32fast::hash(picture)),
    )?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture)?;
    writer.finish()?;
    Ok(bytes)
}

/// The maze's file, if we wrote this PNG. A program that paints on it may keep its text chunks.
pub fn maze_file_of_export(bytes: &[u8], pixels: &RgbImage) -> Option<String> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let mut texts = reader.info().compressed_latin1_text.iter();
    let mut chunk = texts.find(|chunk| chunk.keyword == MAZE_KEYWORD)?.clone();
    chunk.decompress_text_with_limit(MOST_TEXT_BYTES).ok()?;
    let text = chunk.get_text().ok()?;
    let (checksum, file) = text.split_once('\n')?;
    (checksum.parse() == Ok(crc32fast::hash(pixels))).then(|| file.to_owned())
}

fn paths(layer: &Layer) -> Vec<String> {
    let (mut paths, mut points) = (vec![String::new()], 0);
    let rounded = |part: f32| (part * 100.0).round() / 100.0;
    for line in layer.lines() {
        for (index, point) in line.iter().enumerate() {
            let place = format!("{} {}", rounded(point.x), rounded(point.y));
            let last = paths.len() - 1;
            paths[last].extend([if index == 0 { "M" } else { " " }, &place]);
            points += 1;
            if points % POINTS_A_PATH == 0 {
                paths.push(format!("M{place}"));
            }
        }
    }
    paths.retain(|path| !path.is_empty());
    paths
}

/// Raises the coverage of the pixels within `radius` of a straight piece.
fn cover(coverage: &mut [u8], width: usize, [from, to]: [Vec2; 2], radius: f32) {
    let (run, reach) = (to - from, radius + 1.0);
    let rows = (from.y.min(to.y) - reach) as usize..(from.y.max(to.y) + reach) as usize + 1;
    for (y, row) in coverage
        .chunks_mut(width)
        .enumerate()
        .take(rows.end)
        .skip(rows.start)
    {
        // Only the part of the piece that passes this row, or a long slanting one would cost its square.
        let x_at = |y: f32| from.x + run.x * ((y - from.y) / run.y).clamp(0.0, 1.0);
        let [one, other] = match run.y.abs() > 1.0 {
            true => [x_at(y as f32 - reach), x_at(y as f32 + reach + 1.0)],
            false => [from.x, to.x],
        };
        let cols = (one.min(other) - reach) as usize..(one.max(other) + reach) as usize + 1;
        for (x, share) in row.iter_mut().enumerate().take(cols.end).skip(cols.start) {
            let offset = vec2(x as f32, y as f32) + 0.5 - from;
            let along = (offset.dot(run) / run.length_squared().max(1e-6)).clamp(0.0, 1.0);
            let inside = radius + 0.5 - offset.distance(run * along);
            *share = (*share).max((inside * 255.0) as u8);
        }
    }
}
