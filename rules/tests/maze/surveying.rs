use rules::maze::*;
use rules::progress::Progress;
use rules::random::seeded;

use crate::{distances, maze, noise, steps};

fn survey(maze: &Maze, overlays: Overlays) -> Survey {
    Survey::of(maze, overlays, &Progress::default()).unwrap()
}

fn items(maze: &Maze) -> [Item; 4] {
    survey(maze, Overlays::default()).checklist.items
}

fn fixed(rows: &str, item: usize) -> Maze {
    let fix = items(&maze(rows))[item].fix.unwrap();
    fix.apply(&maze(rows), &Progress::default()).unwrap()
}

#[test]
fn figures_count_what_a_person_would() {
    let figures = |rows| {
        let found = survey(&maze(rows), Overlays::default()).figures;
        (
            found.steps,
            [
                found.dead_ends,
                found.junctions,
                found.loops,
                found.unreachable,
            ],
        )
    };
    assert_eq!(
        figures("0S000 01110 01010 01110 000E0"),
        (Some(6), [0, 2, 1, 0])
    );
    assert_eq!(
        figures("0S00000 0111010 0100010 0E00000"),
        (Some(3), [3, 1, 0, 2])
    );
    assert_eq!(figures("S111 1111 111E"), (Some(5), [0, 0, 0, 0]));
    assert_eq!(figures("11101 10101 11101"), (None, [2, 0, 1, 11]));
    assert_eq!(figures("S10S1 00000"), (None, [2, 0, 0, 0]));
}

#[test]
fn findings_name_their_places() {
    let items = items(&maze("0S0S0 01011 00000 01110 0E000"));
    let texts = items
        .each_ref()
        .map(|item| (item.holds, item.text.as_str()));
    assert_eq!(
        texts,
        [
            (false, "2 entries"),
            (true, "One exit"),
            (false, "1 gap in the edge"),
            (false, "Exit cut off")
        ]
    );
    assert_eq!(items[0].places, [Spot::new(0, 1), Spot::new(0, 3)]);
    assert_eq!(items[2].places, [Spot::new(1, 4)]);
    assert_eq!(items[3].places, [Spot::new(1, 1), Spot::new(4, 1)]);
}

#[test]
fn fixes_do_the_plain_thing() {
    assert_eq!(fixed("010 010 010", 0), maze("0S0 010 010"));
    assert_eq!(fixed("010 010 010", 1), maze("010 010 0E0"));
    assert_eq!(fixed("000 0S0 0S0", 0), maze("000 010 0S0"));
    assert_eq!(fixed("0S0 111 0E0", 2), maze("0S0 010 0E0"));
    assert_eq!(
        fixed("0S000 01110 00010 00000 01110 0E000", 3),
        maze("0S000 01110 00010 00010 01110 0E000")
    );
    assert_eq!(items(&maze("010 111 010"))[0].fix, None);
}

#[test]
fn of_two_entries_or_exits_the_one_on_the_way_through_is_kept() {
    for (rows, item, kept) in [
        ("0S0S0 01010 000E0", 0, "000S0 01010 000E0"),
        ("0S000 000S0 000E0", 0, "00000 000S0 000E0"),
        ("000S0 01010 0E0E0", 1, "000S0 01010 000E0"),
        ("S00S0 00010 00000", 0, "000S0 00010 00000"),
        ("0SS00 00100 00E00", 0, "0S100 00100 00E00"),
    ] {
        assert_eq!(fixed(rows, item), maze(kept));
    }
    let mut random = seeded(9);
    for _ in 0..300 {
        let mut maze = noise(&mut random);
        let stray = maze.spots_of(Tile::Path).next();
        let Some(stray) = stray else { continue };
        maze.set(stray, Tile::Entry);
        let fixed = items(&maze)[0]
            .fix
            .unwrap()
            .apply(&maze, &Progress::default());
        assert_eq!(steps(&fixed.unwrap()).is_some(), steps(&maze).is_some());
    }
}

#[test]
fn digging_always_gets_through_and_overlays_match_a_plain_search() {
    let (mut random, progress) = (seeded(4), Progress::default());
    for _ in 0..300 {
        let maze = noise(&mut random);
        let dug = Fix::Dig.apply(&maze, &progress).unwrap();
        assert!(steps(&dug).is_some());
        assert_eq!(dug == maze, steps(&maze).is_some());

        let distances = distances(&maze);
        let farthest = *distances.values().max().unwrap();
        let shading = survey(
            &maze,
            Overlays {
                route: false,
                heat: true,
                unreachable: true,
            },
        )
        .shading
        .unwrap();
        let filled = Fix::FillUnreachable.apply(&maze, &progress).unwrap();
        for spot in maze.area().spots() {
            let shade = shading.get(spot);
            match distances.get(&spot) {
                Some(&distance) => {
                    let expected = distance as f32 / farthest.max(1) as f32;
                    assert!((shade.warmth().unwrap() - expected).abs() < 0.01);
                    assert_eq!(filled.get(spot), maze.get(spot));
                }
                None => {
                    assert_eq!(shade == Shade::UNREACHABLE, maze.is_open(spot));
                    assert_ne!(filled.get(spot), Tile::Path);
                }
            }
        }
    }
}

#[test]
fn pixels_are_exact_up_close_and_averaged_from_afar() {
    let palette = Palette::new(|tile, _| [[0; 3], [200; 3], [1, 2, 3], [4, 5, 6]][tile as usize]);
    let maze = maze("01S 00E");
    let corner = Area::between(Spot::new(0, 1), Spot::new(0, 2));
    assert_eq!(
        palette.paint(&maze, None, &corner, 0),
        [200, 200, 200, 255, 1, 2, 3, 255]
    );
    assert_eq!(
        palette.paint(&maze, None, &maze.area(), 1),
        [100, 100, 100, 255, 3, 4, 5, 255]
    );
}
