//! Whether the page is open, and what came of the user's requests.

use bevy::prelude::*;

use crate::app::Scene;
use crate::ui::widgets::Tone;

#[derive(SubStates, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[source(Scene = Scene::MENU)]
pub enum PlayersPage {
    #[default]
    Closed,
    Open,
}

#[derive(Resource, Default)]
pub struct Outcomes {
    /// The line under the form.
    pub status: Option<(Tone, String)>,
    /// The form is emptied whenever this grows.
    pub registrations: u32,
    pub is_renaming: bool,
    pub rename_error: Option<String>,
}
