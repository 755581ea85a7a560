use bevy::window::PrimaryWindow;
use bevy_egui::{EguiPrimaryContextPass, EguiRenderOutput};
use pentacade::app::Settings;
use pentacade::ui::UiContext;
use pentacade::ui::theme::{DARK, rgb};

use super::*;

#[test]
fn the_craft_cycles_its_three_frames_only_while_it_thrusts() {
    let mut game = quiet_game(1);
    let frames_shown = |game: &mut MeteorGame| {
        let mut frames: Vec<_> = (0..12)
            .map(|_| {
                game.frames(1);
                game.sprites(Layer::Ships)[0].1
            })
            .collect();
        frames.dedup();
        frames
    };
    assert_eq!(frames_shown(&mut game), [0]);
    game.hold(KeyCode::KeyW);
    assert_eq!(frames_shown(&mut game), [1, 2, 0, 1, 2, 0]);
    game.frames(1);
    game.release(KeyCode::KeyW);
    assert_eq!(frames_shown(&mut game), [0]);
}

#[test]
fn a_meteor_shows_its_own_cell_of_the_sheet() {
    let mut game = quiet_game(12);
    game.frames(1);
    let mut shown: Vec<_> = game
        .sprites(Layer::Enemies)
        .into_iter()
        .map(|(_, cell)| cell)
        .collect();
    let (meteors, world) = (game.meteors(), game.app.world_mut());
    let cell = |meteor| usize::from(world.get::<Thing>(meteor).unwrap().cell);
    let mut cells = Vec::from_iter(meteors.into_iter().map(cell));
    shown.sort_unstable();
    cells.sort_unstable();
    assert_eq!(shown, cells);

    let mut sprites = world.query::<(&Layer, &Sprite)>();
    let (_, sprite) = sprites
        .iter(world)
        .find(|(layer, _)| **layer == Layer::Enemies)
        .unwrap();
    let layout = world
        .resource::<Assets<TextureAtlasLayout>>()
        .get(&sprite.texture_atlas.as_ref().unwrap().layout)
        .unwrap();
    assert_eq!(
        (layout.len(), layout.textures[5]),
        (16, URect::new(125, 125, 250, 250))
    );
}

#[test]
fn what_crosses_the_seam_is_drawn_on_both_sides() {
    let mut game = quiet_game(1);
    for (place, expected) in [
        ([300, 200], vec![[300, 200]]),
        ([635, 200], vec![[-645, 200], [635, 200]]),
        (
            [635, -355],
            vec![[-645, -355], [-645, 365], [635, -355], [635, 365]],
        ),
    ] {
        game.put_meteors(IVec2::from(place).as_vec2(), Vec2::ZERO);
        game.frames(1);
        let mut drawn: Vec<_> = game
            .sprites(Layer::Enemies)
            .iter()
            .map(|(place, _)| place.round().as_ivec2().to_array())
            .collect();
        drawn.sort_unstable();
        assert_eq!(drawn, expected);
    }
}

#[test]
fn motion_is_even_between_ticks_and_across_the_seam() {
    let mut game = quiet_game(1);
    game.put_meteors(Vec2::new(630.0, 200.0), Vec2::new(4.0, 0.0));
    game.frames(1);
    game.set_frame_rate(240);
    let mut rightmost = || {
        game.frames(1);
        game.sprites(Layer::Enemies)
            .iter()
            .map(|(place, _)| place.x)
            .fold(f32::MIN, f32::max)
    };
    let places: Vec<_> = (0..20).map(|_| rightmost()).collect();
    assert!(places[0] < 640.0 && places[19] > 640.0);
    assert!(
        places
            .windows(2)
            .all(|pair| (pair[1] - pair[0] - 1.0).abs() < 0.01),
        "{places:?}"
    );
}

#[test]
fn the_game_is_the_same_at_any_frame_rate_window_size_and_level_of_effects() {
    let hashes = [(60, 1280.0, false), (20, 800.0, true), (144, 2560.0, false)].map(
        |(rate, width, reduced_motion)| {
            let mut game = MeteorGame::new();
            let world = game.app.world_mut();
            world.resource_mut::<Settings>().reduced_motion = reduced_motion;
            world
                .query_filtered::<&mut Window, With<PrimaryWindow>>()
                .single_mut(world)
                .unwrap()
                .resolution
                .set(width, 720.0);
            game.write_level("meteors: (count: 60, min_size: 30, max_multiple: 3, max_speed: 5)");
            game.start_playing();
            game.set_frame_rate(rate);
            while game.state().tick < 150 {
                game.frames(1);
            }
            game.set_frame_rate(60);
            while game.state().tick < 160 {
                game.frames(1);
            }
            assert!(
                game.craft(0).shield < 100,
                "something must happen for the effects to show"
            );
            (game.state().tick, game.hash())
        },
    );
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn a_hit_shakes_the_field_unless_motion_is_reduced() {
    for reduced_motion in [false, true] {
        let mut game = quiet_game(2);
        game.app
            .world_mut()
            .resource_mut::<Settings>()
            .reduced_motion = reduced_motion;
        game.put_one_meteor(Vec2::ZERO);
        game.frames(4);
        let thrown = game.sprites(Layer::Ships)[0].0.length();
        assert!(
            thrown < 13.0 && (thrown == 0.0) == reduced_motion,
            "{thrown}"
        );
        assert!(
            !game.sprites(Layer::Effects).is_empty(),
            "debris flies either way"
        );
    }
}

#[test]
fn the_shield_meter_shows_its_figure_and_its_colour() {
    let (green, yellow, red) = (DARK.success, DARK.warning, rgb(0xFF4545));
    let mut game = quiet_game(1);
    for (shield, colour) in [
        (100, green),
        (51, green),
        (50, yellow),
        (21, yellow),
        (20, red),
        (10, red),
    ] {
        let world = game.app.world_mut();
        world
            .query::<&mut Craft>()
            .single_mut(world)
            .unwrap()
            .shield = shield;
        game.frames(1);
        game.assert_shows(&format!("Shield {shield}%"));

        let world = game.app.world_mut();
        let jobs = &world
            .query::<&EguiRenderOutput>()
            .single(world)
            .unwrap()
            .paint_jobs;
        let vertices = jobs.iter().flat_map(|job| match &job.primitive {
            egui::epaint::Primitive::Mesh(mesh) => &mesh.vertices[..],
            egui::epaint::Primitive::Callback(_) => &[],
        });
        let end = vertices
            .filter(|vertex| vertex.color == colour && vertex.pos.y > 680.0)
            .map(|vertex| vertex.pos.x)
            .fold(0.0, f32::max);
        assert!(
            (end - (18.0 + 2.2 * shield as f32)).abs() < 1.5,
            "at {shield}% the bar ends at {end}"
        );
    }
}

#[test]
fn every_screen_survives_any_window_size() {
    let mut game = MeteorGame::new();
    game.write_level(DEADLY);
    game.go_to(SCENE);
    let resize_about = |game: &mut MeteorGame| {
        for (width, height) in [(1.0, 1.0), (4000.0, 2.0), (3.0, 2000.0), (1280.0, 720.0)] {
            let window = game.window();
            game.app
                .world_mut()
                .get_mut::<Window>(window)
                .unwrap()
                .resolution
                .set(width, height);
            game.frames(3);
            assert!(
                game.sprites(Layer::Enemies)
                    .iter()
                    .all(|(place, _)| place.is_finite())
            );
        }
        game.settle();
    };
    for button in [
        "Controls", "Done", "Swarm", "Play", "Pause", "End game", "Classic", "Play",
    ] {
        game.click(button);
        resize_about(&mut game);
    }
    game.fire_until_game_over();
    resize_about(&mut game);
    game.click("Replay");
    resize_about(&mut game);
    game.assert_shows("Take over");
}

#[test]
fn every_change_of_screen_survives_a_second_pass_of_egui() {
    let mut game = playing(DEADLY);
    game.fire_until_game_over();
    let ask_for_a_second_pass = |ctx: Res<UiContext>| ctx.request_discard("test");
    game.app
        .add_systems(EguiPrimaryContextPass, ask_for_a_second_pass);
    for (button, screen) in [
        ("Replay", Screen::Viewer),
        ("Take over", Screen::Play),
        ("Pause", Screen::Play),
        ("End game", Screen::Lobby),
        ("Workshop", Screen::Workshop),
    ] {
        game.click(button);
        assert_eq!(game.screen(), screen, "after {button}");
    }
}

fn entities_of(game: &mut MeteorGame, layer: Layer) -> Vec<Entity> {
    let world = game.app.world_mut();
    let mut sprites = world.query::<(Entity, &Layer)>();
    let of_layer = sprites.iter(world).filter(|found| *found.1 == layer);
    of_layer.map(|(entity, _)| entity).collect()
}

#[test]
fn a_sprite_lives_as_long_as_its_body_is_seen() {
    let mut game = playing(&format!(
        "{}, field: (width: 8000, height: 8000)",
        small_meteors(1)
    ));
    let mut sprites_at = |x: f32| {
        game.put_meteors(Vec2::new(x, 200.0), Vec2::ZERO);
        game.frames(1);
        entities_of(&mut game, Layer::Enemies)
    };
    let first = sprites_at(300.0);
    assert_eq!(first.len(), 1);
    assert_eq!(sprites_at(-500.0), first);
    assert_eq!(sprites_at(3000.0), []);
    assert_eq!(sprites_at(300.0).len(), 1);

    game.shoot_a_meteor();
    assert_eq!(entities_of(&mut game, Layer::Enemies), []);
    assert_ne!(entities_of(&mut game, Layer::Effects), []);
    game.frames(70);
    assert_eq!(entities_of(&mut game, Layer::Effects), []);
}

#[test]
fn no_sprite_outlives_its_state() {
    let mut game = quiet_game(2);
    game.shoot_a_meteor();
    for (button, shades) in [("Pause", 1), ("Resume", 0), ("Pause", 1), ("Menu", 0)] {
        game.click(button);
        assert_eq!(entities_of(&mut game, Layer::Shade).len(), shades);
    }
    let sprites = |game: &mut Game| {
        let world = game.app.world_mut();
        world.query::<&Sprite>().iter(world).count()
    };
    let menus_own = sprites(&mut Game::new());
    assert_eq!(sprites(&mut game), menus_own);
}

#[test]
fn changing_a_sheets_rows_makes_no_texture() {
    let mut game = quiet_game(20);
    let mut assets_with_rows = |rows| {
        let mut level = rules::meteor::Level::default();
        level.sprite_sheet.rows = rows;
        sim::reload(game.app.world_mut(), rules::meteor::Campaign::of_one(level));
        game.frames(3);
        let layouts = game.resource::<Assets<TextureAtlasLayout>>();
        assert!(
            layouts
                .iter()
                .any(|(_, layout)| layout.len() == 4 * rows as usize)
        );
        (layouts.len(), game.resource::<Assets<Image>>().len())
    };
    let at_first = assets_with_rows(4);
    for rows in 5..15 {
        assert_eq!(assets_with_rows(rows), at_first);
    }
}

#[test]
fn a_background_is_decoded_again_only_when_its_file_changes() {
    let mut game = MeteorGame::new();
    let (file, picture) = (game.path(LEVEL_FILE), game.path("levels/meteor/sky.png"));
    let write_level = |meteors| {
        let text = level(&small_meteors(meteors)).replace("nebula-blue", "sky");
        storage::save_with_folders(&file, text).unwrap();
    };
    let background = |game: &mut Game| {
        let world = game.app.world_mut();
        let mut sprites = world.query::<(&Layer, &Sprite)>();
        let sky = sprites
            .iter(world)
            .find(|found| *found.0 == Layer::Background);
        sky.unwrap().1.image.id()
    };
    write_level(1);
    image::RgbaImage::new(16, 16).save(&picture).unwrap();
    game.start_playing();
    let first = background(&mut game);
    write_level(2);
    game.wait_until(|game| game.resource::<sim::Game>().round.meteors_at_start == 2);
    assert_eq!(background(&mut game), first);
    image::RgbaImage::new(32, 16).save(&picture).unwrap();
    game.wait_until(|game| background(game) != first);
}
