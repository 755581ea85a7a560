//! The GridPane. Its columns and its rows are both tracks, and follow the same rules.

use std::collections::BTreeMap;
use std::ops::Range;

use super::geometry::{Span, Wish};
use super::pass::{Give, Pass};
use super::share::{Part, share};
use crate::tree::kind::Kind;
use crate::tree::property::MAX_TRACKS;
use crate::tree::spec::{Grow, Spec, USE_PREFERRED};

/// Beyond this many different spans, the rest do not widen their tracks.
const MOST_SPANS: usize = 1000;
/// Bounds the empty tracks that a stray index makes.
const TRACKS_A_CHILD: usize = 100;

struct Tracks<'all> {
    constraints: Vec<&'all Spec>,
    /// A length is the preferred one.
    parts: Vec<Part>,
    percents: Vec<Option<f64>>,
    /// What the children that cover several tracks ask for, by their first track and their end.
    spans: BTreeMap<(usize, usize), Wish>,
    gap: f64,
}

fn covered(spec: &Spec, axis: usize, count: usize) -> Range<usize> {
    let start = spec.cell[axis].min(count - 1);
    match spec.span[axis] {
        0 => start..count,
        span => start..count.min(start + span),
    }
}

impl<'all> Pass<'all> {
    fn gather(&self, node: usize, axis: usize) -> Tracks<'all> {
        let (tree, kind) = (
            &self.layout.tree,
            [Kind::ColumnConstraints, Kind::RowConstraints][axis],
        );
        let declared = tree
            .children(node)
            .into_iter()
            .filter(|&it| tree.nodes()[it].kind == kind);
        let constraints = Vec::from_iter(declared.map(|it| self.spec(it)).take(MAX_TRACKS));
        let ends = self
            .children(node)
            .map(|it| self.spec(it).cell[axis] + self.spec(it).span[axis].max(1));
        let most = constraints.len() + TRACKS_A_CHILD * self.children(node).count();
        let count = ends
            .fold(constraints.len(), usize::max)
            .min(most)
            .min(MAX_TRACKS);
        let mut parts = vec![
            Part {
                length: 0.0,
                least: 0.0,
                most: f64::INFINITY,
                grow: Grow::Never
            };
            count
        ];
        let mut spans = BTreeMap::<_, Wish>::new();
        for child in self.children(node) {
            let (tracks, area) = (
                covered(self.spec(child), axis, count),
                self.area(child, axis),
            );
            if let [part] = &mut parts[tracks.clone()] {
                (part.least, part.length) =
                    (part.least.max(area.least), part.length.max(area.preferred));
                part.grow = part.grow.max(self.spec(child).grows[axis]);
            } else if spans.len() < MOST_SPANS {
                let wish = spans.entry((tracks.start, tracks.end)).or_default();
                *wish = Wish::open(
                    wish.least.max(area.least),
                    wish.preferred.max(area.preferred),
                );
            }
        }
        for (part, spec) in parts.iter_mut().zip(&constraints) {
            let [least, preferred, most] =
                [spec.least, spec.preferred, spec.most].map(|it| it[axis].map(f64::ceil));
            let fixed = |size: Option<f64>| size.filter(|it| *it >= 0.0);
            part.length = preferred
                .unwrap_or(part.length)
                .min(fixed(most).unwrap_or(f64::INFINITY))
                .max(fixed(least).unwrap_or(0.0));
            let chosen = |size| {
                if size == USE_PREFERRED {
                    part.length
                } else {
                    size
                }
            };
            (part.least, part.most) = (
                least.map_or(part.least, chosen),
                most.map_or(part.most, chosen),
            );
            part.grow = part.grow.max(spec.grows[axis]);
        }
        let percent = |track: usize| constraints.get(track)?.amount.filter(|it| *it >= 0.0);
        let scale = (100.0 / (0..count).filter_map(percent).sum::<f64>())
            .abs()
            .min(1.0);
        Tracks {
            percents: (0..count)
                .map(|track| Some(percent(track)? * scale))
                .collect(),
            gap: self.spec(node).spacing[axis].unwrap_or(0.0).round(),
            constraints,
            parts,
            spans,
        }
    }

    pub(super) fn measure_grid(&self, node: usize, axis: usize) -> Wish {
        let tracks = self.gather(node, axis);
        Wish::open(
            tracks.needed(|it| it.least, |it| it.least, |it| it.least[axis]),
            tracks.needed(|it| it.length, |it| it.preferred, |it| it.preferred[axis]),
        )
    }

    /// Each track's stretch, in a grid of this length.
    pub(super) fn tracks(&self, node: usize, axis: usize, length: f64) -> Vec<Span> {
        let (mut tracks, inside) = (self.gather(node, axis), self.inside(node, axis, length));
        tracks.fit(inside.length);
        let spare = inside.length - tracks.total(0..tracks.parts.len(), |it| it.length);
        let mut end = inside.start + spare * self.spec(node).alignment.map_or(0.0, |it| it[axis]);
        let next = |&Part { length, .. }: &Part| {
            let start = end;
            end += length + tracks.gap;
            Span { start, length }
        };
        tracks.parts.iter().map(next).collect()
    }

    pub(super) fn divide_grid(&self, node: usize, axis: usize, length: f64, give: Give) {
        let (spans, constraints) = (
            self.tracks(node, axis, length),
            self.gather(node, axis).constraints,
        );
        for child in self.children(node) {
            let tracks = covered(self.spec(child), axis, spans.len());
            let (start, last) = (spans[tracks.start].start, spans[tracks.end - 1]);
            let constraint = constraints.get(tracks.start);
            let stands =
                self.spec(child).stands[axis].or(constraint.and_then(|it| it.stands[axis]));
            let fills = constraint.is_none_or(|it| it.fills[axis] != Some(false));
            let area = Span {
                start,
                length: last.start + last.length - start,
            };
            give(
                child,
                self.fit(child, axis, area, fills, stands.unwrap_or([0.0, 0.5][axis])),
            );
        }
    }
}

impl Tracks<'_> {
    fn total(&self, tracks: Range<usize>, length: fn(&Part) -> f64) -> f64 {
        self.parts[tracks]
            .iter()
            .map(|part| length(part) + self.gap)
            .sum::<f64>()
            - self.gap
    }

    fn needed(
        &self,
        length: fn(&Part) -> f64,
        wanted: fn(&Wish) -> f64,
        preset: impl Fn(&Spec) -> Option<f64>,
    ) -> f64 {
        let mut total = self.total(0..self.parts.len(), length);
        for (&(start, end), wish) in &self.spans {
            if !(start..end).all(|track| {
                self.constraints
                    .get(track)
                    .is_some_and(|it| preset(it).is_some())
            }) {
                total += (wanted(wish) - self.total(start..end, length)).max(0.0);
            }
        }
        // A track that gets a share of the whole needs a whole that is large enough.
        let (mut promised, mut free) = (0.0, 0.0);
        for (part, percent) in self.parts.iter().zip(&self.percents) {
            match percent {
                Some(percent) if *percent > 0.0 => {
                    promised += percent;
                    total = total.max(length(part) * 100.0 / percent);
                }
                _ => free += length(part),
            }
        }
        if promised > 0.0 && promised < 99.99 {
            total = total.max(free * 100.0 / (100.0 - promised));
        }
        total.max(0.0)
    }

    fn fit(&mut self, room: f64) {
        let (count, mut owed) = (self.parts.len(), 0.0);
        let shared = room - self.gap * (count as f64 - 1.0);
        for (part, percent) in self.parts.iter_mut().zip(&self.percents) {
            if let Some(percent) = percent {
                owed += shared * percent / 100.0;
                let length = (owed + 0.5).floor();
                (*part, owed) = (
                    Part {
                        length,
                        least: length,
                        most: length,
                        grow: Grow::Never,
                    },
                    owed - length,
                );
            }
        }
        if self.percents.iter().flatten().sum::<f64>() > 99.99 {
            return;
        }
        let mut spare = room - self.total(0..count, |it| it.length);
        // A child that covers several tracks widens those that grow, or else the last.
        for (&(start, end), wish) in &self.spans {
            let before = self.total(start..end, |it| it.length);
            let lacking = (wish.preferred - before).min(spare).max(0.0);
            share(&mut self.parts[start..end], lacking, 0.0);
            let left = before + lacking - self.total(start..end, |it| it.length);
            let last = &mut self.parts[end - 1];
            last.length += left.min(last.most - last.length).max(0.0);
            spare -= self.total(start..end, |it| it.length) - before;
        }
        for (&(start, end), wish) in &self.spans {
            let each = wish.least / (end - start) as f64;
            let surplus = |part: &Part| (part.least - each).max(0.0);
            let covered: f64 = self.parts[start..end].iter().map(surplus).sum();
            let free = (start..end).filter(|&track| {
                self.constraints
                    .get(track)
                    .is_none_or(|it| it.least == [None; 2])
            });
            free.for_each(|track| {
                self.parts[track].least = self.parts[track].least.max((each - covered).round())
            });
        }
        share(&mut self.parts, spare, 0.0);
    }
}
