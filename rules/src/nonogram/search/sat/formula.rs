//! Literals, and the short clauses that state a problem.

use std::ops::Not;

/// A variable or its negation. Variable 0 is always true.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(u32);

impl Literal {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn is_constant(self) -> bool {
        self.variable() == 0
    }

    pub(super) fn new(variable: usize, value: bool) -> Self {
        Self(variable as u32 * 2 + u32::from(!value))
    }

    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }

    pub(super) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// Its place in a table that has both literals of each variable.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Default)]
pub struct Formula {
    last_variable: usize,
    clauses: Vec<[Literal; 3]>,
}

impl Formula {
    pub fn new_variable(&mut self) -> Literal {
        self.last_variable += 1;
        Literal::new(self.last_variable, true)
    }

    /// Requires one of the literals to be true. A shorter clause is padded with `FALSE`.
    pub fn add(&mut self, mut clause: [Literal; 3]) {
        clause.sort_unstable();
        let [a, b, c] = clause;
        let always_true = a == Literal::TRUE || a == !b || b == !c;
        if !always_true && self.clauses.last() != Some(&clause) {
            self.clauses.push(clause);
        }
    }

    pub fn variables(&self) -> usize {
        self.last_variable + 1
    }

    pub fn clauses(&self) -> usize {
        self.clauses.len()
    }
}

/// For each literal, the other two of every clause that holds it. Clauses this short are quicker
/// to look at outright than to watch.
pub(super) struct Occurrences {
    /// Where each literal's entries begin in `others`.
    offsets: Vec<u32>,
    others: Vec<[Literal; 2]>,
}

impl Occurrences {
    pub fn of(formula: &Formula) -> Self {
        let entries = || {
            let rotations = |&[a, b, c]: &[Literal; 3]| [(a, [b, c]), (b, [a, c]), (c, [a, b])];
            // `FALSE` is only ever looked up at the start, to find the clauses of one literal.
            (formula.clauses.iter().flat_map(rotations))
                .filter(|(literal, others)| !literal.is_constant() || others[0].is_constant())
        };
        let mut offsets = vec![0; 2 * formula.variables() + 1];
        for (literal, _) in entries() {
            offsets[literal.index()] += 1;
        }
        let mut total = 0;
        for offset in &mut offsets {
            total += *offset;
            *offset = total;
        }
        let mut others = vec![[Literal::FALSE; 2]; total as usize];
        for (literal, pair) in entries() {
            offsets[literal.index()] -= 1;
            others[offsets[literal.index()] as usize] = pair;
        }
        Self { offsets, others }
    }

    pub fn with(&self, literal: Literal) -> &[[Literal; 2]] {
        let index = literal.index();
        &self.others[self.offsets[index] as usize..self.offsets[index + 1] as usize]
    }
}
