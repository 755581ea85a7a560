//! The literals taken to be true so far, in order, and why.

use super::formula::Literal;

/// Chosen so that two values have a negative sum just when one is false and neither is true.
pub const TRUE: i8 = 1;
pub const OPEN: i8 = 0;
pub const FALSE: i8 = -1;

/// The clause that left a literal no choice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Decision,
    /// Its other literals.
    Short([Literal; 2]),
    Learnt(ClauseId),
}

/// A learnt clause's place in their list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ClauseId(pub u32);

pub struct Trail {
    pub literals: Vec<Literal>,
    /// Where each decision is in `literals`.
    pub decisions: Vec<usize>,
    /// By literal.
    values: Vec<i8>,
    /// By variable: how many decisions stood when it was set, and why it was.
    causes: Vec<(u32, Reason)>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        let mut trail = Self {
            literals: Vec::with_capacity(variables),
            decisions: Vec::new(),
            values: vec![OPEN; 2 * variables],
            causes: vec![(0, Reason::Decision); variables],
        };
        trail.push(Literal::TRUE, Reason::Decision);
        trail
    }

    pub fn value(&self, literal: Literal) -> i8 {
        self.values[literal.index()]
    }

    pub fn level(&self) -> usize {
        self.decisions.len()
    }

    pub fn level_of(&self, literal: Literal) -> usize {
        self.causes[literal.variable()].0 as usize
    }

    pub fn reason(&self, literal: Literal) -> &Reason {
        &self.causes[literal.variable()].1
    }

    pub fn push(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.index()] = TRUE;
        self.values[(!literal).index()] = FALSE;
        self.causes[literal.variable()] = (self.level() as u32, reason);
        self.literals.push(literal);
    }

    pub fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.literals.len());
        self.push(literal, Reason::Decision);
    }

    /// Keeps the first `level` decisions and what follows from them.
    pub fn undo_to(&mut self, level: usize, mut undone: impl FnMut(Literal)) {
        let Some(&kept) = self.decisions.get(level) else {
            return;
        };
        self.decisions.truncate(level);
        for literal in self.literals.drain(kept..) {
            self.values[literal.index()] = OPEN;
            self.values[(!literal).index()] = OPEN;
            undone(literal);
        }
    }
}
