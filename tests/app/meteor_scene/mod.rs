//! Meteor Blaster as a player meets it. The rules of play have tests of their own.

mod drawing;
mod input;
mod journeys;
mod live_levels;
mod modes;
mod packs;
mod records;
mod replays;
mod sound;

use std::fs;
use std::time::Duration;

use bevy::input::ButtonState;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use pentacade::app::{Players, Scene};
use pentacade::platform::storage;
use pentacade::scenes::meteor::replay_files;
use pentacade::scenes::meteor::sim::{self, Body, Craft, Heading, Id, Snapshot, Steering, Thing};
use pentacade::scenes::meteor::sprites::sheets::Layer;
use pentacade::scenes::meteor::state::{Play, SCENE, Screen};
use rules::meteor::Record;
use rules::profile::{Identity, Profile};

use crate::harness::{Game, HomeFolder};

const LEVEL_FILE: &str = "levels/meteor/all.ron";
/// Soon fatal, even to a player who fires.
const DEADLY: &str = "meteors: (count: 70, min_size: 40, max_multiple: 2, max_speed: 5), craft: (damage_per_hit: 50)";

/// A file for every level, with these fields.
fn level(fields: &str) -> String {
    format!(
        "(\n    version: 1,\n    first: 1,\n    last: 1,\n    background: \"nebula-blue.png\",\n    {fields},\n)\n"
    )
}

fn small_meteors(count: u32) -> String {
    format!("meteors: (count: {count}, min_size: 30, max_multiple: 1, max_speed: 1)")
}

fn changed_levels(profile: &Profile) -> Record {
    profile.record::<Record>().board(Some("changed")).clone()
}

/// The harness, with what only these tests ask of it.
#[derive(Deref, DerefMut)]
struct MeteorGame(Game);

impl MeteorGame {
    fn new() -> Self {
        Self(Game::new())
    }

    fn write_level(&mut self, fields: &str) {
        storage::save_with_folders(&self.path(LEVEL_FILE), level(fields)).unwrap();
    }

    fn register(&mut self, gamer_id: &str) {
        let mut players = self.app.world_mut().resource_mut::<Players>();
        players
            .register(Identity::new(gamer_id, "", "").unwrap())
            .unwrap();
    }

    fn start_playing(&mut self) {
        self.go_to(SCENE);
        self.click("Play");
    }

    fn hold(&mut self, key: KeyCode) {
        self.set_key(key, ButtonState::Pressed);
    }

    fn release(&mut self, key: KeyCode) {
        self.set_key(key, ButtonState::Released);
    }

    fn set_frame_rate(&mut self, per_second: u32) {
        let frame = Duration::from_secs_f64(1.0 / f64::from(per_second));
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    }

    fn state(&mut self) -> sim::Game {
        self.resource::<sim::Game>().clone()
    }

    fn hash(&mut self) -> u64 {
        Snapshot::take(self.app.world_mut()).hash()
    }

    fn craft(&mut self, player: usize) -> Craft {
        self.part(player)
    }

    /// A component of a player's ship.
    fn part<Part: Component + Clone>(&mut self, player: usize) -> Part {
        let world = self.app.world_mut();
        let mut ships = world.query::<(&Craft, &Part)>();
        let ship = ships.iter(world).find(|it| it.0.player == player);
        ship.unwrap().1.clone()
    }

    /// Oldest first.
    fn meteors(&mut self) -> Vec<Entity> {
        let world = self.app.world_mut();
        let mut things = world.query::<(Entity, &Id, &Thing)>();
        let rules = world.resource::<sim::Rules>();
        let all = things.iter(world).sort::<&Id>();
        let meteors = all.filter(|it| rules.blueprint(it.2).is_a("meteor"));
        meteors.map(|it| it.0).collect()
    }

    fn wait_for(&mut self, text: &str) {
        self.wait_until(|game| game.shows(text));
    }

    fn is_playing(&mut self) -> bool {
        self.screen() == Screen::Play
    }

    fn screen(&mut self) -> Screen {
        **self.resource::<State<Screen>>()
    }

    /// For Classic with changed levels, which most of these tests play.
    fn record(&self) -> Record {
        changed_levels(self.resource::<Players>().profile())
    }

    fn restart(self) -> Self {
        Self(self.0.restart())
    }

    /// Another copy of the program, on the same home.
    fn second_copy(&self) -> Self {
        Self(Game::launch(HomeFolder::Borrowed(self.path("")), default()))
    }

    fn save_replay(&mut self, file: &std::path::Path) {
        replay_files::save(&sim::replay(self.app.world_mut()).unwrap(), file).unwrap();
    }

    fn set_focus(&mut self, focused: bool) {
        let (window, world) = (self.window(), self.app.world_mut());
        world.get_mut::<Window>(window).unwrap().focused = focused;
        world.write_message(bevy::window::WindowFocused { window, focused });
    }

    /// Moves every meteor to `position`, going at `velocity`.
    fn put_meteors(&mut self, position: Vec2, velocity: Vec2) {
        for meteor in self.meteors() {
            let mut body = self.app.world_mut().get_mut::<Body>(meteor).unwrap();
            (body.position, body.velocity) = (position, velocity);
        }
    }

    /// Parks every meteor out of the way but one, which goes to `position`.
    fn put_one_meteor(&mut self, position: Vec2) {
        self.put_meteors(Vec2::new(500.0, -300.0), Vec2::ZERO);
        let meteor = self.meteors()[0];
        self.app
            .world_mut()
            .get_mut::<Body>(meteor)
            .unwrap()
            .position = position;
    }

    fn shoot_a_meteor(&mut self) {
        self.put_one_meteor(Vec2::new(0.0, 100.0));
        self.press(&[KeyCode::Space]);
        self.frames(12);
    }

    fn fire_until_game_over(&mut self) {
        self.hold(KeyCode::Space);
        self.hold(KeyCode::KeyA);
        self.set_frame_rate(5);
        self.wait_for("Game over");
        self.release(KeyCode::Space);
        self.release(KeyCode::KeyA);
        self.set_frame_rate(60);
        self.settle();
    }

    /// The place and cell of each sprite of a layer.
    fn sprites(&mut self, layer: Layer) -> Vec<(Vec2, usize)> {
        let world = self.app.world_mut();
        let mut sprites = world.query::<(&Layer, &Sprite, &Transform)>();
        let shown = sprites.iter(world).filter(|found| *found.0 == layer);
        shown
            .map(|(_, sprite, transform)| {
                (
                    transform.translation.xy(),
                    sprite.texture_atlas.as_ref().unwrap().index,
                )
            })
            .collect()
    }

    fn replay_files(&mut self) -> Vec<std::path::PathBuf> {
        let players = self.resource::<Players>();
        let entries = fs::read_dir(players.folder(players.key()).join("replays"))
            .into_iter()
            .flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }
}

/// A game in flight, on a level with these fields.
fn playing(fields: &str) -> MeteorGame {
    let mut game = MeteorGame::new();
    game.write_level(fields);
    game.start_playing();
    game
}

/// A game in flight, in which nothing happens unless the test makes it.
fn quiet_game(meteors: u32) -> MeteorGame {
    let mut game = playing(&small_meteors(meteors));
    game.put_meteors(Vec2::new(500.0, -300.0), Vec2::ZERO);
    game
}
