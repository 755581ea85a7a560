//! The chosen level's placements and waves, each as it is written and as it is understood.

use std::sync::Arc;

use bevy::math::Vec2;
use rules::meteor::Source;
use rules::meteor::design::forms::{Fields, added, quoted};
use rules::meteor::design::{Blueprint, Direction, Group, Pick, Place, Spawn, Stage, Timing, Wave};
use rules::ron_syntax::{self, Node};

use crate::scenes::meteor::workshop::action::{Action, Selection};
use crate::scenes::meteor::workshop::state::Workshop;

/// A thing's name, on its way from the palette.
pub struct Dragged(pub String);

pub struct Plan<'a> {
    pub file: &'a Source,
    pub tree: Node<'a>,
    /// `None` while the level has a mistake.
    pub stage: Option<Arc<Stage>>,
}

pub struct Placed<'p, 'a> {
    pub selection: Selection,
    pub fields: Fields<'p, 'a>,
    pub spawn: &'p Spawn,
    pub timing: Option<&'p Timing>,
    /// The first of what it may put there.
    pub thing: Option<&'p Blueprint>,
}

pub fn point(place: Vec2) -> String {
    // Adding zero turns -0 into 0.
    format!("({}, {})", place.x.round() + 0.0, place.y.round() + 0.0)
}

impl<'a> Plan<'a> {
    /// `None` if the level's file cannot be read at all.
    pub fn of(workshop: &'a Workshop) -> Option<Self> {
        let (file, campaign) = (workshop.level_file()?, workshop.review.campaign.as_ref());
        Some(Self {
            file,
            tree: ron_syntax::parse(&file.text).ok()?,
            stage: campaign
                .filter(|_| !workshop.is_stale)
                .map(|it| it.stage(workshop.level)),
        })
    }

    pub fn written(&self, list: &str) -> Vec<&Node<'a>> {
        self.tree.find(list).map(Node::listed).unwrap_or_default()
    }

    /// A level's own come last in its stage, after those of the definitions that it uses.
    pub fn placed(&self) -> Vec<Placed<'_, 'a>> {
        let Some(stage) = &self.stage else {
            return Vec::new();
        };
        let places = Vec::from_iter(stage.design.place.iter().map(|spawn| (spawn, None)));
        let waves = stage
            .design
            .waves
            .iter()
            .map(|it| (&it.spawn, Some(&it.timing)));
        let (mut all, known) = (Vec::new(), Wave::fields());
        for (is_wave, understood) in [(false, places), (true, waves.collect())] {
            let written = self.written(Selection { is_wave, index: 0 }.list());
            let own = &understood[understood.len().saturating_sub(written.len())..];
            for (index, (node, &(spawn, timing))) in written.into_iter().zip(own).enumerate() {
                let kind = match &spawn.thing {
                    Pick::One(kind) => Some(*kind).filter(|_| spawn.count_after(1) > 0),
                    Pick::Weighted(choices) => choices.first().map(|&(kind, _)| kind),
                };
                all.push(Placed {
                    selection: Selection { is_wave, index },
                    fields: Fields::of_group(node, &known),
                    thing: kind.map(|kind| &**stage.thing(kind)),
                    spawn,
                    timing,
                });
            }
        }
        all
    }

    pub fn write(&self, text: String) -> Action {
        Action::Write(self.file.name.clone(), text)
    }

    /// Places a thing from the start or, at a later `tick`, as a wave; and selects it.
    pub fn add(&self, thing: &str, at: Vec2, tick: u64, actions: &mut Vec<Action>) {
        let time = if tick > 0 {
            format!(", time: {tick}")
        } else {
            String::new()
        };
        let entry = format!("(thing: {}, at: {}{time})", quoted(thing), point(at));
        let mut selection = Selection {
            is_wave: tick > 0,
            index: 0,
        };
        selection.index = self.written(selection.list()).len();
        if let Some(text) = added(&self.file.text, selection.list(), "[]", &entry) {
            actions.extend([self.write(text), Action::Select(Some(selection))]);
        }
    }
}

impl Placed<'_, '_> {
    pub fn position(&self) -> Vec2 {
        let at = if let Place::At { point } = self.spawn.at {
            point.0
        } else {
            [0.0; 2]
        };
        Vec2::from(at) + Vec2::from(self.spawn.offset.0)
    }

    /// In radians.
    pub fn heading(&self) -> f32 {
        match (self.spawn.heading, self.thing) {
            (Some(Direction::Degrees { degrees }), _) => degrees.to_radians(),
            (_, thing) => thing.map_or(0.0, Blueprint::usual_heading),
        }
    }

    pub fn title(&self) -> String {
        let title = self
            .thing
            .map_or("Nothing".into(), |it| rules::text::clip(&it.title));
        match self.spawn.count_after(0) {
            1 => title,
            count => format!("{count} × {title}"),
        }
    }
}
