//! The main menu, with any number of scenes.

use bevy::prelude::*;
use pentacade::app::{Attract, DemoOffered, Scene, SceneInfo, SceneRegistry};

use crate::harness::Game;

const NAMES: [&str; 14] = [
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n",
];

fn with_scenes(count: usize) -> Game {
    let blank = |&name| SceneInfo::new(Scene(name), |_| {});
    let scenes = SceneRegistry::new(NAMES[..count].iter().map(blank).collect());
    Game::with_scenes(tempfile::tempdir().unwrap(), default(), scenes)
}

#[test]
fn up_to_nine_cards_fit_the_window_and_none_overlap() {
    for count in [1, 5, 6, 9] {
        let mut game = with_scenes(count);
        for (width, height) in [(800, 600), (1280, 720)] {
            game.resize(width, height);
            game.settle();
            let corner = egui::pos2(width as f32, game.rect_of("Players").top());
            let room = egui::Rect::from_min_max(egui::Pos2::ZERO, corner);
            let cards = Vec::from_iter(NAMES[..count].iter().map(|name| game.rect_of(name)));
            for (index, card) in cards.iter().enumerate() {
                assert!(
                    room.contains_rect(*card) && card.height() > 104.0,
                    "{count}: {card:?}"
                );
                assert!(!cards[..index].iter().any(|other| other.intersects(*card)));
            }
        }
        game.click(NAMES[count - 1]);
        assert_eq!(game.scene(), Scene(NAMES[count - 1]));
    }
}

#[test]
fn the_keyboard_scrolls_to_cards_that_do_not_fit() {
    let mut game = with_scenes(14);
    game.resize(800, 600);
    game.settle();
    let buttons_top = game.rect_of("Players").top();
    assert!(game.rect_of("n").bottom() > buttons_top);
    (0..13).for_each(|_| game.press(&[KeyCode::Tab]));
    game.frames(30);
    assert!(game.rect_of("n").bottom() < buttons_top);
    game.press(&[KeyCode::Enter]);
    assert_eq!(game.scene(), Scene("n"));
}

#[test]
fn the_key_that_ends_a_demo_opens_no_scene() {
    let mut game = with_scenes(2);
    game.app.insert_resource(DemoOffered);
    game.set_frame_length(std::time::Duration::from_millis(250));
    game.frames(130);
    assert_eq!(**game.resource::<State<Attract>>(), Attract::Demo);
    game.set_key(KeyCode::Enter, bevy::input::ButtonState::Pressed);
    game.settle();
    game.repeat_key(KeyCode::Enter);
    game.settle();
    assert_eq!(**game.resource::<State<Attract>>(), Attract::Menu);
    assert_eq!(game.scene(), Scene::MENU);
}
