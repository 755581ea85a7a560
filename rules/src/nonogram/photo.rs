//! Tracing a photo or a drawing onto a grid, in one ink or a few.

use std::collections::HashSet;

use image::imageops::{self, FilterType};
use image::{GenericImageView, Rgb};

use super::drawing::Drawing;
use super::grid::{Cell, Grid, MAX_SIDE};
use super::ink::{EMPTY, Ink, Palette, distance};
use crate::pdf::Colour;
use crate::picture::RgbImage;

/// An image no larger than this, or with no more colours, is taken for pixel art.
const LARGEST_PIXEL_ART: u32 = 50;
const MOST_PIXEL_ART_COLOURS: usize = 32;
const USUAL_SIDE: f32 = 25.0;
/// Colours within this [`distance`] of the margin's are margin too.
const MARGIN_TOLERANCE: u32 = 4000;
/// A photo's colours within this [`distance`] could not be told apart in play, and share an ink.
const ALIKE: u32 = 4500;
/// The palette is fitted to about this many samples.
const PALETTE_SAMPLES: usize = 8000;

/// How an image becomes a picture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tracing {
    /// The left, top, right and bottom of the part to use, as shares of the image. Beyond the image
    /// lies the colour of its margin.
    pub crop: [f32; 4],
    /// Rows and columns.
    pub size: (usize, usize),
    pub inks: Ink,
    /// From -1 to 1.
    pub brightness: f32,
    /// From 0 to 1: how far each place is set off from its surroundings.
    pub contrast: f32,
    /// From 0 to 1: how strongly outlines are drawn.
    pub edges: f32,
    /// With one ink: the lighter cells are the filled ones.
    pub is_inverted: bool,
}

/// Lightness and two differences of colour, so that distance is about what the eye sees.
type Shade = [f32; 3];

impl Tracing {
    /// What suits this image: pixel art as it is, and a photo without its plain margin. It is
    /// cropped or widened to the shape of `size`, never stretched.
    pub fn suggested(image: &RgbImage, size: Option<(usize, usize)>, inks: Ink) -> Self {
        let (width, height) = (image.width() as f32, image.height() as f32);
        let is_tiny = image.width().max(image.height()) <= LARGEST_PIXEL_ART;
        let mut colours = HashSet::new();
        let is_drawn = is_tiny
            || image.pixels().all(|it| {
                colours.insert(it);
                colours.len() <= MOST_PIXEL_ART_COLOURS
            });
        let subject = subject(image);
        let [left, top, right, bottom] = subject
            .filter(|_| !is_drawn)
            .unwrap_or([0.0, 0.0, 1.0, 1.0]);
        let (across, down) = ((right - left) * width, (bottom - top) * height);
        let scale = if is_tiny {
            1.0
        } else {
            USUAL_SIDE / across.max(down)
        };
        let side = |pixels: f32| ((pixels * scale).round() as usize).clamp(1, MAX_SIDE);
        let size = size.unwrap_or((side(down), side(across)));

        let (wide, tall) = (across / size.1 as f32, down / size.0 as f32);
        let cell = if subject.is_some() || is_drawn {
            wide.max(tall)
        } else {
            wide.min(tall)
        };
        let (x, y) = (left.midpoint(right), top.midpoint(bottom));
        let (half_x, half_y) = (
            cell * size.1 as f32 / width / 2.0,
            cell * size.0 as f32 / height / 2.0,
        );
        let mut tracing = Self {
            crop: [x - half_x, y - half_y, x + half_x, y + half_y],
            size,
            inks,
            brightness: 0.0,
            contrast: if is_drawn { 0.0 } else { 0.4 },
            edges: if is_drawn || inks > 1 { 0.0 } else { 0.2 },
            is_inverted: false,
        };
        // A border that is dark nearly all round is background, which is the part to leave empty.
        let dark = Self { inks: 1, ..tracing }.trace(image).picture;
        tracing.is_inverted = !is_tiny
            && border(&dark).filter(|&cell| dark[cell] == EMPTY).count() * 5
                < border(&dark).count();
        tracing
    }

    pub fn trace(&self, image: &RgbImage) -> Drawing {
        let (height, width) = self.size;
        let part = self.cropped(image);
        // Each cell is judged by several samples, which keeps a thin line and a clean edge.
        let fineness = (part.width() as usize / width)
            .min(part.height() as usize / height)
            .clamp(1, 4);
        let (across, down) = ((width * fineness) as u32, (height * fineness) as u32);
        let samples = match part.width() < across || part.height() < down {
            true => imageops::resize(&part, across, down, FilterType::Nearest),
            false => imageops::thumbnail(&part, across, down),
        };
        let colours =
            Grid::from_values(width * fineness, samples.pixels().map(|it| it.0).collect());
        let shades = self.enhanced(&samples, colours.map(shade));
        let within = |cell: Cell| {
            (0..fineness * fineness).map(move |index| Cell {
                row: cell.row * fineness + index / fineness,
                column: cell.column * fineness + index % fineness,
            })
        };

        if self.inks == 1 {
            let mean = |cell| {
                within(cell).map(|at| shades[at][0]).sum::<f32>() / (fineness * fineness) as f32
            };
            let lightness = Grid::from_fn(height, width, mean);
            let threshold = threshold(lightness.values()) - 128.0 * self.brightness;
            return Drawing::new(
                lightness.map(|it| Ink::from(it < threshold)),
                Palette::default(),
            );
        }
        let centres = clusters(shades.values(), usize::from(self.inks) + 1);
        let groups = shades.map(|shade| nearest(&centres, shade) as Ink);
        let picture = Grid::from_fn(height, width, |cell| {
            commonest(within(cell).map(|at| groups[at]))
        });
        let background = commonest(border(&picture).map(|cell| picture[cell]));
        let mut order = vec![background];
        order.extend(picture.inks_used().without(background).iter());
        order[1..].sort_by(|&one, &other| {
            centres[usize::from(one)][0].total_cmp(&centres[usize::from(other)][0])
        });
        let colour_of = |&group: &Ink| {
            let members = || groups.cells().filter(|&at| groups[at] == group);
            // The median is a colour that is really there, where the mean takes in blurred edges.
            std::array::from_fn(|part| {
                let mut parts = Vec::from_iter(members().map(|at| colours[at][part]));
                parts.sort_unstable();
                (f32::from(parts[parts.len() / 2]) + 128.0 * self.brightness) as u8
            })
        };
        let tolerance = if self.contrast > 0.0 { ALIKE } else { 0 };
        let (mut kept, mut ink_of) = (Vec::<Colour>::new(), vec![EMPTY; centres.len()]);
        for group in &order {
            let colour = colour_of(group);
            let alike = kept
                .iter()
                .position(|&it| distance(it, colour) <= tolerance);
            ink_of[usize::from(*group)] = alike.unwrap_or(kept.len()) as Ink;
            kept.extend(alike.is_none().then_some(colour));
        }
        let mut palette = Palette {
            background: kept.remove(0),
            inks: kept,
        };
        if palette.inks.is_empty() {
            palette.inks.push(palette.unused_colour());
        }
        Drawing::new(picture.map(|group| ink_of[usize::from(group)]), palette)
    }

    fn cropped(&self, image: &RgbImage) -> RgbImage {
        let (width, height) = (image.width() as f32, image.height() as f32);
        let [left, top, right, bottom] =
            [0, 1, 2, 3].map(|side| (self.crop[side] * [width, height][side % 2]).round());
        // A sliver widened to a square must not take more memory than any other image.
        let step = ((right - left).max(bottom - top) / (2 * MAX_SIDE) as f32).max(1.0);
        let (margin, side) = (Rgb(margin_colour(image)), |pixels: f32| {
            (pixels / step).max(1.0) as u32
        });
        RgbImage::from_fn(side(right - left), side(bottom - top), |x, y| {
            let (x, y) = (left + x as f32 * step, top + y as f32 * step);
            let pixel = image
                .get_pixel_checked(x as u32, y as u32)
                .filter(|_| x.min(y) >= 0.0);
            pixel.copied().unwrap_or(margin)
        })
    }

    fn enhanced(&self, samples: &RgbImage, shades: Grid<Shade>) -> Grid<Shade> {
        let (height, width) = (shades.height(), shades.width());
        let blurred = imageops::fast_blur(samples, (height.max(width) as f32 / 12.0).max(0.5));
        let sign = if self.is_inverted && self.inks == 1 {
            -1.0
        } else {
            1.0
        };
        Grid::from_fn(height, width, |cell| {
            let [light, red, blue] = shades[cell];
            let around = shade(blurred.get_pixel(cell.column as u32, cell.row as u32).0)[0];
            let steepest = shades
                .around(cell)
                .map(|near| apart(shades[near], shades[cell]))
                .fold(0.0, f32::max);
            let light = sign * (light + self.contrast * (light - around))
                - 2.0 * self.edges * steepest.sqrt();
            [light, red, blue]
        })
    }
}

fn shade(colour: Colour) -> Shade {
    let [red, green, blue] = colour.map(f32::from);
    let light = 0.299 * red + 0.587 * green + 0.114 * blue;
    [light, 1.2 * (red - light), blue - light]
}

/// Squared.
fn apart(one: Shade, other: Shade) -> f32 {
    (0..3).map(|part| (one[part] - other[part]).powi(2)).sum()
}

fn nearest(centres: &[Shade], shade: Shade) -> usize {
    let places = 0..centres.len();
    (places.min_by_key(|&place| apart(centres[place], shade) as u32)).unwrap_or(0)
}

fn commonest(inks: impl Iterator<Item = Ink>) -> Ink {
    let mut counts = [0; 32];
    inks.for_each(|ink| counts[usize::from(ink)] += 1);
    (0..32)
        .rev()
        .max_by_key(|&ink| counts[usize::from(ink)])
        .unwrap_or(EMPTY)
}

fn border(picture: &Grid) -> impl Iterator<Item = Cell> {
    picture
        .cells()
        .filter(|&cell| picture.around(cell).count() < 8)
}

fn outer_pixels(image: &RgbImage) -> impl Iterator<Item = Colour> {
    let (width, height) = image.dimensions();
    let across = (0..width).flat_map(move |x| [(x, 0), (x, height - 1)]);
    let down = (0..height).flat_map(move |y| [(0, y), (width - 1, y)]);
    across.chain(down).map(|(x, y)| image.get_pixel(x, y).0)
}

fn margin_colour(image: &RgbImage) -> Colour {
    let mut colours = Vec::from_iter(outer_pixels(image));
    colours.sort_by_key(|&colour| shade(colour)[0] as u8);
    colours[colours.len() / 2]
}

/// Where the image differs from its margin, if that is plain.
fn subject(image: &RgbImage) -> Option<[f32; 4]> {
    let margin = margin_colour(image);
    let stands_out = |colour| distance(colour, margin) > MARGIN_TOLERANCE;
    if outer_pixels(image).filter(|&it| stands_out(it)).count() * 10 > outer_pixels(image).count() {
        return None;
    }
    let (width, height) = (image.width() as f32, image.height() as f32);
    let places = GenericImageView::pixels(image).filter(|(.., pixel)| stands_out(pixel.0));
    let boxes = places.map(|(x, y, _)| {
        [
            x as f32 / width,
            y as f32 / height,
            (x + 1) as f32 / width,
            (y + 1) as f32 / height,
        ]
    });
    boxes.reduce(|a, b| {
        [
            a[0].min(b[0]),
            a[1].min(b[1]),
            a[2].max(b[2]),
            a[3].max(b[3]),
        ]
    })
}

/// Halfway between the mean of the values below it and the mean of the rest.
fn threshold(values: &[f32]) -> f32 {
    let mean = |is_counted: &dyn Fn(f32) -> bool| {
        let counted = || values.iter().copied().filter(|&it| is_counted(it));
        Some(counted().sum::<f32>() / counted().count() as f32).filter(|mean| mean.is_finite())
    };
    let mut threshold = mean(&|_| true).unwrap_or_default();
    for _ in 0..8 {
        let means = mean(&|it| it < threshold - 0.5).zip(mean(&|it| it >= threshold - 0.5));
        // An image of one shade is filled if that is dark.
        threshold = means.map_or(128.0_f32.copysign(threshold), |(dark, light)| {
            dark.midpoint(light)
        });
    }
    threshold
}

/// Up to `count` shades that stand for all of them, by k-means. Each new one starts where it does
/// the most good, so that a small, vivid part gets an ink.
fn clusters(shades: &[Shade], count: usize) -> Vec<Shade> {
    let samples = Vec::from_iter(
        shades
            .iter()
            .copied()
            .step_by((shades.len() / PALETTE_SAMPLES) | 1),
    );
    let mut centres = vec![samples[0]];
    loop {
        for _ in 0..5 {
            let mut sums = vec![([0.0; 3], 0.0); centres.len()];
            for &sample in &samples {
                let (sum, members) = &mut sums[nearest(&centres, sample)];
                (*sum, *members) = (
                    [0, 1, 2].map(|part| sum[part] + sample[part]),
                    *members + 1.0,
                );
            }
            sums.retain(|&(_, members)| members > 0.0);
            centres = sums
                .iter()
                .map(|(sum, members)| sum.map(|part| part / members))
                .collect();
        }
        let errors = Vec::from_iter(
            samples
                .iter()
                .map(|&it| apart(centres[nearest(&centres, it)], it)),
        );
        let gain = |new: Shade| {
            samples
                .iter()
                .zip(&errors)
                .map(|(&it, error)| (error - apart(new, it)).max(0.0))
                .sum::<f32>()
        };
        let worst = (0..samples.len()).max_by_key(|&place| errors[place] as u32);
        let places = (0..samples.len())
            .step_by((samples.len() / 97) | 1)
            .chain(worst);
        let best = places
            .map(|place| (samples[place], gain(samples[place])))
            .max_by(|a, b| a.1.total_cmp(&b.1));
        match best {
            Some((new, gain)) if centres.len() < count && gain > 50.0 => centres.push(new),
            _ => return centres,
        }
    }
}
