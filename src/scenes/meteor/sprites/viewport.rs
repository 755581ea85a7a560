//! Which part of the field is shown, and where in the window.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use rules::meteor::Mode;

use crate::scenes::meteor::sim::{Body, Craft, Field, Game, Rules};
use crate::scenes::meteor::state::{GameReplaced, Screen, TicksSinceGameOver, Viewer};

/// How much of the field a following camera shows.
const FOLLOWED_SIZE: Vec2 = Vec2::new(1440.0, 810.0);
/// Outside Swarm, a lone craft is followed only on a field larger than this.
const LARGEST_WHOLE_FIELD: Vec2 = Vec2::new(2560.0, 1440.0);
/// The camera looks this many ticks ahead of the craft.
const LEAD_TICKS: f32 = 26.0;
/// The furthest that the field is ever shaken, in its own pixels.
const MAX_SHAKE: f32 = 9.0;
/// After game over, bodies coast as far as they would go in this many ticks.
const COAST_TICKS: f32 = 25.0;

#[derive(Resource, Debug, Clone)]
pub struct Viewport {
    /// The part of the window that the screens leave for the game, as fractions of the window.
    pub board: Rect,
    pub is_preview_held: bool,
    /// Where the field is drawn, in the window's logical pixels.
    pub frame: Rect,
    /// The window's pixels for each of the field's.
    pub scale: f32,
    /// The place on the field that is in the middle of the frame.
    pub centre: Vec2,
    pub follows: bool,
    /// Whether the level does.
    pub wraps: bool,
    /// How far to draw things between the tick before and the latest one.
    pub(super) fraction: f32,
    /// The game's age in ticks, as it is drawn.
    pub(super) ticks: f32,
    /// How far the stars have been carried along.
    pub(super) travel: Vec2,
    pub(super) shake: Vec2,
    pub(super) field: Field,
    window: Vec2,
    /// From 0 to 1. The shake goes by its square, so that small knocks stay small.
    shake_strength: f32,
    /// The game is new, so the camera goes straight to the craft.
    must_jump: bool,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            board: Rect::new(0.0, 0.0, 1.0, 1.0),
            is_preview_held: false,
            frame: Rect::default(),
            scale: 1.0,
            centre: Vec2::ZERO,
            follows: false,
            wraps: true,
            fraction: 1.0,
            ticks: 0.0,
            travel: Vec2::ZERO,
            shake: Vec2::ZERO,
            field: Field { size: Vec2::ONE },
            window: Vec2::ONE,
            shake_strength: 0.0,
            must_jump: true,
        }
    }
}

impl Viewport {
    /// Half of what the frame shows, in the field's pixels.
    pub fn reach(&self) -> Vec2 {
        self.frame.half_size() / self.scale
    }

    /// The shortest way from the middle of the frame to a place on the field.
    pub fn offset(&self, place: Vec2) -> Vec2 {
        let way = place - self.centre;
        if self.wraps {
            self.field.wrap(way)
        } else {
            way
        }
    }

    /// Where a place is in the frame: from -1 to 1 if it is in view.
    pub fn across(&self, place: Vec2) -> Vec2 {
        self.offset(place) / self.reach()
    }

    /// Whether an effect at this place could be seen.
    pub(super) fn is_near(&self, place: Vec2) -> bool {
        self.across(place).abs().max_element() < 1.2
    }

    pub(super) fn start_shaking(&mut self, strength: f32) {
        self.shake_strength = self.shake_strength.max(strength).min(1.0);
    }

    /// In logical pixels from the window's top left corner.
    pub fn to_window(&self, place: Vec2) -> Vec2 {
        self.frame.center() + self.offset(place) * Vec2::new(self.scale, -self.scale)
    }

    /// The place on the field that a point of the window shows.
    pub fn to_field(&self, point: Vec2) -> Vec2 {
        self.centre + (point - self.frame.center()) / Vec2::new(self.scale, -self.scale)
    }

    /// Where the app's camera sees an offset from the middle of the frame.
    pub(super) fn to_world(&self, offset: Vec2) -> Vec2 {
        (self.frame.center() - self.window / 2.0) * Vec2::new(1.0, -1.0) + offset * self.scale
    }
}

pub(super) fn jump_to_new_game(_: On<GameReplaced>, mut viewport: ResMut<Viewport>) {
    (viewport.must_jump, viewport.shake_strength) = (true, 0.0);
}

pub(super) fn follow_game(
    mut viewport: ResMut<Viewport>,
    screen: Res<State<Screen>>,
    viewer: Option<Res<Viewer>>,
    (rules, game, since_game_over): (Res<Rules>, Res<Game>, Res<TicksSinceGameOver>),
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
    window: Single<&Window, With<PrimaryWindow>>,
    crafts: Query<(&Craft, &Body)>,
) {
    let largest_whole = if rules.mode == Mode::Swarm {
        FOLLOWED_SIZE
    } else {
        LARGEST_WHOLE_FIELD
    };
    let is_vast = rules.field.size.cmpgt(largest_whole).any();
    // A designer needs to see all of what they are placing.
    let is_preview = **screen == Screen::Workshop;
    let is_on_the_board = is_preview && rules.campaign.is_designed();
    viewport.follows = is_vast && rules.players == 1 && !is_on_the_board;
    viewport.wraps = rules.stage.design.wraps;
    viewport.field = rules.field;
    viewport.window = window.size().max(Vec2::ONE);
    viewport.fraction = match since_game_over.0 {
        _ if is_preview && viewport.is_preview_held => 1.0,
        0 if !game.is_over() && viewer.is_some_and(|viewer| viewer.has_ended(&game)) => 1.0,
        0 => fixed.overstep_fraction(),
        // The simulation has stopped, so the fraction runs on past 1 and slows to a halt.
        ticks => {
            let elapsed = (ticks - 1) as f32 + fixed.overstep_fraction();
            1.0 + COAST_TICKS * (1.0 - ops::exp(-elapsed / COAST_TICKS))
        }
    };
    viewport.ticks = game.tick as f32 + viewport.fraction;
    let seconds = time.elapsed_secs_wrapped();
    let wobble = Vec2::new(ops::sin(seconds * 53.0), ops::cos(seconds * 41.0));
    viewport.shake = wobble * MAX_SHAKE * viewport.shake_strength.powi(2);
    viewport.shake_strength = (viewport.shake_strength - 2.0 * time.delta_secs()).max(0.0);

    if **screen == Screen::Demo {
        viewport.board = Viewport::default().board;
    }
    let board = Rect::from_center_size(
        viewport.board.center() * viewport.window,
        (viewport.board.size() * viewport.window).max(Vec2::ONE),
    );
    (viewport.scale, viewport.frame) = if viewport.follows {
        let scale = (board.size() / FOLLOWED_SIZE).element_product().sqrt();
        let most = if viewport.wraps {
            board.size()
        } else {
            rules.field.size * scale
        };
        (
            scale,
            Rect::from_center_size(board.center(), board.size().min(most)),
        )
    } else if matches!(**screen, Screen::Demo | Screen::Lobby) {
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
    if viewport.follows {
        let mut target = body.position_at(viewport.fraction) + body.velocity * LEAD_TICKS;
        if !viewport.wraps {
            let room = (rules.field.size / 2.0 - viewport.reach()).max(Vec2::ZERO);
            target = target.clamp(-room, room);
        }
        let way = viewport.offset(target);
        let must_jump =
            std::mem::take(&mut viewport.must_jump) || way.abs().cmpgt(viewport.reach()).any();
        let step = if must_jump {
            way
        } else {
            way * (1.0 - ops::exp(-3.5 * time.delta_secs()))
        };
        viewport.centre = rules.field.wrap(viewport.centre + step);
        viewport.travel += step;
    } else {
        viewport.centre = Vec2::ZERO;
        viewport.travel += (body.velocity * 12.0 + Vec2::new(14.0, 3.0)) * time.delta_secs();
    }
}
