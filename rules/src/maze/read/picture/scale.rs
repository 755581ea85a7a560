//! Fits a grid of tiles to the edges that a picture shows along each of its two axes.
//!
//! The pixels between two edges are a band. A band is one tile, or several where no wall happens
//! to start or stop between them.

/// The places, in pixels, at which the tiles of one axis start, and where the last one ends.
pub type Lines = Vec<f32>;

pub struct Grid {
    /// For the rows, then for the columns.
    pub lines: [Lines; 2],
    /// Whether walls are strokes that stop inside a crossing, which is then only partly dark.
    pub has_ragged_crossings: bool,
    /// How much of each tile, around its middle, must be all wall or all path.
    pub plain_share: f32,
}

/// The grids that the edges could be of, the likeliest first.
pub fn grids(edges: &[Vec<f32>; 2]) -> impl Iterator<Item = Grid> {
    let each = |fit: &dyn Fn(&[f32]) -> Option<Lines>| Some([fit(&edges[0])?, fit(&edges[1])?]);
    let narrowest = edges
        .iter()
        .flat_map(|edges| widths(edges))
        .fold(f32::MAX, f32::min);
    let stretched = |edges: &[f32]| {
        let size = tile_sizes(edges, widths(edges).fold(f32::MAX, f32::min));
        size.into_iter()
            .find_map(|size| even(edges, size))
            .filter(|_| edges.len() > 5 && narrowest >= 2.0)
    };
    let busier = &edges[usize::from(edges[1].len() > edges[0].len())];
    let mut sizes = tile_sizes(busier, narrowest).into_iter();
    let alternating = each(&|edges| walls_and_corridors(edges, narrowest));
    // A hairline fades where it ends.
    let has_hairlines =
        narrowest < 2.0 && (alternating.iter().flatten()).all(|lines| lines[2] - lines[1] >= 3.0);
    let stroked = each(&|edges| walls_and_corridors(&around_corridors(edges)?, narrowest));
    let square = sizes.find_map(|size| each(&|edges| even(edges, size)));
    let fits = [
        (alternating, has_hairlines),
        (stroked, true),
        (square, false),
        (each(&stretched), false),
    ];
    fits.into_iter()
        .filter_map(|(lines, has_ragged_crossings)| {
            Some(Grid {
                lines: lines?,
                has_ragged_crossings,
                plain_share: 0.4,
            })
        })
}

fn widths(edges: &[f32]) -> impl Iterator<Item = f32> + Clone {
    edges.windows(2).map(|pair| pair[1] - pair[0])
}

/// How far from its true width a band may be: by rounding to whole pixels, or by smoothing.
fn slack(width: f32) -> f32 {
    (width * 0.2).max(1.0)
}

/// Cuts each band into its count of tiles. Every second tile is `ratio` times as wide as the first.
fn divide(
    edges: &[f32],
    mut tiles_of: impl FnMut(usize, f32) -> Option<(usize, f32)>,
) -> Option<Lines> {
    let mut lines = vec![edges[0]];
    for (index, band) in edges.windows(2).enumerate() {
        let (count, ratio) = tiles_of(index, band[1] - band[0])?;
        let reach = |tiles: usize| tiles.div_ceil(2) as f32 + (tiles / 2) as f32 * ratio;
        let line = |tiles| band[0] + (band[1] - band[0]) * reach(tiles) / reach(count);
        lines.extend((1..=count).map(line));
    }
    Some(lines)
}

/// Walls of one width and corridors of another by turns, with a wall first and last.
fn walls_and_corridors(edges: &[f32], narrowest: f32) -> Option<Lines> {
    let bands: Vec<_> = widths(edges).collect();
    let mut inner = bands.get(1..bands.len() - 1)?.to_vec();
    if inner.len() < 3 {
        return None;
    }
    inner.sort_by(f32::total_cmp);
    let [narrow, wide] = [1, 3].map(|quarters| {
        let quartile = inner[(inner.len() - 1) * quarters / 4];
        let alike = (inner.iter()).filter(|&band| (band - quartile).abs() <= slack(quartile));
        alike.clone().sum::<f32>() / alike.count() as f32
    });
    // At a pixel or so to a tile, the slack would let any picture pass.
    let fit = |wall: f32, corridor: f32| {
        (narrowest >= 2.0 || corridor - wall >= 0.9).then(|| by_turns(edges, [wall, corridor]))?
    };
    fit(narrow, wide).or_else(|| fit(wide, narrow))
}

/// `sizes` are a wall's and a corridor's.
fn by_turns(edges: &[f32], sizes: [f32; 2]) -> Option<Lines> {
    let (pitch, last) = (sizes[0] + sizes[1], edges.len() - 2);
    // The nearest odd and even counts of tiles for a band, each with the pixels that it is off by.
    let counts = |index: usize, tiles_before: usize| {
        let (band, own) = (edges[index + 1] - edges[index], sizes[tiles_before % 2]);
        [(1, own), (2, pitch)].map(|(least, width)| {
            let pairs = ((band - width) / pitch).round().max(0.0);
            (
                least + 2 * pairs as usize,
                (band - width - pairs * pitch).abs(),
            )
        })
    };
    let mut before = 1;
    divide(edges, |index, band| {
        if index == 0 || index == last {
            // An outer wall may be clipped or bold. It is more than one tile only if it is far wider.
            let more = ((band - sizes[0]) / (pitch / 2.0) + 0.3) as usize;
            return (index == 0 || before % 2 == 0).then_some((1 + more, 1.0));
        }
        // A thin wall hardly widens a band, so the next band helps to tell which of them has it.
        let cost = |&(count, error): &(usize, f32)| {
            let [(_, odd), (_, even)] = counts(index + 1, before + count);
            let ends_badly = index + 1 == last && (before + count) % 2 == 1;
            error
                + if index + 1 < last {
                    odd.min(even)
                } else {
                    f32::from(ends_badly) * pitch
                }
        };
        let choices = counts(index, before).into_iter();
        let (count, error) = choices.min_by(|one, other| cost(one).total_cmp(&cost(other)))?;
        let ratio = sizes[1 - before % 2] / sizes[before % 2];
        before += count;
        (error <= slack(pitch / 2.0)).then_some((count, ratio))
    })
}

/// Only the edges of wide corridors, if between them are strokes that show edges of their own.
fn around_corridors(edges: &[f32]) -> Option<Vec<f32>> {
    let mut bands: Vec<_> = widths(edges).collect();
    bands.sort_by(f32::total_cmp);
    // The width of the band that holds the middle pixel, once they are sorted.
    let mut left = (edges[edges.len() - 1] - edges[0]) / 2.0;
    let corridor = bands.into_iter().find(|band| {
        left -= band;
        left < 0.0
    })?;
    let corridors = (edges.windows(2)).filter(|band| band[1] - band[0] > corridor * 0.6);
    let kept: Vec<_> = (edges[..1]
        .iter()
        .chain(corridors.flatten())
        .chain(edges.last()))
    .copied()
    .collect();
    let are_strokes = widths(&kept)
        .step_by(2)
        .all(|wall| wall > 0.0 && wall < corridor * 0.8);
    (corridor >= 4.0 && are_strokes && kept.len() < edges.len()).then_some(kept)
}

/// The sizes that a tile could have if the narrowest band is one, the likeliest first.
fn tile_sizes(edges: &[f32], narrowest: f32) -> Vec<f32> {
    let length = edges[edges.len() - 1] - edges[0];
    let counts = edges.len() - 1..=length as usize;
    let fractional = (counts.map(|count| length / count as f32))
        .filter(|&size| (size - narrowest).abs() <= slack(size) + 0.5)
        // Under two pixels, a few wide bands are more likely repeated rows than rounding.
        .filter(|&size| size >= 2.0 || length - length / size >= 3.0);
    let is_whole = |size: f32| widths(edges).all(|band| band % size == 0.0);
    let exact = (narrowest >= 2.0 && is_whole(narrowest)).then_some(narrowest);
    let single = (narrowest <= 1.0).then_some(1.0);
    exact.into_iter().chain(fractional).chain(single).collect()
}

/// Tiles that are all of one size.
fn even(edges: &[f32], size: f32) -> Option<Lines> {
    let length = edges[edges.len() - 1] - edges[0];
    let count = (length / size).round().max(1.0);
    if (length - count * size).abs() > 2.0 * slack(size) {
        return None;
    }
    let (size, mut before) = (length / count, 0.0);
    // Under two pixels, a whole pixel is a whole tile.
    let allowed = if size < 2.0 { 0.99 } else { slack(size) };
    divide(edges, |index, band| {
        let tiles = (band / size).round().max(1.0);
        before += tiles;
        let drift = edges[index + 1] - edges[0] - before * size;
        (drift.abs() <= allowed).then_some((tiles as usize, 1.0))
    })
}
