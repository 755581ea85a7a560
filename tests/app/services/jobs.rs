use std::time::Duration;

use bevy::prelude::*;
use pentacade::app::{Exports, Scene};
use pentacade::platform::jobs::{Jobs, Task};
use rules::document::Exported;
use rules::job::Job;
use rules::problem::Problem;
use rules::progress::Progress;
use serde::{Deserialize, Serialize};

use crate::harness::Game;

#[derive(Serialize, Deserialize)]
enum Export {
    Panics,
    Endless,
}

impl Job for Export {
    type Reply = Result<Exported, Problem>;

    fn run(self, progress: &Progress) -> Self::Reply {
        assert!(matches!(self, Self::Endless), "planted by the test");
        while progress.check().is_ok() {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(Exported {
            bytes: b"too late".to_vec(),
            warnings: Vec::new(),
        })
    }
}

#[test]
fn a_job_that_panics_is_reported_and_no_longer_waited_for() {
    let mut game = Game::new();
    let mut task = Some(game.resource::<Jobs>().spawn(Export::Panics));
    game.wait_until(|_| Task::finished(&mut task).is_none() && task.is_none());
    game.settle();
    game.assert_shows("planted by the test");
}

#[test]
fn a_slow_export_can_be_cancelled_and_then_writes_nothing() {
    let mut game = Game::new();
    let path = game.path("out.txt");
    game.app
        .world_mut()
        .resource_mut::<Exports>()
        .start("thing", path.clone(), Export::Endless);
    game.wait_until(|game| game.shows("Exporting"));
    game.frames(3);
    game.press(&[KeyCode::Escape]);
    assert!(!game.shows("Exporting"));
    game.terminate();
    assert_eq!((game.scene(), path.exists()), (Scene::MENU, false));
}
