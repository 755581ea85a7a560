//! The clauses learnt from conflicts. Each is watched through its first two literals: while
//! neither is false, it can force nothing.

use std::ops::Range;

use super::formula::Literal;
use super::trail::{ClauseId, FALSE, Reason, TRUE, Trail};

/// The worse half of the clauses goes once they hold this many literals, however few they are.
const MAX_LITERALS: usize = 16_000_000;
/// Clauses with no more glue than this are kept first, whether used of late or not.
const CORE_GLUE: u32 = 2;

pub struct Learnt {
    clauses: Vec<Clause>,
    /// Every clause's literals, end to end.
    literals: Vec<Literal>,
    /// By literal.
    watches: Vec<Vec<Watch>>,
}

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    length: u32,
    /// How many decision levels it spanned when learnt; the fewer, the more useful it tends to be.
    /// A clause with none is part of the problem, and is never forgotten.
    glue: u32,
    /// Whether it has explained a conflict since clauses were last forgotten.
    used: bool,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: ClauseId,
    /// Another of its literals. If that is true, the clause need not be fetched.
    blocker: Literal,
}

impl Clause {
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

impl Learnt {
    pub fn new(variables: usize) -> Self {
        Self {
            clauses: Vec::new(),
            literals: Vec::new(),
            watches: vec![Vec::new(); 2 * variables],
        }
    }

    pub fn exceeds(&self, clauses: usize) -> bool {
        self.clauses.len() > clauses || self.literals.len() > MAX_LITERALS
    }

    /// The first literal is the one that the clause forced, if it forced any.
    pub fn literals(&self, id: ClauseId) -> &[Literal] {
        &self.literals[self.clauses[id.0 as usize].range()]
    }

    pub fn mark_used(&mut self, id: ClauseId) {
        self.clauses[id.0 as usize].used = true;
    }

    /// Takes two literals or more.
    pub fn add(&mut self, literals: &[Literal], glue: u32) -> ClauseId {
        let clause = ClauseId(self.clauses.len() as u32);
        self.clauses.push(Clause {
            start: self.literals.len() as u32,
            length: literals.len() as u32,
            glue,
            used: false,
        });
        self.literals.extend(literals);
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watches[watched.index()].push(Watch { clause, blocker });
        }
        clause
    }

    /// Visits the clauses that watch a literal which has become false. Fails with one that is
    /// false throughout.
    pub fn propagate(&mut self, falsified: Literal, trail: &mut Trail) -> Result<(), ClauseId> {
        if self.watches[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let mut outcome = Ok(());
        watches.retain_mut(|watch| {
            if trail.value(watch.blocker) == TRUE || outcome.is_err() {
                return true;
            }
            let literals = &mut self.literals[self.clauses[watch.clause.0 as usize].range()];
            let other = literals[usize::from(literals[0] == falsified)];
            watch.blocker = other;
            if trail.value(other) == TRUE {
                return true;
            }
            (literals[0], literals[1]) = (other, falsified);
            if let Some(spare) = literals[2..]
                .iter_mut()
                .find(|spare| trail.value(**spare) != FALSE)
            {
                let watched = std::mem::replace(spare, falsified);
                literals[1] = watched;
                self.watches[watched.index()].push(*watch);
                return false;
            }
            if trail.value(other) == FALSE {
                outcome = Err(watch.clause);
            } else {
                trail.push(other, Reason::Learnt(watch.clause));
            }
            true
        });
        self.watches[falsified.index()] = watches;
        outcome
    }

    /// Forgets the less useful half. Ids change, so no decision may stand.
    pub fn halve(&mut self, trail: &Trail) {
        let mut clauses = std::mem::take(&mut self.clauses);
        let literals = std::mem::take(&mut self.literals);
        self.watches.iter_mut().for_each(Vec::clear);
        clauses.sort_by_key(|clause| {
            (
                clause.glue > CORE_GLUE && !clause.used,
                clause.glue,
                clause.length,
            )
        });
        let essential = clauses.partition_point(|clause| clause.glue == 0);
        clauses.truncate(essential.max(clauses.len() / 2));

        let mut open = Vec::new();
        for clause in clauses {
            let literals = &literals[clause.range()];
            if literals.iter().all(|&literal| trail.value(literal) != TRUE) {
                open.clear();
                open.extend(
                    literals
                        .iter()
                        .filter(|&&literal| trail.value(literal) != FALSE),
                );
                self.add(&open, clause.glue);
            }
        }
    }
}
