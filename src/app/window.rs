//! Keeps the window and its look in step with the settings and the scene.

use bevy::prelude::*;
use bevy::window::{Monitor, PrimaryMonitor, PrimaryWindow, WindowMode};

use super::launch::Launch;
use super::registry::SceneRegistry;
use super::scene::Scene;
use super::settings::Settings;
use crate::platform::IS_BROWSER;
use crate::ui::{LooksForGamepads, UiContext, keys, theme};

/// A window that must shrink takes this share of the screen, to leave room for its title and a dock.
const SHARE_OF_SCREEN: f32 = 0.88;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        fit_screen.run_if(run_once.and_then(|| !IS_BROWSER)),
        follow_full_screen,
        follow_theme,
        follow_scene.run_if(state_changed::<Scene>),
    );
    // Between the change of scene and `Update`, so that no scene need order itself against these.
    app.add_systems(
        RunFixedMainLoop,
        systems
            .chain()
            .before(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    );
}

/// The default size is in points, which on a scaled display may be more than the screen has.
fn fit_screen(
    launch: Res<Launch>,
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let Some((monitor, _)) = monitors.iter().max_by_key(|&(_, is_primary)| is_primary) else {
        return;
    };
    let (size, screen) = (window.physical_size(), monitor.physical_size());
    if launch.size.is_none() && size.cmpgt(screen).any() && screen.min_element() > 0 {
        let fitting = size.min((screen.as_vec2() * SHARE_OF_SCREEN).as_uvec2());
        window
            .resolution
            .set_physical_resolution(fitting.x, fitting.y);
        window.position =
            WindowPosition::At(monitor.physical_position + (screen - fitting).as_ivec2() / 2);
    }
}

fn follow_full_screen(
    settings: Res<Settings>,
    launch: Res<Launch>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut applied: Local<Option<bool>>,
) {
    let previous = applied.replace(settings.full_screen);
    // `--size` wins over the remembered setting, until the user changes that. So does a browser,
    // which goes full screen only when asked.
    let overruled = previous.is_none() && (launch.size.is_some() || IS_BROWSER);
    if previous != Some(settings.full_screen) && !overruled {
        window.mode = if settings.full_screen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }
}

fn follow_theme(
    settings: Res<Settings>,
    window: Single<&Window, With<PrimaryWindow>>,
    ctx: Res<UiContext>,
    (scene, scenes): (Res<State<Scene>>, Res<SceneRegistry>),
    mut clear_colour: ResMut<ClearColor>,
) {
    ctx.set_theme(egui::Theme::from_dark_mode(!settings.light_theme));
    let [red, green, blue, _] = theme::palette(&ctx).background.to_array();
    clear_colour.0 = Color::srgb_u8(red, green, blue);
    let fits_phone = scenes.info(**scene).is_none_or(|info| info.fits_phone);
    ctx.set_zoom_factor(theme::zoom_factor(
        window.size(),
        settings.ui_scale,
        fits_phone,
    ));
}

fn follow_scene(
    scene: Res<State<Scene>>,
    scenes: Res<SceneRegistry>,
    ctx: Res<UiContext>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut looks_for_gamepads: ResMut<LooksForGamepads>,
) {
    let info = scenes.info(**scene);
    window.title = info.map_or("Pentacade".to_owned(), |info| {
        format!("{} - Pentacade", info.title)
    });
    looks_for_gamepads.0 = info.is_none_or(|info| info.uses_gamepad);
    keys::note_handover(&ctx);
}
