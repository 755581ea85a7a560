//! What the panels read.

use bevy::ecs::system::SystemParam;
use bevy::prelude::Res;

use crate::scenes::slider::state::pictures::Pictures;
use crate::scenes::slider::state::session::Session;
use crate::scenes::slider::state::solver::SolverState;

#[derive(SystemParam)]
pub struct Model<'w> {
    pub session: Res<'w, Session>,
    pub solver: Res<'w, SolverState>,
    pub pictures: Res<'w, Pictures>,
}
