//! A conflict-driven clause-learning solver, made for problems stated in very short clauses.
//!
//! It decides a variable, sets all that the clauses then force, and on a conflict learns a clause
//! that rules out the cause. It knows nothing of nonograms. Its caller runs it in short bursts, and
//! between them may say which variables and values to try first.

mod analysis;
mod formula;
mod learnt;
mod order;
mod trail;

use crate::progress::{Progress, Stopped};
use analysis::Analysis;
use formula::Occurrences;
pub use formula::{Formula, Literal};
use learnt::Learnt;
use order::Order;
use trail::{FALSE, OPEN, Reason, TRUE, Trail};

const STEPS_BETWEEN_CHECKS: u32 = 64;
/// How many learnt clauses are kept at first, and how many more after each halving.
const FIRST_CAPACITY: usize = 4000;
const CAPACITY_STEP: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// Every variable has a value.
    Satisfied,
    Impossible,
    /// The burst ended, and all decisions were taken back.
    Undecided,
}

pub struct Solver {
    problem: Occurrences,
    learnt: Learnt,
    capacity: usize,
    trail: Trail,
    /// How much of the trail the problem's clauses have seen, and how much the learnt ones have.
    seen_by_problem: usize,
    seen_by_learnt: usize,
    order: Order,
    /// By variable: the value to try first.
    preferred: Vec<bool>,
    analysis: Analysis,
    /// The clause that was last found false.
    conflict: Vec<Literal>,
    impossible: bool,
}

impl Solver {
    pub fn new(formula: Formula) -> Self {
        let variables = formula.variables();
        Self {
            problem: Occurrences::of(&formula),
            learnt: Learnt::new(variables),
            capacity: FIRST_CAPACITY,
            trail: Trail::new(variables),
            seen_by_problem: 0,
            seen_by_learnt: 0,
            order: Order::new(variables),
            preferred: vec![false; variables],
            analysis: Analysis::new(variables),
            conflict: Vec::new(),
            impossible: false,
        }
    }

    pub fn value(&self, literal: Literal) -> Option<bool> {
        let value = self.trail.value(literal);
        (value != OPEN).then_some(value == TRUE)
    }

    /// Asks that `literal` be given this value first.
    pub fn prefer(&mut self, literal: Literal, value: bool) {
        self.preferred[literal.variable()] = literal.is_positive() == value;
    }

    /// The value that `literal` would be given first: its last, unless another was asked for.
    pub fn prefers(&self, literal: Literal) -> bool {
        self.preferred[literal.variable()] == literal.is_positive()
    }

    /// Has `literal` decided as early as if it had just taken part in this many more conflicts.
    pub fn promote(&mut self, literal: Literal, conflicts: f32) {
        self.order.raise(literal.variable(), conflicts);
    }

    /// Sets how much each conflict that involves `literal` counts towards deciding it early.
    pub fn set_weight(&mut self, literal: Literal, weight: f32) {
        self.order.set_weight(literal.variable(), weight);
    }

    /// Searches until it has an answer or has met this many conflicts.
    pub fn search(&mut self, mut conflicts: u32, progress: &Progress) -> Result<Outcome, Stopped> {
        let mut steps = 0_u32;
        while !self.impossible {
            if steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                progress.check()?;
            }
            steps = steps.wrapping_add(1);
            if !self.propagate() {
                self.learn_from_conflict();
                conflicts = conflicts.saturating_sub(1);
            } else if conflicts > 0 {
                match self.next_decision() {
                    Some(literal) => self.trail.decide(literal),
                    None => return Ok(Outcome::Satisfied),
                }
            } else {
                self.undo_to(0);
                if self.learnt.exceeds(self.capacity) {
                    self.learnt.halve(&self.trail);
                    self.capacity += CAPACITY_STEP;
                }
                return Ok(Outcome::Undecided);
            }
        }
        Ok(Outcome::Impossible)
    }

    /// Rules out the solution just found, and no other: its decisions force all the rest of it.
    pub fn exclude_solution(&mut self) {
        let decisions = self.trail.decisions.iter().rev();
        let clause: Vec<_> = decisions.map(|&at| !self.trail.literals[at]).collect();
        self.assert(&clause, 0);
    }

    /// Sets every literal that is forced. False on a conflict.
    fn propagate(&mut self) -> bool {
        loop {
            // The problem's clauses go first, being cheaper and giving shorter reasons.
            while let Some(&literal) = self.trail.literals.get(self.seen_by_problem) {
                self.seen_by_problem += 1;
                for &[a, b] in self.problem.with(!literal) {
                    match self.trail.value(a) + self.trail.value(b) {
                        OPEN.. => {}
                        FALSE => {
                            let (forced, other) = if self.trail.value(a) == OPEN {
                                (a, b)
                            } else {
                                (b, a)
                            };
                            self.trail.push(forced, Reason::Short([!literal, other]));
                        }
                        _ => {
                            self.conflict.splice(.., [!literal, a, b]);
                            return false;
                        }
                    }
                }
            }
            let Some(&literal) = self.trail.literals.get(self.seen_by_learnt) else {
                return true;
            };
            self.seen_by_learnt += 1;
            if let Err(clause) = self.learnt.propagate(!literal, &mut self.trail) {
                self.learnt.mark_used(clause);
                self.learnt.literals(clause).clone_into(&mut self.conflict);
                return false;
            }
        }
    }

    fn learn_from_conflict(&mut self) {
        if self.trail.level() == 0 {
            self.impossible = true;
            return;
        }
        (self.analysis).learn(
            &self.conflict,
            &self.trail,
            &mut self.learnt,
            &mut self.order,
        );
        self.order.decay();
        let glue = self.analysis.glue(&self.trail);
        let clause = std::mem::take(&mut self.analysis.clause);
        self.assert(&clause, glue);
        self.analysis.clause = clause;
    }

    /// Adds a clause whose literals are all false, from the latest level to the earliest, and goes
    /// back to where it forces the first.
    fn assert(&mut self, clause: &[Literal], glue: u32) {
        match *clause {
            [] => self.impossible = true,
            [only] => {
                self.undo_to(0);
                self.trail.push(only, Reason::Decision);
            }
            [first, second, ..] => {
                self.undo_to(self.trail.level_of(second));
                let id = self.learnt.add(clause, glue);
                self.trail.push(first, Reason::Learnt(id));
            }
        }
    }

    fn next_decision(&mut self) -> Option<Literal> {
        loop {
            let variable = self.order.pop()?;
            let literal = Literal::new(variable, self.preferred[variable]);
            if self.trail.value(literal) == OPEN {
                return Some(literal);
            }
        }
    }

    fn undo_to(&mut self, level: usize) {
        self.trail.undo_to(level, |literal| {
            // Keeping values lets the search return at once to the parts that it had solved.
            self.preferred[literal.variable()] = literal.is_positive();
            self.order.insert(literal.variable());
        });
        self.seen_by_problem = self.seen_by_problem.min(self.trail.literals.len());
        self.seen_by_learnt = self.seen_by_learnt.min(self.trail.literals.len());
    }
}
