//! What reading needs to know, and what it finds out: names in use, mistakes and warnings.

use std::collections::BTreeSet;
use std::path::Path;

use crate::meteor::error::{LevelError, Problems};
use crate::meteor::level::Level;
use crate::meteor::media::Media;
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::ron_syntax::{Node, nearest};
use crate::text::clip;

#[derive(Default)]
pub struct Reader<'a> {
    /// The level whose dials a number may name.
    pub(super) level: Option<&'a Level>,
    /// `None` takes any picture or sound on trust, as for a replay, which holds none.
    pub(super) media: Option<&'a Media>,
    pub(super) things: BTreeSet<&'a str>,
    pub(super) counters: Vec<String>,
    pub(super) file: Option<&'a Path>,
    /// One of our own files, which gets no warnings.
    pub(super) is_standard: bool,
    /// What is being read can never happen, so it is checked but brings no thing into the level.
    pub(super) is_idle: bool,

    /// The things that the level can come to hold, in order of their ids.
    pub(super) kinds: Vec<String>,
    /// What filters name, in order of their ids, after the sides.
    pub(super) filters: Vec<String>,
    /// Filters that are looked for on the field, to steer by or to aim at.
    pub(super) sought: BTreeSet<u16>,
    /// Filters that must match a thing of the level, each with what to report if it does not.
    pub(super) wanted: Vec<(u16, Problem<LevelError>)>,
    pub(super) sounds: BTreeSet<String>,
    pub(super) dials_read: BTreeSet<&'static str>,
    /// The designer's rules can win the level.
    pub(super) can_win: bool,
    pub(super) problems: Problems,
    pub(super) warnings: Problems,
}

impl Reader<'_> {
    pub(super) fn placed(&self, problem: Problem<LevelError>) -> Problem<LevelError> {
        match self.file {
            Some(file) => problem.in_file(file),
            None => problem,
        }
    }

    /// Placing a problem takes a pass over its file, so it is made only if it will be kept.
    pub(super) fn report(&mut self, make: impl FnOnce() -> Problem<LevelError>) {
        if self.problems.len() < MAX_PROBLEMS {
            let problem = self.placed(make());
            if !self.problems.contains(&problem) {
                self.problems.push(problem);
            }
        }
    }

    pub(super) fn refuse(&mut self, node: &Node, cause: impl Into<String>) {
        self.report(|| node.problem(LevelError::Design(cause.into())));
    }

    pub(super) fn warn(&mut self, node: &Node, cause: impl Into<String>) {
        if !self.is_standard && self.warnings.len() < MAX_PROBLEMS {
            let warning = self.placed(node.problem(LevelError::Design(cause.into())));
            self.warnings.push(warning.into_warning());
        }
    }

    /// Warns of each of these `fields` that `group` gives, if it `is_unused`.
    pub(super) fn warn_unused(
        &mut self,
        is_unused: bool,
        group: &Node,
        fields: &[&str],
        why: &str,
    ) {
        let given = fields.iter().filter_map(|field| group.get(field));
        for item in given.filter(|_| is_unused) {
            self.warn(
                item.head(),
                format!("`{}` has no effect {why}", item.name()),
            );
        }
    }

    /// `node` is a name in quotes, and no `what` has it.
    pub(super) fn unknown(&mut self, node: &Node, what: &'static str, found: &str, known: &[&str]) {
        self.report(|| {
            let nearest = nearest(found, known.iter().copied()).map(str::to_owned);
            let suggestion = nearest.as_ref().map(|name| format!("{name:?}"));
            let found = clip(found);
            let cause = LevelError::UnknownName {
                what,
                found,
                nearest,
            };
            node.problem(cause).suggesting(suggestion)
        });
    }
}

/// The index of `name` in `names`, to which it is added if it is new.
pub(super) fn intern(names: &mut Vec<String>, name: &str) -> u16 {
    let index = names.iter().position(|known| known == name);
    index.unwrap_or_else(|| {
        names.push(name.to_owned());
        names.len() - 1
    }) as u16
}
