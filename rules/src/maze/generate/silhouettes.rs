//! The built-in shapes, drawn on a square of 100 by 100.

use glam::{Vec2, vec2};

enum Part {
    /// Its centre, and how far it reaches across and down.
    Oval([u8; 2], [u8; 2]),
    Polygon(&'static [[u8; 2]]),
}

use Part::{Oval, Polygon};

#[derive(Clone, Copy)]
pub struct Silhouette {
    /// Its name on the command line.
    pub name: &'static str,
    solids: &'static [Part],
    holes: &'static [Part],
}

#[rustfmt::skip]
pub const SILHOUETTES: [Silhouette; 12] = [
    Silhouette { name: "heart", holes: &[], solids: &[
        Oval([27, 32], [27, 27]), Oval([73, 32], [27, 27]), Polygon(&[[7, 50], [50, 22], [93, 50], [50, 96]]),
    ] },
    Silhouette { name: "star", holes: &[], solids: &[
        Polygon(&[[50, 0], [66, 31], [100, 36], [75, 61], [81, 95], [50, 79], [19, 95], [25, 61], [0, 36], [34, 31]]),
    ] },
    Silhouette { name: "moon", solids: &[Oval([50, 50], [50, 50])], holes: &[Oval([82, 40], [36, 36])] },
    Silhouette { name: "ring", solids: &[Oval([50, 50], [50, 50])], holes: &[Oval([50, 50], [19, 19])] },
    Silhouette { name: "diamond", holes: &[], solids: &[
        Polygon(&[[22, 8], [78, 8], [100, 38], [50, 96], [0, 38]]),
    ] },
    Silhouette { name: "flower", holes: &[Oval([50, 52], [9, 9])], solids: &[
        Oval([50, 52], [26, 26]), Oval([50, 21], [20, 21]), Oval([79, 42], [21, 20]), Oval([68, 77], [20, 20]),
        Oval([32, 77], [20, 20]), Oval([21, 42], [21, 20]),
    ] },
    Silhouette { name: "house", holes: &[
        Polygon(&[[24, 56], [42, 56], [42, 74], [24, 74]]), Polygon(&[[58, 68], [76, 68], [76, 100], [58, 100]]),
    ], solids: &[
        Polygon(&[[50, 0], [68, 16], [68, 6], [82, 6], [82, 29], [100, 46], [89, 46], [89, 100], [11, 100], [11, 46], [0, 46]]),
    ] },
    Silhouette { name: "tree", holes: &[], solids: &[
        Polygon(&[[50, 0], [78, 30], [67, 30], [89, 57], [75, 57], [98, 85], [61, 85], [61, 100], [39, 100], [39, 85],
            [2, 85], [25, 57], [11, 57], [33, 30], [22, 30]]),
    ] },
    Silhouette { name: "fish", holes: &[Oval([19, 44], [5, 5])], solids: &[
        Oval([39, 50], [39, 26]), Polygon(&[[66, 50], [100, 22], [93, 50], [100, 78]]),
        Polygon(&[[30, 28], [56, 12], [60, 32]]), Polygon(&[[36, 72], [54, 86], [56, 70]]),
    ] },
    Silhouette { name: "cat", holes: &[Oval([31, 54], [7, 9]), Oval([69, 54], [7, 9]), Polygon(&[[42, 70], [58, 70], [50, 80]])], solids: &[
        Oval([50, 60], [50, 38]), Polygon(&[[4, 50], [8, 0], [46, 26]]), Polygon(&[[96, 50], [92, 0], [54, 26]]),
    ] },
    Silhouette { name: "butterfly", holes: &[Oval([20, 29], [7, 7]), Oval([80, 29], [7, 7])], solids: &[
        Oval([50, 52], [9, 34]), Oval([23, 31], [23, 24]), Oval([77, 31], [23, 24]), Oval([28, 72], [18, 20]), Oval([72, 72], [18, 20]),
        Polygon(&[[24, 40], [76, 40], [74, 64], [26, 64]]),
    ] },
    Silhouette { name: "rocket", holes: &[Oval([50, 36], [8, 8])], solids: &[
        Polygon(&[[50, 0], [63, 11], [71, 26], [73, 54], [88, 72], [88, 98], [68, 84], [61, 84], [50, 100], [39, 84], [32, 84],
            [12, 98], [12, 72], [27, 54], [29, 26], [37, 11]]),
    ] },
];

impl Silhouette {
    pub(super) fn covers(self, point: Vec2) -> bool {
        let any = |parts: &[Part]| parts.iter().any(|part| part.covers(point));
        any(self.solids) && !any(self.holes)
    }
}

impl Part {
    fn covers(&self, point: Vec2) -> bool {
        let at = |[x, y]: [u8; 2]| vec2(x.into(), y.into());
        match *self {
            Oval(centre, reach) => ((point - at(centre)) / at(reach)).length_squared() <= 1.0,
            // From inside, a ray to the right crosses the outline an odd number of times.
            Polygon(corners) => {
                let sides = corners.iter().zip(corners.iter().cycle().skip(1));
                let crossed = sides.filter(|&(&from, &to)| {
                    let (from, to) = (at(from) - point, at(to) - point);
                    (from.y > 0.0) != (to.y > 0.0) && (from.perp_dot(to) > 0.0) == (to.y > 0.0)
                });
                crossed.count() % 2 == 1
            }
        }
    }
}
