//! What makes a maze proper, where it falls short, and the fixes that are plain.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::board::{Maze, Tile};
use super::flood::{SearchGrid, Wave, wave_from_entries};
use super::place::Spot;
use crate::progress::{Progress, Stopped};
use crate::text::thousands;

/// A finding points at no more places than this.
const PLACES_KEPT: usize = 100;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checklist {
    pub(super) entries: usize,
    /// One entry, one exit, a closed edge, a reachable exit.
    pub items: [Item; 4],
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub holds: bool,
    pub text: String,
    /// Where to look.
    pub places: Vec<Spot>,
    pub fix: Option<Fix>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fix {
    /// Makes this opening in the edge the entry or the exit.
    Mark(Spot, Tile),
    /// Turns every other entry or exit into path, or into wall where that would leave a gap.
    KeepOnly(Spot, Tile),
    CloseEdge,
    /// Opens as few walls as will join the entry to the exit.
    Dig,
    FillUnreachable,
}

impl Checklist {
    /// `reached` is the board after a wave from the entries.
    pub(super) fn of(
        maze: &Maze,
        reached: &SearchGrid,
        solved: bool,
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        let gaps = edge_gaps(maze);
        let [entries, exits] = [Tile::Entry, Tile::Exit].map(|kind| maze.spots_of(kind).count());
        // A gap is meant as the entry or the exit if there are no more gaps than marks missing.
        let missing = usize::from(entries == 0) + usize::from(exits == 0);
        let spare = if gaps.len() <= missing {
            &gaps[..]
        } else {
            &[]
        };
        Ok(Self {
            entries,
            items: [
                one_endpoint(maze, Tile::Entry, entries, spare.first(), progress)?,
                one_endpoint(maze, Tile::Exit, exits, spare.last(), progress)?,
                closed_edge(&gaps),
                match (solved, missing) {
                    (true, _) => Item::holding("Exit reachable", Vec::new()),
                    (false, 0) => cut_off_exit(maze, reached),
                    (false, _) => Item::failing("No way through yet", Vec::new(), None),
                },
            ],
        })
    }
}

impl Item {
    fn holding(text: impl Into<String>, places: Vec<Spot>) -> Self {
        Self {
            holds: true,
            ..Self::failing(text, places, None)
        }
    }

    fn failing(text: impl Into<String>, places: Vec<Spot>, fix: Option<Fix>) -> Self {
        Self {
            holds: false,
            text: text.into(),
            places,
            fix,
        }
    }
}

/// Where the edge is open, other than at an entry or an exit.
pub(super) fn edge_gaps(maze: &Maze) -> Vec<Spot> {
    let is_path = |spot: &Spot| maze.get(*spot) == Tile::Path;
    if maze.has_thin_walls() {
        let has_gap = |spot: &Spot| maze.gaps_of(*spot).next().is_some();
        maze.cells().filter(has_gap).filter(is_path).collect()
    } else {
        maze.area().outline().filter(is_path).collect()
    }
}

fn one_endpoint(
    maze: &Maze,
    kind: Tile,
    count: usize,
    spare_gap: Option<&Spot>,
    progress: &Progress,
) -> Result<Item, Stopped> {
    let places: Vec<_> = maze.spots_of(kind).take(PLACES_KEPT).collect();
    Ok(match count {
        0 => Item::failing(
            format!("No {}", kind.name()),
            spare_gap.into_iter().copied().collect(),
            spare_gap.map(|&gap| Fix::Mark(gap, kind)),
        ),
        1 => Item::holding(format!("One {}", kind.name()), places),
        _ => {
            let fix = Fix::KeepOnly(best_endpoint(maze, kind, progress)?, kind);
            let plural = if kind == Tile::Entry {
                "entries"
            } else {
                "exits"
            };
            Item::failing(
                format!("{} {plural}", thousands(count as u64)),
                places,
                Some(fix),
            )
        }
    })
}

/// Of several entries or exits, the one to keep. That a path joins it to the other end counts
/// most, then that it is not walled in, then that it is on the edge, then that it comes first.
fn best_endpoint(maze: &Maze, kind: Tile, progress: &Progress) -> Result<Spot, Stopped> {
    let other_end = if kind == Tile::Entry {
        Tile::Exit
    } else {
        Tile::Entry
    };
    let mut grid = SearchGrid::new(maze);
    Wave::new(&mut grid, maze.spots_of(other_end)).finish(&mut grid, progress)?;
    let faults = |&spot: &Spot| {
        let is_walled_in = maze.ways_from(spot).next().is_none();
        (grid.is_unreached(spot), is_walled_in, maze.is_inner(spot))
    };
    Ok(maze.spots_of(kind).min_by_key(faults).unwrap_or_default())
}

fn closed_edge(gaps: &[Spot]) -> Item {
    let places = gaps.iter().copied().take(PLACES_KEPT).collect();
    let text = match gaps.len() {
        0 => return Item::holding("Edge closed", places),
        1 => "1 gap in the edge".to_owned(),
        count => format!("{} gaps in the edge", thousands(count as u64)),
    };
    Item::failing(text, places, Some(Fix::CloseEdge))
}

/// Points at the exit, and at the nearest that one can get to it.
fn cut_off_exit(maze: &Maze, reached: &SearchGrid) -> Item {
    let exit = maze.spots_of(Tile::Exit).next().unwrap_or_default();
    let reachable = (0..maze.rows()).flat_map(|row| {
        (maze
            .row(row)
            .iter()
            .zip(reached.unreached_in(row))
            .enumerate())
        .filter(|(_, (tile, cut_off))| tile.is_open() && !cut_off)
        .map(move |(col, _)| Spot::new(row, col))
    });
    let nearest = reachable.min_by_key(|&spot| maze.tiling().least_steps(spot, exit));
    let places = nearest.into_iter().chain([exit]).collect();
    Item::failing("Exit cut off", places, Some(Fix::Dig))
}

impl Fix {
    pub fn description(self) -> String {
        match self {
            Self::Mark(spot, kind) => format!("Make the gap at {spot} the {}", kind.name()),
            Self::KeepOnly(spot, kind) => format!("Keep only the {} at {spot}", kind.name()),
            Self::CloseEdge => "Wall up the gaps in the edge".to_owned(),
            Self::Dig => "Dig through as few walls as possible".to_owned(),
            Self::FillUnreachable => "Wall up what the entry cannot reach".to_owned(),
        }
    }

    /// The maze with the fix made.
    pub fn apply(self, maze: &Maze, progress: &Progress) -> Result<Maze, Stopped> {
        let mut fixed = maze.clone();
        match self {
            Self::Mark(spot, kind) => fixed.set(spot, kind),
            Self::KeepOnly(kept, kind) => {
                for spot in maze.spots_of(kind).filter(|&spot| spot != kept) {
                    // The way through may lead along the edge.
                    let stays_open = maze.has_thin_walls()
                        || maze.is_inner(spot)
                        || maze.ways_from(spot).count() > 1;
                    fixed.mark(spot, if stays_open { Tile::Path } else { Tile::Wall });
                }
                fixed.set(kept, kind);
            }
            Self::CloseEdge if maze.has_thin_walls() => edge_gaps(maze)
                .into_iter()
                .for_each(|gap| fixed.close_gaps(gap)),
            Self::CloseEdge => edge_gaps(maze)
                .into_iter()
                .for_each(|gap| fixed.set(gap, Tile::Wall)),
            Self::Dig => dig(&mut fixed, progress)?,
            Self::FillUnreachable => {
                let mut grid = SearchGrid::new(maze);
                wave_from_entries(maze, &mut grid).finish(&mut grid, progress)?;
                for row in 0..maze.rows() {
                    (maze.row(row).iter().zip(grid.unreached_in(row)).enumerate())
                        .filter(|&(_, (&tile, cut_off))| cut_off && tile == Tile::Path)
                        .for_each(|(col, _)| fixed.set(Spot::new(row, col), Tile::Wall));
                }
            }
        }
        Ok(fixed)
    }
}

/// A search in which open ways are free and walls cost one each. It spares the edge, and adds no
/// cell between thin walls, unless there is no other way.
fn dig(maze: &mut Maze, progress: &Progress) -> Result<(), Stopped> {
    const UNSEEN: u8 = u8::MAX;
    const SOURCE: u8 = u8::MAX - 1;
    let (tiling, is_thin) = (maze.tiling(), maze.has_thin_walls());
    let slot = |spot: Spot| spot.row() * tiling.cols() + spot.col();
    let mut ways_back = vec![UNSEEN; maze.tiles().len()];
    // Those that cost nothing, those behind a wall, and the last resorts.
    let mut waiting = [const { VecDeque::new() }; 3];
    waiting[0].extend(maze.spots_of(Tile::Entry).map(|entry| (entry, SOURCE)));
    while let Some((mut spot, way_back)) = waiting.iter_mut().find_map(VecDeque::pop_front) {
        if ways_back[slot(spot)] != UNSEEN {
            continue;
        }
        ways_back[slot(spot)] = way_back;
        progress.check()?;
        if maze.get(spot) == Tile::Exit {
            while let side @ ..SOURCE = ways_back[slot(spot)] {
                let next = tiling.beyond(spot, side.into());
                if !maze.is_open(next) {
                    maze.set(next, Tile::Path);
                }
                maze.set_passage(spot, side.into(), true);
                spot = next;
            }
            break;
        }
        for side in tiling.sides(spot) {
            let next = tiling.beyond(spot, side);
            if !tiling.holds(next) || ways_back[slot(next)] != UNSEEN {
                continue;
            }
            let cost = match maze.is_open(next) {
                true => usize::from(is_thin && !maze.has_passage(spot, side)),
                false if !is_thin && maze.is_inner(next) => 1,
                false => 2,
            };
            waiting[cost].push_back((next, tiling.back(spot, side) as u8));
        }
    }
    Ok(())
}
