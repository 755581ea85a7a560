use rules::maze::Direction::{Down, Left, Right, Up};
use rules::maze::*;
use rules::progress::Progress;

use crate::{THIN_GRIDS, maze, thin};

fn walk(rows: &str, fog: bool) -> Walk {
    Walk::new(maze(rows).into(), fog, &Progress::default()).unwrap()
}

#[test]
fn steps_count_and_bumps_do_not() {
    let mut walk = walk("0S00 0110 0E00", false);
    let moved = [Up, Left, Down, Right, Left, Down, Up].map(|way| walk.step(way as Side, 0));
    assert_eq!(moved, [false, false, true, true, true, true, false]);
    assert!(walk.is_finished());
    assert_eq!(walk.trail(), walk.shortest());
    let score = walk.score("Tiny", 1500);
    assert_eq!((score.steps, score.shortest, score.millis), (4, 2, 1500));
}

#[test]
fn running_stops_at_a_choice_and_pointing_sees_no_further_than_a_wall() {
    let mut walk = walk("S1000 01110 01000 0E000", false);
    assert_eq!(
        (walk.toward(Spot::new(3, 0)), walk.toward(Spot::new(3, 1))),
        (None, Some(Right as Side))
    );
    walk.step(Right as Side, 0);
    assert_eq!(walk.onward(), Some(Down as Side));
    walk.step(Down as Side, 0);
    assert_eq!(walk.onward(), None);
}

#[test]
fn fog_hides_what_is_behind_walls_and_remembers_what_was_seen() {
    let mut walk = walk("S1111111111111E 000000000000000 111111111111111", true);
    let shades = |walk: &Walk| {
        [(0, 0), (1, 1), (0, 12), (2, 1)]
            .map(|(row, col)| walk.shading().unwrap().get(Spot::new(row, col)))
    };
    assert_eq!(
        shades(&walk),
        [Shade::NONE, Shade::NONE, Shade::UNSEEN, Shade::UNSEEN]
    );
    (0..10).for_each(|_| assert!(walk.step(Right as Side, 0)));
    assert_eq!(
        shades(&walk),
        [
            Shade::REMEMBERED,
            Shade::REMEMBERED,
            Shade::NONE,
            Shade::UNSEEN
        ]
    );
}

#[test]
fn the_record_keeps_the_best_walk_of_each_maze() {
    let score = |fingerprint, steps, millis| Score {
        fingerprint,
        steps,
        millis,
        shortest: 10,
        ..Score::default()
    };
    let mut record = Record::default();
    for walk in [
        score(1, 14, 5),
        score(1, 10, 90),
        score(2, 12, 1),
        score(1, 10, 80),
        score(1, 12, 1),
    ] {
        record.add(walk);
    }
    assert_eq!((record.walks, record.perfect_walks), (5, 2));
    assert_eq!(record.best, [score(1, 10, 80), score(2, 12, 1)]);
    assert_eq!(record.best_for(1, true), None);
}

#[test]
fn eight_keys_take_every_way_on_every_grid() {
    for grid in THIN_GRIDS {
        let tiling = Tiling::clamped(grid, 8, 8);
        for spot in tiling.spots() {
            let mut room = Maze::walled(tiling);
            for cell in tiling.spots() {
                tiling
                    .sides(cell)
                    .for_each(|side| room.set_passage(cell, side, true));
            }
            room.set(spot, Tile::Entry);
            room.set(
                tiling.spots().find(|&other| other != spot).unwrap(),
                Tile::Exit,
            );
            let walk = Walk::new(room.into(), false, &Progress::default()).unwrap();
            let keys =
                (0..8).map(|key| Point::from_angle(key as f32 * std::f32::consts::FRAC_PI_4));
            let taken = Vec::from_iter(keys.filter_map(|heading| walk.way_like(heading)));
            assert!(
                walk.maze()
                    .ways_from(spot)
                    .all(|(side, _)| taken.contains(&side)),
                "{grid:?} {spot}"
            );
        }
    }
}

#[test]
fn a_ghost_is_stored_and_walks_as_the_player_did() {
    for grid in THIN_GRIDS {
        let maze = thin(grid, 6, 6, 1);
        let mut walk = Walk::new(maze.clone().into(), false, &Progress::default()).unwrap();
        let route = walk.shortest().to_vec();
        for (second, pair) in (0..).zip(route.windows(2)) {
            assert!(walk.step(
                maze.tiling().side_between(pair[0], pair[1]).unwrap(),
                second * 1000
            ));
        }
        let score: Score = ron::from_str(&ron::to_string(&walk.score("", 0)).unwrap()).unwrap();
        assert_eq!(score.ghost.route(&maze, route[0]), route);
        assert_eq!(
            [0, 60, 999, 1060].map(|millis| score.ghost.progress(millis)),
            [0.0, 0.5, 1.0, 1.5]
        );
        assert_eq!(score.ghost.progress(u64::MAX), route.len() as f32 - 1.0);
    }
    for faulty in ["g1", "1a1", "a", "a-1", "a99999999999"] {
        assert!(Ghost::try_from(faulty.to_owned()).is_err(), "{faulty}");
    }
}

#[test]
fn stars_are_for_steps_and_time_and_the_ladder_is_never_forgotten() {
    let score = |fingerprint, steps, millis| Score {
        fingerprint,
        steps,
        millis,
        shortest: 40,
        ..Score::default()
    };
    let stars = [(44, 20_000), (45, 20_000), (44, 20_001), (45, 20_001)]
        .map(|(steps, millis)| score(0, steps, millis).stars());
    assert_eq!(stars, [3, 2, 2, 1]);

    let mut record = Record::default();
    for walk in [score(0, 44, 1), score(0, 40, 90_000)] {
        record.award(&walk);
        record.add(walk);
    }
    (1..300).for_each(|fingerprint| record.add(score(fingerprint, 40, 1)));
    assert_eq!((record.stars[&0], record.best.len()), (3, 201));
    assert_eq!(record.best_for(0, false), Some(&score(0, 40, 90_000)));
}

#[test]
fn an_arrow_at_a_triangles_corner_takes_a_side_next_to_it() {
    let mut maze = Maze::walled(Tiling::clamped(Grid::Triangle, 2, 2));
    maze.set(Spot::new(0, 1), Tile::Entry);
    maze.set(Spot::new(0, 0), Tile::Exit);
    maze.set_passage(Spot::new(0, 1), Left as Side, true);
    let walk = Walk::new(maze.into(), false, &Progress::default()).unwrap();
    let ways =
        [Point::Y, Point::NEG_X, Point::NEG_Y, Point::X].map(|heading| walk.way_like(heading));
    assert_eq!(ways, [Some(Left as Side), Some(Left as Side), None, None]);
}
