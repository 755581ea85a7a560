//! What opens here, and that JavaFX would refuse or misread.

use std::collections::{HashMap, HashSet};

use super::document::{Document, classes_in};
use super::vocabulary::package_of;
use super::xml::locate;
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::text::clip;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error("the fx:id \"{0}\" is repeated: a controller gets only the last such node")]
    RepeatedId(String),
    #[error("missing import of {0}: add <?import {1}.{0}?>")]
    MissingImport(String, &'static str),
}

pub fn warnings(document: &Document) -> Vec<Problem<Warning>> {
    let mut starts = HashMap::new();
    let source =
        document.source_noting(|element, bytes| _ = starts.insert(element.key, bytes.start));
    let (mut ids, mut classes, mut found) = (HashSet::new(), HashSet::new(), Vec::new());
    for element in document.root.walk() {
        let repeated = element.attribute("fx:id").filter(|&id| !ids.insert(id));
        let missing =
            classes_in(element).filter(|&class| classes.insert(class) && !document.finds(class));
        let missing = missing.map(|class| {
            Warning::MissingImport(clip(class), package_of(class).unwrap_or("its.package"))
        });
        let here = missing.chain(repeated.map(|id| Warning::RepeatedId(clip(id))));
        found.extend(here.map(|warning| (starts[&element.key], warning)));
        if found.len() >= MAX_PROBLEMS {
            break;
        }
    }
    locate(&source, found)
        .into_iter()
        .map(Problem::into_warning)
        .collect()
}
