//! A picture's brightness, the part of it that the maze fills, and the edges within that.

use std::ops::Range;

use crate::picture::{Rgb, RgbImage};

/// Wall and ground must differ by this much brightness, out of 255.
const LEAST_CONTRAST: u8 = 64;

/// The brightness of wall and of ground.
#[derive(Debug, Clone, Copy)]
pub struct Levels {
    wall: u8,
    ground: u8,
}

impl Levels {
    /// The brightness that is this many hundredths of the way from wall to ground.
    pub fn at(self, percent: u32) -> u8 {
        self.wall + (u32::from(self.ground - self.wall) * percent / 100) as u8
    }

    /// For walls about a pixel thick, which smoothing spreads over two pixels of half the ink.
    pub fn for_hairlines(self) -> Self {
        let wall = self.at(50);
        Self { wall, ..self }
    }
}

/// A byte of brightness for each pixel, row by row.
pub struct Pixels {
    width: usize,
    values: Vec<u8>,
}

impl Pixels {
    pub fn of(picture: &RgbImage) -> Self {
        let brightness = |&Rgb([red, green, blue]): &Rgb<u8>| {
            let (low, high) = (red.min(green).min(blue), red.max(green).max(blue));
            // A bright colour marks an end or a solution, and those are drawn on path.
            if high >= 112 && high - low >= 64 {
                u8::MAX
            } else {
                high
            }
        };
        Self {
            width: picture.width() as usize,
            values: picture.pixels().map(brightness).collect(),
        }
    }

    /// `None` if the picture is all of one shade, or has every shade, as a photograph does.
    pub fn levels(&self) -> Option<Levels> {
        let mut counts = [0_usize; 256];
        (self.values.iter()).for_each(|&value| counts[usize::from(value)] += 1);
        let darkest = counts.iter().position(|&count| count > 0)?;
        let lightest = counts.iter().rposition(|&count| count > 0)?;
        // The outer quartile of each half, since smoothing pulls a mean towards grey.
        let quartile = |half: Vec<usize>| {
            let (total, mut passed) = (half.iter().map(|&value| counts[value]).sum::<usize>(), 0);
            let found = half.into_iter().find(|&value| {
                passed += counts[value];
                passed * 4 >= total
            });
            u8::try_from(found?).ok()
        };
        let middle = darkest.midpoint(lightest);
        let wall = quartile((darkest..=middle).collect())?;
        let ground = quartile((middle + 1..=lightest).rev().collect())?;
        let is_flat = counts.iter().all(|&count| count * 50 < self.values.len());
        (ground - wall >= LEAST_CONTRAST && !is_flat).then_some(Levels { wall, ground })
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.values[y * self.width..][..self.width]
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    /// These rows as columns, so that all that is written for rows serves for columns too.
    pub fn transposed(&self, rows: Range<usize>) -> Self {
        // A band of rows at a time stays in the processor's cache.
        const BAND: usize = 32;
        let mut values = vec![0; rows.len() * self.width];
        for (band, top) in rows.clone().step_by(BAND).enumerate() {
            let source = &self.values[top * self.width..rows.end.min(top + BAND) * self.width];
            for (x, target) in values.chunks_mut(rows.len()).enumerate() {
                let column = source[x..].iter().step_by(self.width);
                for (target, &value) in target[band * BAND..].iter_mut().zip(column) {
                    *target = value;
                }
            }
        }
        let width = rows.len();
        Self { width, values }
    }

    /// The rows that the maze fills. A caption or an arrow stands apart and has no long stroke,
    /// so it is left out with the margin.
    pub fn maze_rows(&self, levels: Levels) -> Option<Range<usize>> {
        let half = levels.at(50);
        let longest_stroke = |y| {
            self.row(y)
                .split(|&value| value > half)
                .map(<[u8]>::len)
                .max()
        };
        let strokes: Vec<_> = (0..self.height()).filter_map(longest_stroke).collect();
        let longest = *strokes.iter().max()?;
        let is_long = |&stroke: &usize| stroke > 0 && stroke * 4 >= longest;
        let (first, last) = (
            strokes.iter().position(is_long)?,
            strokes.iter().rposition(is_long)?,
        );
        let has_ink = |&&stroke: &&usize| stroke > 0;
        let above = strokes[..first].iter().rev().take_while(has_ink).count();
        Some(first - above..last + strokes[last..].iter().take_while(has_ink).count())
    }

    /// Where one band of like rows ends and the next begins, with both ends of `rows`. Smoothing
    /// makes an edge seem late from either side, so each is the mean of the two.
    pub fn edges(&self, rows: Range<usize>, levels: Levels) -> Vec<f32> {
        let downward = self.band_starts(rows.clone(), levels);
        let upward = self.band_starts(rows.clone().rev(), levels);
        let inner = (downward.into_iter().zip(upward.into_iter().rev()))
            .map(|(below, above)| (below + above + 1) as f32 / 2.0);
        let [start, end] = [rows.start, rows.end].map(|y| y as f32);
        [start].into_iter().chain(inner).chain([end]).collect()
    }

    /// Each row that is plainly dark where its band so far has been plainly light, or the reverse.
    /// Grey agrees with both, so a row that blends two bands joins one and makes none of its own.
    fn band_starts(&self, rows: impl Iterator<Item = usize>, levels: Levels) -> Vec<usize> {
        const DARK: u8 = 1;
        const LIGHT: u8 = 2;
        let (dark, light) = (levels.at(30), levels.at(70));
        let shade =
            |value: u8| (u8::from(value <= dark) * DARK) | (u8::from(value > light) * LIGHT);
        let (mut band, mut starts) = (vec![0; self.width], Vec::new());
        for y in rows {
            let mut differs = false;
            for (seen, &value) in band.iter_mut().zip(self.row(y)) {
                *seen |= shade(value);
                differs |= *seen == DARK | LIGHT;
            }
            if differs {
                starts.push(y);
                (band.iter_mut().zip(self.row(y))).for_each(|(seen, &value)| *seen = shade(value));
            }
        }
        starts
    }
}
