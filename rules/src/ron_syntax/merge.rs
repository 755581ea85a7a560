//! Joins two sets of changes to one file, value by value.

use super::read::parse;
use super::tree::{Node, Shape};
use crate::text::clip;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Clash {
    /// Both changed the value at this path, and differently.
    At { path: String, theirs: String },
    /// The changes are not to values alone, or one side is not valid RON.
    Whole,
}

/// `theirs`, with the changes from `base` to `ours`. Where they clash, ours win if we `insist`.
pub fn merge(base: &str, ours: &str, theirs: &str, insist: bool) -> Result<String, Clash> {
    if theirs == base || theirs == ours {
        return Ok(ours.to_owned());
    }
    match by_values(base, ours, theirs, insist) {
        Err(Clash::Whole) if insist => Ok(ours.to_owned()),
        merged => merged,
    }
}

fn by_values(base: &str, ours: &str, theirs: &str, insist: bool) -> Result<String, Clash> {
    let tree = |text| parse(text).map_err(|_| Clash::Whole);
    let (before, after, their_file) = (tree(base)?, tree(ours)?, tree(theirs)?);
    let mut changes = Vec::new();
    compare(Some(&before), &after, String::new(), &mut changes);
    let apply = |text: &str| {
        changes
            .iter()
            .try_fold(text.to_owned(), |text, (path, value)| {
                parse(&text).ok()?.with(path, value)
            })
    };
    // A new comment, for one, is no change to a value, and must not be lost.
    let bare = |text: &str| text.replace([' ', '\t', '\n', ','], "").chars().count();
    if changes.len() > MAX_CHANGES || apply(base).is_none_or(|text| bare(&text) != bare(ours)) {
        return Err(Clash::Whole);
    }
    for (path, value) in changes.iter().filter(|_| !insist) {
        // A list's items are known only by their places, which another item would shift.
        let mut lists = path.match_indices('.').map(|(end, _)| &path[..end]);
        let length = |file: &Node, list| file.find(list).map(|it| (it.shape, it.items.len()));
        if lists.any(|list| {
            let was = length(&before, list);
            matches!(was, Some((Shape::List, _))) && was != length(&their_file, list)
        }) {
            return Err(Clash::Whole);
        }
        let [was, is] = [&before, &their_file].map(|file| file.find(path).map(Node::text));
        if is != was && is != Some(value) {
            let (path, theirs) = (path.clone(), clip(is.unwrap_or("nothing")));
            return Err(Clash::At { path, theirs });
        }
    }
    apply(theirs).ok_or(Clash::Whole)
}

/// Each change costs a reading of the file.
const MAX_CHANGES: usize = 200;

/// Lists the smallest values that differ, each with its path.
fn compare<'a>(old: Option<&Node>, new: &Node<'a>, path: String, all: &mut Vec<(String, &'a str)>) {
    if old.is_some_and(|old| old.text() == new.text()) {
        return;
    }
    let keeps_items = |old: &Node| match new.shape {
        _ if (old.shape, old.type_name) != (new.shape, new.type_name) => false,
        Shape::List => old.items.len() == new.items.len(),
        _ if !new.has_fields() && new.shape != Shape::Map => false,
        _ => old.items.iter().all(|item| new.get(item.name()).is_some()),
    };
    if !old.map_or(new.has_fields() && new.type_name.is_empty(), keeps_items)
        || new.items.is_empty()
    {
        return all.push((path, new.text()));
    }
    for (index, item) in new.items.iter().enumerate() {
        let step = item
            .key
            .as_ref()
            .map_or(index.to_string(), |_| item.name().to_owned());
        let old = old.and_then(|old| old.get(&step)).map(|item| &item.value);
        let path = if path.is_empty() {
            step
        } else {
            format!("{path}.{step}")
        };
        compare(old, &item.value, path, all);
    }
}
