//! What every panel is given.

use rules::tree::Editor;

use crate::scenes::tree::action::{Action, ViewRequest};
use crate::scenes::tree::state::Workspace;

/// The work to show, and a place for what the user does.
pub struct ViewContext<'frame> {
    pub workspace: &'frame Workspace,
    pub editor: &'frame Editor,
    pub requests: Vec<ViewRequest>,
    pub actions: Vec<Action>,
}

impl ViewContext<'_> {
    pub fn wants(&self, request: ViewRequest) -> bool {
        self.requests.contains(&request)
    }
}
