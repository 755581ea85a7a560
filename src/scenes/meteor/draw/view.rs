//! Which part of the field is shown, and where in the window.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use rules::meteor::Mode;

use super::Effects;
use crate::scenes::meteor::sim::{Body, Craft, Field, Game, Rules};
use crate::scenes::meteor::stage::Stage;
use crate::scenes::meteor::tick::Aftermath;

/// How much of the field a following camera shows.
const FOLLOWED_SIZE: Vec2 = Vec2::new(1440.0, 810.0);
/// Outside Swarm, a lone craft is followed only on a field larger than this.
const LARGEST_WHOLE_FIELD: Vec2 = Vec2::new(2560.0, 1440.0);
/// The camera looks this many ticks ahead of the craft.
const LEAD_TICKS: f32 = 26.0;

#[derive(Resource, Debug, Clone)]
pub struct View {
    /// The part of the window that the screens leave for the game, as fractions of the window.
    pub board: Rect,
    /// Where the field is drawn, in the window's logical pixels.
    pub frame: Rect,
    /// The window's pixels for each of the field's.
    pub scale: f32,
    /// The place on the field that is in the middle of the frame.
    pub centre: Vec2,
    pub follows: bool,
    /// How far to draw things between the tick before and the latest one.
    pub(super) fraction: f32,
    /// The game's age in ticks, as it is drawn.
    pub(super) ticks: f32,
    /// How far the stars have been carried along.
    pub(super) travel: Vec2,
    pub(super) shake: Vec2,
    pub(super) field: Field,
    pub(super) window: Vec2,
}

impl Default for View {
    fn default() -> Self {
        Self {
            board: Rect::new(0.0, 0.0, 1.0, 1.0),
            frame: Rect::default(),
            scale: 1.0,
            centre: Vec2::ZERO,
            follows: false,
            fraction: 1.0,
            ticks: 0.0,
            travel: Vec2::ZERO,
            shake: Vec2::ZERO,
            field: Field { size: Vec2::ONE },
            window: Vec2::ONE,
        }
    }
}

impl View {
    /// Half of what the frame shows, in the field's pixels.
    pub fn reach(&self) -> Vec2 {
        self.frame.half_size() / self.scale
    }

    /// The shortest way from the middle of the frame to a place on the field.
    pub fn offset(&self, place: Vec2) -> Vec2 {
        self.field.wrap(place - self.centre)
    }

    /// Where a place is in the frame: from -1 to 1 if it is in view.
    pub fn across(&self, place: Vec2) -> Vec2 {
        self.offset(place) / self.reach()
    }

    /// In logical pixels from the window's top left corner.
    pub fn to_window(&self, place: Vec2) -> Vec2 {
        self.frame.center() + self.offset(place) * Vec2::new(self.scale, -self.scale)
    }

    /// Where the app's camera sees an offset from the middle of the frame.
    pub(super) fn to_world(&self, offset: Vec2) -> Vec2 {
        (self.frame.center() - self.window / 2.0) * Vec2::new(1.0, -1.0) + offset * self.scale
    }
}

pub(super) fn follow(
    mut view: ResMut<View>,
    (stage, rules, game): (Res<Stage>, Res<Rules>, Res<Game>),
    (time, fixed, aftermath): (Res<Time>, Res<Time<Fixed>>, Res<Aftermath>),
    mut effects: ResMut<Effects>,
    window: Single<&Window, With<PrimaryWindow>>,
    crafts: Query<(&Craft, &Body)>,
) {
    let largest_whole = if rules.mode == Mode::Swarm {
        FOLLOWED_SIZE
    } else {
        LARGEST_WHOLE_FIELD
    };
    let is_vast = rules.field.size.cmpgt(largest_whole).any();
    view.follows = is_vast && rules.players == 1;
    view.field = rules.field;
    view.window = window.size().max(Vec2::ONE);
    let is_between_ticks = !matches!(&*stage, Stage::Watching(viewer) if game.tick == viewer.playback.replay().ticks() && !game.is_over());
    view.fraction = if is_between_ticks {
        aftermath.fraction(fixed.overstep_fraction())
    } else {
        1.0
    };
    view.ticks = game.tick as f32 + view.fraction;
    view.shake = effects.shake(time.elapsed_secs_wrapped());

    let board = Rect::from_center_size(
        view.board.center() * view.window,
        (view.board.size() * view.window).max(Vec2::ONE),
    );
    (view.scale, view.frame) = if view.follows {
        (
            (board.size() / FOLLOWED_SIZE).element_product().sqrt(),
            board,
        )
    } else if matches!(*stage, Stage::Demo | Stage::Lobby) {
        ((board.size() / rules.field.size).max_element(), board)
    } else {
        let scale = (board.size() / rules.field.size).min_element();
        (
            scale,
            Rect::from_center_size(board.center(), rules.field.size * scale),
        )
    };

    let Some((_, body)) = crafts.iter().find(|(craft, _)| craft.player == 0) else {
        return;
    };
    if view.follows {
        let target = body.position_at(view.fraction) + body.velocity * LEAD_TICKS;
        let way = view.offset(target);
        let must_jump =
            std::mem::take(&mut effects.is_fresh) || way.abs().cmpgt(view.reach()).any();
        let step = if must_jump {
            way
        } else {
            way * (1.0 - ops::exp(-3.5 * time.delta_secs()))
        };
        view.centre = rules.field.wrap(view.centre + step);
        view.travel += step;
    } else {
        view.centre = Vec2::ZERO;
        view.travel += (body.velocity * 12.0 + Vec2::new(14.0, 3.0)) * time.delta_secs();
    }
}
