//! Places and sizes.

use std::collections::HashMap;

use crate::tree::skin::Skin;
use crate::tree::spec::{Spec, USE_PREFERRED};

/// A width and a height, or an x and a y, in whole pixels.
pub type Pair = [i64; 2];
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bounds {
    pub origin: Pair,
    pub size: Pair,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Placed {
    pub bounds: Bounds,
    /// False for what takes no place, is invisible, or lies on another tab.
    pub is_shown: bool,
    /// The nearest node above that cuts it off at its own edge.
    pub clip: Option<usize>,
}

/// A tree in a window of one size.
#[derive(Debug, Clone, Default)]
pub struct Arrangement {
    /// In the tree's order.
    pub nodes: Vec<Placed>,
    /// Each GridPane's columns and rows, from its own corner.
    pub tracks: HashMap<usize, [Vec<Span>; 2]>,
}

/// A stretch in one direction.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Span {
    pub start: f64,
    pub length: f64,
}

/// What a node asks for in one direction.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Wish {
    pub least: f64,
    pub preferred: f64,
    pub most: f64,
}

impl Wish {
    pub fn open(least: f64, preferred: f64) -> Self {
        let most = f64::INFINITY;
        Self {
            least,
            preferred,
            most,
        }
    }

    pub fn up_to(least: f64, preferred: f64) -> Self {
        let most = preferred;
        Self {
            least,
            preferred,
            most,
        }
    }

    /// The least wins over the most.
    pub fn bounded(self, length: f64) -> f64 {
        length.min(self.most).max(self.least)
    }

    pub fn plus(self, extra: f64) -> Self {
        Self {
            least: self.least + extra,
            preferred: self.preferred + extra,
            most: self.most + extra,
        }
    }
}

impl Spec {
    /// What JavaFX works out, with the sizes that are asked for in its place.
    pub(super) fn over(&self, computed: Wish, axis: usize) -> Wish {
        let preferred = self.preferred[axis].map_or(computed.preferred, |it| it.max(0.0));
        let chosen = |asked: Option<f64>, usual| {
            asked.map_or(usual, |it| if it == USE_PREFERRED { preferred } else { it })
        };
        let least = if self.skin == Skin::Picture {
            preferred
        } else {
            computed.least
        };
        let follows = computed.most == computed.preferred && self.skin != Skin::Wheel;
        Wish {
            least: chosen(self.least[axis], least),
            most: chosen(
                self.most[axis],
                if follows { preferred } else { computed.most },
            ),
            preferred,
        }
    }
}
