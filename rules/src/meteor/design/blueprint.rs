//! A definition with its defaults filled in, as the simulation wants it.

use std::ops::Deref;

use super::action::Action;
use super::emitter::Emitter;
use super::look::{Burst, Colour};
use super::movement::{Edge, Facing, Movement};
use super::names::{Button, Direction, Side};
use super::rule::{Event, Rule};
use super::thing::Definition;

/// Its own fields stand in front of those of its [`Definition`] that have the same names.
#[derive(Debug, Clone, PartialEq)]
pub struct Blueprint {
    /// Its name, then those of all that it extends.
    pub lineage: Vec<String>,
    pub definition: Definition,
    pub title: String,
    /// 0 if nothing destroys it.
    pub hits: u32,
    pub damage: u32,
    pub heading: Direction,
    pub facing: Facing,
    /// 0 if nothing in the level pulls it.
    pub weight: f32,
    /// At the left and right, and at the top and bottom.
    pub edges: [Edge; 2],
    pub colour: Colour,
    pub burst: Burst,
    /// The radius of what it leaves when it is destroyed, if that would hurt a ship.
    pub danger_radius: Option<f32>,
}

impl Deref for Blueprint {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.definition
    }
}

impl Blueprint {
    pub(super) fn new(lineage: Vec<String>, definition: Definition, wraps: bool) -> Self {
        use Side::*;
        let side = definition.side;
        let hovers = matches!(
            definition.movement,
            Movement::Chase { .. } | Movement::Flee { .. } | Movement::Keep { .. }
        );
        let edge = definition.edge.unwrap_or(match side {
            _ if wraps => Edge::Wrap,
            Player => Edge::Stop,
            Enemy if hovers => Edge::Stop,
            _ => Edge::Leave,
        });
        let degrees = match side {
            _ if definition.length.is_some() => 0.0,
            Weapon | Player | Ally => 90.0,
            _ => 270.0,
        };
        let is_shot = matches!(side, Weapon | Hazard) && definition.length.is_none();
        let is_scenery = matches!(side, Wall | Neutral);
        let colour = match side {
            Weapon | Player => Colour::Player,
            Ally => Colour::Rgb([0x70, 0xe0, 0xc0]),
            Hazard => Colour::Rgb([0xff, 0x40, 0x66]),
            Enemy => Colour::Rgb([0xff, 0x99, 0x55]),
            Prize => Colour::Rgb([0xff, 0xdc, 0x48]),
            Wall | Neutral => Colour::Rgb([0x8c, 0x9c, 0xc0]),
        };
        let burst = match side {
            Player | Ally => Burst::Explosion,
            Enemy | Wall | Neutral => Burst::Debris,
            Prize => Burst::Sparkle,
            Weapon | Hazard => Burst::Nothing,
        };
        Self {
            title: match definition.title.as_str() {
                "" => title_of(&lineage[0]),
                title => title.to_owned(),
            },
            hits: definition.hits.unwrap_or((!is_scenery).into()),
            damage: (definition.damage).unwrap_or((!is_scenery && side != Prize).into()),
            heading: definition.heading.unwrap_or(Direction::Degrees { degrees }),
            facing: (definition.facing).unwrap_or(
                if is_shot || definition.movement.cell().is_some() {
                    Facing::Travel
                } else {
                    Facing::Fixed
                },
            ),
            weight: definition.weight.unwrap_or((side != Wall).into()),
            edges: [edge, definition.top_and_bottom.unwrap_or(edge)],
            colour: (definition.colour.or(definition.sprite.tint)).unwrap_or(colour),
            burst: definition.burst.unwrap_or(burst),
            danger_radius: None,
            lineage,
            definition,
        }
    }

    pub fn name(&self) -> &str {
        &self.lineage[0]
    }

    pub fn is_a(&self, name: &str) -> bool {
        self.lineage.iter().any(|ancestor| ancestor == name)
    }

    pub fn wraps(&self) -> bool {
        self.edges == [Edge::Wrap; 2]
    }

    /// The heading, in radians, at which its parts and emitters are where the file puts them.
    pub fn usual_heading(&self) -> f32 {
        match self.heading {
            Direction::Degrees { degrees } => degrees.to_radians(),
            _ => 0.0,
        }
    }

    /// The button that fires one of its emitters; `None` if that fires by itself.
    pub fn button_of(&self, emitter: &Emitter) -> Option<Button> {
        let is_manual = self.side == Side::Player && !emitter.automatic;
        emitter.button.or(is_manual.then_some(Button::Fire))
    }

    /// Its rules that can act, each with its index.
    pub fn live_rules(&self) -> impl Iterator<Item = (usize, &Rule)> {
        let rules = self.rules.iter().enumerate();
        rules.filter(|(_, rule)| !rule.r#do.is_empty())
    }

    /// The index of the rule by which it jumps through hyperspace, and the button for that.
    pub fn jump(&self) -> Option<(usize, Button)> {
        self.live_rules().find_map(|(index, rule)| match rule.on {
            Event::Held { button } | Event::Pressed { button } => {
                rule.r#do.contains(&Action::Jump).then_some((index, button))
            }
            _ => None,
        })
    }
}

/// `heavy-saucer` as `Heavy saucer`.
pub fn title_of(name: &str) -> String {
    let mut letters = name
        .chars()
        .map(|it| if "-_".contains(it) { ' ' } else { it });
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
