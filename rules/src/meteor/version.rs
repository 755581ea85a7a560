//! The `version` that starts each of Meteor Blaster's RON files.

use super::error::LevelError;
use super::value::{Kind, Value};
use crate::problem::Problem;
use crate::ron_syntax::{self, Item, Node, Shape, Slip};
use crate::text;

/// The newest version of levels, definitions and `pack.ron`. A level of version 1 has only dials.
pub(super) const VERSION: u32 = 2;

/// A newer file may have any fields, so its version counts before its other mistakes do.
pub(super) fn read(file: &Node, known: u32) -> Result<u32, Problem<LevelError>> {
    if file.shape == Shape::Map {
        return Err(file.problem(Slip::NotRoundBrackets.into()));
    } else if !file.has_fields() {
        return Err(file.problem(Slip::NoOuterBrackets.into()));
    }
    let Some(version) = file.find("version") else {
        let is_misspelt = |item: &&Item| ron_syntax::similarity(item.name(), "version") > 0.9;
        return Err(match file.items.iter().find(is_misspelt) {
            Some(item) => {
                let (found, nearest) = (text::clip(item.name()), "version".to_owned());
                let problem = item
                    .head()
                    .problem(Slip::UnknownField { found, nearest }.into());
                problem.suggesting(Some("version".into()))
            }
            None => file.problem(LevelError::Missing {
                path: "version".into(),
                example: format!("version: {known}"),
            }),
        });
    };
    match Kind::Whole(1, u32::MAX).read("version", version)? {
        Value::Whole(found) if found <= known => Ok(found),
        Value::Whole(found) => Err(version.problem(LevelError::Newer { found, known })),
        _ => Ok(known),
    }
}
