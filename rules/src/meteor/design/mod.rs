//! What a game is made of: things, movement, emitters, rules and levels, as files describe them.
//!
//! Each part is declared once, with `group!` or `choice!`. That gives its type, its reader and its
//! [`Schema`], from which the workshop makes its forms and the manual its tables. `compile` joins a
//! level with the definitions that it uses into a [`Stage`], which is all that the simulation reads.

mod action;
mod blueprint;
mod compile;
mod condition;
mod emitter;
pub mod forms;
mod goal;
mod journey;
mod layout;
mod library;
mod look;
mod macros;
mod manifest;
mod meeting;
mod movement;
mod names;
mod read;
mod reader;
mod rule;
mod schema;
mod spawn;
mod stage;
mod thing;

pub use action::{Action, Stat, Whom};
pub use blueprint::{Blueprint, title_of};
pub use compile::{Checked, Compiler, MAX_BUDGET};
pub use condition::{Condition, Quantity, Value};
pub use emitter::Emitter;
pub use goal::{Goal, Medal};
pub use journey::{Difficulty, Sector, Upgrade};
pub use layout::{Counter, Design, Show, Timing, Wave};
pub use library::{Library, STANDARD, Text};
pub use look::{Animation, Burst, Cell, Colour, Sound, Sprite};
pub use manifest::Manifest;
pub use meeting::{Bounce, Meeting};
pub use movement::{Axis, Edge, Facing, Movement, Pull, Route, RouteEnd};
pub use names::{Button, CounterId, Direction, Filter, KindId, Point, Side, Sought, Span};
pub use read::{Group, Read};
pub use rule::{Event, Rule};
pub use schema::{FieldInfo, Schema, VariantInfo, entries};
pub use spawn::{Border, Formation, Pick, Place, Spawn};
pub use stage::Stage;
pub use thing::{Damage, Definition, Part, Repeat};
