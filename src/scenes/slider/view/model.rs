//! What the panels read.

use crate::scenes::slider::state::pictures::Pictures;
use crate::scenes::slider::state::session::Session;
use crate::scenes::slider::state::solver::SolverState;

#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub session: &'a Session,
    pub solver: &'a SolverState,
    pub pictures: &'a Pictures,
}
