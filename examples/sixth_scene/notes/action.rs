use bevy::prelude::*;
use pentacade::app::FileAction;

use super::model::Note;

#[derive(Message, Clone)]
pub enum Action {
    Write(Note),
    File(FileAction<Note>),
}
