//! Turning a conflict into a clause that prevents it.

use super::formula::Literal;
use super::learnt::Learnt;
use super::order::Order;
use super::trail::{Reason, Trail};

/// How far back to look for proof that a literal adds nothing to a clause.
const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// In the clause, or implied by literals that are.
    Implied,
    NotImplied,
}

pub struct Analysis {
    /// The literal that the clause forces, then the others from the latest level to the earliest.
    pub clause: Vec<Literal>,
    /// By variable.
    marks: Vec<Mark>,
    marked: Vec<Literal>,
    /// By level: whether the clause has a literal of it.
    has_level: Vec<bool>,
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        Self {
            clause: Vec::new(),
            marks: vec![Mark::None; variables],
            marked: Vec::new(),
            has_level: Vec::new(),
        }
    }

    /// Replaces the false literals of `conflict` by their reasons, latest first, until only one of
    /// the current level is left.
    pub fn learn(
        &mut self,
        conflict: &[Literal],
        trail: &Trail,
        learnt: &mut Learnt,
        order: &mut Order,
    ) {
        self.clause.clear();
        let mut unresolved = self.absorb(conflict, trail, order);
        for &literal in trail.literals.iter().rev() {
            if self.marks[literal.variable()] == Mark::None {
                continue;
            }
            unresolved -= 1;
            if unresolved == 0 {
                self.minimise(trail, learnt);
                self.clause.push(!literal);
                break;
            }
            if let Reason::Learnt(id) = trail.reason(literal) {
                learnt.mark_used(*id);
            }
            unresolved += self.absorb(causes(literal, trail, learnt), trail, order);
        }
        self.clause
            .sort_by_key(|&literal| std::cmp::Reverse(trail.level_of(literal)));
        for literal in self.marked.drain(..) {
            self.marks[literal.variable()] = Mark::None;
        }
    }

    /// How many levels the clause spans.
    pub fn glue(&self, trail: &Trail) -> u32 {
        let levels = self
            .clause
            .chunk_by(|&a, &b| trail.level_of(a) == trail.level_of(b));
        levels.count() as u32
    }

    /// Puts new literals of earlier levels in the clause, and counts those of the current level.
    fn absorb(&mut self, literals: &[Literal], trail: &Trail, order: &mut Order) -> usize {
        let mut current = 0;
        for &literal in literals {
            let level = trail.level_of(literal);
            if level > 0 && self.marks[literal.variable()] == Mark::None {
                self.mark(literal, Mark::Implied);
                order.bump(literal.variable());
                if level == trail.level() {
                    current += 1;
                } else {
                    self.clause.push(literal);
                }
            }
        }
        current
    }

    /// Drops the literals that the others imply.
    fn minimise(&mut self, trail: &Trail, learnt: &Learnt) {
        self.has_level.clear();
        self.has_level.resize(trail.level() + 1, false);
        let mut clause = std::mem::take(&mut self.clause);
        for &literal in &clause {
            self.has_level[trail.level_of(literal)] = true;
        }
        clause.retain(|&literal| !self.causes_are_implied(literal, 0, trail, learnt));
        self.clause = clause;
    }

    fn causes_are_implied(
        &mut self,
        literal: Literal,
        depth: usize,
        trail: &Trail,
        learnt: &Learnt,
    ) -> bool {
        if *trail.reason(literal) == Reason::Decision || depth > MAX_DEPTH {
            return false;
        }
        causes(literal, trail, learnt).iter().all(|&cause| {
            let level = trail.level_of(cause);
            match self.marks[cause.variable()] {
                Mark::Implied => true,
                Mark::NotImplied => false,
                Mark::None if level == 0 => true,
                Mark::None if !self.has_level[level] => false,
                Mark::None => {
                    let implied = self.causes_are_implied(cause, depth + 1, trail, learnt);
                    self.mark(
                        cause,
                        if implied {
                            Mark::Implied
                        } else {
                            Mark::NotImplied
                        },
                    );
                    implied
                }
            }
        })
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal);
    }
}

/// The false literals that forced the variable of `literal`.
fn causes<'a>(literal: Literal, trail: &'a Trail, learnt: &'a Learnt) -> &'a [Literal] {
    match trail.reason(literal) {
        Reason::Decision => &[],
        Reason::Short(others) => others,
        Reason::Learnt(id) => &learnt.literals(*id)[1..],
    }
}
