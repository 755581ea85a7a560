//! A maze with thin walls as lines, which PDF, SVG and PNG all draw. A cell is about one unit.

use glam::{Vec2, vec2};

use super::figure::{ENTRY_INK, EXIT_INK, ROUTE_INK};
use crate::maze::board::{Maze, Tile};
use crate::maze::place::Spot;
use crate::maze::shading::Colour;
use crate::maze::tiling::{Grid, INWARD, MOST_SIDES};

/// More could not be told apart on any paper.
pub const MOST_CELLS: usize = 2_000_000;
const WALL_WIDTH: f32 = 0.11;
const ROUTE_WIDTH: f32 = 0.2;

pub struct LineArt {
    /// From the origin, it holds every line with a margin.
    pub size: Vec2,
    /// Later ones cover earlier ones.
    pub layers: Vec<Layer>,
}

/// Lines of one ink, with round ends and corners.
pub struct Layer {
    pub name: &'static str,
    pub width: f32,
    pub ink: Colour,
    points: Vec<Vec2>,
    /// Where each line starts in `points`.
    starts: Vec<usize>,
}

impl LineArt {
    pub fn of(maze: &Maze, route: Option<&[Spot]>) -> Self {
        let mut layers = Vec::new();
        if let Some(route @ &[first, .., last]) = route {
            let mut line = Layer::new("solution", ROUTE_WIDTH, ROUTE_INK);
            line.add(
                maze.tiling()
                    .curve(route, threshold(maze, first), threshold(maze, last)),
            );
            layers.push(line);
        }
        layers.push(walls(maze));
        // An arrow must be found at a glance, however fine the maze.
        let length = (maze.tiling().extent().max_element() / 32.0).max(0.9);
        for (kind, ink) in [(Tile::Entry, ENTRY_INK), (Tile::Exit, EXIT_INK)] {
            let mut signs = Layer::new(kind.name(), length * 0.15, ink);
            for line in maze
                .spots_of(kind)
                .flat_map(|spot| sign(maze, spot, length))
            {
                signs.add(line);
            }
            layers.push(signs);
        }

        let points = layers.iter().flat_map(|layer| &layer.points);
        let bounds = points
            .map(|&point| (point, point))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (min, max) = bounds.unwrap_or((Vec2::ZERO, maze.tiling().extent()));
        let margin = length * 0.25;
        for point in layers.iter_mut().flat_map(|layer| &mut layer.points) {
            *point += margin - min;
        }
        Self {
            size: max - min + 2.0 * margin,
            layers,
        }
    }
}

impl Layer {
    fn new(name: &'static str, width: f32, ink: Colour) -> Self {
        Self {
            name,
            width,
            ink,
            points: Vec::new(),
            starts: Vec::new(),
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = &[Vec2]> {
        let ends = self
            .starts
            .iter()
            .copied()
            .skip(1)
            .chain([self.points.len()]);
        (self.starts.iter().zip(ends)).map(|(&start, end)| &self.points[start..end])
    }

    /// A line that starts where the last one ended carries it on, and a straight run is one piece.
    fn add(&mut self, line: impl IntoIterator<Item = Vec2>) {
        let mut line = line.into_iter();
        let Some(first) = line.next() else { return };
        if !self
            .points
            .last()
            .is_some_and(|last| last.abs_diff_eq(first, 0.01))
        {
            self.starts.push(self.points.len());
            self.points.push(first);
        }
        let start = self.starts[self.starts.len() - 1];
        for point in line {
            if let [.., before, last] = self.points[start..]
                && (last - before)
                    .normalize_or_zero()
                    .abs_diff_eq((point - last).normalize_or_zero(), 1e-4)
            {
                self.points.pop();
            }
            self.points.push(point);
        }
    }
}

/// In an order, and each in a direction, that lets most walls join the one before.
fn walls(maze: &Maze) -> Layer {
    let (tiling, mut walls) = (maze.tiling(), Layer::new("walls", WALL_WIDTH, [0; 3]));
    for side in 0..MOST_SIDES {
        let by_column = tiling.grid() == Grid::Square && side % 2 == 1;
        for index in 0..maze.tiles().len() {
            let spot = match by_column {
                true => Spot::new(index % maze.rows(), index / maze.rows()),
                false => Spot::new(index / maze.cols(), index % maze.cols()),
            };
            if maze.is_open(spot) && maze.walls_of(spot).any(|wall| wall == side) {
                let line = tiling.side_line(spot, side);
                match (tiling.grid(), side) {
                    (Grid::Round, INWARD) | (Grid::Square | Grid::Triangle, 2 | 3) => {
                        walls.add(line.rev())
                    }
                    _ => walls.add(line),
                }
            }
        }
    }
    walls
}

/// The middle of the door of an entry or an exit, or of the cell if it has none.
fn threshold(maze: &Maze, spot: Spot) -> Vec2 {
    let (tiling, door) = (maze.tiling(), maze.gaps_of(spot).next());
    door.map_or(tiling.centre(spot), |side| tiling.middle_of(spot, side))
}

/// An arrow outside the door. With no door, the entry is a ring and the exit a cross.
fn sign(maze: &Maze, spot: Spot, length: f32) -> Vec<Vec<Vec2>> {
    let (at, is_entry) = (threshold(maze, spot), maze.get(spot) == Tile::Entry);
    let Some(door) = maze.gaps_of(spot).next() else {
        let reach = length * 0.22;
        let on_ring =
            |step: u8| at + Vec2::from_angle(f32::from(step) / 8.0 * std::f32::consts::PI) * reach;
        return match is_entry {
            true => vec![(0..=16).map(on_ring).collect()],
            false => [vec2(reach, reach), vec2(reach, -reach)]
                .map(|arm| vec![at - arm, at + arm])
                .into(),
        };
    };
    let outward = maze.tiling().heading(spot, door) * length;
    let (near, far) = (at + outward * 0.2, at + outward * 1.1);
    let (tail, tip) = if is_entry { (far, near) } else { (near, far) };
    let back = (tail - tip) * 0.36;
    vec![
        vec![tail, tip],
        vec![
            tip + back + back.perp() * 0.8,
            tip,
            tip + back - back.perp() * 0.8,
        ],
    ]
}
